package crosstab

import (
	"slices"

	"chesslab/stats/crosstable"
	"chesslab/stats/report"
	"chesslab/tui/internal/widget"
)

// problemsView lists what is wrong with the file; it is not part of an analysis.
const problemsView crosstable.View = "problems"

// layout says what a view holds.
type layout struct {
	name    string
	tables  []crosstable.View
	chartOf crosstable.View // "" for no chart
	fitted  bool            // it waits for the joint fit or the simulation
}

const metricsName = "Metrics"

var layouts = []layout{
	{name: "Standings", tables: []crosstable.View{crosstable.StandingsView}},
	{name: "Matrix", tables: []crosstable.View{crosstable.MatrixView}},
	{name: "Leaders", tables: []crosstable.View{crosstable.OverExpectedView, crosstable.AllPointsView, crosstable.ImprovementView}},
	{name: metricsName, tables: []crosstable.View{metricsList}, chartOf: crosstable.AllPointsView},
	{name: "Upsets", tables: []crosstable.View{crosstable.UpsetsView}},
	{name: "Performance", tables: []crosstable.View{crosstable.PerformanceView}, chartOf: crosstable.PerformanceView},
	{name: "Ratings", tables: []crosstable.View{crosstable.JointView}, chartOf: crosstable.JointView, fitted: true},
	{name: "Luck", tables: []crosstable.View{crosstable.LuckView}, chartOf: crosstable.LuckView, fitted: true},
	{name: "Tie-breaks", tables: []crosstable.View{crosstable.TieBreaksView}},
	{name: "Problems", tables: []crosstable.View{problemsView}},
}

// metricsList is the narrow list of players beside the charts of the two metrics.
const metricsList crosstable.View = "metrics"

func fittedLayouts() []layout {
	return slices.DeleteFunc(slices.Clone(layouts), func(l layout) bool { return !l.fitted })
}

// applies reports whether the view has anything to show for this section.
func (l layout) applies(t *crosstable.Tournament, a *crosstable.Analysis) bool {
	switch l.tables[0] {
	case crosstable.MatrixView:
		return a.Section.RoundRobin
	case problemsView:
		return len(t.Problems) > 0
	}
	return true
}

type tables map[crosstable.View]crosstable.Table

// buildTables is slow for a large field, so it runs in jobs.
func buildTables(t *crosstable.Tournament, a *crosstable.Analysis, layouts []layout) tables {
	built := tables{}
	for _, l := range layouts {
		if !l.applies(t, a) {
			continue
		}
		for _, name := range l.tables {
			switch name {
			case problemsView:
				built[name] = problemsTable(t)
			case metricsList:
				built[name] = metricsTable(a)
			default:
				built[name] = a.Table(name)
			}
		}
	}
	return built
}

func problemsTable(t *crosstable.Tournament) crosstable.Table {
	table := report.Table{
		Title:   "Problems in " + t.Source,
		Columns: []report.Column{{Title: "Line", Key: "line"}, {Title: "Problem", Key: "problem"}},
	}
	for _, problem := range t.Problems {
		row := []report.Cell{{}, report.Text(problem.Message)}
		if problem.Line > 0 {
			row[0] = report.Int(problem.Line).Toned(report.Warn)
		}
		table.Rows = append(table.Rows, row)
	}
	return crosstable.Table{Table: table}
}

// metricsTable keeps the first two columns of the leaders, and their metric.
func metricsTable(a *crosstable.Analysis) crosstable.Table {
	table := a.Table(crosstable.AllPointsView)
	table.Title = "Players"
	if last := len(table.Columns) - 1; last > 2 {
		table.Columns = slices.Delete(table.Columns, 2, last)
		for i, row := range table.Rows {
			table.Rows[i] = slices.Delete(row, 2, last)
		}
	}
	return table
}

// view is a layout with its data and its cursors.
type view struct {
	layout
	lists []*list
	focus int // an index into lists
	chart crosstable.Chart
}

// list is a table whose rows are about players.
type list struct {
	widget.Table
	name crosstable.View
	data crosstable.Table
}

func (t *Tab) view() *view { return t.views[t.strip.Current] }

func (v *view) list() *list { return v.lists[v.focus] }

// player returns whom the row under the cursor is about.
func (l *list) player() (int, bool) {
	row, ok := l.Selected()
	if !ok || row >= len(l.data.Players) {
		return 0, false
	}
	return l.data.Players[row], true
}

// follow moves the cursor to a player, unless it is on a row of theirs.
func (l *list) follow(player int) {
	if current, ok := l.player(); ok && current == player {
		return
	}
	if row := slices.Index(l.data.Players, player); row >= 0 {
		l.Select(row)
	}
}

func (t *Tab) makeViews() {
	t.views, t.strip.Names = nil, nil
	for _, layout := range layouts {
		if !layout.applies(t.tournament, t.analysis) {
			continue
		}
		v := &view{layout: layout}
		for i, name := range layout.tables {
			l := &list{name: name}
			l.Clicked = func() { v.focus, t.onCard, t.trail = i, false, nil }
			l.Opened = func(int) { t.openCard() }
			l.Moved = func(int) {
				if player, ok := l.player(); ok {
					t.goTo(player)
				}
			}
			v.lists = append(v.lists, l)
		}
		t.views, t.strip.Names = append(t.views, v), append(t.strip.Names, layout.name)
	}
}

// fill hands new tables to the views that show them.
func (t *Tab) fill(built tables) {
	for _, v := range t.views {
		for _, l := range v.lists {
			if data, ok := built[l.name]; ok {
				l.data, l.Frozen = data, 1+slices.IndexFunc(data.Columns, func(c report.Column) bool { return c.Key == "name" })
				l.Set(data.Table)
			}
		}
	}
	t.selectPlayer(t.player)
	// Following the player would lift a filter that hides them.
	for _, l := range t.view().lists {
		if _, fresh := built[l.name]; fresh {
			l.follow(t.player)
		}
	}
}
