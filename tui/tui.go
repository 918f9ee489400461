// Package tui is the terminal app: four tabs in one frame.
package tui

import (
	"context"

	"chesslab/stats/simulate"
	"chesslab/tui/internal/crosstab"
	"chesslab/tui/internal/endgametab"
	"chesslab/tui/internal/piecestab"
	"chesslab/tui/internal/shell"
	"chesslab/tui/internal/simtab"
)

// Tab names one of the app's tabs.
type Tab int

// The tabs, in their order on screen.
const (
	Crosstable Tab = iota
	Simulation
	PieceValues
	Endgames
)

// SimulationOptions says what the Simulation tab opens.
type SimulationOptions = simtab.Options

// Options says how the app starts. The zero value opens every tab on its sample.
type Options struct {
	Tab     Tab  // the tab to show first
	ASCII   bool // draw with ASCII only
	NoMouse bool // leave the mouse to the terminal
	Threads int  // workers for each piece of long work; 0 means one a core

	// What the Crosstable tab opens.
	Crosstable CrosstableOptions

	// What the Simulation tab opens.
	Simulation SimulationOptions

	// What the Piece values tab opens.
	Pieces PiecesOptions

	// What the Endgames tab opens.
	Endgames EndgameOptions
}

// CrosstableOptions says what the Crosstable tab opens.
type CrosstableOptions = crosstab.Options

// newModel puts the four tabs in the shell.
func newModel(ctx context.Context, config shell.Config, options Options) *shell.Model {
	var model *shell.Model
	sendToSimulation := func(record simulate.Record) { model.Show(int(Simulation)).(*simtab.Tab).Receive(record) }
	config.First = int(options.Tab)
	config.Pages = []shell.Page{
		Crosstable: {Title: "Crosstable", Open: func(env *shell.Env) shell.Tab {
			return crosstab.New(env, options.Crosstable, sendToSimulation)
		}},
		Simulation: {Title: "Simulation", Open: func(env *shell.Env) shell.Tab {
			return simtab.New(env, options.Simulation)
		}},
		PieceValues: {Title: "Piece values", Open: func(env *shell.Env) shell.Tab {
			return piecestab.New(env, options.Pieces)
		}},
		Endgames: {Title: "Endgames", Open: func(env *shell.Env) shell.Tab {
			return endgametab.New(env, options.Endgames)
		}},
	}
	model = shell.New(ctx, config)
	return model
}
