package rows

import "chesslab/engine/board"

// The pure Go twins of fibre_amd64.s. They define what the assembly must do.

func (f *Fibre) bandOn(plane []Row, square board.Square) *bandWords {
	return plane[f.Row(square)].bandAt(f.band)
}

func seeGo(f *Fibre, plane []Row, squares board.Bitboard) {
	for square := range squares.Squares() {
		f.seen[square] = *f.bandOn(plane, square)
	}
}

func findBlackStepsGo(f *Fibre, squares board.Bitboard) {
	for square := range squares.Squares() {
		for i, word := range &f.seen[square] {
			f.found[square][i] = Around(word)
		}
	}
}

func findWhiteStepsGo(f *Fibre, plane []Row, squares board.Bitboard) {
	for square := range squares.Squares() {
		var padded [4][10]board.Bitboard
		for i := range padded {
			if rank := 2*f.band + i - 1; rank >= 0 && rank < 8 {
				copy(padded[i][1:9], plane[f.Row(square)][8*rank:])
			}
		}
		for i := range bandLanes {
			below, level, above, file := &padded[i/8], &padded[i/8+1], &padded[i/8+2], i%8
			f.found[square][i] = below[file] | below[file+1] | below[file+2] | level[file] | level[file+2] | above[file] | above[file+1] | above[file+2]
		}
	}
}

func takeGo(f *Fibre, steps []step) {
	var carried bandWords
	for _, s := range steps {
		seen, gate, found := &f.seen[s.from/bandSize], &f.gates[f.band][s.through/bandSize], &f.found[s.to/bandSize]
		for i := range carried {
			carried[i] = carried[i]&gate[i] | seen[i]
			found[i] |= carried[i]
		}
	}
}

func meetGo(f *Fibre, plane []Row, squares, flipPlane, flipFound board.Bitboard) (left board.Bitboard) {
	for square := range squares.Squares() {
		var kept board.Bitboard
		found := &f.found[square]
		for i, word := range f.bandOn(plane, square) {
			found[i] = (found[i] ^ flipFound) & (word ^ flipPlane)
			kept |= found[i]
		}
		left |= isAny(kept) << square
	}
	return left
}

func clearFromGo(f *Fibre, plane []Row, squares board.Bitboard) (left board.Bitboard) {
	for square := range squares.Squares() {
		var kept board.Bitboard
		words := f.bandOn(plane, square)
		for i, found := range &f.found[square] {
			words[i] &^= found
			kept |= words[i]
		}
		left |= isAny(kept) << square
	}
	return left
}

func addToGo(f *Fibre, plane []Row, squares board.Bitboard) {
	for square := range squares.Squares() {
		words := f.bandOn(plane, square)
		for i, found := range &f.found[square] {
			words[i] |= found
		}
	}
}
