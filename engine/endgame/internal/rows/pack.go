package rows

import (
	"encoding/binary"
	"math/bits"
	"slices"

	"chesslab/engine/board"
)

// A word of a row is mostly empty, or like the one before but for the squares
// round White's king. So each is stored as its difference from that guess. On
// real tables this packs tighter than s2 in a third of the time.
//
// A row is the set of its lanes that are not empty. If there are any, the set of
// those that differ from the guess follows, and then each difference: a byte that
// marks its non-zero bytes, and those bytes.

// The least and the most bytes of a packed row.
const (
	LeastPacked = 8
	mostPacked  = 16 + 64*9
)

var order = binary.LittleEndian

// AppendPacked appends a row in the form in which it is stored.
func AppendPacked(to []byte, row *Row) []byte {
	to = slices.Grow(to, mostPacked)
	room := (*[mostPacked]byte)(to[len(to):cap(to)])
	if accelerated {
		return to[:len(to)+packAVX2(room, row, &apart, &squeezes)]
	}
	return to[:len(to)+packGo(room, row)]
}

// packGo is the twin of packAVX2.
func packGo(to *[mostPacked]byte, row *Row) (size int) {
	if *row == empty {
		order.PutUint64(to[:], 0)
		return LeastPacked
	}
	var differences Row
	var filled, differing, guess board.Bitboard
	for lane, word := range row {
		seen := Apart(board.Square(lane)) & -isAny(word)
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

// spread undoes squeeze, whatever the word's high bytes hold.
func spread(word uint64, marks uint8) uint64 {
	slide := &slides[marks]
	word &= 1<<(8*bits.OnesCount8(marks)) - 1
	word = word&^(slide[2]>>32) | word<<32&slide[2]
	word = word&^(slide[1]>>16) | word<<16&slide[1]
	return word&^(slide[0]>>8) | word<<8&slide[0]
}

// squeezes and spreads hold, for each set of bytes, the shuffle that does as squeeze or spread does.
var squeezes, spreads = func() (squeezes, spreads [256]uint64) {
	const places = 0x0706050403020100
	for i := range squeezes {
		marks := uint8(i)
		marked := spread(^uint64(0), marks)
		squeezes[i], spreads[i] = squeeze(places&marked, marks), spread(places, marks)|^marked
	}
	return squeezes, spreads
}()

func nonZeroBytes(word uint64) uint8 {
	const low = 0x7f7f7f7f7f7f7f7f
	return uint8((word&low + low | word) &^ low * 0x0002040810204081 >> 56)
}

// Unpack fills an empty row, and returns the rest of the data. It fails if that is no packed row.
func Unpack(row *Row, data []byte) (rest []byte, ok bool) {
	if len(data) < LeastPacked {
		return nil, false
	}
	filled := board.Bitboard(order.Uint64(data))
	if filled == 0 {
		return data[LeastPacked:], true
	}
	if len(data) < 16 || board.Bitboard(order.Uint64(data[8:]))&^filled != 0 {
		return nil, false
	}
	if accelerated && len(data) >= mostPacked {
		return data[unpackAVX2(row, (*[mostPacked]byte)(data), &apart, &spreads):], true
	}
	return unpackGo(row, data, filled)
}

// unpackGo is the twin of unpackAVX2, and also reads the last rows of a table, where the data may end.
func unpackGo(row *Row, data []byte, filled board.Bitboard) (rest []byte, ok bool) {
	at := 16
	for differing := board.Bitboard(order.Uint64(data[8:])); differing != 0; differing &= differing - 1 {
		if at >= len(data) || at+bits.OnesCount8(data[at]) >= len(data) {
			return nil, false
		}
		var word [8]byte
		if bytes := data[at+1:]; len(bytes) >= len(word) {
			word = [8]byte(bytes)
		} else {
			copy(word[:], bytes)
		}
		row[differing.First()&63] = board.Bitboard(spread(order.Uint64(word[:]), data[at]))
		at += 1 + bits.OnesCount8(data[at])
	}
	var guess board.Bitboard
	for ; filled != 0; filled &= filled - 1 {
		lane := filled.First() & 63
		row[lane], guess = row[lane]^guess&Apart(lane), guess^row[lane]
	}
	return data[at:], true
}
