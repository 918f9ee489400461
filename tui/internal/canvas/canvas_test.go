package canvas

import (
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"chesslab/tui/internal/theme"
)

func newCanvas(width, height int) (*Canvas, Rect) {
	c := &Canvas{Theme: &theme.Theme{}}
	return c, c.Reset(width, height)
}

func TestTextIsClippedAndHarmless(t *testing.T) {
	for text, want := range map[string]string{
		"abc":                   "abc  ",
		"abcde   ":              "abcde",
		"abcdef":                "abcd…",
		"王小明":                   "王小…",
		"a王小明":                  "a王 …",
		"a\x1b[2J\a":            "a[2J ",
		theme.Bold.Render("ab"): "\x1b[1mab\x1b[0m   ",
	} {
		c, area := newCanvas(5, 1)
		if c.Text(area, text+"\nmore"); c.String() != want {
			t.Errorf("%q gave %q, want %q", text, c, want)
		}
	}
}

func TestEveryLineFillsTheWindowExactly(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		c, _ := newCanvas(12, 3)
		for range 6 {
			number := rapid.IntRange(-3, 14)
			r := Rect{number.Draw(t, "x"), number.Draw(t, "y") / 4, number.Draw(t, "w"), number.Draw(t, "h")}
			text := rapid.StringOf(rapid.RuneFrom([]rune("a 王é\n♟"))).Draw(t, "text")
			c.Text(r, text)
			c.TextRight(r, text)
			c.Paragraph(c.Box(r, text, true), theme.Bold, text)
		}
		for line := range strings.SplitSeq(c.String(), "\n") {
			if Width(line) != 12 {
				t.Fatalf("%q is %d wide", line, Width(line))
			}
		}
	})
}

func TestWrap(t *testing.T) {
	for text, want := range map[string]string{
		"":                "",
		"one two three":   "one two|three",
		"a\n\n  b":        "a||  b",
		"K7/8 w - - 0 1":  "K7/8 w -|- 0 1",
		"lost by -4":      "lost by|-4",
		"Featherstonehau": "Feathers|tonehau",
		"a 王が遅すぎる":        "a 王が遅|すぎる",
	} {
		if got := strings.Join(Wrap(text, 8), "|"); got != want {
			t.Errorf("%q gave %q, want %q", text, got, want)
		}
	}
}

func TestWrappedLinesFitAndLoseNothing(t *testing.T) {
	ink := strings.NewReplacer(" ", "", "\n", "")
	rapid.Check(t, func(t *rapid.T) {
		text, width := rapid.StringOf(rapid.RuneFrom([]rune("ab -王é\n"))).Draw(t, "text"), rapid.IntRange(2, 12).Draw(t, "width")
		lines := Wrap(text, width)
		if slices.ContainsFunc(lines, func(line string) bool { return Width(line) > width }) || ink.Replace(strings.Join(lines, "")) != ink.Replace(text) {
			t.Fatalf("%q", lines)
		}
	})
}

func TestTheLastRegionDrawnGetsTheClick(t *testing.T) {
	c, area := newCanvas(10, 10)
	var got [3]int
	c.OnClick(area, func(x, y int) { got = [3]int{1, x, y} })
	c.OnClick(Rect{4, 4, 2, 2}, func(x, y int) { got = [3]int{2, x, y} })
	if c.Click(5, 4); got != [3]int{2, 1, 0} {
		t.Error(got)
	}
	if c.Click(6, 4); got != [3]int{1, 6, 4} {
		t.Error(got)
	}
}
