package shell

import (
	"slices"
	"strings"

	"chesslab/engine/plain"
	"chesslab/tui/internal/canvas"
	"chesslab/tui/internal/keys"
	"chesslab/tui/internal/theme"
)

// helpDialog lists every key of the tab, and explains its terms.
type helpDialog struct {
	model     *Model
	top, page int
}

func (h *helpDialog) keys() []keys.Key {
	return []keys.Key{
		keys.Vertical("scroll", h.scroll),
		keys.Pair("pgup b", "pgdown space", "page", func(step int) { h.scroll(step * h.page) }),
		keys.New("esc ? q enter", "close", h.model.closeDialog),
	}
}

func (h *helpDialog) scroll(rows int) { h.top = max(h.top+rows, 0) }

func (h *helpDialog) draw(c *canvas.Canvas, area canvas.Rect) {
	const widest = 124
	width := min(area.W, widest)
	lines := append(h.keyLines(c.Theme, width-4), h.termLines(c.Theme, width-4)...)
	box := area.Center(width, len(lines)+2)
	inside := h.model.drawDialogBox(c, area, box, "Help: "+h.model.current().page.Title)
	h.page = max(inside.H-1, 1)
	h.top = min(h.top, max(len(lines)-inside.H, 0))
	c.Text(inside, strings.Join(lines[h.top:], "\n"))
	if h.top+inside.H < len(lines) {
		c.TextRight(box.Row(box.H-1).Inset(2, 0), c.Theme.Accent.Render(" more ↓ "))
	}
	c.OnWheel(area, func(rows int) { h.scroll(3 * rows) })
}

// keyLines sets the keys in as many columns as fit.
func (h *helpDialog) keyLines(th *theme.Theme, width int) []string {
	list := append(keys.Reachable(h.model.tabKeys()), keys.New("ctrl+z", "suspend", nil), keys.New("ctrl+c", "quit from anywhere", nil))
	labelWidth, helpWidth := 0, 0
	for _, k := range list {
		labelWidth = max(labelWidth, plain.Width(keyLabel(th, k)))
		helpWidth = max(helpWidth, plain.Width(k.Help))
	}
	columns := max((width+2)/(labelWidth+helpWidth+4), 1)
	lines := make([]string, (len(list)+columns-1)/columns)
	for i, k := range list {
		lines[i%len(lines)] += th.Accent.Render(pad(keyLabel(th, k), labelWidth+2)) + pad(k.Help, helpWidth+2)
	}
	return lines
}

var everywhere = Term{"In every tab", "Where they are free, h, j, k and l move like the arrows. V goes back a view. " +
	"A click chooses a tab, view, row or key, and on a header it sorts. The wheel scrolls."}

func (h *helpDialog) termLines(th *theme.Theme, width int) []string {
	terms := slices.Concat(h.model.current().tab.Terms(), []Term{everywhere})
	indent := 0
	for _, term := range terms {
		indent = max(indent, plain.Width(term.Name)+2)
	}
	lines := []string{""}
	for _, term := range terms {
		name := term.Name
		for _, line := range canvas.Wrap(term.Meaning, width-indent) {
			lines = append(lines, th.Title.Render(pad(name, indent))+line)
			name = ""
		}
	}
	return lines
}

func pad(text string, width int) string {
	return text + strings.Repeat(" ", max(width-plain.Width(text), 0))
}
