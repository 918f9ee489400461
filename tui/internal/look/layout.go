package look

import (
	"slices"
	"strings"

	"charm.land/bubbles/v2/progress"
	"charm.land/lipgloss/v2"
	"github.com/charmbracelet/x/ansi"

	"chesslab/engine/plain"
	"chesslab/tui/report"
)

// Line pads one line of text to a width, or cuts it short with an ellipsis.
func Line(text string, width int) string {
	used := Width(text)
	if used > width {
		text = ansi.Truncate(text, max(width, 0), "…")
		used = Width(text)
	}
	return text + strings.Repeat(" ", max(width-used, 0))
}

// Fit pads and clips a block to exactly a size. Unlike a style's Width, it never wraps.
func Fit(text string, width, height int) string {
	return strings.Join(fitLines(text, width, height), "\n")
}

func fitLines(text string, width, height int) []string {
	lines := make([]string, max(height, 0))
	for i := range lines {
		lines[i], text, _ = strings.Cut(text, "\n")
		lines[i] = Line(lines[i], width)
	}
	return lines
}

// Spread sets two texts at the ends of a line. The left one is cut short if they do not fit.
func Spread(left, right string, width int) string {
	if room := width - Width(right) - 1; room > 0 && right != "" {
		return Line(left, room) + " " + right
	}
	return Line(left, width)
}

// Wrap breaks text into lines of at most a width.
func Wrap(text string, width int) string { return lipgloss.Wrap(text, max(width, 1), "") }

// Stack sets blocks under each other, and leaves out the empty ones.
func Stack(blocks ...string) string {
	return strings.Join(slices.DeleteFunc(slices.Clone(blocks), func(block string) bool { return block == "" }), "\n")
}

// Pack sets words side by side with a gap between them, on as many lines as they need.
func Pack(words []string, gap string, width int) (lines []string) {
	for _, word := range words {
		if last := len(lines) - 1; last >= 0 && Width(lines[last]+gap+word) <= width {
			lines[last] += gap + word
		} else {
			lines = append(lines, Line(word, min(Width(word), width)))
		}
	}
	return lines
}

// Height returns the rows that a block takes in a [Stack].
func Height(block string) int {
	if block == "" {
		return 0
	}
	return lipgloss.Height(block)
}

// Box draws a titled border of exactly a size. The body has [BoxWidth] and [BoxHeight] less.
func (t *Theme) Box(title, body string, width, height int, focused bool) string {
	return t.BoxWithFoot(title, "", body, width, height, focused)
}

// BoxWithFoot is like [Theme.Box], with styled text at the right of the bottom edge.
func (t *Theme) BoxWithFoot(title, foot, body string, width, height int, focused bool) string {
	if width < 6 || height < 2 {
		return Fit("", width, height)
	}
	border, paint := lipgloss.RoundedBorder(), t.paintFaint
	if focused {
		paint = t.PaintAccent
	}
	label := func(text string) (string, string) {
		if text != "" {
			text = " " + ansi.Truncate(text, width-6, "…") + " "
		}
		return text, strings.Repeat(border.Top, max(width-3-Width(text), 0))
	}
	if title != "" {
		title = t.Title.Render(plain.Line(title))
	}
	title, top := label(title)
	foot, bottom := label(foot)
	side, lines := paint(border.Left), fitLines(body, width-BoxWidth, height-BoxHeight)
	for i, line := range lines {
		lines[i] = side + " " + line + " " + side
	}
	return Stack(
		paint(border.TopLeft+border.Top)+title+paint(top+border.TopRight),
		strings.Join(lines, "\n"),
		paint(border.BottomLeft+bottom)+foot+paint(border.Bottom+border.BottomRight))
}

// Say wraps text in a tone.
func (t *Theme) Say(tone report.Tone, text string, width int) string {
	if text == "" {
		return ""
	}
	return t.Tone(tone).Render(Wrap(plain.Lines(text), width))
}

// Problem wraps the words of an error.
func (t *Theme) Problem(text string, width int) string {
	return t.Tone(report.Bad).Bold(true).Render(Wrap("Error: "+plain.Lines(text), width))
}

// Remark is like [Theme.Say] across a view, with a margin at each side.
func (t *Theme) Remark(tone report.Tone, text string, width int) string {
	return Beside("", 1, t.Say(tone, text, width-2))
}

// Lead sets the sentence that opens a view, and after it any words that qualify it.
func (t *Theme) Lead(sentence string, width int, asides ...string) string {
	if sentence == "" {
		return ""
	}
	text := t.Title.Render(plain.Line(sentence))
	for _, aside := range asides {
		text += " " + t.Muted.Render(plain.Line(aside))
	}
	return Beside("", 1, Wrap(text, width-2))
}

// Facts sets one fact a row, with the values in a column.
func (t *Theme) Facts(facts ...report.Fact) string {
	width, rows := 0, make([]string, len(facts))
	for _, fact := range facts {
		width = max(width, Width(fact.Label)+2)
	}
	for i, fact := range facts {
		if rows[i] = t.Toned(report.Muted, Line(fact.Label, width)) + t.Toned(fact.Value.Tone(), fact.Value.String()); fact.Note != "" {
			rows[i] += " " + t.Toned(report.Muted, fact.Note)
		}
	}
	return Stack(rows...)
}

// Placeholder says in the middle of a space why there is nothing else to show.
func (t *Theme) Placeholder(text string, width, height int) string {
	text = t.Muted.Align(lipgloss.Center).Render(Wrap(text, width))
	return Fit(lipgloss.Place(width, height, lipgloss.Center, lipgloss.Center, text), width, height)
}

// Chosen marks one of several labels, with brackets where there is no colour.
func (t *Theme) Chosen(label string, style lipgloss.Style) string {
	if t.Color() {
		return style.Bold(true).Render(" " + label + " ")
	}
	return style.Bold(true).Render("[" + label + "]")
}

// Highlight marks a line as the selected one, and keeps the tones of its text.
func (t *Theme) Highlight(line string, width int) string {
	return Painter(t.Selected)(Line(line, width))
}

// Painter returns a quick Render for single lines. Lip Gloss would measure each,
// and does not nest styles: each inner one ends the outer.
func Painter(style lipgloss.Style) func(line string) string {
	on, off, _ := strings.Cut(style.Render("x"), "x")
	return func(line string) string {
		return on + strings.ReplaceAll(line, ansi.ResetStyle, ansi.ResetStyle+on) + off
	}
}

// Bar shows a fraction of some work.
func (t *Theme) Bar(fraction float64, width int) string {
	bar := progress.New(progress.WithoutPercentage(), progress.WithWidth(max(width, 0)), progress.WithFillCharacters('█', '░'))
	bar.FullColor, bar.EmptyColor = t.Accent.GetForeground(), t.Faint.GetForeground()
	if t.Rich() {
		bar.FullColor = t.Solid(report.Accent)
	}
	return bar.ViewAs(fraction)
}
