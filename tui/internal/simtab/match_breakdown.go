package simtab

import (
	"slices"

	"chesslab/stats/match"
	"chesslab/stats/report"
	"chesslab/tui/internal/canvas"
	"chesslab/tui/internal/keys"
	"chesslab/tui/internal/shell"
	"chesslab/tui/internal/widget"
	matchreport "chesslab/tui/report/match"
)

// A breakdown is a match's tables by engine, opening and fault, of which one has the keys.
type breakdown struct {
	tables []*titledTable
	focus  int
}

type titledTable struct {
	widget.Table
	title string
}

// set keeps each table's cursor and sort, and the focus, as a followed match grows.
func (b *breakdown) set(a *match.Analysis) {
	old := *b
	if *b = (breakdown{}); a == nil || a.Record == nil {
		return
	}
	for i, data := range matchreport.Breakdowns(a.Record) {
		table := &titledTable{widget.Table{Frozen: 1}, data.Title}
		if at := slices.IndexFunc(old.tables, func(t *titledTable) bool { return t.title == data.Title }); at >= 0 {
			if table = old.tables[at]; at == old.focus {
				b.focus = i
			}
		}
		table.Clicked = func() { b.focus = i }
		table.Set(data)
		b.tables = append(b.tables, table)
	}
}

func (b *breakdown) shown() report.Table {
	table := b.tables[b.focus].Shown()
	table.Title = b.tables[b.focus].title
	return table
}

func (b *breakdown) after(step int) int { return (b.focus + step + len(b.tables)) % len(b.tables) }

func (b *breakdown) keys(env *shell.Env) (list []keys.Key) {
	if len(b.tables) == 0 {
		return nil
	}
	if len(b.tables) > 1 {
		list = append(list, keys.Cycle("n", "N", "next table", func(step int) { b.focus = b.after(step) }))
	}
	return slices.Concat(list, b.tables[b.focus].SortKeys(env), b.tables[b.focus].Keys())
}

// draw stacks the tables if each can have a few rows, and otherwise shows one.
func (b *breakdown) draw(c *canvas.Canvas, area canvas.Rect) {
	const leastHeight = 7
	if len(b.tables) > 1 && area.H < leastHeight*len(b.tables) {
		b.tables[b.focus].DrawBox(c, area, b.tables[b.focus].title, true)
		label := " " + c.Theme.Accent.Render("n") + c.Theme.Muted.Render(" "+b.tables[b.after(1)].title) + " "
		place, _ := area.Row(0).Inset(2, 0).Right(canvas.Width(label))
		c.Text(place, label)
		c.OnClick(place, func(_, _ int) { b.focus = b.after(1) })
		return
	}
	// Rows are dealt out in turn to the tables that have more to show.
	heights := make([]int, len(b.tables))
	for free, dealt := area.H, true; dealt; {
		dealt = false
		for i, table := range b.tables {
			if _, rows := table.Size(); free > 0 && heights[i] < rows+2 {
				heights[i], free, dealt = heights[i]+1, free-1, true
			}
		}
	}
	for i, table := range b.tables {
		var place canvas.Rect
		place, area = area.Top(heights[i])
		table.DrawBox(c, place, table.title, i == b.focus)
	}
}
