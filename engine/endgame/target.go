package endgame

import "chesslab/engine/board"

// A target is a position whose result is wanted.
type target struct {
	*view
	knowledge
	enough Basis
}

// target starts from what is already known. If strict is set, a small position must be proven.
func (q *inquiry) target(pos board.Position, strict bool) *target {
	t := &target{view: viewOf(pos), enough: Constrained}
	if strict && isSmall(&pos) && len(q.Limits) == 0 {
		t.enough = Proven
	}
	t.knowledge = q.know(t.view)
	return t
}

func (q *inquiry) wants(t *target, attacker board.Color) bool {
	return q.Question.asks(attacker) && !t.settles(attacker, t.enough)
}

func (q *inquiry) isOpen(t *target) bool { return q.wants(t, board.White) || q.wants(t, board.Black) }
