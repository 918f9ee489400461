package endgames

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"chesslab/engine/answer"
	"chesslab/engine/answer/answertest"
	"chesslab/engine/board"
	"chesslab/engine/chessfile"
	"chesslab/engine/endgame"
	"chesslab/engine/gallery"
	"chesslab/tui/internal/apptest"
	"chesslab/tui/internal/frame"
)

func TestMain(m *testing.M) { answertest.Main(m) }

const (
	keySquares = "5k2/8/8/8/8/2P5/8/3K4 w - - 0 1" // only Kc2 wins
	mateInTwo  = "k7/8/2K5/8/8/8/8/7R w - - 0 1"
	sixteenMen = "8/5p2/3pp2p/p5p1/4Pk2/2p2P1P/P1Kb2P1/1R6 w - - 0 1"
	blunders   = `[White "王小明"]
[Black "Wolfeschlegelsteinhausenbergerdorff, Hubert Blaine"]
[FEN "5k2/8/8/8/8/2P5/8/3K4 w - - 0 50"]

50. Kd2 Kg7 51. Kd3 Kg6 52. Kd4 Kf6 53. Kd5 Ke7 54. Kc6 Kd8 *

`
)

// A session is the tab under test.
type session struct {
	*apptest.App
	t   testing.TB
	tab *Tab
}

func openIn(t testing.TB, look apptest.Look, text string, changes ...func(*Options)) *session {
	t.Helper()
	options := Options{Name: "input", Positions: gallery.File(filepath.Join(t.TempDir(), "positions.json"))}
	options.Sources.Solver.CacheDir, options.Request.Effort.Time = answertest.CacheDir(), 30*time.Millisecond
	for _, change := range changes {
		change(&options)
	}
	if text != "" {
		var err error
		if options.Input, err = chessfile.Parse(text); err != nil {
			t.Fatal(err)
		}
	}
	s := &session{t: t}
	s.App = apptest.OpenIn(t, look, func(env *frame.Env) frame.Tab {
		s.tab = New(env, options)
		return s.tab
	})
	s.Settle()
	return s
}

func open(t testing.TB, text string, changes ...func(*Options)) *session {
	t.Helper()
	return openIn(t, apptest.Looks()[0], text, changes...)
}

// answer presses a key and answers the prompt that it opens.
func (s *session) answer(key, text string) *session {
	s.Press(key, "ctrl+u").Type(text).Press("enter").Settle()
	return s
}

// cell is the middle of a square on the screen, at the size that a test starts with.
func (s *session) cell(square board.Square) (x, y int) {
	x, y = scaleFor(120, 36).Middle(square, s.tab.flipped)
	return x, y + 3
}

func (s *session) click(squares ...board.Square) *session {
	for _, square := range squares {
		s.Click(s.cell(square))
	}
	s.Settle()
	return s
}

func (s *session) drag(from, to board.Square) *session {
	x0, y0 := s.cell(from)
	x1, y1 := s.cell(to)
	s.Drag(x0, y0, x1, y1).Settle()
	return s
}

func (s *session) wantAt(label string) {
	s.t.Helper()
	if got := s.tab.book.At.Label(); got != label {
		s.t.Errorf("at %q, want %q in\n%s", got, label, s.Screen())
	}
}

func TestOpensOnTheFirstOfTheGallery(t *testing.T) {
	s := open(t, "")
	s.Shows("Fine 70", "only Kb1 wins", "White wins (", "Corresponding squares", "1.Kb1 ")
	s.LineShows("▸ Kb1", "Kb1 !! wins")
	s.LineShows("Kb2 ??", "Kb2 ?? draws")
	s.Press("right").Settle().Resize(80, 24).Shows("loses: decided in ≤24")
}

func TestStepsThroughTheBestLine(t *testing.T) {
	s := open(t, mateInTwo)
	s.Press("right", "space", "right", "right").Settle().Shows("Checkmate", "The game is over") // faster than the solver
	end := s.tab.book.At.Label()
	s.Press("left").Settle().Shows("White mates in 1")
	s.Press("home")
	s.wantAt("")
	s.Press("end").Settle()
	s.wantAt(end)
	s.Press("q").WaitUntil("the app to quit, with no work of the user's to lose", func() bool { return s.Quit })
	s = open(t, keySquares)
	s.Press("end").Settle().Shows("Checkmate", "End of the best line")
	open(t, "k7/8/1K6/8/8/8/8/7R w").Press("p").WaitFor("The line ends by checkmate")
}

func TestVariationsAreTypedClickedEditedAndExported(t *testing.T) {
	t.Chdir(t.TempDir())
	s := open(t, keySquares)
	s.answer("t", "Ke3").Shows("1.Ke3: illegal move").Press("esc")
	s.answer("t", "kc2 f8e7").wantAt("1...Ke7")
	s.Press("home")
	s.click(board.D1).Shows("=", "+")
	s.click(board.D2).wantAt("1.Kd2")
	s.Shows("Draw (proven)", "1.Kc2!!", "(1.Kd2??")
	s.answer("#", "too slow {}").Shows("too slow")
	s.Press("J")
	s.wantAt("1.Kc2")
	s.ClickOn("1.Kd2??").Press("u").Shows("(1.Kc2!!")
	s.Press("down", "enter", "x").Settle()
	s.wantAt("1.Kd2")

	s.Press("q").Shows("not saved").Press("n")
	s.Press("g", "enter").Shows("Drop them").Press("n", "esc")
	s.Press("e").Settle().Press("enter", "enter").Settle().Shows("Saved endgame.pgn")
	saved, err := os.ReadFile("endgame.pgn")
	if err != nil || !strings.Contains(string(saved), "1. Kd2 $4 {too slow ()} {chesslab: Draw (proven)} (1. Kc2 $3") {
		t.Fatalf("%v\n%s", err, saved)
	}
	s.Press("m", "down", "enter").Settle() // other settings must not change what the file says
	s.answer("o", "endgame.pgn").Shows("(1.Kc2!!").Press("y", "down", "down", "enter").Settle()
	if s.Clipboard != string(saved) {
		t.Errorf("saved\n%sreopened\n%s", saved, s.Clipboard)
	}
	s.Press("q").WaitUntil("the app to quit, with all saved", func() bool { return s.Quit })
}

func TestAnalysisAfterAFinishedGameIsAVariation(t *testing.T) {
	s := open(t, "[FEN \"k7/8/2K5/8/8/8/8/7R w - - 0 1\"]\n[Result \"1/2-1/2\"]\n\n1. Kb6 1/2-1/2")
	s.Press("enter").Settle().Press("end").Settle().Shows("Checkmate")
	s.Press("home", "end", "right").Settle()
	root := s.tab.book.Game.Root
	if root.End().Label() != "1.Kb6" || len(root.Children()) != 2 || root.Children()[1].End().Label() != "2.Rh8#" {
		t.Errorf("got %s", s.tab.book.Game.PGN())
	}
}

func TestUnderPromotionByClick(t *testing.T) {
	s := open(t, "8/5P1k/5K2/8/8/8/8/8 w")
	s.click(board.F7, board.F8).Shows("Promote to").Press("down", "enter")
	s.wantAt("1.f8=R")
}

func TestCopies(t *testing.T) {
	s := open(t, keySquares)
	if s.Press("y", "enter"); s.Clipboard != keySquares {
		t.Errorf("copied %q", s.Clipboard)
	}
	if s.Press("y", "down", "enter"); s.Clipboard != "https://lichess.org/analysis/standard/5k2/8/8/8/8/2P5/8/3K4_w_-_-_0_1" {
		t.Errorf("copied %q", s.Clipboard)
	}
}

func TestSettings(t *testing.T) {
	s := open(t, keySquares)
	s.Shows("White mates in 22", "mate in 22").Press("m", "down", "down", "enter").Settle().Shows("by DTM, DTZ")
	s.Press("m", "end", "enter", "ctrl+u").Type("C/Q").Press("enter").Shows("Error").Press("backspace").Type("F").Press("enter").Settle().Shows("by DTC")
	s.Press("right").Settle().Shows("by DTF")
	s.Press("d", "enter").Settle().Shows("DTZ", "DTM")
	s.Press("a", "end", "enter").Settle().Shows("Asked only: does Black win?")
	open(t, "8/8/8/4k3/8/8/8/KR6 w - - 90 99").Shows("The 50-move rule spoils this win")
}

func TestBadInputLeavesThePositionStanding(t *testing.T) {
	apptest.InFolder(t, map[string]string{"empty.pgn": "", "notes.txt": "hello", "broken.pgn": "1. e4 e5\n2. Ke3 *"})
	s := open(t, keySquares)
	for name, want := range map[string]string{
		"missing.pgn": "missing.pgn", "empty.pgn": "empty", "notes.txt": "neither PGN nor", "broken.pgn": "line 2: 2.Ke3: illegal move",
		"8/8/8/8/8/8/8/K7 w": "Black has no king",
	} {
		s.answer("o", name).Shows("Error", want, "White wins").Press("esc")
	}
	s.Paste("1. e4 e5 *").Settle().Shows("1...e5", "0 of 2 plies are decided").Press("esc").Settle().Shows("An estimate by", "Out of scope", "pieces besides kings")
}

func TestAFailedSolveKeepsItsPositionAndMoves(t *testing.T) {
	s := open(t, keySquares)
	s.tab.book.SetLimits([]endgame.Limit{{Man: board.A1}})
	s.tab.refresh()
	s.Settle().Shows("no man on a1", "Kc2")
}

func TestALongSolveHasAnEstimateAndCanBeStopped(t *testing.T) {
	s := open(t, sixteenMen, brief)
	s.Shows("≈", "An estimate by", "engine:", "solve on").Press("s").WaitFor("esc cancel").Press("esc").Settle().Shows("Stopped", "solve on", "≈")
}

// brief gives the solver next to no time.
func brief(o *Options) { o.Request.Timeout = time.Millisecond }

func TestAnyPositionOpensAndCanBeSteppedThrough(t *testing.T) {
	s := open(t, "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1")
	s.Shows("≈ ", "Out of scope", "Nf3").Lacks("wins", "draws", "Undecided")
	if s.Press("space", "space").Settle(); len(s.tab.book.At.Path()) != 3 {
		t.Errorf("two steps lead to %q", s.tab.book.At.Label())
	}
	s.Press("end").Settle().Shows("End of the engine's line")
}

func TestTheLineComesWithItsTries(t *testing.T) {
	s := open(t, "8/8/1KP5/3r4/8/8/8/k7 w")
	s.Shows("White mates in 26", "(3...Rd4+").Press("end").Settle().Press("home").Settle().Shows("(3...Rd4+")
}

func TestAFailedSourceIsNamedAndTheRestGoOn(t *testing.T) {
	open(t, keySquares, func(o *Options) { o.Sources.Syzygy = "no-such-folder" }).Shows("no-such-folder", "White mates in 22")
}

func TestClocksAndScoresAreShownAndKept(t *testing.T) {
	s := open(t, `[FEN "`+keySquares+`"] 1. Kc2 {[%eval 4.31] [%clk 0:02:59] The far side.} *`)
	s.Press("esc").Settle().Shows("≈+4.3 [2:59] The far side.").Lacks("%clk")
	if s.answer("#", "Right."); !strings.Contains(s.tab.book.At.Comment, "[%clk 0:02:59]") {
		t.Errorf("the comment is now %q", s.tab.book.At.Comment)
	}
}

func TestStaleCastlingLettersGiveANotice(t *testing.T) {
	open(t, "8/8/4k3/8/4K3/4P3/8/8 w KQkq - 0 1").Shows("Draw", "castling")
}

func TestUnsavedWorkComesBackUnlessItWasGivenUp(t *testing.T) {
	folder := t.TempDir()
	keeping := func(o *Options) { o.Drafts = folder }
	s := open(t, keySquares, keeping)
	s.Press("space").Settle()
	s.answer("#", "the far side")
	open(t, "", keeping).Lacks("Unsaved work") // it is a live app's
	if err := s.tab.Close(); err != nil {
		t.Fatal(err)
	}

	s = open(t, "", keeping)
	s.Shows("Unsaved work on KPvK").Press("enter").Settle().Shows("1.Kc2", "the far side", "* KPvK")
	s.Press("q", "y").WaitUntil("the app to quit", func() bool { return s.Quit })
	if err := s.tab.Close(); err != nil {
		t.Fatal(err)
	}
	open(t, "", keeping).Lacks("Unsaved work")
}

func TestAGameGoesBackIntoItsOwnFile(t *testing.T) {
	apptest.InFolder(t, map[string]string{"games.pgn": "[Event \"First\"]\n\n1. e4 *\n\n" + blunders + "[Event \"Last\"]\n\n1. d4 *\n"})
	s := open(t, "")
	s.answer("o", "games.pgn").Press("down", "enter").Settle().Press("e").Settle()
	s.Press("enter", "ctrl+u").Type("games.pgn").Press("enter").Shows("back in its place").Press("y").Settle()
	saved, err := os.ReadFile("games.pgn")
	for _, want := range []string{"First", "1. e4", "Kd2 $4", "Last", "1. d4"} {
		if err != nil || !strings.Contains(string(saved), want) {
			t.Errorf("no %q in %s (%v)", want, saved, err)
		}
	}
}

func TestEveryViewInEveryLookAndSize(t *testing.T) {
	looks := apptest.Looks()
	if testing.Short() {
		looks = looks[:1]
	}
	for _, look := range looks {
		s := openIn(t, look, blunders)
		for _, step := range [][2]string{{"esc", "Notation"}, {"w", "If the"}, {"esc", ""}, {"c", "Pick a pawn"}, {"esc", ""}, {"b", "Eraser"}, {"esc", ""},
			{"r", "The result changed"}, {"v", "Basic mates"}, {"enter", "Your move"}, {"esc", ""}, {"esc", ""}, {"P", "You play"}, {"v", "Fine 70"}} {
			if s.Press(step[0]); step[1] != "Fine 70" { // the gallery's estimates are not awaited
				s.Settle()
			}
			if step[1] != "" {
				s.AtEverySize(func() { s.Shows(step[1]) })
			}
		}
	}
}

func TestTheBoardKeepsItsPlace(t *testing.T) {
	s := open(t, blunders+blunders)
	s.Press("enter").Settle()
	for _, size := range [][2]int{{80, 24}, {200, 55}} {
		s.Resize(size[0], size[1])
		files := "a" + strings.Repeat(" ", map[int]int{80: 4, 200: 12}[size[0]]) + "b"
		x, y := s.Find(files)
		for range s.tab.pages {
			if gotX, gotY := s.Press("v").Find(files); gotX != x || gotY != y {
				t.Errorf("the board moved in\n%s", s.Screen())
			}
		}
	}
}

func TestMenAreDragged(t *testing.T) {
	s := open(t, keySquares)
	s.drag(board.D1, board.D4).Shows("illegal move")
	s.drag(board.D1, board.C2).wantAt("1.Kc2")
	s.Press("f")
	s.click(board.F8).drag(board.F8, board.E7).wantAt("1...Ke7")
	s.click(board.C2, board.C2, board.B3).wantAt("1...Ke7") // the second click put the king down
}

func TestTheBestLineAndTheTimelineAreClicked(t *testing.T) {
	s := open(t, mateInTwo)
	s.Shows("White mates in 2", "best: 1.K", "1-0").ClickOn("2.R").Settle().Shows("Checkmate", "Game ██████")
	x, y := s.Find("Game █")
	s.Click(x+len("Game "), y)
	s.wantAt("")
}

func TestOtherSourcesTakeOver(t *testing.T) {
	s := open(t, keySquares)
	s.Shows("White mates in 22").Press("space")
	s.tab.SetSources(answer.Config{Use: answer.Set(0).With(answer.Engine, true)}, 30*time.Millisecond)
	s.Press("home").Settle().Shows("White wins or draws", "≈").Lacks("White mates")
}

// allModes has the explorer's modes as views, so that the manual names them.
type allModes struct{ *Tab }

func (m allModes) Views() (views []frame.View) {
	for _, p := range m.pages {
		for _, v := range p.views {
			views = append(views, &page{Tab: m.Tab, name: v.title(), current: v})
		}
	}
	return views
}

func TestManual(t *testing.T) {
	apptest.Open(t, func(env *frame.Env) frame.Tab {
		tab := New(env, Options{Sources: answer.Config{Use: answer.Set(0).With(answer.Engine, true)}})
		tab.play.show()
		return allModes{tab}
	}).CheckManual("../../../docs/endgames.md", "endgames")
}

func TestRandomKeys(t *testing.T) {
	if testing.Short() {
		t.Skip("thousands of frames")
	}
	open(t, keySquares).Monkey(1, 250)
	open(t, blunders).Monkey(2, 250)
	open(t, keySquares, trainingOn("", 1)).Monkey(3, 250)
}

func BenchmarkStep(b *testing.B) {
	s := open(b, "")
	for b.Loop() {
		s.tab.analyst.job.Drop()
		s.tab.book.Forget()
		s.Press("home").Settle().Press("space").Settle()
	}
}

// BenchmarkFirstEstimate is the time from a move to an estimate for the next on screen, with 32 men.
func BenchmarkFirstEstimate(b *testing.B) {
	s := open(b, "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1")
	s.tab.options.Deepening = time.Minute
	for b.Loop() {
		s.tab.analyst.job.Drop()
		s.tab.book.Forget()
		s.tab.book.At = s.tab.book.Game.Root
		s.Press("t").Type("e4").Press("enter").WaitFor("An estimate by")
	}
}

func BenchmarkFrame(b *testing.B) {
	s := open(b, "1k6/1r6/2K5/Q7/8/8/8/8 w")
	s.Resize(200, 55).Press("end").Settle().Press("home").Settle()
	for b.Loop() {
		s.Press("down")
	}
}

func TestADroppedFileOpens(t *testing.T) {
	s := openIn(t, apptest.Looks()[0], mateInTwo)
	s.Paste("'" + apptest.WriteFile(t, "my study.fen", keySquares) + "' ").WaitFor("only Kc2").Lacks("Error")
}

func TestTheBoardCanBeReadBehindAMenu(t *testing.T) {
	s := openIn(t, apptest.Looks()[0], mateInTwo).Resize(200, 55).Settle()
	const x, y, width = 2, 3, 13 // of a8
	before := s.Cell(x, y).Style.Bg
	s.Press("y").Shows("Lichess link")
	if a8, b8 := s.Cell(x, y).Style.Bg, s.Cell(x+width, y).Style.Bg; a8 == nil || b8 == nil || a8 == b8 || a8 == before {
		t.Errorf("a8 went from %v to %v, and b8 is %v", before, a8, b8)
	}
}
