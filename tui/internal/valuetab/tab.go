// Package valuetab is the Piece values tab. It reads games in the background,
// and fits only what the view in sight needs, again whenever more games have
// come or a choice has changed.
package valuetab

import (
	"cmp"
	"slices"
	"sync"

	"chesslab/engine/board"
	"chesslab/engine/files"
	"chesslab/stats/pieces"
	"chesslab/tui/internal/control"
	"chesslab/tui/internal/frame"
	piecereport "chesslab/tui/report/pieces"
)

// Options says what the tab opens. The zero value is the built-in sample with the published filter.
type Options struct {
	Inputs []string
	Read   *pieces.ReadOptions
	// Plan gives the filter, the noise and the gap, and by its first model and snapshot what to show first.
	Plan    *pieces.Plan
	Style   piecereport.Style
	Variant *board.Variant // nil means the commonest
	// Compare lists what sets a second study apart, for [pieces.Selection.Change].
	Compare []string
}

// Tab is the Piece values tab. It holds what its views share: the games, the choices and the fit on screen.
type Tab struct {
	env *frame.Env

	// What the user has chosen.
	views    []*view
	model    pieces.Model
	snapshot pieces.Snapshot
	filter   pieces.Filter
	noise    float64
	gap      int
	sides    *sides // nil means the usual ones
	style    piecereport.Style

	data    *dataset // nil until the first games are in
	failure error    // why there is no data
	reading *frame.Job
	// incoming is what reading is at work on. It becomes data once it has games.
	incoming *dataset
	options  pieces.ReadOptions // for the next file
	fitting  *frame.Job
	fitTurn  sync.Mutex
	stopRest func() // ends the rest between two fits of growing data; nil if not resting

	// What is on screen. While a fit runs, it is the last good view.
	shown    shown
	table    control.Table
	cautions control.Pager
}

// New returns the tab, and starts reading.
func New(env *frame.Env, options Options) *Tab {
	plan := cmp.Or(options.Plan, &pieces.Plan{Filter: pieces.PublishedFilter()})
	t := &Tab{
		env: env, model: pieces.Material, snapshot: pieces.Random, filter: plan.Filter, style: options.Style,
		noise: plan.RatingNoise, gap: cmp.Or(plan.RatingGap, pieces.UsualRatingGap),
		options: *cmp.Or(options.Read, &pieces.ReadOptions{Seed: 1}),
	}
	t.options.Threads = env.Threads
	t.table.Frozen, t.table.NoCursor = 1, true
	t.views = newViews(t)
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
	for _, name := range options.Inputs {
		if name != files.Stdin {
			env.Remember(name)
		}
	}
	t.open(&dataset{inputs: options.Inputs, options: t.options, variant: options.Variant})
	return t
}

// Views implements [frame.Tab].
func (t *Tab) Views() []frame.View {
	views := make([]frame.View, len(t.views))
	for i, v := range t.views {
		views[i] = v
	}
	return views
}

// Caption names the games on screen.
func (t *Tab) Caption() string { return t.shown.title }

// start goes to the page that shows a model.
func (t *Tab) start(model pieces.Model) {
	if model.IsLinear() {
		t.model = model
	} else {
		t.goTo(func(p page) bool { return p.model == model })
	}
}

func (t *Tab) goTo(wanted func(page) bool) {
	for i, v := range t.views {
		if at := slices.IndexFunc(v.pages, wanted); at >= 0 {
			v.current = at
			t.env.SetView(i)
		}
	}
}
