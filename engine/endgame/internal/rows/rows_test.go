package rows

import (
	"math/rand/v2"
	"testing"

	"chesslab/engine/board"
)

// randomRow is sparse in some bands and empty in others, so that the band reports vary.
func randomRow(rng *rand.Rand) *Row {
	row := new(Row)
	for lane := range Bands(rng.IntN(16)).Lanes().Squares() {
		row[lane] = All
		for range rng.IntN(9) {
			row[lane] &= board.Bitboard(rng.Uint64())
		}
	}
	return row
}

type inputs struct {
	a, b         *Row
	plane        []Row
	fan          Fan
	in           Bands
	white, black board.Bitboard
	square       board.Square
	symmetry     Symmetry
}

type report struct{ hit, left Bands }

func TestTwinsGiveTheSameBits(t *testing.T) {
	if !accelerated {
		t.Skip("no AVX2 here, so the twins are all that runs")
	}
	both := func(hit, left Bands) report { return report{hit, left} }
	type op func(dst, other *Row, x inputs) report
	ops := map[string][2]op{
		"Fill": {
			func(d, _ *Row, x inputs) (r report) { Fill(d, x.white, x.black); return },
			func(d, _ *Row, x inputs) (r report) { fillGo(d, x.white, x.black); return }},
		"Strike": {
			func(d, _ *Row, x inputs) report { return both(Strike(d, x.a, x.white, x.in)) },
			func(d, _ *Row, x inputs) report { return both(strikeGo(d, x.a, x.white, x.in)) }},
		"StrikeFan": {
			func(d, _ *Row, x inputs) report { return both(StrikeFan(d, x.plane, &x.fan, x.in)) },
			func(d, _ *Row, x inputs) report { return both(strikeFanGo(d, x.plane, &x.fan, x.in)) }},
		"StrikeWhiteSteps": {
			func(d, _ *Row, x inputs) report { return both(StrikeWhiteSteps(d, x.a, x.in)) },
			func(d, _ *Row, x inputs) report { return both(strikeWhiteStepsGo(d, x.a, x.in)) }},
		"StrikeBlackSteps": {
			func(d, _ *Row, x inputs) report { return both(0, StrikeBlackSteps(d, x.a, x.b, x.in)) },
			func(d, _ *Row, x inputs) report { return both(0, strikeBlackStepsGo(d, x.a, x.b, x.in)) }},
		"StrikeBlackCapture": {
			func(d, _ *Row, x inputs) (r report) { StrikeBlackCapture(d, x.a, x.square); return },
			func(d, _ *Row, x inputs) (r report) { strikeBlackCaptureGo(d, x.a, x.square); return }},
		"StrikeProduct": {
			func(d, _ *Row, x inputs) (r report) { StrikeProduct(d, x.white, x.black); return },
			func(d, _ *Row, x inputs) (r report) { strikeProductGo(d, x.white, x.black); return }},
		"Transfer": {
			func(d, o *Row, x inputs) (r report) { Transfer(d, o, x.a, x.in); return },
			func(d, o *Row, x inputs) (r report) { transferGo(d, o, x.a, x.in); return }},
		"Without": {
			func(d, _ *Row, x inputs) report { return both(0, Without(d, x.a, x.b, x.in)) },
			func(d, _ *Row, x inputs) report { return both(0, withoutGo(d, x.a, x.b, x.in)) }},
		"Add": {
			func(d, _ *Row, x inputs) (r report) { Add(d, x.a, x.in); return },
			func(d, _ *Row, x inputs) (r report) { addGo(d, x.a, x.in); return }},
		"Restore": {
			func(d, _ *Row, x inputs) (r report) { Restore(d, x.a, x.symmetry, x.in); return },
			func(d, _ *Row, x inputs) (r report) { restoreGo(d, x.a, x.symmetry, x.in); return }},
	}
	for name, pair := range ops {
		rng := rand.New(rand.NewPCG(1, 2))
		for trial := range 2000 {
			x := inputs{
				a: randomRow(rng), b: randomRow(rng), in: Bands(rng.IntN(16)),
				white: board.Bitboard(rng.Uint64()), black: board.Bitboard(rng.Uint64()),
				square: board.Square(rng.IntN(64)), symmetry: Symmetry(rng.IntN(8)),
			}
			x.plane = []Row{*randomRow(rng), *x.a, *x.b, *randomRow(rng)}
			x.fan = Fan{Targets: [4]board.Bitboard(randomRow(rng)[:4]), Base: 1, Offsets: new([64]int32), Between: (*[64]board.Bitboard)(randomRow(rng))}
			for square := range x.fan.Offsets {
				x.fan.Offsets[square] = rng.Int32N(3)
			}
			fast := [2]Row{*randomRow(rng), *randomRow(rng)}
			plain := fast
			got, want := pair[0](&fast[0], &fast[1], x), pair[1](&plain[0], &plain[1], x)
			if got != want || fast != plain {
				t.Fatalf("%s, trial %d: reports %v and %v, rows equal: %v", name, trial, got, want, fast == plain)
			}
		}
	}
}

func TestRestoreUndoesEachSymmetry(t *testing.T) {
	src := randomRow(rand.New(rand.NewPCG(3, 4)))
	images := map[[2]board.Square]bool{}
	for s := range Symmetries {
		images[[2]board.Square{s.Apply(board.B1), s.Apply(board.C5)}] = true
		var dst Row
		Restore(&dst, src, s, AllBands)
		for white := range board.NoSquare {
			if s.Undo(board.KingAttacks(s.Apply(white))) != board.KingAttacks(white) {
				t.Fatalf("symmetry %d does not keep the neighbours of %v", s, white)
			}
			for black := range board.NoSquare {
				if dst.Has(white, black) != src.Has(s.Apply(white), s.Apply(black)) {
					t.Fatalf("symmetry %d: wrong bit for kings on %v and %v", s, white, black)
				}
			}
		}
	}
	if len(images) != int(Symmetries) {
		t.Errorf("%d distinct symmetries, want 8", len(images))
	}
}
