// Package diagram draws a chess board and its evaluation bar, as large as their place allows:
// with letters or figurines on small squares, and with block pictures on large ones.
package diagram

import (
	"strconv"

	"chesslab/engine/board"
	"chesslab/tui/internal/look"
	"chesslab/tui/report"
)

// A Mark is what a square shows besides its man. The symbol, of one cell or on an empty square two, says without colour what the tint says with it.
type Mark struct {
	Tint   Tint
	Symbol string
}

// Diagram is one picture of a board.
type Diagram struct {
	Men     board.Setup
	Flipped bool // Black is at the bottom

	Last, Best            board.Move
	check, Picked, Cursor board.Bitboard
	Marks                 [64]Mark
	Bar                   Bar
}

// Of returns the diagram of a position, with its check and the move that led to it, if any.
func Of(p board.Position, last board.Move) Diagram {
	d := Diagram{Men: p.Setup(), Last: last}
	if p.InCheck() {
		d.check = p.King(p.Turn()).Bitboard()
	}
	return d
}

// A Scale is the size of a square in cells. Widths are odd, so that a square has a middle.
type Scale struct{ w, h int }

// scales keeps squares about as wide as they are high, largest first.
var scales = []Scale{{13, 6}, {11, 5}, {9, 4}, {7, 3}, {5, 2}, {3, 1}}

const (
	labelWidth = 2
	barWidth   = 3 // with the gap before it
)

// Fit returns the largest scale that fits, or the smallest if none does.
func Fit(width, height int) Scale {
	for _, s := range scales {
		if w, h := s.Size(); w <= width && h <= height {
			return s
		}
	}
	return scales[len(scales)-1]
}

// Size includes the labels and the bar.
func (s Scale) Size() (w, h int) { return labelWidth + 8*s.w + barWidth, s.rows() + 1 }

// rows is the height of the squares. Those of two rows are set half a row down, which centres their men.
func (s Scale) rows() int {
	if s.h == 2 {
		return 8*s.h + 1
	}
	return 8 * s.h
}

// SquareAt returns the square at a cell of the diagram.
func (s Scale) SquareAt(x, y int, flipped bool) (board.Square, bool) {
	if x -= labelWidth; x < 0 || x >= 8*s.w || y < 0 || y >= s.rows() {
		return board.NoSquare, false
	}
	return squareIn(x/s.w, min(y/s.h, 7), flipped), true
}

// Middle returns the cell in the middle of a square.
func (s Scale) Middle(square board.Square, flipped bool) (x, y int) {
	column, row := square.File(), 7-square.Rank()
	if flipped {
		column, row = 7-column, 7-row
	}
	return labelWidth + column*s.w + s.w/2, row*s.h + s.h/2
}

func squareIn(column, row int, flipped bool) board.Square {
	if flipped {
		return board.SquareAt(7-column, row)
	}
	return board.SquareAt(column, 7-row)
}

// Step returns the square next to s on the screen, or s itself at the edge.
func Step(s board.Square, right, down int, flipped bool) board.Square {
	if flipped {
		right, down = -right, -down
	}
	return board.SquareAt(min(max(s.File()+right, 0), 7), min(max(s.Rank()-down, 0), 7))
}

// Render returns lines of the scale's size.
func (d *Diagram) Render(scale Scale, th *look.Theme) string {
	w, h := scale.Size()
	p := painter{d, scale, th, look.NewGrid(w, h)}
	for square := range (^board.Bitboard(0)).Squares() {
		p.drawSquare(square)
	}
	if scale.h == 2 && th.Rich() && !th.ASCII {
		p.drawSeams()
	}
	label := look.Pen{Fg: th.Ink(report.Muted)}
	for i := range 8 {
		square := squareIn(i, i, d.Flipped)
		x, y := scale.Middle(square, d.Flipped)
		p.grid.Set(0, y, strconv.Itoa(square.Rank()+1), label)
		p.grid.Set(x, h-1, square.String()[:1], label)
	}
	p.drawBar()
	return p.grid.String()
}

// Swatch returns a man on a square of three cells, for a line of text.
func Swatch(man board.Piece, th *look.Theme) string {
	p, ground := painter{Scale: Scale{3, 1}, th: th, grid: look.NewGrid(3, 1)}, look.Pen{}
	if th.Rich() {
		ground.Bg = squares(th)[man.Color]
	}
	p.write(0, 0, "   ", ground)
	p.drawMan(1, 0, man, ground)
	return p.grid.String()
}
