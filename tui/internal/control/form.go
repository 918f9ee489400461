package control

import (
	"strings"

	"charm.land/lipgloss/v2"

	"chesslab/engine/plain"
	"chesslab/tui/internal/action"
	"chesslab/tui/internal/frame"
	"chesslab/tui/internal/look"
)

// Field is one line of a [Form]: either a choice among Options, or a Value to edit.
type Field struct {
	Label string

	Options []string
	Current int
	Pick    func(int)

	Value string
	Edit  func()

	Note string // follows the control; it may be styled
}

// Form is a column of fields with a cursor. The fields are passed in afresh
// each time, so that they always show what holds.
type Form struct{ cursor, top int }

// Keys returns the keys that move through the fields and change them.
func (f *Form) Keys(fields []Field) []action.Key {
	if len(fields) == 0 {
		return nil
	}
	f.move(0, fields)
	field := fields[f.cursor]
	n := len(field.Options)
	step := func(step int) { field.Pick((field.Current + n + step) % n) }
	change := field.Edit
	if n > 0 {
		change = func() { step(1) }
	}
	return []action.Key{
		action.Pair("up k shift+tab", "down j tab", "move", func(step int) { f.move(step, fields) }),
		action.Horizontal("choose", step).When(n > 0),
		action.New("enter space", "change", change).When(change != nil),
	}
}

func (f *Form) move(step int, fields []Field) { f.cursor = max(min(f.cursor+step, len(fields)-1), 0) }

// View draws a field a line, in at most a size.
func (f *Form) View(env *frame.Env, fields []Field, width, height int) string {
	f.move(0, fields)
	f.top = max(min(f.top, f.cursor, len(fields)-height), f.cursor-height+1, 0)
	th, labels := env.Theme, 0
	for _, field := range fields {
		labels = max(labels, lipgloss.Width(field.Label)+1)
	}
	var rows []string
	for i := f.top; i < min(len(fields), f.top+height); i++ {
		field := fields[i]
		row := "  " + th.Muted.Render(look.Line(field.Label, labels))
		if i == f.cursor {
			row = th.Accent.Bold(true).Render("▸ " + look.Line(field.Label, labels))
		}
		switch {
		case len(field.Options) > 0:
			row += Choice(env, "", field.Options, field.Current, func(option int) {
				f.cursor = i
				field.Pick(option)
			})
		case field.Edit != nil:
			row += " " + Value(env, "", field.Value, func() {
				f.cursor = i
				field.Edit()
			})
		default:
			row += " " + plain.Line(field.Value)
		}
		if field.Note != "" {
			row += "  " + th.Muted.Render(field.Note)
		}
		rows = append(rows, env.Click(look.Line(row, width), func() { f.cursor = i }))
	}
	return env.Region(strings.Join(rows, "\n"), frame.Mouse{Wheel: func(step int) { f.move(step, fields) }})
}
