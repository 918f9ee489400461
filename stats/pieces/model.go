package pieces

import (
	"cmp"
	"context"
	"slices"

	"chesslab/engine/board"
	"chesslab/stats/elo"
	"chesslab/stats/logit"
)

// A Model is a set of terms on which results are regressed. Every model has the
// rating gap, "elo", and all but Survival have a constant, "tempo". Each column
// is multiplied by ln(10)/400, so that coefficients are in Elo.
type Model string

// The models.
const (
	// Material has the differences in pawns, knights, bishops, rooks and queens, and in
	// what else the variant counts: kings, checks given, men in hand, or the kings' steps to their goal.
	Material Model = "material"
	// Passed has the differences in passed pawns on ranks 2 to 4, 5, 6 and 7.
	Passed Model = "passed"
	// Both has the terms of Material and of Passed.
	Both Model = "both"
	// SplinePly lets each piece's value vary smoothly with the snapshot's ply.
	SplinePly Model = "spline-ply"
	// SplineShare lets it vary with the whole percent of the game that has been played.
	SplineShare Model = "spline-share"
	// SplineMaterial lets it vary with the material left on the board.
	SplineMaterial Model = "spline-material"
	// Survival models each side's chance of winning on the next move. It follows
	// whole games, and takes no snapshot.
	Survival Model = "survival"
)

// Models returns every model.
func Models() []Model {
	return []Model{Material, Passed, Both, SplinePly, SplineShare, SplineMaterial, Survival}
}

// IsSpline reports whether the model gives curves.
func (m Model) IsSpline() bool { return m == SplinePly || m == SplineShare || m == SplineMaterial }

// IsLinear reports whether the model gives one value for each difference.
func (m Model) IsLinear() bool { return m == Material || m == Passed || m == Both }

// The columns that the snapshot models start with.
const (
	eloTerm = iota
	tempoTerm
	commonTerms
)

// linearFormula has the common terms, and some differences.
func linearFormula(counts []count) formula {
	terms := []string{"elo", "tempo"}
	for _, c := range counts {
		terms = append(terms, c.name)
	}
	pawn := slices.Index(terms, menCounts[board.Pawn].name)
	return formula{terms, func(int) int { return pawn }, func(key features, b *logit.Block) {
		b.Set(tempoTerm, elo.Scale)
		for i := range counts {
			b.Set(commonTerms+i, elo.Scale*float64(key.difference(counts[i].slot)))
		}
	}}
}

// group gathers the rows by a key; if keep is not nil, only those that it keeps. The grouping must be freed.
func (a *analysis) group(ctx context.Context, key func(*observation) features, keep func(*observation) bool) (*grouping, error) {
	a.grouper.begin(a.space)
	err := a.rows.each(ctx, func(o *observation, pair logit.Pair) {
		if keep == nil || keep(o) {
			a.grouper.add(key(o), o.asCase(), pair)
		}
	})
	g, writeErr := a.grouper.end()
	return g, cmp.Or(err, writeErr)
}

// fitLinear fits one value for each of some differences.
func (a *analysis) fitLinear(ctx context.Context, counts []count) (solution, error) {
	mask := maskOf(counts)
	key := func(o *observation) features { return o.and(mask) }
	g, err := a.group(ctx, key, nil)
	defer g.free()
	if err != nil {
		return solution{}, err
	}
	s, err := a.estimate(ctx, g, linearFormula(occurring(counts, g.seen)), 0, nil)
	s.key = key
	return s, err
}
