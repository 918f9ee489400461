package look

import (
	"strings"
	"unicode/utf8"

	"github.com/charmbracelet/x/ansi"
)

// Width returns the cells that one styled line fills. A frame measures each line
// several times, so lines of Latin letters and the app's own glyphs skip the
// library's search for grapheme clusters.
func Width(line string) (width int) {
	for i := 0; i < len(line); i++ {
		switch b := line[i]; {
		case b >= ' ' && b < ansi.DEL:
			width++
		case strings.HasPrefix(line[i:], "\x1b["):
			for i += 2; i < len(line) && line[i] < '@'; {
				i++
			}
		default:
			r, size := utf8.DecodeRuneInString(line[i:])
			if !narrow(r) {
				return ansi.StringWidth(line)
			}
			width, i = width+1, i+size-1
		}
	}
	return width
}

func narrow(r rune) bool {
	return r >= '─' && r <= '◼' || r >= '⠀' && r <= '⣿' || r >= '°' && r <= 'ſ' || r >= '‐' && r <= '‧' || r >= '←' && r <= '⋿' || r == '‹' || r == '›'
}

// Size returns the columns and rows of a block.
func Size(block string) (width, height int) {
	for line := range strings.SplitSeq(block, "\n") {
		width, height = max(width, Width(line)), height+1
	}
	return width, height
}
