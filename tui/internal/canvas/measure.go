package canvas

import (
	"cmp"
	"strings"

	"github.com/charmbracelet/x/ansi"

	"chesslab/engine/plain"
)

// Width returns the number of cells that a line of styled text fills.
func Width(line string) int {
	if strings.Contains(line, "\x1b") {
		line = ansi.Strip(line)
	}
	return plain.Width(line)
}

// Wrap breaks unstyled text into lines of at most width cells, between words where it can.
// The library's own wrapping lets a line run over at a hyphen, and parts a number from its sign.
func Wrap(text string, width int) []string {
	width = max(width, 2)
	var lines []string
	for rest := range strings.SplitSeq(text, "\n") {
		for {
			end := lineEnd(rest, width)
			lines = append(lines, strings.TrimRight(rest[:end], " "))
			if rest = strings.TrimLeft(rest[end:], " "); rest == "" {
				break
			}
		}
	}
	return lines
}

// lineEnd returns how many bytes of text go on its first line. Chinese and
// Japanese have no spaces, so a line may also end before any wide character.
func lineEnd(text string, width int) int {
	lastBreak := 0
	for at, used := 0, 0; at < len(text); {
		glyph, cells := firstGlyph(text[at:])
		if glyph == " " || cells > 1 {
			lastBreak = at
		}
		if used += cells; used > width && at > 0 {
			return cmp.Or(lastBreak, at)
		}
		at += len(glyph)
	}
	return len(text)
}
