package shell

import (
	"strings"

	"github.com/charmbracelet/bubbles/cursor"
	"github.com/charmbracelet/bubbles/textinput"
	tea "github.com/charmbracelet/bubbletea"

	"chesslab/engine/plain"
	"chesslab/stats/report"
	"chesslab/tui/internal/canvas"
	"chesslab/tui/internal/keys"
	"chesslab/tui/internal/theme"
)

// Prompt asks for a line of text.
type Prompt struct {
	Title string
	Hint  string // what to type, in a line that starts with a capital
	Text  string // the text to start from
	// Submit takes the answer. An error is shown, and the prompt stays open.
	Submit func(text string) error
	// Change, if set, sees the text after every edit, and the starting text again on esc.
	Change func(text string)
	// Suggest, if set, lists whole answers for the text so far. Tab completes them.
	Suggest func(text string) []Choice
}

// Ask opens a prompt at the foot of the tab.
func (e *Env) Ask(p Prompt) { e.ask(p, nil) }

func (e *Env) ask(p Prompt, descend func(text string) (string, bool)) {
	d := &promptDialog{Prompt: p, model: e.model, input: textinput.New(), descend: descend}
	d.input.Cursor.SetMode(cursor.CursorStatic)
	d.input.KeyMap.Paste.SetEnabled(false) // it would run a clipboard program; the terminal pastes for us
	d.input.Focus()
	d.input.SetValue(p.Text)
	d.suggest()
	e.model.dialog = d
}

type promptDialog struct {
	Prompt
	model       *Model
	input       textinput.Model
	suggestions list
	problem     string
	// descend, if set, turns an answer that is only a step on the way into the next text.
	descend func(text string) (string, bool)
}

func (d *promptDialog) keys() []keys.Key {
	list := []keys.Key{keys.Enter("accept", d.accept), keys.Back("close", d.abandon)}
	if len(d.suggestions.choices) > 0 {
		list = append(list, keys.New("tab", "complete", d.complete), keys.Pair("up", "down", "choose", func(step int) {
			d.suggestions.cursor = min(max(d.suggestions.cursor+step, -1), len(d.suggestions.choices)-1)
		}))
	}
	return append(list, keys.New("ctrl+u", "clear", func() { d.set("") }))
}

func (d *promptDialog) edit(msg tea.KeyMsg) {
	before := d.input.Value()
	d.input, _ = d.input.Update(msg)
	if d.input.Value() != before {
		d.changed()
	}
}

func (d *promptDialog) set(text string) {
	d.input.SetValue(text)
	d.input.CursorEnd()
	d.changed()
}

func (d *promptDialog) changed() {
	d.problem = ""
	d.suggest()
	if d.Change != nil {
		d.Change(d.input.Value())
	}
}

func (d *promptDialog) suggest() {
	d.suggestions = list{cursor: -1}
	if d.Suggest != nil {
		d.suggestions.choices = d.Suggest(d.input.Value())
	}
}

// complete takes the selected suggestion, or else as much as they all share.
func (d *promptDialog) complete() {
	choices := d.suggestions.choices
	if d.suggestions.cursor >= 0 {
		d.set(choices[d.suggestions.cursor].Name)
		return
	}
	shared := []rune(choices[0].Name)
	for _, choice := range choices {
		for !strings.HasPrefix(choice.Name, string(shared)) && len(shared) > 0 {
			shared = shared[:len(shared)-1]
		}
	}
	if len(choices) == 1 || len(string(shared)) > len(d.input.Value()) {
		d.set(string(shared))
	} else {
		d.suggestions.move(1)
	}
}

func (d *promptDialog) accept() {
	text := strings.TrimSpace(d.input.Value())
	if d.suggestions.cursor >= 0 {
		text = d.suggestions.choices[d.suggestions.cursor].Name
	}
	if d.descend != nil {
		if next, ok := d.descend(text); ok {
			d.set(next)
			return
		}
	}
	d.model.closeDialog() // first, for Submit may open another
	if err := d.Submit(text); err != nil {
		d.model.dialog, d.problem = d, "Error: "+plain.Lines(err.Error())
	}
}

func (d *promptDialog) abandon() {
	d.model.closeDialog()
	if d.Change != nil {
		d.Change(d.Text)
	}
}

func (d *promptDialog) draw(c *canvas.Canvas, area canvas.Rect) {
	const mostSuggestions = 12
	note, style := d.Hint, c.Theme.Muted
	if d.problem != "" {
		note, style = d.problem, c.Theme.Tone(report.Bad)+theme.Bold
	}
	height := 3 + min(len(d.suggestions.choices), mostSuggestions)
	if note != "" {
		height += len(canvas.Wrap(note, area.W-4))
	}
	box, _ := area.Bottom(height)
	inside := d.model.drawDialogBox(c, area, box, d.Title)
	line, rest := inside.Top(1)
	d.drawInput(c, line)
	if note != "" {
		rest = c.Paragraph(rest, style, note)
	}
	d.suggestions.draw(c, rest, d.accept)
}

// drawInput scrolls the text so that the cursor stays in view.
func (d *promptDialog) drawInput(c *canvas.Canvas, line canvas.Rect) {
	text, at := []rune(d.input.Value()+" "), d.input.Position()
	first := at
	for width := 0; first > 0 && width < line.W-6; first-- {
		width += plain.Width(string(text[first-1]))
	}
	sign := "> "
	if first > 0 {
		sign = ">…"
	}
	after := text[at+1 : min(len(text), at+2+line.W)]
	c.Text(line, c.Theme.Accent.Render(sign)+plain.Line(string(text[first:at]))+
		theme.Reverse.Render(plain.Line(string(text[at])))+plain.Line(string(after)))
}
