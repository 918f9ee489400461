package guide

import (
	"testing"

	"chesslab/engine/board"
	"chesslab/engine/endgame/internal/slice"
)

func knowsNothing(*board.Position) (wins, known bool) { return false, false }

func choose(t *testing.T, fen string, oracle Oracle, bonuses map[string]Score) (string, Score) {
	t.Helper()
	pos, err := board.ParseFEN(fen)
	if err != nil {
		t.Fatal(err)
	}
	var candidates []Candidate
	for _, move := range pos.LegalMoves() {
		candidates = append(candidates, Candidate{move, bonuses[pos.SAN(move)]})
	}
	g := New(new(slice.Limits), oracle)
	g.Grow(1<<16, 1<<20)
	move, score := g.Choose(&pos, candidates, nil, 200_000)
	return pos.SAN(move), score
}

func TestKnownMoves(t *testing.T) {
	for _, want := range []struct{ name, fen, move string }{
		{"Saavedra", "8/2P5/8/8/3r4/8/2K5/k7 w", "c8=R"},
		{"Réti, for Black", "8/8/8/8/7P/K1p5/8/7k b", "Kg2"},
		{"the breakthrough", "8/ppp5/8/PPP5/8/8/8/5K1k w", "b6"},
	} {
		if got, _ := choose(t, want.fen, knowsNothing, nil); got != want.move {
			t.Errorf("%s: %s, want %s", want.name, got, want.move)
		}
	}
}

func TestTheOracleAndBonusesSteer(t *testing.T) {
	const fen = "7k/8/8/8/8/8/P7/K7 w"
	onB1 := func(pos *board.Position) (wins, known bool) { return pos.King(board.White) == board.B1, true }
	if move, score := choose(t, fen, onB1, nil); move != "Kb1" || score != Shown-1 {
		t.Errorf("with an oracle: %s for %d", move, score)
	}
	if move, _ := choose(t, fen, knowsNothing, map[string]Score{"Kb2": 3 * Shown}); move != "Kb2" {
		t.Errorf("with a bonus: %s", move)
	}
}
