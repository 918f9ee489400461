package endgame

import (
	"context"
	"time"

	"chesslab/engine/board"
	"chesslab/engine/endgame/internal/plan"
	"chesslab/engine/endgame/internal/schedule"
)

// An Estimate is the rough cost of a verdict from an empty cache. Easy
// positions cost less, and those that hang on promotions more.
type Estimate struct {
	Slices int
	Time   time.Duration
	Space  Bytes
	// AtLeast is set if the position is too large to count to the end.
	AtLeast bool
}

// estimateNodes bounds the time of an estimate to some tens of milliseconds.
const estimateNodes = 30_000

// Estimate sizes up a position without solving anything.
func (s *Solver) Estimate(pos board.Position) (Estimate, error) {
	if err := InScope(pos); err != nil {
		return Estimate{}, err
	}
	var estimate Estimate
	v := viewOf(pos)
	for attacker := board.White; attacker <= board.Black; attacker++ {
		spots := v.spotsFor(attacker, board.White)
		if len(spots) == 0 {
			continue
		}
		rules := plan.Rules{Start: spots[0].Slice, Rung: plan.Wide}
		if isSmall(&pos) {
			rules.Rung = plan.ThreePieces
		}
		p, err := plan.Build(context.Background(), rules, plan.Budget{Cost: 1 << 62, Nodes: estimateNodes})
		estimate.Slices += len(p.Nodes)
		estimate.Time += time.Duration(p.Cost) / time.Duration(s.config.Threads)
		estimate.Space += Bytes(schedule.Space(p))
		estimate.AtLeast = estimate.AtLeast || err != nil
	}
	return estimate, nil
}
