package guide

import (
	"math/bits"

	"chesslab/engine/board"
)

// A bound says how a stored score relates to the true one.
type bound uint8

const (
	atLeast bound = 1 << iota
	atMost
)

// A note is what a search found in one position.
type note struct {
	check uint32
	score int16
	move  board.Move
	depth int8
	bound bound
}

// NoteBytes is the memory that one position takes.
const NoteBytes = 12

// memory is a transposition table. Of each pair of notes, the first keeps the deepest and the second the latest.
type memory [][2]note

func (m memory) pair(hash uint64) *[2]note {
	i, _ := bits.Mul64(hash, uint64(len(m)))
	return &m[i]
}

// grown is a table that is some times larger. It has each pair in all the places that its hashes now lead to.
func (m memory) grown(times int) memory {
	larger := make(memory, times*len(m))
	for i := range larger {
		larger[i] = m[i/times]
	}
	return larger
}

func (m memory) find(hash uint64) note {
	for _, n := range m.pair(hash) {
		if n.check == uint32(hash) {
			return n
		}
	}
	return note{}
}

func (m memory) keep(hash uint64, n note) {
	pair := m.pair(hash)
	switch n.check = uint32(hash); {
	case n.depth >= pair[0].depth:
		if pair[0].check != n.check {
			pair[1] = pair[0]
		}
		pair[0] = n
	case pair[0].check == n.check && n.depth+3 >= pair[0].depth:
		pair[0] = n
	default:
		pair[1] = n
	}
}

// hashOf mixes a position's men and turn into one word.
func hashOf(pos *board.Position) uint64 {
	mix := func(a, b uint64) uint64 {
		high, low := bits.Mul64(a^0xa0761d6478bd642f, b^0xe7037ed1a0b428db)
		return high ^ low
	}
	queens := pos.ByRole(board.Queen)
	sides := mix(uint64(pos.ByColor(board.White)), uint64(pos.ByColor(board.Black)))
	sliders := mix(uint64(pos.ByRole(board.Bishop)|queens)+0x589965cc75374cc3, uint64(pos.ByRole(board.Rook)|queens))
	others := mix(uint64(pos.ByRole(board.Pawn))+0x8ebc6af09c88c6e3, uint64(pos.ByRole(board.King)))
	return mix(sides+sliders, others+uint64(pos.Turn())+2*uint64(pos.EnPassant()))
}
