package plan

import (
	"testing"

	"chesslab/engine/board"
	"chesslab/engine/endgame/internal/slice"
)

// A queen that froze on a barred square could not thaw when the rook takes the other one, and that capture was lost.
func TestNoQueenFreezesOnABarredSquare(t *testing.T) {
	pos, err := board.ParseFEN("8/1P5p/8/8/8/8/r6k/1Q1K4 w")
	if err != nil {
		t.Fatal(err)
	}
	for _, barred := range []board.Bitboard{0, board.Rank8} {
		rules := Rules{Start: slice.Spots(&pos, board.White)[0].Slice, Rung: Horizon}
		rules.Limits[board.White][board.Queen] = barred
		p, err := Build(t.Context(), rules, unlimited)
		if err != nil {
			t.Fatal(err)
		}
		var frozen board.Bitboard
		for i := range p.Nodes {
			frozen |= p.Nodes[i].Slice.Queen
		}
		if (frozen&board.Rank8 == 0) != (barred != 0) {
			t.Errorf("with %#x barred, queens freeze on %#x", barred, frozen)
		}
	}
}
