package simtab

import (
	"context"
	"errors"
	"slices"

	"chesslab/engine/files"
	"chesslab/stats/match"
	"chesslab/tui/internal/shell"
	"chesslab/tui/internal/widget"
	matchreport "chesslab/tui/report/match"
)

// MatchOptions says which engine match the tab shows, and how it is tested.
type MatchOptions struct {
	Source match.Source // nil for the made-up sample, or for a file to follow
	Path   string       // of the file, if there is one
	Follow bool
	match.Options
	Plan     bool    // open on the plan
	DrawRate float64 // for a plan with no match
}

// A subject is all that an analysis depends on.
type subject struct {
	source match.Source // nil until a followed file has been read
	path   string
	sample bool
	match.Options
}

// matchViews is the views of an engine match: its result, its breakdown, and the plan of a test.
type matchViews struct {
	env   *shell.Env
	views *widget.Views

	// Keys change wanted at once. It becomes shown when its analysis is ready,
	// and goes back to shown if that fails.
	wanted, shown subject
	analysis      *match.Analysis // nil if there is nothing to show yet
	waiting       error           // why a followed file has nothing to show
	job           *shell.Job

	follower  *match.Follower // nil unless following
	stopTimer func()
	polling   *shell.Job

	breakdown breakdown

	drawRate  float64
	plan      *match.Plan
	planning  *shell.Job
	planTable widget.Table
}

func newMatchViews(env *shell.Env, views *widget.Views) matchViews {
	m := matchViews{env: env, views: views, drawRate: match.DefaultDrawRate}
	m.wanted.Seed = 1
	m.shown = m.wanted
	return m
}

func (m *matchViews) open(options MatchOptions) {
	if m.views.Current = matchView; options.Plan {
		m.views.Current = planView
	}
	m.drawRate = options.DrawRate
	m.wanted = subject{source: options.Source, path: options.Path, Options: options.Options}
	m.shown = m.wanted
	if options.Follow {
		m.follow()
	} else {
		m.fillView()
	}
}

func (m *matchViews) fillView() {
	switch {
	case m.wanted.source == nil && m.wanted.path == "":
		m.showSample()
	case m.analysis == nil && !m.job.Running():
		m.analyse(m.wanted)
	}
	m.findPlan()
}

func (m *matchViews) showSample() {
	if m.wanted.Test == nil {
		m.wanted.Test = new(match.DefaultTest())
	}
	m.replace(subject{source: match.Sample(), sample: true})
}

// replace turns to another match, under the same test.
func (m *matchViews) replace(s subject) {
	m.unfollow()
	s.Test, s.Work = m.wanted.Test, m.wanted.Work
	m.analyse(s)
}

func (m *matchViews) work(feed *shell.Feed, work match.Work) match.Work {
	work.Threads, work.Progress = m.env.Threads, matchreport.Progress(feed.Progress)
	return work
}

func (m *matchViews) load(path string) {
	m.unfollow()
	m.job.Drop()
	m.wanted = m.shown
	m.job = shell.Load(m.env, "reading", func(ctx context.Context, feed *shell.Feed) (*match.Log, error) {
		return match.Open(ctx, files.Opener{}, path, m.work(feed, match.Work{}))
	}, func(log *match.Log) { m.replace(subject{source: log, path: path}) })
}

func (m *matchViews) analyse(s subject) {
	m.job.Drop()
	if m.wanted = s; s.source == nil {
		m.shown = s
		m.findPlan()
		return
	}
	m.job = shell.Start(m.env, "analysing", func(ctx context.Context, feed *shell.Feed) (*match.Analysis, error) {
		options := s.Options
		options.Work = m.work(feed, options.Work)
		return match.Analyse(ctx, s.source, options)
	}, func(analysis *match.Analysis, err error) {
		if err != nil && (m.follower == nil || !match.MayCome(err)) {
			m.wanted = m.shown
			m.stop(err)
			return
		}
		grown := m.follower != nil && m.analysis != nil && s.source != m.shown.source
		if grown && (analysis == nil || analysis.Counts.Games() < m.analysis.Counts.Games()) {
			m.env.Notify("The file was cut short or replaced; the figures start again")
		}
		if s.path != m.shown.path {
			m.breakdown = breakdown{}
		}
		m.shown, m.analysis, m.waiting = s, analysis, err
		m.breakdown.set(analysis)
		if !grown { // a plan would never be ready if every game restarted it
			m.findPlan()
		}
	})
}

// stop ends following, and says why.
func (m *matchViews) stop(err error) {
	m.unfollow()
	if errors.Is(err, context.Canceled) {
		m.env.Notify("Stopped")
	} else {
		m.env.Fail(err)
	}
}

func (m *matchViews) follow() {
	if err := match.CheckFollow(m.wanted.path); err != nil {
		m.env.Fail(err)
		return
	}
	m.follower = match.Follow(m.wanted.path)
	m.poll()
}

func (m *matchViews) unfollow() {
	if m.stopTimer != nil {
		m.stopTimer()
	}
	m.polling.Drop()
	m.follower = nil
}

// poll looks at the followed file, and again after a while. No job runs in
// between, so the app sleeps and leaves the cores to the engines.
func (m *matchViews) poll() {
	later := func() { m.stopTimer = m.env.After(match.PollInterval, m.poll) }
	if m.job.Running() {
		later()
		return
	}
	follower := m.follower
	m.polling = shell.Start(m.env, "reading", func(ctx context.Context, feed *shell.Feed) (*match.Log, error) {
		return follower.Poll(ctx, m.work(feed, match.Work{}))
	}, func(log *match.Log, err error) {
		if err != nil {
			m.stop(err)
			return
		}
		if log != nil {
			m.change(func(s *subject) { s.source = log })
		}
		later()
	})
}

func (m *matchViews) change(edit func(*subject)) {
	s := m.wanted
	edit(&s)
	m.analyse(s)
}

// test returns the test that is set, or else the one that the plan is of.
func (m *matchViews) test() match.Test {
	if m.wanted.Test == nil {
		return match.DefaultTest()
	}
	return *m.wanted.Test
}

// conditions are those of the user's own match, if there is one.
func (m *matchViews) conditions() match.Conditions {
	conditions := match.Conditions{DrawRate: m.drawRate}
	if m.analysis != nil && !m.shown.sample {
		conditions.Like = m.analysis.Counts
	}
	return conditions
}

// currentPlan returns the plan, unless it is of other settings than the present ones.
func (m *matchViews) currentPlan() *match.Plan {
	if m.plan == nil || m.plan.Test != m.test() || m.plan.Conditions != m.conditions() {
		return nil
	}
	return m.plan
}

// findPlan brings the plan up to date, if it is in sight.
func (m *matchViews) findPlan() {
	m.planning.Drop()
	if m.views.Current != planView || m.currentPlan() != nil {
		return
	}
	test, conditions, work := m.test(), m.conditions(), m.wanted.Work
	m.planning = shell.Load(m.env, "simulating", func(ctx context.Context, feed *shell.Feed) (*match.Plan, error) {
		return test.Plan(ctx, conditions, m.work(feed, work))
	}, func(plan *match.Plan) {
		m.plan = plan
		m.planTable.Set(matchreport.Plan(plan))
		m.planTable.Select(slices.IndexFunc(plan.Cases, func(c match.Case) bool { return c.Lead == test.Elo1 }))
	})
}
