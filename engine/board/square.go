// Package board holds the rules of chess and of every variant that Lichess plays: bitboards,
// legal moves, FEN, SAN and UCI notation.
//
// A [Setup] is any arrangement of men. [Setup.Validate] and [ParseFEN] turn one into a
// [Position], which is always legal, small, and comparable with ==. Parsing and playing moves
// allocate nothing, and in standard chess and Atomic neither does generating them.
package board

import (
	"iter"
	"math/bits"
)

// Square numbers the board from a1 = 0 through h1 = 7 to h8 = 63.
type Square uint8

// The squares, rank by rank.
const (
	A1 Square = iota
	B1
	C1
	D1
	E1
	F1
	G1
	H1
	A2
	B2
	C2
	D2
	E2
	F2
	G2
	H2
	A3
	B3
	C3
	D3
	E3
	F3
	G3
	H3
	A4
	B4
	C4
	D4
	E4
	F4
	G4
	H4
	A5
	B5
	C5
	D5
	E5
	F5
	G5
	H5
	A6
	B6
	C6
	D6
	E6
	F6
	G6
	H6
	A7
	B7
	C7
	D7
	E7
	F7
	G7
	H7
	A8
	B8
	C8
	D8
	E8
	F8
	G8
	H8
	// NoSquare stands for an absent square, such as that of an exploded king.
	NoSquare
)

// SquareAt returns the square on a file and a rank, both counted from 0.
func SquareAt(file, rank int) Square { return Square(rank<<3 | file) }

// ParseSquare reads a name such as "e4".
func ParseSquare(name string) (Square, bool) {
	if len(name) != 2 || name[0]-'a' > 7 || name[1]-'1' > 7 {
		return NoSquare, false
	}
	return SquareAt(int(name[0]-'a'), int(name[1]-'1')), true
}

// File is 0 for the a-file and 7 for the h-file.
func (s Square) File() int { return int(s & 7) }

// Rank is 0 for White's back rank and 7 for Black's.
func (s Square) Rank() int { return int(s >> 3) }

// Bitboard is the set of this square alone; it is empty for NoSquare.
func (s Square) Bitboard() Bitboard { return 1 << s }

// bit is Bitboard for a square known to be on the board, without the range check.
func (s Square) bit() Bitboard { return 1 << (s & 63) }

// String returns a name such as "e4", or "-" for NoSquare.
func (s Square) String() string {
	if s >= NoSquare {
		return "-"
	}
	return string([]byte{'a' + byte(s.File()), '1' + byte(s.Rank())})
}

// Bitboard is a set of squares: bit n stands for Square n.
type Bitboard uint64

// Sets to shift and mask with.
const (
	FileA        Bitboard = 0x0101010101010101
	FileH        Bitboard = FileA << 7
	Rank1        Bitboard = 0xff
	Rank8        Bitboard = Rank1 << 56
	LightSquares Bitboard = 0x55aa55aa55aa55aa

	backRanks = Rank1 | Rank8
)

// Has reports whether s is in the set.
func (b Bitboard) Has(s Square) bool { return b>>s&1 != 0 }

// Count is the number of squares in the set.
func (b Bitboard) Count() int { return bits.OnesCount64(uint64(b)) }

// First is the lowest square in the set, or NoSquare if it is empty.
func (b Bitboard) First() Square { return Square(bits.TrailingZeros64(uint64(b))) }

// Squares yields the squares of the set in rising order.
func (b Bitboard) Squares() iter.Seq[Square] {
	return func(yield func(Square) bool) {
		for b != 0 && yield(b.First()) {
			b &= b - 1
		}
	}
}
