package movetree

import (
	"cmp"
	"slices"
	"strings"

	"chesslab/engine/board"
	"chesslab/engine/pgn"
)

const (
	lineWidth      = 79
	analysisPrefix = "chesslab: "
)

// roster is the Seven Tag Roster, with the values that stand for unknown.
var roster = []Tag{
	{"Event", "?"}, {"Site", "?"}, {"Date", "????.??.??"}, {"Round", "?"},
	{"White", "?"}, {"Black", "?"}, {"Result", "*"},
}

// PGN returns the game in PGN's export format.
func (g *Game) PGN() string {
	var w writer
	result := g.result()
	for _, tag := range roster[:len(roster)-1] {
		w.tag(tag.Name, cmp.Or(clean(g.Tag(tag.Name)), tag.Value))
	}
	w.tag("Result", string(result))
	if start := g.Root.position; start != board.Start(board.Standard) {
		w.tag("SetUp", "1")
		w.tag("FEN", start.FEN())
	}
	for _, tag := range g.Tags {
		if !slices.ContainsFunc(roster, func(t Tag) bool { return t.Name == tag.Name }) {
			w.tag(tag.Name, clean(tag.Value))
		}
	}
	w.WriteByte('\n')
	w.remarks(g.Root)
	if first := g.Root.Next(); first != nil {
		w.line(first)
	}
	w.word(string(result))
	w.flush()
	w.WriteString("\n\n")
	return w.String()
}

// result is the Result tag, unless the main line ends in mate or stalemate: readers reject a
// tag that contradicts the board.
func (g *Game) result() pgn.Result {
	switch end := g.Root.End().position; {
	case end.Status() == board.Stalemate:
		return pgn.Draw
	case end.Status() == board.Checkmate && end.Turn() == board.Black:
		return pgn.WhiteWins
	case end.Status() == board.Checkmate:
		return pgn.BlackWins
	}
	return cmp.Or(pgn.ParseResult([]byte(g.Tag("Result"))), pgn.Undecided)
}

// A writer fills lines with words.
type writer struct {
	strings.Builder
	column  int
	pending string // the last word, which a closing bracket may still join
	opened  string // brackets that join the next word
}

var tagEscapes = strings.NewReplacer(`\`, `\\`, `"`, `\"`)

func (w *writer) tag(name, value string) {
	w.WriteString("[" + name + ` "` + tagEscapes.Replace(value) + "\"]\n")
}

func (w *writer) word(word string) {
	w.flush()
	w.pending, w.opened = w.opened+word, ""
}

func (w *writer) flush() {
	switch {
	case w.pending == "" || w.column == 0:
	// At the start of a line these characters would begin an escape or a tag.
	case w.column+1+len(w.pending) > lineWidth && w.pending[0] != '%' && w.pending[0] != '[':
		w.WriteByte('\n')
		w.column = 0
	default:
		w.WriteByte(' ')
		w.column++
	}
	w.WriteString(w.pending)
	w.column += len(w.pending)
	w.pending = ""
}

// line writes n and its main continuation, with the variations that branch off them.
func (w *writer) line(n *Node) {
	for numbered := true; n != nil; n = n.Next() {
		if w.comment(n.Preface) || numbered || n.position.Turn() == board.Black {
			w.word(Number(n.parent.position))
		}
		w.word(n.san)
		for _, glyph := range n.Glyphs {
			w.word(glyph.String())
		}
		numbered = w.remarks(n)
		if n != n.parent.Next() {
			continue
		}
		for _, variation := range n.parent.children[1:] {
			w.opened = "("
			w.line(variation)
			w.pending += ")"
			numbered = true
		}
	}
}

// remarks writes what is said after a move, and reports whether there was anything.
func (w *writer) remarks(n *Node) bool {
	commented := w.comment(n.Comment)
	if n.Analysis != "" {
		return w.comment(analysisPrefix + n.Analysis)
	}
	return commented
}

func (w *writer) comment(text string) bool {
	if text = commentText(text); text == "" {
		return false
	}
	for word := range strings.FieldsSeq("{" + text + "}") {
		w.word(word)
	}
	return true
}

var braces = strings.NewReplacer("{", "(", "}", ")")

// commentText makes text fit to stand between braces.
func commentText(text string) string { return clean(braces.Replace(text)) }
