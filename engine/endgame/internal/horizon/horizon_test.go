package horizon_test

import (
	"testing"

	"chesslab/engine/board"
	"chesslab/engine/endgame/internal/horizon"
	"chesslab/engine/endgame/internal/slice"
)

func TestWhichPromotionsAreClear(t *testing.T) {
	for _, want := range []struct {
		name, fen string
		queen     board.Square // the new one, of the side to move
		clear     bool
	}{
		{"a second queen", "1Q6/8/8/7k/8/2q5/Q7/1K6 w", board.B8, true},
		{"a pinned queen", "3r1Q1K/2k5/8/8/8/8/8/8 w", board.F8, false},
		{"a pawn about to promote", "1Q6/8/8/8/8/8/2pk4/7K w", board.B8, false},
		// Every block is guarded, and yet the checks never end. Leela-Ethereal can come to this.
		{"a perpetual check against two queens", "KQ6/Q5p1/6P1/3q3k/8/8/8/8 w", board.B8, false},
		{"a queen against queen and knight", "1Q6/8/7K/8/N7/4k3/8/2q5 b", board.C1, true},
		{"the same with a cornered king", "8/8/8/7Q/N7/1K6/8/qk6 b", board.A1, false},
		{"a knight more with a cornered king", "7n/8/8/7Q/8/1K6/8/qk6 b", board.A1, false},
	} {
		pos, err := board.ParseFEN(want.fen)
		if err != nil {
			t.Fatalf("%s: %v", want.name, err)
		}
		if spot := slice.SpotOf(&pos, pos.Turn(), want.queen.Bitboard(), false); horizon.IsClear(&spot) != want.clear {
			t.Errorf("%s, %s: clear is %v", want.name, want.fen, !want.clear)
		}
	}
}
