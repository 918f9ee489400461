// Package logit fits logistic regressions to millions of observations,
// and has the tools that go with it: natural cubic splines, and standard
// errors of sums and ratios by the delta method.
//
// The model is log(p/(1-p)) = x·β. A response may be a fraction, such as one
// half for a draw. Fits use every core, and do not depend on how many there are.
package logit

import (
	"errors"
	"fmt"
)

// MaxTerms is the most terms that a model may have.
const MaxTerms = 64

// A Design describes the rows to fit. They are asked for once each iteration.
type Design struct {
	// Terms names the columns. A constant is a column like any other.
	Terms []string
	Rows  int
	// Fill describes row i. It is called from several goroutines at once, with
	// a row that has no values and a weight of 1.
	Fill func(i int, row *Row)
	// Cases, if not nil, holds the observations, and each row names those that
	// share its values. They differ in the first term, which Fill must not set.
	// A case takes a small fraction of the time of a row.
	Cases []Case
	// CaseUnit times a case's X is its value of the first term.
	CaseUnit float64
	// Start is an optional guess at the coefficients, such as those of a fit
	// to similar rows. It only saves time.
	Start []float64
	// Threads is the number of goroutines to use. Zero means one a core.
	Threads int
}

// A Case is some trials at one value of the first term. They are counted in
// halves: a win is two halves won, and a draw is one won and one lost.
type Case struct {
	X                     int16
	HalvesWon, HalvesLost uint16
}

// A Row is one observation, or several that have the same values.
type Row struct {
	// Y is the response, from 0 to 1; for several observations, their mean.
	Y float64
	// Weight is the number of observations. Zero leaves the row out.
	Weight float64
	// From and To bound the row's cases, in a design that has them. Y and Weight are then unused.
	From, To int

	// Only the values that are not zero are kept: most of the work is in their pairs.
	n      int
	terms  [MaxTerms + 1]uint8
	values [MaxTerms + 1]float64
}

// Set gives a term its value, at most once a row. Terms left unset are zero.
func (r *Row) Set(term int, value float64) {
	n := r.n
	r.terms[n], r.values[n] = uint8(term), value
	if value != 0 {
		n++
	}
	r.n = n
}

// Reset leaves the row with no values and a weight of 1.
func (r *Row) Reset() { r.n, r.Y, r.Weight, r.From, r.To = 0, 0, 1, 0, 0 }

func (r *Row) dot(beta []float64) (sum float64) {
	for a, j := range r.terms[:r.n] {
		sum += beta[j] * r.values[a]
	}
	return sum
}

// The reasons why a term has no estimate, as found in [TermError.Err].
var (
	ErrConstant   = errors.New("is zero throughout")
	ErrCollinear  = errors.New("cannot be told apart from")
	ErrSeparation = errors.New("foretells the result perfectly (separation)")
)

// ErrTooFewRows means that there are fewer observations than terms.
var ErrTooFewRows = errors.New("fewer observations than terms")

// A TermError names the term that keeps a model from being fitted.
type TermError struct {
	Term string
	Err  error
	// Other is, for [ErrCollinear], the term that Term follows most closely.
	Other string
}

func (e *TermError) Error() string {
	if e.Other != "" {
		return fmt.Sprintf("%s %v %s", e.Term, e.Err, e.Other)
	}
	return fmt.Sprintf("%s %v", e.Term, e.Err)
}

func (e *TermError) Unwrap() error { return e.Err }
