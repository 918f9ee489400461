package chessboard

import (
	"strconv"

	"chesslab/engine/board"
	"chesslab/stats/report"
	"chesslab/tui/internal/canvas"
	"chesslab/tui/internal/theme"
)

// A look is how much the terminal can show.
type look uint8

const (
	shaded look = iota
	mono        // too few colours for squares: dots for the dark ones, letters for the men
)

func lookOf(th *theme.Theme) look {
	if th.Wash(report.Good) == "" {
		return mono
	}
	return shaded
}

// Square colours, dark then light. They are all mid-tones, so that both armies stand out
// without outlines, and entries of the 256-colour cube, so that each pair stays a pair there.
var (
	plainSquare = [2]string{"#87875f", "#afaf87"}
	lastSquare  = [2]string{"#af8700", "#d7af5f"}
	tonedSquare = map[report.Tone][2]string{
		report.Good:   {"#00875f", "#5faf5f"},
		report.Bad:    {"#af5f5f", "#d75f5f"},
		report.Warn:   {"#af5f00", "#d7875f"},
		report.Accent: {"#5f87af", "#87afd7"},
		report.Teal:   {"#008787", "#5fafaf"},
		report.Violet: {"#875faf", "#af87d7"},
		report.Muted:  {"#767676", "#949494"},
	}
	checkSquare = "#ff0000"
)

func ink(th *theme.Theme, side board.Color) theme.Style {
	return th.Foreground([2]string{"#ffffff", "#000000"}[side])
}

// glyph uses the solid figurines for both armies. The selector keeps the pawn from becoming an emoji.
func glyph(th *theme.Theme, man board.Piece) string {
	return th.Glyph([6]string{"♟\ufe0e", "♞", "♝", "♜", "♛", "♚"}[man.Role], string(man.Letter()))
}

type painter struct {
	*Board
	scale
	c     *canvas.Canvas
	area  canvas.Rect
	look  look
	seams bool
}

// at returns the square in a column and row of the screen.
func (p *painter) at(column, row int) board.Square {
	if p.Flipped {
		return board.SquareAt(7-column, row)
	}
	return board.SquareAt(column, 7-row)
}

func (p *painter) place(s board.Square) canvas.Rect {
	column, row := s.File(), 7-s.Rank()
	if p.Flipped {
		column, row = 7-column, 7-row
	}
	return canvas.Rect{X: p.area.X + labelWidth + column*p.w, Y: p.area.Y + row*p.h, W: p.w, H: p.h}
}

func (p *painter) set(x, y int, text string, style theme.Style) {
	if p.area.Contains(x, y) {
		p.c.Set(x, y, text, style)
	}
}

func (p *painter) colour(s board.Square) string {
	light := int(board.LightSquares >> s & 1)
	toned, marked := tonedSquare[p.Marks[s].Tone]
	switch {
	case p.Picked.Has(s):
		return tonedSquare[report.Violet][light]
	case marked:
		return toned[light]
	case p.Cursor.Has(s):
		return tonedSquare[report.Accent][light]
	case p.Check.Has(s):
		return checkSquare
	case p.LastMove.Has(s):
		return lastSquare[light]
	}
	return plainSquare[light]
}

func (p *painter) drawSquare(s board.Square) {
	th, place := p.c.Theme, p.place(s)
	x, y := place.X+(p.w-1)/2, place.Y+p.h/2
	man, occupied := p.Men.PieceAt(s)
	symbol := p.Marks[s].Symbol

	var ground, signs theme.Style
	if p.look == mono {
		signs = th.Tone(p.Marks[s].Tone)
		p.shade(s, occupied || symbol != "")
	} else {
		ground = th.Background(p.colour(s))
		signs = ground + ink(th, board.Black)
		p.c.Fill(place.Intersect(p.area), " ", ground)
	}

	markX, markY := x, y
	if occupied {
		markX = x + 1
		switch picture := pictures[p.h][man.Role]; {
		case p.look == mono:
			p.drawLetter(x, y, man)
		case picture == nil || th.ASCII:
			p.set(x, y, glyph(th, man), ground+ink(th, man.Color)+theme.Style(th.Glyph("", string(theme.Bold))))
		default:
			p.drawPicture(place, picture, ground+ink(th, man.Color))
			markX, markY = place.X+p.w-1, place.Y
		}
	}
	if left, right := p.brackets(s); left != "" {
		reach := min((p.w-1)/2, 2)
		from, to := x-reach, x+max(reach, 1)
		if markY != y || p.look == shaded && p.h > 2 {
			from, to = place.X, place.X+p.w-1
		}
		if from != x {
			p.set(from, y, left, signs+theme.Bold)
		}
		p.set(to, y, right, signs+theme.Bold)
	}
	if symbol != "" {
		p.set(markX, markY, symbol, signs+theme.Bold)
	}
}

// drawLetter draws a man without colour. P and p are much alike, so the army
// whose colour is not the background's stands on a tile in reverse.
func (p *painter) drawLetter(x, y int, man board.Piece) {
	style := theme.Bold
	if p.c.Theme.Dark == (man.Color == board.White) {
		style += theme.Reverse
		if p.h > 1 {
			p.set(x-1, y, " ", style)
			p.set(x+1, y, " ", style)
		}
	}
	p.set(x, y, string(man.Letter()), style)
}

// brackets stand beside the cursor, and in place of the colours that are missing.
func (p *painter) brackets(s board.Square) (left, right string) {
	switch {
	case p.Cursor.Has(s):
		return "[", "]"
	case p.look == shaded:
	case p.Picked.Has(s):
		return "<", ">"
	case p.Check.Has(s):
		return "!", "!"
	case p.LastMove.Has(s):
		return "(", ")"
	}
	return "", ""
}

// shade marks a dark square without colour, and leaves room around what stands on it.
func (p *painter) shade(s board.Square, busy bool) {
	th, place := p.c.Theme, p.place(s)
	switch {
	case p.h == 1 && !busy:
		p.set(place.X+(p.w-1)/2, place.Y, [2]string{":", "."}[board.LightSquares>>s&1], "")
	case p.h > 1 && !board.LightSquares.Has(s):
		p.c.Fill(place.Intersect(p.area), th.Glyph("░", "."), "")
		if busy {
			p.c.Fill(canvas.Rect{X: place.X + (p.w-1)/2 - 1, Y: place.Y + p.h/2, W: 3, H: 1}.Intersect(p.area), " ", "")
		}
	}
}

// drawSeams centres the men on squares two rows high, by ending each rank halfway through a row.
func (p *painter) drawSeams() {
	th := p.c.Theme
	for row := range 9 {
		for column := range 8 {
			half, style := "▄", theme.Style("")
			if row < 8 {
				style = th.Foreground(p.colour(p.at(column, row)))
			}
			if row == 8 {
				half, style = "▀", th.Foreground(p.colour(p.at(column, 7)))
			} else if row > 0 {
				style += th.Background(p.colour(p.at(column, row-1)))
			}
			seam := canvas.Rect{X: p.area.X + labelWidth + column*p.w, Y: p.area.Y + 2*row, W: p.w, H: 1}
			p.c.Fill(seam.Intersect(p.area), half, style)
		}
	}
}

func (p *painter) drawLabels() {
	below := p.area.Y + 8*p.h
	if p.seams {
		below++
	}
	for i := range 8 {
		s := p.at(i, i)
		place := p.place(s)
		p.set(p.area.X, place.Y+p.h/2, strconv.Itoa(s.Rank()+1), p.c.Theme.Muted)
		p.set(place.X+(p.w-1)/2, below, s.String()[:1], p.c.Theme.Muted)
	}
}

// quadrants is indexed by the lit quarters of a cell: 1 and 2 above, 4 and 8 below.
var quadrants = [16]string{" ", "▘", "▝", "▀", "▖", "▌", "▞", "▛", "▗", "▚", "▐", "▜", "▄", "▙", "▟", "█"}

func (p *painter) drawPicture(place canvas.Rect, rows picture, style theme.Style) {
	for y := range place.H {
		for x := range place.W {
			lit := 0
			for quarter := range 4 {
				if rows[2*y+quarter/2][2*x+quarter%2] == '#' {
					lit |= 1 << quarter
				}
			}
			p.set(place.X+x, place.Y+y, quadrants[lit], style)
		}
	}
}
