package endgames

import (
	"context"
	"time"

	"chesslab/engine/answer"
	"chesslab/engine/endgame"
	"chesslab/engine/explain"
	"chesslab/engine/movetree"
	"chesslab/engine/notebook"
	"chesslab/tui/internal/frame"
	endreport "chesslab/tui/report/endgame"
)

// solveOnTime is how long the solver may go on, once asked to.
const solveOnTime = 30 * time.Minute

// The analyst keeps the sources at work on the current position.
type analyst struct {
	*Tab
	request answer.Request
	job     *frame.Job
	working *notebook.Finding // the job's
}

// follow turns the sources to the current position, unless that is done or under way.
func (a *analyst) follow() {
	f := a.book.Found()
	if a.job.Running() && a.working == f {
		return
	}
	a.book.Record(a.book.At, f.Value)
	if a.job.Drop(); !f.Finished {
		a.ask(a.request.Timeout)
	}
}

// canSolveOn reports whether more time could tell more about the current position.
func (a *analyst) canSolveOn() bool {
	f := a.book.Found()
	return !a.job.Running() && f.Stopped != endgame.NotStopped && f.Stopped != endgame.StoppedAtHorizon
}

func (a *analyst) solveOn() { a.ask(solveOnTime) }

func (a *analyst) requestAt(node *movetree.Node) answer.Request {
	request := a.request
	request.Detail, request.UsualDepths, request.Limits = answer.WithTries, true, a.book.LimitsAt(node)
	return request
}

func (a *analyst) ask(timeout time.Duration) {
	node, f := a.book.At, a.book.Found()
	game, request := node.Recent(), a.requestAt(node)
	request.Timeout, request.Effort.Time = timeout, max(request.Effort.Time, a.options.Deepening)
	a.working, f.Finished, f.Stopped = f, false, endgame.NotStopped
	learn := func(newer notebook.Finding, err error) {
		newer.Problem = err
		a.book.Learn(node, f, newer)
		a.warn()
		if a.stepper.resume(); a.shown() == a.why {
			a.why.begin()
		}
	}
	a.job = startAsking(a.Tab, "analysing", func(ctx context.Context, sources *answer.Sources, feed *frame.Feed) (notebook.Finding, error) {
		show := func(so notebook.Finding) { feed.Show(func() { learn(so, nil) }) }
		request.Progress = func(so answer.Answer, p endgame.Progress) {
			feed.Progress(endreport.Progress(p))
			show(notebook.Finding{Answer: so, Solving: p.Elapsed})
		}
		found, err := sources.Ask(ctx, game, request)
		result := notebook.Finding{Answer: found, Finished: true}
		if err == nil && len(request.Limits) == 0 && ctx.Err() == nil && found.Result.Decided() {
			show(result)
			result.Passed, result.Zugzwang = explain.Zugzwang(ctx, sources, found.Position, found.Result)
		}
		return result, err
	}, learn)
}
