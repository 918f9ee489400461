package answer_test

import (
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"chesslab/engine/answer"
	"chesslab/engine/board"
	"chesslab/engine/endgame"
)

func TestTheBestMoveIsAPlayers(t *testing.T) {
	skipIfShort(t)
	sources := open(t, answer.Config{})
	const rook = "8/8/8/4k3/8/8/4K3/R7 w - - 0 1"
	for _, want := range []struct {
		name, fen, moves, headline, best string
		end                              answer.LineEnd
	}{
		{"mate ends the game", "7k/8/6K1/8/8/8/P7/1R6 w", "", "White mates in 1", "Rb8#! a3[+2pM]", answer.EndsInMate},
		{"the nearest mate", "7k/8/5K2/8/8/8/P7/1R6 w", "", "White mates in 2", "Kf7= Kg6= a3[+2pM]", answer.EndsInMate},
		{"mate on the hundredth ply", "7k/8/6K1/8/8/8/8/1R6 w - - 99 90", "", "White mates in 1", "Rb8#!!", answer.EndsInMate},
		{"a pawn move saves the count", "7k/8/5K2/8/8/8/P7/1R6 w - - 99 90", "", "White mates in 3", "a3= a4=", answer.EndsInMate},
		{"the count runs out", "8/8/8/4k3/8/8/8/R3K3 w - - 90 80", "", "Draw by the 50-move rule (won without it)", "", answer.EndsAtFiftyMoves},
		{"the loser repeats", rook, "Ke1 Kf6 Ke2 Ke5 Ke1 Kf6 Ke2", "Draw by repetition (won without it)", "Ke5!!", answer.EndsInRepetition},
		{"the farthest mate", "8/8/8/4k3/8/8/4K3/R7 b", "", "White mates in 13", "", answer.EndsInMate},
		{"a promotion", "8/k7/3p4/p2P1p2/P2P1P2/8/8/K7 w", "", "White wins: queens", "Kb1!!", answer.EndsInPromotion},
		{"a win that the rule allows", "8/8/1K6/7p/5N1N/8/8/2k5 w - - 0 1", "", "White wins", "Kc5!", answer.EndsInMate},
		{"the only 50-move draw", "8/8/2K5/7p/4N3/7N/8/2k5 b - - 1 60", "", "Draw by the 50-move rule", "h4!! Kd1??", answer.EndsAtFiftyMoves},
		{"a spoiled win", "8/3K4/8/7p/4N3/7N/8/2k5 w - - 0 1", "", "Draw by the 50-move rule", "", answer.EndsAtFiftyMoves},
	} {
		a := ask(t, sources, played(t, want.fen, want.moves), usual)
		if best := marked(a, len(strings.Fields(want.best))); !strings.HasPrefix(a.Headline(), want.headline) || best != want.best || a.Line.End != want.end {
			t.Errorf("%s: %q, by %s, to %v", want.name, a.Headline(), marked(a, 3), a.Line.End)
		}
	}
}

func TestTheWinnerAllowsNoClaim(t *testing.T) {
	sources := open(t, answer.Config{})
	const start = "8/8/8/4k3/8/8/4K3/R7 b - - 1 1"
	for moves, repeats := range map[string]string{
		"Kf6 Ke1 Ke5 Ke2 Kf6 Ke1 Ke5":                 "Ke2", // a third time itself
		"Kf6 Ke1 Ke5 Ke2 Kf6 Kd2 Kf5 Kd1 Kg5 Kd2 Kg6": "Ke2", // Black can then announce Kf6
	} {
		a := ask(t, sources, played(t, start, moves), usual)
		if move := moveOf(t, a, repeats); !move.Repeats || move.Mark != answer.DropsHalf || a.Moves[0].Repeats || a.UnderLaws() != endgame.WhiteWins {
			t.Errorf("after %s: %s, and %+v", moves, marked(a, 3), move)
		}
	}
}

// TestLinesKeepWhatTheyPromise plays out random endings, some with the 50-move count far gone.
func TestLinesKeepWhatTheyPromise(t *testing.T) {
	skipIfShort(t)
	sources, random := open(t, answer.Config{}), rand.New(rand.NewPCG(2, 0))
	for _, men := range []string{"KPk", "Kkr", "KPkp", "KQkr"} {
		for i := range 12 {
			game := answer.Game{scatter(random, men, i%2*(70+random.IntN(29)))}
			a := ask(t, sources, game, usual)
			_, game = through(t, game, a.Line.Moves)
			end := game[len(game)-1]
			winner, won := a.UnderLaws().Winner()
			if won != (end.Status() == board.Checkmate) || won && end.Turn() == winner || a.Line.End <= answer.EndsUnsolved || a.Line.Moves[0] != a.Moves[0].Move {
				t.Errorf("%s is %q, and its line ends in %v", a.Position.FEN(), a.Headline(), a.Line.End)
			}
			if moves, mates := a.MateIn(); mates && (len(a.Line.Moves)+1)/2 != moves {
				t.Errorf("%s is %q, and its line has %d plies", a.Position.FEN(), a.Headline(), len(a.Line.Moves))
			}
			for ply := 1; ply < len(game)-1; ply++ {
				if ending := game[:ply+1].Ending(); ending != "" {
					t.Errorf("the line of %s goes on after %s", a.Position.FEN(), ending)
				}
			}
		}
	}
}

func TestAStrategyIsThePapers(t *testing.T) {
	sources, req := open(t, answer.Config{}), usual
	for strategy, want := range map[string]string{"Z": "Rb8#= a3= a4=", "MZ": "Rb8#! a3[+2pM] a4[+2pM]"} {
		req.Strategy, _ = answer.ParseStrategies(strategy)
		if got := marked(ask(t, sources, played(t, "7k/8/6K1/8/8/8/P7/1R6 w", ""), req), 3); got != want {
			t.Errorf("%s: %s, want %s", strategy, got, want)
		}
	}
	if a := ask(t, sources, played(t, "8/8/8/4k3/8/8/8/R3K3 w - - 90 80", ""), req); a.Line.End != answer.EndsInMate || !a.Spoiled {
		t.Errorf("the line ends in %v, and spoiled is %v", a.Line.End, a.Spoiled)
	}
	if a := ask(t, sources, played(t, "k7/8/1K6/8/8/8/8/7R b", ""), req); a.Moves[0].Mark != answer.OnlyLegal {
		t.Errorf("the only legal move has mark %v", a.Moves[0].Mark)
	}
}

func TestLinesTeach(t *testing.T) {
	skipIfShort(t)
	sources := open(t, answer.Config{})
	all := func(fen string) (text string) {
		game := played(t, fen, "")
		line := ask(t, sources, game, usual).Line
		text, _ = through(t, game, line.Moves)
		for _, try := range line.Tries {
			sans, _ := through(t, game, line.Through(try))
			text += " | " + sans
		}
		return text
	}
	if got := all("8/8/1KP5/3r4/8/8/8/k7 w"); !strings.Contains(got, "Kc2 Rd4 c8=R") {
		t.Errorf("Saavedra: %s", got)
	}
	if got, _, _ := strings.Cut(all("8/8/4k3/8/4K3/4P3/8/8 w"), " | "); !strings.Contains(got, " e6") {
		t.Errorf("the pawn is never tried: %s", got)
	}
	got, _, _ := strings.Cut(all("4k3/7R/r7/3KP3/8/8/8/8 b"), " | ")
	if _, after, pushed := strings.Cut(got, " e6 "); !pushed || !regexp.MustCompile(`R[def][1-3]\+`).MatchString(after) {
		t.Errorf("Philidor has no check from behind: %s", got)
	}
}

func TestTheTrickiestDefenceLeavesTheFewestGoodMoves(t *testing.T) {
	skipIfShort(t)
	sources, differs := open(t, answer.Config{}), false
	random := rand.New(rand.NewPCG(4, 0))
	for range 40 {
		game, tricky := answer.Game{scatter(random, "KPk", 0)}, usual
		tricky.Trickiest = true
		a := ask(t, sources, game, tricky)
		if game[0].Turn() == board.White {
			continue
		}
		good := func(move answer.Move) (n int, all bool) {
			after := ask(t, sources, played(t, game[0].FEN(), move.SAN), answer.Request{Detail: answer.WithMoves})
			n = len(slices.DeleteFunc(slices.Clone(after.Moves), func(m answer.Move) bool { return m.Result != a.Result }))
			return n, n == len(after.Moves)
		}
		fewest, _ := good(a.Moves[0])
		for _, move := range a.Moves {
			if n, all := good(move); move.Result == a.Result && n < fewest && !all {
				t.Errorf("%s: %s leaves %d good moves, and %s %d", game[0].FEN(), move.SAN, n, a.Moves[0].SAN, fewest)
			}
		}
		differs = differs || ask(t, sources, game, usual).Moves[0].Move != a.Moves[0].Move
	}
	if !differs {
		t.Error("the trickiest defence was always the longest")
	}
}

func FuzzNames(f *testing.F) {
	for _, seed := range []string{"FMZ", "z50z/c", "solver, Engine", ""} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if both, err := answer.ParseStrategies(text); err == nil && text != "" {
			if again, err := answer.ParseStrategy(both[board.White].String()); err != nil || !slices.Equal(again, both[board.White]) {
				t.Errorf("%q reads as %v, and that as %v (%v)", text, both, again, err)
			}
		}
		if set, err := answer.ParseSet(strings.Split(text, ",")); err == nil {
			if again, err := answer.ParseSet(strings.Split(set.String(), ",")); again != set {
				t.Errorf("%q reads as %v, and that as %v (%v)", text, set, again, err)
			}
		}
	})
}
