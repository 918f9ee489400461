package piecestab

import (
	"slices"

	"chesslab/stats/report"
	"chesslab/tui/internal/canvas"
	"chesslab/tui/internal/widget"
)

// cautions lists the warnings and the bad games.
func (t *Tab) cautions() []string {
	lines := slices.Clone(t.shown.study.Warnings)
	for _, problem := range t.shown.study.Problems {
		lines = append(lines, problem.String())
	}
	return lines
}

// A scroller is how far the list of cautions has been moved, and whether it needs moving.
type scroller struct {
	top       int
	overflows bool
}

func (s *scroller) scroll(rows int) { s.top = max(s.top+rows, 0) }

// drawGames draws the Games view: the counts, and under them what went wrong.
func (t *Tab) drawGames(c *canvas.Canvas, area canvas.Rect) {
	tableArea, rest := area.Top(min(t.tableHeight(area.W), max(area.H-4, 0)))
	t.drawTable(c, tableArea)
	inside := c.Box(rest, "Warnings, and the first bad games", false)
	var lines []string
	for _, caution := range t.cautions() {
		lines = append(lines, canvas.Wrap(caution, inside.W)...)
	}
	if len(lines) == 0 {
		widget.Placeholder(c, inside, "Every game was read without trouble.")
	}
	s, hidden := &t.cautionList, max(len(lines)-inside.H, 0)
	s.top, s.overflows = min(s.top, hidden), hidden > 0
	for i, line := range lines[s.top:min(s.top+inside.H, len(lines))] {
		c.Text(inside.Row(i), c.Theme.Tone(report.Warn).Render(line))
	}
	if s.top < hidden {
		c.MoreBelow(inside)
	}
	c.OnWheel(rest, s.scroll)
}
