package report

import (
	"cmp"
	"encoding/csv"
	"io"
	"slices"
	"strings"

	"chesslab/engine/plain"
)

// Table is a titled grid of cells. A row may be shorter than Columns.
type Table struct {
	Title   string
	Columns []Column
	Rows    [][]Cell
	Notes   []string // printed under the text form
}

// Column names one column of a table.
type Column struct {
	Title string // for people
	Key   string // for the CSV header; Title if empty
}

// Cell returns the cell at a row and column.
func (t Table) Cell(row, column int) Cell {
	if column >= len(t.Rows[row]) {
		return Cell{}
	}
	return t.Rows[row][column]
}

// Pick returns the table with only the columns that have these keys, in their order.
func (t Table) Pick(keys ...string) Table {
	picked := Table{Title: t.Title, Notes: t.Notes, Rows: make([][]Cell, len(t.Rows))}
	for _, key := range keys {
		if c := slices.IndexFunc(t.Columns, func(c Column) bool { return c.Key == key }); c >= 0 {
			picked.Columns = append(picked.Columns, t.Columns[c])
			for r := range t.Rows {
				picked.Rows[r] = append(picked.Rows[r], t.Cell(r, c))
			}
		}
	}
	return picked
}

// AlignedColumn is a column whose title and cells are padded to one width.
type AlignedColumn struct {
	Title   string
	Cells   []string
	Width   int
	Numeric bool // numbers align on the point; text aligns left
}

// Align pads every column for display.
func (t Table) Align() []AlignedColumn {
	columns := make([]AlignedColumn, len(t.Columns))
	for c := range columns {
		columns[c] = t.alignColumn(c)
	}
	return columns
}

func (t Table) alignColumn(c int) AlignedColumn {
	column := AlignedColumn{Title: plain.Line(t.Columns[c].Title), Cells: make([]string, len(t.Rows))}
	fraction := 0
	for r := range t.Rows {
		if cell := t.Cell(r, c); cell.kind == numberCell {
			column.Numeric = true
			fraction = max(fraction, fractionWidth(cell.text))
		}
	}
	column.Width = plain.Width(column.Title)
	for r := range t.Rows {
		cell := t.Cell(r, c)
		text := cell.String()
		if cell.kind == numberCell {
			text += strings.Repeat(" ", fraction-fractionWidth(text))
		}
		column.Cells[r] = text
		column.Width = max(column.Width, plain.Width(text))
	}
	column.Title = column.pad(column.Title)
	for r, text := range column.Cells {
		column.Cells[r] = column.pad(text)
	}
	return column
}

func (c AlignedColumn) pad(text string) string {
	padding := strings.Repeat(" ", c.Width-plain.Width(text))
	if c.Numeric {
		return padding + text
	}
	return text + padding
}

// fractionWidth is the width of what follows the whole part of a number.
func fractionWidth(text string) int {
	fromDigits := strings.TrimLeftFunc(text, func(r rune) bool { return r < '0' || r > '9' })
	return plain.Width(strings.TrimLeft(fromDigits, "0123456789,"))
}

// String returns the table as aligned text.
func (t Table) String() string {
	var lines []string
	if t.Title != "" {
		lines = append(lines, plain.Line(t.Title))
	}
	columns := t.Align()
	line := func(field func(AlignedColumn) string) {
		fields := make([]string, len(columns))
		for c, column := range columns {
			fields[c] = field(column)
		}
		lines = append(lines, strings.TrimRight(strings.Join(fields, "  "), " "))
	}
	if slices.ContainsFunc(t.Columns, func(c Column) bool { return c.Title != "" }) {
		line(func(c AlignedColumn) string { return c.Title })
		line(func(c AlignedColumn) string { return strings.Repeat("-", c.Width) })
	}
	for r := range t.Rows {
		line(func(c AlignedColumn) string { return c.Cells[r] })
	}
	for _, note := range t.Notes {
		lines = append(lines, plain.Line(note))
	}
	return strings.Join(lines, "\n") + "\n"
}

// WriteText writes the tables as aligned text, a blank line apart.
func WriteText(w io.Writer, tables ...Table) error {
	texts := make([]string, len(tables))
	for i, table := range tables {
		texts[i] = table.String()
	}
	_, err := io.WriteString(w, strings.Join(texts, "\n"))
	return err
}

// WriteCSV writes the header and rows, with numbers unrounded. Text that a
// spreadsheet would run as a formula gets a leading apostrophe.
func (t Table) WriteCSV(w io.Writer) error {
	records := make([][]string, 1+len(t.Rows))
	for c, column := range t.Columns {
		records[0] = append(records[0], Text(cmp.Or(column.Key, column.Title)).csv())
		for r := range t.Rows {
			records[1+r] = append(records[1+r], t.Cell(r, c).csv())
		}
	}
	return csv.NewWriter(w).WriteAll(records)
}
