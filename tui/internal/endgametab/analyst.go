package endgametab

import (
	"context"
	"fmt"
	"time"

	"chesslab/engine/board"
	"chesslab/engine/endgame"
	"chesslab/engine/movetree"
	"chesslab/engine/study"
	"chesslab/stats/endings"
	"chesslab/tui/internal/shell"
)

const (
	// longSolve is the estimate above which the user is asked before a solve starts.
	longSolve = 2 * time.Minute
	// solveOnTime is how long the solver may go on, once asked to.
	solveOnTime = 30 * time.Minute
	// mostFindings bounds the memory that a long session takes.
	mostFindings = 20_000
)

// A finding is all that is known of one position under the present settings.
type finding struct {
	endgame.Analysis
	problem  error            // out of scope, or the solver failed
	estimate endgame.Estimate // zero if the tables were at hand
	held     bool             // the solve is long, and waits for the user
	finished bool             // the solver has returned
	zugzwang bool
	passed   endgame.Result // in a zugzwang, the result with the other side to move
}

// best is the move to show as best, once that will no longer change.
func (f *finding) best() (board.Move, bool) {
	switch {
	case len(f.Line) > 0:
		return f.Line[0], true
	case f.finished && len(f.Moves) > 0 && f.Moves[0].Result != endgame.Unknown:
		return f.Moves[0].Move, true
	}
	return board.Move{}, false
}

type findingKey struct {
	position board.Position
	limits   string
}

// The analyst keeps the solver at work on the current position, and remembers what it found.
type analyst struct {
	*Tab
	request  endgame.Request
	findings map[findingKey]*finding
	job      *shell.Job
	working  *finding // the job's
	accepted bool     // the user has agreed to a long solve in this notebook
	updates  int      // counts changes to any finding
}

// forget drops what was found, as when the settings change.
func (a *analyst) forget() {
	a.job.Drop()
	a.findings = make(map[findingKey]*finding)
}

func (a *analyst) key(node *movetree.Node) findingKey {
	key := findingKey{position: node.Position()}
	if limits := a.book.limitsAt(node); len(limits) > 0 {
		key.limits = fmt.Sprint(limits)
	}
	return key
}

// found returns what is known of the current position. A new one starts from what its parent says of it.
func (a *analyst) found() *finding {
	node := a.book.at
	key := a.key(node)
	if f := a.findings[key]; f != nil {
		return f
	}
	f := &finding{Analysis: endgame.Analysis{Position: key.position}, problem: endgame.InScope(key.position)}
	if node.Parent() != nil {
		if before := a.findings[a.key(node.Parent())]; before != nil {
			move, _ := study.Find(before.Analysis, node.Move())
			f.Result, f.Basis = move.Result, move.Basis
		}
	}
	if a.findings == nil || len(a.findings) >= mostFindings {
		a.forget()
	}
	a.findings[key] = f
	return f
}

// follow turns the solver to the current position, unless that is done or under way.
func (a *analyst) follow() {
	f := a.found()
	if a.job.Running() && a.working == f {
		return
	}
	a.job.Drop()
	if !f.finished && f.problem == nil {
		a.solve(f, a.options.Timeout)
	}
}

// canSolveOn reports whether more time could tell more about the current position.
func (a *analyst) canSolveOn() bool {
	f := a.found()
	return !a.job.Running() && (f.held || f.Stopped != endgame.NotStopped && f.Stopped != endgame.StoppedAtHorizon)
}

func (a *analyst) solveOn() {
	a.accepted = true
	a.solve(a.found(), solveOnTime)
}

func (a *analyst) requestAt(node *movetree.Node) endgame.Request {
	request := a.request
	request.Moves, request.Limits = true, a.book.limitsAt(node)
	request.Metrics = append(study.UsualMetrics(node.Position()), request.Metrics...)
	return request
}

func (a *analyst) solve(f *finding, timeout time.Duration) {
	node, accepted := a.book.at, a.accepted || timeout > 0
	request := a.requestAt(node)
	a.working, f.held, f.finished, f.Stopped = f, false, false, endgame.NotStopped
	a.job = shell.Start(a.env, "solving", func(ctx context.Context, feed *shell.Feed) (finding, error) {
		result := finding{Analysis: endgame.Analysis{Position: node.Position()}}
		solver, err := a.solver.get()
		if err != nil {
			return result, err
		}
		if solver.Probe(result.Position).Result == endgame.Unknown {
			if result.estimate, err = solver.Estimate(result.Position); err != nil {
				return result, err
			}
			if result.held = !accepted && len(request.Limits) == 0 && study.IsLong(result.Position, result.estimate, longSolve); result.held {
				return result, nil
			}
		}
		if timeout > 0 {
			var cancel context.CancelFunc
			ctx, cancel = context.WithTimeout(ctx, timeout)
			defer cancel()
		}
		show := func(so finding) { feed.Show(func() { a.learn(f, node, so) }) }
		show(result)
		request.Progress = func(p endgame.Progress) {
			feed.Progress(endings.Progress(p))
			show(finding{Analysis: p.Analysis, estimate: result.estimate})
		}
		result.Analysis, err = solver.Analyse(ctx, node.Position(), request)
		result.finished = true
		if err == nil && len(request.Limits) == 0 && ctx.Err() == nil {
			show(result)
			result.passed, result.zugzwang = study.Zugzwang(ctx, solver, node.Position(), result.Result)
		}
		return result, err
	}, func(result finding, err error) {
		if len(result.Warnings) > 0 {
			a.env.Notify("%s", result.Warnings[0])
		}
		result.problem = err
		a.learn(f, node, result)
	})
}

// learn takes a newer finding, but keeps the older analysis while that says more.
func (a *analyst) learn(f *finding, node *movetree.Node, newer finding) {
	if !study.Fuller(newer.Analysis, f.Analysis) {
		stopped := newer.Stopped
		newer.Analysis = f.Analysis
		newer.Stopped = stopped
	}
	newer.Position = node.Position() // a solve that failed names none
	*f = newer
	a.updates++
	a.annotate(node)
	a.stepper.resume()
	if why, showing := a.current().(*whyView); showing {
		why.begin()
	}
}

// annotate marks the moves that the tree has from a node, once their depths are in.
func (a *analyst) annotate(node *movetree.Node) {
	if f := a.findings[a.key(node)]; f != nil && (f.finished || len(f.Line) > 0) {
		a.book.annotate(node, f.Analysis)
	}
}
