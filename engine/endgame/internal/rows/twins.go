package rows

import "chesslab/engine/board"

// The pure Go twins of rows_amd64.s. They define what the assembly must do.

func (b Bands) has(n int) bool { return b>>n&1 != 0 }

// isAny is 1 for a set that is not empty, without a branch.
func isAny(set board.Bitboard) board.Bitboard { return (set | -set) >> 63 }

// everyIf is All if set holds the square, and empty otherwise.
func everyIf(set board.Bitboard, square int) board.Bitboard { return -(set >> (square & 63) & 1) }

func fillGo(dst *Row, white, black board.Bitboard) {
	for lane := range dst {
		dst[lane] = apart[lane] & black & everyIf(white, lane)
	}
}

func strikeGo(dst, src *Row, open board.Bitboard, in Bands) (left Bands) {
	for n := range 4 {
		if !in.has(n) {
			continue
		}
		var kept board.Bitboard
		out := dst.bandAt(n)
		for i, word := range src.bandAt(n) {
			out[i] &^= word & open & everyIf(open, n*bandLanes+i)
			kept |= out[i]
		}
		left |= Bands(isAny(kept)) << n
	}
	return left
}

func strikeBlackStepsGo(dst, base, src *Row, in Bands) (left Bands) {
	for n := range 4 {
		if !in.has(n) {
			continue
		}
		var kept board.Bitboard
		out, from := dst.bandAt(n), base.bandAt(n)
		for i, word := range src.bandAt(n) {
			out[i] = from[i] &^ Around(word)
			kept |= out[i]
		}
		left |= Bands(isAny(kept)) << n
	}
	return left
}

func strikeBlackCaptureGo(dst, src *Row, on board.Square) {
	from := board.KingAttacks(on)
	for lane := range dst {
		dst[lane] &^= from & everyIf(src[lane], int(on))
	}
}

func strikeProductGo(dst *Row, white, black board.Bitboard, spared *Row) {
	for lane := range dst {
		dst[lane] &^= black & everyIf(white, lane) &^ spared[lane]
	}
}

func transferGo(to, from, moved *Row, in Bands) {
	addGo(to, moved, in)
	withoutGo(from, from, moved, in)
}

func withoutGo(dst, a, b *Row, in Bands) (left Bands) {
	for n := range 4 {
		if !in.has(n) {
			continue
		}
		var kept board.Bitboard
		out, less := dst.bandAt(n), b.bandAt(n)
		for i, word := range a.bandAt(n) {
			out[i] = word &^ less[i]
			kept |= out[i]
		}
		left |= Bands(isAny(kept)) << n
	}
	return left
}

func addGo(dst, src *Row, in Bands) {
	for n := range 4 {
		if in.has(n) {
			out := dst.bandAt(n)
			for i, word := range src.bandAt(n) {
				out[i] |= word
			}
		}
	}
}

func restoreGo(dst, src *Row, s Symmetry, in Bands) {
	for lane := range in.Lanes().Squares() {
		dst[lane] = s.Undo(src[s.Apply(lane)])
	}
}
