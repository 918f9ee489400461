package rows

import (
	"slices"

	"chesslab/engine/board"
)

// Moves is the quiet moves of one kind of piece, as steps for a [Fibre].
//
// A slider carries what it has seen along a line, so that one step a square serves all
// the moves that pass over it. That pays when many squares are wanted, and for a few
// there are lists of their own.
type Moves struct {
	all         []step
	outOf, into [64][]step
	reach       [64]board.Bitboard
	// few is the most squares for which their own lists are quicker than all.
	few int
}

// A step adds what is seen on one square to what is found on the next, with all that the
// steps before it have carried that far. Its fields are squares, times [bandSize].
type step struct {
	from, to uint16
	// through is from, or else NoSquare to carry nothing.
	through uint16
}

// MovesOf returns the moves of a knight, bishop, rook or queen that stays on the given squares.
func MovesOf(role board.Role, squares board.Bitboard) *Moves {
	switch {
	case role == board.Bishop && squares&board.LightSquares == 0:
		return darkBishop
	case role == board.Bishop && squares&^board.LightSquares == 0:
		return lightBishop
	}
	return byRole[role]
}

var (
	lightBishop, darkBishop = newMoves(board.Bishop, board.LightSquares), newMoves(board.Bishop, ^board.LightSquares)

	byRole = [...]*Moves{
		board.Knight: newMoves(board.Knight, All), board.Bishop: newMoves(board.Bishop, All),
		board.Rook: newMoves(board.Rook, All), board.Queen: newMoves(board.Queen, All),
	}
)

// callSteps is what starting on a list costs.
const callSteps = 3

func newMoves(role board.Role, squares board.Bitboard) *Moves {
	m, own := new(Moves), 0
	for from := range squares.Squares() {
		m.reach[from] = board.Attacks(board.Piece{Role: role}, from, 0)
		var passed board.Bitboard
		for to := range m.reach[from].Squares() {
			passed |= board.Between(from, to)
		}
		for end := range (m.reach[from] &^ passed).Squares() {
			path := slices.Collect((board.Between(from, end) | from.Bitboard() | end.Bitboard()).Squares())
			if end < from {
				slices.Reverse(path)
			}
			m.outOf[from] = appendSteps(m.outOf[from], path)
			if !isPassed(from, end, m.reach[from]) {
				m.all = appendSteps(m.all, path)
			}
			slices.Reverse(path)
			m.into[from] = appendSteps(m.into[from], path)
		}
		own += len(m.into[from]) + callSteps
	}
	m.few = len(m.all) * squares.Count() / own
	return m
}

// isPassed reports whether a line from end goes on past a square, to one of others.
func isPassed(square, end board.Square, others board.Bitboard) bool {
	for other := range others.Squares() {
		if board.Between(end, other).Has(square) {
			return true
		}
	}
	return false
}

func appendSteps(steps []step, path []board.Square) []step {
	through := board.NoSquare
	for i := range path[1:] {
		steps = append(steps, step{uint16(path[i]) * bandSize, uint16(path[i+1]) * bandSize, uint16(through) * bandSize})
		through = path[i+1]
	}
	return steps
}

// Around returns at least the given squares and those a move away.
func (m *Moves) Around(squares board.Bitboard) board.Bitboard {
	around := squares
	if squares.Count() > m.few {
		return All
	}
	for ; squares != 0; squares &= squares - 1 {
		around |= m.reach[squares.First()&63]
	}
	return around
}
