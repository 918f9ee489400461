package guide

import "chesslab/engine/board"

// A Study is a search that goes on from where it was stopped.
type Study struct {
	pos        board.Position
	candidates []Candidate
	score      Score // the mover's
	depth      int
}

// NewStudy starts on a position with the given moves.
func NewStudy(pos board.Position, moves []board.Move) *Study {
	s := &Study{pos: pos, score: evaluate(&pos).For(pos.Turn())}
	for _, move := range moves {
		s.candidates = append(s.candidates, Candidate{Move: move})
	}
	return s
}

// Score is that of the deepest search so far.
func (s *Study) Score() Score { return s.score.For(s.pos.Turn()) }

// Resume goes on with a study for about the given effort.
func (g *Guide) Resume(s *Study, effort Nodes) {
	hash := hashOf(&s.pos)
	g.path, g.stop = append(g.path[:0], hash), g.Visited+effort
	// New tables show only where the search goes past what it remembers, so it never starts again from the top.
	for len(s.candidates) > 0 && !g.stopped() {
		if score, ok := g.searchRoot(&s.pos, s.candidates, s.depth+1, s.score); ok {
			s.score = score
			g.memory.keep(hash, note{move: s.candidates[0].Move, depth: int8(s.depth)})
		}
		if g.stopped() || s.depth+1 == maxDepth {
			return
		}
		s.depth++
	}
}
