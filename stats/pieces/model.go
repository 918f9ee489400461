package pieces

import (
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
	// Material has the differences in pawns, knights, bishops, rooks and queens.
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

// counts returns the range of differences that a model without splines has.
func (m Model) counts() (from, to int) {
	switch m {
	case Material:
		return 0, materialCounts
	case Passed:
		return materialCounts, allCounts
	case Both:
		return 0, allCounts
	}
	return 0, 0
}

// An observation is one row of a regression: a snapshot with its game's result.
type observation struct {
	features
	gap, lowerRating int16
	plies            uint16
	result           result
	heldOut          bool
}

// observe appends one snapshot of every game that passes.
func (s *sieve) observe(rows []observation, snapshot Snapshot) []observation {
	games := s.games
	kind := slices.Index(games.snapshots, snapshot)
	for _, i := range games.order {
		f := games.features(i, kind)
		if f == absent || s.Quiet && !f.quiet() || s.verdict(i) != used {
			continue
		}
		g := games.game(i)
		white, black := g.ratings[board.White], g.ratings[board.Black]
		rows = append(rows, observation{
			features: f, gap: white - black, lowerRating: min(white, black), plies: g.plies, result: g.result,
			heldOut: g.id.draw(games.seed, forHoldingOut) < heldOutShare,
		})
	}
	return rows
}

// The columns that the snapshot models start with.
const (
	eloTerm = iota
	tempoTerm
	commonTerms
)

func (o *observation) asCase() logit.Case {
	return logit.Case{X: o.gap, HalvesWon: uint16(o.result), HalvesLost: uint16(whiteWon - o.result)}
}

// linearFormula has the common terms, and the differences in a range.
func linearFormula(from, to int) formula {
	return formula{append([]string{"elo", "tempo"}, countNames[from:to]...), func(key features, row *logit.Row) {
		row.Set(tempoTerm, elo.Scale)
		for count := from; count < to; count++ {
			row.Set(commonTerms+count-from, elo.Scale*float64(key.difference(count)))
		}
	}}
}

// groupLinear groups the rows by the differences in a range, and returns their formula.
func (a *analysis) groupLinear(from, to int) formula {
	mask := features(1)<<(countBits*to) - features(1)<<(countBits*from)
	a.assign(len(a.rows), func(i int) features { return a.rows[i].features & mask })
	return linearFormula(from, to)
}

// designFor returns the regression on the grouped rows whose players are rated so high, and their number.
func (a *analysis) designFor(f formula, minElo int) (logit.Design, int) {
	rows := a.rows
	return a.design(f, func(i int) (logit.Case, bool) { return rows[i].asCase(), int(rows[i].lowerRating) >= minElo })
}

// fitLinear fits Material, Passed or Both.
func (a *analysis) fitLinear(ctx context.Context, model Model) (solution, error) {
	return a.refitLinear(ctx, solution{formula: a.groupLinear(model.counts())}, 0)
}

// refitLinear fits an earlier solution's formula to the rows whose players are rated so high.
func (a *analysis) refitLinear(ctx context.Context, earlier solution, minElo int) (solution, error) {
	design, games := a.designFor(earlier.formula, minElo)
	design.Start = earlier.coefficients
	fit, err := a.solve(ctx, design, games)
	if err != nil {
		return solution{}, err
	}
	pawn := slices.Index(design.Terms, countNames[board.Pawn])
	terms := termsOf(fit, design.Terms, func(int) int { return pawn })
	return solution{Fit{N: games, Terms: terms}, earlier.formula, fit.Coefficients}, nil
}
