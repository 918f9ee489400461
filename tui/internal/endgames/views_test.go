package endgames

import (
	"strings"
	"testing"

	"chesslab/engine/board"
	"chesslab/engine/endgame"
	"chesslab/tui/internal/apptest"
)

func TestReviewPicksAGameAndJumpsBetweenMistakes(t *testing.T) {
	s := open(t, "[White \"Ada\"]\n\n1. e4 Ke6 *\n\n"+blunders)
	s.Shows("Ada", "王小明", "Cannot be read").Press("enter").Shows("line 3: 1...Ke6: illegal move")
	s.Press("/").Type("wolfe").Press("enter", "enter").Settle()
	s.Shows("The result changed with 50.Kd2?? and 50...Kg7??", "The game move by move", "depth conceded")
	s.LineShows("1-0 → draw", "50.Kd2?? 1-0 → draw Kc2")
	for _, step := range [][2]string{{">", "50.Kd2"}, {">", "50...Kg7"}, {"n", "51...Kg6"}, {"<", "50...Kg7"}, {"left", "50.Kd2"}} {
		s.Press(step[0])
		s.wantAt(step[1])
	}
	s.answer("B", "soon").Shows("with its unit").Press("esc")
	s.Press("enter").Settle().Shows("50.Kd2??", "(50.Kc2!!", "Draw (proven)")
}

func TestWhyTintsAndListsZugzwangs(t *testing.T) {
	s := open(t, keySquares)
	s.Press("w").Settle().Shows("If the white king stood on", "Mutual zugzwangs")
	if got := s.tab.why.squares; got.Results[board.D1] != endgame.WhiteWins || got.Results[board.E1] != endgame.Draw {
		t.Errorf("d1 gives %v and e1 %v, want a win and a draw", got.Results[board.D1], got.Results[board.E1])
	}
	s.click(board.E1).Shows("Draw (proven)")
	s.Press("tab").Settle().Shows("If the white pawn stood on")
	s.Press("enter").Settle().Shows("Mutual zugzwang in KPvK", "Zugzwang. With Black to move: White wins")
	s.Press("z").Shows("Deepest wins").Press("enter").Settle().Shows("Deep win in KPvK", "White wins (proven)")
}

func TestWhySaysWhenThereIsNothingToWaitFor(t *testing.T) {
	open(t, sixteenMen, brief).Press("w").Settle().Shows("This needs a solved position")
}

func TestHelpListsOnlyKeysThatWork(t *testing.T) {
	s := openIn(t, apptest.Looks()[3], keySquares)
	s.Press("?").Shows("go to the start or the end").Lacks("first, last")
	s.Press("esc", "b", "?").Shows("put a white man down").Lacks("promote the variation")
}

func TestACommentWithoutSpacesWraps(t *testing.T) {
	open(t, keySquares).answer("#", strings.Repeat("王", 40)+"終").Shows("終")
}

func TestPlayHidesEvaluationsAndTellsOfASlip(t *testing.T) {
	s := open(t, keySquares)
	s.Press("P").Settle().Shows("You play", "Your move").Lacks("wins", "Wins", "DTZ")
	s.answer("t", "Kd2").Shows("1.Kd2?? gives the win away")
	s.Press("r").Settle().Press("i").Shows("Only one move wins").Press("i").Shows("move the king on d1").Press("i").Shows("Hint: Kc2")
	s.Press("d", "enter", "up", "left", "enter").Settle().Shows("1.Kc2 K", "Your move", "Slips: 1")
	s.Press("s").Settle().Shows("1.Kc2", "Your move", "h        g")
	s.Press("a").Settle().Shows("1.Kc2!!")

	s = open(t, "k7/8/1K6/8/8/8/8/7R w")
	s.Press("P")
	s.click(board.H1, board.H8).Shows("Checkmate. You win!")
}

func TestPlayOutOfScopeIsLabelledUnproven(t *testing.T) {
	s := open(t, "6k1/5ppp/8/8/2n1b3/8/r7/3R2KB b")
	s.Press("P").Settle().Shows("Unproven")
	s.answer("t", "Ra3").Settle().Shows("2.Rd8#", "You lose")
}

func TestLimitsOnTheBoardAndTyped(t *testing.T) {
	s := open(t, "8/8/4k3/8/4K3/4P3/8/8 w")
	s.Shows("Draw (proven)").Press("c")
	s.click(board.E3).Shows("The white pawn on e3 is frozen")
	s.click(board.E3).Lacks("is frozen")
	s.click(board.E6, board.F6).Press("right", "right", "up", "up", "r", "enter").Settle()
	s.Shows("black king on e6 keeps to 10 squares", "White wins (constrained)")
	s.answer("t", "a1").Shows("no man on a1").Press("esc", "esc", "right").Settle().Shows("keeps to 10 squares")
	s.Press("w").Settle().Shows("ignore").Press("esc").Settle()
	s.Press("c", "X").Settle().Lacks("keeps to")
}

func TestEditorChecksAsItGoes(t *testing.T) {
	s := open(t, keySquares)
	s.Press("b", "c").Shows("White has no king").Press("enter").Shows("Error")
	s.Press("K", "up", "k").Shows("the kings stand next to")
	s.Press("up", "k", "down", "down", "down", "P").Settle().Shows("Legal. The solver can work out KPvK", "Cost: under a second")
	s.Press("N")
	s.click(board.A1, board.B1, board.C1).Shows("The solver can work out")
	s.click(board.D1).Shows("Legal. An engine", "Out of scope")
	s.ClickOn("Eraser")
	s.click(board.A1, board.B1, board.D1, board.C1).Press("P", "P", "up", "up", "right", "right", "P", "t", "enter").Settle()
	s.Shows("8/8/4k3/8/4K3/4P3/8/8 b - - 0 1", "White wins (proven)")
}

func TestGalleryOpensSavesAndDeletes(t *testing.T) {
	s := open(t, "8/8/8/8/8/k7/7P/K7 w")
	s.answer("S", "My ending").Type("Run.").Press("enter").Shows("Saved My ending")
	s.Press("g").WaitFor("Takes ").Press("down", "down", "down").Shows("Whoever moves must give way")
	s.Press("enter").Settle().Shows("Opposition", "Draw (proven)", "Zugzwang")
	s.Press("g", "end").Shows("* My ending", "Run.").Press("x", "y").Lacks("My ending")
}

func TestAFileOfPositionsIsListed(t *testing.T) {
	s := open(t, "8/8/8 w\n"+`5k2/8/8/8/8/2P5/8/3K4 w - - id "mine";`)
	s.Shows("broken", "mine").Press("down", "enter").Settle().Shows("White wins")
	s.Press("g").Shows("Lucena", "input").Lacks("broken").Press("tab").Shows("broken").Lacks("Lucena")
}
