// Package valuetab is the Piece values tab. It reads games in the background,
// and fits only what the page in sight needs, again whenever more games have
// come or a choice has changed.
package valuetab

import (
	"cmp"
	"context"
	"io"
	"slices"
	"sync"
	"time"

	"chesslab/assets"
	"chesslab/engine/board"
	"chesslab/stats/pieces"
	"chesslab/tui/internal/action"
	"chesslab/tui/internal/frame"
	"chesslab/tui/report"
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

// Tab is the Piece values tab. It holds what its views share: the games and the user's choices.
type Tab struct {
	env   *frame.Env
	views []*view

	model    pieces.Model
	snapshot pieces.Snapshot
	filter   pieces.Filter
	noise    float64
	gap      int
	style    piecereport.Style

	data     *dataset           // nil until the first games are in
	incoming *dataset           // what reading is at work on; it becomes data once it has games
	failure  error              // why there is no data
	options  pieces.ReadOptions // for the next file

	reading, fitting *frame.Job
	fitTurn          sync.Mutex
	rested           time.Time // before this, more games start no fit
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
	t.views = []*view{t.valuesView(), t.questionsView(), t.stagesView(), t.compareView(options.Compare), t.checksView(), t.gamesView()}
	if len(plan.Snapshots) > 0 {
		t.snapshot = plan.Snapshots[0]
	}
	if len(plan.Models) > 0 && plan.Models[0].IsLinear() {
		t.model = plan.Models[0]
	} else if len(plan.Models) > 0 {
		t.goTo(func(p *page) bool { return slices.Equal(p.models, plan.Models[:1]) })
	}
	if options.Compare != nil {
		t.goTo(func(p *page) bool { return p.sides != nil })
	}
	for _, name := range options.Inputs {
		env.Remember(name)
	}
	env.Fail(t.open(&dataset{inputs: options.Inputs, options: t.options, variant: options.Variant}))
	return t
}

// Views implements [frame.Tab].
func (t *Tab) Views() (views []frame.View) {
	for _, v := range t.views {
		views = append(views, v)
	}
	return views
}

// Caption names the games.
func (t *Tab) Caption() string {
	if t.data == nil {
		return ""
	}
	return cmp.Or(piecereport.InputsTitle(t.data.inputs), assets.AtomicGamesName)
}

// Opens implements [frame.Opener].
func (t *Tab) Opens() frame.FilePrompt {
	return frame.FilePrompt{
		Title: "Open games", Folders: true,
		Hint: "PGN (plain, zstd, bzip2, gzip), a folder, a feature file, a URL or lichess:atomic/2021-01",
		Open: func(name string) error {
			options := t.options
			options.Snapshots = nil // a feature file may not have them
			return t.open(&dataset{inputs: []string{name}, options: options})
		},
	}
}

// Keys implements [frame.Tab].
func (t *Tab) Keys() []action.Key {
	p := t.page()
	answered := p.studies != nil && p.err == nil
	keys := []action.Key{
		action.New("f /", "filters", t.openFilters).Doc("filters, variant and seed").When(t.data != nil),
		action.Export(t.export).Doc("export the chart, the estimates or every game's snapshots").When(p.studies != nil),
		action.Copy(func() { t.env.CopyTables("the table", p.table.Arranged(p.figure.Table)) }).Doc("copy the table").When(answered),
		action.New("r", "rating noise", t.noiseField().Edit).Doc("assume an error in the ratings, and correct for it").When(t.data != nil),
	}
	for _, key := range slices.Concat(p.table.Keys(), p.table.SortKeys(t.env)) { // it is the games that are filtered
		keys = append(keys, key.Quietly().When(answered))
	}
	return keys
}

// page returns the one in sight.
func (t *Tab) page() *page { return t.views[t.env.CurrentView()].current }

func (t *Tab) goTo(wanted func(*page) bool) {
	for i, v := range t.views {
		if at := slices.IndexFunc(v.pages, wanted); at >= 0 {
			v.current = v.pages[at]
			t.env.SetView(i)
		}
	}
}

// setter returns a function that makes a choice, and answers the question that results.
func setter[T any](t *Tab, choice *T) func(T) {
	return func(value T) {
		*choice = value
		t.page().refresh()
	}
}

func (t *Tab) export() {
	var exports []frame.Export
	f, studies := t.page().figure, t.page().studies
	if len(f.Chart.Panels) > 0 {
		exports = append(frame.ChartExports("Chart", f.Name, f.Image(studies[0], t.Caption())),
			frame.TableExport("Estimates", f.Name, piecereport.Estimates(studies...)))
	}
	games, filter := t.data.games(), t.filter
	features := func(name string, format pieces.FeatureFormat) frame.Export {
		write := func(ctx context.Context, w io.Writer, progress func(report.Progress)) error {
			return games.WriteFeatures(ctx, w, format, filter, piecereport.Progress(progress))
		}
		return frame.Export{Name: "Every game's snapshots as " + name, File: "features." + string(format), WriteLong: write}
	}
	t.env.Export(append(exports,
		frame.JSONExport("Counts and estimates", "piece-values", piecereport.NewResult(f, studies...)),
		features("CSV", pieces.CSV), features("Parquet", pieces.Parquet),
	)...)
}
