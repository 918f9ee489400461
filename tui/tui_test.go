package tui

import (
	"flag"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"chesslab/tui/internal/apptest"
	"chesslab/tui/internal/frame"
)

var monkeySeed = flag.Uint64("monkey.seed", 1, "the first seed of TestRandomKeysClicksAndResizes")

func start(t testing.TB, look apptest.Look) *apptest.App {
	t.Helper()
	var options Options
	options.Endgames.Request.Timeout, options.Endgames.Sources.Solver.Memory = time.Second, 256<<20
	return apptest.Start(t, look, func(config frame.Config) *frame.Model { return newModel(t.Context(), config, options) })
}

func TestEveryTabOpensOnASampleAndExplainsItself(t *testing.T) {
	app := start(t, apptest.Looks()[0]).Resize(80, 24)
	for _, title := range []string{"Crosstable", "Simulation", "Piece values", "Endgames"} {
		app.ClickOn(title).Press("?").Shows("Help: "+title, "switch tab").Press("esc").Shows("q quit").Lacks("Error")
	}
}

func TestAPlayerIsSentToSimulation(t *testing.T) {
	start(t, apptest.Looks()[2]).Settle().Press("u").Shows("[2 Simulation]").WaitFor("Rating going in").WaitFor("the 90% interval").Lacks("168 games")
}

// The driver fails on any line wider than the window, and on any non-ASCII character under --ascii.
func TestRandomKeysClicksAndResizes(t *testing.T) {
	steps := 1000
	if testing.Short() {
		steps = 150
	}
	unseen := []string{"Standings", "Distribution", "Snapshots", "Explore"} // a view of each tab
	for i, look := range apptest.Looks() {
		t.Run(look.Name, func(t *testing.T) {
			app := start(t, look)
			app.Drawn = func() {
				unseen = slices.DeleteFunc(unseen, func(view string) bool { return strings.Contains(app.Screen(), view) })
			}
			app.Monkey(*monkeySeed+uint64(i), steps)
		})
	}
	if len(unseen) > 0 && !testing.Short() {
		t.Errorf("the keys never reached %q", unseen)
	}
}

func BenchmarkFrame(b *testing.B) {
	app := start(b, apptest.Looks()[0]).Resize(200, 55)
	for tab, title := range []string{"Crosstable", "Simulation", "Pieces", "Endgames"} {
		app.Press(strconv.Itoa(tab + 1)).Settle()
		b.Run(title, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				app.Draw()
			}
		})
	}
}

func TestManual(t *testing.T) { start(t, apptest.Looks()[0]).CheckManual("../docs/app.md", "frame") }
