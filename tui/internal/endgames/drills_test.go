package endgames

import (
	"os"
	"path/filepath"
	"testing"
	"time"

	"chesslab/engine/board"
	"chesslab/engine/train"
	"chesslab/tui/internal/apptest"
)

// trainingOn keeps the progress in a file, on a day in March.
func trainingOn(path string, day int) func(*Options) {
	return func(o *Options) {
		o.Train, o.Progress = true, train.File(path)
		o.Now = func() time.Time { return time.Date(2026, 3, day, 12, 0, 0, 0, time.UTC) }
	}
}

func TestALessonIsFailedRepeatedAndSpacedOut(t *testing.T) {
	path := filepath.Join(t.TempDir(), "training.json")
	s := open(t, "", trainingOn(path, 1))
	s.Shows("Nothing is due", "Lucena", "Vančura").Press("enter").Settle().Shows("Your move: win with White", "The queen's mate", "1 of 11").Lacks("cannot mate alone")
	s.Press("i").Shows("cannot mate alone").Press("i").Shows("move the queen on g1")
	s.click(board.G1, board.G6).Shows("1.Qg6?? gives the win away, as it is", "Not passed. Due again tomorrow.", "1 of 12")
	s.Press("r").Settle()
	s.click(board.G1, board.G7).Shows("Checkmate. You win!", "Not passed").Press("enter").Settle().Shows("Stalemate is the only danger", "2 of 12")
	s.answer("t", "Kg6").answer("t", "Qg7").Shows("Passed.").Lacks("Due again").Press("esc").LineShows("▸ Basic mates", "1/11 +1d 50%")

	s = open(t, "", trainingOn(path, 2))
	s.Shows("1 drill is due today").Press("enter").Settle().Shows("win with Black")
	s.answer("t", "Qb2").Shows("Passed. Due again in 6 days.").Press("enter").Shows("Nothing is due").LineShows("▸ Basic mates", "2/11 +6d 67%")
	s.Press("c").Shows("due in 6 days", "passed", "new").Press("esc", "x", "y").Shows("0/11")
}

func TestASlipIsRefutedOnTheBoard(t *testing.T) {
	s := open(t, "8/8/4k3/8/8/4K3/4P3/8 w", trainingOn("", 1))
	s.answer("t", "Kd3").Shows("takes the opposition and draws", "refutation")
	x, y := s.cell(board.D5)
	replied := s.Cell(x, y)
	if s.Press("left"); s.Cell(x, y) == replied {
		t.Error("the reply was not on the board")
	}
	s.Press("a").Settle().Shows("Draw (proven)", "1.Kd3").Press("home").Settle().Press("right").Settle().Shows("1.Kd3?? gives the win away")
}

func TestACoachsFileAndRandomPositions(t *testing.T) {
	if testing.Short() {
		t.Skip("slow under the race detector")
	}
	apptest.InFolder(t, map[string]string{"week.epd": "8/3k4/8/8/3K4/3P4/8/8 b - - id \"Face the king\";\n8/8 w\n"})
	s := open(t, "", trainingOn("", 1))
	s.answer("F", "week.epd").Shows("Face the king", "hold the draw with Black", "no drill from line 2")
	s.answer("t", "Kd6").Shows("for 14 more moves").Press("n").LineShows("▸ week.epd", "0/1")
	s.answer("R", "KQQvKQQ").Shows("at most 5 men").Press("ctrl+u").Type("kpk").Press("enter", "up", "enter").Settle()
	s.Shows("Random KPvK, easy", "Your move: win").Press("n").Settle().Shows("Random KPvK, easy", "Your move: win")
	s.Press("esc", "esc", "P").Settle().Shows("You play", "Fine 70")
}

func TestABrokenProgressFileIsNamedAndKept(t *testing.T) {
	path := apptest.WriteFile(t, "training.json", "{")
	s := open(t, "", trainingOn(path, 1))
	s.Shows("not a file of training progress").Press("enter").Settle()
	s.answer("t", "Qg7").Shows("your progress is not saved")
	if text, err := os.ReadFile(path); err != nil || string(text) != "{" {
		t.Errorf("the file holds %q, %v", text, err)
	}
}

func TestThereAreAtMostSixViews(t *testing.T) {
	if views := open(t, blunders+blunders).tab.Views(); len(views) > 6 {
		t.Errorf("%d views", len(views))
	}
}

func TestWhyNumbersTheCorrespondingSquares(t *testing.T) {
	if testing.Short() {
		t.Skip("slow under the race detector")
	}
	s := open(t, "")
	s.Press("w").Settle().Shows("1 2 3 Corresponding squares").LineShows("Kc4", "Kc4 Kb6 1").LineShows("Kc2 ", "Kc2 Kb8 5")
}
