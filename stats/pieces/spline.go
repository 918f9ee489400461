package pieces

import (
	"context"
	"fmt"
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
	curveSteps = 60
)

// phase returns the measure of a game's progress that a spline model uses.
func (m Model) phase(o *observation) int {
	switch m {
	case SplinePly:
		return o.ply()
	case SplineShare: // to the nearest percent
		return (200*o.ply() + int(o.plies)) / (2 * max(int(o.plies), 1))
	}
	return o.left()
}

// fitSpline fits a model in which each piece's value is a natural cubic spline of the phase.
func (a *analysis) fitSpline(ctx context.Context, model Model) (solution, error) {
	phases := a.groupSpline(model)
	if phases.total >= gamesForFiveKnots {
		if solved, err := a.fitKnots(ctx, phases, fiveKnots); err == nil {
			return solved, nil
		}
	}
	return a.fitKnots(ctx, phases, threeKnots)
}

// groupSpline groups the rows by material, with the phase in place of the ply.
// It counts the phases of those with unequal material, as no others bear on the curves.
func (a *analysis) groupSpline(model Model) *histogram {
	phases := new(histogram)
	a.assign(len(a.rows), func(i int) features {
		key := a.rows[i].features & materialMask
		if key == 0 {
			return 0
		}
		phase := model.phase(&a.rows[i])
		phases.add(phase)
		return key | plyField(phase)
	})
	return phases
}

func (a *analysis) fitKnots(ctx context.Context, phases *histogram, quantiles []float64) (solution, error) {
	var knots []float64
	for _, q := range quantiles {
		knots = append(knots, float64(phases.quantile(q)))
	}
	knots = slices.Compact(knots)
	spline, err := logit.NewSpline(knots)
	if err != nil {
		return solution{}, fmt.Errorf("%w with unequal material at different stages of play", errTooFewGames)
	}
	f := splineFormula(spline, knots)
	design, games := a.designFor(f, 0)
	fit, err := a.solve(ctx, design, games)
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
	return solution{Fit{N: games, Terms: terms, Curves: curves}, f, fit.Coefficients}, nil
}

// splineFormula has a term such as "queen@24" for each piece's value at each knot.
func splineFormula(spline *logit.Spline, knots []float64) formula {
	terms := []string{"elo", "tempo"}
	for _, piece := range countNames[:materialCounts] {
		for _, knot := range knots {
			terms = append(terms, fmt.Sprintf("%s@%g", piece, knot))
		}
	}
	return formula{terms, func(key features, row *logit.Row) {
		row.Set(tempoTerm, elo.Scale)
		var buffer [maxKnots]float64
		basis := spline.AppendBasis(buffer[:0], float64(key.ply()))
		for piece := range materialCounts {
			if difference := key.difference(piece); difference != 0 {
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
