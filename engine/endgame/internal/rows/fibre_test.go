package rows

import (
	"math/rand/v2"
	"slices"
	"testing"

	"chesslab/engine/board"
)

// randomSquares holds anything from none to all.
func randomSquares(rng *rand.Rand) board.Bitboard {
	squares := All
	for range rng.IntN(7) {
		squares &= board.Bitboard(rng.Uint64())
	}
	return squares
}

// randomPlane has a row for each square, in an order of its own after the first.
func randomPlane(rng *rand.Rand) (plane []Row, offsets *[64]int32) {
	plane, offsets = make([]Row, 1, 65), new([64]int32)
	for square, offset := range rng.Perm(64) {
		plane, offsets[square] = append(plane, *randomRow(rng)), int32(offset)
	}
	return plane, offsets
}

func TestAFibreFindsThePiecesMoves(t *testing.T) {
	rng := rand.New(rand.NewPCG(7, 8))
	f := new(Fibre) // shared, as what one use leaves must not show in the next
	for trial := range 600 {
		plane, offsets := randomPlane(rng)
		role, home := board.Knight+board.Role(rng.IntN(4)), All
		if role == board.Bishop {
			home = []board.Bitboard{All, board.LightSquares, ^board.LightSquares}[rng.IntN(3)]
		}
		band, blocked := rng.IntN(4), board.Bitboard(rng.Uint64()&rng.Uint64()&rng.Uint64())
		seen, wanted, moves := randomSquares(rng)&home&^blocked, randomSquares(rng)&home, MovesOf(role, home)
		f.Select(1, offsets, band, blocked)
		f.See(plane, seen)
		f.FindNothing(wanted)
		f.FindMoves(moves, wanted)

		for from := range wanted.Squares() {
			var want Row
			for to := range (board.Attacks(board.Piece{Role: role}, from, blocked) & seen).Squares() {
				if !moves.Around(seen).Has(from) {
					t.Fatalf("trial %d: %v is not around %v for a %v", trial, from, to, role)
				}
				passed := board.Between(from, to)
				for lane := range (^passed).Squares() {
					want[lane] |= plane[f.Row(to)][lane] &^ passed
				}
			}
			if f.found[from] != *want.bandAt(band) {
				t.Fatalf("trial %d: wrong moves for a %v on %v", trial, role, from)
			}
		}
	}
}

func TestFibreTwinsGiveTheSameBits(t *testing.T) {
	if !accelerated {
		t.Skip("no AVX2 here, so the twins are all that runs")
	}
	type (
		squares = board.Bitboard
		op      func(f *Fibre, plane []Row, on squares) squares
	)
	steps := MovesOf(board.Queen, All).all
	ops := map[string][2]op{
		"See": {
			func(f *Fibre, p []Row, on squares) (_ squares) { seeAVX2(f, f.first(p), on); return },
			func(f *Fibre, p []Row, on squares) (_ squares) { seeGo(f, p, on); return }},
		"FindBlackSteps": {
			func(f *Fibre, _ []Row, on squares) (_ squares) { f.FindBlackSteps(on); return },
			func(f *Fibre, _ []Row, on squares) (_ squares) { findBlackStepsGo(f, on); return }},
		"FindWhiteSteps": {
			func(f *Fibre, p []Row, on squares) (_ squares) { f.FindWhiteSteps(p, on); return },
			func(f *Fibre, p []Row, on squares) (_ squares) { findWhiteStepsGo(f, p, on); return }},
		"take": {
			func(f *Fibre, _ []Row, _ squares) (_ squares) { f.take(steps); return },
			func(f *Fibre, _ []Row, _ squares) (_ squares) { takeGo(f, steps); return }},
		"Drop": {
			func(f *Fibre, p []Row, on squares) squares { return f.Drop(p, on) },
			func(f *Fibre, p []Row, on squares) squares { return meetGo(f, p, on, All, 0) }},
		"KeepOthers": {
			func(f *Fibre, p []Row, on squares) squares { return f.KeepOthers(p, on) },
			func(f *Fibre, p []Row, on squares) squares { return meetGo(f, p, on, 0, All) }},
		"ClearFrom": {
			func(f *Fibre, p []Row, on squares) squares { return f.ClearFrom(p, on) },
			func(f *Fibre, p []Row, on squares) squares { return on &^ clearFromGo(f, p, on) }},
		"AddTo": {
			func(f *Fibre, p []Row, on squares) (_ squares) { f.AddTo(p, on); return },
			func(f *Fibre, p []Row, on squares) (_ squares) { addToGo(f, p, on); return }},
	}
	for name, pair := range ops {
		rng := rand.New(rand.NewPCG(9, 10))
		for trial := range 200 {
			plane, offsets := randomPlane(rng)
			fast, on := new(Fibre), randomSquares(rng)
			fast.Select(1, offsets, rng.IntN(4), randomSquares(rng))
			for square := range fast.seen {
				fast.seen[square], fast.found[square] = *randomRow(rng).bandAt(0), *randomRow(rng).bandAt(0)
			}
			plain, plainPlane := *fast, slices.Clone(plane)
			got, want := pair[0](fast, plane, on), pair[1](&plain, plainPlane, on)
			if got != want || *fast != plain || !slices.Equal(plane, plainPlane) {
				t.Fatalf("%s, trial %d: reports %x and %x, fibres equal: %v", name, trial, got, want, *fast == plain)
			}
		}
	}
}
