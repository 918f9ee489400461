package logit

import (
	"math"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
)

// A Fit is a fitted model. Its plain standard errors come from the inverse of
// the Fisher information, and treat the games as independent.
type Fit struct {
	// Coefficients are in the order of the design's terms.
	Coefficients []float64
	covariance   *mat.SymDense
	// byPlayer and byPair are nil unless the errors have been clustered.
	byPlayer, byPair *mat.SymDense
}

// An Estimate is a value with its standard error.
type Estimate struct {
	Value, StdError float64
	// Clustered is the standard error clustered by player, or NaN if the fit has none.
	Clustered float64
}

// Z is the Wald statistic against a true value of zero.
func (e Estimate) Z() float64 { return e.Value / e.StdError }

// P is the two-sided p-value of [Estimate.Z].
func (e Estimate) P() float64 { return math.Erfc(math.Abs(e.Z()) / math.Sqrt2) }

// Interval returns the two-sided normal interval at a level such as 0.95.
func (e Estimate) Interval(level float64) (low, high float64) {
	margin := math.Sqrt2 * math.Erfinv(level) * e.StdError
	return e.Value - margin, e.Value + margin
}

// A Sum is a weighted sum of consecutive coefficients, such as a spline's value
// at one point.
type Sum struct {
	First   int // the term that Weights[0] belongs to
	Weights []float64
}

// Term returns the Sum that is one coefficient alone.
func Term(index int) Sum { return Sum{First: index, Weights: []float64{1}} }

// Estimate returns the value of a sum a·β. Its variance is aᵀΣa.
func (f *Fit) Estimate(sum Sum) Estimate {
	a := f.spread(sum)
	return f.estimate(floats.Dot(a, f.Coefficients), a)
}

// Ratio returns a·β / b·β, with its error by the delta method: the gradient of
// the ratio r is (a - r b) / b·β. That error can be trusted only if the
// denominator is several of its own standard errors from zero.
func (f *Fit) Ratio(numerator, denominator Sum) Estimate {
	a, b := f.spread(numerator), f.spread(denominator)
	below := floats.Dot(b, f.Coefficients)
	ratio := floats.Dot(a, f.Coefficients) / below
	floats.AddScaled(a, -ratio, b)
	floats.Scale(1/below, a)
	return f.estimate(ratio, a)
}

func (f *Fit) spread(sum Sum) []float64 {
	weights := make([]float64, len(f.Coefficients))
	copy(weights[sum.First:], sum.Weights)
	return weights
}

// estimate gives a function of the coefficients its errors. The variance by player is a difference,
// which chance can make small or negative, so it is never taken to be less than that by pair.
func (f *Fit) estimate(value float64, gradient []float64) Estimate {
	v := mat.NewVecDense(len(gradient), gradient)
	stdError := func(covariance *mat.SymDense) float64 { return math.Sqrt(max(mat.Inner(v, covariance, v), 0)) }
	e := Estimate{value, stdError(f.covariance), math.NaN()}
	if f.byPlayer != nil {
		e.Clustered = max(stdError(f.byPlayer), stdError(f.byPair))
	}
	return e
}
