package crosstable

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"chesslab/stats/elo"
	"chesslab/stats/report"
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

// allPointsLabel is for the notebook's metric, which means nothing to a report's readers.
const allPointsLabel = "All points"

// maxCardGames keeps the card of an engine in a long match quick to build.
const maxCardGames = 2000

func fact(label string, value report.Cell, note string) report.Fact {
	return report.Fact{Label: label, Value: value, Note: note}
}

// Card returns the card of the player at an index. It leaves out the figures that do not apply.
func (a *Analysis) Card(player int) Card {
	r := a.row(player)
	facts := slices.Concat(r.scoreFacts(), r.ratingFacts(), r.fittedFacts())
	var run runPlot
	run.add(Seat{a.Section, player}, a.EvenDraws)
	return Card{
		Title: strings.TrimSpace(r.Title + " " + r.Label()),
		Facts: slices.DeleteFunc(facts, func(f report.Fact) bool { return f.Value.Missing() }),
		Games: a.gamesTable(player),
		Run:   run.panel(a),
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
	performance := fact("Performance", performanceCell(r).Toned(report.Accent), r.analysis.interval(r.Low, r.High))
	if math.IsNaN(float64(r.Performance)) {
		performance.Note = "(one-sided, " + report.Level((1+r.analysis.Options.Level)/2) + ")"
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
		facts = slices.Insert(facts, 1, fact([...]string{"Bonus", "Penalty"}[int(b2f(r.Adjustment < 0))], report.Signed(r.Adjustment, 1), "in the points"))
	}
	return facts
}

func (r row) placing() string {
	text := fmt.Sprintf("%s of %d", report.Ordinal(r.Rank), len(r.analysis.Standings))
	if r.Shared {
		return "shared " + text
	}
	return text
}

func (a *Analysis) interval(low, high elo.Rating) string {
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
	options := r.analysis.Options
	rule := fmt.Sprint(", K = ", r.K)
	if options.System == USChess {
		rule = fmt.Sprint(", bonus ", options.Bonus)
	}
	return []report.Fact{
		before, after("After", r.Rating, published(r.PostRating), ""), after("Projected", r.Rating, r.Projected, rule),
		after("Quick after", r.QuickRating, published(r.QuickPostRating), ""),
	}
}

func (r row) fittedFacts() []report.Fact {
	var facts []report.Fact
	if r.analysis.Joint != nil {
		label, value := "Joint", ratingCell(r.joint().Value)
		if r.analysis.Joint.Relative {
			label, value = "vs field", changeCell(r.joint().Value)
		}
		facts = append(facts, fact(label, value, r.analysis.interval(r.joint().Low, r.joint().High)))
	}
	if r.analysis.Luck != nil {
		facts = append(facts,
			fact("As well", luckColumns[0].cell(r), "chance by luck"),
			fact("First", luckColumns[2].cell(r), "of simulations"))
	}
	return facts
}

func (a *Analysis) gamesTable(player int) Table {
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
		opponent, rating, score := "", report.Cell{}, report.Float(g.Score, 1).Toned(g.tone())
		if g.Opponent != NoOpponent {
			opponent, rating = s.Players[g.Opponent].Label(), priorRatingCell(&s.Players[g.Opponent])
		}
		name := report.Text(opponent)
		if g.Kind != Played || g.Unknown {
			kind := g.kindName()
			if g.Kind == Bye && g.Score == 0 {
				kind = "unpaired"
			}
			name = report.Text(strings.TrimSpace("(" + kind + ") " + opponent)).Toned(g.tone())
		}
		if g.Kind == Pending {
			score = report.Cell{}
		}
		t.Players = append(t.Players, g.Opponent)
		t.Rows = append(t.Rows, []report.Cell{
			report.Float(float64(countOrNone(g.Round)), 0).Toned(report.Muted), textCell([...]string{"B", "", "W"}[g.Colour-Black]),
			name, rating, report.Float(s.expected(player, g), 2), score,
		})
	}
	return t
}

// runPlot gathers a player's running score over expectation, and the variance that luck gives it.
type runPlot struct{ surplus, variance []float64 }

func (p *runPlot) add(seat Seat, evenDraws float64) {
	if p.surplus == nil {
		p.surplus, p.variance = []float64{0}, []float64{0}
	}
	for _, g := range seat.player().Games {
		if expected, last := seat.Section.expected(seat.Player, g), len(p.surplus)-1; !math.IsNaN(expected) {
			p.surplus, p.variance = append(p.surplus, p.surplus[last]+g.Score-expected), append(p.variance, p.variance[last]+luckVariance(expected, evenDraws))
		}
	}
}

func (p *runPlot) panel(a *Analysis) report.Panel {
	const mostPoints = 200
	panel := report.Panel{X: report.Axis{Label: "games"}, Y: report.Axis{Label: "vs expected"}}
	total := len(p.surplus) - 1
	if total < 1 {
		return panel
	}
	band := report.Series{Name: a.level() + " by chance", Shape: report.Band, Tone: report.Muted}
	line := report.Series{Name: "score", Shape: report.Line, Tone: report.Accent}
	for games, surplus := range p.surplus {
		if games == 0 || (total-games)%(1+total/mostPoints) == 0 {
			margin := a.normalQuantile() * math.Sqrt(p.variance[games])
			band.X, band.Low, band.High = append(band.X, float64(games)), append(band.Low, -margin), append(band.High, margin)
			line.Y = append(line.Y, surplus)
		}
	}
	line.X, panel.X.Max = band.X, float64(total)
	panel.Series, panel.Markers = []report.Series{band, line}, []report.Marker{{Horizontal: true, Tone: report.Muted}}
	return panel
}
