package pieces

import (
	"context"
	"fmt"
	"slices"

	"chesslab/engine/board"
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
	material := a.games.scheme().material
	mask, phases := maskOf(material), new(histogram)
	// The key is the material, with the phase in place of the ply. Level material does not bear on the curves.
	key := func(o *observation) features {
		if o.and(mask) == (features{}) {
			return features{}
		}
		return o.and(mask).at(model.phase(o))
	}
	g, err := a.group(ctx, key, func(o *observation) bool {
		if o.and(mask) != (features{}) {
			phases.add(model.phase(o))
		}
		return true
	})
	defer g.free()
	if err != nil {
		return solution{}, err
	}
	var s solution
	if err = errTooFewGames; phases.total >= gamesForFiveKnots {
		s, err = a.fitKnots(ctx, g, phases, fiveKnots)
	}
	if err != nil && onlyDisk(err) == nil {
		s, err = a.fitKnots(ctx, g, phases, threeKnots)
	}
	s.key = key
	return s, err
}

func (a *analysis) fitKnots(ctx context.Context, g *grouping, phases *histogram, quantiles []float64) (solution, error) {
	var knots []float64
	for _, q := range quantiles {
		knots = append(knots, float64(phases.quantile(q)))
	}
	knots = slices.Compact(knots)
	spline, err := logit.NewSpline(knots)
	if err != nil {
		return solution{}, fmt.Errorf("%w with unequal material at different stages of play", errTooFewGames)
	}
	m := splineModel{counts: occurring(a.games.scheme().material, g.seen), knots: knots}
	for phase := range phases.quantile(1) + 1 {
		m.bases = append(m.bases, spline.AppendBasis(nil, float64(phase)))
	}
	s, err := a.estimate(ctx, g, m.formula(), 0, nil)
	if err == nil {
		s.Curves = m.curves(s.fit, phases.quantile(0.02), phases.quantile(0.98))
	}
	return s, err
}

// A splineModel has a term such as "queen@24" for each count's value at each knot.
type splineModel struct {
	counts []count
	knots  []float64
	bases  [][]float64 // by phase
}

func (m *splineModel) hasPawn() bool { return m.counts[0].slot == menCounts[board.Pawn].slot }

func (m *splineModel) formula() formula {
	terms := []string{"elo", "tempo"}
	for _, c := range m.counts {
		for _, knot := range m.knots {
			terms = append(terms, fmt.Sprintf("%s@%g", c.name, knot))
		}
	}
	pawn := func(column int) int {
		if column < commonTerms || !m.hasPawn() {
			return -1
		}
		return commonTerms + (column-commonTerms)%len(m.knots)
	}
	return formula{terms, pawn, func(key features, b *logit.Block) {
		b.Set(tempoTerm, elo.Scale)
		basis := m.bases[key.ply()]
		for i := range m.counts {
			if difference := key.difference(m.counts[i].slot); difference != 0 {
				for j, weight := range basis {
					b.Set(commonTerms+i*len(basis)+j, elo.Scale*float64(difference)*weight)
				}
			}
		}
	}}
}

func (m *splineModel) curves(fit *logit.Fit, from, to int) []Curve {
	step := max((to-from)/curveSteps, 1)
	curves := make([]Curve, len(m.counts))
	for i, c := range m.counts {
		curves[i].Piece = c.name
		for at := from; at <= to; at += step {
			value := logit.Sum{First: commonTerms + i*len(m.knots), Weights: m.bases[at]}
			point := CurvePoint{At: float64(at), Value: valueOf(fit.Estimate(value))}
			if m.hasPawn() {
				point.Pawns = inUnits(fit, value, logit.Sum{First: commonTerms, Weights: m.bases[at]})
			}
			curves[i].Points = append(curves[i].Points, point)
		}
	}
	return curves
}
