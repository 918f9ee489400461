package endgame

import "chesslab/engine/board"

// A target is a position whose result is wanted.
type target struct {
	*view
	// knowledge is that of the solver's own tables, and probed that of the Syzygy files.
	knowledge
	probed knowledge
	enough Basis
	// needsProof is set if a win in the files will not do, as depths are read from a proof.
	needsProof bool
}

// target starts from what is already known. If strict is set, a small position must be proven.
func (q *inquiry) target(pos board.Position, strict bool) *target {
	t := &target{view: viewOf(pos), enough: Constrained}
	if strict && IsSmall(&pos) && len(q.Limits) == 0 {
		t.enough = Proven
	}
	t.probed, t.needsProof = q.consult(&pos), len(q.metrics()) > 0
	t.addObvious(&pos)
	q.learn(&t.knowledge, t.view)
	return t
}

// value takes the files' word against an adjudication.
func (t *target) value() Value {
	k := t.knowledge
	k.join(t.probed)
	return k.value()
}

func (q *inquiry) wants(t *target, attacker board.Color) bool {
	if t.probed.basis(claim{attacker, false}) == Proven || t.probed.basis(claim{attacker, true}) == Proven && !t.needsProof {
		return false
	}
	return q.Question.asks(attacker) && !t.settles(attacker, t.enough)
}

func (q *inquiry) isOpen(t *target) bool { return q.wants(t, board.White) || q.wants(t, board.Black) }
