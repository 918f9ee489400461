package crosstable

import (
	"cmp"
	"fmt"
	"math"
	"path/filepath"
	"slices"

	"chesslab/stats/report"
)

// How many rows a report lists, and how many players its charts follow.
const (
	mostLeaders = 15
	racers      = 5
)

// Name returns the title of the whole event or season.
func (s Summary) Name() string {
	if s.Season == nil && len(s.Analyses) == 1 {
		return s.Tournament.Title(s.Analyses[0].Section)
	}
	return cmp.Or(s.Tournament.Name, filepath.Base(s.Tournament.Source))
}

// Report returns the document to publish.
func (s Summary) Report() *report.Document {
	d := &report.Document{Title: withClass(s.Name(), s.Analyses[0].Options)}
	switch {
	case s.Season != nil:
		d.Lead, d.Chapters = []string{s.Season.Describe() + ".", s.Season.Headline()}, s.Season.chapters()
	case len(s.Analyses) == 1:
		d.Lead, d.Chapters = s.Analyses[0].lead(), s.Analyses[0].chapters(0)
	default:
		var cards []report.Chapter // after every section's results
		for i, a := range s.Analyses {
			whole := report.Chapter{Title: s.Tournament.SectionName(a.Section), Lead: a.lead()}
			for _, part := range a.chapters(i) {
				if len(part.Cards) > 0 {
					cards = append(cards, report.Chapter{Title: whole.Title + ": players", Cards: part.Cards})
				}
				for _, block := range part.Blocks {
					block.Title = part.Title
					whole.Blocks = append(whole.Blocks, block)
				}
				whole.Charts = append(whole.Charts, part.Charts...)
			}
			d.Chapters = append(d.Chapters, whole)
		}
		d.Chapters = append(d.Chapters, cards...)
	}
	d.Lead = slices.DeleteFunc(d.Lead, func(sentence string) bool { return sentence == "" })
	return d
}

func (a *Analysis) lead() []string {
	lead := []string{a.Describe() + "."}
	if winners := a.winners(); len(winners) > 0 {
		verb := [...]string{"is first", "share first place"}[int(b2f(len(winners) > 1))]
		lead = append(lead, fmt.Sprintf("%s %s, with %s.", a.nameSome(winners), verb, report.Counted(a.row(winners[0]).Points, "point")))
	}
	if order := a.ranked(func(r row) float64 { return r.VsExpected }); len(order) > 0 {
		best := a.row(order[0])
		lead = append(lead, surplusSentence(best.Label(), best.VsExpected, best.Margin))
	}
	return lead
}

func surplusSentence(name string, surplus, margin float64) string {
	side := [...]string{"over", "under"}[int(b2f(surplus < 0))]
	return fmt.Sprintf("%s did best: %.1f points %s expectation (luck: ±%.1f).", name, math.Abs(surplus), side, margin)
}

// linked makes a table's names lead to cards. A chapter's title stands for the table's.
func linked(t Table, id func(player int) string) report.Block {
	block := report.Block{Table: t.Table}
	block.Title = ""
	for _, player := range t.Players {
		block.Links = append(block.Links, id(player))
	}
	return block
}

// chapter returns none for a table without rows.
func chapter(title string, block report.Block) []report.Chapter {
	if len(block.Rows) == 0 {
		return nil
	}
	return []report.Chapter{{Title: title, Blocks: []report.Block{block}}}
}

func charts(all ...report.Chart) []report.Chapter {
	if all = slices.DeleteFunc(all, func(c report.Chart) bool { return len(c.Panels) == 0 }); len(all) == 0 {
		return nil
	}
	return []report.Chapter{{Title: "Charts", Charts: all}}
}

// shortStandings has the standings without the rounds.
func (a *Analysis) shortStandings() Table {
	t := a.Table(StandingsView)
	keys := []string{"class_rank", "rank", "name", "rating", "points", "vs_expected", "performance_or_bound", "rating_change", "computed_rank", "stated_rank"}
	for _, tieBreak := range a.Options.TieBreaks {
		keys = append(keys, string(tieBreak))
	}
	t.Table, t.Notes = t.Pick(keys...), a.RankingNotes()
	if a.HasExpectations() {
		t.Notes = append(t.Notes, "vs Exp is the score less what the ratings expect, in games played. Perf is the rating that would expect the score; "+
			"a perfect or zero score has only a bound. Change is the rating's, as published or else projected.")
	}
	return t
}

// crosstable has the rounds, or for a round robin the matrix.
func (a *Analysis) crosstable() Table {
	if a.Section.Rounds == 0 || a.Section.RoundRobin && len(a.Options.Classes) == 0 {
		return a.Table(MatrixView)
	}
	return a.table("Crosstable", a.byRank(), append([]column{rankColumn, numberColumn, nameColumn, pointsColumn}, a.Section.roundColumns()...),
		"W12, D12 and L12 are a win, a draw and a loss against No 12. X and F are forfeits won and lost; B, H and U are byes for 1, ½ and 0.")
}

func (a *Analysis) chapters(section int) []report.Chapter {
	id := func(player int) string {
		if player == NoOpponent || a.Standings[player].ClassRank == 0 {
			return ""
		}
		return fmt.Sprintf("player-%d-%d", section+1, player+1)
	}
	leaders := a.Table(OverExpectedView).Top(mostLeaders)
	leaders.Table = leaders.Pick("name", "vs_expected", "vs_expected_error", "rating", "avg_opponent", "points")
	best := linked(leaders, id)
	for _, player := range leaders.Players {
		st := a.Standings[player]
		best.Bars = append(best.Bars, report.Bar{Value: st.VsExpected, Low: st.VsExpected - st.Margin, High: st.VsExpected + st.Margin})
	}
	best.Notes = append(best.Notes, barNote)
	players := report.Chapter{Title: "Players"}
	for _, player := range a.byRank() {
		card := a.Card(player)
		card.Games.Columns[2].Key = "name" // the opponent's, so that it is a link
		card.Facts = slices.DeleteFunc(card.Facts, func(f report.Fact) bool { return f.Label == allPointsLabel })
		players.Cards = append(players.Cards, report.Card{ID: id(player), Title: card.Title, Facts: card.Facts, Table: linked(card.Games, id)})
	}
	var fitted []report.Chapter
	if a.Joint != nil {
		fitted = chapter("Joint ratings", linked(a.Table(JointView), id))
	}
	return slices.Concat(
		chapter("Standings", linked(a.shortStandings(), id)), chapter("Crosstable", linked(a.crosstable(), id)), chapter("Over-performers", best),
		chapter("Classes", linked(a.Table(ClassesView), id)), chapter("Upsets", linked(a.Table(UpsetsView).Top(mostLeaders), id)), fitted,
		charts(a.raceChart(), a.surplusChart()), []report.Chapter{players},
	)
}

const barNote = "A bar that clears the line at zero is more than luck usually gives, though in a large field a few do by chance."

func (s *Season) chapters() []report.Chapter {
	id := func(member int) string { return fmt.Sprint("player-", member+1) }
	leaders := s.Table(ImproversView).Top(2 * mostLeaders)
	best := linked(leaders, id)
	for _, member := range leaders.Players {
		t := s.Totals[member]
		best.Bars = append(best.Bars, report.Bar{Value: t.VsExpected, Low: t.VsExpected - t.Margin, High: t.VsExpected + t.Margin})
	}
	best.Notes = append(best.Notes, barNote)

	players, memberAt := report.Chapter{Title: "Players"}, map[Seat]string{}
	for _, member := range s.byPlace() {
		card := s.Card(member)
		players.Cards = append(players.Cards, report.Card{
			ID: id(member), Title: card.Title, Facts: card.Facts, Table: report.Block{Table: card.Games.Pick("name", "rating", "rank", "points", "vs_expected")},
		})
		for _, seat := range s.Totals[member].Seats {
			memberAt[seat] = id(member)
		}
	}
	list := s.Table(EventsView).Table
	list.Title = ""
	events := report.Chapter{Title: "Events", Blocks: []report.Block{{Table: list}}}
	for _, a := range s.Events {
		const fewUpsets = 3
		link := func(player int) string { return memberAt[Seat{a.Section, player}] }
		for _, t := range []Table{a.shortStandings(), a.crosstable(), a.Table(UpsetsView).Top(fewUpsets)} {
			if block := linked(t, link); len(t.Rows) > 0 {
				block.Title = s.Tournament.SectionName(a.Section) + ". " + t.Title
				events.Blocks = append(events.Blocks, block)
			}
		}
	}
	return slices.Concat(
		chapter("Standings", linked(s.Table(SeasonView), id)), chapter("Over-performers", best), charts(s.raceChart()), []report.Chapter{events, players},
	)
}

// onePanel returns a chart without panels if there is nothing to draw.
func onePanel(title string, panel report.Panel) report.Chart {
	if len(panel.Series) == 0 {
		return report.Chart{}
	}
	return report.Chart{Title: title, Panels: []report.Panel{panel}}
}

// raceChart follows the leaders from round to round.
func (a *Analysis) raceChart() report.Chart {
	panel := report.Panel{X: report.Axis{Label: "round"}, Y: report.Axis{Label: "points over 50%"}}
	order, rounds := a.byRank(), a.tieBreaker.finished
	for _, player := range order[:min(len(order), racers, racers*rounds)] {
		steps := make([]float64, rounds+1)
		for _, g := range a.tieBreaker.schedules[player] {
			steps[g.Round] += g.Points - a.Section.Scoring.Win/2
		}
		line := report.Series{Name: a.Section.Players[player].Label(), X: []float64{0}, Y: []float64{0}}
		for round, step := range steps[1:] {
			line.X, line.Y = append(line.X, float64(round+1)), append(line.Y, line.Y[round]+step)
		}
		panel.Series = append(panel.Series, line)
	}
	return onePanel("The leaders, round by round", panel)
}

// surplusChart plots everyone's points over expectation against their rating, and names the best three.
func (a *Analysis) surplusChart() report.Chart {
	const named = 3
	surplus := func(r row) float64 { return r.VsExpected }
	spots := (&plotter{Analysis: a}).spots(a.ranked(surplus), func(r row) float64 { return float64(r.Rating) }, surplus)
	panel := report.Panel{
		X: report.Axis{Label: "rating"}, Y: report.Axis{Label: "points over expectation"}, Markers: []report.Marker{{Horizontal: true}},
	}
	for i, spot := range spots[:min(len(spots), named)] {
		panel.Series = append(panel.Series, series(a.Section.Players[spot.Player].Label(), report.Points, report.Plain, spots[i:i+1]))
	}
	if len(spots) > named {
		panel.Series = append(panel.Series, series("others", report.Points, report.Muted, spots[named:]))
	}
	return onePanel("Points over expectation, by rating", panel)
}

// Sheets returns the tables of a workbook, each under its view's name: those asked for, or else all that apply.
func (s Summary) Sheets(views ...View) []report.Table {
	if len(views) == 0 {
		views = slices.DeleteFunc(Views(), func(view View) bool {
			return view == MatrixView && (len(s.Analyses) > 1 || !s.Analyses[0].Section.RoundRobin) ||
				view == JointView && s.Analyses[0].Joint == nil || view == LuckView && s.Analyses[0].Luck == nil
		})
		if s.Season != nil {
			views = append(SeasonViews(), views...)
		}
	}
	var tables []report.Table
	for _, view := range views {
		table := s.Table(view)
		table.Title = string(view)
		tables = append(tables, table)
	}
	return tables
}
