package simtab

import (
	"context"
	"errors"
	"math"
	"slices"
	"time"

	"chesslab/stats/report"
	"chesslab/stats/simulate"
	"chesslab/tui/internal/keys"
	"chesslab/tui/internal/shell"
	"chesslab/tui/report/simulation"
)

// A run grows its trials tenfold in each stepsPerDecade steps, so that there is
// as much to see at a hundred trials as at a million.
const (
	firstTrials    = 10
	stepsPerDecade = 24
	stepTime       = 50 * time.Millisecond
)

// A run is the live simulation of the assumed hypothesis.
type run struct {
	snapshot
	before  snapshot // the last run of the same record
	job     *shell.Job
	hurried bool // the steps follow each other without a pause
}

// A snapshot is a run at one moment. It is never changed once the tab has it.
type snapshot struct {
	model   *simulate.Model // nil until the exact distribution is known
	assumed simulate.Hypothesis
	exact   simulate.Distribution
	tail    simulate.Tail
	tally   simulate.Distribution
	trials  []float64 // after each step
	chances []float64 // of the tail, after each step
	rate    float64   // trials a second while playing, at the last step
}

// shown returns the snapshot to draw. For a moment after a restart that is the
// one before, so that the screen does not blink at every key.
func (r *run) shown() *snapshot {
	if r.model == nil && r.job.Running() && r.job.Progress().Elapsed < 200*time.Millisecond {
		return &r.before
	}
	return &r.snapshot
}

func (t *Tab) runKeys() []keys.Key {
	var list []keys.Key
	switch {
	case t.run.job.Running():
		list = append(list, keys.New("space", "pause", t.run.job.Drop))
	case t.finished():
		return []keys.Key{keys.New("space r", "rerun", t.reseed)}
	default:
		list = append(list, keys.New("space", "resume", t.resume))
	}
	return append(list, keys.New("f", "finish now", t.hurry).Quietly(), keys.New("r", "rerun", t.reseed).Quietly())
}

func (t *Tab) finished() bool { return t.run.tally.Trials() >= t.plan.Trials }

func (t *Tab) restart() {
	before := *t.run.shown()
	t.run.job.Drop()
	t.run = run{before: before}
	t.resume()
}

func (t *Tab) reseed() {
	t.plan.Seed++
	t.restart()
	if t.plan.Method == simulate.Simulate {
		t.forgetIntervals()
		t.findIntervals()
	}
}

func (t *Tab) hurry() {
	t.run.job.Drop()
	t.run.hurried = true
	t.resume()
}

// resume carries the run on from the last snapshot shown.
func (t *Tab) resume() {
	s, hurried, analysis, assumed, plan := t.run.snapshot, t.run.hurried, t.analysis, t.assumed, t.plan
	t.run.job = shell.Start(t.env, "simulating", func(ctx context.Context, feed *shell.Feed) (_ snapshot, err error) {
		if s.model == nil {
			if s, err = firstSnapshot(ctx, analysis, assumed, plan.Threads); err != nil {
				return s, err
			}
		}
		for pace := time.Tick(stepTime); s.tally.Trials() < plan.Trials; {
			shown := s
			feed.Show(func() { t.run.snapshot = shown })
			feed.Progress(s.progress(plan.Trials, hurried))
			if s, err = s.next(ctx, plan); err != nil {
				return s, err
			}
			if !hurried {
				select {
				case <-pace:
				case <-ctx.Done():
				}
			}
		}
		return s, nil
	}, func(last snapshot, err error) {
		t.run.snapshot = last
		if !errors.Is(err, context.Canceled) {
			t.env.Fail(err)
		}
	})
}

func firstSnapshot(ctx context.Context, analysis *simulate.Analysis, h simulate.Hypothesis, threads int) (snapshot, error) {
	model, err := analysis.Model(h)
	if err != nil {
		return snapshot{}, err
	}
	exact, err := model.Exact(ctx, threads)
	if err != nil {
		return snapshot{}, err
	}
	return snapshot{model: model, assumed: h, exact: exact, tail: analysis.Tail(exact)}, nil
}

// next plays one more step. On an error it returns s as it was.
func (s snapshot) next(ctx context.Context, plan simulate.Plan) (snapshot, error) {
	done := s.tally.Trials()
	target := int64(math.Round(firstTrials * math.Pow(10, float64(len(s.trials))/stepsPerDecade)))
	started := time.Now()
	more, err := s.model.Play(ctx, simulate.Trials{Seed: plan.Seed, First: done, Count: min(target, plan.Trials) - done}, plan.Threads)
	if err != nil {
		return s, err
	}
	s.rate = float64(more.Trials()) / max(time.Since(started), time.Microsecond).Seconds()
	s.tally = s.tally.Plus(more)
	s.trials = append(slices.Clip(s.trials), float64(s.tally.Trials()))
	s.chances = append(slices.Clip(s.chances), s.tail.Chance(s.tally))
	return s, nil
}

func (s snapshot) progress(total int64, hurried bool) report.Progress {
	p := report.Progress{Done: s.tally.Trials(), Total: total, Unit: "trials"}
	if p.Done > firstTrials*100 {
		p.Left = time.Duration(float64(total-p.Done) / s.rate * float64(time.Second))
	}
	if !hurried {
		steps := stepsPerDecade*math.Log10(float64(total)/firstTrials) - float64(len(s.trials))
		p.Left = max(p.Left, time.Duration(steps)*stepTime, stepTime)
	}
	return p
}

func (s snapshot) asRun() simulate.Run {
	return simulate.Run{Hypothesis: s.assumed, Exact: s.exact, Tally: s.tally, Tail: s.tail, Trials: s.trials, Chances: s.chances}
}

func (s snapshot) convergence(total int64) report.Panel {
	return simulation.Convergence(s.asRun(), total)
}
