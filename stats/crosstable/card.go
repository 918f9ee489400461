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
	Facts []Fact
	Games Table // its Players are the opponents, or NoOpponent
}

// Fact is a labelled figure on a card, with what qualifies it.
type Fact struct {
	Label string
	Value report.Cell
	Note  string
}

// Card returns the card of the player at an index. It leaves out the figures that do not apply.
func (a *Analysis) Card(player int) Card {
	r := a.row(player)
	facts := slices.Concat(r.scoreFacts(), r.ratingFacts(), r.fittedFacts())
	return Card{
		Title: strings.TrimSpace(r.Title + " " + r.Label()),
		Facts: slices.DeleteFunc(facts, func(f Fact) bool { return f.Value.Missing() }),
		Games: a.gamesTable(player),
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

func (r row) scoreFacts() []Fact {
	performance := Fact{"Performance", performanceCell(r).Toned(report.Accent), r.analysis.interval(r.Low, r.High)}
	if math.IsNaN(float64(r.Performance)) {
		performance.Note = fmt.Sprintf("(one-sided, %.6g%%)", 50*(1+r.analysis.Options.Level))
	}
	facts := []Fact{
		{"Points", pointsColumn.cell(r), fmt.Sprintf("(place %d of %d)", r.Place, len(r.analysis.Standings))},
		{"vs expected", surplusColumn.cell(r), fmt.Sprintf("(%g for %.2f)", r.RatedScore, r.Expected)},
		performance,
		{"Opponents", opponentColumn.cell(r), "on average"},
	}
	if r.VsExpectedAllPoints != r.VsExpected {
		facts = slices.Insert(facts, 2, Fact{"All points", allPointsColumn.cell(r), "as published"})
	}
	return facts
}

func (a *Analysis) interval(low, high elo.Rating) string {
	return fmt.Sprintf("(%s: %s to %s)", a.level(), ratingCell(low), ratingCell(high))
}

func (r row) ratingFacts() []Fact {
	before := Fact{"Rating", ratingCell(r.Rating), ""}
	if !r.Rated() {
		before.Value = report.Text("unrated")
	} else if r.ProvisionalOn > 0 {
		before.Value, before.Note = priorRatingCell(r.Player), fmt.Sprintf("provisional, %d games", r.ProvisionalOn)
	}
	after := func(label string, from, to elo.Rating) Fact {
		change := changeCell(to.Round() - published(from))
		if change.Missing() {
			return Fact{label, ratingCell(to), ""}
		}
		return Fact{label, ratingCell(to).Toned(change.Tone()), "(" + change.String() + ")"}
	}
	return []Fact{
		before, after("After", r.Rating, published(r.PostRating)), after("Projected", r.Rating, r.Projected),
		after("Quick after", r.QuickRating, published(r.QuickPostRating)),
	}
}

func (r row) fittedFacts() []Fact {
	var facts []Fact
	if r.analysis.Joint != nil {
		facts = append(facts, Fact{"Joint", ratingCell(r.joint().Value), r.analysis.interval(r.joint().Low, r.joint().High)})
	}
	if r.analysis.Luck != nil {
		facts = append(facts,
			Fact{"As well", luckColumns[0].cell(r), "of the time, by luck"},
			Fact{"First", luckColumns[2].cell(r), "of simulated events"})
	}
	return facts
}

func (a *Analysis) gamesTable(player int) Table {
	s := a.Section
	t := Table{Table: report.Table{Columns: []report.Column{
		{Title: "Rd", Key: "round"}, {Title: "C", Key: "colour"}, {Title: "Opponent", Key: "opponent"},
		{Title: "Rtg", Key: "opponent_rating"}, {Title: "Exp", Key: "expected"}, {Title: "Got", Key: "score"},
	}}}
	for _, g := range s.Players[player].Games {
		opponent, rating, score := "", report.Cell{}, report.Float(g.Score, 1).Toned(g.Tone())
		if g.Opponent != NoOpponent {
			opponent, rating = s.Players[g.Opponent].Label(), priorRatingCell(&s.Players[g.Opponent])
		}
		name := report.Text(opponent)
		if g.Kind != Played {
			kind := g.Kind.String()
			if g.Kind == Bye && g.Score == 0 {
				kind = "unpaired"
			}
			name = report.Text(strings.TrimSpace("(" + kind + ") " + opponent)).Toned(g.Tone())
		}
		if g.Kind == Pending {
			score = report.Cell{}
		}
		t.Players = append(t.Players, g.Opponent)
		t.Rows = append(t.Rows, []report.Cell{
			report.Float(float64(countOrNone(g.Round)), 0).Toned(report.Muted), textCell([...]string{"B", "", "W"}[g.Colour-Black]),
			name, rating, report.Float(s.Expected(player, g), 2), score,
		})
	}
	return t
}
