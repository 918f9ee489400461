package crosstab

import (
	"slices"
	"strings"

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
	ranking bool            // its point is the top rows, so it does not scroll to the selected player
	wide    bool            // its table needs the width more than the height
	fitted  bool            // it waits for the joint fit or the simulation
}

const metricsName = "Metrics"

var layouts = []layout{
	{name: "Standings", tables: []crosstable.View{crosstable.StandingsView}},
	{name: "Matrix", tables: []crosstable.View{crosstable.MatrixView}, wide: true},
	{name: "Leaders", ranking: true, tables: []crosstable.View{crosstable.OverExpectedView, crosstable.AllPointsView, crosstable.ImprovementView}},
	{name: metricsName, tables: []crosstable.View{metricsList}, chartOf: crosstable.AllPointsView},
	{name: "Upsets", tables: []crosstable.View{crosstable.UpsetsView}, ranking: true, wide: true},
	{name: "Classes", tables: []crosstable.View{crosstable.ClassesView}, ranking: true, wide: true},
	{name: "Performance", tables: []crosstable.View{crosstable.PerformanceView}, chartOf: crosstable.PerformanceView},
	{name: "Ratings", tables: []crosstable.View{crosstable.JointView}, chartOf: crosstable.JointView, fitted: true},
	{name: "Luck", tables: []crosstable.View{crosstable.LuckView}, chartOf: crosstable.LuckView, fitted: true, ranking: true},
	{name: "Tie-breaks", tables: []crosstable.View{crosstable.TieBreaksView}, wide: true},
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

// contents is what some views show.
type contents struct {
	tables map[crosstable.View]crosstable.Table
	charts map[crosstable.View]crosstable.Chart
}

// build is slow for a large field, so it runs in jobs.
func build(t *crosstable.Tournament, a *crosstable.Analysis, layouts []layout) contents {
	built := contents{map[crosstable.View]crosstable.Table{}, map[crosstable.View]crosstable.Chart{}}
	for _, l := range layouts {
		if !l.applies(t, a) {
			continue
		}
		if l.chartOf != "" {
			built.charts[l.chartOf] = a.Chart(l.chartOf)
		}
		for _, name := range l.tables {
			switch name {
			case problemsView:
				built.tables[name] = problemsTable(t)
			case metricsList:
				built.tables[name] = metricsTable(a)
			default:
				built.tables[name] = a.Table(name)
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
		row := []report.Cell{{}, report.Text(crosstable.Problem{File: problem.File, Message: problem.Message}.String())}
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
	lists  []*list
	focus  int // an index into lists
	chart  crosstable.Chart
	marked report.Chart // the chart, with the selected player
}

// list is a table whose rows are about players.
type list struct {
	widget.Table
	name  crosstable.View
	data  crosstable.Table
	stale bool // the widget has yet to be given data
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
			l.Clicked = func() { t.focusList(i) }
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

// fill hands new contents to the views that show them.
func (t *Tab) fill(built contents) {
	for _, v := range t.views {
		if chart, ok := built.charts[v.chartOf]; ok {
			v.chart = chart
		}
		for _, l := range v.lists {
			if data, ok := built.tables[l.name]; ok {
				l.data, l.stale = data, true
			}
		}
	}
	if v := t.view(); v.list().stale && !t.onCard {
		t.enterView()
	} else {
		v.refresh()
		t.selectPlayer(t.player)
	}
}

// refresh lays out the tables that have changed. It waits until their view is
// shown, since all the tables of a large field would hold up the keys.
func (v *view) refresh() {
	for _, l := range v.lists {
		l.refresh()
	}
}

func (l *list) refresh() {
	if l.stale {
		l.stale, l.Frozen = false, 1+slices.IndexFunc(l.data.Columns, func(c report.Column) bool { return c.Key == "name" })
		l.Set(l.data.Table)
	}
}

// notes returns what qualifies the table, or all of the long text under the cursor.
func (l *list) notes() string {
	if row, ok := l.Selected(); ok && (l.name == problemsView || l.name == crosstable.DoubtsView) {
		return l.data.Cell(row, len(l.data.Columns)-1).String()
	}
	return strings.Join(l.data.Notes, " ")
}
