package movetree

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// In PGN the program's word on a move is a comment of its own, and its mark is the move's
// first glyph:
//
//	Kd2 $4 {chesslab: Draw (proven)}
//
// Where that could be misread, a command ends the comment and says which glyph, if any, is
// the program's:
//
//	Kd2 $3 {chesslab: Draw (proven) [%chesslab]}
//	Kd2 $4 {chesslab: in any other words [%chesslab $4]}
//
// Every other comment is the user's, however it starts.
const analysisPrefix = "chesslab: "

var (
	plainAnalysis = regexp.MustCompile(`^(?:(?:Draw|(?:White|Black) wins(?: or draws)?) \((?:proven|adjudicated|constrained)\)|Undecided)` +
		`(?:, DT\w+ (?:<=)?\d+)*(?: ply| plies)?(?: \[[-+]\d+p\w+\])?$`)
	signedAnalysis = regexp.MustCompile(`^(.*?) ?\[%chesslab(?: \$(\d+))?\]$`)
	// plainMarks are the glyphs that are the program's without a command that says so.
	plainMarks = []Glyph{Good, Mistake, VeryGood, Blunder, Forced}
)

// Annotate replaces the program's own comment and glyph on the move. The glyph may be 0 for
// none. The user's comments and glyphs stay.
func (n *Node) Annotate(mark Glyph, analysis string) {
	if n.Mark() != 0 {
		n.Glyphs = n.Glyphs[1:]
	}
	if n.parent == nil || slices.Contains(n.Glyphs, mark) {
		mark = 0
	}
	if mark != 0 {
		n.Glyphs = append([]Glyph{mark}, n.Glyphs...)
	}
	n.Analysis, n.mark, n.markStated = analysis, mark, true
}

// Mark returns the first of the node's glyphs if that is the program's own, and otherwise 0.
func (n *Node) Mark() Glyph {
	switch {
	case !n.markStated:
		return n.plainMark()
	case len(n.Glyphs) > 0 && n.Glyphs[0] == n.mark:
		return n.mark
	}
	return 0
}

func (n *Node) plainMark() Glyph {
	if n.Analysis != "" && len(n.Glyphs) > 0 && slices.Contains(plainMarks, n.Glyphs[0]) {
		return n.Glyphs[0]
	}
	return 0
}

// isAnalysis reports whether a comment has either of the program's forms.
func isAnalysis(r remark) bool {
	text, ok := strings.CutPrefix(r.text, analysisPrefix)
	return ok && (plainAnalysis.MatchString(text) || signedAnalysis.MatchString(text))
}

// takeAnalysis moves the program's comment out of those that were read.
func (n *Node) takeAnalysis() {
	for i, r := range slices.Backward(n.comments) {
		if !isAnalysis(r) {
			continue
		}
		n.comments = slices.Delete(n.comments, i, i+1)
		n.Analysis = r.text[len(analysisPrefix):]
		if found := signedAnalysis.FindStringSubmatch(n.Analysis); found != nil {
			code, _ := strconv.ParseUint(found[2], 10, 8) // 0 if there is none
			n.Analysis, n.mark, n.markStated = found[1], Glyph(code), true
		}
		return
	}
}

// analysisComment returns the program's comment as it is written, or "" if none is needed.
// Even an empty one is, after a comment of the user's that would pass for it.
func (n *Node) analysisComment(users []remark) string {
	text, mark := clean(braces.Replace(n.Analysis)), n.Mark()
	switch {
	case text == "" && mark == 0 && !slices.ContainsFunc(users, isAnalysis):
		return ""
	case plainAnalysis.MatchString(text) && mark == n.plainMark():
		return analysisPrefix + text
	case mark == 0:
		return clean(analysisPrefix + text + " [%chesslab]")
	}
	return clean(analysisPrefix + text + " [%chesslab " + mark.String() + "]")
}
