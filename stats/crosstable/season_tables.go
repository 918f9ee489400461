package crosstable

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"time"

	"chesslab/stats/report"
)

// The views of a season. The rows of the first two are about members, of the third about
// sections, and of the last about [Choices.Doubts].
const (
	SeasonView    View = "season"
	ImproversView View = "improvers"
	EventsView    View = "events"
	DoubtsView    View = "doubts"
)

// SeasonViews lists them.
func SeasonViews() []View { return []View{SeasonView, ImproversView, EventsView, DoubtsView} }

// Table returns one of [SeasonViews].
func (s *Season) Table(view View) Table {
	switch view {
	case SeasonView:
		return s.memberTable("Season standings", s.byPlace(), true,
			"Pts adds up the events' points, with byes and forfeits. Each event counts at its own ratings. First and Last are the ratings before and after.")
	case ImproversView:
		return s.improversTable()
	case EventsView:
		return s.eventsTable()
	}
	return s.Tournament.doubtsTable()
}

func (s *Season) memberTable(title string, order []int, placed bool, notes ...string) Table {
	options := s.Events[0].Options
	if len(s.members()) == 0 {
		return emptyTable(title, noneInClass(options))
	}
	t := Table{Players: order, Table: report.Table{Title: withClass(title, options), Notes: notes, Columns: []report.Column{
		{Title: "Pl", Key: "place"}, {Title: "Name", Key: "name"}, {Title: "Pts", Key: "points"}, {Title: "Games", Key: "games"},
		{Title: "vs Exp", Key: "vs_expected"}, {Title: "±", Key: "vs_expected_error"}, {Title: "By luck", Key: "p_at_least"},
		{Title: "Events", Key: "events"}, {Title: "First", Key: "first_rating"}, {Title: "Last", Key: "last_rating"},
		{Title: "Perf", Key: "performance"}, {Title: "Exp", Key: "expected"},
	}}}
	for _, member := range order {
		total := &s.Totals[member]
		t.Rows = append(t.Rows, []report.Cell{
			placeCell(total.Place, total.Shared), report.Text(s.Tournament.Members[member].Name),
			pointsCell(total.Points).Toned(report.Accent), report.Int(total.Games),
			report.Signed(total.VsExpected, 2), marginCell(total.Margin), s.luckCell(total),
			report.Int(len(total.Seats)), ratingCell(total.First), ratingCell(total.Last), ratingCell(total.Performance), report.Float(total.Expected, 2),
		})
	}
	if !placed {
		t.Table = t.Pick("name", "vs_expected", "vs_expected_error", "p_at_least", "games", "events", "first_rating", "last_rating", "performance")
	}
	return t
}

func (s *Season) luckCell(total *Total) report.Cell {
	if s.beyondLuck(total) {
		return chanceCell(total.AtLeast).Toned(report.Good)
	}
	return chanceCell(total.AtLeast)
}

func (s *Season) improversTable() Table {
	const title = "Most over expectation"
	order, level := s.bySurplus(), s.Events[0].Options.Level
	if len(order) == 0 && len(s.members()) > 0 {
		return emptyTable(title, "This needs games between rated players, and the season has none.")
	}
	beyond := slices.DeleteFunc(slices.Clone(order), func(i int) bool { return !s.beyondLuck(&s.Totals[i]) })
	return s.memberTable(title, order, false,
		marginNote(level)+" By luck is the chance of scoring this well.",
		fmt.Sprintf("Scores with a chance of %s or less: %d. Luck alone gives up to %.1f among %s.",
			report.Level((1-level)/2), len(beyond), float64(len(order))*(1-level)/2, report.Counted(len(order), "player")))
}

func dateCell(date time.Time) report.Cell {
	if date.IsZero() {
		return report.Cell{}
	}
	return report.Text(date.Format(time.DateOnly))
}

func (s *Season) eventsTable() Table {
	t := Table{Table: report.Table{Title: "Events", Columns: []report.Column{
		{Title: "No", Key: "number"}, {Title: "Event", Key: "event"}, {Title: "Date", Key: "date"},
		{Title: "Players", Key: "players"}, {Title: "Games", Key: "games"}, {Title: "First place", Key: "winner"},
	}}}
	for i, a := range s.Events {
		t.Players, t.Rows = append(t.Players, i), append(t.Rows, []report.Cell{
			report.Int(i + 1).Toned(report.Muted), report.Text(s.Tournament.SectionName(a.Section)), dateCell(a.Section.Start),
			report.Int(len(a.Standings)), report.Int(a.Games), textCell(a.nameSome(a.winners())),
		})
		if a.Section.Date.IsZero() {
			t.Notes = []string{"Events without a date come last, in the order of their files."}
		}
	}
	return t
}

func (t *Tournament) doubtsTable() Table {
	const title = "Who is who?"
	if len(t.Choices.Doubts) == 0 {
		return emptyTable(title, "No match of players is in doubt.")
	}
	table := Table{Table: report.Table{
		Title:   title,
		Columns: []report.Column{{Title: "Player", Key: "first"}, {Title: "And", Key: "second"}, {Title: "Read as", Key: "read_as"}, {Title: "Why", Key: "reason"}},
		Notes:   []string{`--merge "A=B" makes two one person, and --apart "A=B" two. A name with @3 is that player in event 3.`},
	}}
	for i, doubt := range t.Choices.Doubts {
		table.Players, table.Rows = append(table.Players, i), append(table.Rows, []report.Cell{
			report.Text(doubt.First), report.Text(doubt.Second), report.Text([...]string{"two", "one"}[int(b2f(doubt.Joined))]), report.Text(doubt.Reason),
		})
	}
	return table
}

// Describe says in a line how large the season is.
func (s *Season) Describe() string {
	games := 0
	var from, to time.Time
	for _, a := range s.Events {
		games += a.Games
		if start := a.Section.Start; from.IsZero() || !start.IsZero() && start.Before(from) {
			from = start
		}
		if a.Section.Date.After(to) {
			to = a.Section.Date
		}
	}
	parts := []string{report.Counted(len(s.Events), "event"), report.Counted(len(s.Totals), "player"), report.Counted(games, "game")}
	if !from.IsZero() {
		parts = append(parts, from.Format(time.DateOnly)+" to "+to.Format(time.DateOnly))
	}
	return strings.Join(parts, ", ")
}

// Headline says who did best against their rating, and whether luck could explain it. It is "" if no one is rated.
func (s *Season) Headline() string {
	order := s.bySurplus()
	if len(order) == 0 {
		return ""
	}
	best := &s.Totals[order[0]]
	return surplusSentence(s.Tournament.Members[order[0]].Name, best.VsExpected, best.Margin)
}

// Card returns a member's season. Its Games have a row for each of the member's [Total.Seats].
func (s *Season) Card(member int) Card {
	total, a := &s.Totals[member], s.Events[0]
	place := report.Ordinal(total.Place)
	if total.Shared {
		place = "shared " + place
	}
	card := Card{Title: s.Tournament.Members[member].Name, Facts: slices.DeleteFunc([]report.Fact{
		{Label: "Points", Value: pointsCell(total.Points).Toned(report.Accent), Note: fmt.Sprintf("(%s; %s)", place, report.Counted(total.Games, "game"))},
		{Label: "vs expected", Value: report.Signed(total.VsExpected, 2), Note: fmt.Sprintf("± %.2f (%s)", total.Margin, a.level())},
		{Label: "As well", Value: s.luckCell(total), Note: "chance by luck"},
		{Label: "Performance", Value: ratingCell(total.Performance)},
		{Label: "First rating", Value: ratingCell(total.First)},
		{Label: "Last rating", Value: ratingCell(total.Last), Note: "(" + changeCell(total.Last-total.First.Round()).String() + ")"},
	}, func(f report.Fact) bool { return f.Value.Missing() })}
	card.Games.Columns = []report.Column{
		{Title: "Event", Key: "name"}, {Title: "Rtg", Key: "rating"}, {Title: "Pl", Key: "rank"},
		{Title: "Pts", Key: "points"}, {Title: "vs Exp", Key: "vs_expected"}, {Title: "Date", Key: "date"},
	}
	var run runPlot
	for _, seat := range total.Seats {
		r := s.row(seat)
		card.Games.Rows = append(card.Games.Rows, []report.Cell{
			report.Text(s.Tournament.SectionName(seat.Section)), ratingColumn.cell(r), rankColumn.cell(r),
			pointsColumn.cell(r), surplusColumn.cell(r), dateCell(seat.Section.Start),
		})
		run.add(seat, s.EvenDraws)
	}
	card.Run = run.panel(a)
	return card
}

// Chart returns the members most over expectation, with their error bars.
func (s *Season) Chart(most int) report.Chart {
	order := s.bySurplus()
	if len(order) == 0 {
		return report.Chart{}
	}
	bars := report.Series{Name: s.Events[0].level() + " range of luck", Shape: report.Forest, Tone: report.Accent}
	var axis report.Axis
	for line, member := range order[:min(len(order), most)] {
		total := &s.Totals[member]
		axis.Categories = append(axis.Categories, s.Tournament.Members[member].Name)
		bars.X, bars.Y = append(bars.X, total.VsExpected), append(bars.Y, float64(line))
		bars.Low, bars.High = append(bars.Low, total.VsExpected-total.Margin), append(bars.High, total.VsExpected+total.Margin)
	}
	return report.Chart{Title: "Points over expectation in the season", Panels: []report.Panel{{
		X: report.Axis{Label: "points over expectation"}, Y: axis, Series: []report.Series{bars}, Markers: []report.Marker{{Tone: report.Muted}},
	}}}
}

// raceChart follows the five who are most over expectation from event to event.
func (s *Season) raceChart() report.Chart {
	panel := report.Panel{X: report.Axis{Label: "event"}, Y: report.Axis{Label: "points over expectation so far"}}
	order := s.bySurplus()
	for _, member := range order[:min(len(order), racers)] {
		line := report.Series{Name: s.Tournament.Members[member].Name, X: []float64{0}, Y: []float64{0}}
		steps := make([]float64, len(s.Events))
		for _, seat := range s.Totals[member].Seats {
			if surplus := s.row(seat).VsExpected; !math.IsNaN(surplus) {
				steps[s.eventOf[seat.Section]] = surplus
			}
		}
		for event, step := range steps {
			line.X, line.Y = append(line.X, float64(event+1)), append(line.Y, line.Y[event]+step)
		}
		panel.Series = append(panel.Series, line)
	}
	return onePanel("The top improvers, event by event", panel)
}
