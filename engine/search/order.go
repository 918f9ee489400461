package search

import (
	"math"
	"slices"

	"chesslab/engine/board"
)

const mostHistory = 1 << 13

// history scores quiet moves by how often they have been good enough: anywhere, and as the answer to a move to the last square.
type history struct {
	anywhere [2][64][64]int16
	answers  [2][64][6][64]int16
}

func (h *history) cells(f *frame, move board.Move) [2]*int16 {
	side := f.pos.Turn() & 1
	return [2]*int16{&h.anywhere[side][move.From&63][move.To&63], &h.answers[side][f.last.To&63][roleAt(&f.pos, move.From)][move.To&63]}
}

func (h *history) of(f *frame, move board.Move) int32 {
	cells := h.cells(f, move)
	return int32(*cells[0]) + int32(*cells[1])
}

// reward notes that the last of the moves tried was good enough, and that those before it were not.
func (w *worker) reward(ply int, tried []board.Move, depth int) {
	f, good := &w.stack[ply], tried[len(tried)-1]
	if isCapture(&f.pos, good) {
		return
	}
	f.killer = good
	size := int32(min(80*depth-40, mostHistory/8))
	for _, move := range tried {
		bonus := -size
		if move == good {
			bonus = size
		} else if isCapture(&f.pos, move) {
			continue
		}
		for _, cell := range w.history.cells(f, move) {
			*cell += int16(bonus - int32(*cell)*size/mostHistory)
		}
	}
}

// The ranks of the kinds of move. Those of quiet moves are their history.
const (
	firstRank       = 1 << 24
	goodCaptureRank = 1 << 20
	killerRank      = 1 << 16
	badMoveRank     = -1 << 20
)

// rank gives each move from base on its place in the order of search.
func (w *worker) rank(ply, base int, first board.Move) {
	f := &w.stack[ply]
	w.ranks = slices.Grow(w.ranks[:min(base, cap(w.ranks))], len(w.moves))[:len(w.moves)]
	ranks := w.ranks[base:]
	for i, move := range w.moves[base:] {
		switch {
		case move == first:
			ranks[i] = firstRank
		case move.Promotion != board.NoPromotion && move.Promotion != board.Queen:
			ranks[i] = 2 * badMoveRank
		case isCapture(&f.pos, move):
			if ranks[i] = 8*int32(gain(&f.pos, move)) - int32(roleAt(&f.pos, move.From)); exchange(&f.pos, move) >= 0 {
				ranks[i] += goodCaptureRank
			} else {
				ranks[i] += badMoveRank
			}
		case move == f.killer:
			ranks[i] = killerRank
		default:
			ranks[i] = w.history.of(f, move)
		}
	}
}

// next brings the best of the moves from i on to place i, and returns it.
func (w *worker) next(i int) board.Move {
	// A rank and its place in one word leave the loop without a branch.
	top := int64(math.MinInt64)
	for j, rank := range w.ranks[i:len(w.moves)] {
		top = max(top, int64(rank)<<32|int64(math.MaxInt32-j))
	}
	best := i + math.MaxInt32 - int(int32(top))
	w.moves[i], w.moves[best] = w.moves[best], w.moves[i]
	w.ranks[i], w.ranks[best] = w.ranks[best], w.ranks[i]
	return w.moves[i]
}
