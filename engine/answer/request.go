package answer

import (
	"slices"
	"time"

	"chesslab/engine/board"
	"chesslab/engine/endgame"
	"chesslab/engine/search"
)

// Detail is how much an answer holds. Each level includes those before it.
type Detail uint8

// The levels of detail.
const (
	Verdict Detail = iota
	WithMoves
	WithLine
	WithTries
)

// Effort bounds the engine's work on one position. A zero field is no limit, but the zero Effort asks for no estimate.
type Effort struct {
	Time  time.Duration
	Depth int
	Nodes search.Nodes
	// Lines, if set, gives all the work to that many best moves. The others get only the first quick estimate.
	Lines int
}

// A Request says what to find out. The zero Request asks for the result alone.
type Request struct {
	Detail   Detail
	Question endgame.Question
	// Metrics are the depths to give. UsualDepths adds those that the 50-move rule needs, and any that are known already.
	Metrics     []endgame.Metric
	UsualDepths bool
	// Strategy is each side's, by [board.Color].
	Strategy [2]Strategy
	// Trickiest has a mover who cannot win prefer the move that leaves the fewest good replies.
	Trickiest bool
	// Limits confine men. Only the rules and the solver can heed them, so no other source is asked.
	Limits []endgame.Limit
	// Only, if set, are the only moves that the engine is to look at.
	Only []board.Move

	Effort Effort
	// Timeout ends the solver's work, and lets it take on steps that it would otherwise find too long.
	Timeout time.Duration
	// Patience is how long the solver may go on without a verdict, and a fifth of it where it has
	// little hope of one. Zero means under a minute, or with a Timeout no limit.
	Patience time.Duration
	// NoNewTables has the solver read the tables that it has, and make none.
	NoNewTables bool

	// Progress, if set, gets the answer each time that it improves, on the goroutine that asked.
	Progress func(Answer, endgame.Progress)
}

// needed lists the depths that have to be found, the most urgent first.
func (r *Request) needed(pos *board.Position) []endgame.Metric {
	metrics := slices.Clone(r.Metrics)
	if r.Detail >= WithMoves {
		metrics = slices.Concat(metrics, r.Strategy[board.White], r.Strategy[board.Black])
	}
	if r.UsualDepths {
		metrics = append(metrics, endgame.DTZ)
	}
	slices.Sort(metrics)
	metrics = slices.Compact(metrics)
	// A move chosen by DTZ may let the 50-move rule draw. With more men, depths are too loose to show that.
	if endgame.IsSmall(pos) && (r.UsualDepths || r.Detail >= WithMoves && r.underLaws()) {
		metrics = slices.Insert(slices.DeleteFunc(metrics, func(m endgame.Metric) bool { return m == endgame.DTZ50 }), 0, endgame.DTZ50)
	}
	return metrics
}

// optionalMetrics lists the depths that are not required, but make the default choice of a move more natural.
func (r *Request) optionalMetrics(pos *board.Position) []endgame.Metric {
	switch {
	case r.Detail < WithMoves || !r.underLaws():
		return nil
	case endgame.IsSmall(pos):
		return []endgame.Metric{endgame.DTM}
	case pos.ByRole(board.Pawn) == 0:
		return []endgame.Metric{endgame.DTZ50, endgame.DTC}
	}
	return []endgame.Metric{endgame.DTZ50, endgame.DTF}
}

func (r *Request) underLaws() bool {
	return len(r.Strategy[board.White])+len(r.Strategy[board.Black]) == 0
}
