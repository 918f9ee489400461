package eval

import (
	"math/rand/v2"
	"testing"

	"chesslab/engine/board"
)

func score(t *testing.T, fen string) Centipawns {
	t.Helper()
	pos, err := board.ParseFEN(fen)
	if err != nil {
		t.Fatal(err)
	}
	return Evaluate(&pos)
}

func TestWhatEndingsTeach(t *testing.T) {
	for name, pair := range map[string][2]string{
		"a passed pawn":          {"4k3/6pp/8/P7/8/8/6P1/4K3 w", "4k3/6pp/8/7P/8/8/6P1/4K3 w"},
		"an active king":         {"6k1/p4ppp/8/3K4/8/8/P4PPP/8 b", "6k1/p4ppp/8/8/8/8/P4PPP/7K b"},
		"the rule of the square": {"8/8/8/P7/8/6k1/8/K7 b", "8/8/3k4/P7/8/8/8/K7 b"},
		"like bishops":           {"8/4kb2/6p1/8/8/3B1PP1/4K2P/8 w", "8/4kb2/6p1/8/8/2B2PP1/4K2P/8 w"},
		"the right bishop":       {"7k/8/5K2/7P/8/4B3/8/8 w", "7k/8/5K2/7P/8/3B4/8/8 w"},
		"a king at the edge":     {"k7/8/2K5/8/8/8/8/7R w", "8/8/4k3/8/4K3/8/8/7R w"},
		"the bishop's corner":    {"7k/8/5K2/8/8/4BN2/8/8 w", "k7/8/2K5/8/8/4BN2/8/8 w"},
	} {
		if better, worse := score(t, pair[0]), score(t, pair[1]); better <= worse+20 {
			t.Errorf("%s: %d against %d", name, better, worse)
		}
	}
	for _, fen := range []string{"7k/8/5K2/7P/8/3B4/8/8 w", "8/8/4k3/7p/8/2N5/8/6K1 w", "8/8/4k3/8/8/2NN4/8/6K1 w"} {
		if got := score(t, fen); got != 0 {
			t.Errorf("%s cannot be won, and scores %d", fen, got)
		}
	}
}

func randomPositions(n int) (positions []board.Position) {
	random := rand.New(rand.NewPCG(1, 1))
	for pos := board.Start(board.Standard); len(positions) < n; {
		if moves := pos.LegalMoves(); len(moves) > 0 && pos.MoveNumber() < 150 {
			pos = pos.Play(moves[random.IntN(len(moves))])
			positions = append(positions, pos)
		} else {
			pos = board.Start(board.Standard)
		}
	}
	return positions
}

func TestColoursAreAlike(t *testing.T) {
	for _, pos := range randomPositions(3000) {
		setup := board.Setup{Turn: pos.Turn().Other(), MoveNumber: 1, EnPassant: board.NoSquare}
		for square := range pos.Occupied().Squares() {
			man, _ := pos.PieceAt(square)
			setup.Put(square^56, board.Piece{Color: man.Color.Other(), Role: man.Role})
		}
		flipped, err := setup.Validate()
		if err != nil {
			t.Fatal(err)
		}
		if a, b := Evaluate(&pos), Evaluate(&flipped); a != -b {
			t.Fatalf("%s scores %d, and with the colours swapped %d", pos.FEN(), a, b)
		}
	}
}

func BenchmarkEvaluate(b *testing.B) {
	positions := randomPositions(1024)
	for i := 0; b.Loop(); i++ {
		Evaluate(&positions[i%len(positions)])
	}
}
