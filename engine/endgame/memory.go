package endgame

import "chesslab/engine/endgame/internal/plan"

// How the memory is shared out, in percent. The rest is the collector's slack.
const (
	tablesShare  = 20
	workingShare = 45
	plansShare   = 12 // between calls, and up to twice that during one
)

func (s *Solver) share(percent int64) int64 { return int64(s.config.Memory) / 100 * percent }

// mostNodes is how many slices the remembered plans may have together.
func (s *Solver) mostNodes() int { return int(s.share(plansShare) / plan.NodeBytes) }

// roomFor is the most nodes that the plan after a proof, which may be nil, may have beside all others of the call.
func (q *inquiry) roomFor(last *proof) int {
	room := 2 * q.mostNodes()
	for _, p := range q.proofs {
		if p != last {
			room -= len(p.Nodes)
		}
	}
	return max(min(room, q.mostNodes()/2), 0)
}
