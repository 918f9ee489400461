package endgametab

import (
	"slices"
	"strings"

	"chesslab/engine/board"
	"chesslab/engine/movetree"
	"chesslab/engine/plain"
	"chesslab/stats/report"
	"chesslab/tui/internal/canvas"
	"chesslab/tui/internal/theme"
)

// A word is a move, or one word of a comment, that a flow keeps in one piece.
type word struct {
	text  string
	tone  report.Tone
	node  *movetree.Node // the move, if it is in the tree
	click func()
}

// A flow is words set in indented lines of one width.
type flow struct {
	width   int
	lines   [][]word
	indents []int
	used    int // cells of the last line
	rows    map[*movetree.Node]int
	indent  int
	broken  bool // the next word starts a line
}

func newFlow(width int) *flow {
	return &flow{width: width, rows: make(map[*movetree.Node]int), broken: true}
}

func (f *flow) add(w word) {
	width := plain.Width(w.text)
	if f.broken || f.used+width > f.width {
		f.used, f.broken = min(f.indent, f.width/2), false
		f.lines, f.indents = append(f.lines, nil), append(f.indents, f.used)
	}
	last := len(f.lines) - 1
	f.lines[last], f.rows[w.node] = append(f.lines[last], w), last
	f.used += width + 1
}

func (f *flow) addText(text string, tone report.Tone) {
	for whole := range strings.FieldsSeq(text) {
		// Chinese and Japanese have no spaces, so a word may be longer than a line.
		for _, part := range canvas.Wrap(whole, f.width-min(f.indent, f.width/2)) {
			f.add(word{text: part, tone: tone})
		}
	}
}

// addMoves adds a line from p, but for its first few plies. A click on a move gives the moves up to it.
func (f *flow) addMoves(p board.Position, moves []board.Move, from int, click func([]board.Move)) {
	for i, move := range moves {
		w := word{text: p.SAN(move)}
		if i == from || p.Turn() == board.White {
			w.text = movetree.Number(p) + w.text
		}
		if click != nil {
			w.click = func() { click(moves[:i+1]) }
		}
		if p = p.Play(move); i >= from {
			f.add(w)
		}
	}
}

var glyphTones = map[movetree.Glyph]report.Tone{movetree.Blunder: report.Bad, movetree.Mistake: report.Warn, movetree.VeryGood: report.Good}

// addTree adds a node and what follows it, each variation indented under the move that it replaces.
func (f *flow) addTree(node *movetree.Node, click func(*movetree.Node)) {
	for numbered := true; node != nil; node = node.Next() {
		here, after := node, node.Position()
		w := word{text: node.SAN(), node: node, click: func() { click(here) }}
		if numbered || after.Turn() == board.Black {
			w.text = node.Label()
		}
		var suffixes []string
		for _, glyph := range node.Glyphs {
			if suffix := glyph.Suffix(); suffix != "" && !slices.Contains(suffixes, suffix) {
				suffixes, w.tone = append(suffixes, suffix), max(w.tone, glyphTones[glyph])
			}
		}
		w.text += strings.Join(suffixes, " ") // the user's ? after the program's ! is no !?
		comment := movetree.Prose(node.Comment)
		f.addText(movetree.Prose(node.Preface), report.Muted)
		f.add(w)
		f.addText(comment, report.Muted)
		numbered = comment != ""
		if siblings := node.Parent().Children(); len(siblings) > 1 && node == siblings[0] {
			for _, variation := range siblings[1:] {
				f.broken = true
				f.add(word{text: "└", tone: report.Muted})
				f.indent += 2
				f.addTree(variation, click)
				f.indent -= 2
			}
			f.broken, numbered = true, true
		}
	}
}

// draw draws the lines from top on, with the current move marked.
func (f *flow) draw(c *canvas.Canvas, area canvas.Rect, top int, current *movetree.Node) {
	for i := top; i < min(len(f.lines), top+area.H); i++ {
		_, rest := area.Row(i - top).Left(f.indents[i])
		for _, w := range f.lines[i] {
			style := c.Theme.Tone(w.tone)
			if w.node != nil && w.node == current {
				style = c.Theme.Active + theme.Underline
			}
			var place canvas.Rect
			place, rest = rest.Left(plain.Width(w.text) + 1)
			c.Text(place, style.Render(w.text))
			if w.click != nil {
				c.OnClick(place, func(_, _ int) { w.click() })
			}
		}
	}
	if top+area.H < len(f.lines) {
		c.MoreBelow(area)
	}
}
