package simtab

import (
	"context"
	"errors"
	"math"
	"time"

	"chesslab/stats/simulate"
	"chesslab/tui/internal/frame"
	"chesslab/tui/report"
)

// stepTime holds a run back, so that its histogram can be seen to form.
const stepTime = 50 * time.Millisecond

// A liveRun is the simulation of the assumed hypothesis. Its Model is nil until the exact distribution is known.
type liveRun struct {
	simulate.Run
	before  simulate.Run // the last run of the same record
	job     *frame.Job
	hurried bool // the steps follow each other without a pause
}

// shown returns the run to draw. For a moment after a restart that is the
// one before, so that the screen does not blink at every key.
func (l *liveRun) shown() simulate.Run {
	if l.Model == nil && l.job.Running() && l.job.Progress().Elapsed < 200*time.Millisecond {
		return l.before
	}
	return l.Run
}

func (r *ratingStudy) finished() bool { return r.run.Tally.Trials() >= r.plan.Trials }

func (r *ratingStudy) restart() {
	before := r.run.shown()
	r.run.job.Drop()
	r.run = liveRun{before: before}
	r.resume()
}

func (r *ratingStudy) reseed() {
	r.plan.Seed++
	r.restart()
	if r.plan.Method == simulate.Simulate {
		r.findIntervalsAfresh()
	}
}

func (r *ratingStudy) hurry() {
	r.run.job.Drop()
	r.run.hurried = true
	r.resume()
}

// resume carries the run on from the last step shown.
func (r *ratingStudy) resume() {
	run, hurried, analysis, assumed, plan := r.run.Run, r.run.hurried, r.analysis, r.assumed, r.plan
	r.run.job = frame.Start(r.env, "simulating", func(ctx context.Context, feed *frame.Feed) (_ simulate.Run, err error) {
		if run.Model == nil {
			run, err = analysis.Start(ctx, assumed, plan.Threads)
		}
		for pace := time.Tick(stepTime); err == nil && run.Tally.Trials() < plan.Trials; {
			shown := run
			feed.Show(func() { r.run.Run = shown })
			feed.Progress(runProgress(run, plan.Trials, hurried))
			if run, err = run.Next(ctx, plan); !hurried {
				select {
				case <-pace:
				case <-ctx.Done():
				}
			}
		}
		return run, err
	}, func(last simulate.Run, err error) {
		r.run.Run = last
		if !errors.Is(err, context.Canceled) {
			r.env.Fail(err)
		}
	})
}

func runProgress(run simulate.Run, total int64, hurried bool) report.Progress {
	p := report.Progress{Done: run.Tally.Trials(), Total: total, Unit: "trials"}
	if p.Done > simulate.FirstTrials*100 {
		p.Left = time.Duration(float64(total-p.Done) / run.Rate * float64(time.Second))
	}
	if !hurried {
		steps := simulate.StepsPerDecade*math.Log10(float64(total)/simulate.FirstTrials) - float64(len(run.Trials))
		p.Left = max(p.Left, time.Duration(steps)*stepTime, stepTime)
	}
	return p
}
