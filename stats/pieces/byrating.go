package pieces

import (
	"context"

	"chesslab/stats/logit"
)

const (
	ratingStep     = 100
	maxRatingSteps = 6
	// The highest minimum rating keeps at least this many games, and this share of them.
	minGamesAtTop = 200
	minShareAtTop = 0.02
)

// minimumRatings returns round ratings, evenly spaced, from about the filter's
// own up to where too few games remain.
func minimumRatings(ratings *histogram, minElo int) []int {
	lowest := max(minElo, ratings.quantile(minShareAtTop)/ratingStep*ratingStep)
	highest := ratings.quantile(1 - max(minShareAtTop, minGamesAtTop/float64(ratings.total)))
	step := ratingStep * (1 + max(highest-lowest, 0)/(ratingStep*maxRatingSteps))
	minimums := []int{lowest}
	for rating := lowest/ratingStep*ratingStep + step; rating <= highest; rating += step {
		minimums = append(minimums, rating)
	}
	return minimums
}

// fitByRating fits a model again to the games in which both players reach each minimum.
func (a *analysis) fitByRating(ctx context.Context, subject Subject, solved solution) {
	rows, all, ratings := a.rows, solved.design, new(histogram)
	for i := range rows {
		ratings.add(int(rows[i].lowerRating))
	}
	for _, minimum := range minimumRatings(ratings, subject.MinElo) {
		games := 0
		for _, count := range ratings.counts[minimum:] {
			games += count
		}
		var err error
		if games < solved.N {
			design := all
			design.Fill = func(i int, row *logit.Row) {
				if int(rows[i].lowerRating) < minimum {
					row.Weight = 0
				} else {
					all.Fill(i, row)
				}
			}
			solved, err = a.solveLinear(ctx, design, games)
		}
		subject.MinElo = minimum
		a.record(&a.study.ByRating, subject, Fit{N: games, Terms: solved.Terms}, err)
		if err != nil {
			return // fewer games would fail too
		}
	}
}
