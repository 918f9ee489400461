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
	ratings := &a.rows.ratings
	for _, minimum := range minimumRatings(ratings, subject.MinElo) {
		var err error
		if minimum > ratings.quantile(0) {
			solved, err = a.refit(ctx, solved, minimum)
		}
		subject.MinElo = minimum
		a.record(&a.byRating, subject, Fit{N: solved.N, Players: solved.Players, Terms: solved.Terms, Simex: solved.Simex}, err)
		if err != nil {
			return // fewer games would fail too
		}
	}
}

// refit fits an earlier solution's formula to the rows whose players are rated so high.
func (a *analysis) refit(ctx context.Context, earlier solution, minElo int) (solution, error) {
	g, err := a.group(ctx, earlier.key, func(o *observation) bool { return int(o.lowerRating) >= minElo })
	defer g.free()
	if err != nil {
		return solution{}, err
	}
	s, err := a.estimate(ctx, g, earlier.formula, minElo, earlier.plain.Coefficients)
	s.key = earlier.key
	return s, err
}
