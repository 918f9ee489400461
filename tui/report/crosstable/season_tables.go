package crosstable

import (
	"fmt"
	"slices"
	"time"

	stats "chesslab/stats/crosstable"
	"chesslab/tui/report"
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
func (s Season) Table(view View) Table {
	switch view {
	case SeasonView:
		return s.memberTable("Season standings", s.ByPlace(), true,
			"Pts adds up the events' points, with byes and forfeits. Each event counts at its own ratings. First and Last are the ratings before and after.")
	case ImproversView:
		return s.improversTable()
	case EventsView:
		return s.eventsTable()
	}
	return doubtsTable(s.Tournament)
}

// Brief is like [Season.Table] for a screen, where the card has the rest.
func (s Season) Brief(view View) Table {
	t := s.Table(view)
	if view == ImproversView {
		t.Table = t.Pick("name", "vs_expected", "vs_expected_error", "p_at_least", "games")
	}
	return t
}

func (s Season) memberTable(title string, order []int, placed bool, notes ...string) Table {
	options := s.Events[0].Options
	if len(s.ByPlace()) == 0 {
		return emptyTable(title, noneInClass(options))
	}
	t := Table{Players: order, Table: report.Table{Title: withClass(title, options), Notes: notes, Columns: []report.Column{
		{Title: "Pl", Key: "place"}, {Title: "Name", Key: "name"}, {Title: "Pts", Key: "points"}, {Title: "Games", Key: "games"},
		{Title: "vs Expected", Key: "vs_expected"}, {Title: "±", Key: "vs_expected_error"}, {Title: "By luck", Key: "p_at_least"},
		{Title: "Events", Key: "events"}, {Title: "First", Key: "first_rating"}, {Title: "Last", Key: "last_rating"},
		{Title: "Perf", Key: "performance"}, {Title: "Expected", Key: "expected"},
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

func (s Season) luckCell(total *stats.Total) report.Cell {
	if s.BeyondLuck(total) {
		return chanceCell(total.AtLeast).Toned(report.Good)
	}
	return chanceCell(total.AtLeast)
}

func (s Season) improversTable() Table {
	const title = "Most over expectation"
	order, level := s.BySurplus(), s.Events[0].Options.Level
	if len(order) == 0 && len(s.ByPlace()) > 0 {
		return emptyTable(title, "This needs games between rated players, and the season has none.")
	}
	beyond := slices.DeleteFunc(slices.Clone(order), func(i int) bool { return !s.BeyondLuck(&s.Totals[i]) })
	t := s.memberTable(title, order, false,
		marginNote(level)+" By luck is the chance of scoring this well.",
		fmt.Sprintf("Scores with a chance of %s or less: %d. Luck alone gives up to %.1f among %s.",
			report.Level((1-level)/2), len(beyond), float64(len(order))*(1-level)/2, report.Counted(len(order), "player")))
	for _, member := range t.Players {
		t.Bars = append(t.Bars, luckBar(s.Totals[member].VsExpected, s.Totals[member].Margin))
	}
	return t
}

func dateCell(date time.Time) report.Cell {
	if date.IsZero() {
		return report.Cell{}
	}
	return report.Text(date.Format(time.DateOnly))
}

func (s Season) eventsTable() Table {
	t := Table{Table: report.Table{Title: "Events", Columns: []report.Column{
		{Title: "No", Key: "number"}, {Title: "Event", Key: "event"}, {Title: "Date", Key: "date"},
		{Title: "Players", Key: "players"}, {Title: "Games", Key: "games"}, {Title: "First place", Key: "winner"},
	}}}
	for i, a := range s.Events {
		t.Players, t.Rows = append(t.Players, i), append(t.Rows, []report.Cell{
			report.Int(i + 1).Toned(report.Muted), report.Text(s.Tournament.SectionName(a.Section)), dateCell(a.Section.Start),
			report.Int(len(a.Standings)), report.Int(a.Games), textCell(Event{a}.nameSome(a.Winners())),
		})
		if a.Section.Date.IsZero() {
			t.Notes = []string{"Events without a date come last, in the order of their files."}
		}
	}
	return t
}

// ProblemsView lists what is wrong with a file. The command prints that as warnings.
const ProblemsView View = "problems"

// FileTable returns [DoubtsView] or [ProblemsView], which need no analysis.
func FileTable(t *stats.Tournament, view View) Table {
	if view == DoubtsView {
		return doubtsTable(t)
	}
	table := report.Table{Title: "Problems", Columns: []report.Column{{Title: "Line", Key: "line"}, {Title: "Problem", Key: "problem"}}}
	for _, problem := range t.Problems {
		line := either(problem.Line > 0, report.Int(problem.Line).Toned(report.Warn), report.Cell{})
		// The file comes last, where a long path hides nothing.
		table.Rows = append(table.Rows, []report.Cell{line, report.Text(problem.Message + either(problem.File == "", "", " (in "+problem.File+")"))})
	}
	return Table{Table: table}
}

func doubtsTable(t *stats.Tournament) Table {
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
			report.Text(doubt.First), report.Text(doubt.Second), report.Text(either(doubt.Joined, "one", "two")), report.Text(doubt.Reason),
		})
	}
	return table
}

// Card returns a member's season. Its Games have a row for each of the member's [Total.Seats].
func (s Season) Card(member int) Card {
	total, a := &s.Totals[member], s.Event(0)
	place := report.Ordinal(total.Place)
	if total.Shared {
		place = "shared " + place
	}
	card := Card{Title: s.Tournament.Members[member].Name, Facts: slices.DeleteFunc([]report.Fact{
		{Label: "Points", Value: pointsCell(total.Points).Toned(report.Accent), Note: fmt.Sprintf("(%s; %s)", place, report.Counted(total.Games, "game"))},
		{Label: "vs expected", Value: report.Signed(total.VsExpected, 2), Note: fmt.Sprintf("± %.2f (%s)", total.Margin, a.level())},
		{Label: "By luck", Value: s.luckCell(total), Note: "to do as well"},
		{Label: "Performance", Value: ratingCell(total.Performance)},
		{Label: "First rating", Value: ratingCell(total.First)},
		{Label: "Last rating", Value: ratingCell(total.Last), Note: "(" + changeCell(total.Last-total.First.Round()).String() + ")"},
	}, func(f report.Fact) bool { return f.Value.Missing() })}
	card.Games.Columns = []report.Column{
		{Title: "Event", Key: "name"}, {Title: "Rtg", Key: "rating"}, {Title: "Pl", Key: "rank"},
		{Title: "Pts", Key: "points"}, {Title: "vs Exp", Key: "vs_expected"}, {Title: "Date", Key: "date"},
	}
	for _, seat := range total.Seats {
		r := s.row(seat)
		card.Games.Rows = append(card.Games.Rows, []report.Cell{
			report.Text(s.Tournament.SectionName(seat.Section)), ratingColumn.cell(r), rankColumn.cell(r),
			pointsColumn.cell(r), surplusColumn.cell(r), dateCell(seat.Section.Start),
		})
	}
	card.Run = runPanel(s.Run(member), a.level())
	return card
}
