package logit

import (
	"context"
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
)

// Noise in a term shrinks its coefficient, and bends the others. SIMEX (Cook and Stefanski) adds λ
// times as much noise again, fits anew, and follows the coefficients back to λ = -1, where there is none.
//
//  1. The added noise is not drawn but integrated over, by Gauss-Hermite quadrature. That is the limit
//     of ever more simulated copies of the data, and takes one fit for each λ.
//  2. Each coefficient is fitted as a quadratic in λ/(c+λ), where c is the variance of the term, given the
//     others, over that of the noise. A linear model's are straight lines in that; a quadratic in λ itself
//     leaves half of the bias where c is 2.
//  3. The result is a weighted sum of the fits, and so is each game's influence on it, which gives the
//     errors (Carroll, Küchenhoff, Lombard and Stefanski).

var lambdas = []float64{0, 0.5, 1, 1.5, 2}

// normalNodes is the five-point Gauss-Hermite rule for a standard normal variable.
var normalNodes = []node{
	{x: -2.8569700138728056, share: 0.011257411327720691}, {x: -1.355626179974266, share: 0.22207592200561265},
	{x: 0, share: 8.0 / 15},
	{x: 1.355626179974266, share: 0.22207592200561265}, {x: 2.8569700138728056, share: 0.011257411327720691},
}

// maxNoiseShare is the most of the term's variance that may be noise. The correction has a pole at 1.
const maxNoiseShare = 0.8

// A NoiseError says that a term does not vary enough to hold so much noise.
type NoiseError struct {
	// Spread is the standard deviation of X given the other terms, and Limit the most noise that can be corrected for.
	Spread, Limit float64
}

func (e *NoiseError) Error() string {
	return fmt.Sprintf("a term that varies by %.3g can be corrected for a noise of %.3g at most", e.Spread, e.Limit)
}

// An Extrapolation is a fit that has been corrected for noise.
type Extrapolation struct {
	*Fit
	// Lambdas are the multiples of the noise's variance that were added, from 0 up.
	Lambdas []float64
	fits    []*Fit
	c       float64
}

// Correct corrects a fit of this design for normal noise in X, of that standard deviation. Each
// case must be one game. It may fail with a [*NoiseError].
func (d Design) Correct(ctx context.Context, plain *Fit, noise float64, census *Census) (*Extrapolation, error) {
	spread, err := d.spread(ctx)
	if err != nil {
		return nil, err
	}
	if limit := spread * math.Sqrt(maxNoiseShare); noise > limit {
		return nil, &NoiseError{spread, limit}
	}
	e := &Extrapolation{Lambdas: lambdas, fits: []*Fit{plain}, c: spread * spread / (noise * noise)}
	passes := []*pass{{Design: &d}}
	for i, lambda := range lambdas[1:] {
		p := &pass{Design: &d}
		for _, n := range normalNodes {
			p.noise = append(p.noise, node{x: n.x * noise * math.Sqrt(lambda), share: n.share})
		}
		fit, err := p.climb(ctx, e.guess(i+1))
		if err != nil {
			return nil, err
		}
		e.fits, passes = append(e.fits, fit), append(passes, p)
	}
	for i, p := range passes {
		p.moveTo(e.fits[i].Coefficients)
	}
	e.Fit, err = d.errorsOf(ctx, e.At(-1), census, e.influences(passes))
	return e, err
}

// spread is the standard deviation of X about its regression on the other terms.
func (d *Design) spread(ctx context.Context) (float64, error) {
	s, err := (&pass{Design: d}).sum(ctx, make([]float64, len(d.Terms)))
	if err != nil {
		return 0, err
	}
	inverse := s.invert(len(d.Terms)) // at β = 0 every case has the variance 1/4
	if inverse == nil {
		return 0, d.diagnose(s)
	}
	return math.Sqrt(4/(s.weight*inverse.At(0, 0))) / math.Abs(d.Unit), nil
}

// shrinkage is λ/(c+λ), scaled to be about λ whatever c is.
func (e *Extrapolation) shrinkage(lambda float64) float64 { return lambda / (1 + lambda/e.c) }

// guess carries the fits so far on to the next, along a straight line.
func (e *Extrapolation) guess(next int) []float64 {
	last := e.fits[next-1].Coefficients
	guess := append([]float64(nil), last...)
	if next == 1 {
		guess[0] /= 1 + lambdas[1]/e.c
		return guess
	}
	at := func(i int) float64 { return e.shrinkage(lambdas[i]) }
	reach := (at(next) - at(next-1)) / (at(next-1) - at(next-2))
	floats.AddScaled(guess, reach, last)
	floats.AddScaled(guess, -reach, e.fits[next-2].Coefficients)
	return guess
}

// weights returns the share that each fit has in the least-squares quadratic's value at λ.
func (e *Extrapolation) weights(lambda float64) []float64 {
	powers := func(lambda float64) []float64 {
		t := e.shrinkage(lambda)
		return []float64{1, t, t * t}
	}
	basis := mat.NewDense(3, len(lambdas), nil)
	for i, lambda := range lambdas {
		basis.SetCol(i, powers(lambda))
	}
	var weights mat.VecDense
	_ = weights.SolveVec(basis, mat.NewVecDense(3, powers(lambda))) // five different points always settle a quadratic
	return weights.RawVector().Data
}

// At returns the coefficients at a λ: those that were fitted if it is one of the Lambdas, and otherwise the curve's.
func (e *Extrapolation) At(lambda float64) []float64 {
	beta := make([]float64, len(e.fits[0].Coefficients))
	for i, weight := range e.weights(lambda) {
		if lambda == lambdas[i] {
			return e.fits[i].Coefficients
		}
		floats.AddScaled(beta, weight, e.fits[i].Coefficients)
	}
	return beta
}

// influences returns the work that gives each case a row of its own: Σ weight · covariance · score over the fits.
func (e *Extrapolation) influences(passes []*pass) func(*worker) {
	k := len(e.fits[0].Coefficients)
	scaled := make([]mat.Dense, len(passes))
	for i, weight := range e.weights(-1) {
		scaled[i].Scale(weight, e.fits[i].covariance)
	}
	return func(w *worker) {
		w.odds = w.odds[:0]
		for _, p := range passes {
			w.odds = p.appendRowOdds(w.odds, w.Block)
		}
		out, influence := &w.derived, make([]float64, k)
		out.Reset()
		out.terms, out.values = slices.Grow(out.terms, k*len(w.Cases)), slices.Grow(out.values, k*len(w.Cases))
		for i, c := range w.Cases {
			terms, values := w.row(int(c.Row))
			clear(influence)
			for l, p := range passes {
				r, matrix := p.residual(c, w.odds[l*w.rows()+int(c.Row)]), scaled[l].RawMatrix().Data
				floats.AddScaled(influence, r.x, matrix[:k])
				for a, j := range terms {
					floats.AddScaled(influence, r.r*values[a], matrix[int(j)*k:][:k])
				}
			}
			for j, value := range influence {
				out.Set(j, value)
			}
			out.EndRow()
			out.Cases = append(out.Cases, Case{Row: uint16(i)})
		}
		out.Pairs = append(out.Pairs, w.Pairs...)
		w.Block = out
	}
}
