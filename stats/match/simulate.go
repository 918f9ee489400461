package match

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"math/rand/v2"
	"runtime"
	"slices"
	"sync/atomic"

	"golang.org/x/sync/errgroup"
	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"
)

const (
	// DefaultTrials puts a chance within about two points in a hundred.
	DefaultTrials = 2000
	maxTrials     = 1_000_000
	// maxUnits ends a trial whose LLR hardly moves. It counts as not passed.
	maxUnits = 1e13
)

// Work says how long work is done. Only Trials and Seed change a result.
type Work struct {
	Trials   int // simulated tests for each figure; 0 means DefaultTrials
	Seed     uint64
	Threads  int            // 0 means one a core
	Progress func(Progress) // may be nil; called from any goroutine
}

// Progress counts the games read, or else the tests simulated.
type Progress struct{ Games, Tests, AllTests int64 }

// Validate reports a setting that is out of range.
func (w Work) Validate() error {
	if w.Trials < 0 || w.Trials > maxTrials {
		return fmt.Errorf("the number of trials is %d; it must be from 1 to %d", w.Trials, maxTrials)
	}
	return nil
}

func (w Work) threads() int { return cmp.Or(w.Threads, runtime.GOMAXPROCS(0)) }

func (w Work) report(p Progress) {
	if w.Progress != nil {
		w.Progress(p)
	}
}

// Outlook is how simulated tests ended.
type Outlook struct {
	Trials int
	Pass   float64 // the share that accepted H1
	// The games that they took: a tenth took under Short, and a tenth over Long.
	Mean, Short, Median, Long float64
}

// simulate plays the test to its end from start, once for each trial.
func (t Test) simulate(ctx context.Context, start histogram, work Work, truth func(*rand.Rand) histogram) (Outlook, error) {
	const batch = 100 // trials that share a generator
	games := make([]float64, cmp.Or(work.Trials, DefaultTrials))
	var passed, done atomic.Int64
	var group errgroup.Group
	group.SetLimit(work.threads())
	for first := 0; first < len(games) && ctx.Err() == nil; first += batch {
		group.Go(func() error {
			random := rand.New(rand.NewPCG(work.Seed, uint64(first)))
			lengths := games[first:min(first+batch, len(games))]
			for i := range lengths {
				end, decision := t.play(start, truth(random), random)
				lengths[i] = (end.total() - start.total()) * end.unitGames()
				if decision == AcceptH1 {
					passed.Add(1)
				}
			}
			work.report(Progress{Tests: done.Add(int64(len(lengths))), AllTests: int64(len(games))})
			return nil
		})
	}
	if err := cmp.Or(group.Wait(), ctx.Err()); err != nil {
		return Outlook{}, err
	}
	slices.Sort(games)
	quantile := func(p float64) float64 { return stat.Quantile(p, stat.Empirical, games, nil) }
	return Outlook{
		Trials: len(games), Pass: float64(passed.Load()) / float64(len(games)),
		Mean: stat.Mean(games, nil), Short: quantile(0.1), Median: quantile(0.5), Long: quantile(0.9),
	}, nil
}

// play adds units with the true chances until the test decides.
//
// Its cost grows with the logarithm of the test's length. Far from the limits
// it plays many units in one draw. And the LLR, which is nearly linear in the
// counts, is fitted anew only when they have grown by half, when an outcome
// is first seen, and to confirm a decision.
func (t Test) play(counts, truth histogram, random *rand.Rand) (histogram, Decision) {
	limits := t.Limits()
	for counts.total() < maxUnits {
		llr, weights := t.llr(counts)
		if decision := limits.decide(llr); decision != Continue {
			return counts, decision
		}
		drift, square := 0.0, 0.0
		for i := range truth.outcomes {
			drift += truth.at[i] * weights[i]
			square += truth.at[i] * weights[i] * weights[i]
		}
		for left := math.Floor(counts.total()/2) + 1; left > 0 && limits.decide(llr) == Continue; {
			units := min(left, stride(min(limits.Upper-llr, llr-limits.Lower), drift, square))
			left -= units
			for i, n := range truth.draw(units, random) {
				if n > 0 && counts.at[i] == 0 {
					left = 0
				}
				counts.at[i] += n
				llr += n * weights[i]
			}
		}
	}
	return counts, Continue
}

// stride returns how many units a walk can take while a limit at the given
// distance stays three standard deviations away. The walk's steps have that
// drift and mean square.
func stride(distance, drift, square float64) float64 {
	spread := 3 * math.Sqrt(square)
	root := 2 * distance / (spread + math.Sqrt(spread*spread+4*math.Abs(drift)*distance))
	return max(1, math.Floor(root*root))
}

// draw returns the outcomes of so many units that have these chances.
func (h histogram) draw(units float64, random *rand.Rand) (counts [5]float64) {
	last := h.outcomes - 1
	if units <= 32 { // one by one is quicker
		for range int(units) {
			i := 0
			for u := random.Float64(); i < last && u >= h.at[i]; i++ {
				u -= h.at[i]
			}
			counts[i]++
		}
		return counts
	}
	for i := range last {
		if units > 0 && h.at[i] > 0 {
			counts[i] = binomial(units, h.at[i]/h.total(), random)
		}
		units, h.at[i] = units-counts[i], 0
	}
	counts[last] = units
	return counts
}

// binomial takes a rounded normal of the same mean and variance for a wide
// distribution, for which an exact draw would be half of a simulation's time.
func binomial(n, p float64, random *rand.Rand) float64 {
	const rounding = 1.0 / 12 // the variance that it adds
	if variance := n * p * (1 - p); variance >= 4 {
		return min(max(math.Round(n*p+math.Sqrt(variance-rounding)*random.NormFloat64()), 0), n)
	}
	return distuv.Binomial{N: n, P: p, Src: random}.Rand()
}
