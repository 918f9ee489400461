package pieces

import (
	"context"
	"errors"
	"fmt"
	"math"

	"chesslab/stats/logit"
)

const (
	// minGamesPerTerm is the least for which the normal errors mean anything.
	minGamesPerTerm = 5
	// maxStdError, in Elo, is where an estimate stops saying anything. A term
	// that is all but separated ends up beyond it.
	maxStdError = 400
	// minUnitZ is how many standard errors above zero a value must be to serve as a unit.
	minUnitZ = 3
)

// errTooFewGames means that there are not enough games to fit a model.
var errTooFewGames = errors.New("too few games")

// A solution is a fit together with what it takes to fit it again to some of the rows.
type solution struct {
	Fit
	formula
	key func(*observation) features
	// fit is corrected for noisy ratings if the plan says so, and plain never is.
	fit, plain *logit.Fit
}

// solve fits a design that describes so many games, and refuses a result that says nothing.
func solve(ctx context.Context, design logit.Design, games int) (*logit.Fit, error) {
	if need := minGamesPerTerm * len(design.Terms); games < need {
		return nil, fmt.Errorf("%w: %d, and the %d terms from %s to %s need %d", errTooFewGames,
			games, len(design.Terms), design.Terms[0], design.Terms[len(design.Terms)-1], need)
	}
	fit, err := design.Fit(ctx)
	if err != nil {
		return nil, err
	}
	for j, term := range design.Terms {
		limit := float64(maxStdError)
		if j == eloTerm {
			limit /= 100 // it has no unit: judge what it makes of a gap of 100
		}
		if fit.Estimate(logit.Term(j)).StdError > limit {
			return nil, fmt.Errorf("%w differ in %s to tell its value", errTooFewGames, term)
		}
	}
	return fit, nil
}

// estimate fits a formula to a grouping of the rows rated so high, from a guess that may be nil. It
// clusters the errors, and corrects for noisy ratings if the plan says so.
func (a *analysis) estimate(ctx context.Context, g *grouping, f formula, minElo int, start []float64) (s solution, err error) {
	design := g.design(f, a.threads)
	design.Start, s.formula, s.N = start, f, g.cases.Len()
	if s.plain, err = solve(ctx, design, s.N); err != nil {
		return s, err
	}
	census, err := a.census(ctx, subset{minElo: minElo}, &g.pairs)
	if err != nil {
		return s, err
	}
	if s.fit = s.plain; a.plan.RatingNoise > 0 {
		s.fit, s.Simex, err = correct(ctx, design, s.plain, a.plan.RatingNoise, census)
	} else {
		err = design.Cluster(ctx, s.fit, census)
	}
	if err == nil {
		s.Players, s.Terms = census.Players, termsOf(s.fit, f)
	}
	return s, err
}

// correct corrects a fit for an error of that standard deviation in each player's rating.
func correct(ctx context.Context, design logit.Design, plain *logit.Fit, noise float64, census *logit.Census) (*logit.Fit, *Simex, error) {
	e, err := design.Correct(ctx, plain, math.Sqrt2*noise, census)
	if tooMuch, ok := errors.AsType[*logit.NoiseError](err); ok {
		return nil, nil, fmt.Errorf("the rating gaps vary by only %.0f, so a rating's noise can be corrected for up to %.0f, not %g",
			tooMuch.Spread, math.Floor(tooMuch.Limit/math.Sqrt2), noise)
	} else if err != nil {
		return nil, nil, err
	}
	simex := &Simex{RatingNoise: noise}
	for _, lambda := range append([]float64{-1, -0.75, -0.5, -0.25}, e.Lambdas...) {
		simex.Steps = append(simex.Steps, SimexStep{Lambda: lambda, Estimates: e.At(lambda)})
	}
	return e.Fit, simex, nil
}

func valueOf(e logit.Estimate) Value {
	v := Value{Estimate: e.Value, StdError: e.StdError}
	if !math.IsNaN(e.Clustered) {
		v.Clustered = &e.Clustered
	}
	return v
}

// inUnits returns one value in units of another, or nil if that is too uncertain.
func inUnits(fit *logit.Fit, value, unit logit.Sum) *Value {
	if valueOf(fit.Estimate(unit)).Best().Z() < minUnitZ {
		return nil
	}
	return new(valueOf(fit.Ratio(value, unit)))
}

// termsOf lists a fit's coefficients.
func termsOf(fit *logit.Fit, f formula) []Term {
	terms := make([]Term, len(f.terms))
	for j, name := range f.terms {
		e := fit.Estimate(logit.Term(j))
		t := Term{Name: name, Value: valueOf(e), Z: e.Z(), P: e.P()}
		if t.Clustered != nil {
			t.ZClustered, t.PClustered = new(t.Best().Z()), new(t.Best().P())
		}
		if pawn := f.pawn(j); pawn >= 0 && j != eloTerm {
			t.Pawns = inUnits(fit, logit.Term(j), logit.Term(pawn))
		}
		terms[j] = t
	}
	return terms
}
