package pieces

import (
	"context"
	"errors"
	"fmt"

	"chesslab/stats/logit"
)

const (
	// minGamesPerTerm is the least for which the normal errors mean anything.
	minGamesPerTerm = 5
	// maxStdError, in Elo, is where an estimate stops saying anything. A term
	// that is all but separated ends up beyond it.
	maxStdError = 400
	// minPawnZ is how many standard errors above zero the pawn must be to serve as a unit.
	minPawnZ = 3
)

// errTooFewGames means that there are not enough games to fit a model.
var errTooFewGames = errors.New("too few games")

// solve fits a design that describes so many games, and refuses a result that says nothing.
func (a *analysis) solve(ctx context.Context, design logit.Design, games int) (*logit.Fit, error) {
	if need := minGamesPerTerm * len(design.Terms); games < need {
		return nil, fmt.Errorf("%w: %d, and the %d terms from %s to %s need %d", errTooFewGames,
			games, len(design.Terms), design.Terms[0], design.Terms[len(design.Terms)-1], need)
	}
	design.Threads = a.threads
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

func valueOf(e logit.Estimate) Value { return Value{e.Value, e.StdError} }

// inPawns returns a value in units of the pawn's, or nil if that is too uncertain.
func inPawns(fit *logit.Fit, value, pawn logit.Sum) *Value {
	if fit.Estimate(pawn).Z() < minPawnZ {
		return nil
	}
	return new(valueOf(fit.Ratio(value, pawn)))
}

// termsOf lists a fit's coefficients. pawnOf returns the column of the pawn by
// which a column is measured, or -1 for none.
func termsOf(fit *logit.Fit, names []string, pawnOf func(column int) int) []Term {
	terms := make([]Term, len(names))
	for j, name := range names {
		e := fit.Estimate(logit.Term(j))
		terms[j] = Term{Name: name, Value: valueOf(e), Z: e.Z(), P: e.P()}
		if pawn := pawnOf(j); pawn >= 0 && j != eloTerm {
			terms[j].Pawns = inPawns(fit, logit.Term(j), logit.Term(pawn))
		}
	}
	return terms
}

// A solution is a fit together with what it takes to fit it again to some of the rows.
type solution struct {
	Fit
	formula      formula
	coefficients []float64
}
