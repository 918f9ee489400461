package train

import (
	"context"
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"chesslab/engine/answer"
	"chesslab/engine/answer/answertest"
	"chesslab/engine/board"
	"chesslab/engine/chessfile"
	"chesslab/engine/endgame"
	"chesslab/engine/explain"
)

const (
	onlyKc2 = "5k2/8/8/8/8/2P5/8/3K4 w"
	onlyKe6 = "8/4k3/8/8/4K3/4P3/8/8 b"
)

// A sitting runs an attempt's questions to their end.
type sitting struct {
	*Attempt
	t       *testing.T
	sources *answer.Sources
	hasty   bool
}

func sit(t *testing.T, sources *answer.Sources, a *Attempt) sitting {
	return sitting{a, t, sources, false}.settle()
}

func drillOf(t *testing.T, fen string) *Attempt {
	return Begin(Drill{Position: answertest.Position(t, fen)})
}

func (s sitting) settle() sitting {
	for s.Asks() {
		// The player moves on as soon as the tables allow, as a quick one does in the app.
		ctx, enough := context.WithCancel(s.t.Context())
		found, err := s.Question()(ctx, s.sources, func(so answer.Answer, _ endgame.Progress) {
			if s.hasty && s.Stage == ToMove && isJudged(so) && (so.Result == endgame.Draw || s.followsKey() || len(so.Metrics()) > 0) {
				time.AfterFunc(depthsGrace, enough)
			}
		})
		enough()
		if err != nil {
			s.t.Fatal(err)
		}
		s.Learn(found, true)
	}
	return s
}

func (s sitting) play(san string) sitting {
	move, err := s.Last().ParseMove(san)
	if err != nil {
		s.t.Fatal(err)
	}
	s.Play(move)
	return s.settle()
}

// playWell plays the moves that the hints would give.
func (s sitting) playWell() sitting {
	for s.Stage == ToMove {
		s.Play(s.choice().Move)
		s.settle()
	}
	return s
}

func (s sitting) want(stage Stage, quality Quality, graded bool) {
	s.t.Helper()
	if got, has := s.Grade(); s.Stage != stage || has != graded || graded && got != quality {
		s.t.Errorf("%s: stage %d with grade %d (%v), want %d with %d (%v)", s.Last().FEN(), s.Stage, got, has, stage, quality, graded)
	}
}

func TestAWinEndsWithThePromotionAndAFreeGameWithMate(t *testing.T) {
	if testing.Short() {
		t.Skip("plays a whole game")
	}
	sources := answertest.Sources(t)
	s := sit(t, sources, drillOf(t, "4k3/8/4K3/4P3/8/8/8/8 w"))
	s.want(ToMove, 0, false)
	if s.playWell().want(Reached, perfect, true); s.Goal() != Win || s.Last().Material() != "KQvK" || s.Game.Ending() != "" {
		t.Errorf("ends in %s", s.Last().FEN())
	}
	s = sit(t, sources, PlayOut(s.Game[0], board.White))
	if s.playWell().want(Over, 0, false); s.Game.Ending() != "checkmate" {
		t.Errorf("ends in %s", s.Last().FEN())
	}
}

func TestEveryLessonIsPassedByFollowingItsHints(t *testing.T) {
	if !*long {
		t.Skip("needs -long")
	}
	sources := answertest.Sources(t)
	for _, d := range Course() {
		t.Run(d.Theme+"/"+d.Origin, func(t *testing.T) {
			s := sitting{Begin(d), t, sources, true}.settle().playWell()
			s.want(Reached, perfect, true)
			t.Logf("%d plies, to %s", len(s.Moves), s.Last().FEN())
		})
	}
}

func TestADrawIsHeld(t *testing.T) {
	if testing.Short() {
		t.Skip("plays a whole game")
	}
	s := sit(t, answertest.Sources(t), drillOf(t, onlyKe6)).playWell()
	if s.want(Reached, perfect, true); s.Goal() != Hold || len(s.Moves) > 2*HoldMoves {
		t.Errorf("the goal is %v, after %d plies", s.Goal(), len(s.Moves))
	}
}

func TestASlipFailsTheDrillWhateverFollows(t *testing.T) {
	s := sit(t, answertest.Sources(t), drillOf(t, "7k/8/5K2/8/8/8/8/6Q1 w")).play("Qg6")
	s.want(Slipped, failed, true)
	s.Retry()
	s.settle().play("Qg7").want(Reached, failed, true)
}

func TestAGameThatEndsShortOfTheGoalFailsWithoutASlip(t *testing.T) {
	s := sitting{Attempt: drillOf(t, "7k/8/5K2/8/8/8/8/6Q1 w"), t: t}
	// The position's result is known, but not those of its moves.
	won := answer.Answer{Position: *s.Last()}
	won.Result = endgame.WhiteWins
	s.Learn(won, true)
	s.Play(board.Move{From: board.G1, To: board.G6})
	s.Learn(answer.Answer{Position: *s.Last()}, true)
	if s.want(Over, failed, true); s.Slips != 0 {
		t.Errorf("%d slips", s.Slips)
	}
}

func TestAWinGoesOnWhileTheOpponentIsAboutToPromote(t *testing.T) {
	for fen, want := range map[string]bool{"Q7/8/8/8/8/6p1/7k/K7 w": true, "Q7/8/8/8/8/8/6pk/K7 w": false} {
		a := drillOf(t, "8/8/P7/8/6p1/7k/8/K7 w")
		if a.goal, a.Game = Win, append(a.Game, answertest.Position(t, fen)); a.isDone() != want {
			t.Errorf("%s: done is %v", fen, !want)
		}
	}
}

func TestHintsComeInStepsAndCostAPointEach(t *testing.T) {
	sources := answertest.Sources(t)
	for steps, want := range []string{"", "There is a mate in 1.", "move the queen on g1", "Qg7#", "Qg7#"} {
		s := sit(t, sources, drillOf(t, "7k/8/5K2/8/8/8/8/6Q1 w"))
		for range steps {
			s.AskHint()
		}
		if text, squares := s.Hint(); !strings.Contains(text, want) || squares.Count() != min(max(steps-1, 0), 2) {
			t.Errorf("step %d gives %q and %d squares", steps, text, squares.Count())
		}
		s.play("Qg7").want(Reached, perfect-Quality(min(steps, 3)), true)
	}
}

func TestAMoveWaitsForTheResult(t *testing.T) {
	s := sitting{drillOf(t, onlyKc2), t, answertest.Sources(t), false}
	if s.Play(board.Move{From: board.D1, To: board.D2}); s.Stage != Checking {
		t.Errorf("stage %d", s.Stage)
	}
	s.settle().want(Slipped, failed, true)
}

func TestTheTablesSetTheGoalAndTheSide(t *testing.T) {
	sources := answertest.Sources(t)
	if s := sit(t, sources, Begin(Drill{Position: answertest.Position(t, onlyKe6), Goal: Win})); s.Goal() != Hold {
		t.Errorf("the goal is %v", s.Goal())
	}
	if s := sit(t, sources, drillOf(t, "8/8/4k3/8/4K3/4P3/8/8 b")); s.Goal() != Win || s.Side != board.White || len(s.Moves) != 1 {
		t.Errorf("%v has to %v after %v", s.Side, s.Goal(), s.Moves)
	}
}

func TestAWrongKeyIsNeitherHintedNorPlayed(t *testing.T) {
	d, err := parseDrill(onlyKc2, "win", "Kd2")
	s := sit(t, answertest.Sources(t), Begin(d))
	if got := s.choice().SAN; err != nil || got != "Kc2" {
		t.Errorf("got %s, %v", got, err)
	}
}

func TestNothingIsGradedByAnEstimate(t *testing.T) {
	sources := answer.Open(answer.Config{Use: answer.Set(0).With(answer.Engine, true)})
	defer sources.Close()
	s := sit(t, sources, Begin(Drill{Position: answertest.Position(t, "6k1/5ppp/8/8/2n1b3/8/r7/3R2KB b"), Goal: Win}))
	if !s.Unchecked() {
		t.Error("the moves pass for checked")
	}
	s.play("Ra3").want(Over, 0, false)
}

func TestADisguiseKeepsTheResultAndTheKey(t *testing.T) {
	solver := answertest.Solver(t)
	for _, d := range Course() {
		seen := map[board.Position]bool{}
		for tries := range 4 {
			disguised := d.Disguised(tries)
			p, q := d.Position, disguised.Position
			if seen[q] = true; tries == 0 && p != q {
				t.Errorf("%s is disguised the first time", d.Origin)
			}
			if p.Material() == "KPvK" {
				values, _, err := solver.Verdicts(t.Context(), []board.Position{q}, endgame.Request{})
				if goal, _ := GoalOf(values[0].Result, q.Turn()); err != nil || goal != d.Goal {
					t.Errorf("%s: %s is to %v, %v", d.Origin, q.FEN(), goal, err)
				}
			}
			for i, move := range disguised.key {
				if !q.IsLegal(move) || len(q.LegalMoves()) != len(p.LegalMoves()) {
					t.Fatalf("%s: %v in %s", d.Origin, move, q.FEN())
				}
				p, q = p.Play(d.key[i]), q.Play(move)
			}
		}
		if len(seen) < 2 || endgame.IsSmall(&d.Position) && len(seen) < 4 {
			t.Errorf("%s has %d looks", d.Origin, len(seen))
		}
	}
	passing := Drill{Position: answertest.Position(t, "8/8/8/1pP5/8/k7/8/K7 w - b6")}.Disguised(1).Position
	if got := passing.EPD(); got != "7k/8/7K/8/5pP1/8/8/8 b - g3" {
		t.Errorf("got %s", got)
	}
}

func TestRandomDrillsHaveTheirGoalAndGetHarder(t *testing.T) {
	if testing.Short() {
		t.Skip("solves some hundreds of positions")
	}
	sources := answertest.Sources(t)
	for name, goal := range map[string]Goal{"KPvK": Win, "k v kp": Hold} {
		material, err := ParseMaterial(name)
		if err != nil {
			t.Fatal(err)
		}
		var hardness [Hard + 1]float64
		for seed := range uint64(3) {
			for level := range Hard + 1 {
				d, err := Random(t.Context(), sources, material, level, rand.New(rand.NewPCG(seed, 0)))
				if err != nil {
					t.Fatal(err)
				}
				a := answertest.Analyse(t, sources, d.Position)
				keepers, _ := explain.Keepers(a)
				if got, _ := GoalOf(a.Result, d.Position.Turn()); got != goal || d.Goal != goal || goal == Hold && len(keepers) == len(a.Moves) {
					t.Errorf("%s: %s is to %v", name, d.Position.FEN(), got)
				}
				hardness[level] += float64(len(a.Moves)) / float64(len(keepers))
			}
		}
		if hardness[Hard] <= hardness[Easy] {
			t.Errorf("%s: moves for each good one: %v", name, hardness)
		}
	}
	dead, _ := ParseMaterial("KNvK")
	if _, err := Random(t.Context(), sources, dead, Easy, rand.New(rand.NewPCG(1, 0))); err == nil || !strings.Contains(err.Error(), "KNvK") {
		t.Errorf("got %v", err)
	}
}

func TestACoachsFile(t *testing.T) {
	input, _ := chessfile.Parse(`[Event "Week 1"] [FEN "` + onlyKc2 + `"] {Go to b5.} 1. Kc2 Ke7 *` + "\n\n[Event \"Whole\"]\n1. e4 *\n\n" + `[FEN "` + onlyKc2 + `"] 1. Kc5 *`)
	drills, leftOut := FromFile(input, "club.pgn")
	if len(drills) != 1 || len(leftOut) != 2 || !strings.Contains(leftOut[0].Error(), "game 2: it has no FEN tag") || !strings.Contains(leftOut[1].Error(), "illegal") {
		t.Fatal(drills, leftOut)
	}
	if d := drills[0]; d.Idea != "Go to b5." || len(d.key) != 2 || d.Theme != "club.pgn" || d.Disguised(1).Position != d.Position {
		t.Errorf("got %+v", d)
	}
	input, _ = chessfile.Parse(onlyKe6 + " - - id \"Face him\";\nnonsense\n7k/6Q1/5K2/8/8/8/8/8 b\n" + onlyKc2)
	if drills, leftOut = FromFile(input, "a.epd"); len(drills) != 2 || len(leftOut) != 2 || drills[0].Origin != "Face him" || drills[1].Origin != "a.epd, line 4" {
		t.Error(drills, leftOut)
	}
}

func FuzzParseMaterial(f *testing.F) {
	for _, name := range []string{"KRPvKR", "kq vs kr", "KPK", "KQQQvKQ", "RvK"} {
		f.Add(name)
	}
	f.Fuzz(func(t *testing.T, name string) {
		if m, err := ParseMaterial(name); err == nil {
			if again, err := ParseMaterial(m.String()); err != nil || len(m) > 5 || again.String() != m.String() {
				t.Errorf("%v reads back as %v, %v", m, again, err)
			}
		}
	})
}
