package frame

import (
	"slices"

	"charm.land/bubbles/v2/help"
	"charm.land/bubbles/v2/key"
	"charm.land/bubbles/v2/viewport"
	"charm.land/lipgloss/v2"

	"chesslab/tui/internal/action"
	"chesslab/tui/internal/look"
)

// helpPage lists every key of the view, and explains its terms.
type helpPage struct {
	env  *Env
	page viewport.Model
}

func newHelp(e *Env) *helpPage { return &helpPage{e, viewport.New()} }

func (h *helpPage) Keys() []action.Key {
	return []action.Key{
		action.Vertical("scroll", h.scroll),
		action.Pair("pgup b", "pgdown space", "page", func(step int) { h.scroll(step * max(h.page.Height()-1, 1)) }),
		action.New("esc ? q enter", "close", h.env.CloseDialog),
	}
}

func (h *helpPage) scroll(rows int) { h.page.SetYOffset(h.page.YOffset() + rows) }

func (h *helpPage) View(width, height int) string {
	const widest = 124
	width = min(width, widest)
	text := h.keys(width-4) + "\n\n" + h.terms(width-4)
	height = min(height, lipgloss.Height(text)+2)
	h.page.SetWidth(max(width-4, 1))
	h.page.SetHeight(max(height-2, 1))
	h.page.SetContent(text)
	th, more := h.env.Theme, ""
	if !h.page.AtBottom() {
		more = th.Accent.Render("more ↓")
	}
	box := th.BoxWithFoot("Help: "+h.env.page.Title, more, h.page.View(), width, height, true)
	return h.env.Region(box, Mouse{Wheel: func(step int) { h.scroll(3 * step) }})
}

// keys sets the keys in as many columns as fit.
func (h *helpPage) keys(width int) (text string) {
	m := h.env.model
	var bindings []key.Binding
	for _, k := range action.Reachable(append(m.tabKeys(), m.constantKeys()...)) {
		if len(k.Keys()) > 0 {
			k.SetHelp(m.keyLabel(k), k.Meaning())
			bindings = append(bindings, k.Binding)
		}
	}
	list := help.Model{FullSeparator: "   ", Styles: help.Styles{FullKey: m.theme.Accent}}
	for columns := 3; columns > 1; columns-- {
		if text = list.FullHelpView(slices.Collect(slices.Chunk(bindings, (len(bindings)+columns-1)/columns))); lipgloss.Width(text) <= width {
			return text
		}
	}
	terms := make([]Term, len(bindings))
	for i, binding := range bindings {
		terms[i] = Term{binding.Help().Key, binding.Help().Desc}
	}
	return hanging(terms, m.theme.Accent, width)
}

var everywhere = Term{"In every tab", "Where they are free, h, j, k and l move like the arrows. " +
	"A click chooses a tab, view, row, control or key, and on a header it sorts. The wheel scrolls."}

func (h *helpPage) terms(width int) string {
	terms := slices.Concat(h.env.tab.Terms(), []Term{everywhere})
	if glossary, ok := h.env.shown().(Glossary); ok {
		terms = slices.Concat(glossary.Terms(), terms)
	}
	return hanging(terms, h.env.Theme.Title, width)
}

// hanging wraps each meaning in a column beside its name.
func hanging(terms []Term, style lipgloss.Style, width int) string {
	indent := 0
	for _, term := range terms {
		indent = max(indent, lipgloss.Width(term.Name)+2)
	}
	rows := make([]string, len(terms))
	for i, term := range terms {
		rows[i] = lipgloss.JoinHorizontal(lipgloss.Top, style.Render(look.Line(term.Name, indent)), look.Wrap(term.Meaning, width-indent))
	}
	return look.Stack(rows...)
}
