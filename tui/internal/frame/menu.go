package frame

import (
	"io"
	"slices"
	"strings"

	"charm.land/bubbles/v2/list"
	tea "charm.land/bubbletea/v2"

	"chesslab/engine/plain"
	"chesslab/tui/internal/action"
	"chesslab/tui/internal/look"
)

// Choice is one line of a menu.
type Choice struct {
	Name, Detail string
	Do           func() // what taking it does; a prompt's suggestions have none
}

// FilterValue implements [list.Item].
func (c Choice) FilterValue() string { return c.Name + " " + c.Detail }

func (c Choice) same(other Choice) bool { return c.Name == other.Name && c.Detail == other.Detail }

// Choices returns a choice for each name. Pick gets the place of the one that is taken.
func Choices(names []string, pick func(int)) (choices []Choice) {
	for i, name := range names {
		choices = append(choices, Choice{Name: name, Do: func() { pick(i) }})
	}
	return choices
}

// Matches reports whether text holds every word of a query, whatever the case and accents.
func Matches(query, text string) bool {
	text = strings.ToLower(text)
	text += " " + plain.ASCII(text)
	return !slices.ContainsFunc(strings.Fields(strings.ToLower(query)), func(word string) bool { return !strings.Contains(text, word) })
}

// Choose opens a menu with the cursor on the current choice.
func (e *Env) Choose(title string, current int, choices ...Choice) {
	if len(choices) == 0 {
		return
	}
	m := &menu{title: title}
	m.rows = newRows(e, choices, func() {
		e.CloseDialog()
		choices[m.list.Index()].Do()
	})
	m.move(max(current, 0) + 1)
	e.Open(m)
}

type menu struct {
	*rows
	title string
}

// Keys leaves paging, home and end to the list.
func (m *menu) Keys() []action.Key {
	return []action.Key{action.Vertical("move", m.move), action.Enter("choose", m.choose), action.New("esc q", "close", m.env.CloseDialog)}
}

func (m *menu) Update(msg tea.Msg) (command tea.Cmd) {
	m.list, command = m.list.Update(msg)
	return command
}

func (m *menu) View(width, height int) string {
	width = min(width, max(m.names+m.details+8, plain.Width(m.title)+6, 30))
	return m.box(m.title, "", width, min(height, len(m.choices)+look.BoxHeight))
}

// rows is a list of choices, and the delegate that draws each as a line to click.
type rows struct {
	env            *Env
	choices        []Choice
	list           list.Model
	selected       bool // a list always has a cursor, but under a prompt the typed text comes first
	choose         func()
	names, details int // their widths
}

func newRows(e *Env, choices []Choice, choose func()) *rows {
	r, items := &rows{env: e, choices: choices, choose: choose}, make([]list.Item, len(choices))
	for i, c := range choices {
		items[i] = Choice{Name: plain.Line(c.Name), Detail: plain.Line(c.Detail)}
		r.names, r.details = max(r.names, plain.Width(plain.Line(c.Name))), max(r.details, plain.Width(plain.Line(c.Detail)))
	}
	r.list = list.New(items, r, 0, 0)
	for _, show := range []func(bool){r.list.SetShowTitle, r.list.SetFilteringEnabled, r.list.SetShowStatusBar, r.list.SetShowPagination, r.list.SetShowHelp} {
		show(false)
	}
	r.list.DisableQuitKeybindings()
	return r
}

// cursor returns the selected choice's place, or -1.
func (r *rows) cursor() int {
	if !r.selected {
		return -1
	}
	return r.list.Index()
}

func (r *rows) move(step int) {
	r.list.Select(max(min(r.cursor()+step, len(r.choices)-1), 0))
	r.selected = len(r.choices) > 0
}

func (*rows) Height() int                         { return 1 }
func (*rows) Spacing() int                        { return 0 }
func (*rows) Update(tea.Msg, *list.Model) tea.Cmd { return nil }

func (r *rows) Render(w io.Writer, m list.Model, i int, item list.Item) {
	th, choice := r.env.Theme, item.(Choice)
	names := min(r.names, max(m.Width()-r.details-4, m.Width()/2)) // long names give way to their details
	row := look.Line(choice.Name, names) + "  " + th.Muted.Render(choice.Detail)
	if i == r.cursor() {
		row = th.Highlight(th.Accent.Render("▸ ")+row, m.Width())
	} else {
		row = look.Line("  "+row, m.Width())
	}
	_, _ = io.WriteString(w, r.env.Click(row, func() { // into the list's own buffer
		r.move(i - r.cursor())
		r.choose()
	}))
}

// box draws a head, and under it a page of the list.
func (r *rows) box(title, head string, width, height int) string {
	if room := height - look.BoxHeight - look.Height(head); room > 0 && len(r.choices) > 0 {
		r.list.SetSize(width-look.BoxWidth, room)
		head = look.Stack(head, r.env.Region(r.list.View(), Mouse{Wheel: r.move}))
	}
	return r.env.Theme.BoxWithFoot(title, r.env.more(!r.list.Paginator.OnLastPage()), head, width, height, true)
}
