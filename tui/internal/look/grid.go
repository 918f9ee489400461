package look

import (
	"image/color"
	"strings"

	uv "github.com/charmbracelet/ultraviolet"
	"github.com/charmbracelet/x/ansi"
)

// Pen is the style of one cell of a [Grid]. A nil colour is the terminal's own.
type Pen struct {
	Fg, Bg        color.Color
	Bold, Reverse bool
}

func (p Pen) style() uv.Style {
	style := uv.Style{Fg: p.Fg, Bg: p.Bg}
	if p.Bold {
		style.Attrs |= uv.AttrBold
	}
	if p.Reverse {
		style.Attrs |= uv.AttrReverse
	}
	return style
}

// Grid is a block that is drawn cell by cell, as boards and charts are.
type Grid struct {
	width, height int
	cells         []cell
}

type cell struct {
	glyph   string // empty for a blank
	pen     Pen
	covered bool // by the wide glyph before it
}

// NewGrid returns a blank grid.
func NewGrid(width, height int) *Grid {
	width, height = max(width, 0), max(height, 0)
	return &Grid{width, height, make([]cell, width*height)}
}

// Set draws a glyph that is one cell wide. What falls outside the grid is dropped.
func (g *Grid) Set(x, y int, glyph string, pen Pen) {
	if x < 0 || x >= g.width || y < 0 || y >= g.height {
		return
	}
	at := y*g.width + x
	if g.cells[at].covered {
		g.cells[at-1].glyph = ""
	}
	if x+1 < g.width {
		g.cells[at+1].covered = false
	}
	g.cells[at] = cell{glyph: glyph, pen: pen}
}

// Text draws a clean line of text from a cell rightwards.
func (g *Grid) Text(x, y int, text string, pen Pen) {
	for text != "" && y >= 0 && y < g.height {
		glyph, width := ansi.FirstGraphemeCluster(text, ansi.GraphemeWidth)
		if width > 0 && x >= 0 && x+width <= g.width {
			g.Set(x+width-1, y, "", pen)
			g.Set(x, y, glyph, pen)
			g.cells[y*g.width+x+width-1].covered = width > 1
		}
		text, x = text[len(glyph):], x+width
	}
}

// String returns the grid as styled lines.
func (g *Grid) String() string {
	var out strings.Builder
	out.Grow(4 * len(g.cells))
	sequences := map[Pen]string{{}: ""}
	for y := range g.height {
		if y > 0 {
			out.WriteByte('\n')
		}
		var pen Pen
		for _, c := range g.cells[y*g.width:][:g.width] {
			if c.pen != pen {
				if pen != (Pen{}) {
					out.WriteString(ansi.ResetStyle)
				}
				pen = c.pen
				if _, known := sequences[pen]; !known {
					sequences[pen] = new(pen.style()).String()
				}
				out.WriteString(sequences[pen])
			}
			if out.WriteString(c.glyph); c.glyph == "" && !c.covered {
				out.WriteByte(' ')
			}
		}
		if pen != (Pen{}) {
			out.WriteString(ansi.ResetStyle)
		}
	}
	return out.String()
}
