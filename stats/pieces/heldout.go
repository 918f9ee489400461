package pieces

import (
	"cmp"
	"context"
	"math"

	"chesslab/stats/elo"
	"chesslab/stats/logit"
	"chesslab/stats/pieces/internal/spill"
)

const (
	heldOutShare    = 0.2
	calibrationBins = 10
	// minHeldOut is the fewest games that a model is tested on, and minInBin the
	// fewest that make a point of its calibration.
	minHeldOut = 30
	minInBin   = 10
)

// A forecaster is a model fitted without the held-out games. It serves one goroutine.
type forecaster struct {
	formula
	key          func(*observation) features
	coefficients []float64
	block        logit.Block
}

// train fits a formula again. It returns nil if the games that are not held out cannot support it.
func (a *analysis) train(ctx context.Context, f formula, key func(*observation) features, start []float64) (*forecaster, error) {
	g, err := a.group(ctx, key, func(o *observation) bool { return !o.heldOut })
	defer g.free()
	if err != nil {
		return nil, err
	}
	design := g.design(f, a.threads)
	design.Start = start
	fit, err := design.Fit(ctx)
	if err != nil {
		return nil, onlyDisk(err)
	}
	return &forecaster{formula: f, key: key, coefficients: fit.Coefficients}, nil
}

// forecast returns the chance given to White, and the log loss of that forecast.
func (f *forecaster) forecast(o *observation) (chance, loss float64) {
	f.block.Reset()
	f.fill(f.key(o), &f.block)
	f.block.EndRow()
	logOdds := f.block.LogOdds(0, f.coefficients) + elo.Scale*f.coefficients[eloTerm]*float64(o.gap)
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
	return Value{Estimate: m.sum / n, StdError: math.Sqrt(max(m.squares-m.sum*m.sum/n, 0) / (n - 1) / n)}
}

// influence is what one of the values adds to the error of their mean.
func (m *mean) influence(v float64) float64 { return (v - m.sum/float64(m.n)) / float64(m.n) }

// A trial is how a model did on one held-out game.
type trial struct {
	gain   float64
	bin    uint8
	result result
}

// trials is how a model did on all of them.
type trials struct {
	list              spill.Table[trial]
	pairs             spill.Table[logit.Pair]
	loss, gain        mean
	forecasts, scores [calibrationBins]mean
}

// test scores a model on the held-out games, against one that knows only the ratings. It returns nil if they are too few.
func (a *analysis) test(ctx context.Context, s solution) (_ *HeldOut, err error) {
	if a.ratingsOnly == nil {
		if a.ratingsOnly, err = a.train(ctx, linearFormula(nil), func(*observation) features { return features{} }, nil); a.ratingsOnly == nil {
			return nil, err
		}
	}
	model, err := a.train(ctx, s.formula, s.key, s.plain.Coefficients)
	if model == nil {
		return nil, err
	}
	t, err := a.try(ctx, model)
	defer t.list.Free()
	defer t.pairs.Free()
	if err != nil || t.loss.n < minHeldOut {
		return nil, err
	}
	clustered, err := a.clusterTrials(ctx, t)
	if err != nil {
		return nil, err
	}
	withErrors := func(m *mean, column int) Value {
		v := m.value()
		v.Clustered = valueOf(clustered.Estimate(logit.Term(column))).Clustered
		return v
	}
	result := &HeldOut{N: t.loss.n, LogLoss: t.loss.value().Estimate, Gain: withErrors(&t.gain, calibrationBins), Calibration: []CalibrationBin{}}
	for bin, score := range t.scores {
		if score.n >= minInBin {
			result.Calibration = append(result.Calibration,
				CalibrationBin{N: score.n, Predicted: t.forecasts[bin].value().Estimate, Observed: withErrors(&score, bin)})
		}
	}
	return result, nil
}

func (a *analysis) try(ctx context.Context, model *forecaster) (*trials, error) {
	t, list, pairs := new(trials), spill.NewWriter[trial](a.space), spill.NewWriter[logit.Pair](a.space)
	err := a.rows.each(ctx, func(o *observation, pair logit.Pair) {
		if !o.heldOut {
			return
		}
		chance, own := model.forecast(o)
		_, plain := a.ratingsOnly.forecast(o)
		bin := min(int(chance*calibrationBins), calibrationBins-1)
		t.loss.add(own)
		t.gain.add(plain - own)
		t.forecasts[bin].add(chance)
		t.scores[bin].add(o.result.score())
		list.Add(trial{plain - own, uint8(bin), o.result})
		pairs.Add(pair)
	})
	var listErr, pairsErr error
	t.list, listErr = list.Table()
	t.pairs, pairsErr = pairs.Table()
	return t, cmp.Or(err, listErr, pairsErr)
}

// clusterTrials returns the errors of each bin's score, and then of the gain.
func (a *analysis) clusterTrials(ctx context.Context, t *trials) (*logit.Fit, error) {
	census, err := a.census(ctx, subset{heldOut: true}, &t.pairs)
	if err != nil {
		return nil, err
	}
	load := func(block int, b *logit.Block, _ bool) (err error) {
		list, pairs := t.list.Cursor(&err), t.pairs.Cursor(&err)
		for i := block * blockSize; i < min((block+1)*blockSize, t.list.Len()); i++ {
			one := list.At(i)
			b.Set(int(one.bin), t.scores[one.bin].influence(one.result.score()))
			b.Set(calibrationBins, t.gain.influence(one.gain))
			b.EndRow()
			b.Cases, b.Pairs = append(b.Cases, logit.Case{Row: uint16(len(b.Cases))}), append(b.Pairs, *pairs.At(i))
		}
		return err
	}
	design := logit.Design{Terms: make([]string, calibrationBins+1), Blocks: (t.list.Len() + blockSize - 1) / blockSize, Load: load, Threads: a.threads}
	return design.Errors(ctx, make([]float64, calibrationBins+1), census)
}
