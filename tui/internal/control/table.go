package control

import (
	"fmt"
	"slices"
	"strings"

	"chesslab/tui/internal/action"
	"chesslab/tui/internal/frame"
	"chesslab/tui/report"
)

// Table shows a [report.Table] with a cursor, and scrolls, sorts and filters it.
// Rows are always named by their index in the data, whatever the order on screen.
// The zero Table is empty and ready to use.
type Table struct {
	Frozen   int           // leading columns that stay put when the rest scroll sideways
	NoCursor bool          // the table is only to be read
	Moved    func(row int) // if set, is called when a key or click moves the cursor
	Opened   func(row int) // if set, is called on a click on the selected row
	Clicked  func()        // if set, is called first on any click, so that the table can take focus
	// Trail, if set, draws in the room right of the columns. The header is row -1.
	Trail func(row, width int) string
	Foot  string // styled text for the bottom edge of its box

	data    report.Table
	columns []report.AlignedColumn
	order   []int // the rows that pass the filter, as sorted
	cursor  int   // an index into order
	top     int
	skipped int // columns scrolled out of view
	page    int
	clipped bool // the last frame had more columns to the right

	sorted     bool
	sortColumn int
	descending bool
	filter     string
}

// Set replaces the data. The selected row, the sort and the filter stay as far as they can.
func (t *Table) Set(data report.Table) {
	if t.sorted {
		t.sortColumn = slices.Index(data.Columns, t.data.Columns[t.sortColumn])
		t.sorted = t.sortColumn >= 0
	}
	t.data, t.columns = data, data.Align()
	t.arrange()
}

// Reset forgets the cursor, the scrolling, the sort and the filter.
func (t *Table) Reset() {
	t.sorted, t.filter, t.order, t.top, t.skipped = false, "", nil, 0, 0
	t.arrange()
}

// Selected returns the row under the cursor. There is none if no row is showing.
func (t *Table) Selected() (row int, ok bool) {
	if t.cursor >= len(t.order) {
		return 0, false
	}
	return t.order[t.cursor], true
}

// Select moves the cursor to a row, lifting the filter if that hides it.
func (t *Table) Select(row int) {
	if !slices.Contains(t.order, row) {
		t.setFilter("")
	}
	t.cursor = max(slices.Index(t.order, row), 0)
}

// sort orders the rows by a column. Missing values come last either way.
func (t *Table) sort(column int, descending bool) {
	t.sorted, t.sortColumn, t.descending = column >= 0 && column < len(t.columns), column, descending
	t.arrange()
}

// setFilter keeps the rows that hold every word of text, whatever the case and accents.
func (t *Table) setFilter(text string) {
	t.filter = strings.TrimSpace(text)
	t.arrange()
}

// Shown returns the data as it is sorted and filtered, to copy or export.
func (t *Table) Shown() report.Table { return t.Arranged(t.data) }

// Arranged is like [Table.Shown] for another table of the same rows, such as one with more columns.
func (t *Table) Arranged(data report.Table) report.Table {
	rows := make([][]report.Cell, len(t.order))
	for i, row := range t.order {
		rows[i] = data.Rows[row]
	}
	data.Rows = rows
	return data
}

func (t *Table) arrange() {
	selected, hadSelection := t.Selected()
	t.order = t.order[:0]
	for row, cells := range t.data.Rows {
		if t.filter == "" || frame.Matches(t.filter, strings.Trim(fmt.Sprint(cells), "[]")) {
			t.order = append(t.order, row)
		}
	}
	if t.sorted {
		slices.SortStableFunc(t.order, t.compare)
	}
	t.cursor = 0
	if hadSelection {
		t.cursor = max(slices.Index(t.order, selected), 0)
	}
}

func (t *Table) compare(rowA, rowB int) int {
	a, b := t.data.Cell(rowA, t.sortColumn), t.data.Cell(rowB, t.sortColumn)
	if t.descending || a.Missing() || b.Missing() {
		return b.Compare(a)
	}
	return a.Compare(b)
}

// Keys returns the keys that move through the table. A view that has its own use for some takes the others by name.
func (t *Table) Keys() []action.Key {
	return append(t.RowKeys(), t.EndKey(), t.ColumnKey("left h", "right l"))
}

// RowKeys move by a row or a page.
func (t *Table) RowKeys() []action.Key {
	return []action.Key{
		action.Vertical("move", t.move).Quietly(),
		action.Pair("pgup ctrl+u", "pgdown ctrl+d", "page", func(step int) { t.move(step * max(t.page, 1)) }).Quietly(),
	}
}

// EndKey goes to the first or the last row.
func (t *Table) EndKey() action.Key {
	return action.Pair("home g", "end G", "first, last", func(step int) { t.move(step * len(t.order)) }).Quietly()
}

// ColumnKey scrolls sideways, while the table is too wide for its place.
func (t *Table) ColumnKey(left, right string) action.Key {
	return action.Pair(left, right, "columns", t.scrollSideways).Doc("scroll the columns").When(t.clipped || t.skipped > 0)
}

// OpenKey is enter, which does what a click on the selected row does.
func (t *Table) OpenKey(help string) action.Key {
	row, selected := t.Selected()
	return action.Enter(help, func() { t.Opened(row) }).When(selected)
}

// FindKeys filter and sort the table.
func (t *Table) FindKeys(env *frame.Env) []action.Key {
	return append([]action.Key{
		action.Back("clear filter", func() { t.filterBy("") }).When(t.filter != ""),
		action.New("/", "filter", func() { t.askFilter(env) }).Doc("filter the rows"),
	}, t.SortKeys(env)...)
}

// SortKeys sort the table.
func (t *Table) SortKeys(env *frame.Env) []action.Key {
	return []action.Key{
		action.New("s", "sort", func() { t.askSort(env) }).Doc("sort by a column"),
		action.New("S", "reverse sort", func() { t.sortBy(t.sortColumn) }).When(t.sorted).Quietly(),
	}
}

func (t *Table) askFilter(env *frame.Env) {
	env.Ask(frame.Prompt{Title: "Filter", Text: t.filter, Change: t.filterBy, Submit: func(string) error { return nil }})
}

func (t *Table) filterBy(text string) {
	t.setFilter(text)
	t.announce()
}

func (t *Table) askSort(env *frame.Env) {
	choices := make([]frame.Choice, len(t.columns))
	for i, column := range t.data.Columns {
		choices[i] = frame.Choice{Name: column.Title, Do: func() { t.sortBy(i) }}
	}
	if t.sorted {
		choices[t.sortColumn].Detail = "choose again to reverse"
	}
	env.Choose("Sort by", t.sortColumn, choices...)
}

// sortBy starts numbers from the largest and text from A, and reverses the present sort.
func (t *Table) sortBy(column int) {
	if column >= len(t.columns) {
		return // the data changed under the menu
	}
	descending := t.columns[column].Numeric
	if t.sorted && column == t.sortColumn {
		descending = !t.descending
	}
	t.sort(column, descending)
	t.cursor = 0
	t.announce()
}

func (t *Table) move(rows int) {
	if t.NoCursor {
		t.top += rows
		return
	}
	t.cursor = max(min(t.cursor+rows, len(t.order)-1), 0)
	t.announce()
}

func (t *Table) announce() {
	if row, ok := t.Selected(); ok && t.Moved != nil {
		t.Moved(row)
	}
}

func (t *Table) scrollSideways(step int) {
	if step < 0 || t.clipped {
		t.skipped = max(t.skipped+step, 0)
	}
}
