// Package chart draws a [report.Chart] in the terminal, with Braille dots for
// lines and eighth blocks for bars, or plain characters under --ascii.
package chart

import (
	"math"
	"slices"
	"strings"

	"chesslab/engine/plain"
	"chesslab/stats/report"
	"chesslab/tui/internal/canvas"
	"chesslab/tui/internal/theme"
	"chesslab/tui/internal/widget"
)

// Draw draws the chart's panels in a grid. The chart's own title is left to the box around it.
func Draw(c *canvas.Canvas, area canvas.Rect, chart report.Chart) {
	rows, columns := chart.Grid()
	const gap = 2
	for i, panel := range chart.Panels {
		row, column := i/columns, i%columns
		left, right := column*(area.W+gap)/columns, (column+1)*(area.W+gap)/columns-gap
		top, bottom := row*area.H/rows, (row+1)*area.H/rows
		DrawPanel(c, canvas.Rect{X: area.X + left, Y: area.Y + top, W: max(right-left, 0), H: bottom - top}, panel)
	}
}

// Plot is where a panel's data was drawn.
type Plot struct {
	Area canvas.Rect
	x, y report.Axis
}

// Cell returns the cell of a data point, counted from the top left of Area,
// so that a click can be matched with the nearest point.
func (p Plot) Cell(x, y float64) (column, row int) {
	return index(p.x.Position(x), p.Area.W), index(p.down(y), p.Area.H)
}

// down is how far y lies from the top, from 0 to 1.
func (p Plot) down(y float64) float64 {
	if len(p.y.Categories) > 0 {
		return p.y.Position(y)
	}
	return 1 - p.y.Position(y)
}

// index returns which of n equal steps holds a position from 0 to 1. What lies
// outside gives -1 or n.
func index(position float64, n int) int {
	const slack = 1e-9
	switch {
	case position > 1+slack:
		return n
	case position >= -slack:
		return min(int(position*float64(n)), n-1)
	}
	return -1
}

// A layout is where the parts of a panel go.
type layout struct {
	heading                                string
	legend                                 []string
	yTicks                                 []report.Tick
	head, foot, xLabel, xAxis, yAxis, data canvas.Rect
}

func newLayout(th *theme.Theme, area canvas.Rect, panel report.Panel) layout {
	l := layout{
		heading: strings.TrimSpace(th.Title.Render(plain.Line(panel.Title)) + "  " + th.Muted.Render(plain.Line(panel.Y.Label))),
		legend:  legendLines(th, panel, area.W),
	}
	rest, categories := area, len(panel.Y.Categories)
	if l.heading != "" {
		l.head, rest = rest.Top(1)
	}
	// The legend shares the heading's line if it can, and gives way to the data if it must.
	if len(l.legend) == 1 && l.heading != "" && canvas.Width(l.heading)+canvas.Width(l.legend[0])+2 <= area.W {
		l.foot = l.head
	} else {
		l.foot, rest = rest.Bottom(min(len(l.legend), (rest.H-5)/2, max(rest.H-2-categories, 1)))
	}
	// A short panel has its x label in the axis line.
	if panel.X.Label != "" && rest.H >= max(12, categories+3) {
		l.xLabel, rest = rest.Bottom(1)
	}
	l.xAxis, rest = rest.Bottom(2)

	l.yTicks = panel.Y.Ticks(max(min(rest.H*2/5, 8), 3))
	labelWidth := 0
	for _, tick := range l.yTicks {
		labelWidth = min(max(labelWidth, plain.Width(tick.Label)), area.W*9/20)
	}
	l.yAxis, l.data = rest.Left(labelWidth + 1)
	return l
}

// DataWidth returns how many columns the panel's data would get.
func DataWidth(c *canvas.Canvas, area canvas.Rect, panel report.Panel) int {
	return newLayout(c.Theme, area, panel.Resolved()).data.W
}

// DrawPanel draws one panel with its title, axes and legend.
func DrawPanel(c *canvas.Canvas, area canvas.Rect, panel report.Panel) Plot {
	panel = panel.Resolved()
	l := newLayout(c.Theme, area, panel)
	if l.data.W < 8 || l.data.H < 2 {
		widget.Placeholder(c, area, "Too small for the chart")
		return Plot{}
	}
	plot := Plot{l.data, panel.X, evenlySpaced(panel.Y, l.data.H)}
	c.Text(l.head, l.heading)
	for i, line := range l.legend {
		c.TextRight(l.foot.Row(i), line)
	}
	plot.drawYAxis(c, l.yAxis, l.yTicks)
	plot.drawXAxis(c, l.xAxis)
	if label := c.Theme.Muted.Render(plain.Line(panel.X.Label)); !l.xLabel.Empty() {
		_, under := l.xLabel.Left(min(l.yAxis.W, l.xLabel.W-canvas.Width(label)))
		c.TextCenter(under, label)
	} else if label != "" {
		c.TextCenter(canvas.Rect{X: l.data.X, Y: l.xAxis.Y, W: l.data.W, H: 1}, " "+label+" ")
	}
	newRaster(plot, c.Theme).paint(c, panel)
	if len(panel.Y.Categories) > l.data.H {
		c.MoreBelow(l.data)
	}
	return plot
}

// evenlySpaced widens an axis of categories so that each has a whole number of rows.
// If there are too few rows it leaves out the last, for two in one row would be read as one.
func evenlySpaced(axis report.Axis, rows int) report.Axis {
	n := len(axis.Categories)
	if n == 0 {
		return axis
	}
	n = min(n, rows)
	each := rows / n
	firstRow := (rows-n*each)/2 + each/2
	axis.Min = -(float64(firstRow) + 0.5) / float64(each)
	axis.Max = axis.Min + float64(rows)/float64(each)
	return axis
}

func (p Plot) drawYAxis(c *canvas.Canvas, area canvas.Rect, ticks []report.Tick) {
	rule, labels := area.Right(1)
	c.Fill(rule, "│", c.Theme.Faint)
	style := c.Theme.Muted
	if len(p.y.Categories) > 0 {
		style = ""
	}
	// Of the ticks that share a row, the one nearest its middle names it.
	offCentre := func(tick report.Tick, row int) float64 {
		return math.Abs(p.down(tick.Value)*float64(area.H) - float64(row) - 0.5)
	}
	named := make(map[int]report.Tick)
	for _, tick := range ticks {
		row := index(p.down(tick.Value), area.H)
		if other, taken := named[row]; !taken || offCentre(tick, row) < offCentre(other, row) {
			named[row] = tick
		}
	}
	for row, tick := range named {
		c.Fill(rule.Row(row), "┤", c.Theme.Faint)
		c.TextRight(labels.Row(row), style.Render(tick.Label))
	}
}

func (p Plot) drawXAxis(c *canvas.Canvas, area canvas.Rect) {
	rule, labels := area.Row(0), area.Row(1)
	_, under := rule.Left(p.Area.X - area.X)
	c.Fill(under, "─", c.Theme.Faint)
	c.Set(under.X-1, under.Y, "└", c.Theme.Faint)
	free := area.X
	for _, tick := range p.x.Ticks(min(max(p.Area.W/7, 3), 12)) {
		x, width := under.X+index(p.x.Position(tick.Value), under.W), plain.Width(tick.Label)
		start := min(x-width/2, area.X+area.W-width)
		if start >= free && under.Contains(x, under.Y) {
			c.Set(x, under.Y, "┬", c.Theme.Faint)
			c.Text(canvas.Rect{X: start, Y: labels.Y, W: width, H: 1}, c.Theme.Muted.Render(tick.Label))
			free = start + width + 1
		}
	}
}

// interpolate returns y at x on the broken line through xs and ys, or NaN off it.
func interpolate(xs, ys []float64, x float64) float64 {
	i, found := slices.BinarySearch(xs, x)
	switch {
	case found:
		return ys[i]
	case i == 0 || i == len(xs):
		return math.NaN()
	}
	return ys[i-1] + (ys[i]-ys[i-1])*(x-xs[i-1])/(xs[i]-xs[i-1])
}
