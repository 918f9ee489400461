package crosstable

import (
	"fmt"
	"math"
	"slices"
	"strings"

	stats "chesslab/stats/crosstable"
	"chesslab/stats/elo"
	"chesslab/tui/report"
)

// Card is one player's event.
type Card struct {
	Title string
	Facts []report.Fact
	Games Table // its Players are the opponents, or NoOpponent
	// Run plots the score against the expectation game by game, inside the range
	// that chance gives. It has no series for a player without an expected score.
	Run report.Panel
}

// allPointsLabel names the metric of the original study. Reports leave it out, since their readers do not know it.
const allPointsLabel = "With byes"

// maxCardGames keeps the card of an engine in a long match quick to build.
const maxCardGames = 2000

func fact(label string, value report.Cell, note string) report.Fact {
	return report.Fact{Label: label, Value: value, Note: note}
}

// Card returns the card of the player at an index. It leaves out the figures that do not apply.
func (a Event) Card(player int) Card {
	r := a.row(player)
	facts := slices.Concat(r.scoreFacts(), r.ratingFacts(), r.fittedFacts())
	return Card{
		Title: strings.TrimSpace(r.Title + " " + r.Label()),
		Facts: slices.DeleteFunc(facts, func(f report.Fact) bool { return f.Value.Missing() }),
		Games: a.gamesTable(player),
		Run:   runPanel(a.Run(player), a.level()),
	}
}

// Tables returns the card in a form to print.
func (c Card) Tables() []report.Table {
	facts := report.Table{Title: c.Title, Columns: make([]report.Column, 2)}
	for _, f := range c.Facts {
		facts.Rows = append(facts.Rows, []report.Cell{report.Text(f.Label), report.Text(f.Value.String() + " " + f.Note)})
	}
	return []report.Table{facts, c.Games.Table}
}

func (r row) scoreFacts() []report.Fact {
	performance := fact("Performance", performanceCell(r).Toned(report.Accent), r.event.interval(r.Low, r.High))
	if math.IsNaN(float64(r.Performance)) {
		performance.Note = "(one-sided, " + report.Level((1+r.event.Options.Level)/2) + ")"
	}
	facts := []report.Fact{
		fact("Points", pointsColumn.cell(r), "("+r.placing()+")"),
		fact("vs expected", surplusColumn.cell(r), fmt.Sprintf("(%g less %.2f)", r.RatedScore, r.Expected)),
		performance,
		fact("Opponents", opponentColumn.cell(r), "on average"),
	}
	if r.VsExpectedAllPoints != r.VsExpected {
		facts = slices.Insert(facts, 2, fact(allPointsLabel, allPointsColumn.cell(r), "as published"))
	}
	if r.Adjustment != 0 {
		facts = slices.Insert(facts, 1, fact(either(r.Adjustment < 0, "Penalty", "Bonus"), report.Signed(r.Adjustment, 1), "in the points"))
	}
	return facts
}

func (r row) placing() string {
	text := fmt.Sprintf("%s of %d", report.Ordinal(r.Rank), len(r.event.Standings))
	if r.Shared {
		return "shared " + text
	}
	return text
}

func (a Event) interval(low, high elo.Rating) string {
	if low < 0 {
		return fmt.Sprintf("(%s: %s to %s)", a.level(), ratingCell(low), ratingCell(high))
	}
	return fmt.Sprintf("(%s: %s–%s)", a.level(), ratingCell(low), ratingCell(high))
}

func (r row) ratingFacts() []report.Fact {
	before := fact("Rating", ratingCell(r.Rating), "")
	if !r.Rated() {
		before.Value = report.Text("unrated")
	} else if before.Value = priorRatingCell(r.Player); r.ProvisionalOn > 0 {
		before.Note = "(on " + report.Counted(r.ProvisionalOn, "game") + ")"
	}
	after := func(label string, from, to elo.Rating, rule string) report.Fact {
		change := changeCell(to.Round() - published(from))
		if change.Missing() {
			return fact(label, ratingCell(to), "")
		}
		return fact(label, ratingCell(to).Toned(change.Tone()), "("+change.String()+rule+")")
	}
	options := r.event.Options
	rule := fmt.Sprint(", K = ", r.K)
	if options.System == stats.USChess {
		rule = fmt.Sprint(", bonus ", options.Bonus)
	}
	return []report.Fact{
		before, after("After", r.Rating, published(r.PostRating), ""), after("Projected", r.Rating, r.Projected, rule),
		after("Quick after", r.QuickRating, published(r.QuickPostRating), ""),
	}
}

func (r row) fittedFacts() []report.Fact {
	var facts []report.Fact
	if r.event.Joint != nil {
		label, value := "Strength", ratingCell(r.joint().Value)
		if r.event.Joint.Relative {
			label, value = "vs field", changeCell(r.joint().Value)
		}
		facts = append(facts, fact(label, value, r.event.interval(r.joint().Low, r.joint().High)))
	}
	if r.event.Luck != nil {
		facts = append(facts,
			fact("By luck", luckColumns[0].cell(r), "to do as well"),
			fact("To win", luckColumns[2].cell(r), "in simulations"))
	}
	return facts
}

func (a Event) gamesTable(player int) Table {
	s := a.Section
	t := Table{Table: report.Table{Columns: []report.Column{
		{Title: "Rd", Key: "round"}, {Title: "C", Key: "colour"}, {Title: "Opponent", Key: "opponent"},
		{Title: "Rtg", Key: "opponent_rating"}, {Title: "Exp", Key: "expected"}, {Title: "Got", Key: "score"},
	}}}
	games := s.Players[player].Games
	if len(games) > maxCardGames {
		t.Notes = []string{fmt.Sprintf("The first %s of %s games.", report.Count(maxCardGames), report.Count(len(games)))}
		games = games[:maxCardGames]
	}
	for _, g := range games {
		opponent, rating, score := "", report.Cell{}, report.Float(g.Score, 1).Toned(gameTone(g))
		if g.Opponent != stats.NoOpponent {
			opponent, rating = s.Players[g.Opponent].Label(), priorRatingCell(&s.Players[g.Opponent])
		}
		name := report.Text(opponent)
		if g.Kind != stats.Played || g.Unknown {
			kind := kindName(g)
			if g.Kind == stats.Bye && g.Score == 0 {
				kind = "unpaired"
			}
			name = report.Text(strings.TrimSpace("(" + kind + ") " + opponent)).Toned(gameTone(g))
		}
		if g.Kind == stats.Pending {
			score = report.Cell{}
		}
		t.Players = append(t.Players, g.Opponent)
		t.Rows = append(t.Rows, []report.Cell{
			report.Float(float64(countOrNone(g.Round)), 0).Toned(report.Muted), textCell([...]string{"B", "", "W"}[g.Colour-stats.Black]),
			name, rating, report.Float(s.Expected(player, g), 2), score,
		})
	}
	return t
}

// kindName sets an unknown result apart from the other played games.
func kindName(g stats.Game) string {
	if g.Unknown {
		return "unknown"
	}
	return g.Kind.String()
}

func runPanel(run stats.Run, level string) report.Panel {
	const mostPoints = 200
	panel := report.Panel{X: report.Axis{Label: "games", Whole: true}, Y: report.Axis{Label: "points over expectation"}}
	total := len(run.Surplus) - 1
	if total < 1 {
		return panel
	}
	band := report.Series{Name: "luck, " + level, Shape: report.Band, Tone: report.Muted}
	line := report.Series{Shape: report.Line, Tone: report.Accent}
	for games, margin := range run.Margin {
		if games == 0 || (total-games)%(1+total/mostPoints) == 0 {
			band.X, band.Low, band.High = append(band.X, float64(games)), append(band.Low, -margin), append(band.High, margin)
			line.Y = append(line.Y, run.Surplus[games])
		}
	}
	line.X, panel.X.Max = band.X, float64(total)
	panel.Series, panel.Markers = []report.Series{band, line}, []report.Marker{{Horizontal: true, Tone: report.Muted}}
	return panel
}
