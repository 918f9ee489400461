package simulate

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/dustin/go-humanize"

	"chesslab/stats/elo"
	"chesslab/stats/internal/sheet"
)

// The limits of a record and of its analysis.
const (
	maxGames               = 100_000
	maxEntrants            = 5_000
	maxSpread   elo.Rating = 2000
	MaxRating   elo.Rating = sheet.MaxRating // of an opponent; a hypothesis may lie this far again on either side
)

// MaxTrials is the most trials of one run.
const MaxTrials = 1_000_000_000

// Entrant is one player and the opponents met, one for each game.
type Entrant struct {
	Name      string
	Opponents []elo.Rating
}

// Record is a result to explain: the games of one player, or of a group that
// is rated as a whole. Only games played against rated opponents belong in it.
type Record struct {
	Name     string
	Entrants []Entrant
	Score    float64    // the points of all entrants together; NaN if the source does not say
	Draws    int        // how many of the games were drawn
	Rating   elo.Rating // the rating held going in, or 0 if there was none
	Notes    []string   // what was left out or assumed in making the record
}

// ErrNoScore means that a record lists opponents but no result.
var ErrNoScore = errors.New("the opponents are listed, but not the score")

// Opponents returns the opponent of every game.
func (r Record) Opponents() []elo.Rating {
	var all []elo.Rating
	for _, entrant := range r.Entrants {
		all = append(all, entrant.Opponents...)
	}
	return all
}

// WithScore returns the record with another score, and with the fewest draws
// that can give it, which makes for the widest intervals.
func (r Record) WithScore(score float64) Record {
	r.Score, r.Draws = score, fewestDraws(score)
	return r
}

func fewestDraws(score float64) int {
	if score == math.Trunc(score) {
		return 0
	}
	return 1
}

func (r Record) check() error {
	opponents := r.Opponents()
	games := len(opponents)
	switch {
	case games == 0:
		return errors.New("there is no game against a rated opponent")
	case games > maxGames:
		return errTooManyGames
	case len(r.Entrants) > maxEntrants:
		return fmt.Errorf("%s entrants are over the limit of %s", humanize.Comma(int64(len(r.Entrants))), humanize.Comma(maxEntrants))
	case math.IsNaN(r.Score):
		return ErrNoScore
	case r.Score < 0 || r.Score > float64(games) || 2*r.Score != math.Trunc(2*r.Score):
		return fmt.Errorf("a score of %g is impossible: it must be whole or half points from 0 to %d", r.Score, games)
	}
	if i := slices.IndexFunc(opponents, func(r elo.Rating) bool { return !(r >= 0 && r <= MaxRating) }); i >= 0 {
		return fmt.Errorf("an opponent is rated %g: ratings must be from 0 to %g", opponents[i], MaxRating)
	}
	return checkDraws(float64(r.Draws), r.Score, games)
}

var errTooManyGames = fmt.Errorf("there are more than %s games, which is the limit", humanize.Comma(maxGames))

// checkDraws refuses a number of draws that cannot go with the score.
func checkDraws(draws, score float64, games int) error {
	fewest, most := float64(fewestDraws(score)), 2*min(score, float64(games)-score)
	if !(draws >= fewest && draws <= most) {
		return fmt.Errorf("%s cannot be: %s in %s allows from %g to %g",
			counted(draws, "draw"), counted(score, "point"), counted(games, "game"), fewest, most)
	}
	return nil
}

// counted puts a count before a noun, for a message: "1 game", "2.5 points".
func counted[N int | float64](n N, noun string) string {
	if n != 1 {
		noun += "s"
	}
	if whole := int64(n); N(whole) == n {
		return humanize.Comma(whole) + " " + noun
	}
	return fmt.Sprintf("%.8g %s", float64(n), noun)
}

func (r *Record) noteLeftOut(games int, why string) {
	if games > 0 {
		r.Notes = append(r.Notes, fmt.Sprintf("Left out: %s %s.", counted(games, "game"), why))
	}
}

func groupName(entrants []Entrant) string {
	switch len(entrants) {
	case 1:
		return entrants[0].Name
	case 2:
		return entrants[0].Name + " and " + entrants[1].Name
	}
	return fmt.Sprintf("%s and %d others", entrants[0].Name, len(entrants)-1)
}
