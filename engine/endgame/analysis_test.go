package endgame_test

import (
	"errors"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"chesslab/engine/board"
	"chesslab/engine/endgame"
)

func TestValuesFollowFromMoves(t *testing.T) {
	skipIfShort(t)
	solver, random := open(t, endgame.Config{}), rand.New(rand.NewPCG(1, 0))
	req := endgame.Request{Moves: true, Metrics: endgame.AllMetrics()}
	for _, men := range []string{"KPk", "Kkr", "KPkp", "KRkp", "KQkr", "KBNk"} {
		for range 8 {
			pos := scatter(random, men)
			analysis := analyse(t, solver, pos.FEN(), req)
			checkAgainstMoves(t, analysis)
			for _, move := range analysis.Moves {
				after := pos.Play(move.Move)
				checkStep(t, move, analyse(t, solver, after.FEN(), endgame.Request{Metrics: req.Metrics}))
			}
		}
	}
}

// checkAgainstMoves checks that a position is worth as much as its best move.
func checkAgainstMoves(t *testing.T, a endgame.Analysis) {
	t.Helper()
	if len(a.Moves) == 0 {
		return
	}
	side := a.Position.Turn()
	top := slices.MaxFunc(a.Moves, func(a, b endgame.Move) int { return a.Result.Quarters(side) - b.Result.Quarters(side) })
	if a.Result != top.Result || !a.Result.Decided() || a.Basis != endgame.Proven {
		t.Fatalf("%s: %v (%v), and its best move %v", a.Position.FEN(), a.Result, a.Basis, top.Result)
	}
	winner, _ := a.Result.Winner()
	for _, metric := range endgame.AllMetrics() {
		var best endgame.Depth
		for _, move := range a.Moves {
			if depth := move.Depth(metric); move.Result == a.Result && (!best.Known || (depth.Plies < best.Plies) == (side == winner)) {
				best = depth
			}
		}
		if a.Depth(metric) != best || best.Known != (a.Result != endgame.Draw) {
			t.Errorf("%s: %v %v, and its best move's %v", a.Position.FEN(), metric, a.Depth(metric), best)
		}
	}
}

// checkStep checks that a move is worth as much as the position after it.
func checkStep(t *testing.T, move endgame.Move, after endgame.Analysis) {
	t.Helper()
	if move.Result != after.Result {
		t.Fatalf("%s gives %v, and leads to %s, which is %v", move.Move, move.Result, after.Position.FEN(), after.Result)
	}
	for _, metric := range endgame.AllMetrics() {
		depth, next := move.Depth(metric), after.Depth(metric)
		mayEnd := metric != endgame.DTM && after.Position.HalfmoveClock() == 0
		if depth.Known && depth.Plies != next.Plies+1 && (!mayEnd || depth.Plies != 1) {
			t.Errorf("%s has %v %v, and leads to %s, which has %v", move.Move, metric, depth, after.Position.FEN(), next)
		}
	}
}

func TestKnownPositions(t *testing.T) {
	solver := open(t, endgame.Config{})
	for _, want := range []struct {
		name, fen string
		result    endgame.Result
		moves     map[string]endgame.Result
	}{
		{"Saavedra", "8/2P5/8/8/3r4/8/2K5/k7 w", endgame.WhiteWins, map[string]endgame.Result{"c8=R": endgame.WhiteWins, "c8=Q": endgame.Draw}},
		{"Réti", "7K/8/k1P5/7p/8/8/8/8 w", endgame.Draw, map[string]endgame.Result{"Kg7": endgame.Draw, "c7": endgame.BlackWins}},
		{"the trebuchet", "8/8/8/3pK3/2kP4/8/8/8 w", endgame.BlackWins, nil},
		{"en passant", "8/8/8/8/Pp6/8/8/k5K1 b - a3", endgame.BlackWins, nil},
		{"a queen that must be traded", "Q5r1/7k/8/8/8/8/8/6K1 w", endgame.Draw, nil},
		{"a pinned new queen", "3r1Q1K/2k5/8/8/8/8/8/8 w", endgame.Draw, nil},
		{"stalemate", "k7/2Q5/8/8/8/8/8/K7 b", endgame.Draw, nil},
	} {
		got := analyse(t, solver, want.fen, endgame.Request{Moves: true})
		if got.Result != want.result || got.Basis != endgame.Proven || got.Stopped != endgame.NotStopped {
			t.Errorf("%s: %v (%v, stopped: %v), want %v", want.name, got.Result, got.Basis, got.Stopped, want.result)
		}
		for san, result := range want.moves {
			if got := moveOf(t, got, san).Result; got != result {
				t.Errorf("%s: %s gives %v, want %v", want.name, san, got, result)
			}
		}
	}
}

func TestTheClockSpoilsAWin(t *testing.T) {
	solver, req := open(t, endgame.Config{}), endgame.Request{Metrics: []endgame.Metric{endgame.DTZ50}}
	// White mates on the third ply.
	for clock, spoiled := range map[string]bool{"0": false, "97": false, "98": true} {
		if got := analyse(t, solver, "1k6/8/1K6/8/8/8/8/2R5 w - - "+clock+" 99", req); got.Result != endgame.WhiteWins || got.Spoiled != spoiled {
			t.Errorf("with the clock at %s: %v, spoiled %v", clock, got.Result, got.Spoiled)
		}
	}
}

func TestOneQuestionCostsLess(t *testing.T) {
	const fen = "7K/8/k1P5/7p/8/8/8/8 w"
	both := analyse(t, open(t, endgame.Config{}), fen, endgame.Request{})
	one := analyse(t, open(t, endgame.Config{}), fen, endgame.Request{Question: endgame.BlackOnly})
	if both.Result != endgame.Draw || one.Result != endgame.WhiteOrDraw || one.Solved >= both.Solved {
		t.Errorf("both questions give %v from %d slices, and one %v from %d", both.Result, both.Solved, one.Result, one.Solved)
	}
}

func TestLimits(t *testing.T) {
	skipIfShort(t)
	solver := open(t, endgame.Config{})
	corner := board.G7.Bitboard() | board.H7.Bitboard() | board.G8.Bitboard() | board.H8.Bitboard()
	for _, want := range []struct {
		name, fen string
		limit     endgame.Limit
		result    endgame.Result
		basis     endgame.Basis
	}{
		{"a win within the winner's limits", "7k/8/8/8/P7/8/7P/K7 w", endgame.Limit{Man: board.H2}, endgame.WhiteWins, endgame.Adjudicated},
		{"a draw by the attacker's limits", "7k/8/8/8/P7/8/8/K7 w", endgame.Limit{Man: board.A4}, endgame.Draw, endgame.Constrained},
		{"a win by the defender's limits", "8/6k1/8/8/3P4/8/8/K7 w", endgame.Limit{Man: board.G7, Squares: corner}, endgame.WhiteWins, endgame.Constrained},
	} {
		got := analyse(t, solver, want.fen, endgame.Request{Limits: []endgame.Limit{want.limit}})
		if got.Result != want.result || max(got.Basis, endgame.Adjudicated) != want.basis {
			t.Errorf("%s: %v (%v), want %v (%v)", want.name, got.Result, got.Basis, want.result, want.basis)
		}
	}
	if free := analyse(t, solver, "8/6k1/8/8/3P4/8/8/K7 w", endgame.Request{}); free.Result != endgame.Draw {
		t.Errorf("limits have leaked into a later call, which gives %v", free.Result)
	}
	if _, err := solver.Analyse(t.Context(), position(t, fine70), endgame.Request{Limits: []endgame.Limit{{Man: board.E4}}}); err == nil {
		t.Error("a limit on an empty square is accepted")
	}
}

func TestScope(t *testing.T) {
	solver := open(t, endgame.Config{})
	for fen, cause := range map[string]string{"4k3/8/8/8/8/8/8/R3K3 w Q": "castl", "1n2k1n1/8/8/8/8/8/8/1NB1K1N1 w": "up to 4 pieces"} {
		if _, err := solver.Analyse(t.Context(), position(t, fen), endgame.Request{}); !errors.Is(err, endgame.ErrOutOfScope) || !strings.Contains(err.Error(), cause) {
			t.Errorf("%s: %v, want an error about %q", fen, err, cause)
		}
	}
}

func TestSixMenWithThreePieces(t *testing.T) {
	needLong(t)
	// Two rooks beat a bishop, which cannot hold its pawn.
	if got := analyse(t, open(t, endgame.Config{}), "4k3/3b4/2p5/8/8/8/8/R3K2R w", endgame.Request{}); got.Result != endgame.WhiteWins {
		t.Errorf("%v (stopped: %v), want a win for White", got.Result, got.Stopped)
	}
}

func TestAnalysesDoNotDependOnThreads(t *testing.T) {
	req := endgame.Request{Moves: true}
	one, three := analyse(t, open(t, endgame.Config{Threads: 1}), fine70, req), analyse(t, open(t, endgame.Config{Threads: 3}), fine70, req)
	if !reflect.DeepEqual(one, three) {
		t.Errorf("one thread gives\n%+v\nand three\n%+v", one, three)
	}
}

func TestSurvey(t *testing.T) {
	survey, err := open(t, endgame.Config{}).Survey(t.Context(), position(t, "8/8/8/3p4/3P4/8/8/K6k w"), 1000)
	if err != nil {
		t.Fatal(err)
	}
	trebuchet := position(t, "8/8/8/3pK3/2kP4/8/8/8 w")
	for _, pos := range survey.Zugzwangs {
		if pos.EPD() == trebuchet.EPD() && len(survey.Deepest) > 0 {
			return
		}
	}
	t.Errorf("the trebuchet is not among %d zugzwangs and %d deep wins", survey.ZugzwangCount, len(survey.Deepest))
}

func FuzzMetricNames(f *testing.F) {
	for _, seed := range []string{"dtz, dtm", "all", ""} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if metrics, _ := endgame.ParseMetrics(text); len(metrics) > len(endgame.AllMetrics()) {
			t.Errorf("%q reads as %v", text, metrics)
		}
	})
}

func TestEstimatesGrowWithThePawns(t *testing.T) {
	solver := open(t, endgame.Config{})
	var last endgame.Estimate
	for _, pawns := range []string{"8/8/8/8/8/5P2", "6p1/8/8/8/8/5P2", "5pp1/8/8/8/8/5PP1", "p4ppp/8/8/8/8/P4PPP", "pppppppp/8/8/8/8/PPPPPPPP"} {
		got, err := solver.Estimate(position(t, "r5k1/"+pawns+"/1R4K1 w"))
		if err != nil || got.Slices <= last.Slices || got.Space <= 0 || got.Time <= 0 || last.Guessed && !got.Guessed {
			t.Errorf("%s: %+v (%v), after %+v", pawns, got, err, last)
		}
		last = got
	}
}
