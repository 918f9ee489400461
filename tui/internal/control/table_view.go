package control

import (
	"fmt"
	"strings"

	"chesslab/engine/plain"
	"chesslab/tui/internal/frame"
	"chesslab/tui/internal/look"
	"chesslab/tui/report"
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

// box draws the table inside a titled border, with the filter and the cursor's place in the bottom edge.
func (t *Table) box(env *frame.Env, title string, width, height int, focused bool) string {
	th, body := env.Theme, t.View(env, width-look.BoxWidth, height-look.BoxHeight, focused)
	var foot []string
	if t.Foot != "" {
		foot = append(foot, t.Foot)
	}
	if t.filter != "" {
		foot = append(foot, th.Tone(report.Warn).Render(fmt.Sprintf("filter %q: %d of %d", plain.Line(t.filter), len(t.order), len(t.data.Rows))))
	}
	switch {
	case len(t.order) <= t.page || t.page < 1:
	case t.NoCursor:
		foot = append(foot, th.Muted.Render(fmt.Sprintf("%d-%d of %d", t.top+1, t.top+t.page, len(t.order))))
	default:
		foot = append(foot, th.Muted.Render(fmt.Sprintf("%d of %d", t.cursor+1, len(t.order))))
	}
	if t.clipped {
		foot = append(foot, env.Click(th.PaintAccent("more ›"), func() { t.scrollSideways(1) }))
	}
	return th.BoxWithFoot(title, strings.Join(foot, "  "), body, width, height, focused)
}

// Pane returns the table in its box, under the title of its data. It scrolls if it cannot have all its rows.
func (t *Table) Pane(env *frame.Env, width int, focused bool) look.Pane {
	const leastRows = 3
	most := max(len(t.order), 1) + 1 + look.BoxHeight
	return look.Pane{Least: min(most, leastRows+1+look.BoxHeight), Most: most, Draw: func(height int) string {
		return t.box(env, t.data.Title, width, height, focused)
	}}
}

// Static returns a table that is only to be read.
func Static(data report.Table) *Table {
	t := &Table{NoCursor: true}
	t.Set(data)
	return t
}

// Within is like [Table.View], and no taller than the rows need.
func (t *Table) Within(env *frame.Env, width, height int, focused bool) string {
	return t.View(env, width, max(min(height, max(len(t.order), 1)+1), 1), focused)
}

// View draws the header and as many rows as fit, in exactly a size. Only a
// focused table highlights its selected row.
func (t *Table) View(env *frame.Env, width, height int, focused bool) string {
	if width < 1 || height < 1 {
		return ""
	}
	th, slots := env.Theme, t.layout(width)
	t.page = height - 1
	if !t.NoCursor {
		t.top = max(min(t.top, t.cursor), t.cursor-t.page+1)
	}
	t.top = max(min(t.top, len(t.order)-t.page), 0)
	var rows []string
	for i := t.top; i < min(len(t.order), t.top+t.page); i++ {
		row, selected := t.order[i], i == t.cursor && !t.NoCursor
		margin := strings.Repeat(" ", t.margin())
		if selected {
			margin = th.PaintAccent("▸ ")
		}
		line := t.line(margin, slots, row, width, func(s slot) (string, int) {
			text := t.columns[s.column].Cells[row]
			if s.width < t.columns[s.column].Width {
				text = look.Line(strings.TrimRight(text, " "), s.width)
			}
			return th.Toned(t.data.Cell(row, s.column).Tone(), text), s.width
		})
		if selected && focused {
			line = th.Highlight(line, width)
		}
		rows = append(rows, line)
	}
	body := look.Fit(strings.Join(rows, "\n"), width, t.page)
	if len(t.order) == 0 && t.filter != "" {
		body = th.Placeholder("No row matches the filter.", width, t.page)
	}
	body = env.Region(body, frame.Mouse{Click: func(_, y int) { t.click(t.top + y) }})
	return env.Region(look.Stack(t.header(env, slots, width), body), frame.Mouse{Wheel: func(step int) { t.move(3 * step) }})
}

// line sets each slot's text, of the width that comes with it, in its place.
func (t *Table) line(margin string, slots []slot, row, width int, text func(slot) (string, int)) string {
	var line strings.Builder
	line.WriteString(margin)
	x := t.margin()
	for _, s := range slots {
		cell, used := text(s)
		line.WriteString(strings.Repeat(" ", max(s.x-x, 0)))
		line.WriteString(cell)
		x = s.x + used
	}
	if last := len(slots) - 1; t.Trail != nil && !t.clipped && last >= 0 {
		if start := slots[last].x + slots[last].width + columnGap; start < width {
			line.WriteString(strings.Repeat(" ", start-x) + t.Trail(row, width-start))
		}
	}
	return line.String()
}

func (t *Table) header(env *frame.Env, slots []slot, width int) string {
	th, margin := env.Theme, strings.Repeat(" ", t.margin())
	if t.skipped > 0 && !t.NoCursor {
		margin = env.Click(th.PaintAccent("‹ "), func() { t.scrollSideways(-1) })
	}
	return look.Line(t.line(margin, slots, -1, width, func(s slot) (string, int) {
		title, paint := strings.TrimRight(t.columns[s.column].Title, " "), th.PaintColumn
		if t.sorted && s.column == t.sortColumn {
			title, paint = title+map[bool]string{false: "▴", true: "▾"}[t.descending], look.Painter(th.Accent.Bold(true))
			s.width = min(s.width+1, width-s.x)
			if plain.Width(title) > s.width {
				title = strings.TrimPrefix(title, " ")
			}
		}
		if title = paint(look.Line(title, s.width)); !t.NoCursor {
			title = env.Click(title, func() {
				t.takeFocus()
				t.sortBy(s.column)
			})
		}
		return title, s.width
	}), width)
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
