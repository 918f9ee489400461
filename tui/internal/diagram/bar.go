package diagram

import (
	"math"
	"strings"

	"chesslab/tui/internal/look"
)

// A Bar shows who stands better: solid for a result, and hatched for an estimate. The zero Bar is not drawn.
type Bar struct {
	Shown     bool
	White     float64 // White's share, from 0 to 1
	Estimated bool
}

func (p *painter) drawBar() {
	if !p.Bar.Shown {
		return
	}
	const white, black, between shade = 0xe4e4e4, 0x3a3a3a, 0x808080
	x, rows := labelWidth+8*p.w+1, p.rows()
	halves := int(math.Round(p.Bar.White * float64(2*rows)))
	for row := range rows { // from White's side
		y, filled := rows-1-row, min(max(halves-2*row, 0), 2)
		if p.Flipped {
			y = row
		}
		var fill string
		with := look.Pen{Fg: white, Bg: black}
		switch {
		case filled == 0 && !p.th.Rich():
			fill = p.th.Glyph("·", ".")
		case filled == 0:
			fill = " "
		case p.Bar.Estimated:
			fill, with.Bg = p.th.Glyph("▒", "~"), between
		case filled == 1 && p.Flipped:
			fill = p.th.Glyph("▀", "=")
		case filled == 1:
			fill = p.th.Glyph("▄", "=")
		default:
			fill = p.th.Glyph("█", "#")
		}
		if !p.th.Rich() {
			with = look.Pen{}
		}
		p.write(x, y, strings.Repeat(fill, barWidth-1), with)
	}
	label := p.th.Glyph("  ≈", "  ~")
	if !p.Bar.Estimated {
		label = [...]string{"0-1", p.th.Glyph("½-½", "1/2"), "1-0"}[int(math.Round(2*p.Bar.White))]
	}
	p.write(x-1, rows, label, look.Pen{Bold: !p.Bar.Estimated})
}
