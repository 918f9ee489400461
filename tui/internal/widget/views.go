// Package widget holds the parts that the tabs share: the table, the strip of
// views and the list of labelled values.
package widget

import (
	"strings"

	"chesslab/engine/plain"
	"chesslab/tui/internal/canvas"
	"chesslab/tui/internal/keys"
	"chesslab/tui/internal/theme"
)

// Views is the strip that names a tab's views and marks the one showing.
type Views struct {
	Names   []string
	Current int
	Changed func() // if set, is called after a key or click changes Current
}

// Key steps through the views.
func (v *Views) Key() keys.Key {
	return keys.Cycle("v ]", "V [", "view", func(step int) {
		if n := len(v.Names); n > 0 {
			v.show((v.Current + step + n) % n)
		}
	})
}

func (v *Views) show(view int) {
	v.Current = view
	if v.Changed != nil {
		v.Changed()
	}
}

// Draw draws the strip on one line, and returns the rest of that line. Where it
// is too long, it starts late enough to show the current view.
func (v *Views) Draw(c *canvas.Canvas, line canvas.Rect) (rest canvas.Rect) {
	first := 0
	for first < v.Current && plain.Width(strings.Join(v.Names[first:min(v.Current+2, len(v.Names))], "  "))+2 > line.W {
		first++
	}
	rest = line
	for i := first; i < len(v.Names); i++ {
		label := " " + c.Theme.Muted.Render(v.Names[i]) + " "
		if i == v.Current && c.Theme.Color() {
			label = " " + (c.Theme.Accent + theme.Bold + theme.Underline).Render(v.Names[i]) + " "
		} else if i == v.Current {
			label = theme.Bold.Render("[" + v.Names[i] + "]")
		}
		var place canvas.Rect
		place, rest = rest.Left(canvas.Width(label))
		c.Text(place, label)
		c.OnClick(place, func(_, _ int) { v.show(i) })
	}
	return rest
}

// Fact is a label and its value, which may be styled.
type Fact struct{ Label, Value string }

// Facts draws one fact a row with the values in a column, and returns the rows left under them.
func Facts(c *canvas.Canvas, area canvas.Rect, facts ...Fact) (rest canvas.Rect) {
	width := 0
	for _, fact := range facts {
		width = max(width, plain.Width(fact.Label))
	}
	for i, fact := range facts {
		label, value := area.Row(i).Left(width + 2)
		c.Text(label, c.Theme.Muted.Render(fact.Label))
		c.Text(value, fact.Value)
	}
	_, rest = area.Top(len(facts))
	return rest
}

// Placeholder says in the middle of area why there is nothing else to show.
func Placeholder(c *canvas.Canvas, area canvas.Rect, text string) {
	lines := canvas.Wrap(plain.Lines(text), min(area.W, 72))
	place := area.Center(area.W, len(lines))
	for i, line := range lines {
		c.TextCenter(place.Row(i), c.Theme.Muted.Render(line))
	}
}
