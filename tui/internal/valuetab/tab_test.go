package valuetab

import (
	"context"
	"io"
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"chesslab/assets"
	"chesslab/engine/files"
	"chesslab/stats/pieces"
	"chesslab/tui/internal/apptest"
	"chesslab/tui/internal/frame"
)

var sampleGames = sync.OnceValue(func() []string {
	stream, err := files.NewStream(context.Background(), "sample", assets.AtomicGames())
	if err != nil {
		panic(err)
	}
	text, err := io.ReadAll(stream)
	if err != nil {
		panic(err)
	}
	return strings.SplitAfter(string(text), "\n\n[")
})

// sampleText returns the PGN of the sample's games from one up to another.
func sampleText(from, to int) string {
	return "[" + strings.Trim(strings.Join(sampleGames()[from:to], ""), "[")
}

func opener(options Options) func(*frame.Env) frame.Tab {
	return func(env *frame.Env) frame.Tab { return New(env, options) }
}

// openFew opens a file of 2,000 games, which is quicker than the sample.
func openFew(t *testing.T, look apptest.Look, name string) *apptest.App {
	return apptest.OpenIn(t, look, opener(Options{Inputs: []string{apptest.WriteFile(t, name, sampleText(0, 2000))}})).Settle()
}

func TestSampleInEveryModelAndSnapshot(t *testing.T) {
	apptest.SkipIfShort(t)
	app := apptest.Open(t, opener(Options{})).Settle().Shows("A knight is worth 0.9 pawns", "built-in engine games", "Atomic: 14,359 of 15,000 games used", "435 too short", "Elo, with 95% interval")
	for _, want := range [][2]string{
		{"random snapshot", "queen 311.9 9.5 33.0 <0.001 8.24 ±0.89"}, {"first third", "queen 198.6 13.3"},
		{"second third", "queen 285.6 8.9"}, {"last third", "queen 359.9 8.3"},
	} {
		app.Shows("Material, "+want[0]).LineShows("│ queen", want[1]).Press("n").Settle()
	}
	app.Shows("8 plies before the end").ClickOn("Snapshot").ClickOn("random").Settle().ClickOn("published").Shows("Published", "244.1", "Steven Pav")
	app.Press("u").Shows("pawns, with 95% interval", "7.80").Press("m").Settle().Shows("Passed pawns, random", "passed 7", "69.5")
	app.ClickOn("Model").ClickOn("both").Settle().Shows("Material and passed pawns").Lacks("Published").Press("y")
	if !strings.Contains(app.Clipboard, "passed 2-4") {
		t.Errorf("copied %q", app.Clipboard)
	}
}

func TestAModelThatOnlyCalibrationHasLeavesTheOthersAlone(t *testing.T) {
	apptest.SkipIfShort(t)
	app := openFew(t, apptest.Looks()[0], "games.pgn").Press("M").Settle().Shows("Model both").ClickOn("Checks").Settle().Shows("Model both")
	app.Press("m").Shows("Model spline-ply").ClickOn(" Values").Settle().Shows("Model both")
}

// signs has some words of each page of each view.
var signs = [][]string{
	{"Std err"}, {"the bishop pair", "Odds of"},
	{"Material by snapshot", "plies played", "share of the game played", "material on the board", "when all is level"},
	{"Difference", "by minimum rating"}, {"predicted score", "Press r"}, {"Where the games went"},
}

func TestEveryViewInEveryLookAndSize(t *testing.T) {
	apptest.SkipIfShort(t)
	for _, look := range apptest.Looks() {
		app := openFew(t, look, "王さんの原子チェス "+strings.Repeat("long ", 30)+".pgn")
		for _, pages := range signs {
			for _, sign := range pages {
				app.AtEverySize(func() { app.Shows(sign, "games used") }).Press("c").Settle()
			}
			app.Press("v").Settle()
		}
	}
}

func TestSmallWindowSwitchesBetweenChartAndTable(t *testing.T) {
	app := openFew(t, apptest.Looks()[0], "few.pgn").Resize(80, 24).Shows("Std err", "95% interval")
	app.Press("tab").Lacks("Std err").Press("tab").Shows("Std err").Lacks("95% interval").Press("tab").Shows("Std err", "95% interval")
	app.ClickOn("Stages").Settle().ClickOn("Ply").Settle().Shows("95% band").Press("tab").Shows("standard error").Press("tab").Press("x").Shows("queen").Lacks("standard error", "Too small")
}

func TestEachRowHasItsErrorBar(t *testing.T) {
	app := openFew(t, apptest.Looks()[0], "few.pgn").Resize(80, 24).Shows("games of only ")
	check := func(rows ...string) {
		t.Helper()
		for _, row := range rows {
			if line := app.Line("│ " + row); !strings.ContainsAny(line, "●◆") {
				t.Errorf("no bar in %q", line)
			}
		}
	}
	check("tempo", "pawn", "knight", "bishop", "rook", "queen")
	app.LineShows("│ queen", "─●─").Press("p").Shows("Published", "● published")
	check("pawn", "queen")

	if app.Lacks("<0.001").Press("y"); !strings.Contains(app.Clipboard, "<0.001") {
		t.Errorf("copied %q", app.Clipboard)
	}

	before := app.Line("│ queen")
	if app.Press("s", "down", "enter"); app.Line("│ queen") != before {
		t.Errorf("sorting turned %q into %q", before, app.Line("│ queen"))
	}
	app.Press("M").Settle()
	check("queen", "passed 7")
	app.Press("v").Settle()
	check("the bishop pair", "the exchange")
}

func TestNoiseOddsAndComparison(t *testing.T) {
	other := strings.Repeat("[Variant \"Chess960\"]\n1. e4 *\n", 3)
	app := apptest.Open(t, opener(Options{Inputs: []string{apptest.WriteFile(t, "few.pgn", other+sampleText(0, 2000))}})).Settle()
	app.Shows("Variant Atomic").ClickOn("Questions").Settle().Shows("The bishop pair is worth", "A gap of 200 rating points")
	app.Press("a").Type("0").Press("enter").Shows("1 or more").Press("ctrl+u").Type("90").Press("enter").Settle().Shows("A gap of 90 rating points")

	app.ClickOn("Compare").Settle().Shows("rated 1500-1799", "rated 1800+", "Difference")
	app.Press("w").ClickOn("ratings  ").Type("1700+").Press("enter").Settle().Shows("rated 1700+", "no simple error")
	app.ClickOn("Second").ClickOn("Chess960").Settle().Shows("Chess960, rated 1500+: cannot fit", "Press w")

	app.ClickOn("Checks").Settle().Press("c").Settle().Press("r").Type("-1").Press("enter").Shows("must be from 0")
	app.Press("ctrl+u").Type("30").Press("enter").Settle().Shows("Uncorrected", "noise added", "an error of 30")
	app.ClickOn("Values").Settle().Shows("Corrected by SIMEX")
}

func TestFiltersDoNotReadAgain(t *testing.T) {
	var requests atomic.Int32
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		requests.Add(1)
		_, _ = io.WriteString(w, sampleText(0, 2000))
	}))
	defer server.Close()
	app := apptest.Open(t, opener(Options{Inputs: []string{server.URL}})).Settle()
	before := app.Line("│ queen")

	app.Press("f", "enter").Type("high").Press("enter").Shows("type a whole number")
	app.Press("ctrl+u").Type("1900").Press("enter").Settle().Shows("rated 1900+", "rating too low")
	app.ClickOn(" dropped  ").Settle().Shows("drawn").ClickOn("quiet only").Settle().LineShows("games used", "quiet only")
	app.ClickOn("all ▾")
	for range pieces.Speeds() {
		app.Press("down")
	}
	app.Press("enter", "esc", "esc").Settle().Shows("No fit", "No game passes", "dropped: time control", "f for all the filters")
	app.Press("f").ClickOn("Reset").Settle().ClickOn("Atomic ▾").ClickOn("Standard").Press("esc").Settle().Shows("Standard", "2,000 other variant")
	app.ClickOn("[ Filters ]").ClickOn("Standard ▾").ClickOn("Atomic").Press("f").Settle().Press("b").Type("4").Press("enter").Settle().Shows("4 plies before the end")
	if app.ClickOn("Snapshot").ClickOn("random").Settle(); requests.Load() != 1 || app.Line("│ queen") != before {
		t.Errorf("%d requests; %s was %s", requests.Load(), app.Line("│ queen"), before)
	}

	app.Press("f").ClickOn("Seed").Press("enter").Type("2").Press("enter", "esc").Settle()
	if requests.Load() != 2 || app.Line("│ queen") == before {
		t.Errorf("%d requests, and another seed gives %s", requests.Load(), before)
	}
	app.Press("b").Type("5").Press("enter").Settle().Shows("5 plies before the end")
}

func TestOneKeyLoosensFiltersThatPassNothing(t *testing.T) {
	plan := &pieces.Plan{Filter: pieces.Filter{MinGames: 5000}}
	app := apptest.Open(t, opener(Options{Inputs: []string{apptest.WriteFile(t, "few.pgn", sampleText(0, 1000))}, Plan: plan})).Resize(80, 24).Settle()
	app.Shows("No game passes", "Press enter", "enter loosen").Press("enter").Settle().Shows("Std err").Lacks("loosen")
}

func TestCoefficientsAppearWhileReading(t *testing.T) {
	in, out := io.Pipe()
	defer out.Close()
	more := make(chan string)
	defer close(more)
	go func() {
		for text := range more {
			_, _ = io.WriteString(out, text)
		}
	}()
	app := apptest.Open(t, opener(Options{Inputs: []string{"-"}, Read: &pieces.ReadOptions{Opener: files.Opener{Stdin: in}}}))
	more <- sampleText(0, 1200)
	early := app.WaitFor("Std err").Shows("so far").Line("│ queen")
	more <- sampleText(1200, 3000)
	app.WaitUntil("the estimate moves", func() bool { return app.Line("│ queen") != early })
	app.Press("esc").Settle().Shows("(stopped)", "Std err").Lacks("so far")
	app.Press("b").Type("5").Press("enter").Shows("standard input cannot be read twice")
}

func TestBadFilesLeaveTheLastGoodView(t *testing.T) {
	app := openFew(t, apptest.Looks()[0], "few.pgn")
	for path, want := range map[string]string{
		filepath.Join(t.TempDir(), "missing.pgn"): "no such file", apptest.WriteFile(t, "empty.pgn", ""): "empty", apptest.WriteFile(t, "notes.txt", "Dear diary"): "neither PGN",
	} {
		app.Resize(200, 55).Press("o", "ctrl+u").Paste(path).Press("enter").Settle().Shows(want, "few.pgn", "Std err")
	}
	app.Paste("Dear diary").Shows("names no file", "few.pgn")
	flawed := apptest.WriteFile(t, "flawed.pgn", "[Variant \"Atomic\"]\n1. e5 *\n"+sampleText(0, 1000))
	app.Paste(flawed).Settle().Shows("1 illegal move").ClickOn("1 warning").Settle().Shows("flawed.pgn:2: illegal move: 1. e5")

	apptest.Open(t, opener(Options{Inputs: []string{"missing.pgn"}})).Settle().Shows("missing.pgn: no such file", "Press o")
}

func TestWarningAfterTheLastGameIsShown(t *testing.T) {
	shown := make(chan struct{})
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path == "/first" {
			_, _ = io.WriteString(w, sampleText(0, 1000))
			return
		}
		select {
		case <-shown:
		case <-r.Context().Done():
		}
		http.NotFound(w, r)
	}))
	t.Cleanup(server.Close)
	app := apptest.Open(t, opener(Options{Inputs: []string{server.URL + "/first", server.URL + "/second"}}))
	app.WaitFor("1,000 games used so far")
	close(shown)
	app.Settle().ClickOn("1 warning").Settle().Shows("404")
}

func TestEveryWarningCanBeReadInASmallWindow(t *testing.T) {
	file := apptest.WriteFile(t, "bad.pgn", strings.Repeat("1. e5 *\n", 9)+"1. Qh8 *\n"+sampleText(0, 100))
	app := apptest.Open(t, opener(Options{Inputs: []string{file}})).Resize(80, 24).Settle()
	app.ClickOn("10 warnings").Settle().Shows("more ↓", "scroll").Lacks("Qh8")
	for range 30 {
		app.Press("down")
	}
	app.Shows("Qh8").Lacks("more ↓")
}

func TestCommandLineChoosesTheFirstView(t *testing.T) {
	plan := &pieces.Plan{Models: []pieces.Model{pieces.SplineMaterial}, Snapshots: []pieces.Snapshot{pieces.LastThird}}
	options := Options{Inputs: []string{apptest.WriteFile(t, "few.pgn", sampleText(0, 2000))}, Plan: plan}
	apptest.Open(t, opener(options)).Settle().Shows("Value by material left, last third", "rated 0+")
}

func TestExports(t *testing.T) {
	app := openFew(t, apptest.Looks()[0], "few.pgn")
	t.Chdir(t.TempDir())
	for choice, want := range map[string][2]string{
		"as SVG": {"material.svg", "<svg"}, "as PNG": {"material.png", "PNG"}, "Estimates as CSV": {"material.csv", "std_error"},
		"as JSON": {"piece-values.json", "games_read"}, "snapshots as CSV": {"features.csv", "random_queen"}, "as Parquet": {"features.parquet", "PAR1"},
	} {
		if choice == "as PNG" && testing.Short() {
			continue // the same job as for SVG, and slow under the race detector
		}
		app.Press("e").ClickOn(choice).Press("enter").Settle()
		apptest.FileHolds(t, want[0], want[1])
	}
	before := app.Line("│ queen")
	if app.Press("o", "ctrl+u").Type("features.csv").Press("enter").Settle().Shows("Atomic: ", "features.csv"); app.Line("│ queen") != before {
		t.Errorf("%s was %s", app.Line("│ queen"), before)
	}
}

func TestOnePieceHasTheBand(t *testing.T) {
	app := openFew(t, apptest.Looks()[0], "few.pgn").ClickOn("Stages").Settle().ClickOn("Ply").Settle().Shows("95% band for queen")
	app.Press("i").Shows("95% band for pawn").ClickOn("Band").Press("down", "enter").Shows("95% band for knight")
	app.ClickOn("split").Lacks("Band", "band for")
}

func TestManual(t *testing.T) {
	openFew(t, apptest.Looks()[0], "few.pgn").CheckManual("../../../docs/pieces.md", "pieces")
}

func TestRandomKeys(t *testing.T) {
	server := httptest.NewServer(http.NotFoundHandler()) // in case it types a Lichess month
	defer server.Close()
	options := Options{
		Inputs: []string{apptest.WriteFile(t, "few.pgn", sampleText(0, 800))},
		Read:   &pieces.ReadOptions{Opener: files.Opener{LichessURL: server.URL}},
	}
	apptest.Open(t, opener(options)).Settle().Monkey(1, 1000)
}
