package answer

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"sync"
	"time"

	"chesslab/engine/board"
	"chesslab/engine/endgame"
)

// A query is one call's work. The sources write what they find under the lock, each from a
// goroutine of its own, and the caller's goroutine merges it.
type query struct {
	*Sources
	Request
	game    Game
	legal   []board.Move
	changed chan struct{}

	// cancelTables and cancelEngine end work that the other sources have made needless.
	cancelTables, cancelEngine context.CancelFunc

	mu       sync.Mutex
	found    [Solver + 1]finding // by source
	line     Line
	solving  solving
	opinions opinions
}

// grace is how long cancelled sources may take to hand over their last findings. A large slice
// takes the solver far longer to abandon, and a GUI's clock does not wait for that.
const grace = 10 * time.Millisecond

// Ask finds out what it can about the last position of a game. Running out of time or space, being
// cancelled and a source that fails are no errors: the answer then holds what is known so far.
func (s *Sources) Ask(ctx context.Context, game Game, req Request) (Answer, error) {
	pos := game.last()
	if err := s.checkRequest(pos, &req); err != nil {
		return Answer{Position: *pos}, err
	}
	q := &query{Sources: s, Request: req, game: game, legal: pos.LegalMoves(), changed: make(chan struct{}, 1)}
	q.found[Rules] = askRules(pos, q.legal)
	var tables, engine context.Context
	tables, q.cancelTables = context.WithCancel(ctx)
	engine, q.cancelEngine = context.WithCancel(ctx)
	defer q.cancelTables()
	defer q.cancelEngine()

	var asked sync.WaitGroup
	if len(q.legal) > 0 {
		if req.Effort != (Effort{}) && len(req.Limits) == 0 {
			if q.quickEstimate(); s.config.Use.Has(Engine) {
				asked.Go(func() { q.askEngine(engine) })
			}
		}
		asked.Go(func() { q.askTables(tables) })
	}
	done := make(chan struct{})
	s.running.Go(func() {
		asked.Wait()
		close(done)
	})
	for {
		select {
		case <-q.changed:
			q.publish()
			continue
		case <-done:
		case <-ctx.Done():
			select {
			case <-done:
			case <-time.After(grace):
			}
		}
		return q.conclude(ctx)
	}
}

func (s *Sources) checkRequest(pos *board.Position, req *Request) error {
	if pos.Variant() != board.Standard {
		return errors.New("only standard chess can be analysed")
	}
	if len(req.Limits) == 0 {
		return nil
	}
	_, err := s.solver()
	return cmp.Or(endgame.CheckLimits(*pos, req.Limits), endgame.InScope(*pos), err)
}

// update runs a source's change under the lock, and wakes the caller's goroutine.
func (q *query) update(change func()) {
	q.mu.Lock()
	change()
	q.mu.Unlock()
	select {
	case q.changed <- struct{}{}:
	default:
	}
}

// askTables probes the Syzygy files. For what those lack, it asks the online tablebase and the solver side by side.
func (q *query) askTables(ctx context.Context) {
	var asked sync.WaitGroup
	defer asked.Wait()
	unlimited := len(q.Limits) == 0
	if unlimited {
		q.askSyzygy()
	}
	a := q.mergeFindings()
	if unlimited && (!q.isComplete(a) || isWin(a.Result) && q.Detail >= WithMoves && !a.Depth(endgame.DTM).Known) {
		asked.Go(func() { q.askOnline(ctx) })
	}
	if q.needsSolver(a) {
		q.askSolver(ctx)
	}
}

// publish shows the caller what is known, and stops the work that can add nothing to it.
func (q *query) publish() {
	a := q.mergeFindings()
	q.mu.Lock()
	progress, fromOnline := q.solving.progress, q.found[Online].value.Result.Decided()
	q.opinions.restrict(q.candidates(a))
	q.mu.Unlock()
	if fromOnline && !q.needsSolver(a) {
		q.cancelTables()
	}
	if !q.needsEngine(a) {
		q.cancelEngine()
	}
	if q.Progress != nil {
		q.Progress(a, progress)
	}
}

// isComplete reports whether an answer has all the results and depths that were asked for.
func (q *query) isComplete(a Answer) bool {
	lacks := func(v Value) bool {
		return !q.Question.SettledBy(v.Result) || isWin(v.Result) && slices.ContainsFunc(q.needed(&a.Position), func(m endgame.Metric) bool {
			needless := v.Spoiled && (m == endgame.DTZ50 || m == endgame.DTZ && q.UsualDepths)
			return !v.Depth(m).Known && !needless
		})
	}
	return !lacks(a.Value) && !slices.ContainsFunc(a.Moves, func(m Move) bool { return !m.OffLimits && lacks(m.Value) })
}

// needsSolver reports whether the solver would add to what the exact sources have said. Up to
// five men it soon has the distance to mate, and a line.
func (q *query) needsSolver(a Answer) bool {
	if !q.isComplete(a) || q.Detail >= WithMoves && isWin(a.Result) && !a.hasDepth() {
		return true
	}
	return endgame.IsSmall(&a.Position) && (q.Detail >= WithMoves && q.underLaws() && isWin(a.Result) && !a.Depth(endgame.DTM).Known ||
		q.Detail >= WithLine && a.Line.End <= EndsUnsolved)
}

// needsEngine reports whether the engine can still add something: an estimate of what is undecided,
// a mate whose length no table gives, or a disagreement with the tables.
func (q *query) needsEngine(a Answer) bool {
	switch {
	case !a.Result.Decided():
		return true
	case q.Detail < WithMoves:
		return false
	case isWin(a.UnderLaws()) && !a.Depth(endgame.DTM).Known && q.underLaws(), a.Result == endgame.Draw && disputes(a.Opinion, a.Value):
		return true
	}
	return slices.ContainsFunc(a.Moves, func(m Move) bool { return !m.Result.Decided() })
}

// conclude is the last answer, which says why anything is still open.
func (q *query) conclude(ctx context.Context) (Answer, error) {
	a := q.mergeFindings()
	q.mu.Lock()
	defer q.mu.Unlock()
	if q.isComplete(a) && a.Line.End != EndsUnsolved {
		return a, q.solving.err
	}
	if a.Stopped = q.solving.stopped; q.solving.running && errors.Is(ctx.Err(), context.DeadlineExceeded) {
		a.Stopped = endgame.StoppedByTime
	} else if q.solving.running {
		a.Stopped = endgame.StoppedByCancel
	}
	return a, q.solving.err
}

func (q *query) allowed(move board.Move) bool { return endgame.Allows(q.Limits, *q.game.last(), move) }

// mergeFindings builds the best answer so far. Each call makes a new one, so the caller may keep it.
func (q *query) mergeFindings() Answer {
	q.mu.Lock()
	defer q.mu.Unlock()
	for _, source := range [...]Source{Syzygy, Online} {
		if f := &q.found[source]; f.contradicts(&q.found[Rules]) || f.contradicts(&q.found[Solver]) || source == Online && f.contradicts(&q.found[Syzygy]) {
			if *f = (finding{}); source == Syzygy {
				q.line = Line{}
			}
			q.giveUp(source, "the source "+source.String()+" gave a result that is proven wrong, and is not asked again")
		}
	}
	a := merge(q.game, q.legal, q.allowed, &q.found[Rules], &q.found[Syzygy], &q.found[Online], &q.found[Solver])
	q.opinions.addTo(&a, q.config.Use.Has(Engine))
	a.Line = q.line
	if q.Detail >= WithMoves {
		rank(&a, q.Strategy[a.Position.Turn()]).mark(!q.solving.lacksDepths)
	}
	if q.config.Use.Has(Solver) && !a.Result.Decided() {
		a.OutOfScope = endgame.InScope(a.Position)
	}
	q.followBestMove(&a)
	q.trimToRequest(&a)
	return a
}

// followBestMove settles the estimate and the line, which depend on the move that comes first.
func (q *query) followBestMove(a *Answer) {
	if len(a.Line.Moves) > 0 && a.Line.tricky {
		i := slices.IndexFunc(a.Moves, func(m Move) bool { return m.Move == a.Line.Moves[0] })
		a.Moves = slices.Concat(a.Moves[i:i+1], a.Moves[:i], a.Moves[i+1:])
	}
	opinion := a.Opinion
	if opinion != nil && q.Detail >= WithMoves && a.Moves[0].opinion != nil {
		// The position is worth what its best move is, and the engine's own choice may have been refuted.
		best := a.Moves[0].opinion.within(a.Moves[0].UnderLaws())
		opinion = &best
	}
	a.Value = a.Estimated(opinion)
	a.Disputed = q.opinions.final && q.Detail >= WithMoves && disputes(a.Opinion, a.Value)
	if q.Detail >= WithLine {
		a.Line = a.lineOfBest(q.game)
	}
}

// trimToRequest leaves out the moves and depths that were not asked for.
func (q *query) trimToRequest(a *Answer) {
	if q.Detail >= WithMoves {
		return
	}
	a.Moves = nil
	for _, m := range endgame.AllMetrics() {
		if !q.UsualDepths && !slices.Contains(q.Metrics, m) {
			a.SetDepth(m, endgame.Depth{})
		}
	}
}
