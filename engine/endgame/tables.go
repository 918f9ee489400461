package endgame

import (
	"context"
	"slices"
	"sync"

	"chesslab/engine/board"
	"chesslab/engine/endgame/internal/kernel"
	"chesslab/engine/endgame/internal/plan"
	"chesslab/engine/endgame/internal/schedule"
	"chesslab/engine/endgame/internal/slice"
)

// Tables reads the later positions of an analysis, for following lines.
type Tables struct {
	analyst *analyst
	ready   []Metric
}

// Allows reports whether a move keeps to the request's limits.
func (t Tables) Allows(pos *board.Position, move board.Move) bool {
	return t.analyst.limits[board.White].Allow(pos, move)
}

// Result is what the tables show of a position.
func (t Tables) Result(pos board.Position) Result {
	k := t.analyst.know(viewOf(pos))
	return k.value().Result
}

// A Route is one way to win. Following its depths makes progress, which those of several would not promise.
type Route struct {
	gauge gauge
	ready []Metric
}

// Route returns the way to win that follows one of the position's moves, if there is one.
func (t Tables) Route(first board.Move) (Route, bool) {
	s := t.analyst.moves[slices.IndexFunc(t.analyst.moves, func(s *subject) bool { return s.move == first })]
	if winner, won := s.valued().Result.Winner(); !won || !t.analyst.gaugeFor(s, winner) {
		return Route{}, false
	}
	return Route{s.gauge, t.ready}, true
}

// Value gives a move's result and depths if it stays on the route, and otherwise nothing.
func (r Route) Value(pos *board.Position, move board.Move) Value {
	g, after := r.gauge, viewOf(pos.Play(move))
	if !g.shows(g.proof, after) {
		return Value{}
	}
	v := Value{Result: Between(g.proof.attacker, 2, 2)}
	for _, m := range r.ready {
		v.set(m, g.through(pos, move, after, m), pos.HalfmoveClock())
	}
	return v
}

// Ends reports whether a move on the route makes a promotion clear, after which the tables say no more.
func (r Route) Ends(pos *board.Position, move board.Move) bool {
	g, after := r.gauge, viewOf(pos.Play(move))
	return g.pastHorizon(after) && (ends(DTF, g.proof.attacker, pos, move, after) || g.depth(after, DTZ) == Depth{Known: true})
}

// Probe returns the result of a position as far as the tables of recent calls
// without limits show it. It solves nothing.
func (s *Solver) Probe(pos board.Position) Value {
	if pos.Variant() != board.Standard || pos.Castling() != 0 {
		return Value{}
	}
	q := s.inquire(context.Background(), Request{}, slice.Limits{})
	q.halted = StoppedByCancel
	k := q.know(viewOf(pos))
	return k.value()
}

// Prober returns a quicker and less thorough Probe for a search's leaves, from the tables as they
// stand. It is safe for use from several goroutines.
func (s *Solver) Prober() func(*board.Position) Result {
	proofs := slices.DeleteFunc(slices.Clone(s.remembered()), func(p *proof) bool { return p.Limits != slice.Limits{} })
	runner := s.newRunner()
	stored := func(p *plan.Plan, task schedule.Task) *kernel.Table { return runner.Stored(p, task) }
	var mu sync.Mutex
	holders := map[slice.Slice][]*proof{}
	return func(pos *board.Position) Result {
		if len(proofs) == 0 || slice.PiecesOf(pos).Count() > slice.MaxPieces || pos.Castling() != 0 || pos.EnPassant() != board.NoSquare {
			return Unknown
		}
		key := slice.SpotOf(pos, board.White, 0, false).Slice
		mu.Lock()
		found, seen := holders[key]
		if !seen {
			v := viewOf(*pos)
			found = slices.DeleteFunc(slices.Clone(proofs), func(p *proof) bool { return len(p.find(v)) == 0 })
			holders[key] = found
		}
		mu.Unlock()
		var k knowledge
		if len(found) > 0 {
			v := viewOf(*pos)
			for _, p := range found {
				p.read(&k, v, stored)
			}
		}
		return k.value().Result
	}
}
