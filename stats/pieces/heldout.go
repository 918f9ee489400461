package pieces

import (
	"context"
	"math"

	"chesslab/stats/elo"
	"chesslab/stats/logit"
)

const (
	heldOutShare    = 0.2
	calibrationBins = 10
	// minHeldOut is the fewest games that a model is tested on, and minInBin the
	// fewest that make a point of its calibration.
	minHeldOut = 30
	minInBin   = 10
)

// A forecaster is a model fitted without the held-out games.
type forecaster struct {
	perPoint float64   // log-odds for a point of rating
	byGroup  []float64 // log-odds between equal players
}

// train fits a formula by which the rows are grouped. It returns nil if the
// games that are not held out cannot support it.
func (a *analysis) train(ctx context.Context, f formula, start []float64) *forecaster {
	rows := a.rows
	design, _ := a.design(f, func(i int) (logit.Case, bool) { return rows[i].asCase(), !rows[i].heldOut })
	design.Start, design.Threads = start, a.threads
	fit, err := design.Fit(ctx)
	if err != nil {
		return nil
	}
	model := &forecaster{perPoint: elo.Scale * fit.Coefficients[eloTerm], byGroup: make([]float64, len(a.keys))}
	var row logit.Row
	for group, key := range a.keys {
		row.Reset()
		f.fill(key, &row)
		model.byGroup[group] = fit.LogOdds(&row)
	}
	return model
}

// forecast returns the chance given to White, and the log loss of that forecast.
func (f *forecaster) forecast(o *observation, group uint32) (chance, loss float64) {
	logOdds := f.byGroup[group] + f.perPoint*float64(o.gap)
	// Written so that nothing overflows.
	loss = max(logOdds, 0) + math.Log1p(math.Exp(-math.Abs(logOdds))) - o.result.score()*logOdds
	return 1 / (1 + math.Exp(-logOdds)), loss
}

// A mean accumulates values for their mean and its standard error.
type mean struct {
	n            int
	sum, squares float64
}

func (m *mean) add(v float64) {
	m.n++
	m.sum += v
	m.squares += v * v
}

func (m *mean) value() Value {
	n := float64(m.n)
	return Value{m.sum / n, math.Sqrt(max(m.squares-m.sum*m.sum/n, 0) / (n - 1) / n)}
}

// test scores a model on the held-out games, against one that knows only the ratings.
func (a *analysis) test(model *forecaster) *HeldOut {
	rows, ratingsOnly := a.rows, a.ratingsOnly
	if model == nil || ratingsOnly == nil {
		return nil
	}
	var loss, gain mean
	var forecasts, scores [calibrationBins]mean
	for i := range rows {
		if !rows[i].heldOut {
			continue
		}
		chance, own := model.forecast(&rows[i], a.groupOf[i])
		_, plain := ratingsOnly.forecast(&rows[i], 0)
		loss.add(own)
		gain.add(plain - own)
		bin := min(int(chance*calibrationBins), calibrationBins-1)
		forecasts[bin].add(chance)
		scores[bin].add(rows[i].result.score())
	}
	if loss.n < minHeldOut {
		return nil
	}
	result := &HeldOut{N: loss.n, LogLoss: loss.value().Estimate, Gain: gain.value(), Calibration: []CalibrationBin{}}
	for bin, score := range scores {
		if score.n >= minInBin {
			result.Calibration = append(result.Calibration,
				CalibrationBin{N: score.n, Predicted: forecasts[bin].value().Estimate, Observed: score.value()})
		}
	}
	return result
}
