package review

import (
	"context"
	"flag"
	"os"
	"strings"
	"testing"
	"time"

	"chesslab/assets/testdata/refdata"
	"chesslab/engine/answer"
	"chesslab/engine/board"
	"chesslab/engine/endgame"
	"chesslab/engine/movetree"
	"chesslab/engine/search"
)

var long = flag.Bool("long", false, "also review the games that take minutes")

func newSources(t *testing.T) *answer.Sources {
	t.Helper()
	sources := answer.Open(answer.Config{})
	t.Cleanup(func() { sources.Close() })
	return sources
}

func decided(r Review) (n int) {
	for _, ply := range r.Plies {
		if ply.Decided() {
			n++
		}
	}
	return n
}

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
	nodes, err := Nodes(g, first)
	if err != nil {
		t.Fatal(err)
	}
	r, err := Run(ctx, newSources(t), nodes, Options{Request: answer.Request{UsualDepths: true}})
	if err != nil {
		t.Fatal(err)
	}
	return r
}

// turns lists the moves marked "??" between decided results.
func turns(r Review) string {
	var labels []string
	for _, ply := range r.Plies {
		if ply.Played.Mark == answer.DropsHalf && ply.Decided() {
			labels = append(labels, ply.Node.Label())
		}
	}
	return strings.Join(labels, " ")
}

func TestReviewMarksTheGameAndSurvivesExport(t *testing.T) {
	g := game(t, blunders, 1)
	r := review(t.Context(), t, g, "1")
	if got := turns(r); got != "50.Kd2 50...Kg7" || decided(r) != 13 || r.Stopped != endgame.NotStopped {
		t.Errorf("turns %q, %d decided, stopped %q", got, decided(r), r.Stopped)
	}
	r.Annotate()
	text := g.PGN()
	for _, want := range []string{"50. Kd2 $4 {chesslab: Draw (proven)}", "(50. Kc2 $3 {chesslab: White wins (proven), DTZ", "pM]}"} {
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
	nodes, err := Nodes(game(t, blunders, 1), 0)
	if err != nil {
		t.Fatal(err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	r, err := Run(ctx, newSources(t), nodes, Options{Progress: func(so Review, _ board.Position, _ endgame.Progress) {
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
	nodes, err := Nodes(game(t, `[FEN "5k2/8/8/8/8/8/8/3K4 w"] `+strings.Repeat("Kc2 Kg8 Kd1 Kf8 ", snapshotPlies), 1), 0)
	if err != nil {
		t.Fatal(err)
	}
	snapshots := map[*Ply]bool{}
	r, err := Run(t.Context(), newSources(t), nodes, Options{Progress: func(so Review, _ board.Position, _ endgame.Progress) {
		snapshots[&so.Plies[0]] = true
	}})
	// There is a pass for the tables at hand, and one for the details.
	if err != nil || decided(r) != len(nodes)-1 || len(snapshots) < 2 || len(snapshots) > 2*snapshotPlies {
		t.Errorf("%d snapshots, %d plies decided, %v", len(snapshots), decided(r), err)
	}
}

func TestCancelledReviewClaimsNothing(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if r := review(ctx, t, game(t, blunders, 1), "1"); r.Stopped != endgame.StoppedByCancel || decided(r) != 0 || turns(r) != "" {
		t.Errorf("got %+v", r)
	}
}

func TestGamesThatCannotBeReviewed(t *testing.T) {
	for text, want := range map[string]string{
		`[Event "x"] *`:   "no moves",
		blunders + "\n\n": "ends with 56.c4",
	} {
		from := GamePly(0)
		if strings.Contains(text, "FEN") {
			from = 200
		}
		if _, err := Nodes(game(t, text, 1), from); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestAWholeGameIsEstimatedFromMoveOne(t *testing.T) {
	nodes, err := Nodes(game(t, "1. e4 e5 2. Qh5 Nc6 3. Qxe5+ Nxe5 4. Nf3 Qh4 5. a3 Bc5 6. b3 Qxf2+ *", 1), 0)
	if err != nil {
		t.Fatal(err)
	}
	r, err := Run(t.Context(), newSources(t), nodes, Options{Request: answer.Request{Effort: answer.Effort{Time: 20 * time.Millisecond}}})
	if err != nil || len(r.Plies) != 12 {
		t.Fatalf("%d plies, %v", len(r.Plies), err)
	}
	for _, ply := range r.Plies {
		if ply.After.Estimate == nil || ply.Played.Mark == answer.DropsHalf || ply.After.Result != endgame.Unknown {
			t.Errorf("%s: %+v", ply.Node.Label(), ply.Played)
		}
	}
	if first, queen := r.Plies[0], r.Plies[4]; first.Doubt > Inaccuracy || queen.Doubt != Blunder || queen.Preferred() == "" {
		t.Errorf("1.e4 is %q, and 3.Qxe5+ %q for %q", first.Doubt, queen.Doubt, queen.Preferred())
	}
	r.Annotate()
	if text := nodes[5].Analysis; nodes[5].Mark() != 0 || !strings.Contains(text, "Estimate -") || !strings.Contains(text, "probably a blunder") {
		t.Errorf("glyph %v, and %q", nodes[5].Mark(), text)
	}
}

func TestOnlyACertainLossIsMarked(t *testing.T) {
	node := game(t, blunders, 1).Root.Next()
	with := func(r endgame.Result) (a answer.Answer) {
		a.Position, a.Result = node.Parent().Position(), r
		return a
	}
	const white, black, draw = endgame.WhiteWins, endgame.BlackWins, endgame.Draw
	for results, want := range map[[2]endgame.Result]answer.Mark{
		{white, draw}: answer.DropsHalf, {white, endgame.BlackOrDraw}: answer.DropsHalf,
		{white, endgame.WhiteOrDraw}: answer.NoMark, {endgame.WhiteOrDraw, endgame.BlackOrDraw}: answer.NoMark, {endgame.WhiteOrDraw, draw}: answer.NoMark,
		{white, endgame.Unknown}: answer.NoMark, {endgame.Unknown, black}: answer.NoMark, {draw, draw}: answer.NoMark,
	} {
		if got := judge(with(results[0]), node, with(results[1])).Played.Mark; got != want {
			t.Errorf("%v: got %v, want %v", results, got, want)
		}
	}

	nodes := node.End().Path()
	var r Review
	for i, results := range [][2]endgame.Result{{white, white}, {white, endgame.Unknown}, {endgame.Unknown, draw}, {draw, draw}} {
		r.Plies = append(r.Plies, judge(with(results[0]), nodes[i+1], with(results[1])))
	}
	if gaps := r.Gaps(); len(gaps) != 1 || gaps[0].First.Node != nodes[2] || gaps[0].Last.Node != nodes[3] {
		t.Errorf("gaps %v", gaps)
	}
	r.Plies = []Ply{judge(with(white), nodes[1], with(endgame.BlackOrDraw)), judge(with(endgame.BlackOrDraw), nodes[2], with(draw))}
	if gaps := r.Gaps(); len(gaps) != 0 {
		t.Errorf("a change that a marked move explains is called a gap: %v", gaps)
	}
}

// On Lichess's curve, a level game loses 0.1, 0.2 and 0.3 of its winning chances at 54.5, 110.2 and 168.2 centipawns.
func TestDoubtsBeginAtTheStepsOfLichess(t *testing.T) {
	start := board.Start(board.Standard)
	moves := start.LegalMoves()
	before := answer.Answer{Position: start, Opinion: &answer.Estimate{Line: moves[:1]}}
	for lost, want := range map[search.Score]Doubt{-50: NoDoubt, 54: NoDoubt, 55: Inaccuracy, 110: Inaccuracy, 111: Mistake, 168: Mistake, 169: Blunder, 900: Blunder} {
		after := answer.Answer{Position: start.Play(moves[1]), Opinion: &answer.Estimate{Score: -lost}}
		if got := Doubted(before, moves[1], after); got != want {
			t.Errorf("%d centipawns: got %q, want %q", lost, got, want)
		}
	}
}

func TestTheBestLineCarriesItsTries(t *testing.T) {
	sources, request := newSources(t), answer.Request{Detail: answer.WithTries}
	start := game(t, `[FEN "8/8/1KP5/3r4/8/8/8/k7 w"] *`, 1).Root.Position()
	a, err := sources.Ask(t.Context(), answer.Game{start}, request)
	if err != nil {
		t.Fatal(err)
	}
	line, err := BestLine(t.Context(), sources, a, request)
	if text := strings.Join(strings.Fields(line.PGN()), " "); err != nil || !strings.Contains(text, "(3... Rd4+") || !strings.Contains(text, "6. c8=R $1") {
		t.Errorf("%v\n%s", err, text)
	}
}

func FuzzFrom(f *testing.F) {
	f.Add("70b")
	f.Fuzz(func(t *testing.T, text string) {
		if from, err := ParseFrom(text); err == nil && from < 0 {
			t.Errorf("ply %d", from)
		}
	})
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
				t.Errorf("got %s, want %s; %d of %d plies are decided", got, test.want, decided(r), len(r.Plies))
			}
		})
	}
}
