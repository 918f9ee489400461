package crosstable

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"chesslab/stats/elo"
	"chesslab/stats/report"
)

// View names one table of an analysis.
type View string

// The views.
const (
	StandingsView   View = "standings"   // the crosstable
	PerformanceView View = "performance" // expected scores, and performances with their intervals
	// The leaders by VsExpected, by VsExpectedAllPoints and by Improvement.
	OverExpectedView View = "over-expected"
	AllPointsView    View = "over-expected-all-points"
	ImprovementView  View = "improvement"

	UpsetsView    View = "upsets"
	ClassesView   View = "classes" // who did best in each
	MatrixView    View = "matrix"  // all against all
	TieBreaksView View = "tiebreaks"
	JointView     View = "joint"     // empty before [Analysis.WithJoint]
	LuckView      View = "luck"      // empty before [Analysis.WithLuck]
	PlayersView   View = "players"   // every figure of every player, for a spreadsheet
	PublishedView View = "published" // the columns of the published analysis, under its names
)

// Views lists every view.
func Views() []View {
	return []View{
		StandingsView, PerformanceView, OverExpectedView, AllPointsView, ImprovementView, UpsetsView,
		ClassesView, MatrixView, TieBreaksView, JointView, LuckView, PlayersView, PublishedView,
	}
}

// maxMatrixPlayers keeps the matrix, which grows with the square of the field, small.
const maxMatrixPlayers = 200

// Table is a view's table, and whom each of its rows is about.
type Table struct {
	report.Table
	Players []int // an index into the section's Players for each row
}

// Top returns the table's first n rows.
func (t Table) Top(n int) Table {
	n = min(n, len(t.Rows))
	t.Rows, t.Players = t.Rows[:n], t.Players[:n]
	return t
}

// Table returns one view. A view that does not apply has no rows, and a note that says why.
func (a *Analysis) Table(view View) Table {
	if a.InClass == 0 {
		return emptyTable(string(view), noneInClass(a.Options))
	}
	switch view {
	case ClassesView:
		return a.classesTable()
	case StandingsView:
		return a.standingsTable()
	case PerformanceView:
		return a.performanceTable()
	case OverExpectedView:
		t := a.leaders("Most over expectation, in games played", func(r row) float64 { return r.VsExpected }, surplusColumn, marginColumn)
		if len(t.Rows) > 0 {
			t.Notes = []string{marginNote(a.Options.Level)}
		}
		return t
	case AllPointsView:
		return a.leaders("Most over expectation, with byes and forfeits", func(r row) float64 { return r.VsExpectedAllPoints }, allPointsColumn)
	case ImprovementView:
		return a.improvementTable()
	case UpsetsView:
		return a.upsetsTable()
	case MatrixView:
		return a.matrixTable()
	case TieBreaksView:
		return a.tieBreaksTable()
	case JointView:
		return a.jointTable()
	case LuckView:
		return a.luckTable()
	case PlayersView:
		return a.playersTable()
	case PublishedView:
		return a.publishedTable()
	}
	return emptyTable(string(view), "There is no such view.")
}

func emptyTable(title, reason string) Table {
	return Table{Table: report.Table{Title: title, Notes: []string{reason}}}
}

func (a *Analysis) table(title string, players []int, columns []column, notes ...string) Table {
	t := Table{Table: report.Table{Title: withClass(title, a.Options), Rows: make([][]report.Cell, len(players)), Notes: notes}, Players: players}
	for _, c := range columns {
		t.Columns = append(t.Columns, report.Column{Title: c.title, Key: c.key})
	}
	for i, player := range players {
		t.Rows[i] = make([]report.Cell, len(columns))
		for j, c := range columns {
			t.Rows[i][j] = c.cell(a.row(player))
		}
	}
	return t
}

// filled drops the columns that have no value for any player.
func (a *Analysis) filled(columns ...column) []column {
	return slices.DeleteFunc(columns, func(c column) bool {
		for i := range a.Standings {
			if !c.cell(a.row(i)).Missing() {
				return false
			}
		}
		return true
	})
}

// ranked returns the players who have a value, highest first.
func (a *Analysis) ranked(value func(row) float64) []int {
	byIndex := func(i int) float64 { return value(a.row(i)) }
	return slices.DeleteFunc(a.orderBy(byIndex), func(i int) bool { return math.IsNaN(byIndex(i)) })
}

func (a *Analysis) inFileOrder() []int { return a.orderBy(func(int) float64 { return 0 }) }

func (a *Analysis) byRank() []int { return a.ranked(func(r row) float64 { return -float64(r.Rank) }) }

func (a *Analysis) level() string { return report.Level(a.Options.Level) }

func marginNote(level float64) string {
	return fmt.Sprintf("± is how far luck alone moves the score in %s of cases, if the ratings are right.", report.Level(level))
}

const noRatings = "This needs games between rated players, and the section has none."

func (a *Analysis) standingsTable() Table {
	columns := []column{
		rankColumn, numberColumn, nameColumn, ratingColumn, pointsColumn, surplusColumn,
		{"Perf", "performance_or_bound", performanceCell}, {"Change", "rating_change", func(r row) report.Cell { return changeCell(r.change()) }},
	}
	if len(a.Options.Classes) > 0 {
		columns[0].title = "All"
		columns = slices.Insert(columns, 0, column{"Pl", "class_rank", func(r row) report.Cell { return placeCell(r.ClassRank, r.ClassShared) }})
	}
	if slices.ContainsFunc(a.Standings, func(st Standing) bool { return st.Differs }) {
		columns = append(columns, a.otherRankColumn())
	}
	columns = append(columns, a.Section.roundColumns()...)
	if a.Section.Rounds == 0 {
		columns = append(columns, gamesColumn, opponentColumn, expectedColumn)
	}
	columns = slices.Concat(columns, a.tieBreakColumns(a.Options.TieBreaks...), []column{postColumn, projectedColumn, placeColumn})
	t := a.table("Standings", a.byRank(), a.filled(columns...), a.RankingNotes()...)
	if len(a.filled(projectedColumn)) > 0 {
		t.Notes = append(t.Notes, a.projectionNote())
	}
	return t
}

// otherRankColumn has the place that is not the official one, where the two differ.
func (a *Analysis) otherRankColumn() column {
	title, key, rank := "File", "stated_rank", func(r row) int { return r.StatedRank }
	if a.ByFile {
		title, key, rank = "By TB", "computed_rank", func(r row) int { return r.OwnRank }
	}
	return column{title, key, func(r row) report.Cell {
		if !r.Differs {
			return report.Cell{}
		}
		return report.Int(rank(r)).Toned(report.Warn)
	}}
}

func (a *Analysis) projectionNote() string {
	switch {
	case a.Options.System == USChess:
		return fmt.Sprintf("Proj is by the US Chess formula with bonus %g, without rating floors.", a.Options.Bonus)
	case a.Options.K > 0:
		return fmt.Sprintf("Proj is by FIDE's rules with K = %d.", a.Options.K)
	}
	rules := elo.FIDERulesOn(a.Options.start)
	note := fmt.Sprintf("Proj is by FIDE's rules with K = %d, or 10 from 2400", rules.K(0, 0))
	if slices.ContainsFunc(a.Standings, func(st Standing) bool { return st.K > rules.K(0, 0) }) {
		note += ", or 40 for juniors"
	}
	return note + "."
}

func (a *Analysis) performanceTable() Table {
	const title = "Performance"
	order := a.ranked(func(r row) float64 {
		if math.IsNaN(float64(r.Performance)) {
			// This puts it above every other score against the same field, and keeps one win in one game from heading the table.
			return float64(orNone(elo.Performance(a.Section.record(r.index).Opponents, math.Abs(r.RatedScore-0.25))))
		}
		return float64(r.Performance)
	})
	if len(order) == 0 {
		return emptyTable(title, noRatings)
	}
	columns := slices.Concat([]column{numberColumn, nameColumn, ratingColumn}, performanceColumns[:3], []column{
		{"Games", "rated_games", func(r row) report.Cell { return report.Int(r.RatedGames) }},
		{"Score", "rated_score", func(r row) report.Cell { return pointsCell(r.RatedScore) }},
		expectedColumn, surplusColumn, opponentColumn,
	}, performanceColumns[3:])
	return a.table(title, order, columns,
		fmt.Sprintf("Games against rated players. Low to High is a %s interval.", a.level()),
		"A perfect or zero score has only a bound: it is placed as if a quarter point were missing or gained, and not charted.")
}

func (a *Analysis) leaders(title string, value func(row) float64, metric ...column) Table {
	order := a.ranked(value)
	if len(order) == 0 {
		return emptyTable(title, noRatings)
	}
	after := postColumn
	if !a.hasPostRatings() {
		after = projectedColumn
	}
	return a.table(title, order, append([]column{numberColumn, nameColumn, ratingColumn, after, opponentColumn, pointsColumn}, metric...))
}

func (a *Analysis) hasPostRatings() bool {
	return slices.ContainsFunc(a.Standings, func(st Standing) bool { return !math.IsNaN(st.Improvement) })
}

// improvement returns the second published metric, and whether it had to be
// taken from projected ratings.
func (a *Analysis) improvement() (value func(row) float64, projected bool) {
	if a.hasPostRatings() {
		return func(r row) float64 { return r.Improvement }, false
	}
	return func(r row) float64 { return float64((r.Projected - r.Rating) / published(r.Rating)) }, true
}

func (a *Analysis) improvementTable() Table {
	value, projected := a.improvement()
	if !projected {
		return a.leaders("Most improved: gain over the old rating", value, improvementColumn)
	}
	return a.leaders("Most improved: projected gain over the old rating", value,
		column{"Gain", "projected_improvement", func(r row) report.Cell { return report.Signed(value(r), 4) }})
}

func (a *Analysis) upsetsTable() Table {
	const title = "Biggest upsets"
	if len(a.Upsets) == 0 {
		return emptyTable(title, "No player took points from a higher-rated one.")
	}
	t := Table{Table: report.Table{Title: withClass(title, a.Options), Columns: []report.Column{
		{Title: "Gap", Key: "gap"}, {Title: "Name", Key: "name"}, {Title: "Rating", Key: "rating"}, {Title: "Result", Key: "result"},
		{Title: "Opponent", Key: "opponent"}, {Title: "Rated", Key: "opponent_rating"},
		{Title: "Exp", Key: "expected"}, {Title: "Rd", Key: "round"},
	}}}
	for _, upset := range a.Upsets {
		p, opponent := &a.Section.Players[upset.Player], &a.Section.Players[upset.Game.Opponent]
		result, round := "drew", report.Cell{}
		if upset.Game.Score == 1 {
			result = "beat"
		}
		if upset.Game.Round > 0 {
			round = report.Int(upset.Game.Round)
		}
		t.Players = append(t.Players, upset.Player)
		t.Rows = append(t.Rows, []report.Cell{
			ratingCell(opponent.Rating - p.Rating).Toned(report.Accent),
			report.Text(p.Label()), priorRatingCell(p), report.Text(result).Toned(upset.Game.tone()),
			report.Text(opponent.Label()), priorRatingCell(opponent), report.Float(upset.Expected, 2), round,
		})
	}
	return t
}

func (a *Analysis) matrixTable() Table {
	const title = "All against all"
	if len(a.Standings) > maxMatrixPlayers {
		return emptyTable(title, fmt.Sprintf("The matrix is for sections of up to %d players.", maxMatrixPlayers))
	}
	order := a.byRank()
	line := column{"#", "row", func(r row) report.Cell { return report.Int(slices.Index(order, r.index) + 1).Toned(report.Muted) }}
	return a.table(title, order, a.filled(slices.Concat(
		[]column{line, nameColumn, ratingColumn, pointsColumn}, matrixColumns(a.Section, order),
		a.tieBreakColumns(SonnebornBerger))...),
		"Each cell is the row's result against the column; + and - are forfeits.")
}

func (a *Analysis) tieBreaksTable() Table {
	columns := append([]column{rankColumn, nameColumn, pointsColumn}, a.tieBreakColumns(a.tieBreaksShown()...)...)
	return a.table("Tie-breaks", a.byRank(), a.filled(columns...),
		append(a.RankingNotes(), fmt.Sprintf("FIDE's tie-breaks follow its rules of %d.", a.Options.Rules))...)
}

func (a *Analysis) jointTable() Table {
	const title = "Joint ratings"
	j := a.Joint
	if j == nil {
		return emptyTable(title, "The ratings have not been fitted.")
	}
	order := a.ranked(func(r row) float64 { return float64(r.joint().Value) })
	if len(order) == 0 {
		return emptyTable(title, "No game has been played.")
	}
	columns := slices.Concat([]column{numberColumn, nameColumn, ratingColumn}, jointColumns)
	scale := "Ratings are from the field's mean."
	if !j.Relative {
		columns = append(columns, column{"Change", "joint_change", func(r row) report.Cell {
			return changeCell(r.joint().Value - published(r.Rating))
		}})
		scale = fmt.Sprintf("Published ratings are priors, good to %.0f points (SD).", j.PriorSD)
	}
	fitted := fmt.Sprintf("Draws between equals: %.0f%%.", 100*j.EvenDraws)
	if white := j.WhiteAdvantage; !math.IsNaN(float64(white.Value)) {
		fitted += fmt.Sprintf(" White's advantage: %s (%s to %s).", changeCell(white.Value), changeCell(white.Low), changeCell(white.High))
	}
	return a.table(title, order, a.filled(append(columns, playedColumn, gamesColumn)...),
		fmt.Sprintf("Low to High is a %s interval. %s", a.level(), scale), fitted)
}

func (a *Analysis) luckTable() Table {
	const title = "Luck"
	luck := a.Luck
	if luck == nil {
		return emptyTable(title, "The event has not been simulated.")
	}
	order := a.orderBy(func(i int) float64 { return -luck.Players[i].AtLeast })
	summary := fmt.Sprintf("Scores with a chance of %.0f%% or less: %d. Chance alone gives %.1f, and %d or more in %s of %s simulated events.",
		100*surpriseChance, luck.Surprises, luck.ExpectedSurprises, luck.Surprises, chanceCell(luck.AsManySurprises), report.Count(luck.Trials))
	if !slices.ContainsFunc(luck.Players, func(c Chances) bool { return !math.IsNaN(c.AtLeast) }) {
		order = a.orderBy(func(i int) float64 { return luck.Players[i].First })
		summary = fmt.Sprintf("No one is rated, so the %s simulated events use the joint ratings, and no score is a surprise.", report.Count(luck.Trials))
	}
	return a.table(title, order, a.filled(slices.Concat(
		[]column{numberColumn, nameColumn, ratingColumn, pointsColumn}, luckColumns, []column{surplusColumn})...), summary)
}

func (a *Analysis) playersTable() Table {
	columns := slices.Concat([]column{
		numberColumn,
		{"Name", "name", func(r row) report.Cell { return textCell(r.Name) }},
		{"ID", "id", func(r row) report.Cell { return textCell(r.ID) }},
		{"Title", "title", func(r row) report.Cell { return textCell(r.Title) }},
		regionColumn, ratingColumn,
		{"On", "provisional_games", func(r row) report.Cell { return report.Float(float64(countOrNone(r.ProvisionalOn)), 0) }},
		postColumn, placeColumn, rankColumn, pointsColumn, gamesColumn, playedColumn, opponentColumn, expectedColumn,
		surplusColumn, allPointsColumn, improvementColumn,
	}, performanceColumns, []column{projectedColumn}, a.tieBreakColumns(usualTieBreaks...))
	if a.Joint != nil {
		columns = append(columns, jointColumns...)
	}
	if a.Luck != nil {
		columns = append(columns, luckColumns...)
	}
	return a.table("Players", a.byRank(), append(columns, a.Section.roundColumns()...))
}

func (a *Analysis) publishedTable() Table {
	as := func(name string, c column) column { return column{name, name, c.cell} }
	opponents := column{cell: func(r row) report.Cell {
		var numbers []string
		for _, g := range r.Player.Games {
			if g.Kind == Played {
				numbers = append(numbers, strconv.Itoa(a.Section.Players[g.Opponent].Number))
			}
		}
		return report.Text(strings.Join(numbers, " "))
	}}
	return a.table("The published analysis's columns", a.inFileOrder(), []column{
		as("player_id", numberColumn), as("player", nameColumn), as("state", regionColumn),
		as("pre_rating", ratingColumn), as("post_rating", postColumn), as("total_points", pointsColumn),
		as("opponent_ids", opponents), as("opp_avg_pre_rating", opponentColumn), as("expected_points", expectedColumn),
		as("delta_by_exp_outcome", allPointsColumn), as("delta_by_pct", improvementColumn),
	})
}
