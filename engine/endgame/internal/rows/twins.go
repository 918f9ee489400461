package rows

import "chesslab/engine/board"

// The pure Go twins of rows_amd64.s. They define what the assembly must do.

// band is the part of a row that one bit of Bands stands for.
func (r *Row) band(n int) *[bandLanes]board.Bitboard {
	return (*[bandLanes]board.Bitboard)(r[n*bandLanes:])
}

func (b Bands) has(n int) bool { return b>>n&1 != 0 }

// bandIf is band n alone, or no band if set is empty.
func bandIf(set board.Bitboard, n int) Bands {
	if set == 0 {
		return 0
	}
	return 1 << n
}

// everyIf is All if set holds the square, and empty otherwise.
func everyIf(set board.Bitboard, square int) board.Bitboard { return -(set >> (square & 63) & 1) }

func fillGo(dst *Row, white, black board.Bitboard) {
	for lane := range dst {
		dst[lane] = apart[lane] & black & everyIf(white, lane)
	}
}

// strikeBand clears reached from band n of dst.
func strikeBand(dst *Row, n int, reached *[bandLanes]board.Bitboard) (hit, left Bands) {
	var struck, kept board.Bitboard
	words := dst.band(n)
	for i, word := range words {
		struck |= word & reached[i]
		words[i] = word &^ reached[i]
		kept |= words[i]
	}
	return bandIf(struck, n), bandIf(kept, n)
}

// gather adds to reached band n of src, except where a king stands on blocked.
func gather(reached *[bandLanes]board.Bitboard, src *Row, n int, blocked board.Bitboard) {
	lanes := ^blocked >> (n * bandLanes)
	for i, word := range src.band(n) {
		reached[i] |= word &^ blocked & -(lanes & 1)
		lanes >>= 1
	}
}

func strikeGo(dst, src *Row, blocked board.Bitboard, in Bands) (hit, left Bands) {
	for n := range 4 {
		if in.has(n) {
			var reached [bandLanes]board.Bitboard
			gather(&reached, src, n, blocked)
			h, l := strikeBand(dst, n, &reached)
			hit, left = hit|h, left|l
		}
	}
	return hit, left
}

func strikeFanGo(dst *Row, plane []Row, fan *Fan, in Bands) (hit, left Bands) {
	for n, targets := range fan.Targets {
		if !in.has(n) {
			continue
		}
		var reached [bandLanes]board.Bitboard
		for to := range targets.Squares() {
			gather(&reached, &plane[fan.Base+int(fan.Offsets[to])], n, fan.Between[to])
		}
		h, l := strikeBand(dst, n, &reached)
		hit, left = hit|h, left|l
	}
	return hit, left
}

func strikeWhiteStepsGo(dst, src *Row, in Bands) (hit, left Bands) {
	var padded [10][10]board.Bitboard
	for rank := range 8 {
		copy(padded[rank+1][1:9], src[rank*8:])
	}
	for n := range 4 {
		if !in.has(n) {
			continue
		}
		var reached [bandLanes]board.Bitboard
		for i := range reached {
			below, level, above := &padded[2*n+i/8], &padded[2*n+i/8+1], &padded[2*n+i/8+2]
			f := i % 8
			reached[i] = below[f] | below[f+1] | below[f+2] | level[f] | level[f+2] | above[f] | above[f+1] | above[f+2]
		}
		h, l := strikeBand(dst, n, &reached)
		hit, left = hit|h, left|l
	}
	return hit, left
}

func strikeBlackStepsGo(dst, base, src *Row, in Bands) (left Bands) {
	for n := range 4 {
		if !in.has(n) {
			continue
		}
		var kept board.Bitboard
		out, from := dst.band(n), base.band(n)
		for i, word := range src.band(n) {
			sideways := word<<1&^board.FileA | word>>1&^board.FileH
			wide := sideways | word
			out[i] = from[i] &^ (sideways | wide<<8 | wide>>8)
			kept |= out[i]
		}
		left |= bandIf(kept, n)
	}
	return left
}

func strikeBlackCaptureGo(dst, src *Row, on board.Square) {
	from := board.KingAttacks(on)
	for lane := range dst {
		dst[lane] &^= from & everyIf(src[lane], int(on))
	}
}

func strikeProductGo(dst *Row, white, black board.Bitboard) {
	for lane := range dst {
		dst[lane] &^= black & everyIf(white, lane)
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
		out, less := dst.band(n), b.band(n)
		for i, word := range a.band(n) {
			out[i] = word &^ less[i]
			kept |= out[i]
		}
		left |= bandIf(kept, n)
	}
	return left
}

func addGo(dst, src *Row, in Bands) {
	for n := range 4 {
		if in.has(n) {
			out := dst.band(n)
			for i, word := range src.band(n) {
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
