package movetree

import (
	"regexp"
	"slices"
	"strings"

	"chesslab/engine/plain"
)

// A remark is one comment as it stood in a file. A move may have several.
type remark struct {
	text  string
	after int // how many of the move's variations came before it
}

func joined(remarks []remark) string {
	texts := make([]string, len(remarks))
	for i, r := range remarks {
		texts[i] = r.text
	}
	return strings.Join(texts, " ")
}

var braces = strings.NewReplacer("{", "(", "}", ")")

// asRead returns the remarks that text was joined from or, once it has been changed, one new one.
func asRead(text string, read []remark) []remark {
	if text == joined(read) {
		return read
	}
	if text = tidy(braces.Replace(text)); text == "" {
		return nil
	}
	return []remark{{text: text}}
}

const paragraphBreak = "\n\n"

var blankLine = regexp.MustCompile(`\n\s*\n`)

// tidy makes a comment harmless. A blank line parts paragraphs; any other line
// break is only where its writer ran out of room.
func tidy(text string) string {
	paragraphs := blankLine.Split(text, -1)
	for i, paragraph := range paragraphs {
		words := strings.FieldsFunc(plain.Line(paragraph), func(r rune) bool { return r == ' ' })
		paragraphs[i] = strings.TrimSpace(strings.Join(words, " "))
	}
	return strings.Join(slices.DeleteFunc(paragraphs, func(p string) bool { return p == "" }), paragraphBreak)
}

// command matches what a comment says to programs, such as [%clk 0:02:59].
var command = regexp.MustCompile(`\[%\w+(?:\s(?:"[^"]*"|[^\]])*)?\]`)

// Prose returns a comment as it is shown: on one line, and without the commands
// for programs that it holds, such as clocks, evaluations and arrows.
func Prose(comment string) string { return clean(command.ReplaceAllString(comment, " ")) }

// SetProse replaces what [Prose] shows of the node's comment, and keeps its
// commands. It reports whether that changed anything.
func (n *Node) SetProse(text string) bool {
	if text = clean(text); text == Prose(n.Comment) {
		return false
	}
	n.Comment = strings.TrimSpace(strings.Join(append(command.FindAllString(n.Comment, -1), text), " "))
	return true
}
