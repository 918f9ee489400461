package plain_test

import (
	"fmt"
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"

	"chesslab/engine/plain"
)

func Example() {
	name := plain.Line("\x1b[31mRéti\x1b[0m,\tRichard")
	fmt.Println(name, plain.Width(name), plain.ASCII(name))
	// Output: Réti, Richard 13 Reti, Richard
}

func TestLine(t *testing.T) {
	for text, want := range map[string]string{
		"a\x1b]0;title\ab":            "ab",
		"a\x1b]52;c;aGk=\x1b\\b":      "ab",
		"a\x1b]never closed":          "anever closed",
		"a\x1b[":                      "a",
		"a\u009b2Jb\x00\x7f":          "a2Jb",
		"left\u202eright\r\n\u2028王":  "leftright   王",
		"\ufeffbad \xff byte":         "bad \ufffd byte",
		"Kramnik, V. (2753) \"Vlad\"": "Kramnik, V. (2753) \"Vlad\"",
	} {
		if got := plain.Line(text); got != want {
			t.Errorf("Line(%q) = %q, want %q", text, got, want)
		}
	}
	if got := plain.Lines("a\r\n\x1b[1mb\n"); got != "a\nb\n" {
		t.Errorf("Lines gave %q", got)
	}
}

func TestASCIIKeepsTheWidth(t *testing.T) {
	for text, want := range map[string]string{"Łukasz Ørn": "Lukasz Orn", "王 3½": "?? 3=", "1.2 ± 0.3": "1.2+/-0.3", "╭─╮": "+-+", "e\u0301": "e"} {
		if got := plain.ASCII(text); got != want || len(got) != plain.Width(text) {
			t.Errorf("ASCII(%q) = %q, want %q", text, got, want)
		}
	}
}

func FuzzLine(f *testing.F) {
	f.Add("a\x1b[1;2m王\x1b]8;;x\x1b\\ ± é\u202e")
	f.Fuzz(func(t *testing.T, text string) {
		line := plain.Line(text)
		if !utf8.ValidString(line) || strings.ContainsFunc(line, unicode.IsControl) || plain.Line(line) != line {
			t.Fatalf("Line(%q) = %q", text, line)
		}
		if ascii := plain.ASCII(line); strings.ContainsFunc(ascii, func(r rune) bool { return r < ' ' || r > '~' }) {
			t.Fatalf("ASCII(%q) = %q", line, ascii)
		}
	})
}
