package shell

import (
	"slices"

	"chesslab/engine/plain"
	"chesslab/tui/internal/canvas"
	"chesslab/tui/internal/keys"
)

func (m *Model) closeDialog() { m.dialog = nil }

// drawDialogBox clears and frames box. A click elsewhere in area is taken as esc.
func (m *Model) drawDialogBox(c *canvas.Canvas, area, box canvas.Rect, title string) (inside canvas.Rect) {
	c.OnClick(area, func(_, _ int) { keys.Press(m.keys(), "esc") })
	c.OnClick(box, func(_, _ int) {})
	c.Fill(box.Inset(-1, 0), " ", "")
	return c.Box(box, plain.Line(title), true)
}

// Confirm asks a question, and calls yes if the answer is y.
func (e *Env) Confirm(question string, yes func()) {
	e.model.dialog = &confirmDialog{e.model, plain.Lines(question), yes}
}

type confirmDialog struct {
	model    *Model
	question string
	yes      func()
}

func (d *confirmDialog) keys() []keys.Key {
	return []keys.Key{
		keys.New("y Y", "yes", func() {
			d.model.closeDialog()
			d.yes()
		}),
		keys.New("n N esc", "no", d.model.closeDialog),
	}
}

func (d *confirmDialog) draw(c *canvas.Canvas, area canvas.Rect) {
	width := min(area.W, 72)
	box := area.Center(width, len(canvas.Wrap(d.question, width-4))+4)
	rest := c.Paragraph(d.model.drawDialogBox(c, area, box, "Are you sure?"), "", d.question)
	line := rest.Row(1)
	for _, answer := range slices.Backward(d.keys()) {
		label := "   " + c.Theme.Accent.Render(answer.Label) + " " + answer.Help
		var place canvas.Rect
		place, line = line.Right(canvas.Width(label))
		c.Text(place, label)
		c.OnClick(place, func(_, _ int) { keys.Press(d.keys(), answer.Label) })
	}
}

// Choice is one line of a menu.
type Choice struct{ Name, Detail string }

// Choose opens a menu with the cursor on the current choice, and calls pick with the one taken.
func (e *Env) Choose(title string, choices []Choice, current int, pick func(int)) {
	if len(choices) > 0 {
		e.model.dialog = &menuDialog{e.model, title, list{choices: choices, cursor: min(max(current, 0), len(choices)-1)}, pick}
	}
}

// Setting is a line of a menu that shows a value and changes it.
type Setting struct {
	Name, Value string
	Change      func()
}

// ChooseSetting opens a menu of settings.
func (e *Env) ChooseSetting(title string, settings []Setting) {
	choices := make([]Choice, len(settings))
	for i, s := range settings {
		choices[i] = Choice{s.Name, s.Value}
	}
	e.Choose(title, choices, 0, func(i int) { settings[i].Change() })
}

type menuDialog struct {
	model *Model
	title string
	list  list
	pick  func(int)
}

func (d *menuDialog) keys() []keys.Key {
	return []keys.Key{
		keys.Vertical("move", d.list.move),
		keys.Pair("pgup", "pgdown", "page", func(step int) { d.list.move(10 * step) }).Quietly(),
		keys.Pair("home g", "end G", "first, last", func(step int) { d.list.move(step * len(d.list.choices)) }).Quietly(),
		keys.Enter("choose", d.choose),
		keys.New("esc q", "close", d.model.closeDialog),
	}
}

func (d *menuDialog) choose() {
	d.model.closeDialog()
	d.pick(d.list.cursor)
}

func (d *menuDialog) draw(c *canvas.Canvas, area canvas.Rect) {
	names, details := d.list.widths()
	box := area.Center(max(names+details+8, plain.Width(d.title)+6, 30), len(d.list.choices)+2)
	d.list.draw(c, d.model.drawDialogBox(c, area, box, d.title), d.choose)
}

// A list is a scrolling column of choices. Its cursor is -1 while none is selected.
type list struct {
	choices     []Choice
	cursor, top int
}

func (l *list) move(step int) { l.cursor = min(max(l.cursor+step, 0), len(l.choices)-1) }

func (l *list) widths() (names, details int) {
	for _, choice := range l.choices {
		names, details = max(names, plain.Width(choice.Name)), max(details, plain.Width(choice.Detail))
	}
	return names, details
}

func (l *list) draw(c *canvas.Canvas, area canvas.Rect, choose func()) {
	l.top = max(min(l.top, l.cursor, len(l.choices)-area.H), l.cursor-area.H+1, 0)
	names, details := l.widths()
	names = min(names, max(area.W-details-4, area.W/2)) // long names give way to their details
	for i := l.top; i < min(len(l.choices), l.top+area.H); i++ {
		row := area.Row(i - l.top)
		name, detail := row.Left(names + 2)
		c.Text(name, "  "+plain.Line(l.choices[i].Name))
		c.Text(detail, "  "+c.Theme.Muted.Render(plain.Line(l.choices[i].Detail)))
		if i == l.cursor {
			c.Set(row.X, row.Y, "▸", c.Theme.Accent)
			c.Tint(row, c.Theme.Selected)
		}
		c.OnClick(row, func(_, _ int) {
			l.cursor = i
			choose()
		})
	}
	if l.top+area.H < len(l.choices) {
		c.MoreBelow(area)
	}
	c.OnWheel(area, l.move)
}
