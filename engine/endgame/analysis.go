package endgame

import (
	"context"
	"slices"
	"time"

	"chesslab/engine/board"
	"chesslab/engine/endgame/internal/plan"
)

// An Analysis is the answer to a [Request].
type Analysis struct {
	Position board.Position
	Value
	// Moves holds every legal move, in the order of [board.Position.LegalMoves].
	Moves []Move
	// Stopped says why something that was asked for is still open.
	Stopped Stop
	// Solved counts the slices that this call solved, and did not find in the cache.
	Solved int
	// Warnings tell of trouble that changes no result, such as a cache that cannot be written.
	Warnings []string
}

// A Move is a legal move with the result after it. Its depths count from before it, so the best
// move's are the position's.
type Move struct {
	board.Move
	Value
}

// Analyse solves a position: first its result, then its moves', then the depths.
//
// Running out of time or space is no error: the analysis then holds the bounds
// reached so far. With a deadline the solver goes on until then. Without one it
// stops when its next step would take more than some minutes.
func (s *Solver) Analyse(ctx context.Context, pos board.Position, req Request) (Analysis, error) {
	if err := InScope(pos); err != nil {
		return Analysis{}, err
	}
	limits, err := req.limitsFor(&pos)
	if err != nil {
		return Analysis{}, err
	}
	q := s.inquire(ctx, req, limits)
	defer q.meter.stop()
	a := analyst{inquiry: q, root: &subject{target: q.target(pos, true)}}
	a.run()
	analysis := a.analysis()
	if !a.finished() {
		analysis.Stopped = q.stop()
	}
	if err := q.runner.Failure(); err != nil {
		analysis.Warnings = []string{err.Error()}
	}
	return analysis, nil
}

// An analyst works on one position.
type analyst struct {
	*inquiry
	root   *subject
	moves  []*subject
	gauges []gauge
}

// A subject is the position, or one of its moves.
type subject struct {
	*target // nil for a move that breaks the limits, or has not been looked at
	move    board.Move
	depths  Value
	gauge   gauge
}

const (
	// A hard move must not hold up the depths, so the moves get this much before them.
	firstMovesEffort = plan.Cost(3 * time.Second)
	// movesEffort is the most that the solver undertakes by itself for a move.
	movesEffort = plan.Cost(time.Minute)
)

func (a *analyst) run() {
	pos := a.root.position()
	if a.Moves {
		for _, move := range pos.LegalMoves() {
			a.moves = append(a.moves, &subject{move: move})
		}
	}
	a.beginStage()
	p := a.newProblem(a.root.target, []*target{a.root.target})
	prove := func(most plan.Cost) bool { return a.prove([]*problem{p}, most, a.publish) }
	prove(a.mostEffort())

	for _, s := range a.moves {
		if a.limits[board.White].Allow(pos, s.move) {
			s.target = a.target(pos.Play(s.move), IsSmall(pos))
			p.targets = append(p.targets, s.target)
		}
	}
	if a.isOpen(a.root.target) {
		return
	}
	a.beginStage()
	spent := p.policy.Spent
	settled := prove(spent + firstMovesEffort)
	a.measure()
	if _, limited := a.ctx.Deadline(); settled || IsCrowded(pos) && !limited {
		return
	}
	effort := spent + movesEffort
	if _, limited := a.ctx.Deadline(); limited || IsSmall(pos) {
		effort = a.mostEffort()
	}
	a.beginStage()
	prove(effort)
	a.measure()
}

func (a *analyst) beginStage() {
	a.meter.update(func(p *Progress) { p.Task = "" })
	a.publish()
}

func (a *analyst) publish() {
	if a.Progress != nil {
		analysis := a.analysis()
		a.meter.update(func(p *Progress) { p.Analysis = analysis })
	}
}

func (a *analyst) finished() bool {
	open := slices.ContainsFunc(a.moves, func(s *subject) bool { return s.target != nil && a.isOpen(s.target) })
	return !open && !a.isOpen(a.root.target) && a.halted == NotStopped && !a.lacksDepth()
}

// lacksDepth reports whether a win is without a depth that was asked for, and that more memory or work would give.
func (a *analyst) lacksDepth() bool {
	root, small := a.root.valued(), IsSmall(a.root.position())
	_, won := root.Result.Winner()
	return won && a.blocked != NotStopped && slices.ContainsFunc(a.Metrics, func(m Metric) bool {
		return !root.Depth(m).Known && (m != DTM || small) && (m != DTZ50 || !root.Spoiled)
	})
}

// valued joins the subject's result with its depths.
func (s *subject) valued() Value {
	if s.target == nil {
		return Value{}
	}
	v := s.value()
	if v.Result == s.depths.Result {
		v.depths, v.Spoiled = s.depths.depths, s.depths.Spoiled
	}
	return v
}

// analysis is what is known so far.
func (a *analyst) analysis() Analysis {
	pos := a.root.position()
	analysis := Analysis{Position: *pos, Value: a.root.valued(), Solved: a.runner.Solved()}
	for _, s := range a.moves {
		analysis.Moves = append(analysis.Moves, Move{s.move, s.valued()})
	}
	return analysis
}
