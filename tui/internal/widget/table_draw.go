package widget

import (
	"fmt"
	"strings"

	"chesslab/engine/plain"
	"chesslab/stats/report"
	"chesslab/tui/internal/canvas"
	"chesslab/tui/internal/theme"
)

const (
	columnGap    = 2
	cursorMargin = 2
)

// A slot is where a column is drawn, counted from the table's left edge.
type slot struct{ column, x, width int }

// Size returns the cells that the table needs to show all of itself.
func (t *Table) Size() (width, height int) {
	width = t.margin() - columnGap + 1 // the last cell is for the sort mark
	for _, column := range t.columns {
		width += column.Width + columnGap
	}
	return max(width, 0), len(t.order) + 1
}

func (t *Table) margin() int {
	if t.NoCursor {
		return 0
	}
	return cursorMargin
}

// DrawBox draws the table inside a titled border, with the filter and the
// cursor's place in the bottom edge.
func (t *Table) DrawBox(c *canvas.Canvas, area canvas.Rect, title string, focused bool) {
	inside := c.Box(area, title, focused)
	t.Draw(c, inside, focused)
	edge := area.Row(area.H-1).Inset(2, 0)
	if t.filter != "" {
		c.Text(edge, c.Theme.Tone(report.Warn).Render(fmt.Sprintf(" filter %q: %d of %d ", plain.Line(t.filter), len(t.order), len(t.data.Rows))))
	}
	switch {
	case len(t.order) < inside.H || inside.H < 2:
	case t.NoCursor:
		c.TextRight(edge, c.Theme.Muted.Render(fmt.Sprintf(" %d-%d of %d ", t.top+1, t.top+t.page, len(t.order))))
	default:
		c.TextRight(edge, c.Theme.Muted.Render(fmt.Sprintf(" %d of %d ", t.cursor+1, len(t.order))))
	}
}

// Draw draws the header and as many rows as fit. Only a focused table highlights its selected row.
func (t *Table) Draw(c *canvas.Canvas, area canvas.Rect, focused bool) {
	if area.Empty() {
		return
	}
	header, body := area.Top(1)
	slots := t.layout(area.W)
	t.drawHeader(c, header, slots)

	t.page = body.H
	if !t.NoCursor {
		t.top = max(min(t.top, t.cursor), t.cursor-body.H+1)
	}
	t.top = max(min(t.top, len(t.order)-body.H), 0)
	for i := t.top; i < min(len(t.order), t.top+body.H); i++ {
		line, row := body.Row(i-t.top), t.order[i]
		for _, s := range slots {
			c.Text(s.in(line), c.Theme.Tone(t.data.Cell(row, s.column).Tone()).Render(t.columns[s.column].Cells[row]))
		}
		if i == t.cursor && !t.NoCursor {
			c.Set(line.X, line.Y, "▸", c.Theme.Accent)
			if focused {
				c.Tint(line, c.Theme.Selected)
			}
		}
	}
	if t.top+body.H < len(t.order) {
		c.MoreBelow(body)
	}
	if len(t.order) == 0 && t.filter != "" {
		Placeholder(c, body, "No row matches the filter.")
	}
	c.OnClick(body, func(_, y int) { t.click(t.top + y) })
	c.OnWheel(area, func(rows int) { t.move(3 * rows) })
}

func (s slot) in(line canvas.Rect) canvas.Rect {
	return canvas.Rect{X: line.X + s.x, Y: line.Y, W: s.width, H: 1}.Intersect(line)
}

func (t *Table) drawHeader(c *canvas.Canvas, line canvas.Rect, slots []slot) {
	for _, s := range slots {
		place, style := s.in(line), c.Theme.Muted+theme.Bold
		title := t.columns[s.column].Title
		if t.sorted && s.column == t.sortColumn {
			style = c.Theme.Accent + theme.Bold
			title = strings.TrimRight(title, " ") + map[bool]string{false: "▴", true: "▾"}[t.descending]
			place.W++
		}
		c.Text(place, style.Render(title))
		if !t.NoCursor {
			c.OnClick(place, func(_, _ int) {
				t.takeFocus()
				t.sortBy(s.column)
			})
		}
	}
	arrow := func(x int, glyph string, step int) {
		c.Set(x, line.Y, glyph, c.Theme.Accent+theme.Bold)
		c.OnClick(canvas.Rect{X: x, Y: line.Y, W: 1, H: 1}, func(_, _ int) { t.scrollSideways(step) })
	}
	if t.skipped > 0 && t.Frozen < len(slots) {
		arrow(line.X+slots[t.Frozen].x-1, "‹", -1)
	}
	if t.clipped {
		arrow(line.X+line.W, "›", 1)
	}
}

// layout places the frozen columns and then as many of the rest as fit.
// Text may be cut short, but a number is shown whole or not at all.
func (t *Table) layout(width int) []slot {
	widths := t.squeezed(width)
	whole, _ := t.Size()
	// span is a column's width with the gap after it. A run of short texts, such as rounds, closes up if room is short.
	span := func(column int) int {
		if whole > width+1 && t.isShortText(column) && t.isShortText(column+1) {
			return widths[column] + 1
		}
		return widths[column] + columnGap
	}
	frozen := min(t.Frozen, len(widths))
	// Scroll no further than it takes to show the last column.
	spare, mostSkipped := width-t.margin()+columnGap, len(widths)-frozen
	for column := range frozen {
		spare -= span(column)
	}
	for mostSkipped > 0 && span(frozen+mostSkipped-1) <= spare {
		mostSkipped--
		spare -= span(frozen + mostSkipped)
	}
	t.skipped = max(min(t.skipped, mostSkipped, len(widths)-frozen-1), 0)

	var slots []slot
	x := t.margin()
	t.clipped = false
	for column, w := range widths {
		if column >= frozen && column < frozen+t.skipped {
			continue
		}
		if x+w > width {
			t.clipped = true
			if !t.columns[column].Numeric && width-x >= shortestText/2 {
				slots = append(slots, slot{column, x, width - x})
			}
			break
		}
		slots = append(slots, slot{column, x, w})
		x += span(column)
	}
	return slots
}

func (t *Table) isShortText(column int) bool {
	return column < len(t.columns) && !t.columns[column].Numeric && t.columns[column].Width <= len("W1234")
}

// shortestText is the least that a column of text is cut to.
const shortestText = 12

// squeezed returns the columns' widths, with long text cut back if the table is too wide.
func (t *Table) squeezed(width int) []int {
	excess, _ := t.Size()
	excess -= width + 1
	widths := make([]int, len(t.columns))
	for i, column := range t.columns {
		widths[i] = column.Width
		if cut := min(excess, column.Width-max(width/3, shortestText)); cut > 0 && !column.Numeric {
			widths[i] -= cut
			excess -= cut
		}
	}
	return widths
}

func (t *Table) takeFocus() {
	if t.Clicked != nil {
		t.Clicked()
	}
}

func (t *Table) click(place int) {
	t.takeFocus()
	switch {
	case place >= len(t.order) || t.NoCursor:
	case place == t.cursor && t.Opened != nil:
		t.Opened(t.order[place])
	default:
		t.move(place - t.cursor)
	}
}
