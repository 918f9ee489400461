package frame

import (
	"slices"

	"charm.land/bubbles/v2/help"
	"charm.land/bubbles/v2/key"
	"charm.land/lipgloss/v2"

	"chesslab/tui/internal/action"
	"chesslab/tui/internal/look"
)

// helpPage lists every key of the view, and explains its terms.
type helpPage struct {
	env   *Env
	pager Pager
}

func (h *helpPage) Keys() []action.Key {
	return append(h.pager.Keys(), action.Pair("b", "space", "page", h.pager.turn), action.New("esc ? q enter", "close", h.env.CloseDialog))
}

func (h *helpPage) View(width, height int) string {
	const widest = 124
	width = min(width, widest)
	text := h.keys(width-look.BoxWidth) + "\n\n" + h.terms(width-look.BoxWidth)
	return h.pager.Box(h.env, "Help: "+h.env.page.Title, text, width, height, true)
}

// keys sets the keys in as many columns as fit, and wraps their meanings if it must.
func (h *helpPage) keys(width int) (text string) {
	m := h.env.model
	var bindings []key.Binding
	for _, k := range action.Reachable(append(m.tabKeys(), m.constantKeys()...)) {
		k.SetHelp(m.keyLabel(k), k.Meaning())
		bindings = append(bindings, k.Binding)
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
	const leastColumn = 52
	if half := (len(terms) + 1) / 2; width >= 2*leastColumn {
		return look.Beside(hanging(terms[:half], m.theme.Accent, width/2-3), width/2, hanging(terms[half:], m.theme.Accent, width/2))
	}
	return hanging(terms, m.theme.Accent, width)
}

var everywhere = Term{"In every tab", "Where they are free, h, j, k and l move like the arrows. " +
	"A click chooses a tab, view, row, control or key, and on a header it sorts. The wheel scrolls."}

func (h *helpPage) terms(width int) string {
	var terms []Term
	for _, glossary := range having[Glossary](h.env) {
		terms = append(terms, glossary.Terms()...)
	}
	return hanging(append(terms, everywhere), h.env.Theme.Title, width)
}

// hanging wraps each meaning in a column beside its name.
func hanging(terms []Term, style lipgloss.Style, width int) string {
	indent := 0
	for _, term := range terms {
		indent = max(indent, lipgloss.Width(term.Name)+2)
	}
	rows := make([]string, len(terms))
	for i, term := range terms {
		rows[i] = look.Beside(style.Render(term.Name), indent, look.Wrap(term.Meaning, width-indent))
	}
	return look.Stack(rows...)
}
