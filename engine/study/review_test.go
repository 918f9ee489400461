package study

import (
	"context"
	"os"
	"strings"
	"testing"
	"time"

	"chesslab/assets/testdata/refdata"
	"chesslab/engine/board"
	"chesslab/engine/endgame"
	"chesslab/engine/movetree"
)

// White throws the win away, Black hands it back, and White then dawdles.
const blunders = `[FEN "5k2/8/8/8/8/2P5/8/3K4 w - - 0 50"]

50. Kd2 Kg7 51. Kd3 Kg6 52. Kd4 Kf6 53. Kd5 Ke7 54. Kc6 Kd8 55. Kb7 Kd7 56. c4 *`

func game(t *testing.T, text string, number int) *movetree.Game {
	t.Helper()
	entries, err := movetree.Index(text)
	if err != nil {
		t.Fatal(err)
	}
	g, err := entries[number-1].Game()
	if err != nil {
		t.Fatal(err)
	}
	return g
}

func review(ctx context.Context, t *testing.T, g *movetree.Game, from string) Review {
	t.Helper()
	first, err := ParseFrom(from)
	if err != nil {
		t.Fatal(err)
	}
	nodes, err := Reviewable(g, first)
	if err != nil {
		t.Fatal(err)
	}
	r, err := ReviewLine(ctx, newSolver(t), nodes, ReviewOptions{Budget: 5 * time.Minute})
	if err != nil {
		t.Fatal(err)
	}
	return r
}

// turns lists the moves marked "??" between decided results.
func turns(r Review) string {
	var labels []string
	for _, ply := range r.Plies {
		if ply.Played.Mark == endgame.DropsHalf && ply.Before.Result.Decided() && ply.After.Result.Decided() {
			labels = append(labels, ply.Node.Label())
		}
	}
	return strings.Join(labels, " ")
}

func TestReviewMarksTheGameAndSurvivesExport(t *testing.T) {
	g := game(t, blunders, 1)
	r := review(t.Context(), t, g, "1")
	if got := turns(r); got != "50.Kd2 50...Kg7" || r.Decided() != 13 || r.Stopped != endgame.NotStopped {
		t.Errorf("turns %q, %d decided, stopped %q", got, r.Decided(), r.Stopped)
	}
	r.Annotate()
	text := g.PGN()
	for _, want := range []string{"50. Kd2 $4 {chesslab: Draw (proven)}", "(50. Kc2 $3 {chesslab: White wins (proven), DTZ", "pZ]}"} {
		if !strings.Contains(strings.Join(strings.Fields(text), " "), want) {
			t.Errorf("no %q in\n%s", want, text)
		}
	}
	again := game(t, text, 1)
	review(t.Context(), t, again, "1").Annotate()
	if again.PGN() != text {
		t.Errorf("a second review changed\n%sinto\n%s", text, again.PGN())
	}
	if got := turns(review(t.Context(), t, g, "50b")); got != "50...Kg7" {
		t.Errorf("from 50b: %q", got)
	}
}

func TestAReviewCutShortHasTheBetterMovesForItsBlunders(t *testing.T) {
	nodes, err := Reviewable(game(t, blunders, 1), 0)
	if err != nil {
		t.Fatal(err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	r, err := ReviewLine(ctx, newSolver(t), nodes, ReviewOptions{Progress: func(so Review, _ board.Position, _ endgame.Progress) {
		if len(so.Plies[len(so.Plies)-1].Before.Moves) > 0 {
			cancel()
		}
	}})
	if err != nil {
		t.Fatal(err)
	}
	if better, _ := r.Plies[0].Better(); better.SAN != "Kc2" || r.Stopped != endgame.StoppedByCancel {
		t.Errorf("better is %q, stopped %q", better.SAN, r.Stopped)
	}
}

func TestALongReviewSharesItsSnapshots(t *testing.T) {
	nodes, err := Reviewable(game(t, `[FEN "5k2/8/8/8/8/8/8/3K4 w"] `+strings.Repeat("Kc2 Kg8 Kd1 Kf8 ", snapshotPlies), 1), 0)
	if err != nil {
		t.Fatal(err)
	}
	snapshots := map[*Ply]bool{}
	r, err := ReviewLine(t.Context(), newSolver(t), nodes, ReviewOptions{Progress: func(so Review, _ board.Position, _ endgame.Progress) {
		snapshots[&so.Plies[0]] = true
	}})
	// There is one pass for the verdicts, and one for the details.
	if err != nil || r.Decided() != len(nodes)-1 || len(snapshots) < 2 || len(snapshots) > 2*snapshotPlies {
		t.Errorf("%d snapshots, %d plies decided, %v", len(snapshots), r.Decided(), err)
	}
}

func TestCancelledReviewClaimsNothing(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if r := review(ctx, t, game(t, blunders, 1), "1"); r.Stopped != endgame.StoppedByCancel || r.Decided() != 0 || turns(r) != "" {
		t.Errorf("got %+v", r)
	}
}

func TestGamesThatCannotBeReviewed(t *testing.T) {
	for text, want := range map[string]string{
		"1. e4 e5 *":      "never comes into scope; before its last move, 1...e5, the position is out of scope",
		`[Event "x"] *`:   "no moves",
		blunders + "\n\n": "ends with 56.c4",
	} {
		from := GamePly(0)
		if strings.Contains(text, "FEN") {
			from = 200
		}
		if _, err := Reviewable(game(t, text, 1), from); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestOnlyACertainLossIsABlunder(t *testing.T) {
	for _, test := range []struct {
		before, after endgame.Result
		want          endgame.Mark
	}{
		{white, draw, endgame.DropsHalf},
		{white, endgame.BlackOrDraw, endgame.DropsHalf},
		{white, endgame.WhiteOrDraw, endgame.DropsQuarter},
		{endgame.WhiteOrDraw, endgame.BlackOrDraw, endgame.DropsQuarter},
		{white, endgame.Unknown, endgame.NoMark},
		{endgame.Unknown, black, endgame.NoMark},
		{draw, draw, endgame.NoMark},
	} {
		if got := drop(test.before, test.after, board.White); got != test.want {
			t.Errorf("%v to %v: got %v, want %v", test.before, test.after, got, test.want)
		}
	}
}

func TestPublishedTurns(t *testing.T) {
	if !*long {
		t.Skip("needs -long")
	}
	text, err := os.ReadFile(refdata.Path(t, "endgames/paper-games.pgn"))
	if err != nil {
		t.Fatal(err)
	}
	const six = "71...Kh8 72.Qe5+ 76...Qa3+ 82.Qe3 85...Kh8 87.h6"
	for _, test := range []struct {
		name       string
		game       int
		from, want string
	}{{"Karpov", 2, "66", "66...Bb7"}, {"Vidit", 3, "70", six}, {"Vidit", 3, "60", "60.f5 " + six}} {
		t.Run(test.name+" from "+test.from, func(t *testing.T) {
			r := review(t.Context(), t, game(t, string(text), test.game), test.from)
			if got := turns(r); got != test.want {
				t.Errorf("got %s, want %s; %d of %d plies are decided", got, test.want, r.Decided(), len(r.Plies))
			}
		})
	}
}
