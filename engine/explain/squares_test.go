package explain

import (
	"testing"

	"chesslab/engine/answer/answertest"
	"chesslab/engine/board"
	"chesslab/engine/endgame"
)

func TestMain(m *testing.M) { answertest.Main(m) }

const white, draw = endgame.WhiteWins, endgame.Draw

func TestKeySquares(t *testing.T) {
	// With Black to move and far away, White wins from the pawn's three key squares.
	p := answertest.Position(t, "3k4/8/8/8/3P4/8/8/K7 b")
	m, err := MapSquares(t.Context(), answertest.Solver(t), p, board.A1, nil)
	if err != nil {
		t.Fatal(err)
	}
	for square, want := range map[board.Square]endgame.Result{board.C6: white, board.D6: white, board.E6: white, board.A1: draw, board.D3: draw} {
		if m.Results[square] != want {
			t.Errorf("%v: got %v, want %v", square, m.Results[square], want)
		}
	}
	if m.Legal.Count() != 64-6-1 {
		t.Errorf("the king may stand on %d squares", m.Legal.Count())
	}
}

func TestAZugzwangNeedsAPassThatDoesBetter(t *testing.T) {
	sources := answertest.Sources(t)
	for fen, want := range map[string]bool{
		"8/8/4k3/8/4K3/4P3/8/8 w": true, "8/8/4k3/8/4K3/4P3/8/8 b": true, // the opposition
		"8/8/8/4k3/4P3/4K3/8/8 w": false, "7k/8/8/P7/8/8/8/K7 b": false, // a draw and a loss, whoever moves
	} {
		p := answertest.Position(t, fen)
		if passed, is := Zugzwang(t.Context(), sources, p, answertest.Analyse(t, sources, p).Result); is != want {
			t.Errorf("%s: zugzwang is %v, with %v after a pass", fen, is, passed)
		}
	}
}

func TestAPawnIsMappedOffTheBackRanks(t *testing.T) {
	m, err := MapSquares(t.Context(), answertest.Solver(t), answertest.Position(t, "7k/8/8/8/3P4/8/8/K7 w"), board.D4, nil)
	if err != nil || m.Legal.Count() != 47 || m.Results[board.A5] != white || m.Results[board.H2] != draw {
		t.Errorf("got %v, %v", m, err)
	}
}
