// Package plot draws a [report.Chart] in the terminal, with Braille dots for
// lines and eighth blocks for bars, or plain characters under --ascii.
package plot

import (
	"math"
	"slices"
	"strings"

	"charm.land/lipgloss/v2"
	"github.com/charmbracelet/x/ansi"

	"chesslab/engine/plain"
	"chesslab/tui/internal/look"
	"chesslab/tui/report"
)

// Chart draws the chart's panels in a grid of exactly a size. The chart's own
// title is left to the box around it.
func Chart(th *look.Theme, chart report.Chart, width, height int) string {
	const gap = 2
	rows, columns := chart.Grid()
	var blocks []string
	for row, panels := range slices.Collect(slices.Chunk(chart.Panels, columns)) {
		var parts []string
		for column, panel := range panels {
			w, h := (column+1)*(width+gap)/columns-column*(width+gap)/columns-gap, (row+1)*height/rows-row*height/rows
			parts = append(parts, strings.Repeat(" ", min(column, 1)*gap), Panel(th, panel, w, h).String())
		}
		if len(chart.Panels) == 1 {
			return parts[1]
		}
		blocks = append(blocks, lipgloss.JoinHorizontal(lipgloss.Top, parts...))
	}
	return look.Fit(look.Stack(blocks...), width, height)
}

// Plot is a drawn panel.
type Plot struct {
	scales
	left, top int // where the data lies in the block
	block     string

	head, foot     []string // the lines above and below the axes
	xTitle         string   // in the axis line, if there was no room under it
	xTicks, yTicks []report.Tick
	ends           []report.LineEnd
}

// String returns the panel as a block of text.
func (p Plot) String() string { return p.block }

// Cell returns the cell of a data point in the block, so that a click can be matched with the nearest point.
func (p Plot) Cell(x, y float64) (column, row int) {
	column, row = p.cell(x, y)
	return p.left + column, p.top + row
}

// X returns the value at a column of the block.
func (p Plot) X(column int) float64 {
	return p.x.At((float64(column-p.left) + 0.5) / float64(max(p.width, 1)))
}

// DataWidth returns how many columns the panel's data would get.
func DataWidth(th *look.Theme, panel report.Panel, width, height int) int {
	panel = panel.Resolved()
	p := arrange(th, panel, width, height)
	if !p.fits() {
		return max(p.width, 0)
	}
	return int(float64(p.width) * (p.x.Position(panel.X.Max) - p.x.Position(panel.X.Min)))
}

func (p Plot) fits() bool { return p.width >= 8 && p.height >= 2 }

// arrange shares out the space among titles, legend, axes and data.
func arrange(th *look.Theme, panel report.Panel, width, height int) (p Plot) {
	endWidth := 0
	p.ends = panel.LineEnds()
	for _, end := range p.ends {
		endWidth = max(endWidth, plain.Width(endLabel(th, panel, end))+1)
	}
	if endWidth > width/3 || len(p.ends) > height-5 {
		p.ends, endWidth = nil, 0
	}
	legend, categories := legendLines(th, panel, p.ends, width), len(panel.Y.Categories)

	// The legend shares the heading's line if it can, and gives way to the data if it must.
	if heading := headingOf(th, panel); heading != "" {
		if len(legend) == 1 && lipgloss.Width(heading+legend[0])+2 <= width {
			heading, legend = look.Spread(heading, legend[0], width), nil
		}
		p.head = []string{look.Line(heading, width)}
	}
	p.top, p.height = len(p.head), height-len(p.head)-2
	legend = legend[:max(min(len(legend), (p.height-3)/2, max(p.height-categories, 1)), 0)]
	p.height -= len(legend)
	if p.xTitle = plain.Line(panel.X.Label); p.xTitle != "" && p.height > max(4, categories) {
		p.foot = []string{look.Line(lipgloss.PlaceHorizontal(width, lipgloss.Center, th.Muted.Render(p.xTitle)), width)}
		p.xTitle, p.height = "", p.height-1
	}
	for _, line := range legend {
		p.foot = append(p.foot, look.Line(lipgloss.PlaceHorizontal(width, lipgloss.Right, line), width))
	}
	if p.height < 2 {
		return p
	}

	if categories > 0 {
		p.y, p.yTicks = evenRows(panel.Y, p.height), panel.Y.Ticks(categories)
	} else {
		bars := slices.ContainsFunc(panel.Series, func(s report.Series) bool { return s.Shape == report.Bars })
		p.y, p.yTicks = evenTicks(panel.Y, p.height, 2, bars)
	}
	for _, tick := range p.yTicks {
		p.left = min(max(p.left, plain.Width(tick.Label)), width*9/20)
	}
	p.left++
	if p.width = width - p.left - endWidth; p.fits() {
		p.x, p.xTicks = evenTicks(panel.X, p.width, 7, false)
	}
	return p
}

func headingOf(th *look.Theme, panel report.Panel) string {
	var parts []string
	if panel.Title != "" {
		parts = append(parts, th.Title.Render(plain.Line(panel.Title)))
	}
	if panel.Y.Label != "" {
		parts = append(parts, th.Muted.Render(plain.Line(panel.Y.Label)))
	}
	return strings.Join(parts, "  ")
}

// Panel draws one panel with its titles, axes and legend, in exactly a size.
func Panel(th *look.Theme, panel report.Panel, width, height int) Plot {
	panel = panel.Resolved()
	p := arrange(th, panel, width, height)
	if !p.fits() {
		return Plot{block: th.Placeholder("Too small for the chart", width, height)}
	}
	grid := look.NewGrid(width, p.height+2)
	p.drawAxes(th, grid, width)
	newRaster(p.scales, th).paint(grid, p.left, 0, panel)
	p.drawEnds(th, grid, panel)
	if len(panel.Y.Categories) > p.height {
		grid.Set(width-1, p.height-1, "↓", look.Pen{Fg: th.Ink(report.Accent)})
	}
	p.block = look.Stack(slices.Concat(p.head, []string{grid.String()}, p.foot)...)
	return p
}

func (p Plot) drawAxes(th *look.Theme, grid *look.Grid, width int) {
	rule, muted := look.Pen{}, look.Pen{Fg: th.Ink(report.Muted)}
	if th.Rich() {
		rule.Fg = th.Faint.GetForeground()
	}
	for row := range p.height {
		grid.Set(p.left-1, row, "│", rule)
	}
	grid.Text(p.left-1, p.height, "└"+strings.Repeat("─", p.width), rule)
	for _, tick := range p.yTicks {
		label, pen := ansi.Truncate(tick.Label, p.left-1, "…"), muted
		row := int(p.down(tick.Value)*float64(p.height) + 1e-6) // the foot of a bar is named on the axis line
		if len(p.y.Categories) > 0 {
			pen = look.Pen{}
		}
		if row >= 0 && row < p.height {
			grid.Set(p.left-1, row, "┤", rule)
		} else if row != p.height || len(p.y.Categories) > 0 {
			continue
		}
		grid.Text(p.left-1-plain.Width(label), row, label, pen)
	}
	free := 0
	for _, tick := range p.xTicks {
		column, length := index(p.x.Position(tick.Value), p.width), plain.Width(tick.Label)
		if start := min(p.left+column-length/2, width-length); start >= free && column >= 0 && column < p.width {
			grid.Set(p.left+column, p.height, "┬", rule)
			grid.Text(start, p.height+1, tick.Label, muted)
			free = start + length + 1
		}
	}
	if p.xTitle != "" {
		grid.Text(p.left+max(p.width-plain.Width(p.xTitle)-2, 0)/2, p.height, " "+p.xTitle+" ", muted)
	}
}

func endLabel(th *look.Theme, panel report.Panel, end report.LineEnd) string {
	name := plain.Line(panel.Series[end.Series].Name)
	if style := panel.Style(end.Series); !dotted(th, style) {
		return glyph(th, report.Line, style) + " " + name
	} else if !th.Color() {
		return "⠒ " + name
	}
	return name
}

// drawEnds names each line right of the plot, as near to its last row as the others allow.
func (p Plot) drawEnds(th *look.Theme, grid *look.Grid, panel report.Panel) {
	rows := make([]float64, len(p.ends))
	for i, end := range p.ends {
		rows[i] = float64(index(p.down(end.Y), p.height)) + p.down(end.Y)/100 // those of one row keep their order
	}
	for i, row := range report.Spaced(rows, 1, 0, float64(p.height)) {
		grid.Text(p.left+p.width+1, int(math.Round(row)), endLabel(th, panel, p.ends[i]), look.Pen{Fg: th.Ink(panel.Series[p.ends[i].Series].Tone)})
	}
}
