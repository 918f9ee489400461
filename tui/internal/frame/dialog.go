package frame

import (
	"slices"

	"charm.land/lipgloss/v2"

	"chesslab/engine/plain"
	"chesslab/tui/internal/action"
	"chesslab/tui/internal/look"
)

// Open shows a dialog over the tab, or over the dialog that is open. It takes all keys until it closes.
func (e *Env) Open(dialog Dialog) { e.model.dialogs = append(e.model.dialogs, dialog) }

// CloseDialog closes the dialog that has focus.
func (e *Env) CloseDialog() { e.model.dialogs = e.model.dialogs[:max(len(e.model.dialogs)-1, 0)] }

// Confirm asks a question, and calls yes if the answer is y.
func (e *Env) Confirm(text string, yes func()) { e.Open(&question{e, plain.Lines(text), yes}) }

type question struct {
	env  *Env
	text string
	yes  func()
}

func (q *question) Keys() []action.Key {
	return []action.Key{
		action.New("y Y", "yes", func() {
			q.env.CloseDialog()
			q.yes()
		}),
		action.New("n N esc", "no", q.env.CloseDialog),
	}
}

func (q *question) View(width, height int) string {
	width = min(width, 72)
	m, keys := q.env.model, q.Keys()
	body := look.Wrap(q.text, width-4) + "\n\n" + look.Spread("", m.hint(keys[0])+"   "+m.hint(keys[1]), width-4)
	return q.env.Theme.Box("Are you sure?", body, width, min(height, lipgloss.Height(body)+2), true)
}

// Choice is one line of a menu.
type Choice struct{ Name, Detail string }

// Choose opens a menu with the cursor on the current choice, and calls pick with the one taken.
func (e *Env) Choose(title string, choices []Choice, current int, pick func(int)) {
	if len(choices) > 0 {
		e.Open(&menu{e, title, list{choices: slices.Clone(choices), cursor: min(max(current, 0), len(choices)-1)}, pick})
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

type menu struct {
	env   *Env
	title string
	list  list
	pick  func(int)
}

func (m *menu) Keys() []action.Key {
	return []action.Key{
		action.Vertical("move", m.list.move),
		action.Pair("pgup", "pgdown", "page", func(step int) { m.list.move(10 * step) }).Quietly(),
		action.Pair("home g", "end G", "first, last", func(step int) { m.list.move(step * len(m.list.choices)) }).Quietly(),
		action.Enter("choose", m.choose),
		action.New("esc q", "close", m.env.CloseDialog),
	}
}

func (m *menu) choose() {
	m.env.CloseDialog()
	m.pick(m.list.cursor)
}

func (m *menu) View(width, height int) string {
	names, details := m.list.widths()
	width, height = min(width, max(names+details+8, plain.Width(m.title)+6, 30)), min(height, len(m.list.choices)+2)
	body := m.list.view(m.env, width-4, height-2, m.choose)
	return m.env.Theme.BoxWithFoot(m.title, m.list.more(m.env, height-2), body, width, height, true)
}

// A list is a scrolling column of choices. Its cursor is -1 while none is selected.
type list struct {
	choices     []Choice
	cursor, top int
}

func (l *list) move(step int) { l.cursor = min(max(l.cursor+step, 0), len(l.choices)-1) }

func (l *list) widths() (names, details int) {
	for _, choice := range l.choices {
		names, details = max(names, plain.Width(plain.Line(choice.Name))), max(details, plain.Width(plain.Line(choice.Detail)))
	}
	return names, details
}

func (l *list) view(e *Env, width, height int, choose func()) string {
	l.top = max(min(l.top, l.cursor, len(l.choices)-height), l.cursor-height+1, 0)
	names, details := l.widths()
	names = min(names, max(width-details-4, width/2)) // long names give way to their details
	var rows []string
	for i := l.top; i < min(len(l.choices), l.top+height); i++ {
		row := look.Line(plain.Line(l.choices[i].Name), names) + "  " + e.Theme.Muted.Render(plain.Line(l.choices[i].Detail))
		if i == l.cursor {
			row = e.Theme.Highlight(e.Theme.Accent.Render("▸ ")+row, width)
		} else {
			row = look.Line("  "+row, width)
		}
		rows = append(rows, e.Click(row, func() {
			l.cursor = i
			choose()
		}))
	}
	return e.Region(look.Stack(rows...), Mouse{Wheel: l.move})
}

// more says that the list goes on below a height.
func (l *list) more(e *Env, height int) string {
	if l.top+height >= len(l.choices) {
		return ""
	}
	return e.Theme.Accent.Render("more ↓")
}
