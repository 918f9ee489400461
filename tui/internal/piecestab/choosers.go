package piecestab

import (
	"chesslab/stats/pieces"
	"chesslab/tui/internal/canvas"
	"chesslab/tui/internal/theme"
)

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
		lines = append(lines, chipLines("Snapshot", width, t.data.harvest.games.Snapshots(), q.snapshot, func(s pieces.Snapshot) {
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
