package endgames

import (
	"slices"
	"strings"

	"chesslab/engine/answer"
	"chesslab/engine/movetree"
	"chesslab/tui/internal/frame"
	"chesslab/tui/internal/look"
	"chesslab/tui/report"
	endreport "chesslab/tui/report/endgame"
)

// timeline draws the result after each move of the current line: blocks for results and dots for
// estimates, as high as White stands. A click goes to the move.
func (t *Tab) timeline(width, height int) string {
	const label, widestStep = "  Game ", 3
	nodes := t.book.At.End().Path()
	if len(nodes) == 1 || height < 1 {
		return ""
	}
	th, current := t.env.Theme, slices.Index(nodes, t.book.At)
	cells := min(width-len(label), widestStep*len(nodes))
	first := func(cell int) int { return cell * len(nodes) / cells }

	var strip strings.Builder
	marked := false
	for cell := range cells {
		// In a long game a cell stands for several moves.
		from, to := first(cell), max(first(cell+1), first(cell)+1)
		glyph, tone := t.level(t.book.Value(nodes[to-1]))
		if slices.ContainsFunc(nodes[from:to], func(n *movetree.Node) bool { return n.Mark() == movetree.Blunder }) {
			tone = report.Bad
		}
		if !marked && from <= current && current < to {
			glyph, tone, marked = th.Glyph("◆", "^"), report.Accent, true
		}
		strip.WriteString(th.Toned(tone, glyph))
	}
	line := th.Muted.Render(label) + t.env.Region(strip.String(), frame.Mouse{Click: func(x, _ int) { t.visit(nodes[first(min(max(x, 0), cells-1))]) }})
	legend := th.Muted.Render(th.Glyph("█ 1-0  ▄ draw  ▁ 0-1  ⣿⣤⣀ estimates", "+ 1-0  = draw  - 0-1  '~, estimates"))
	switch {
	case height > 1:
		return look.Stack(line, look.Line(strings.Repeat(" ", len(label))+legend, width))
	case len(label)+cells+40 <= width:
		return look.Spread(line, legend, width)
	}
	return line
}

func (t *Tab) level(v answer.Value) (glyph string, tone report.Tone) {
	th := t.env.Theme
	share, estimated, known := endreport.WhiteShare(v)
	levels, tone := th.Glyph("▁▄█", "-=+"), report.Muted // in black or white they would suggest a side
	switch {
	case !known:
		return th.Glyph("·", "."), report.Muted
	case estimated:
		levels, tone = th.Glyph("⣀⣀⣤⣶⣿", ",,~''"), report.Violet
	}
	glyphs := []rune(levels)
	return string(glyphs[min(int(share*float64(len(glyphs))), len(glyphs)-1)]), tone
}
