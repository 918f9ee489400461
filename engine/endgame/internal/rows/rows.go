// Package rows holds the word-parallel operations that the solver is built
// from. Each has an AVX2 version, chosen at run time, and a pure Go twin that
// gives the same bits.
//
// Nearly all of them strike: they clear from one row the positions that have a
// move to a position set in another.
package rows

import "chesslab/engine/board"

// A Row has one bit for every placing of the two kings. White's king picks the
// word, or lane, and Black's king the bit.
type Row [64]board.Bitboard

// Size is the size of a Row in bytes.
const Size = 512

// All is the set of every square.
const All = ^board.Bitboard(0)

// Bands is a set of quarters of a row: bit n stands for the 16 lanes in which
// White's king is on rank 2n+1 or 2n+2. Late in a solve few bands change, and
// the operations skip the others.
type Bands uint8

// AllBands covers a whole row.
const AllBands Bands = 15

// A bandWords is the part of a row that one bit of [Bands] stands for.
type bandWords [bandLanes]board.Bitboard

const bandLanes, bandSize = 16, Size / 4

// bandAt returns a quarter of the row.
func (r *Row) bandAt(n int) *bandWords { return (*bandWords)(r[n&3*bandLanes:]) }

// apart holds the placings in which the kings neither touch nor coincide.
var apart = func() (row Row) {
	for king := range board.NoSquare {
		row[king] = ^(board.KingAttacks(king) | king.Bitboard())
	}
	return row
}()

var empty Row

// Has reports whether the row holds a placing of the kings.
func (r *Row) Has(white, black board.Square) bool { return r[white].Has(black) }

// Apart is the set of squares that one king leaves to the other.
func Apart(king board.Square) board.Bitboard { return apart[king&63] }

// Around is the squares from which a king can step onto the given ones.
func Around(squares board.Bitboard) board.Bitboard {
	sideways := squares<<1&^board.FileA | squares>>1&^board.FileH
	return sideways | (sideways|squares)<<8 | (sideways|squares)>>8
}

// Fill sets dst to the placings in which the kings stand apart, White's on
// white and Black's on black.
func Fill(dst *Row, white, black board.Bitboard) {
	if accelerated {
		fillAVX2(dst, &apart, white, black)
		return
	}
	fillGo(dst, white, black)
}

// Strike clears from dst, in the given bands, what src holds with both kings on
// open. It returns those of the bands that are not empty.
func Strike(dst, src *Row, open board.Bitboard, in Bands) (left Bands) {
	if accelerated {
		return strikeAVX2(dst, src, open, in)
	}
	return strikeGo(dst, src, open, in)
}

// StrikeBlackSteps sets the given bands of dst to base, less the placings in
// which Black's king can step into src. It returns those that are not empty.
func StrikeBlackSteps(dst, base, src *Row, in Bands) (left Bands) {
	if accelerated {
		return strikeBlackStepsAVX2(dst, base, src, in)
	}
	return strikeBlackStepsGo(dst, base, src, in)
}

// StrikeBlackCapture clears from dst the placings in which Black's king can
// take on a square and so reach src.
func StrikeBlackCapture(dst, src *Row, on board.Square) {
	if accelerated {
		strikeBlackCaptureAVX2(dst, src, uint64(63-on), board.KingAttacks(on))
		return
	}
	strikeBlackCaptureGo(dst, src, on)
}

// StrikeWhiteCapture is [StrikeBlackCapture] for White's king.
func StrikeWhiteCapture(dst, src *Row, on board.Square) {
	reached := src[on]
	for from := board.KingAttacks(on); from != 0; from &= from - 1 {
		dst[from.First()&63] &^= reached
	}
}

// StrikeProduct clears from dst every placing with White's king on white and
// Black's on black.
func StrikeProduct(dst *Row, white, black board.Bitboard) {
	StrikeProductBut(dst, white, black, &empty)
}

// StrikeProductBut is [StrikeProduct], but for the placings in spared.
func StrikeProductBut(dst *Row, white, black board.Bitboard, spared *Row) {
	if accelerated {
		strikeProductAVX2(dst, white, black, spared)
		return
	}
	strikeProductGo(dst, white, black, spared)
}

// Transfer sets in to, and clears in from, the placings in the given bands of
// moved.
func Transfer(to, from, moved *Row, in Bands) {
	if accelerated {
		transferAVX2(to, from, moved, in)
		return
	}
	transferGo(to, from, moved, in)
}

// Without sets the given bands of dst to a less b, and returns those that are
// not empty.
func Without(dst, a, b *Row, in Bands) (left Bands) {
	if accelerated {
		return withoutAVX2(dst, a, b, in)
	}
	return withoutGo(dst, a, b, in)
}

// Add sets in dst the placings in the given bands of src.
func Add(dst, src *Row, in Bands) {
	if accelerated {
		addAVX2(dst, src, in)
		return
	}
	addGo(dst, src, in)
}

// Restore undoes a symmetry: src describes a position turned by s, and the given
// bands of dst are set to describe the position itself.
func Restore(dst, src *Row, s Symmetry, in Bands) {
	if accelerated {
		restoreAVX2(dst, src, &recipes[s&7], in)
		return
	}
	restoreGo(dst, src, s, in)
}

// Lanes is the set of lanes in the bands.
func (b Bands) Lanes() (lanes board.Bitboard) {
	for band := range 4 {
		lanes |= board.Bitboard(b>>band&1) * 0xffff << (band * bandLanes)
	}
	return lanes
}
