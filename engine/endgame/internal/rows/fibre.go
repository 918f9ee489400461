package rows

import "chesslab/engine/board"

// A Fibre works on one band of the rows that differ only in where one piece stands. The
// piece's moves stay among them, and together they fit the processor's fastest cache.
//
// By that piece's square it holds what has been seen of the other side's plane, and
// what has been found: at first the positions with a move into what was seen.
// The zero Fibre is ready for [Fibre.Select].
type Fibre struct {
	seen [64]bandWords
	// A load waits for any store to the same place in another page, so the arrays are staggered.
	_     [stagger]bandWords
	found [64]bandWords
	// gates holds, by band and square, the placings in which a slider may pass over that square.
	gates [4][board.NoSquare + 1]bandWords

	open    [4]board.Bitboard // the gates that are not empty
	loaded  board.Bitboard    // where seen is not
	base    int
	offsets *[64]int32
	band    int
}

const stagger = 19

// Select turns to a band of the rows base+offsets[square]. Men other than the kings stand on blocked.
func (f *Fibre) Select(base int, offsets *[64]int32, band int, blocked board.Bitboard) {
	f.base, f.offsets, f.band = base, offsets, band
	for wrong := f.open[band] ^ ^blocked; wrong != 0; wrong &= wrong - 1 {
		if square := wrong.First() & 63; blocked.Has(square) {
			f.gates[band][square] = bandWords{}
		} else {
			f.gates[band][square] = *kingless[square].bandAt(band)
		}
	}
	f.open[band] = ^blocked
}

// kingless holds, for each square, the placings in which neither king stands on it.
var kingless = func() (all [64]Row) {
	for square := range board.NoSquare {
		for lane := range board.NoSquare {
			all[square][lane] = ^square.Bitboard()
		}
		all[square][square] = 0
	}
	return all
}()

// Row is the row that has the piece on a square.
func (f *Fibre) Row(square board.Square) int { return f.base + int(f.offsets[square&63]) }

func (f *Fibre) first(plane []Row) *bandWords { return plane[f.base].bandAt(f.band) }

// See reads a plane on the given squares, and forgets the others.
func (f *Fibre) See(plane []Row, squares board.Bitboard) {
	for stale := f.loaded &^ squares; stale != 0; stale &= stale - 1 {
		f.seen[stale.First()&63] = bandWords{}
	}
	if f.loaded = squares; accelerated {
		seeAVX2(f, f.first(plane), squares)
		return
	}
	seeGo(f, plane, squares)
}

// SeeRow adds one more square to those seen.
func (f *Fibre) SeeRow(square board.Square, row *Row) {
	f.seen[square&63], f.loaded = *row.bandAt(f.band), f.loaded|square.Bitboard()
}

// FindNothing starts the given squares afresh.
func (f *Fibre) FindNothing(squares board.Bitboard) {
	for ; squares != 0; squares &= squares - 1 {
		f.found[squares.First()&63] = bandWords{}
	}
}

// FindBlackSteps starts the given squares with the steps of Black's king into what is seen there.
func (f *Fibre) FindBlackSteps(squares board.Bitboard) {
	if accelerated {
		findBlackStepsAVX2(f, squares)
		return
	}
	findBlackStepsGo(f, squares)
}

// FindWhiteSteps is that for White's king. It steps out of the band, and so needs the plane.
func (f *Fibre) FindWhiteSteps(plane []Row, squares board.Bitboard) {
	if accelerated {
		findWhiteStepsAVX2(f, f.first(plane), squares)
		return
	}
	findWhiteStepsGo(f, plane, squares)
}

// FindMoves adds, on the given squares, the piece's moves into what is seen. It spoils the others.
func (f *Fibre) FindMoves(m *Moves, squares board.Bitboard) {
	lists := &m.into
	if f.loaded.Count() < squares.Count() {
		lists, squares = &m.outOf, f.loaded
	}
	if squares.Count() > m.few {
		f.take(m.all)
		return
	}
	for ; squares != 0; squares &= squares - 1 {
		f.take(lists[squares.First()&63])
	}
}

func (f *Fibre) take(steps []step) {
	if accelerated {
		takeAVX2(f, &f.gates[f.band][0], steps)
		return
	}
	takeGo(f, steps)
}

// Keep narrows what is found to what a plane holds, and returns the squares on which any is left.
func (f *Fibre) Keep(plane []Row, squares board.Bitboard) board.Bitboard {
	return f.meet(plane, squares, 0, 0)
}

// Drop is [Fibre.Keep] for what the plane does not hold.
func (f *Fibre) Drop(plane []Row, squares board.Bitboard) board.Bitboard {
	return f.meet(plane, squares, All, 0)
}

// KeepOthers is [Fibre.Keep] for all that has not been found.
func (f *Fibre) KeepOthers(plane []Row, squares board.Bitboard) board.Bitboard {
	return f.meet(plane, squares, 0, All)
}

func (f *Fibre) meet(plane []Row, squares, flipPlane, flipFound board.Bitboard) board.Bitboard {
	if accelerated {
		return meetAVX2(f, f.first(plane), squares, flipPlane, flipFound)
	}
	return meetGo(f, plane, squares, flipPlane, flipFound)
}

// ClearFrom clears what is found from a plane, and returns the squares on which that leaves nothing.
func (f *Fibre) ClearFrom(plane []Row, squares board.Bitboard) (emptied board.Bitboard) {
	if accelerated {
		return squares &^ clearFromAVX2(f, f.first(plane), squares)
	}
	return squares &^ clearFromGo(f, plane, squares)
}

// AddTo sets what is found in a plane.
func (f *Fibre) AddTo(plane []Row, squares board.Bitboard) {
	if accelerated {
		addToAVX2(f, f.first(plane), squares)
		return
	}
	addToGo(f, plane, squares)
}

// CopyTo writes what is found over a plane.
func (f *Fibre) CopyTo(plane []Row, squares board.Bitboard) {
	for ; squares != 0; squares &= squares - 1 {
		*f.bandOn(plane, squares.First()) = f.found[squares.First()&63]
	}
}
