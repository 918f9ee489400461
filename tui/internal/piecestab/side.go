package piecestab

import (
	"fmt"

	"chesslab/stats/elo"
	"chesslab/stats/pieces"
	"chesslab/stats/pieces/figure"
	"chesslab/tui/internal/canvas"
	"chesslab/tui/internal/theme"
)

// drawSide fills the column beside the chart: the table, and under it what there is room for.
func (t *Tab) drawSide(c *canvas.Canvas, area canvas.Rect) {
	choosers := t.choosers(area.W - boxWidth)
	spare := area.H - t.tableHeight(area.W)
	if height := len(choosers) + boxHeight; len(choosers) > 0 && spare >= height {
		var box canvas.Rect
		box, area = area.Bottom(height)
		drawChoosers(c, c.Box(box, "Show", false), choosers)
		spare -= height
	}
	if fit, err := t.shown.study.Fit(t.shown.model, t.shown.snapshot); err == nil && t.shown.kind == valuesView {
		const otherTerms = 2 // the rating gap and the tempo
		if terms := fit.Terms[otherTerms:]; spare >= len(terms)+boxHeight {
			var box canvas.Rect
			box, area = area.Bottom(min(spare, 2*len(terms)+1+boxHeight))
			drawScores(c, c.Box(box, "Expected score with one more, all else level", false), terms)
		}
	}
	t.drawTable(c, area)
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
