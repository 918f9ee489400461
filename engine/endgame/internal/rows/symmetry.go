package rows

import (
	"math/bits"

	"chesslab/engine/board"
)

// A Symmetry turns or mirrors the board: the mirrors first, then the transposition.
type Symmetry uint8

// The generators of the eight symmetries.
const (
	Identity    Symmetry = 0
	MirrorFiles Symmetry = 1
	MirrorRanks Symmetry = 2
	Transpose   Symmetry = 4
)

// Symmetries is the number of symmetries.
const Symmetries Symmetry = 8

// Triangle is a1-d1-d4. A symmetry brings any square into it.
const Triangle board.Bitboard = 0x080c0e0f

// Apply returns the square that s takes square to.
func (s Symmetry) Apply(square board.Square) board.Square { return recipes[s&7].lanes[square&63] }

// IntoTriangle returns a symmetry that takes square into [Triangle].
func IntoTriangle(square board.Square) Symmetry { return intoTriangle[square&63] }

// Undo returns the squares that s takes into set.
func (s Symmetry) Undo(set board.Bitboard) board.Bitboard {
	x := uint64(set)
	if s&Transpose != 0 {
		for i, shift := range transposeShifts {
			swapped := transposeMasks[i] & (x ^ x<<shift)
			x ^= swapped ^ swapped>>shift
		}
	}
	if s&MirrorFiles != 0 {
		x = bits.ReverseBytes64(bits.Reverse64(x))
	}
	if s&MirrorRanks != 0 {
		x = bits.ReverseBytes64(x)
	}
	return board.Bitboard(x)
}

// A transposition is three swaps of blocks.
var (
	transposeShifts = [3]uint{28, 14, 7}
	transposeMasks  = [3]uint64{0x0f0f0f0f00000000, 0x3333000033330000, 0x5500550055005500}
)

// A recipe holds the constants with which one branch-free loop undoes any symmetry.
type recipe struct {
	lanes      [64]board.Square
	swaps      [3]uint64 // zero where there is no transposition
	byteOrder  [16]byte
	lowNibble  [16]byte // what each half of a byte becomes
	highNibble [16]byte
}

var recipes = func() (all [Symmetries]recipe) {
	for s := range Symmetries {
		r := &all[s]
		for square := range board.NoSquare {
			r.lanes[s.Undo(square.Bitboard()).First()] = square
		}
		if s&Transpose != 0 {
			r.swaps = transposeMasks
		}
		for i := range byte(16) {
			r.byteOrder[i], r.lowNibble[i], r.highNibble[i] = i, i, i<<4
			if s&MirrorRanks != 0 {
				r.byteOrder[i] = i ^ 7
			}
			if s&MirrorFiles != 0 {
				r.lowNibble[i], r.highNibble[i] = bits.Reverse8(i), bits.Reverse8(i<<4)
			}
		}
	}
	return all
}()

var intoTriangle = func() (best [64]Symmetry) {
	for square := range board.NoSquare {
		for !Triangle.Has(best[square].Apply(square)) {
			best[square]++
		}
	}
	return best
}()

// ApplyToBands returns bands that cover all that s takes the given ones to.
func (s Symmetry) ApplyToBands(b Bands) Bands {
	switch {
	case s&Transpose != 0:
		return AllBands
	case s&MirrorRanks != 0:
		return Bands(bits.Reverse8(uint8(b)) >> 4)
	}
	return b
}
