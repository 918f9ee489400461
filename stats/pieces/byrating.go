package pieces

import "context"

const (
	ratingStep     = 100
	maxRatingSteps = 6
	// The highest minimum rating keeps at least this many games, and this share of them.
	minGamesAtTop = 500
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
	ratings := new(histogram)
	for i := range a.rows {
		ratings.add(int(a.rows[i].lowerRating))
	}
	for _, minimum := range minimumRatings(ratings, subject.MinElo) {
		var err error
		if minimum > ratings.quantile(0) {
			solved, err = a.refitLinear(ctx, solved, minimum)
		}
		subject.MinElo = minimum
		a.record(&a.byRating, subject, Fit{N: solved.N, Terms: solved.Terms}, err)
		if err != nil {
			return // fewer games would fail too
		}
	}
}
