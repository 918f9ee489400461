// Package chessboard draws a chess board that scales with its place: letters or figurines
// on small squares, and block pictures on large ones.
package chessboard

import (
	"chesslab/engine/board"
	"chesslab/stats/report"
	"chesslab/tui/internal/canvas"
	"chesslab/tui/internal/theme"
)

// Mark is what a square shows besides its man. The symbol, one cell wide, says without
// colour what the tone says with it.
type Mark struct {
	Tone   report.Tone
	Symbol string
}

// Board is one picture of a board.
type Board struct {
	Men     board.Setup
	Flipped bool // Black is at the bottom

	LastMove board.Bitboard
	Check    board.Bitboard
	Picked   board.Bitboard // men in hand, or about to move
	Cursor   board.Bitboard
	Marks    [64]Mark

	Clicked func(board.Square) // may be nil
}

// Of returns the picture of a position, with its check and the move that led to it, if any.
func Of(p board.Position, last board.Move) Board {
	b := Board{Men: p.Setup()}
	if last != (board.Move{}) {
		b.LastMove = last.From.Bitboard() | last.To.Bitboard()
	}
	if p.InCheck() {
		b.Check = p.King(p.Turn()).Bitboard()
	}
	return b
}

// A scale is the size of a square in cells.
type scale struct{ w, h int }

// scales keeps squares about as wide as they are high, largest first.
var scales = []scale{{10, 5}, {8, 4}, {6, 3}, {5, 2}, {3, 1}, {2, 1}}

const labelWidth = 2

// size includes the labels. Squares two rows high need one row more: see drawSeams.
func (s scale) size() (w, h int) {
	if s.h == 2 {
		return labelWidth + 8*s.w, 8*s.h + 2
	}
	return labelWidth + 8*s.w, 8*s.h + 1
}

func fit(width, height int) scale {
	for _, s := range scales {
		if w, h := s.size(); w <= width && h <= height {
			return s
		}
	}
	return scales[len(scales)-1]
}

// Size returns the size of the largest board that fits, or of the smallest if none does.
func Size(width, height int) (w, h int) { return fit(width, height).size() }

// Draw draws the largest board that fits, from the top left of area.
func (b *Board) Draw(c *canvas.Canvas, area canvas.Rect) {
	p := painter{Board: b, c: c, area: area, scale: fit(area.W, area.H), look: lookOf(c.Theme)}
	p.seams = p.h == 2 && p.look != mono && !c.Theme.ASCII
	for square := range (^board.Bitboard(0)).Squares() {
		p.drawSquare(square)
		if b.Clicked != nil {
			c.OnClick(p.place(square).Intersect(area), func(_, _ int) { b.Clicked(square) })
		}
	}
	if p.seams {
		p.drawSeams()
	}
	p.drawLabels()
}

// Step returns the square next to s on the screen, or s itself at the edge.
func Step(s board.Square, right, down int, flipped bool) board.Square {
	if flipped {
		right, down = -right, -down
	}
	return board.SquareAt(min(max(s.File()+right, 0), 7), min(max(s.Rank()-down, 0), 7))
}

// Swatch returns a man on a small square, three cells wide, for a line of text.
func Swatch(th *theme.Theme, man board.Piece) string {
	if lookOf(th) == mono {
		return " " + string(man.Letter()) + " "
	}
	return (th.Background(plainSquare[man.Color]) + ink(th, man.Color)).Render(" " + glyph(th, man) + " ")
}
