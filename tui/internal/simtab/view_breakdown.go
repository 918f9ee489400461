package simtab

import (
	"slices"
	"strings"

	"charm.land/lipgloss/v2"

	"chesslab/stats/match"
	"chesslab/tui/internal/action"
	"chesslab/tui/internal/control"
	"chesslab/tui/internal/frame"
	"chesslab/tui/internal/look"
	"chesslab/tui/report"
	matchreport "chesslab/tui/report/match"
)

// breakdownView shows a match by colour, engine, opening and fault. One of its tables has the keys.
type breakdownView struct {
	*matchStudy
	titles []string
	tables []*control.Table
	focus  int

	listed     *match.Analysis // what the tables are of
	listedPath string
}

func (*breakdownView) Title() string { return "Breakdown" }

// fillTables keeps each table's cursor and sort, and the focus, as a followed match grows.
func (v *breakdownView) fillTables() {
	if v.listed == v.analysis {
		return
	}
	old := *v
	*v = breakdownView{matchStudy: v.matchStudy, listed: v.analysis, listedPath: v.shown.path}
	if !v.hasRecord() {
		return
	}
	for i, data := range matchreport.Breakdowns(v.analysis.Record) {
		table := &control.Table{Frozen: 1}
		if at := slices.Index(old.titles, data.Title); at >= 0 && old.listedPath == v.listedPath {
			if table = old.tables[at]; at == old.focus {
				v.focus = i
			}
		}
		table.Clicked = func() { v.focus = i }
		table.Set(data)
		v.titles, v.tables = append(v.titles, data.Title), append(v.tables, table)
	}
}

func (v *breakdownView) Keys() []action.Key {
	v.fillTables()
	next := action.Cycle("n", "N", "next table", func(step int) { v.focus = cycled(v.focus, step, len(v.tables)) })
	list := []action.Key{next.When(len(v.tables) > 1).Doc("next or previous table")}
	if len(v.tables) == 0 {
		return slices.Concat(list, v.keys(v.wanted.Test != nil), v.resultKeys(v.analysis, nil))
	}
	table, title := v.tables[v.focus], v.titles[v.focus]
	shown := func() report.Table {
		data := table.Shown()
		data.Title = title
		return data
	}
	return slices.Concat(list, table.SortKeys(v.env), table.Keys(), v.keys(v.wanted.Test != nil), []action.Key{
		action.Export(func() {
			v.export(v.analysis, nil, frame.TableExport(title, strings.ReplaceAll(strings.ToLower(title), " ", "-"), shown()))
		}),
		action.Copy(func() { copyTables(v.env, "the table", shown()) }),
	})
}

func (v *breakdownView) View(width, height int) string {
	th := v.env.Theme
	v.fillTables()
	if v.analysis == nil {
		return th.Placeholder(v.whyEmpty(), width, height)
	} else if !v.hasRecord() {
		return th.Placeholder("Counts say nothing of colours or openings. Press o to open the match's PGN.\n"+v.notes(), width, height)
	}
	head := look.Stack(th.Lead(matchreport.ByColour(v.analysis), width), remark(th, v.name(), report.Muted, width))
	colours := grid(v.env, matchreport.Colours(v.analysis.Record))
	left, notes := lipgloss.Width(colours)+4, ""
	if aside := say(th, v.notes(), report.Muted, width-left-4); aside != "" && width >= 110 {
		rows := min(max(look.Height(colours), look.Height(aside))+2, height/2)
		head = look.Stack(head, beside(th.Box("By colour", colours, left, rows, false), th.Box("Notes", aside, width-left, rows, false)))
	} else {
		head, notes = look.Stack(head, th.Box("By colour", colours, width, look.Height(colours)+2, false)), remark(th, v.notes(), report.Muted, width)
		notes = look.Fit(notes, width, min(look.Height(notes), (height-look.Height(head))/2))
	}
	return look.Stack(head, v.stack(width, height-look.Height(head)-look.Height(notes)), notes)
}

// stack shows all the tables if each can have a few rows, and otherwise one under a switch.
func (v *breakdownView) stack(width, height int) string {
	const leastHeight = 7
	if len(v.tables) > 1 && height < leastHeight*len(v.tables) {
		choice := control.Choice(v.env, "Show", v.titles, v.focus, func(i int) { v.focus = i })
		_, rows := v.tables[v.focus].Size()
		return look.Stack(look.Line(" "+choice, width), v.tables[v.focus].Box(v.env, v.titles[v.focus], width, min(rows+2, height-1), true))
	}
	// Rows are dealt out in turn to the tables that have more to show.
	heights := make([]int, len(v.tables))
	for dealt := true; dealt; {
		dealt = false
		for i, table := range v.tables {
			if _, rows := table.Size(); height > 0 && heights[i] < rows+2 {
				heights[i], height, dealt = heights[i]+1, height-1, true
			}
		}
	}
	boxes := make([]string, len(v.tables))
	for i, table := range v.tables {
		boxes[i] = table.Box(v.env, v.titles[i], width, heights[i], i == v.focus)
	}
	return look.Stack(boxes...)
}
