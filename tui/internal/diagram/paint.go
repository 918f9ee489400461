package diagram

import (
	"cmp"
	"image/color"
	"strings"

	"chesslab/engine/board"
	"chesslab/tui/internal/look"
	"chesslab/tui/report"
)

// A painter draws one diagram. With fewer than 256 colours it shades half the squares, and the men are letters.
type painter struct {
	*Diagram
	Scale
	th   *look.Theme
	grid *look.Grid
}

// write sets a cell for each rune.
func (p *painter) write(x, y int, text string, pen look.Pen) {
	for _, r := range text {
		p.grid.Set(x, y, string(r), pen)
		x++
	}
}

func touches(move board.Move, s board.Square) bool {
	return move != board.Move{} && (s == move.From || s == move.To)
}

func (p *painter) shadeOf(s board.Square) shade {
	tint := p.Marks[s].Tint
	switch {
	case p.Picked.Has(s):
		tint = Violet
	case tint != NoTint:
	case p.check.Has(s):
		tint = scarlet
	case touches(p.Best, s):
		tint = Teal
	case touches(p.Last, s):
		tint = yellow
	default:
		return squares(p.th)[board.LightSquares>>s&1]
	}
	return tints[tint][board.LightSquares>>s&1]
}

// symbol is a square's own, or where the best move ends an arrow in its direction.
func (p *painter) symbol(s board.Square) string {
	if p.Marks[s].Symbol != "" || !touches(p.Best, s) || s != p.Best.To {
		return p.Marks[s].Symbol
	}
	fromX, fromY := p.Middle(p.Best.From, p.Flipped)
	toX, toY := p.Middle(s, p.Flipped)
	return p.th.Glyph(string([]rune("↖↑↗← →↙↓↘")[4+3*cmp.Compare(toY, fromY)+cmp.Compare(toX, fromX)]), "*")
}

func (p *painter) drawSquare(s board.Square) {
	x, y := p.Middle(s, p.Flipped)
	left, top := x-p.w/2, y-p.h/2
	man, occupied := p.Men.PieceAt(s)
	symbol, signs := p.symbol(s), look.Pen{Bold: true}

	fill, ground := " ", look.Pen{}
	switch {
	case p.th.Rich():
		ground.Bg = p.shadeOf(s)
		signs.Fg, signs.Bg = inks[board.Black], ground.Bg
	case p.h == 1:
		p.write(x, y, [2]string{":", "."}[board.LightSquares>>s&1], ground)
		fill = ""
	case board.LightSquares.Has(s) == p.th.Dark: // on a dark background it is ink that looks light
		fill, ground.Fg = p.th.Glyph("░", "."), p.th.Ink(report.Muted)
	}
	for row := range p.h {
		p.write(left, top+row, strings.Repeat(fill, p.w), ground)
	}

	if occupied {
		p.drawMan(x, y, man, ground)
	} else if symbol != "" && p.h > 1 {
		p.write(x-1, y, "   ", signs)
	}
	if before, after := p.brackets(s); before != "" {
		p.write(left, y, before, signs)
		p.write(left+p.w-1, y, after, signs)
	}
	switch {
	case symbol == "":
	case !occupied:
		p.write(x, y, symbol, signs)
	case p.h > 2:
		p.write(left+p.w-1, top, symbol, signs)
	default:
		p.write(x+1, y, symbol, signs)
	}
}

// drawMan draws a man around the middle of its square.
func (p *painter) drawMan(x, y int, man board.Piece, ground look.Pen) {
	letter, ink := string(man.Letter()), look.Pen{Fg: inks[man.Color], Bg: ground.Bg}
	switch {
	case !p.th.Rich() || p.th.ASCII:
		p.drawLetter(x, y, letter, man.Color)
	case p.h > 2:
		for row, line := range pictures[p.h][man.Role] {
			p.write(x-p.w/2, y-p.h/2+row, line, ink)
		}
	default:
		// Both sides have the solid figurines. The variation selector keeps the pawn from becoming an emoji.
		p.grid.Set(x, y, [...]string{"♟\ufe0e", "♞", "♝", "♜", "♛", "♚"}[man.Role], ink)
	}
}

// drawLetter sets a letter on a tile of its army's colour, since P and p are much alike.
func (p *painter) drawLetter(x, y int, letter string, side board.Color) {
	tile := look.Pen{Bold: true, Fg: inks[side.Other()], Bg: inks[side]}
	if !p.th.Rich() {
		tile = look.Pen{Bold: true, Reverse: p.th.Dark == (side == board.White)}
	}
	switch {
	case p.h == 1:
		p.write(x, y, letter, tile)
	case p.h < 4:
		p.write(x-1, y, " "+letter+" ", tile)
	default:
		above, beside, below := "     ", " ", "     "
		if !p.th.Rich() && !tile.Reverse {
			above, beside, below = p.th.Glyph("╭───╮", "+---+"), p.th.Glyph("│", "|"), p.th.Glyph("╰───╯", "+---+")
		}
		p.write(x-2, y-1, above, tile)
		p.write(x-2, y, beside+" "+letter+" "+beside, tile)
		p.write(x-2, y+1, below, tile)
	}
}

// brackets stand beside the cursor, and in place of the colours that are missing.
func (p *painter) brackets(s board.Square) (before, after string) {
	switch {
	case p.Cursor.Has(s):
		return "[", "]"
	case p.th.Rich():
	case p.Picked.Has(s):
		return "<", ">"
	case p.check.Has(s):
		return "!", "!"
	case touches(p.Best, s) && s == p.Best.From:
		return "{", "}"
	case touches(p.Last, s):
		return "(", ")"
	}
	return "", ""
}

// drawSeams ends each rank halfway through a row.
func (p *painter) drawSeams() {
	for column := range 8 {
		var above color.Color
		for row := range 9 {
			half, seam := "▀", look.Pen{Fg: above}
			if row < 8 {
				half, seam = "▄", look.Pen{Fg: p.shadeOf(squareIn(column, row, p.Flipped)), Bg: above}
			}
			p.write(labelWidth+column*p.w, 2*row, strings.Repeat(half, p.w), seam)
			above = seam.Fg
		}
	}
}
