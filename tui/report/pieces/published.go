package pieces

import "chesslab/stats/pieces"

// published holds Steven Pav's estimates and standard errors for nine million
// rated Atomic games from Lichess, in the order of each model's terms.
var published = map[pieces.Model]map[pieces.Snapshot][][2]float64{
	pieces.Material: {
		pieces.Random: {
			{0.957, 0.001}, {53.136, 0.281}, {31.301, 0.329}, {47.058, 0.471}, {57.368, 0.484}, {105.767, 0.718}, {244.058, 0.890},
		},
		pieces.FirstThird: {
			{1.006, 0.001}, {62.620, 0.270}, {58.935, 0.697}, {83.380, 0.878}, {76.827, 0.986}, {80.067, 1.754}, {148.910, 1.768},
		},
		pieces.SecondThird: {
			{0.955, 0.001}, {50.868, 0.283}, {38.063, 0.322}, {57.589, 0.449}, {59.246, 0.462}, {107.305, 0.742}, {210.759, 0.917},
		},
		pieces.LastThird: {
			{0.915, 0.001}, {45.537, 0.292}, {26.008, 0.264}, {32.499, 0.397}, {55.957, 0.396}, {109.550, 0.545}, {283.669, 0.716},
		},
	},
	pieces.Passed: {
		pieces.Random:      {{1.01, 0.001}, {64.87, 0.261}, {59.01, 0.955}, {39.98, 1.415}, {27.96, 1.316}, {69.49, 1.408}},
		pieces.FirstThird:  {{1.02, 0.001}, {66.06, 0.260}, {147.94, 5.674}, {68.32, 7.697}, {-8.71, 7.618}, {-15.68, 11.592}},
		pieces.SecondThird: {{1.01, 0.001}, {64.50, 0.261}, {106.15, 1.174}, {73.42, 1.692}, {46.71, 1.655}, {51.19, 1.955}},
		pieces.LastThird:   {{1.01, 0.001}, {63.95, 0.261}, {44.47, 0.651}, {33.59, 0.972}, {25.85, 0.888}, {77.31, 0.926}},
	},
}

const publishedNote = "Published: Steven Pav, from nine million Lichess games."

// HasPublished reports whether the original study gives figures for a fit.
func HasPublished(s *pieces.Study, model pieces.Model, snapshot pieces.Snapshot) bool {
	return s.Variant == "atomic" && published[model][snapshot] != nil
}

// publishedTerms returns the published counterparts of a fit's terms, or nil.
// The values in pawns have no error, for want of the covariances.
func publishedTerms(s *pieces.Study, fit *pieces.Fit, style Style) []pieces.Term {
	if !style.Published || !HasPublished(s, fit.Model, fit.Snapshot) {
		return nil
	}
	figures := published[fit.Model][fit.Snapshot]
	terms := make([]pieces.Term, len(figures))
	for i, figure := range figures {
		terms[i] = pieces.Term{Name: fit.Terms[i].Name, Value: pieces.Value{Estimate: figure[0], StdError: figure[1]}}
		if fit.Model == pieces.Material && i > 0 {
			const pawn = 2
			terms[i].Pawns = &pieces.Value{Estimate: figure[0] / figures[pawn][0]}
		}
	}
	return terms
}
