// Package settings is the dialog that changes the theme, the board's colours and
// the sources of answers, and keeps them in the settings file.
package settings

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"chesslab/engine/answer"
	"chesslab/engine/files"
	"chesslab/tui/internal/control"
	"chesslab/tui/internal/frame"
	"chesslab/tui/internal/look"
	"chesslab/tui/report"
)

// Options holds the settings that the app starts with. With the zero value, the
// look can be changed, and nothing is kept.
type Options struct {
	Path   string         // of the settings file
	Values files.Settings // that file's, with the command line's laid over them
	// Sources checks some settings, and returns the sources that they name.
	Sources func(files.Settings) (answer.Config, error)
	// Find opens those sources to say what they are. It runs in the background.
	Find func(context.Context, files.Settings) Found
}

// Found says in words what is behind the settings.
type Found struct {
	Syzygy, Engine string
	Warnings       []string
}

// Dialog shows the settings. Each change holds at once, and is saved.
type Dialog struct {
	Options
	SetLook    func(look.Choice)
	SetSources func(answer.Config)

	env     *frame.Env
	found   Found
	finding *frame.Job
	problem error

	saved chan struct{} // is closed once the last change is in the file
}

// A change gives one key's new value, from what the file holds.
type change func(stored files.Settings) (key, value string)

var (
	themes = []string{string(look.Auto), string(look.Dark), string(look.Light), string(look.Colourless), string(look.ASCII)}
	boards = []string{string(look.Brown), string(look.Green), string(look.Blue)}
)

// place returns which of the names a value is. An empty value is the first, and so is one that is none of them.
func place(names []string, value string) (int, error) {
	at := slices.Index(names, strings.ToLower(cmp.Or(value, names[0])))
	if at < 0 {
		return 0, fmt.Errorf("%.20q is none of %s", value, strings.Join(names, ", "))
	}
	return at, nil
}

// ApplyLook gives the app the look that the settings name.
func (d *Dialog) ApplyLook() error {
	theme, badTheme := place(themes, d.Values.Theme)
	board, badBoard := place(boards, d.Values.Board)
	d.SetLook(look.Choice{Name: look.Name(themes[theme]), Board: look.Scheme(boards[board])})
	if err := errors.Join(badTheme, badBoard); err != nil {
		return fmt.Errorf("%s: %w", d.Path, err)
	}
	return nil
}

// Open shows the dialog over a tab.
func (d *Dialog) Open(env *frame.Env) {
	d.env, d.problem = env, nil
	control.Dialog{Title: "Settings", Key: "0", Fields: d.fields, Note: d.note}.Open(env)
	d.find()
}

func (d *Dialog) find() {
	if d.finding.Drop(); d.Find == nil {
		return
	}
	values := d.Values
	d.found = Found{Syzygy: "looking…", Engine: "looking…"}
	d.finding = frame.Start(d.env, "looking for the sources",
		func(ctx context.Context, _ *frame.Feed) (Found, error) { return d.Find(ctx, values), nil },
		func(found Found, _ error) { d.found = found })
}

// save writes the changes in the order in which they were made.
func (d *Dialog) save(c change) {
	if d.problem = nil; d.Path == "" {
		return
	}
	earlier, saved := d.saved, make(chan struct{})
	d.saved = saved
	frame.Start(d.env, "saving the settings", func(context.Context, *frame.Feed) (struct{}, error) {
		defer close(saved)
		if earlier != nil {
			<-earlier
		}
		stored, err := files.ReadSettings(d.Path)
		if err == nil {
			key, value := c(stored)
			err = files.SaveSettings(d.Path, map[string]string{key: value})
		}
		return struct{}{}, err
	}, func(_ struct{}, err error) {
		if err != nil {
			d.problem = fmt.Errorf("not saved: %w", err)
			d.env.Fail(d.problem)
		}
	})
}

func fixed(key, value string) change {
	return func(files.Settings) (string, string) { return key, value }
}

// changeSources takes new settings if they are sound.
func (d *Dialog) changeSources(values files.Settings, c change) error {
	config, err := d.Sources(values)
	if err != nil {
		return err
	}
	d.Values = values
	d.SetSources(config)
	d.save(c)
	d.find()
	return nil
}

func (d *Dialog) lookField(label, key string, names []string, value *string) control.Field {
	return control.Named(label, names, strings.ToLower(*value), func(name string) {
		*value = name
		d.save(fixed(key, name))
		d.problem = d.ApplyLook()
	})
}

func inUse(values files.Settings) answer.Set {
	if set, err := answer.ParseSet(strings.Split(values.Sources, ",")); values.Sources != "" && err == nil {
		return set
	}
	return answer.Offline
}

func (d *Dialog) switchField(label string, source answer.Source, note string) control.Field {
	return control.Either(label, "off", "on", inUse(d.Values).Has(source), func(on bool) {
		values, set := d.Values, inUse(d.Values).With(source, on)
		if values.Sources = set.String(); set == 0 {
			d.problem = errors.New("one source must stay on")
		} else if set != inUse(d.Values) {
			// Only this source changes in the file, so that a flag such as --online holds for one run.
			d.problem = d.changeSources(values, func(stored files.Settings) (string, string) {
				return "sources", cmp.Or(inUse(stored).With(source, on), set).String()
			})
		}
	}).Noted(note)
}

// typedField is a setting that a prompt changes. Check returns the form of the typed text that is to be kept.
func (d *Dialog) typedField(label, key, unset string, in func(*files.Settings) *string, prompt frame.Prompt, check func(string) (string, error)) control.Field {
	prompt.Text = *in(&d.Values)
	prompt.Submit = func(text string) (err error) {
		values := d.Values
		if *in(&values), err = check(text); err != nil {
			return err
		}
		return d.changeSources(values, fixed(key, *in(&values)))
	}
	return control.Field{Label: "  " + label, Value: cmp.Or(prompt.Text, unset), Edit: func() { d.env.Ask(prompt) }}
}

func checkFolders(text string) (_ string, err error) {
	folders := filepath.SplitList(text)
	for i := 0; i < len(folders) && err == nil; i++ {
		folders[i], err = existing(folders[i])
	}
	return strings.Join(folders, string(filepath.ListSeparator)), err
}

func suggestFolders(text string) []frame.Choice {
	return slices.DeleteFunc(frame.SuggestFiles(text), func(c frame.Choice) bool { return !os.IsPathSeparator(c.Name[len(c.Name)-1]) })
}

// existing returns a typed path in a form that holds from any folder.
func existing(text string) (string, error) {
	path, err := filepath.Abs(frame.ExpandPath(text))
	if _, missing := os.Stat(path); err == nil && missing != nil {
		err = fmt.Errorf("there is no %s", path)
	}
	return path, err
}

func suggestEngines(text string) []frame.Choice {
	if text != "" {
		return frame.SuggestFiles(text)
	}
	return []frame.Choice{{Name: "auto", Detail: "Stockfish, if it is installed"}, {Name: answer.Builtin, Detail: "chesslab's own search"}}
}

// checkEngine keeps a word of its own, or a name on the PATH, as it is.
func checkEngine(text string) (string, error) {
	_, missing := exec.LookPath(text)
	if slices.Contains([]string{"", "auto", answer.Builtin}, strings.ToLower(text)) || missing == nil && filepath.Base(text) == text {
		return text, nil
	}
	return existing(text)
}

func checkTime(text string) (string, error) {
	_, err := files.Settings{EngineTime: text}.TimeForEngine()
	return text, err
}

func (d *Dialog) fields() []control.Field {
	fields := []control.Field{
		d.lookField("Theme", "theme", themes, &d.Values.Theme),
		d.lookField("Board", "board", boards, &d.Values.Board),
	}
	if d.Sources == nil {
		return fields
	}
	return append(fields,
		d.switchField("Syzygy files", answer.Syzygy, cmp.Or(d.found.Syzygy, "no folder is named")),
		d.typedField("Folders", "syzygy", "none", func(s *files.Settings) *string { return &s.Syzygy }, frame.Prompt{
			Title: "Syzygy folders", Hint: fmt.Sprintf("Separate folders with %q; leave it empty for none", filepath.ListSeparator), Suggest: suggestFolders,
		}, checkFolders),
		d.switchField("Solver", answer.Solver, "works out endings on this computer"),
		d.switchField("Lichess", answer.Online, "its tablebase: your positions are sent to it"),
		d.switchField("Engine", answer.Engine, d.found.Engine),
		d.typedField("Program", "engine", "auto", func(s *files.Settings) *string { return &s.Engine }, frame.Prompt{
			Title: "Engine", Hint: "Type auto, builtin, or the name or path of a UCI program", Suggest: suggestEngines,
		}, checkEngine),
		d.typedField("Time", "engine-time", "1s", func(s *files.Settings) *string { return &s.EngineTime }, frame.Prompt{
			Title: "Engine time", Hint: "Such as 500ms or 2s",
		}, checkTime).Noted("for each position"),
	)
}

func (d *Dialog) note(width int) string {
	switch th := d.env.Theme; {
	case d.problem != nil:
		return th.Problem(d.problem.Error(), width)
	case len(d.found.Warnings) > 0:
		return th.Say(report.Warn, strings.Join(d.found.Warnings, "\n"), width)
	case d.Path == "":
		return th.Say(report.Muted, "Changes hold until you quit.", width)
	default:
		return th.Say(report.Muted, "Changes hold at once, and are kept in "+d.Path, width)
	}
}
