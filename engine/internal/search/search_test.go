package search

import (
	"context"
	"testing"

	"chesslab/engine/board"
)

func game(t *testing.T, fen string) []board.Position {
	t.Helper()
	p, err := board.ParseFEN(fen)
	if err != nil {
		t.Fatal(err)
	}
	return []board.Position{p}
}

func TestFindsTactics(t *testing.T) {
	for _, test := range []struct {
		fen, move string
		mate      int
	}{
		{"kbK5/pp6/1P6/8/8/8/8/R7 w - - 0 1", "a1a6", 3},
		{"8/5P1k/5K2/8/8/8/8/8 w - - 0 1", "f7f8r", 3},
		{"q3k3/8/8/1N6/8/8/7P/4K3 w - - 0 1", "b5c7", 0},
		{"k7/8/1K6/8/8/8/8/7R b - - 0 1", "a8b8", -2},
	} {
		result := Best(t.Context(), game(t, test.fen), Limits{Depth: 5})
		if plies, _ := result.Score.MateIn(); result.Move.UCI() != test.move || plies != test.mate {
			t.Errorf("%s: got %v, mate in %d; want %s, %d", test.fen, result.Move, plies, test.move, test.mate)
		}
	}
}

func TestConvertsAnExtraQueen(t *testing.T) {
	for _, fen := range []string{
		"1Q6/8/8/3k4/8/2r5/8/K6R w - - 0 1",
		"1Q6/5p2/6p1/3k4/2b5/8/1N6/K7 w - - 0 1",
	} {
		played := game(t, fen)
		for len(played) < 120 && played[len(played)-1].Status() == board.Ongoing {
			move := Best(t.Context(), played, Limits{Nodes: 20_000}).Move
			played = append(played, played[len(played)-1].Play(move))
		}
		if end := played[len(played)-1]; end.Status() != board.Checkmate || end.Turn() != board.Black {
			t.Errorf("%s ends in %s", fen, end.FEN())
		}
	}
}

func TestKeepsToItsLimits(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	only := board.Move{From: board.A2, To: board.A3}
	result := Best(ctx, []board.Position{board.Start(board.Standard)}, Limits{Moves: []board.Move{only}})
	if result.Move != only || result.Nodes > 1000 {
		t.Errorf("got %+v", result)
	}
}

func TestEachCastlingRightChangesTheHash(t *testing.T) {
	seen := make(map[uint64]string)
	for _, rights := range []string{"-", "K", "Q", "k", "q"} {
		key := hash(&game(t, "r3k2r/8/8/8/8/8/8/R3K2R w "+rights+" - 0 1")[0])
		if other, clash := seen[key]; clash {
			t.Errorf("%s and %s have one hash", other, rights)
		}
		seen[key] = rights
	}
}
