package plan

import (
	"time"

	"chesslab/engine/board"
	"chesslab/engine/endgame/internal/slice"
)

// Cost is work, in the time that one core of a recent machine needs for it.
// Plans are chosen by Cost and never by the clock, so that every machine
// climbs the same ladder.
type Cost time.Duration

// Fitted to the benchmarks.
const (
	nodeCost   = Cost(6 * time.Microsecond)
	seedCost   = Cost(700 * time.Nanosecond) // a row
	targetCost = Cost(150 * time.Nanosecond) // a row, for each move of a piece or king
	kingMoves  = 8
)

var typicalMoves = [...]Cost{board.Knight: 5, board.Bishop: 7, board.Rook: 11, board.Queen: 18}

// CostOf estimates the work of solving a slice for results alone.
func CostOf(s *slice.Slice, limits *slice.Limits) Cost {
	layout, row := s.Layout(limits), seedCost
	if s.Span == slice.Hurried {
		row = targetCost
	}
	if s.Span == slice.Whole && !s.Hopeless() {
		row += kingMoves * targetCost
		for _, p := range s.Pieces[:layout.Pieces] {
			row += typicalMoves[p.Role()] * targetCost
		}
	}
	if layout.Symmetric || layout.Pieces == slice.MaxPieces {
		row *= 2
	}
	return nodeCost + Cost(layout.Rows)*row
}
