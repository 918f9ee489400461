package crosstable

import (
	"fmt"
	"math"
	"slices"

	stats "chesslab/stats/crosstable"
	"chesslab/tui/report"
)

func (a Event) performanceTable() Table {
	const title = "Performance"
	order := a.ByPerformance()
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

func (a Event) leaders(title string, value func(row) float64, metric ...column) Table {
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

func (a Event) hasPostRatings() bool {
	return slices.ContainsFunc(a.Standings, func(st stats.Standing) bool { return !math.IsNaN(st.Improvement) })
}

// improvement returns the second published metric, and whether it had to be
// taken from projected ratings.
func (a Event) improvement() (value func(row) float64, projected bool) {
	if a.hasPostRatings() {
		return func(r row) float64 { return r.Improvement }, false
	}
	return func(r row) float64 { return float64((r.Projected - r.Rating) / published(r.Rating)) }, true
}

func (a Event) improvementTable() Table {
	value, projected := a.improvement()
	if !projected {
		return a.leaders("Most improved: gain over the old rating", value, improvementColumn)
	}
	return a.leaders("Most improved: projected gain over the old rating", value,
		column{"Gain", "projected_improvement", func(r row) report.Cell { return report.Signed(value(r), 4) }})
}

func (a Event) upsetsTable() Table {
	const title = "Biggest upsets"
	if len(a.Upsets) == 0 {
		return emptyTable(title, "No player took points from a higher-rated one.")
	}
	t := Table{Table: report.Table{Title: withClass(title, a.Options), Columns: []report.Column{
		{Title: "Gap", Key: "gap"}, {Title: "Name", Key: "name"}, {Title: "Rating", Key: "rating"}, {Title: "Result", Key: "result"},
		{Title: "Opponent", Key: "opponent"}, {Title: "Rated", Key: "opponent_rating"},
		{Title: "Expected", Key: "expected"}, {Title: "Round", Key: "round"},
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
			report.Text(p.Label()), priorRatingCell(p), report.Text(result).Toned(gameTone(upset.Game)),
			report.Text(opponent.Label()), priorRatingCell(opponent), report.Float(upset.Expected, 2), round,
		})
	}
	return t
}

func (a Event) jointTable() Table {
	const title = "Strength: joint ratings from all the games"
	j := a.Joint
	if j == nil {
		return emptyTable(title, "The ratings have not been fitted.")
	}
	order := a.ranked(strength)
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

func (a Event) hasChances() bool {
	return slices.ContainsFunc(a.Luck.Players, func(c stats.Chances) bool { return !math.IsNaN(c.AtLeast) })
}

// byLuck puts the least likely score first, or in a field with no ratings the likeliest winner.
func (a Event) byLuck() []int {
	rated := a.hasChances()
	return a.OrderBy(func(i int) float64 { return either(rated, -a.Luck.Players[i].AtLeast, a.Luck.Players[i].First) })
}

func (a Event) luckTable() Table {
	const title = "Luck"
	luck := a.Luck
	if luck == nil {
		return emptyTable(title, "The event has not been simulated.")
	}
	summary := fmt.Sprintf("Scores with a chance of %.0f%% or less: %d. Chance alone gives %.1f, and %d or more in %s of %s simulated events.",
		100*stats.SurpriseChance, luck.Surprises, luck.ExpectedSurprises, luck.Surprises, chanceCell(luck.AsManySurprises), report.Count(luck.Trials))
	if !a.hasChances() {
		summary = fmt.Sprintf("No one is rated, so the %s simulated events use the joint ratings, and no score is a surprise.", report.Count(luck.Trials))
	}
	return a.table(title, a.byLuck(), a.filled(slices.Concat(
		[]column{numberColumn, nameColumn, ratingColumn, pointsColumn}, luckColumns, []column{surplusColumn})...), summary)
}
