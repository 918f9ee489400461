package chessboard

import (
	"strings"
	"testing"

	"github.com/charmbracelet/x/ansi"
	"github.com/muesli/termenv"

	"chesslab/engine/board"
	"chesslab/stats/report"
	"chesslab/tui/internal/canvas"
	"chesslab/tui/internal/theme"
)

func draw(b Board, th theme.Theme, w, h int) (*canvas.Canvas, string) {
	c := &canvas.Canvas{Theme: &th}
	b.Draw(c, c.Reset(w, h))
	return c, ansi.Strip(c.String())
}

func TestEveryMarkShowsWithoutColour(t *testing.T) {
	p, _ := board.ParseFEN("R3k3/8/8/8/8/8/4p3/K7 b - - 0 1")
	b := Of(p, board.Move{From: board.A5, To: board.A8})
	b.Cursor, b.Picked = board.H1.Bitboard(), board.E2.Bitboard()
	b.Marks[board.E7] = Mark{report.Good, "+"}
	_, got := draw(b, theme.New(termenv.Ascii, true, true), 26, 9)
	want := strings.Join([]string{
		"8 (R) :  .  : !k! :  .  : ",
		"7  :  .  :  .  +  .  :  . ",
		"6  .  :  .  :  .  :  .  : ",
		"5 (:) .  :  .  :  .  :  . ",
		"4  .  :  .  :  .  :  .  : ",
		"3  :  .  :  .  :  .  :  . ",
		"2  .  :  .  : <p> :  .  : ",
		"1  K  .  :  .  :  .  : [.]",
		"   a  b  c  d  e  f  g  h ",
	}, "\n")
	if got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}

func TestClicksFindTheirSquaresAtEverySize(t *testing.T) {
	for _, s := range scales {
		for flipped, want := range map[bool]board.Square{false: board.B6, true: board.G3} {
			b, got := Of(board.Start(board.Standard), board.Move{}), board.NoSquare
			b.Flipped, b.Clicked = flipped, func(s board.Square) { got = s }
			w, h := s.size()
			c, _ := draw(b, theme.New(termenv.TrueColor, true, false), w, h)
			if c.Click(labelWidth+s.w+s.w/2, 2*s.h+s.h/2); got != want {
				t.Errorf("%v, flipped %v: clicked %v, want %v", s, flipped, got, want)
			}
		}
	}
}

func TestPicturesFillTheirSquares(t *testing.T) {
	for _, s := range scales[:len(pictures)] {
		for role, rows := range pictures[s.h] {
			if len(rows) != 2*s.h || len(strings.Join(rows, "")) != 4*s.w*s.h {
				t.Errorf("the %v does not fit squares of %v", board.Role(role), s)
			}
		}
	}
}

func TestStaysInsideItsPlace(t *testing.T) {
	th := theme.New(termenv.TrueColor, true, false)
	c := &canvas.Canvas{Theme: &th}
	c.Reset(30, 12)
	b := Of(board.Start(board.Standard), board.Move{})
	b.Draw(c, canvas.Rect{W: 9, H: 4})
	for y, line := range strings.Split(c.String(), "\n") {
		if blank := len(line) - len(strings.TrimRight(line, " ")); blank < 21 || y >= 4 && blank < 30 {
			t.Errorf("row %d is drawn outside: %q", y, line)
		}
	}
}
