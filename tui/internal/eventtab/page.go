package eventtab

import (
	"slices"

	"chesslab/stats/crosstable"
	"chesslab/tui/internal/control"
	"chesslab/tui/internal/look"
	"chesslab/tui/internal/plot"
	"chesslab/tui/report"
	eventreport "chesslab/tui/report/crosstable"
)

// content is what a page shows. It is slow to make for a large field, so jobs make it.
type content struct {
	eventreport.Table
	lead  string // the opening sentence
	about string // follows the title
	chart eventreport.Chart
}

// contents has no entry for a page that does not apply.
type contents map[eventreport.View]content

func eventContents(e eventreport.Event) contents {
	built, metrics := fittedContents(e), e.Chart(eventreport.AllPointsView)
	add := func(view eventreport.View, about string, chart eventreport.Chart) {
		built[view] = content{e.Brief(view), e.Headline(view), about, chart}
	}
	add(eventreport.StandingsView, e.Describe(), eventreport.Chart{})
	if e.Section.RoundRobin {
		add(eventreport.MatrixView, "", eventreport.Chart{})
	}
	for _, view := range []eventreport.View{eventreport.TieBreaksView, eventreport.ClassesView, eventreport.UpsetsView} {
		add(view, "", eventreport.Chart{})
	}
	add(eventreport.OverExpectedView, "", e.SurplusChart())
	add(eventreport.AllPointsView, "", metrics)
	add(eventreport.ImprovementView, "", metrics)
	add(eventreport.PerformanceView, "", e.Chart(eventreport.PerformanceView))
	return built
}

// fittedContents has the pages that wait for the joint fit or the simulation.
func fittedContents(e eventreport.Event) contents {
	built := contents{}
	for _, view := range []eventreport.View{eventreport.JointView, eventreport.LuckView} {
		built[view] = content{e.Brief(view), e.Headline(view), "", e.Chart(view)}
	}
	return built
}

func seasonContents(s eventreport.Season) contents {
	built := contents{}
	add := func(view eventreport.View, about string, chart report.Chart) {
		built[view] = content{s.Brief(view), s.Headline(view), about, eventreport.Chart{Chart: chart}}
	}
	if len(s.BySurplus()) > 0 {
		add(eventreport.ImproversView, s.Describe(), s.RaceChart())
	}
	add(eventreport.SeasonView, s.Describe(), report.Chart{})
	add(eventreport.EventsView, "", report.Chart{})
	return built
}

func fileContents(t *crosstable.Tournament) contents {
	built := contents{}
	for _, view := range []eventreport.View{eventreport.ProblemsView, eventreport.DoubtsView} {
		if table := eventreport.FileTable(t, view); len(table.Rows) > 0 {
			built[view] = content{Table: table, lead: eventreport.FileHeadline(t, view)}
		}
	}
	return built
}

// page is one position of a listing's switch: a sentence, a table and perhaps a chart.
type page struct {
	label   string
	view    eventreport.View
	panel   int  // of the chart, to show
	ranking bool // its point is the top rows, so it does not scroll to the selected player
	wide    bool // its table needs the width more than the card does
	noCard  bool // its rows are not players
	prose   bool // its last column may be too long for a row

	verb string        // what enter does, if not open the card
	open func(row int) // does it

	content
	offered bool
	table   control.Table
	stale   bool // the table has yet to be given the content
}

// refresh lays out a table that has changed. It waits until the page is
// shown, since all the tables of a large field would hold up the keys.
func (p *page) refresh(th *look.Theme) {
	if !p.stale {
		return
	}
	p.stale, p.table.Frozen, p.table.Trail = false, 1+slices.IndexFunc(p.Columns, func(c report.Column) bool { return c.Key == "name" }), nil
	if len(p.Bars) > 0 {
		p.table.Trail = plot.NewForest(th, p.Forest()).Line
	}
	data := p.Table.Table
	if p.about != "" {
		data.Title += " · " + p.about
	}
	p.table.Set(data)
}

// player returns whom the row under the cursor is about.
func (p *page) player() (int, bool) {
	if row, ok := p.table.Selected(); ok && !p.noCard && !p.stale {
		return p.Players[row], true
	}
	return nobody, false
}

// follow moves the cursor to a player, unless it is on a row of theirs.
func (p *page) follow(player int) {
	if current, _ := p.player(); current == player || p.noCard {
		return
	}
	if row := slices.Index(p.Players, player); row >= 0 {
		p.table.Select(row)
	}
}

// notes returns what qualifies the table, or all of the long text under the cursor.
func (p *page) notes() []string {
	if row, ok := p.table.Selected(); ok && p.prose {
		return []string{report.Sentence(p.Cell(row, len(p.Columns)-1).String())}
	}
	return p.Notes
}
