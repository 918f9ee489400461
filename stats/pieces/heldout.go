package pieces

import (
	"context"
	"math"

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
	design logit.Design // of all the games
	fit    *logit.Fit
	row    logit.Row
}

// train returns nil if the remaining games cannot support the model.
func (a *analysis) train(ctx context.Context, design logit.Design, start []float64) *forecaster {
	rows, training := a.rows, design
	training.Start, training.Threads = start, a.games.threads
	training.Fill = func(i int, row *logit.Row) {
		if rows[i].heldOut {
			row.Weight = 0
		} else {
			design.Fill(i, row)
		}
	}
	fit, err := training.Fit(ctx)
	if err != nil {
		return nil
	}
	return &forecaster{design: design, fit: fit}
}

// forecast returns the chance given to White in game i, and the log loss of that forecast.
func (f *forecaster) forecast(i int) (chance, loss float64) {
	const floor = 1e-15 // keeps the loss finite
	chance, y := f.fit.Predict(&f.design, i, &f.row)
	if y > 0 {
		loss -= y * math.Log(max(chance, floor))
	}
	if y < 1 {
		loss -= (1 - y) * math.Log(max(1-chance, floor))
	}
	return chance, loss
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

// testOn scores a model on the held-out games, against one that knows only the ratings.
func testOn(rows []observation, model, ratingsOnly *forecaster) *HeldOut {
	if model == nil || ratingsOnly == nil {
		return nil
	}
	var loss, gain mean
	var forecasts, scores [calibrationBins]mean
	for i := range rows {
		if !rows[i].heldOut {
			continue
		}
		chance, own := model.forecast(i)
		_, plain := ratingsOnly.forecast(i)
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
