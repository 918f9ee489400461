package settings

import (
	"context"
	"path/filepath"
	"testing"

	"chesslab/engine/answer"
	"chesslab/engine/files"
	"chesslab/tui/internal/action"
	"chesslab/tui/internal/apptest"
	"chesslab/tui/internal/frame"
)

// swatch is a tab that names the board's colours.
type swatch struct{ env *frame.Env }

func (s swatch) Views() []frame.View  { return []frame.View{s} }
func (swatch) Keys() []action.Key     { return nil }
func (swatch) Terms() []frame.Term    { return nil }
func (swatch) Title() string          { return "" }
func (s swatch) View(_, _ int) string { return "a " + string(s.env.Theme.Board) + " board" }

// open starts the dialog, and returns the sources that the app was last given.
func open(t *testing.T, terminal apptest.Look, path string, values files.Settings) (*apptest.App, *answer.Config) {
	t.Helper()
	given := new(answer.Config)
	dialog := &Dialog{SetSources: func(config answer.Config) { *given = config }, Options: Options{
		Path: path, Values: values,
		Sources: func(s files.Settings) (answer.Config, error) {
			return answer.Config{Use: inUse(s), Syzygy: s.Syzygy}, nil
		},
		Find: func(_ context.Context, s files.Settings) Found { return Found{Engine: "Mock " + s.Engine} },
	}}
	return apptest.Start(t, terminal, func(config frame.Config) *frame.Model {
		config.Pages = []frame.Page{{Title: "Test", Open: func(env *frame.Env) frame.Tab { return swatch{env} }}}
		config.Settings = dialog.Open
		model := frame.New(t.Context(), config)
		dialog.SetLook = model.SetLook
		model.Fail(dialog.ApplyLook())
		return model
	}), given
}

func TestTheLookChangesAtOnceAndIsKept(t *testing.T) {
	path := apptest.WriteFile(t, "settings.toml", "version = 1\n# mine\n")
	app, _ := open(t, apptest.Looks()[0], path, files.Settings{})
	app.ClickOn("settings").ClickOn("green").Shows("a green board").ClickOn("colourless").Shows("[1 Test]", "[colourless]")
	app.Press("l").Shows("+- Settings").Settle()
	apptest.FileHolds(t, path, "# mine\nboard = 'green'\ntheme = 'ascii'\n")
}

func TestAnUnknownThemeIsNamed(t *testing.T) {
	app, _ := open(t, apptest.Looks()[0], "settings.toml", files.Settings{Theme: "pink", Board: "Blue"})
	app.Shows(`Error: settings.toml: "pink" is none of auto, dark`, "a blue board")
}

func TestAFlagIsNotSavedWithAnotherChange(t *testing.T) {
	path := filepath.Join(t.TempDir(), "settings.toml")
	app, given := open(t, apptest.Looks()[2], path, files.Settings{Sources: "solver,online"})
	app.Press("0").Settle().LineShows("Lichess", "[on]").Type("jjjjl").LineShows("Solver", "[off]").Settle()
	if given.Use.String() != "online" {
		t.Errorf("the app was given %v", given.Use)
	}
	apptest.FileHolds(t, path, "sources = 'syzygy,engine'")
	app.Type("jl").Shows("one source must stay on").LineShows("Lichess", "[on]")
}

func TestFoldersAndEnginesMustExist(t *testing.T) {
	apptest.InFolder(t, nil)
	app, given := open(t, apptest.Looks()[0], "", files.Settings{})
	app.Press("0").ClickOn("none").Type("nowhere").Press("enter").Shows("there is no ").Press("ctrl+u", ".", "enter").Shows("Settings")
	if !filepath.IsAbs(given.Syzygy) {
		t.Errorf("the app was given %q", given.Syzygy)
	}
	app.ClickOn("auto ▾").Type("no-such-engine").Press("enter").Shows("there is no ").Press("ctrl+u").ClickOn("builtin  ").WaitFor("Mock builtin")
}

func TestAFailureToSaveIsShown(t *testing.T) {
	app, _ := open(t, apptest.Looks()[0], apptest.WriteFile(t, "settings.toml", "version = 9"), files.Settings{})
	app.Press("0", "l").Settle().Shows("not saved", "newer")
}

func TestEveryLookAndRandomKeys(t *testing.T) {
	for i, terminal := range apptest.Looks() {
		app, _ := open(t, terminal, "", files.Settings{})
		app.Press("0").Settle().AtEverySize(func() { app.Shows("Theme", "colourless", "Mock", "sent to it") }).Monkey(uint64(i), 150)
	}
}
