package store

import (
	"math/bits"
	"slices"

	"chesslab/engine/board"
	"chesslab/engine/endgame/internal/kernel"
	"chesslab/engine/endgame/internal/rows"
)

// A word of a row is mostly empty, or like the one before but for the squares
// round White's king. So each is stored as its difference from that guess. On
// real tables this packs tighter than s2 in a third of the time.
//
// A row is the set of its lanes that are not empty. If there are any, the set of
// those that differ from the guess follows, and then each difference: a byte that
// marks its non-zero bytes, and those bytes.

const (
	leastRowBytes = 8
	mostRowBytes  = 16 + 64*9
)

func appendPlane(to []byte, plane kernel.Plane) []byte {
	for i := range plane {
		to = slices.Grow(to, mostRowBytes)
		to = to[:len(to)+packRow((*[mostRowBytes]byte)(to[len(to):cap(to)]), &plane[i])]
	}
	return to
}

func packRow(to *[mostRowBytes]byte, row *rows.Row) (size int) {
	if *row == (rows.Row{}) {
		order.PutUint64(to[:], 0)
		return leastRowBytes
	}
	var differences rows.Row
	var filled, differing, guess board.Bitboard
	for lane, word := range row {
		seen := rows.Apart(board.Square(lane)) & -isAny(word)
		difference := word ^ guess&seen
		differences[lane], guess = difference, guess^difference
		filled, differing = filled>>1|isAny(word)<<63, differing>>1|isAny(difference)<<63
	}
	order.PutUint64(to[:], uint64(filled))
	order.PutUint64(to[8:], uint64(differing))
	size = 16
	for ; differing != 0; differing &= differing - 1 {
		difference, out := uint64(differences[differing.First()&63]), (*[9]byte)(to[size:])
		marks := nonZeroBytes(difference)
		out[0] = marks
		order.PutUint64(out[1:], squeeze(difference, marks))
		size += 1 + bits.OnesCount8(marks)
	}
	return size
}

// slides holds, for each set of bytes, those that move down by one, two and four places to close the gaps.
var slides = func() (slides [256][3]uint64) {
	for marks := range slides {
		for place := range 8 {
			gaps := place - bits.OnesCount(uint(marks)&(1<<place-1))
			for step := range 3 {
				slides[marks][step] |= uint64(marks>>place&(gaps>>step)&1) * 0xff << (8 * (place - gaps&(1<<step-1)))
			}
		}
	}
	return slides
}()

// squeeze moves the marked bytes of a word, whose others are zero, to its low end. A loop would be mispredicted.
func squeeze(word uint64, marks uint8) uint64 {
	slide := &slides[marks]
	word = word&^slide[0] | word&slide[0]>>8
	word = word&^slide[1] | word&slide[1]>>16
	return word&^slide[2] | word&slide[2]>>32
}

// isAny is 1 for a word with any bit set, without a branch.
func isAny(word board.Bitboard) board.Bitboard { return (word | -word) >> 63 }

func nonZeroBytes(word uint64) uint8 {
	const low = 0x7f7f7f7f7f7f7f7f
	return uint8((word&low + low | word) &^ low * 0x0002040810204081 >> 56)
}

// unpackRow fills an empty row, and returns the rest of the data. It fails if that ends too soon.
func unpackRow(row *rows.Row, data []byte) (rest []byte, ok bool) {
	if len(data) < leastRowBytes {
		return nil, false
	}
	filled := board.Bitboard(order.Uint64(data))
	if filled == 0 {
		return data[leastRowBytes:], true
	}
	if len(data) < 16 {
		return nil, false
	}
	at := 16
	for differing := board.Bitboard(order.Uint64(data[8:])); differing != 0; differing &= differing - 1 {
		if at >= len(data) || at+bits.OnesCount8(data[at]) >= len(data) {
			return nil, false
		}
		var difference board.Bitboard
		for marks := data[at]; marks != 0; marks &= marks - 1 {
			at++
			difference |= board.Bitboard(data[at]) << (8 * bits.TrailingZeros8(marks) & 63)
		}
		row[differing.First()&63], at = difference, at+1
	}
	var guess board.Bitboard
	for ; filled != 0; filled &= filled - 1 {
		lane := filled.First() & 63
		row[lane], guess = row[lane]^guess&rows.Apart(lane), guess^row[lane]
	}
	return data[at:], true
}
