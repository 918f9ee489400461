package crosstable

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	stats "chesslab/stats/crosstable"
	"chesslab/stats/elo"
	"chesslab/tui/report"
)

// column is one column of a table with a row for each player.
type column struct {
	title, key string
	cell       func(r row) report.Cell
}

// row is all that is known of one player.
type row struct {
	*stats.Player
	*stats.Standing
	index int
	event Event
}

func (a Event) row(player int) row {
	return row{&a.Section.Players[player], &a.Standings[player], player, a}
}

// published returns a rating of the file's, where 0 means none.
func published(r elo.Rating) elo.Rating { return either(r > 0, r, elo.Rating(math.NaN())) }

func ratingCell(r elo.Rating) report.Cell {
	return report.Number(float64(r), strconv.Itoa(int(r.Round())))
}

func changeCell(r elo.Rating) report.Cell { return report.Signed(float64(r), 0) }

func textCell(s string) report.Cell {
	if s == "" {
		return report.Cell{}
	}
	return report.Text(s)
}

// chanceCell never rounds a chance to nothing or to certainty.
func chanceCell(p float64) report.Cell {
	switch {
	case p > 0 && p < 0.0005:
		return report.Number(p, "<0.1%")
	case p > 0.9995 && p < 1:
		return report.Number(p, ">99.9%")
	}
	return report.Percent(p, 1)
}

// priorRatingCell marks a provisional rating with a P.
func priorRatingCell(p *stats.Player) report.Cell {
	if p.Provisional {
		return report.Number(float64(p.Rating), ratingCell(p.Rating).String()+"P").Toned(report.Warn)
	}
	return ratingCell(published(p.Rating))
}

func marginCell(margin float64) report.Cell { return report.Float(margin, 2).Toned(report.Muted) }

// placeCell marks a shared place with "=".
func placeCell(place int, shared bool) report.Cell {
	if shared {
		return report.Number(float64(place), strconv.Itoa(place)+"=")
	}
	return report.Int(place)
}

// performanceCell shows a perfect or zero score by its bound.
func performanceCell(r row) report.Cell {
	switch {
	case math.IsInf(float64(r.High), 1):
		return report.Number(float64(r.Low), ">"+ratingCell(r.Low).String())
	case math.IsInf(float64(r.Low), -1):
		return report.Number(float64(r.High), "<"+ratingCell(r.High).String())
	}
	return ratingCell(r.Performance)
}

// The columns that several tables share.
var (
	placeColumn    = column{"By pts", "place", func(r row) report.Cell { return report.Int(r.Place).Toned(report.Muted) }}
	rankColumn     = column{"Pl", "rank", func(r row) report.Cell { return placeCell(r.Rank, r.Shared) }}
	numberColumn   = column{"No", "number", func(r row) report.Cell { return report.Int(r.Number).Toned(report.Muted) }}
	nameColumn     = column{"Name", "name", func(r row) report.Cell { return report.Text(r.Label()) }}
	regionColumn   = column{"From", "region", func(r row) report.Cell { return textCell(r.Region) }}
	ratingColumn   = column{"Rating", "rating", func(r row) report.Cell { return priorRatingCell(r.Player) }}
	postColumn     = column{"After", "post_rating", func(r row) report.Cell { return ratingCell(published(r.PostRating)) }}
	pointsColumn   = column{"Pts", "points", func(r row) report.Cell { return pointsCell(r.Points).Toned(report.Accent) }}
	gamesColumn    = column{"Games", "games", func(r row) report.Cell { return report.Int(r.Standing.Games) }}
	playedColumn   = column{"Score", "played_points", func(r row) report.Cell { return pointsCell(r.PlayedPoints) }}
	opponentColumn = column{"Opponents", "avg_opponent", func(r row) report.Cell { return ratingCell(r.AvgOpponent) }}
	expectedColumn = column{"Expected", "expected", func(r row) report.Cell { return report.Float(r.Expected, 2) }}
	surplusColumn  = column{"vs Expected", "vs_expected", func(r row) report.Cell { return report.Signed(r.VsExpected, 2) }}
	marginColumn   = column{"±", "vs_expected_error", func(r row) report.Cell { return marginCell(r.Margin) }}

	allPointsColumn = column{"With byes", "vs_expected_all_points", func(r row) report.Cell {
		return report.Signed(r.VsExpectedAllPoints, 2)
	}}
	improvementColumn = column{"Gain", "improvement", func(r row) report.Cell { return report.Signed(r.Improvement, 4) }}
	projectedColumn   = column{"Projected", "projected_rating", func(r row) report.Cell { return ratingCell(r.Projected) }}

	performanceColumns = []column{
		{"Perf", "performance", func(r row) report.Cell { return ratingCell(r.Performance).Toned(report.Accent) }},
		{"Low", "performance_low", func(r row) report.Cell { return ratingCell(r.Low) }},
		{"High", "performance_high", func(r row) report.Cell { return ratingCell(r.High) }},
		{"Linear", "performance_linear", func(r row) report.Cell { return ratingCell(r.LinearPerformance) }},
		{"FIDE", "performance_fide", func(r row) report.Cell { return ratingCell(r.FIDEPerformance) }},
	}
	jointColumns = []column{
		{"Strength", "joint_rating", func(r row) report.Cell { return ratingCell(r.joint().Value).Toned(report.Accent) }},
		{"Low", "joint_low", func(r row) report.Cell { return ratingCell(r.joint().Low) }},
		{"High", "joint_high", func(r row) report.Cell { return ratingCell(r.joint().High) }},
	}
	luckColumns = []column{
		{"By luck", "p_at_least", func(r row) report.Cell {
			if r.luck().AtLeast <= stats.SurpriseChance {
				return chanceCell(r.luck().AtLeast).Toned(report.Good)
			}
			return chanceCell(r.luck().AtLeast)
		}},
		{"In field", "expected_in_field", func(r row) report.Cell {
			if count := r.luck().InField; count < 0.005 {
				return report.Number(count, "<0.01")
			}
			return report.Float(r.luck().InField, 2)
		}},
		{"To win", "p_first", func(r row) report.Cell {
			if r.luck().First == 0 {
				return chanceCell(0).Toned(report.Muted)
			}
			return chanceCell(r.luck().First)
		}},
	}
)

func surplus(r row) float64 { return r.VsExpected }

func allPoints(r row) float64 { return r.VsExpectedAllPoints }

func strength(r row) float64 { return float64(r.joint().Value) }

func (r row) joint() stats.Estimate { return r.event.Joint.Ratings[r.index] }

func (r row) luck() stats.Chances { return r.event.Luck.Players[r.index] }

func pointsCell(points float64) report.Cell {
	if math.Mod(points, 0.5) != 0 {
		return report.Float(points, 2)
	}
	return report.Float(points, 1)
}

// gameTone returns the colour that the game has in tables.
func gameTone(g stats.Game) report.Tone {
	switch g.Kind {
	case stats.Played:
		return [...]report.Tone{report.Bad, report.Plain, report.Good}[int(2*g.Score)]
	case stats.Disputed:
		return report.Warn
	}
	return report.Muted
}

func roundColumns(s *stats.Section) []column {
	columns, finished := make([]column, s.Rounds), s.FinishedRounds()
	for i := range columns {
		round := i + 1
		columns[i] = column{fmt.Sprint("R", round), fmt.Sprint("round_", round), func(r row) report.Cell {
			games := r.Player.Games
			at, found := slices.BinarySearchFunc(games, round, func(g stats.Game, round int) int { return g.Round - round })
			if !found && round > finished {
				return report.Text("")
			} else if !found {
				return report.Text("U").Toned(report.Muted)
			}
			text, tone := s.Notation(games[at]), gameTone(games[at])
			for at++; at < len(games) && games[at].Round == round; at++ {
				text, tone = text+" "+s.Notation(games[at]), report.Plain
			}
			return report.Text(text).Toned(tone)
		}}
	}
	return columns
}

// matrixColumns has a column for each opponent, in the given order.
func matrixColumns(s *stats.Section, order []int) []column {
	columns := make([]column, len(order))
	for i, opponent := range order {
		columns[i] = column{strconv.Itoa(i + 1), strconv.Itoa(i + 1), func(r row) report.Cell {
			if r.index == opponent {
				return report.Text("*").Toned(report.Muted)
			}
			return matrixCell(s.Players[r.index].Games, opponent)
		}}
	}
	return columns
}

// matrixCell lists a few results against an opponent, and sums up many.
func matrixCell(games []stats.Game, opponent int) report.Cell {
	const mostListed = 4
	var marks []string
	var score, decided float64
	for _, g := range games {
		if g.Opponent != opponent {
			continue
		}
		mark := "?"
		if g.Kind == stats.Played || g.Kind == stats.Forfeit {
			score, decided = score+g.Score, decided+1
			mark = either(g.Kind == stats.Forfeit, [...]string{"-", "=", "+"}, [...]string{"0", "½", "1"})[int(2*g.Score)]
		}
		marks = append(marks, mark)
	}
	cell := report.Text(strings.Join(marks, " "))
	if len(marks) > mostListed {
		cell = report.Text(fmt.Sprintf("%g of %g", score, decided))
	}
	if 2*score > decided {
		return cell.Toned(report.Good)
	} else if 2*score < decided {
		return cell.Toned(report.Bad)
	}
	return cell
}

func (a Event) tieBreakColumns(tieBreaks ...stats.TieBreak) []column {
	var columns []column
	for i, tieBreak := range tieBreaks {
		if slices.Index(tieBreaks, tieBreak) == i {
			decimals := tieBreak.Decimals()
			columns = append(columns, column{tieBreak.Title(), string(tieBreak), func(r row) report.Cell { return report.Float(a.TieBreak(r.index, tieBreak), decimals) }})
		}
	}
	return columns
}

// tieBreaksShown returns those that rank, and then the rest of the usual ones.
func (a Event) tieBreaksShown() []stats.TieBreak {
	shown := slices.Clone(a.Options.TieBreaks)
	for _, tieBreak := range stats.UsualTieBreaks() {
		if !slices.Contains(shown, tieBreak) {
			shown = append(shown, tieBreak)
		}
	}
	return shown
}
