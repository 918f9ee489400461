package simulate

import (
	"fmt"
	"math"
	"slices"
	"sync"

	"chesslab/stats/elo"
)

// Analysis is a record that is known to be possible. It is safe for concurrent use.
type Analysis struct {
	record      Record
	opponents   []elo.Rating
	odds        [][]float64 // exp(elo.Scale × opponent), by entrant and game
	performance elo.Rating  // NaN for a perfect or zero score
	lineups     func() [][]float32
}

// New checks a record. Entrants without games are left out.
func New(record Record) (*Analysis, error) {
	record.Entrants = slices.DeleteFunc(slices.Clone(record.Entrants), func(e Entrant) bool { return len(e.Opponents) == 0 })
	if err := record.check(); err != nil {
		return nil, err
	}
	a := &Analysis{record: record, opponents: record.Opponents(), performance: elo.Rating(math.NaN())}
	for _, entrant := range record.Entrants {
		odds := make([]float64, len(entrant.Opponents))
		for game, opponent := range entrant.Opponents {
			odds[game] = oddsOf(opponent)
		}
		a.odds = append(a.odds, odds)
	}
	if performance, ok := elo.Performance(a.opponents, record.Score); ok {
		a.performance = performance
	}
	a.lineups = sync.OnceValue(func() [][]float32 { return drawLineups(len(record.Entrants)) })
	return a, nil
}

// oddsOf returns a rating in the form where We = own / (own + opponent).
func oddsOf(r elo.Rating) float64 { return math.Exp(elo.Scale * float64(r)) }

// Record returns the record, which the caller must not change.
func (a *Analysis) Record() Record { return a.record }

// Games returns the number of games.
func (a *Analysis) Games() int { return len(a.opponents) }

// AverageOpponent returns the mean rating of the opponents, game by game.
func (a *Analysis) AverageOpponent() elo.Rating { return elo.Mean(a.opponents) }

// Performance returns the one rating that expects the observed score. A perfect
// or zero score has none.
func (a *Analysis) Performance() (rating elo.Rating, ok bool) {
	return a.performance, !math.IsNaN(float64(a.performance))
}

// BestGuess returns the performance, or for a perfect or zero score that of a
// quarter point less or more.
func (a *Analysis) BestGuess() elo.Rating {
	if performance, ok := a.Performance(); ok {
		return performance
	}
	guess, _ := elo.Performance(a.opponents, min(max(a.record.Score, 0.25), float64(a.Games())-0.25))
	return guess
}

// Hypothesis is an assumption about the entrants.
type Hypothesis struct {
	Rating elo.Rating // their mean rating
	Spread elo.Rating // the width of the range that their ratings are drawn from
	Draws  float64    // how many draws the games give on average
}

var errSpread = fmt.Errorf("a spread must be from 0 to %g", maxSpread)

// Check refuses a hypothesis that is out of range, or has draws that the score rules out.
func (a *Analysis) Check(h Hypothesis) error {
	switch {
	case !(h.Rating >= -MaxRating && h.Rating <= 2*MaxRating):
		return fmt.Errorf("the rating must be from %g to %g", -MaxRating, 2*MaxRating)
	case !(h.Spread >= 0 && h.Spread <= maxSpread):
		return errSpread
	}
	return checkDraws(h.Draws, a.record.Score, a.Games())
}

// CheckDraws is like [Analysis.Check], and also refuses draws that the model
// falls short of by one or more. Mismatched players rarely draw, so each rating
// has a most that it can give, and elsewhere that most is used without complaint.
func (a *Analysis) CheckDraws(h Hypothesis) error {
	m, err := a.Model(h)
	if err == nil && h.Draws-m.Draws() >= 1 {
		return fmt.Errorf("%s are more than the model allows: at a rating of %.0f these games give at most %.1f",
			counted(h.Draws, "draw"), h.Rating, math.Floor(10*m.Draws())/10)
	}
	return err
}
