package endgames

import (
	"slices"
	"strings"

	"chesslab/engine/answer"
	"chesslab/engine/board"
	"chesslab/engine/movetree"
	"chesslab/engine/plain"
	"chesslab/tui/internal/frame"
	"chesslab/tui/internal/look"
	"chesslab/tui/report"
	endreport "chesslab/tui/report/endgame"
)

// A word is a move, or one word of a comment, that a flow keeps in one piece.
type word struct {
	text          string
	before, after string // brackets
	tone          report.Tone
	bold          bool
	node          *movetree.Node // the move, if it is in the tree
	click         func()
}

func (w word) width() int { return len(w.before) + plain.Width(w.text) + len(w.after) }

// A flow is moves, variations and comments as running text.
type flow struct {
	width int
	words []word
	lines [][]word // of the words, once they are set
}

func (f *flow) addText(text string, tone report.Tone) {
	for whole := range strings.FieldsSeq(text) {
		// Chinese and Japanese have no spaces, so a word may be longer than a line.
		for part := range strings.SplitSeq(look.Wrap(whole, max(f.width-2, 2)), "\n") {
			f.words = append(f.words, word{text: strings.TrimSpace(part), tone: tone})
		}
	}
}

// bracket puts what add adds in brackets.
func (f *flow) bracket(add func()) {
	first := len(f.words)
	if add(); len(f.words) > first {
		f.words[first].before += "("
		f.words[len(f.words)-1].after += ")"
	}
}

// addLine adds a line from p with its tries, but for its first few plies. A click on a move gives the moves up to it.
func (f *flow) addLine(p board.Position, line answer.Line, from int, tone report.Tone, click func([]board.Move)) {
	start, numbered := p, true
	for i, move := range line.Moves {
		before := p
		if p = p.Play(move); i < from {
			continue
		}
		w := word{text: before.SAN(move), tone: tone}
		if numbered || before.Turn() == board.White {
			w.text = movetree.Number(before) + w.text
		}
		if click != nil {
			w.click = func() { click(line.Moves[:i+1]) }
		}
		f.words, numbered = append(f.words, w), false
		for _, try := range line.Tries {
			if try.At == i {
				f.bracket(func() { f.addLine(start, answer.Line{Moves: line.Through(try)}, i, report.Muted, click) })
				numbered = true
			}
		}
	}
}

var glyphTones = map[movetree.Glyph]report.Tone{movetree.Blunder: report.Bad, movetree.Mistake: report.Warn, movetree.VeryGood: report.Good}

// addTree adds a node and what follows it, each variation in brackets after the move that it replaces.
// Aside may add more after a move and its variations.
func (f *flow) addTree(node *movetree.Node, main bool, click func(*movetree.Node), aside func(*movetree.Node)) {
	for numbered := true; node != nil; node = node.Next() {
		here, after := node, node.Position()
		w := word{text: node.SAN(), bold: main, node: node, click: func() { click(here) }}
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
		f.addText(movetree.Prose(node.Preface), report.Teal)
		f.words = append(f.words, w)
		count := len(f.words)
		f.addText(endreport.Score(node.Comment), report.Violet)
		if clock := endreport.Clock(node.Comment); clock != "" {
			f.addText("["+clock+"]", report.Muted)
		}
		f.addText(movetree.Prose(node.Comment), report.Teal)
		if siblings := node.Parent().Children(); node == siblings[0] {
			for _, variation := range siblings[1:] {
				f.bracket(func() { f.addTree(variation, false, click, aside) })
			}
		}
		aside(node)
		numbered = len(f.words) > count
	}
}

// set breaks the words into lines, and returns the one that has a node.
func (f *flow) set(node *movetree.Node) (row int) {
	start, used := 0, 0
	for i, w := range f.words {
		if used > 0 && used+w.width() > f.width {
			f.lines, start, used = append(f.lines, f.words[start:i]), i, 0
		}
		if used += w.width() + 1; w.node != nil && w.node == node {
			row = len(f.lines)
		}
	}
	f.lines = append(f.lines, f.words[start:])
	return row
}

// view draws some lines from top on, with the current move marked.
func (f *flow) view(env *frame.Env, top, height int, current *movetree.Node, wheel func(int)) string {
	th, lines := env.Theme, f.lines[top:min(top+max(height, 1), len(f.lines))]
	texts := make([]string, len(lines))
	for i, line := range lines {
		words := make([]string, len(line))
		for j, w := range line {
			text := th.Toned(w.tone, w.text) // most words are plain, and a style is slow
			if w.node != nil && w.node == current {
				text = th.Active.Render(w.text)
			} else if w.bold {
				text = th.Tone(w.tone).Bold(true).Render(w.text)
			}
			words[j] = w.before + text + w.after
		}
		texts[i] = strings.Join(words, " ")
	}
	return env.Region(look.Fit(strings.Join(texts, "\n"), f.width, len(lines)), frame.Mouse{Wheel: wheel, Click: func(x, y int) {
		for _, w := range lines[min(y, len(lines)-1)] {
			if x -= w.width() + 1; x < 0 {
				if w.click != nil {
					w.click()
				}
				return
			}
		}
	}})
}
