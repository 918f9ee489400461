// Package simtab is the Simulation tab: it replays a record's games under an
// assumed rating, live, and shows the interval of ratings that fit the score.
// Its last three views measure an engine match and plan a test.
package simtab

import (
	"cmp"
	"math"
	"slices"

	"chesslab/stats/elo"
	"chesslab/stats/simulate"
	"chesslab/tui/internal/keys"
	"chesslab/tui/internal/shell"
	"chesslab/tui/internal/widget"
	"chesslab/tui/report/simulation"
)

// Options says what the tab opens. The zero value gives the built-in sample.
type Options struct {
	Analysis *simulate.Analysis // nil for the sample
	File     *simulate.File     // where it came from, if other players can be chosen there
	Plan     simulate.Plan      // the table's rows; the first is simulated
	At       *elo.Rating        // the rating to assume at first
	Match    *MatchOptions      // if set, the tab opens on this match
}

// The views.
const (
	distributionView = iota
	intervalsView
	gamesView
	matchView
	breakdownView
	planView
)

// Tab is the Simulation tab.
type Tab struct {
	env   *shell.Env
	views widget.Views

	analysis *simulate.Analysis
	file     *simulate.File // nil unless the record came from one
	sample   bool           // the record is the published one
	plan     simulate.Plan
	assumed  simulate.Hypothesis
	level    float64

	run       run
	intervals intervals
	games     widget.Table
	loading   *shell.Job

	match matchViews
}

// New returns the tab, with the work for its first view under way.
func New(env *shell.Env, options Options) *Tab {
	t := &Tab{env: env, views: widget.Views{Names: []string{"Distribution", "Intervals", "Games", "Match", "Breakdown", "Plan"}}}
	t.views.Changed = t.fillView
	t.plan.Seed = 1
	t.intervals.table.Moved = t.assumeRow
	t.match = newMatchViews(env, &t.views)
	if options.Match != nil {
		t.match.open(*options.Match)
	} else if options.Analysis == nil || t.show(options) != nil {
		t.showSample()
	}
	return t
}

func (t *Tab) showsMatch() bool { return t.views.Current >= matchView }

// fillView starts the work that a view needs when it comes into sight.
func (t *Tab) fillView() {
	if t.showsMatch() {
		t.match.fillView()
	} else if t.analysis == nil {
		t.showSample()
	}
}

// Receive shows a record that another tab has sent.
func (t *Tab) Receive(record simulate.Record) {
	t.loading.Drop()
	t.views.Current = distributionView
	err := t.showRecord(record, nil)
	t.fillView()
	t.env.Fail(err)
}

func (t *Tab) showSample() { t.env.Fail(t.showRecord(simulate.Sample(), nil)) }

func (t *Tab) showRecord(record simulate.Record, file *simulate.File) error {
	analysis, err := simulate.New(record)
	if err != nil {
		return err
	}
	return t.show(Options{Analysis: analysis, File: file, Plan: simulate.Plan{Method: t.plan.Method, Seed: t.plan.Seed}})
}

// show replaces the record, or fails and leaves everything as it was.
func (t *Tab) show(options Options) error {
	analysis := options.Analysis
	plan, err := analysis.Complete(options.Plan)
	if err != nil {
		return err
	}
	plan.Threads = t.env.Threads
	if t.showsMatch() {
		t.views.Current = distributionView
	}
	t.analysis, t.file, t.plan, t.level = analysis, options.File, plan, plan.Levels[0]
	t.sample = analysis.Record().IsSample()

	rating := cmp.Or(analysis.Record().Rating, analysis.BestGuess()).Round()
	if options.At != nil {
		rating = *options.At
	} else if published, ok := simulate.Published(0, 60); ok && t.sample {
		rating = published.Low // the case that the publication works through
	}
	t.assumed = simulate.Hypothesis{Rating: rating, Spread: plan.Spreads[0], Draws: plan.Draws[0]}
	t.games.Set(simulation.Games(analysis.Record()))
	t.games.Reset()
	t.run.before, t.run.snapshot = snapshot{}, snapshot{}
	t.forgetIntervals()
	t.restart()
	t.findIntervals()
	return nil
}

// Keys implements shell.Tab.
func (t *Tab) Keys() []keys.Key {
	list := []keys.Key{t.views.Key()}
	switch t.views.Current {
	case matchView, breakdownView, planView:
		return append(list, t.match.keys()...)
	case distributionView:
		list = append(append(list, t.runKeys()...), t.settingKeys()...)
	case intervalsView:
		list = append(append(list, t.settingKeys()...), keys.New("m", "method", t.switchMethod))
		list = append(list, t.intervals.table.Keys()...)
		if _, complete := t.foundIntervals(); !complete && !t.intervals.job.Running() {
			list = slices.Insert(list, 0, keys.Enter("resume", t.findIntervals))
		}
	case gamesView:
		list = append(append(list, t.games.SortKeys(t.env)...), t.games.Keys()...)
	}
	list = append(list, keys.Open(t.askFile), keys.New("t", "type opponents", t.askOpponents))
	if t.file != nil {
		list = append(list, keys.New("p", "players", func() { t.askPlayers(t.file) }))
	}
	list = append(list, keys.Export(t.export), keys.Copy(t.copy),
		keys.New("=", "set the score", func() { t.askScore(t.analysis.Record(), t.file) }).Quietly())
	if !t.sample {
		list = append(list, keys.New("b", "built-in sample", t.showSample).Quietly())
	}
	return list
}

func (t *Tab) settingKeys() []keys.Key {
	list := []keys.Key{
		keys.Horizontal("rating", func(step int) { t.stepRating(step, 10) }),
		keys.Pair(", shift+left", ". shift+right", "rating by 1", func(step int) { t.stepRating(step, 1) }).Quietly(),
		keys.New("a", "assume a rating", t.askRating).Quietly(),
	}
	if t.isGroup() {
		list = append(list, keys.Pair("W", "w", "spread", t.stepSpread))
	}
	return append(list, keys.Pair("D", "d", "draws", t.stepDraws), keys.Pair("C", "c", "level", t.stepLevel))
}

func (t *Tab) isGroup() bool { return len(t.analysis.Record().Entrants) > 1 }

// assume switches to another hypothesis and restarts the run, or says why it cannot.
func (t *Tab) assume(h simulate.Hypothesis) error {
	if err := t.analysis.Check(h); err != nil || h == t.assumed {
		return err
	}
	sameRow := h.Spread == t.assumed.Spread && h.Draws == t.assumed.Draws
	t.assumed = h
	t.restart()
	if !sameRow {
		t.findIntervals()
	}
	return nil
}

func (t *Tab) assumeRating(rating elo.Rating) error {
	h := t.assumed
	h.Rating = rating
	return t.assume(h)
}

// stepped returns the next multiple of size in the direction of step.
func stepped[N ~float64](value N, step int, size N) N {
	if step > 0 {
		return size * N(math.Floor(float64(value/size))+1)
	}
	return size * N(math.Ceil(float64(value/size))-1)
}

func (t *Tab) stepRating(step int, size elo.Rating) {
	t.env.Fail(t.assumeRating(stepped(t.assumed.Rating, step, size)))
}

func (t *Tab) stepSpread(step int) {
	h := t.assumed
	h.Spread = stepped(h.Spread, step, 100)
	t.env.Fail(t.assume(h))
}

// stepDraws moves by 1 in a tournament's games, by 5 in a few hundred, and so on up.
func (t *Tab) stepDraws(step int) {
	h, size := t.assumed, max(5*math.Pow(10, math.Floor(math.Log10(float64(t.analysis.Games())))-2), 1)
	h.Draws = stepped(h.Draws, step, size)
	t.env.Fail(t.assume(h))
}

func (t *Tab) stepLevel(step int) {
	levels := slices.Compact(slices.Sorted(slices.Values(append([]float64{0.8, 0.9, 0.95, 0.99}, t.plan.Levels...))))
	t.level = levels[(slices.Index(levels, t.level)+step+len(levels))%len(levels)]
	t.restart()
	t.findIntervals()
}
