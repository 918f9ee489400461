// Package piecestab is the Piece values tab. It reads games in the background,
// and fits only what the view in sight needs, again whenever more games have
// come or a choice has changed.
package piecestab

import (
	"cmp"
	"slices"
	"sync"

	"chesslab/engine/board"
	"chesslab/stats/pieces"
	"chesslab/stats/pieces/figure"
	"chesslab/tui/internal/shell"
	"chesslab/tui/internal/widget"
)

// Options says what the tab opens. The zero value is the built-in sample with the published filter.
type Options struct {
	Inputs []string
	Read   *pieces.ReadOptions
	// Plan gives the filter, the noise and the gap, and by its first model and snapshot what to show first.
	Plan    *pieces.Plan
	Style   figure.Style
	Variant *board.Variant // nil means the commonest
	// Compare lists what sets a second study apart, for [pieces.Selection.Change].
	Compare []string
}

// Tab is the screen.
type Tab struct {
	env *shell.Env

	// What the user has chosen.
	views    widget.Views
	switches []widget.Views // among each view's pages
	model    pieces.Model
	snapshot pieces.Snapshot
	filter   pieces.Filter
	noise    float64
	gap      int
	sides    *sides // nil means the usual ones
	style    figure.Style
	layout   layout

	data    *dataset // nil until the first games are in
	failure error    // why there is no data
	reading *shell.Job
	// incoming is what reading is at work on. It becomes data once it has games.
	incoming *dataset
	options  pieces.ReadOptions // for the next file
	fitting  *shell.Job
	fitTurn  sync.Mutex
	stopRest func() // ends the rest between two fits of growing data; nil if not resting

	// What is on screen. While a fit runs, it is the last good view.
	shown       shown
	table       widget.Table
	oddsTable   widget.Table // under the other answers, where there is room
	cautionList scroller
	// drawn is the layout that the last frame came to.
	drawn       layout
	roomForBoth bool
}

// New returns the tab, and starts reading.
func New(env *shell.Env, options Options) *Tab {
	plan := cmp.Or(options.Plan, &pieces.Plan{Filter: pieces.PublishedFilter()})
	t := &Tab{
		env: env, model: pieces.Material, snapshot: pieces.Random, filter: plan.Filter, style: options.Style,
		noise: plan.RatingNoise, gap: cmp.Or(plan.RatingGap, pieces.UsualRatingGap),
		options: *cmp.Or(options.Read, &pieces.ReadOptions{Seed: 1}),
	}
	t.options.Threads = env.Threads
	t.table.Frozen, t.table.NoCursor = 1, true
	t.oddsTable.NoCursor = true
	for _, v := range views {
		t.views.Names = append(t.views.Names, v.name)
		pages := widget.Views{Changed: t.refresh}
		for _, p := range v.pages {
			pages.Names = append(pages.Names, p.name)
		}
		t.switches = append(t.switches, pages)
	}
	t.views.Changed = t.refresh
	if len(plan.Snapshots) > 0 {
		t.snapshot = plan.Snapshots[0]
	}
	if len(plan.Models) > 0 {
		t.start(plan.Models[0])
	}
	if options.Compare != nil {
		t.sides = &sides{nil, options.Compare}
		t.goTo(func(p page) bool { return p.kind == comparePage })
	}
	t.open(&dataset{inputs: options.Inputs, options: t.options, variant: options.Variant})
	return t
}

// start goes to the page that shows a model.
func (t *Tab) start(model pieces.Model) {
	if model.IsLinear() {
		t.model = model
	} else {
		t.goTo(func(p page) bool { return p.model == model })
	}
}

func (t *Tab) goTo(wanted func(page) bool) {
	for i, v := range views {
		if at := slices.IndexFunc(v.pages, wanted); at >= 0 {
			t.views.Current, t.switches[i].Current = i, at
		}
	}
}
