// Package logit fits logistic regressions to millions of rows without storing
// them, and has the tools that go with it: natural cubic splines, and standard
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
	// Start is an optional guess at the coefficients, such as those of a fit
	// to similar rows. It only saves time.
	Start []float64
	// Threads is the number of goroutines to use. Zero means one a core.
	Threads int
}

// A Row is one observation, or several that have the same values.
type Row struct {
	// Y is the response, from 0 to 1; for several observations, their mean.
	Y float64
	// Weight is the number of observations. Zero leaves the row out.
	Weight float64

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

// load fills r with the design's row i.
func (r *Row) load(d *Design, i int) {
	r.n, r.Y, r.Weight = 0, 0, 1
	d.Fill(i, r)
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
