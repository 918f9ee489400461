package diagram

import (
	"cmp"
	"strings"

	"github.com/charmbracelet/x/ansi"

	"chesslab/engine/board"
)

type pen struct {
	ink, ground          shade
	bold, faint, reverse bool
}

type cell struct {
	text string // a space if empty
	pen
}

// writeCells styles each run of cells once.
func writeCells(text *strings.Builder, cells []cell) {
	var now pen
	for _, c := range cells {
		if c.pen != now {
			now = c.pen
			text.WriteString(now.style().String())
		}
		text.WriteString(cmp.Or(c.text, " "))
	}
	if now != (pen{}) {
		text.WriteString(ansi.ResetStyle)
	}
}

func (p pen) style() ansi.Style {
	style := ansi.Style{}.Reset()
	if p.ink != 0 {
		style = style.ForegroundColor(p.ink.color())
	}
	if p.ground != 0 {
		style = style.BackgroundColor(p.ground.color())
	}
	if p.bold {
		style = style.Bold()
	}
	if p.faint {
		style = style.Faint()
	}
	if p.reverse {
		style = append(style, "7")
	}
	return style
}

type painter struct {
	*Diagram
	Scale
	Look
	cells  []cell
	stride int
}

// write sets a cell for each rune. A pen without a ground keeps the one that is there.
func (p *painter) write(x, y int, text string, with pen) {
	for _, r := range text {
		c := &p.cells[y*p.stride+x]
		ground := cmp.Or(with.ground, c.ground)
		c.text, c.pen, c.ground = string(r), with, ground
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
	case p.Check.Has(s):
		tint = scarlet
	case touches(p.Best, s):
		tint = Teal
	case touches(p.Last, s):
		tint = yellow
	default:
		return p.Colours.squares()[board.LightSquares>>s&1]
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
	return p.glyph(string([]rune("↖↑↗← →↙↓↘")[4+3*cmp.Compare(toY, fromY)+cmp.Compare(toX, fromX)]), "*")
}

func (p *painter) drawSquare(s board.Square) {
	x, y := p.Middle(s, p.Flipped)
	left, top := x-p.w/2, y-p.h/2
	man, occupied := p.Men.PieceAt(s)
	symbol, signs := p.symbol(s), pen{bold: true}

	fill, ground := " ", pen{}
	switch {
	case !p.Mono:
		ground.ground, signs.ink = p.shadeOf(s), inks[board.Black]
	case p.h == 1:
		p.write(x, y, [2]string{":", "."}[board.LightSquares>>s&1], pen{})
		fill = ""
	case !board.LightSquares.Has(s):
		fill, ground.faint = p.glyph("░", "."), true
	}
	for row := range p.h {
		p.write(left, top+row, strings.Repeat(fill, p.w), ground)
	}

	if occupied {
		p.drawMan(x, y, man)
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
		p.write(left+p.w-1, y, symbol, signs)
	}
}

// drawMan draws a man around the middle of its square.
func (p *painter) drawMan(x, y int, man board.Piece) {
	letter, ink := string(man.Letter()), pen{ink: inks[man.Color]}
	switch {
	case p.Mono || p.ASCII:
		p.drawLetter(x, y, letter, man.Color)
	case p.h > 2:
		for row, line := range pictures[p.h][man.Role] {
			p.write(x-p.w/2, y-p.h/2+row, line, ink)
		}
	default:
		// Both armies have the solid figurines. The selector keeps the pawn from becoming an emoji.
		p.write(x, y, " ", ink)
		p.cells[y*p.stride+x].text = [...]string{"♟\ufe0e", "♞", "♝", "♜", "♛", "♚"}[man.Role]
	}
}

// drawLetter sets a letter on a tile of its army's colour, since P and p are much alike.
func (p *painter) drawLetter(x, y int, letter string, side board.Color) {
	tile := pen{bold: true, ink: inks[side.Other()], ground: inks[side]}
	if p.Mono {
		tile = pen{bold: true, reverse: p.Dark == (side == board.White)}
	}
	switch {
	case p.h == 1:
		p.write(x, y, letter, tile)
	case p.h < 4:
		p.write(x-1, y, " "+letter+" ", tile)
	default:
		above, beside, below := "     ", " ", "     "
		if p.Mono && !tile.reverse {
			above, beside, below = p.glyph("╭───╮", "+---+"), p.glyph("│", "|"), p.glyph("╰───╯", "+---+")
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
	case !p.Mono:
	case p.Picked.Has(s):
		return "<", ">"
	case p.Check.Has(s):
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
		var above shade
		for row := range 9 {
			half, seam := "▀", pen{ink: above}
			if row < 8 {
				half, seam = "▄", pen{ink: p.shadeOf(squareIn(column, row, p.Flipped)), ground: above}
			}
			for x := range p.w {
				p.cells[2*row*p.stride+labelWidth+column*p.w+x] = cell{half, seam}
			}
			above = seam.ink
		}
	}
}
