package pieces

import (
	"context"
	"fmt"
	"math"
	"slices"

	"chesslab/stats/elo"
	"chesslab/stats/logit"
)

// The quantiles at which knots are placed, after Harrell. The second set serves
// where the games cannot support the first.
var (
	fiveKnots  = []float64{0.05, 0.275, 0.5, 0.725, 0.95}
	threeKnots = []float64{0.1, 0.5, 0.9}
)

const (
	maxKnots          = 5
	gamesForFiveKnots = 2000
	// curveSteps is about how many steps a curve is drawn in.
	curveSteps = 40
)

// phase returns the measure of a game's progress that a spline model uses.
func (m Model) phase(o *observation) float64 {
	switch m {
	case SplinePly:
		return float64(o.ply())
	case SplineShare:
		return 100 * float64(o.ply()) / float64(max(o.plies, 1))
	}
	return float64(o.left())
}

// A histogram counts small whole numbers, for quantiles without sorting.
type histogram struct {
	counts [max(MaxPlies, maxRating) + 1]int
	total  int
}

func (h *histogram) add(value int) {
	h.counts[value]++
	h.total++
}

// quantile returns the least value that a share q of all do not exceed.
func (h *histogram) quantile(q float64) int {
	seen := 0
	for value, count := range h.counts {
		if seen += count; count > 0 && float64(seen) >= q*float64(h.total) {
			return value
		}
	}
	return 0
}

// fitSpline fits a model in which each piece's value is a natural cubic spline of the phase.
func (a *analysis) fitSpline(ctx context.Context, model Model) (solution, error) {
	// Only positions with unequal material say anything about the curves.
	rows, phases := a.rows, new(histogram)
	for i := range rows {
		if rows[i].features&materialMask != 0 {
			phases.add(int(math.Round(model.phase(&rows[i]))))
		}
	}
	if phases.total >= gamesForFiveKnots {
		if solved, err := a.fitKnots(ctx, model, phases, fiveKnots); err == nil {
			return solved, nil
		}
	}
	return a.fitKnots(ctx, model, phases, threeKnots)
}

func (a *analysis) fitKnots(ctx context.Context, model Model, phases *histogram, quantiles []float64) (solution, error) {
	var knots []float64
	for _, q := range quantiles {
		knots = append(knots, float64(phases.quantile(q)))
	}
	knots = slices.Compact(knots)
	spline, err := logit.NewSpline(knots)
	if err != nil {
		return solution{}, fmt.Errorf("%w with unequal material at different stages of play", ErrTooFewGames)
	}
	design := splineDesign(model, a.rows, spline, knots)
	fit, err := a.solve(ctx, design, len(a.rows))
	if err != nil {
		return solution{}, err
	}
	terms := termsOf(fit, design.Terms, func(column int) int {
		if column < commonTerms {
			return -1
		}
		return commonTerms + (column-commonTerms)%len(knots)
	})
	curves := curvesOf(fit, spline, phases.quantile(0.02), phases.quantile(0.98))
	return solution{Fit{N: len(a.rows), Terms: terms, Curves: curves}, design, fit}, nil
}

// splineDesign has a term such as "queen@24" for each piece's value at each knot.
func splineDesign(model Model, rows []observation, spline *logit.Spline, knots []float64) logit.Design {
	terms := []string{"elo", "tempo"}
	for _, piece := range countNames[:materialCounts] {
		for _, knot := range knots {
			terms = append(terms, fmt.Sprintf("%s@%g", piece, knot))
		}
	}
	return logit.Design{Terms: terms, Rows: len(rows), Fill: func(i int, row *logit.Row) {
		o := &rows[i]
		o.fillCommon(row)
		if o.features&materialMask == 0 {
			return
		}
		var buffer [maxKnots]float64
		basis := spline.AppendBasis(buffer[:0], model.phase(o))
		for piece := range materialCounts {
			if difference := o.difference(piece); difference != 0 {
				for j, b := range basis {
					row.Set(commonTerms+piece*len(basis)+j, elo.Scale*float64(difference)*b)
				}
			}
		}
	}}
}

func curvesOf(fit *logit.Fit, spline *logit.Spline, from, to int) []Curve {
	step := max((to-from)/curveSteps, 1)
	curves := make([]Curve, materialCounts)
	for piece := range curves {
		curves[piece].Piece = countNames[piece]
		for at := from; at <= to; at += step {
			basis := spline.AppendBasis(nil, float64(at))
			value := logit.Sum{First: commonTerms + piece*len(basis), Weights: basis}
			curves[piece].Points = append(curves[piece].Points, CurvePoint{
				At:    float64(at),
				Value: valueOf(fit.Estimate(value)),
				Pawns: inPawns(fit, value, logit.Sum{First: commonTerms, Weights: basis}),
			})
		}
	}
	return curves
}
