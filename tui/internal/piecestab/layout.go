package piecestab

import (
	"slices"
	"strings"

	"chesslab/stats/pieces/figure"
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
	// minChartHeight is the least room, with its box, in which a chart is worth drawing under its table.
	minChartHeight = 13
	// What a box's border and padding take.
	boxWidth, boxHeight = 4, 2
	// Notes stand beside their table if they can have this width after a gap.
	minNotesWidth, notesGap = 30, 4
	// extraWidth is that of the choosers, when they stand beside the table.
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

// drawFigure draws the table and the chart as one, one above the other, or one alone.
func (t *Tab) drawFigure(c *canvas.Canvas, area canvas.Rect) {
	f := t.shown.figure
	rows, _ := f.Chart.Grid()
	asOne := t.shown.isForest() && forestFits(&t.table, area)
	under := area.H-t.tableHeight(area.W) >= minChartHeight+(rows-1)*minChartHeight/2

	t.drawn, t.roomForBoth = t.layout, asOne || under
	if t.layout == together && !t.roomForBoth {
		if t.drawn = chartOnly; t.shown.isForest() {
			t.drawn = tableOnly
		}
	}
	switch {
	case t.drawn == tableOnly:
		t.drawTable(c, area)
	case t.drawn == chartOnly:
		t.drawChart(c, c.Box(area, f.Chart.Title, true))
	case asOne:
		t.drawAsOne(c, area)
	default:
		t.drawChart(c, c.Box(t.drawBand(c, area), "", false))
	}
}

// drawAsOne draws the table with its error bars, and under it what there is room for.
func (t *Tab) drawAsOne(c *canvas.Canvas, area canvas.Rect) {
	var box canvas.Rect
	height := forestHeight(&t.table, t.notes(), area.W)
	if choosers := t.choosers(area.W - boxWidth); area.H-height >= len(choosers)+boxHeight {
		box, area = area.Bottom(len(choosers) + boxHeight)
		drawChoosers(c, c.Box(box, "Show", false), choosers)
	}
	if top, rest := area.Top(height); t.drawCompanion(c, rest) {
		area = top
	}
	f := t.shown.figure
	drawForest(c, c.Box(area, f.Table.Title, true), &t.table, f.Chart.Panels[0], t.notes())
}

// drawCompanion fills the room under a forest with what goes with it, if that fits.
func (t *Tab) drawCompanion(c *canvas.Canvas, area canvas.Rect) (drawn bool) {
	switch s := &t.shown; {
	case s.kind == valuesPage:
		terms := t.scoredTerms()
		if drawn = area.H >= len(terms)+boxHeight; drawn {
			drawScores(c, c.Box(area, scoresTitle, false), terms)
		}
	case s.kind == answersPage && len(s.study.Questions.Odds) > 0:
		odds := figure.Odds(s.study)
		t.oddsTable.Set(odds.Table)
		if drawn = forestFits(&t.oddsTable, area); drawn {
			drawForest(c, c.Box(area, odds.Table.Title, false), &t.oddsTable, odds.Chart.Panels[0], strings.Join(odds.Printed().Notes, "\n"))
		}
	case s.kind == comparePage && area.H >= minChartHeight+2*len(s.figure.Table.Rows): // a line for each of the two bars
		drawn = true
		t.drawChart(c, c.Box(area, "", false))
	}
	return drawn
}

// drawBand draws the table across the top, with the choosers beside it if they fit, and returns the rows left.
func (t *Tab) drawBand(c *canvas.Canvas, area canvas.Rect) (rest canvas.Rect) {
	width, _ := t.table.Size()
	choosers, tableWidth := t.choosers(extraWidth-boxWidth), area.W-extraWidth
	if len(choosers) == 0 || tableWidth < width+boxWidth || t.tableHeight(tableWidth) > area.H/3 {
		choosers, tableWidth = nil, area.W
	}
	band, rest := area.Top(max(t.tableHeight(tableWidth), len(choosers)+boxHeight))
	box, band := band.Left(tableWidth)
	t.drawTable(c, box)
	if choosers != nil {
		drawChoosers(c, c.Box(band, "Show", false), choosers)
	}
	return rest
}

func (t *Tab) drawChart(c *canvas.Canvas, area canvas.Rect) {
	drawn := t.shown.figure.Chart
	if joined := t.shown.kind == snapshotsPage || t.shown.kind == ratingPage; joined && (c.Theme.ASCII || !c.Theme.Color()) {
		// Here lines are drawn in letters, which would pass for the markers that they join.
		drawn.Panels = slices.Clone(drawn.Panels)
		for i, panel := range drawn.Panels {
			drawn.Panels[i].Series = slices.DeleteFunc(slices.Clone(panel.Series), func(s report.Series) bool { return s.Shape == report.Line })
		}
	}
	chart.Draw(c, area, drawn)
}

// notes returns what to say about the table, with the fits that are missing from it.
func (t *Tab) notes() string {
	notes := slices.Clone(t.shown.figure.Table.Notes)
	if t.shown.kind != gamesPage {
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
