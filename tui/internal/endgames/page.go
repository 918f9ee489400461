package endgames

import (
	"cmp"
	"strings"

	"charm.land/lipgloss/v2"

	"chesslab/engine/board"
	"chesslab/engine/endgame"
	"chesslab/tui/internal/action"
	"chesslab/tui/internal/control"
	"chesslab/tui/internal/diagram"
	"chesslab/tui/internal/frame"
	"chesslab/tui/internal/look"
	"chesslab/tui/report"
	endreport "chesslab/tui/report/endgame"
)

// A scene is what a view has to show.
type scene struct {
	lead    string // the answer, styled
	aside   string // at the right of the lead, if there is room
	diagram diagram.Diagram
	// press and release get the square under the mouse, and drag each one that it passes. Off the board it is NoSquare.
	press, drag, release func(board.Square)
	timeline             bool   // the game's results stand under the board
	caption              string // under the board, as far as there is room
	panel                string
}

// A page is a place in the strip of views. It lays one of its views out, under a switch if it has several.
// All have the same layout, so the board keeps its size and place.
type page struct {
	*Tab
	name    string
	views   []view
	current view
}

func (t *Tab) addPage(name string, views ...view) {
	t.pages = append(t.pages, &page{t, name, views, views[0]})
}

func (p *page) Title() string      { return p.name }
func (p *page) Keys() []action.Key { return p.current.keys() }
func (p *page) Show()              { p.viewChanged() }

const (
	narrowestPanel = 32
	gutter         = 2
)

// scaleFor leaves a line above the board and one below, and a third of the width beside it.
func scaleFor(width, height int) diagram.Scale {
	return diagram.Fit(width-gutter-max(narrowestPanel, width/3), height-2)
}

func (p *page) View(width, height int) string {
	th, scale := p.env.Theme, scaleFor(width, height)
	boardWidth, boardHeight := scale.Size()
	panelWidth, panelHeight := max(width-boardWidth-gutter, 1), max(height-1, 1)
	switcher := control.Row(p.env, panelWidth, control.OneOf("", p.views, p.current, view.title, p.switchTo).When(len(p.views) > 1))
	s := p.current.draw(panelWidth, max(panelHeight-look.Height(switcher), 1))

	s.diagram.Flipped, s.panel = p.flipped, look.Stack(switcher, s.panel)
	at := func(handle func(board.Square)) func(x, y int) {
		return func(x, y int) {
			if square, _ := scale.SquareAt(x, y, p.flipped); handle != nil {
				handle(square)
			}
		}
	}
	left := p.env.Region(s.diagram.Render(scale, th), frame.Mouse{Click: at(s.press), Drag: at(s.drag), Drop: at(s.release)})
	if s.timeline {
		left = look.Stack(left, p.timeline(boardWidth, panelHeight-boardHeight))
	}
	if caption := p.prose(boardWidth-2, passage{report.Muted, s.caption}); caption != "" && look.Height(left)+look.Height(caption) <= panelHeight {
		left = look.Stack(left, lipgloss.NewStyle().PaddingLeft(2).Render(caption))
	}

	head := look.Line(" "+s.lead, width)
	if lipgloss.Width(s.lead+s.aside)+4 <= width {
		head = look.Spread(" "+s.lead, th.Muted.Render(s.aside+" "), width)
	}
	body := look.Beside(look.Fit(left, boardWidth+gutter, panelHeight), boardWidth+gutter, look.Fit(s.panel, panelWidth, panelHeight))
	return look.Stack(head, body)
}

// A passage is a paragraph in one tone.
type passage struct {
	tone report.Tone
	text string
}

// prose wraps passages, leaving out the empty ones.
func (t *Tab) prose(width int, passages ...passage) string {
	var blocks []string
	for _, p := range passages {
		blocks = append(blocks, t.env.Theme.Say(p.tone, p.text, width))
	}
	return look.Stack(blocks...)
}

// rule heads a part of the panel.
func (t *Tab) rule(title string, width int) string {
	th := t.env.Theme
	if title != "" {
		title = th.Title.Render(title) + " "
	}
	return look.Line(title+th.Faint.Render(strings.Repeat("─", max(width-lipgloss.Width(title), 0))), width)
}

// listPanel sets a table between a head and a foot. The foot keeps some rows, so that the list stands still as its words change.
func (t *Tab) listPanel(head string, table *control.Table, foot string, footRows, width, height int) string {
	rows := max(height-look.Height(head)-1-max(look.Height(foot), footRows), min(height, 3))
	return look.Stack(head, table.Within(t.env, width, rows, true), t.rule("", width), foot)
}

func (t *Tab) bold(tone report.Tone, text string) string {
	return t.env.Theme.Tone(tone).Bold(true).Render(text)
}

// cursorKeys move a cursor over the board. Names gives the keys for left, right, up and down.
func (t *Tab) cursorKeys(cursor *board.Square, names [4]string, when bool) []action.Key {
	return []action.Key{
		action.Pair(names[0], names[1], "move the cursor along the rank", func(step int) { *cursor = diagram.Step(*cursor, step, 0, t.flipped) }).Quietly().When(when),
		action.Pair(names[2], names[3], "move the cursor along the file", func(step int) { *cursor = diagram.Step(*cursor, 0, step, t.flipped) }).Quietly().When(when),
	}
}

var (
	arrowsAndLetters = [4]string{"left h", "right l", "up k", "down j"}
	sides            = []board.Color{board.White, board.Black}
)

// onBoard ignores the mouse beside the squares.
func onBoard(handle func(board.Square)) func(board.Square) {
	return func(square board.Square) {
		if square != board.NoSquare {
			handle(square)
		}
	}
}

var tints = map[report.Tone]diagram.Tint{
	report.Good: diagram.Green, report.Teal: diagram.Teal, report.Accent: diagram.Blue, report.Warn: diagram.Orange, report.Bad: diagram.Red,
}

// resultMark shows on a square what a result means for one side.
func (t *Tab) resultMark(r endgame.Result, side board.Color) diagram.Mark {
	th, symbol := t.env.Theme, "?"
	if r != endgame.Unknown {
		symbol = [...]string{th.Glyph("−", "-"), th.Glyph("≤", "<"), "=", th.Glyph("≥", ">"), "+"}[r.Quarters(side)]
	}
	return diagram.Mark{Tint: cmp.Or(tints[endreport.Tone(r, side)], diagram.Grey), Symbol: symbol}
}
