package answer

import (
	"context"
	"errors"
	"time"

	"chesslab/engine/board"
	"chesslab/engine/endgame"
)

// solving is the state of the solver's work on a query.
type solving struct {
	running bool
	// lacksDepths is set while depths that were asked for are missing for lack of time or space.
	lacksDepths bool
	// following is set while the best line is being followed, so that a late report does not change the answer under it.
	following bool
	progress  endgame.Progress
	stopped   endgame.Stop
	err       error
}

const (
	usualPatience = 50 * time.Second
	// From longShotMen on, the solver decides about one ending in eight of those that games reach, and those quickly.
	longShotMen = 11
)

// IsLongShot reports whether the solver is unlikely to decide a position, however long it takes.
func IsLongShot(pos board.Position) bool {
	return pos.Occupied().Count() >= longShotMen || endgame.IsCrowded(&pos)
}

// WithBudget returns a context that ends after a time but has no deadline. The solver takes a deadline
// as permission for long steps; without one it gives up by itself on a step that is too large.
func WithBudget(ctx context.Context, budget time.Duration) (context.Context, context.CancelFunc) {
	ctx, cancel := context.WithCancel(ctx)
	timer := time.AfterFunc(budget, cancel)
	if budget <= 0 {
		cancel()
	}
	return ctx, func() {
		timer.Stop()
		cancel()
	}
}

var errNoVerdict = errors.New("no verdict in time")

func (q *query) askSolver(ctx context.Context) {
	pos := *q.game.last()
	if !q.config.Use.Has(Solver) || endgame.InScope(pos) != nil {
		return
	}
	solver, err := q.solver()
	if err != nil {
		q.update(func() { q.solving.err = err })
		return
	}
	if len(q.Limits) == 0 {
		known := solved(solver.Probe(pos))
		q.update(func() { q.found[Solver].value = known })
	}
	if q.NoNewTables {
		return
	}
	ctx, release := q.solverContext(ctx)
	defer release()
	q.update(func() { q.solving.running, q.solving.lacksDepths = true, true })
	analysis, err := solver.Analyse(ctx, pos, endgame.Request{
		Question: q.Question, Limits: q.Limits, Moves: q.Detail >= WithMoves, Metrics: q.needed(&pos), IfCheap: q.optionalMetrics(&pos),
		Progress: func(p endgame.Progress) {
			q.update(func() {
				if q.solving.progress = p; !q.solving.following {
					q.takeAnalysis(p.Analysis)
				}
			})
		},
		Measured: func(analysis endgame.Analysis, tables endgame.Tables, last bool) {
			q.update(func() {
				q.takeAnalysis(analysis)
				q.solving.lacksDepths, q.solving.following = q.solving.lacksDepths && (!last || ctx.Err() != nil), true
			})
			defer q.update(func() { q.solving.following = false })
			if last || isWin(analysis.Result) {
				q.follow(&tables, last && ctx.Err() == nil)
			}
		},
	})
	for _, warning := range analysis.Warnings {
		q.warn(warning, warning)
	}
	if analysis.Stopped == endgame.StoppedByCancel && errors.Is(context.Cause(ctx), errNoVerdict) {
		analysis.Stopped = endgame.StoppedByEffort
	}
	q.update(func() {
		q.takeAnalysis(analysis)
		q.solving.running, q.solving.stopped, q.solving.err = false, analysis.Stopped, err
	})
}

// solverContext returns a context that ends after the request's Timeout, or after its Patience if there is no verdict by then.
func (q *query) solverContext(ctx context.Context) (_ context.Context, release func()) {
	ctx, cancel := context.WithCancelCause(ctx)
	stop, patience := context.CancelFunc(func() {}), q.Patience
	if q.Timeout > 0 {
		ctx, stop = context.WithTimeout(ctx, q.Timeout)
	} else if patience == 0 {
		patience = usualPatience
	}
	if IsLongShot(*q.game.last()) && len(q.Limits) == 0 {
		patience /= 5
	}
	timer := time.AfterFunc(patience, func() {
		q.mu.Lock()
		defer q.mu.Unlock()
		if patience > 0 && !q.Question.SettledBy(q.found[Solver].value.Result) {
			cancel(errNoVerdict)
		}
	})
	return ctx, func() {
		timer.Stop()
		stop()
		cancel(nil)
	}
}

func (q *query) takeAnalysis(a endgame.Analysis) {
	f := finding{value: solved(a.Value)}
	for _, move := range a.Moves {
		f.moves = append(f.moves, solved(move.Value))
	}
	q.found[Solver] = f
}

func solved(v endgame.Value) Value {
	if v.Result == endgame.Unknown {
		return Value{}
	}
	return Value{Value: v, Source: Solver}
}
