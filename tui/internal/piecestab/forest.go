package piecestab

import (
	"math"
	"slices"

	"chesslab/stats/report"
	"chesslab/tui/internal/canvas"
	"chesslab/tui/internal/widget"
)

// minBarsWidth is the least room in which error bars say anything.
const minBarsWidth, barsGap = 12, 1

// forestFits reports whether a table can have its error bars beside it, in a box.
func forestFits(table *widget.Table, area canvas.Rect) bool {
	width, height := table.Size()
	return area.W-boxWidth-width-barsGap >= minBarsWidth && area.H-boxHeight >= height
}

// forestHeight is what a table needs in a box of that width, with its axis and notes.
func forestHeight(table *widget.Table, notes string, width int) int {
	_, height := table.Size()
	return boxHeight + height + 1 + len(canvas.Wrap(notes, max(width-boxWidth, 1)))
}

// drawForest draws a table with each row's error bars on the same line, and under it what there is room for.
func drawForest(c *canvas.Canvas, area canvas.Rect, table *widget.Table, panel report.Panel, notes string) {
	width, height := table.Size()
	rows := table.Shown().Rows
	top, rest := area.Top(height)
	grid, bars := top.Left(width)
	_, bars = bars.Left(barsGap)
	table.Draw(c, grid, true)
	panel = panel.Resolved()
	column := func(x float64) int { return bars.X + int(math.Round(panel.X.Position(x)*float64(bars.W-1))) }

	heading, bars := bars.Top(1)
	drawForestHeading(c, heading, panel)
	for i, row := range rows {
		category := slices.Index(panel.Y.Categories, row[0].String())
		for _, marker := range panel.Markers {
			style := c.Theme.Faint
			if marker.Name != "" {
				style = c.Theme.Tone(marker.Tone)
			}
			c.Set(column(marker.At), bars.Y+i, c.Theme.Glyph("┊", ":"), style)
		}
		drawBars(c, panel, category, bars.Y+i, column)
	}
	axis, rest := rest.Top(1)
	free := bars.X
	for _, tick := range panel.X.Ticks(max(bars.W/8, 2)) {
		x := min(max(column(tick.Value)-len(tick.Label)/2, bars.X), bars.X+bars.W-len(tick.Label))
		if x >= free {
			c.Text(canvas.Rect{X: x, Y: axis.Y, W: len(tick.Label), H: axis.H}, c.Theme.Muted.Render(tick.Label))
			free = x + len(tick.Label) + 1
		}
	}
	c.Paragraph(rest, c.Theme.Muted, notes)
}

// markerOf tells two series apart, as their chart does.
func markerOf(c *canvas.Canvas, series int) string {
	if series == 0 {
		return c.Theme.Glyph("●", "o")
	}
	return c.Theme.Glyph("◆", "x")
}

// drawForestHeading gives the axis's label and, if they fit, the series' names.
func drawForestHeading(c *canvas.Canvas, line canvas.Rect, panel report.Panel) {
	heading := panel.X.Label
	if canvas.Width(heading) > line.W {
		heading = "95% interval"
	}
	heading = c.Theme.Muted.Render(heading)
	legend := ""
	for i, s := range slices.Backward(panel.Series) {
		legend += "  " + c.Theme.Tone(s.Tone).Render(markerOf(c, i)+" "+s.Name)
	}
	if len(panel.Series) > 1 && canvas.Width(heading+legend) <= line.W {
		heading += legend
	}
	c.TextCenter(line, heading)
}

// drawBars draws every series' interval for one category, and then their estimates.
func drawBars(c *canvas.Canvas, panel report.Panel, category, y int, column func(float64) int) {
	for _, estimates := range []bool{false, true} {
		for n, s := range panel.Series {
			if category < 0 || category >= len(s.X) || math.IsNaN(s.X[category]) {
				continue
			}
			if estimates {
				c.Set(column(s.X[category]), y, markerOf(c, n), c.Theme.Tone(s.Tone))
				continue
			}
			for x := column(s.Low[category]); x <= column(s.High[category]); x++ {
				c.Set(x, y, c.Theme.Glyph("─", "-"), c.Theme.Tone(s.Tone))
			}
		}
	}
}
