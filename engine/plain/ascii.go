package plain

import (
	"strings"
	"unicode/utf8"

	"github.com/clipperhouse/displaywidth"
	"golang.org/x/text/unicode/norm"
)

var plusMinus = strings.NewReplacer(" ± ", "+/-", " ±", "+-", "± ", "+-")

var lookalikes = func() map[rune]byte {
	groups := map[byte]string{
		'-': "─━═╌┄┈–—−·╴╶", '|': "│┃║╎┆┊▏▕▌▐", '+': "┌┐└┘├┤┬┴┼╭╮╯╰┏┓┗┛†",
		'#': "█▓▇▆▅▉▊▋■▀", '=': "½▄▃", '_': "▁▂", ':': "▒", '.': "░…",
		'>': "→▸▶►›»≥", '<': "←◂◀◄‹«≤", '^': "↑▲▴", 'v': "↓▼▾✓",
		'*': "•●◆★", 'o': "○◇°ø", 'x': "×✗", '~': "±≈", '\'': "‘’′", '"': "“”",
		's': "σß", 'u': "µμ", 'l': "ł", 'L': "Ł", 'O': "Ø", 'd': "đ", 'D': "ĐΔ", 'i': "ı",
	}
	table := make(map[rune]byte)
	for ascii, group := range groups {
		for _, r := range group {
			table[r] = ascii
		}
	}
	return table
}()

// ASCII replaces every other character in s with an ASCII look-alike of the
// same width, so that aligned text stays aligned. Accents are dropped, and a
// character with no look-alike becomes question marks.
func ASCII(s string) string {
	var out strings.Builder
	out.Grow(len(s))
	for clusters := displaywidth.StringGraphemes(plusMinus.Replace(s)); clusters.Next(); {
		cluster := clusters.Value()
		r, size := utf8.DecodeRuneInString(cluster)
		if r < utf8.RuneSelf && (size == len(cluster) || cluster == "\r\n") {
			out.WriteString(cluster)
			continue
		}
		c, ok := lookalikes[r]
		if !ok {
			if c = norm.NFKD.String(cluster)[0]; c >= utf8.RuneSelf {
				c = '?'
			}
		}
		for range clusters.Width() {
			out.WriteByte(c)
		}
	}
	return out.String()
}
