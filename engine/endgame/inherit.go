package endgame

import (
	"time"

	"chesslab/engine/endgame/internal/plan"
)

// inherit starts a bound from a plan that has its slice: a recent call's, or the cache's.
func (l *ladder) inherit(b *bound) {
	for _, old := range l.proofs {
		_, has := old.Find(b.rules.Start)
		if !has || old.attacker != l.attacker || old.Prover != b.rules.Prover || old.Strict != b.rules.Strict || len(old.Nodes) > l.mostNodes()/3 {
			continue
		}
		// A rung holds in full only for the pieces that it started with.
		switch {
		case old.Start == b.rules.Start:
			b.rules.Rung, b.rules.Races, b.next = old.Rung, old.Races, max(b.next, old.Rung+1)
		case old.Start.Pieces == b.rules.Start.Pieces:
			b.rules.Rung, b.next = old.Rung, max(b.next, old.Rung)
		}
		if !old.deep {
			b.proof = old // so that it is replaced
		}
		l.accept(b, old.Under(b.rules))
		return
	}
	if p := l.store.Plan(b.rules, l.roomFor(b)*plan.NodeBytes); p != nil {
		b.next = max(b.next, p.Rung+1)
		l.accept(b, p)
	}
}

// worthKeeping is the search from which a ladder's plans go into the cache, so that it need not be done again.
const worthKeeping = plan.Cost(150 * time.Millisecond)

func (l *ladder) keepPlans() {
	for i := range l.bounds {
		if b := &l.bounds[i]; l.searched > worthKeeping && b.changed {
			l.runner.Keep(b.proof.Plan)
			b.changed = false
		}
	}
}
