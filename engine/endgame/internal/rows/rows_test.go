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
	in           Bands
	white, black board.Bitboard
	square       board.Square
	symmetry     Symmetry
}

func TestTwinsGiveTheSameBits(t *testing.T) {
	if !accelerated {
		t.Skip("no AVX2 here, so the twins are all that runs")
	}
	type op func(dst, other *Row, x inputs) Bands
	ops := map[string][2]op{
		"Fill": {
			func(d, _ *Row, x inputs) (_ Bands) { Fill(d, x.white, x.black); return },
			func(d, _ *Row, x inputs) (_ Bands) { fillGo(d, x.white, x.black); return }},
		"Strike": {
			func(d, _ *Row, x inputs) Bands { return Strike(d, x.a, x.white, x.in) },
			func(d, _ *Row, x inputs) Bands { return strikeGo(d, x.a, x.white, x.in) }},
		"StrikeBlackSteps": {
			func(d, _ *Row, x inputs) Bands { return StrikeBlackSteps(d, x.a, x.b, x.in) },
			func(d, _ *Row, x inputs) Bands { return strikeBlackStepsGo(d, x.a, x.b, x.in) }},
		"StrikeBlackCapture": {
			func(d, _ *Row, x inputs) (_ Bands) { StrikeBlackCapture(d, x.a, x.square); return },
			func(d, _ *Row, x inputs) (_ Bands) { strikeBlackCaptureGo(d, x.a, x.square); return }},
		"StrikeProductBut": {
			func(d, _ *Row, x inputs) (_ Bands) { StrikeProductBut(d, x.white, x.black, x.a); return },
			func(d, _ *Row, x inputs) (_ Bands) { strikeProductGo(d, x.white, x.black, x.a); return }},
		"Transfer": {
			func(d, o *Row, x inputs) (_ Bands) { Transfer(d, o, x.a, x.in); return },
			func(d, o *Row, x inputs) (_ Bands) { transferGo(d, o, x.a, x.in); return }},
		"Without": {
			func(d, _ *Row, x inputs) Bands { return Without(d, x.a, x.b, x.in) },
			func(d, _ *Row, x inputs) Bands { return withoutGo(d, x.a, x.b, x.in) }},
		"Add": {
			func(d, _ *Row, x inputs) (_ Bands) { Add(d, x.a, x.in); return },
			func(d, _ *Row, x inputs) (_ Bands) { addGo(d, x.a, x.in); return }},
		"Restore": {
			func(d, _ *Row, x inputs) (_ Bands) { Restore(d, x.a, x.symmetry, x.in); return },
			func(d, _ *Row, x inputs) (_ Bands) { restoreGo(d, x.a, x.symmetry, x.in); return }},
	}
	for name, pair := range ops {
		rng := rand.New(rand.NewPCG(1, 2))
		for trial := range 2000 {
			x := inputs{
				a: randomRow(rng), b: randomRow(rng), in: Bands(rng.IntN(16)),
				white: board.Bitboard(rng.Uint64()), black: board.Bitboard(rng.Uint64()),
				square: board.Square(rng.IntN(64)), symmetry: Symmetry(rng.IntN(8)),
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
