package notebook

import (
	"strings"
	"testing"

	"chesslab/engine/answer/answertest"
	"chesslab/engine/board"
	"chesslab/engine/endgame"
	"chesslab/engine/gallery"
	"chesslab/engine/movetree"
)

func TestMain(m *testing.M) { answertest.Main(m) }

func TestAFindingMarksTheMovesAndStartsTheNext(t *testing.T) {
	p := answertest.Position(t, "5k2/8/8/8/8/2P5/8/3K4 w")
	b := OfPosition(gallery.Item{Position: p})
	first := b.Found()
	b.Learn(b.At, first, Finding{Answer: answertest.Analyse(t, answertest.Sources(t), p), Finished: true})
	if b.Learn(b.At, first, Finding{Finished: true}); first.Result != endgame.WhiteWins {
		t.Error("an answer that says less replaced the result")
	}
	added := b.Extend([]board.Move{{From: board.D1, To: board.D2}})
	if _, slipped := b.Slip(); !added || !slipped || b.At.Mark() != movetree.Blunder || b.Found().Result != endgame.Draw || b.Value(b.At).Result != endgame.Draw {
		t.Errorf("after Kd2: %+v", b.Found())
	}
	if b.Forget(); b.Found().Result != endgame.Unknown {
		t.Error("a finding outlives its settings")
	}
}

func TestARepeatedPositionHasAFindingOfItsOwn(t *testing.T) {
	// Both ways lead to one position at one move number, but only the first has been there before.
	start := answertest.Position(t, "5k2/8/8/8/8/2P5/8/3K4 w")
	b := OfPosition(gallery.Item{Position: start})
	follow := func(moves string) *Finding {
		b.At = b.Game.Root
		for san := range strings.FieldsSeq(moves) {
			move, err := new(b.At.Position()).ParseMove(san)
			if err != nil {
				t.Fatal(err)
			}
			b.Extend([]board.Move{move})
		}
		return b.Found()
	}
	const repeating, roundabout = "Kc2 Ke7 Kd1 Kf8 Kc2 Ke7", "Kc1 Kf7 Kb1 Ke8 Kc2 Ke7"
	first, other := follow(repeating), follow(roundabout)
	if first.Position != other.Position || first == other || follow(repeating) != first {
		t.Error("a finding must go with the moves that led to it")
	}
}

func TestMarksFromTheFileStandUntilTheSettingsChange(t *testing.T) {
	p := answertest.Position(t, "5k2/8/8/8/8/2P5/8/3K4 w")
	game := movetree.New(p)
	played := game.Root.Play(board.Move{From: board.D1, To: board.D2})
	played.Analysis = "from the file"
	b, found := OfGame(game, ""), answertest.Analyse(t, answertest.Sources(t), p)
	if b.Annotate(game.Root, found); !b.CameMarked() || played.Analysis != "from the file" {
		t.Errorf("the file's mark became %q", played.Analysis)
	}
	b.Forget()
	if b.Annotate(game.Root, found); played.Mark() != movetree.Blunder {
		t.Errorf("the move is still marked %q", played.Analysis)
	}
}

func TestLimitsFollowTheirMenAndHaveTheirOwnFindings(t *testing.T) {
	b := OfPosition(gallery.Item{Position: answertest.Position(t, "5k2/8/8/8/8/2P5/8/3K4 w")})
	free := b.Found()
	if b.SetLimits([]endgame.Limit{{Man: board.D1, Squares: endgame.Rectangle(board.C1, board.D2)}}); b.Found() == free {
		t.Error("the finding ignores the limits")
	}
	if b.Extend([]board.Move{{From: board.D1, To: board.C2}}); len(b.Limits()) != 1 || b.Limits()[0].Man != board.C2 {
		t.Errorf("got %v", b.Limits())
	}
}
