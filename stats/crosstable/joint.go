package crosstable

import (
	"cmp"
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/stat/distuv"

	"chesslab/stats/crosstable/internal/joint"
	"chesslab/stats/elo"
)

// Joint is the ratings that explain all of a section's games at once.
type Joint struct {
	// Ratings has one estimate for each player. Its error is that of the distance
	// from the field's mean.
	Ratings []Estimate
	// Relative means that no rating anchors the field, so its mean is 0.
	Relative bool
	// WhiteAdvantage is in rating points, and NaN if the file gives no colours.
	WhiteAdvantage Estimate
	// EvenDraws is the draw rate between equals.
	EvenDraws float64
	// PriorSD is how far established ratings are from strength here; NaN if Relative.
	PriorSD elo.Rating
}

// Estimate is a rating with its standard error and its interval.
type Estimate struct{ Value, StdError, Low, High elo.Rating }

// unratedSD is how far an unrated player may be from the field's mean. A rating
// based on n games is in doubt by about this over √n.
const unratedSD = 350

// WithJoint returns a copy of the analysis with joint ratings. Each published
// rating is a prior, so unconnected groups, unrated players and perfect scores
// all get a finite estimate. Progress may be nil, and is called from any goroutine.
func (a *Analysis) WithJoint(ctx context.Context, progress func(Progress)) (*Analysis, error) {
	if a.Joint != nil {
		return a, nil
	}
	priors, anchored := a.priors()
	pairings := a.Section.pairings()
	fit, err := joint.Solve(ctx, priors, pairings, joint.Settings{
		Drift: a.Options.PriorSD, Threads: a.Options.Threads, Progress: reporter(progress, Fitting),
	})
	if err != nil {
		return nil, err
	}
	z := elo.Rating(a.normalQuantile())
	estimate := func(value, stdError elo.Rating, known bool) Estimate {
		value, stdError = orNone(value, known), orNone(stdError, known)
		return Estimate{value, stdError, value - z*stdError, value + z*stdError}
	}
	coloured := slices.ContainsFunc(pairings, func(p joint.Pairing) bool { return p.Coloured })
	result := *a
	result.Joint = &Joint{
		Ratings: make([]Estimate, len(priors)), Relative: !anchored, EvenDraws: fit.EvenDraws,
		PriorSD: orNone(fit.Drift, anchored), WhiteAdvantage: estimate(fit.Advantage, fit.AdvantageError, coloured),
	}
	for i, p := range a.Section.Players {
		result.Joint.Ratings[i] = estimate(fit.Ratings[i], fit.Errors[i], slices.ContainsFunc(p.Games, Game.counts))
	}
	return &result, nil
}

// normalQuantile is how many standard errors an interval reaches to each side.
func (a *Analysis) normalQuantile() float64 {
	return distuv.UnitNormal.Quantile((1 + a.Options.Level) / 2)
}

// priors also reports whether any rating is among them.
func (a *Analysis) priors() ([]joint.Prior, bool) {
	var ratings []elo.Rating
	for _, p := range a.Section.Players {
		if p.Rated() && !a.Options.IgnoreRatings {
			ratings = append(ratings, p.Rating)
		}
	}
	unrated := joint.Prior{SD: unratedSD}
	if len(ratings) > 0 {
		unrated.Mean = elo.Mean(ratings)
	}
	priors := make([]joint.Prior, len(a.Section.Players))
	for i, p := range a.Section.Players {
		if priors[i] = unrated; !p.Rated() || a.Options.IgnoreRatings {
			continue
		}
		priors[i] = joint.Prior{Mean: p.Rating, Drifts: true}
		if p.Provisional {
			const typicalGames = 12 // half way to an established rating
			priors[i].SD = elo.Rating(unratedSD / math.Sqrt(float64(cmp.Or(p.ProvisionalOn, typicalGames))))
		}
	}
	return priors, len(ratings) > 0
}

// pairings adds up the games of each pair and colour.
func (s *Section) pairings() []joint.Pairing {
	var pairings []joint.Pairing
	index := map[joint.Pairing]int{}
	for player, g := range s.playedGames {
		key, score := joint.Pairing{White: int32(player), Black: int32(g.Opponent), Coloured: g.Colour != NoColour}, g.Score
		if g.Colour == Black {
			key.White, key.Black, score = key.Black, key.White, 1-score
		}
		at, seen := index[key]
		if !seen {
			at, index[key] = len(pairings), len(pairings)
			pairings = append(pairings, key)
		}
		pairings[at].Games++
		pairings[at].Score += score
		pairings[at].Draws += oneIf(score == 0.5)
	}
	return pairings
}
