package simtab

import (
	"cmp"
	"slices"
	"strings"

	"chesslab/stats/match"
	"chesslab/tui/internal/action"
	"chesslab/tui/internal/control"
	"chesslab/tui/internal/frame"
	"chesslab/tui/internal/look"
	matchreport "chesslab/tui/report/match"
)

// breakdownView shows a match by colour, engine, opening and fault. One of its tables has the keys.
type breakdownView struct {
	*matchStudy
	titles []string
	tables map[string]*control.Table
	focus  string

	listed     *match.Analysis // what the tables are of
	listedPath string
}

func (*breakdownView) Title() string { return "Breakdown" }

// fillTables keeps each table's cursor and sort, and the focus, as a followed match grows.
func (v *breakdownView) fillTables() {
	if v.listed == v.analysis {
		return
	}
	if v.tables == nil || v.listedPath != v.shown.path {
		v.tables, v.focus = map[string]*control.Table{}, ""
	}
	if v.listed, v.listedPath, v.titles = v.analysis, v.shown.path, nil; !v.hasRecord() {
		return
	}
	for _, data := range matchreport.Breakdowns(v.analysis.Record) {
		v.titles = append(v.titles, data.Title)
		v.tables[data.Title] = cmp.Or(v.tables[data.Title], &control.Table{Frozen: 1, Clicked: func() { v.focus = data.Title }})
		v.tables[data.Title].Set(data)
	}
	if len(v.titles) > 0 && !slices.Contains(v.titles, v.focus) {
		v.focus = v.titles[0]
	}
}

func (v *breakdownView) turner() control.Field {
	return control.Named("Show", v.titles, v.focus, func(title string) { v.focus = title }).When(len(v.titles) > 1).
		Stepped(action.Cycle, "n", "N", "next table", "next or previous table")
}

func (v *breakdownView) Keys() []action.Key {
	if v.fillTables(); len(v.titles) == 0 {
		return slices.Concat(v.keys(v.wanted.Test), v.resultKeys(v.analysis, nil))
	}
	table, stem := v.tables[v.focus], strings.ReplaceAll(strings.ToLower(v.focus), " ", "-")
	return slices.Concat(control.Keys(v.turner()), table.FindKeys(v.env), table.Keys(), v.keys(v.wanted.Test), []action.Key{
		action.Export(func() { v.export(v.analysis, nil, frame.TableExport(v.focus, stem, table.Shown())) }),
		action.Copy(func() { v.env.CopyTables("the table", table.Shown()) }),
	})
}

// View shows all the tables if each can have a few rows, and otherwise one under a switch.
func (v *breakdownView) View(width, height int) string {
	th := v.env.Theme
	if v.fillTables(); v.analysis == nil {
		return th.Placeholder(v.whyEmpty(), width, height)
	} else if !v.hasRecord() {
		return look.Under(th.Lead("Counts say nothing of colours or openings. Press o to open the match's PGN.", width), height, v.notes(width))
	}
	const headAndColours, fewRows = 8, 7
	all := height >= headAndColours+fewRows*len(v.titles)
	panes := []look.Pane{control.Static(matchreport.Colours(v.analysis.Record)).Pane(v.env, width, false)}
	for _, title := range v.titles {
		if all || title == v.focus {
			panes = append(panes, v.tables[title].Pane(v.env, width, title == v.focus))
		}
	}
	head := look.Stack(th.Lead(matchreport.ByColour(v.analysis), width), controls(v.env, width, []string{v.name()}, v.turner().When(!all)))
	return look.Under(head, height, append(panes, v.notes(width))...)
}
