package piecestab

import (
	"slices"
	"strings"

	"chesslab/stats/report"
	"chesslab/tui/internal/canvas"
	"chesslab/tui/internal/chart"
)

// A layout says which of the table and the chart get the window.
type layout uint8

const (
	together layout = iota // as far as they fit
	chartOnly
	tableOnly
)

const (
	// The least room, with its box, in which a chart is worth drawing beside or under its table.
	minChartWidth, minChartHeight = 44, 13
	// From this width, a column beside the forest plot would be mostly empty.
	wideWindow = 170
	// What a box's border and padding take.
	boxWidth, boxHeight = 4, 2
	// Notes stand beside their table if they can have this width after a gap.
	minNotesWidth, notesGap = 30, 4
	// extraWidth is that of the scores and of the choosers, when they stand beside the table.
	extraWidth = 50
)

func (l layout) String() string {
	return [...]string{together: "both", chartOnly: "chart", tableOnly: "table"}[l]
}

// nextLayout is the next one that looks different from the last frame's.
func (t *Tab) nextLayout() layout {
	switch {
	case t.drawn == chartOnly:
		return tableOnly
	case t.drawn == tableOnly && t.roomForBoth:
		return together
	}
	return chartOnly
}

// drawFigure draws the table and the chart side by side, one above the other, or one alone.
func (t *Tab) drawFigure(c *canvas.Canvas, area canvas.Rect) {
	width, height := t.table.Size()
	figure, values := t.shown.figure, t.shown.kind == valuesView
	rows, _ := figure.Chart.Grid()
	beside := values && area.W-width-boxWidth >= minChartWidth
	under := area.H-t.tableHeight(area.W) >= minChartHeight+(rows-1)*minChartHeight/2
	// A forest plot needs a row for each term but the first, and two for its axis.
	squeezed := values && area.H-boxHeight >= 2*height && area.W >= minChartWidth

	t.drawn, t.roomForBoth = t.layout, beside || under || squeezed
	if t.layout == together && !t.roomForBoth {
		if t.drawn = chartOnly; values {
			t.drawn = tableOnly
		}
	}
	switch {
	case t.drawn == tableOnly:
		t.drawTable(c, area)
	case t.drawn == chartOnly:
		t.drawChart(c, c.Box(area, figure.Chart.Title, true))
	case beside && (!under || area.W < wideWindow):
		side, rest := area.Left(max(width+boxWidth, minChartWidth))
		t.drawSide(c, side)
		t.drawChart(c, c.Box(rest, "", false))
	case under:
		t.drawChart(c, c.Box(t.drawBand(c, area), "", false))
	default:
		t.drawSqueezed(c, area)
	}
}

// drawSide fills the column beside the chart: the table, and under it what there is room for.
func (t *Tab) drawSide(c *canvas.Canvas, area canvas.Rect) {
	var box canvas.Rect
	choosers, spare := t.choosers(area.W-boxWidth), area.H-t.tableHeight(area.W)
	if height := len(choosers) + boxHeight; len(choosers) > 0 && spare >= height {
		box, area = area.Bottom(height)
		drawChoosers(c, c.Box(box, "Show", false), choosers)
		spare -= height
	}
	if terms := t.scoredTerms(); terms != nil && spare >= len(terms)+boxHeight {
		box, area = area.Bottom(min(spare, 2*len(terms)+1+boxHeight))
		drawScores(c, c.Box(box, scoresTitle, false), terms)
	}
	t.drawTable(c, area)
}

// drawBand draws the table across the top, with what there is room for beside it, and returns the rows left.
func (t *Tab) drawBand(c *canvas.Canvas, area canvas.Rect) (rest canvas.Rect) {
	width, _ := t.table.Size()
	choosers, terms, tableWidth := t.choosers(extraWidth-boxWidth), t.scoredTerms(), area.W
	fits := func() bool {
		narrower := tableWidth - extraWidth
		return narrower >= width+boxWidth && t.tableHeight(narrower) <= area.H/3
	}
	if len(choosers) > 0 && fits() {
		tableWidth -= extraWidth
	} else {
		choosers = nil
	}
	if terms != nil && fits() {
		tableWidth -= extraWidth
	} else {
		terms = nil
	}
	band, rest := area.Top(max(t.tableHeight(tableWidth), len(choosers)+boxHeight))
	box, band := band.Left(tableWidth)
	t.drawTable(c, box)
	if terms != nil {
		box, band = band.Left(extraWidth)
		drawScores(c, c.Box(box, scoresTitle, false), terms)
	}
	if choosers != nil {
		drawChoosers(c, c.Box(band, "Show", false), choosers)
	}
	return rest
}

func (t *Tab) drawChart(c *canvas.Canvas, area canvas.Rect) {
	drawn := t.shown.figure.Chart
	if joined := t.shown.kind == snapshotsView || t.shown.kind == ratingView; joined && (c.Theme.ASCII || !c.Theme.Color()) {
		// Here lines are drawn in letters, which would pass for the markers that they join.
		drawn.Panels = slices.Clone(drawn.Panels)
		for i, panel := range drawn.Panels {
			drawn.Panels[i].Series = slices.DeleteFunc(slices.Clone(panel.Series), func(s report.Series) bool { return s.Shape == report.Line })
		}
	}
	chart.Draw(c, area, drawn)
}

// drawSqueezed fits the table and the forest plot in one box, with the axis's label in its edge.
func (t *Tab) drawSqueezed(c *canvas.Canvas, area canvas.Rect) {
	_, height := t.table.Size()
	grid, rest := c.Box(area, t.shown.figure.Table.Title, true).Top(height)
	t.table.Draw(c, grid, true)
	if rest.H > height { // the plot needs as many rows as the table
		_, rest = rest.Top(1)
	}

	panel := t.shown.figure.Chart.Panels[0]
	caption := c.Theme.Muted.Render(panel.X.Label)
	panel.X.Label, panel.Series = "", slices.Clone(panel.Series)
	for i := range panel.Series {
		s := &panel.Series[i]
		if i < len(panel.Series)-1 {
			caption += c.Theme.Muted.Render("; ") + c.Theme.Tone(s.Tone).Render(c.Theme.Glyph("● ", "o ")+s.Name)
		}
		s.Name = ""
	}
	chart.Draw(c, rest, report.Chart{Panels: []report.Panel{panel}})
	edge, _ := area.Bottom(1)
	c.TextCenter(edge, " "+caption+" ")
}

// notes returns what to say about the table, with the fits that are missing from it.
func (t *Tab) notes() string {
	notes := slices.Clone(t.shown.figure.Table.Notes)
	if t.shown.kind != gamesView {
		for _, failure := range t.shown.study.Failures {
			notes = append(notes, "Cannot fit "+failure.String()+".")
		}
	}
	return strings.Join(notes, "\n")
}

// placeNotes divides the inside of the table's box.
func (t *Tab) placeNotes(inside canvas.Rect) (grid, notes canvas.Rect) {
	width, height := t.table.Size()
	if inside.W-width-notesGap >= minNotesWidth {
		grid, notes = inside.Left(width)
		_, notes = notes.Left(notesGap)
		return grid, notes
	}
	grid, notes = inside.Top(height)
	_, notes = notes.Top(1)
	return grid, notes
}

// tableHeight is what the table needs in a box of that width, with its notes.
func (t *Tab) tableHeight(width int) int {
	_, height := t.table.Size()
	_, notes := t.placeNotes(canvas.Rect{W: max(width-boxWidth, 0), H: height + 2})
	return boxHeight + max(height, notes.Y+len(canvas.Wrap(t.notes(), notes.W)))
}

func (t *Tab) drawTable(c *canvas.Canvas, area canvas.Rect) {
	grid, notes := t.placeNotes(c.Box(area, t.shown.figure.Table.Title, true))
	t.table.Draw(c, grid, true)
	c.Paragraph(notes, c.Theme.Muted, t.notes())
}
