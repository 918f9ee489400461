package piecestab

import (
	"fmt"

	"chesslab/stats/elo"
	"chesslab/stats/pieces"
	"chesslab/stats/pieces/figure"
	"chesslab/tui/internal/canvas"
	"chesslab/tui/internal/theme"
)

const (
	scoresTitle = "Expected score with one more, all else level"
	// extraWidth is that of the scores and of the choosers, when they stand beside the table.
	extraWidth = 50
)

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

// scoredTerms returns the pieces of the fit in view, if it is the Values view.
func (t *Tab) scoredTerms() []pieces.Term {
	const otherTerms = 2 // the rating gap and the tempo
	if fit, err := t.shown.study.Fit(t.shown.model, t.shown.snapshot); err == nil && t.shown.kind == valuesView {
		return fit.Terms[otherTerms:]
	}
	return nil
}

// drawScores turns each value into the score that it is worth.
func drawScores(c *canvas.Canvas, area canvas.Rect, terms []pieces.Term) {
	step := 1
	if area.H >= 2*len(terms)-1 {
		step = 2
	}
	area = area.Center(area.W, step*(len(terms)-1)+1)
	for i, term := range terms {
		score := elo.Expected(elo.Rating(term.Estimate), 0)
		name, rest := area.Row(step * i).Left(len("passed 2-4  "))
		number, bar := rest.Right(len(" 100%"))
		c.Text(name, figure.Label(term.Name))
		c.Bar(bar, score)
		c.TextRight(number, fmt.Sprintf("%.0f%%", 100*score))
	}
}

// A chip is a choice that a click makes.
type chip struct {
	text   string
	chosen bool
	choose func()
}

// A chooserLine is one row of chips. Only the first row of a choice has its label.
type chooserLine struct {
	label string
	chips []chip
}

const chooserIndent = len("Snapshot ")

// choosers lays out the models and the snapshots that the view can show.
func (t *Tab) choosers(width int) []chooserLine {
	q := t.question()
	lines := chipLines("Model", width, q.models, q.model, func(m pieces.Model) {
		t.model = m
		t.refresh()
	})
	if q.takesSnapshot() {
		lines = append(lines, chipLines("Snapshot", width, t.data.games.Snapshots(), q.snapshot, func(s pieces.Snapshot) {
			t.snapshot = s
			t.refresh()
		})...)
	}
	return lines
}

func chipLines[Name ~string](label string, width int, names []Name, chosen Name, choose func(Name)) []chooserLine {
	var lines []chooserLine
	free := 0
	for _, name := range names {
		if free < len(name)+2 {
			lines, label, free = append(lines, chooserLine{label: label}), "", width-chooserIndent
		}
		line := &lines[len(lines)-1]
		line.chips = append(line.chips, chip{string(name), name == chosen, func() { choose(name) }})
		free -= len(name) + 2
	}
	return lines
}

func drawChoosers(c *canvas.Canvas, area canvas.Rect, lines []chooserLine) {
	for i, line := range lines {
		place, rest := area.Row(i).Left(chooserIndent)
		c.Text(place, c.Theme.Muted.Render(line.label))
		for _, chip := range line.chips {
			place, rest = rest.Left(len(chip.text) + 2)
			if chip.chosen {
				c.Text(place, (c.Theme.Accent + theme.Bold).Render("["+chip.text+"]"))
			} else {
				c.Text(place, " "+chip.text)
			}
			c.OnClick(place, func(_, _ int) { chip.choose() })
		}
	}
}
