// Package canvas is the grid of cells that a frame is drawn on. Everything is
// clipped to a [Rect], so no line can outgrow the window, and whatever is drawn
// can say there and then what a click on it does.
package canvas

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/clipperhouse/displaywidth"

	"chesslab/engine/plain"
	"chesslab/tui/internal/theme"
)

// A cell with no text is the right half of the wide character before it.
type cell struct {
	text  string
	style theme.Style
}

// Canvas is one frame.
type Canvas struct {
	Theme   *theme.Theme
	bounds  Rect
	cells   []cell
	regions []region
}

// Reset blanks the canvas for a window of the given size, and returns its bounds.
func (c *Canvas) Reset(width, height int) Rect {
	c.bounds = Rect{W: max(width, 0), H: max(height, 0)}
	size := c.bounds.W * c.bounds.H
	c.cells = slices.Grow(c.cells[:0], size)[:size]
	for i := range c.cells {
		c.cells[i] = cell{text: " "}
	}
	c.DropMouse()
	return c.bounds
}

// Text draws lines of styled text from the top left of r. A line that is too
// long ends in an ellipsis. Of escape sequences, only colours and attributes count.
func (c *Canvas) Text(r Rect, text string) {
	r = r.Intersect(c.bounds)
	if r.Empty() {
		return
	}
	y := r.Y
	for line := range strings.SplitSeq(text, "\n") {
		if y == r.Y+r.H {
			return
		}
		c.line(r.X, r.X+r.W, y, line)
		y++
	}
}

// TextRight draws one line against the right edge of r.
func (c *Canvas) TextRight(r Rect, line string) {
	right, _ := r.Right(Width(line))
	c.Text(right, line)
}

// TextCenter draws each line in the middle of its row of r.
func (c *Canvas) TextCenter(r Rect, text string) {
	for i, line := range strings.Split(text, "\n") {
		c.Text(r.Row(i).Center(Width(line), 1), line)
	}
}

// Paragraph draws text wrapped to the width of r, and returns the rows left under it.
func (c *Canvas) Paragraph(r Rect, style theme.Style, text string) (rest Rect) {
	lines := Wrap(text, r.W)
	for i, line := range lines {
		c.Text(r.Row(i), style.Render(line))
	}
	_, rest = r.Top(len(lines))
	return rest
}

func (c *Canvas) line(left, right, y int, text string) {
	var style theme.Style
	for x := left; text != ""; {
		if text[0] == '\x1b' {
			style, text = applyEscape(style, text)
			continue
		}
		glyph, width := firstGlyph(text)
		text = text[len(glyph):]
		switch {
		case width == 0:
		case x+width <= right:
			c.put(x, y, glyph, width, style)
			x += width
		case glyph != " ":
			c.put(right-1, y, c.Theme.Glyph("…", "~"), 1, style) // a full stop would pass for the end
			return
		}
	}
}

// applyEscape consumes the escape sequence that text starts with.
func applyEscape(style theme.Style, text string) (theme.Style, string) {
	parameters, ok := strings.CutPrefix(text, "\x1b[")
	rest, styled := strings.CutPrefix(strings.TrimLeft(parameters, "0123456789;:"), "m")
	if !ok || !styled {
		return style, text[1:]
	}
	sequence := text[:len(text)-len(rest)]
	if sequence == theme.Reset || sequence == "\x1b[m" {
		return "", rest
	}
	return style + theme.Style(sequence), rest
}

// firstGlyph returns the first character of text and its width, which is 0 for a control.
func firstGlyph(text string) (glyph string, width int) {
	r, _ := utf8.DecodeRuneInString(text)
	switch {
	case r < ' ' || r == 0x7f:
		return text[:1], 0
	case r < utf8.RuneSelf && (len(text) == 1 || text[1] < utf8.RuneSelf):
		return text[:1], 1
	}
	clusters := displaywidth.StringGraphemes(text)
	clusters.Next()
	return clusters.Value(), clusters.Width()
}

// Set draws one glyph that is one cell wide.
func (c *Canvas) Set(x, y int, glyph string, style theme.Style) {
	if c.bounds.Contains(x, y) {
		c.put(x, y, glyph, 1, style)
	}
}

func (c *Canvas) put(x, y int, glyph string, width int, style theme.Style) {
	row := c.cells[y*c.bounds.W:][:c.bounds.W]
	// Half a wide character cannot be shown.
	if row[x].text == "" {
		row[x-1].text = " "
	}
	if end := x + width; end < len(row) && row[end].text == "" {
		row[end].text = " "
	}
	row[x] = cell{glyph, style}
	for i := 1; i < width; i++ {
		row[x+i] = cell{"", style}
	}
}

// Fill covers r with a glyph that is one cell wide.
func (c *Canvas) Fill(r Rect, glyph string, style theme.Style) {
	r = r.Intersect(c.bounds)
	for y := r.Y; y < r.Y+r.H; y++ {
		for x := r.X; x < r.X+r.W; x++ {
			c.put(x, y, glyph, 1, style)
		}
	}
}

// Tint adds a style, such as a background, to what is already drawn in r.
func (c *Canvas) Tint(r Rect, style theme.Style) {
	r = r.Intersect(c.bounds)
	var before, after theme.Style = "", style
	for y := r.Y; y < r.Y+r.H; y++ {
		for x := r.X; x < r.X+r.W; x++ {
			target := &c.cells[y*c.bounds.W+x]
			if target.style != before {
				before, after = target.style, target.style+style
			}
			target.style = after
		}
	}
}

// Dim fades the text in r that has no colour of its own.
func (c *Canvas) Dim(r Rect) {
	r = r.Intersect(c.bounds)
	for y := r.Y; y < r.Y+r.H; y++ {
		for x := r.X; x < r.X+r.W; x++ {
			if target := &c.cells[y*c.bounds.W+x]; target.style == "" || target.style == theme.Bold {
				target.style = c.Theme.Faint
			}
		}
	}
}

// MoreBelow puts an arrow in the padding beside the last row of r, whose content goes on.
func (c *Canvas) MoreBelow(r Rect) {
	if !r.Empty() {
		c.Set(r.X+r.W, r.Y+r.H-1, "↓", c.Theme.Accent)
	}
}

// Box draws a titled border around r, and returns the space inside it, less a
// column of padding on each side.
func (c *Canvas) Box(r Rect, title string, focused bool) (inside Rect) {
	if r.W < 4 || r.H < 2 {
		return Rect{X: r.X, Y: r.Y}
	}
	border, heading := c.Theme.Faint, c.Theme.Title
	if focused {
		border, heading = c.Theme.Accent, c.Theme.Accent+theme.Bold
	}
	right, bottom := r.X+r.W-1, r.Y+r.H-1
	c.Fill(r.Row(0), "─", border)
	c.Fill(r.Row(r.H-1), "─", border)
	c.Fill(Rect{r.X, r.Y, 1, r.H}, "│", border)
	c.Fill(Rect{right, r.Y, 1, r.H}, "│", border)
	c.Set(r.X, r.Y, "╭", border)
	c.Set(right, r.Y, "╮", border)
	c.Set(r.X, bottom, "╰", border)
	c.Set(right, bottom, "╯", border)
	if title != "" {
		place, _ := r.Row(0).Inset(1, 0).Left(Width(title) + 2)
		c.Fill(place, " ", "")
		c.Text(place.Inset(1, 0), heading.Render(title))
	}
	return r.Inset(2, 1)
}

// Bar draws a progress bar across the first row of r.
func (c *Canvas) Bar(r Rect, fraction float64) {
	done, rest := r.Row(0).Left(int(fraction*float64(r.W) + 0.5))
	c.Fill(done, c.Theme.Glyph("━", "#"), c.Theme.Accent)
	c.Fill(rest, "─", c.Theme.Faint)
}

// String returns the frame as the terminal gets it.
func (c *Canvas) String() string {
	var out strings.Builder
	out.Grow(3 * len(c.cells))
	for y := range c.bounds.H {
		if y > 0 {
			out.WriteByte('\n')
		}
		var style theme.Style
		for _, cell := range c.cells[y*c.bounds.W:][:c.bounds.W] {
			if cell.style != style {
				if style != "" {
					out.WriteString(theme.Reset)
				}
				style = cell.style
				out.WriteString(string(style))
			}
			out.WriteString(cell.text)
		}
		if style != "" {
			out.WriteString(theme.Reset)
		}
	}
	if c.Theme.ASCII {
		return plain.ASCII(out.String())
	}
	return out.String()
}
