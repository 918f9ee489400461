package study

import (
	"testing"
	"time"

	"chesslab/engine/board"
	"chesslab/engine/endgame"
	"chesslab/engine/internal/choice"
)

// patience is long enough that a busy machine changes no move.
const patience = time.Minute

func choose(t *testing.T, player Player, game ...board.Position) Choice {
	t.Helper()
	a, err := player.Consider(t.Context(), game[len(game)-1])
	if err != nil {
		t.Fatal(err)
	}
	chosen, err := player.Choose(t.Context(), game, a)
	if err != nil {
		t.Fatal(err)
	}
	return chosen
}

func playOut(t *testing.T, player Player, p board.Position) []board.Position {
	t.Helper()
	game := []board.Position{p}
	for Ending(game) == "" {
		p = p.Play(choose(t, player, game...).Move)
		game = append(game, p)
		// Tables for a queen among many pawns take minutes, so the search has to finish such a game.
		if queens := p.Pieces(board.White, board.Queen) | p.Pieces(board.Black, board.Queen); queens != 0 && p.Occupied().Count() > 5 {
			player.Patience = time.Nanosecond
		}
	}
	return game
}

func TestOutOfScopeTheSearchPlaysAndSaysSo(t *testing.T) {
	chosen := choose(t, Player{Solver: newSolver(t)}, position(t, "6k1/5ppp/8/8/2n1b3/8/r7/3R2KB w"))
	if chosen.Move.UCI() != "d1d8" || !chosen.Unproven {
		t.Errorf("got %+v", chosen)
	}
}

func TestTrickiestDefenceLeavesTheFewestGoodMoves(t *testing.T) {
	solver := newSolver(t)
	differs := false
	start := position(t, "3k4/8/8/8/8/3K4/2P5/8 b")
	for square := range (board.Rank8 | board.Rank8>>8).Squares() {
		p, _ := Relocate(start, board.D8, square)
		good := func(move board.Move) (n int, ofAll bool) {
			a := analyse(t, solver, p.Play(move))
			return len(choice.SoundMoves(a)), len(choice.SoundMoves(a)) == len(a.Moves)
		}
		trickiest := choose(t, Player{Solver: solver, Defence: Trickiest}, p)
		fewest, _ := good(trickiest.Move)
		for _, move := range choice.SoundMoves(analyse(t, solver, p)) {
			if n, ofAll := good(move); n < fewest && !ofAll || trickiest.Unproven {
				t.Errorf("%s: %v leaves %d good moves, and %+v %d", p.FEN(), move, n, trickiest, fewest)
			}
		}
		differs = differs || choose(t, Player{Solver: solver}, p) != trickiest
	}
	if !differs {
		t.Error("the trickiest defence was always the longest")
	}
}

func TestKeySquares(t *testing.T) {
	// With Black to move and far away, White wins from the pawn's three key squares.
	p := position(t, "3k4/8/8/8/3P4/8/8/K7 b")
	m, err := MapSquares(t.Context(), newSolver(t), p, board.A1, nil)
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

func TestAPawnIsMappedOffTheBackRanks(t *testing.T) {
	m, err := MapSquares(t.Context(), newSolver(t), position(t, "7k/8/8/8/3P4/8/8/K7 w"), board.D4, nil)
	if err != nil || m.Legal.Count() != 47 || m.Results[board.A5] != white || m.Results[board.H2] != draw {
		t.Errorf("got %v, %v", m, err)
	}
}
