package simulate

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"slices"
	"sync"

	"gonum.org/v1/gonum/stat/distuv"

	"chesslab/stats/elo"
	"chesslab/stats/report"
)

// Method is how a distribution is found.
type Method string

// The methods.
const (
	Exact    Method = "exact"
	Simulate Method = "simulate"
)

// Plan says which intervals to find, one for each spread, number of draws and
// level, and how. [Analysis.Complete] gives the defaults for what is left zero.
type Plan struct {
	Spreads []elo.Rating
	Draws   []float64
	Levels  []float64 // two-sided: 0.9 leaves 5% in each tail
	Method  Method
	Trials  int64 // for each rating tried
	Seed    uint64
	Threads int
	// Progress, if set, is told of each step, from one goroutine at a time.
	Progress func(report.Progress)
}

// Interval is the range of mean ratings that the score does not reject.
type Interval struct {
	Spread    elo.Rating
	Draws     float64
	Level     float64
	Low, High elo.Rating // -Inf for a zero score and +Inf for a perfect one
	// FewerDraws is set if the games cannot give that many draws at one of the
	// ends, so that the most they can give was used there.
	FewerDraws bool
}

// MarshalJSON writes an end that does not exist as null.
func (i Interval) MarshalJSON() ([]byte, error) {
	return json.Marshal(struct {
		Spread     elo.Rating      `json:"spread"`
		Draws      float64         `json:"draws"`
		Level      float64         `json:"level"`
		Low        report.Nullable `json:"low"`
		High       report.Nullable `json:"high"`
		FewerDraws bool            `json:"fewer_draws"`
	}{i.Spread, i.Draws, i.Level, report.Nullable(i.Low), report.Nullable(i.High), i.FewerDraws})
}

// Complete returns the plan with its defaults filled in, or says what is wrong
// with it. They are spreads of 0, 200 and 400 for a group and 0 for one player;
// the observed draws and a 95% lower bound for their mean; levels of 0.90 and
// 0.95; the exact method; and a million trials, or fewer past 1,000 games.
func (a *Analysis) Complete(p Plan) (Plan, error) {
	if len(p.Spreads) == 0 {
		p.Spreads = []elo.Rating{0}
		if len(a.odds) > 1 {
			p.Spreads = []elo.Rating{0, 200, 400}
		}
	}
	if len(p.Draws) == 0 {
		p.Draws = slices.Compact([]float64{float64(a.record.Draws), a.cautiousDraws()})
	}
	if len(p.Levels) == 0 {
		p.Levels = []float64{0.9, 0.95}
	}
	p.Method = cmp.Or(p.Method, Exact)
	if p.Trials == 0 {
		p.Trials = 1_000_000
		for p.Trials*int64(a.Games()) > 1e9 {
			p.Trials /= 10
		}
	}
	if err := p.Validate(); err != nil {
		return p, err
	}
	for _, draws := range p.Draws {
		if err := checkDraws(draws, a.record.Score, a.Games()); err != nil {
			return p, err
		}
	}
	return p, nil
}

// cautiousDraws is a one-sided 95% lower bound for the mean number of draws.
func (a *Analysis) cautiousDraws() float64 {
	draws, games := float64(a.record.Draws), float64(a.Games())
	bound := draws - 1.645*math.Sqrt(draws*(1-draws/games))
	if draws == games { // the estimated deviation is 0, so solve rate^games = 5%
		bound = games * math.Pow(0.05, 1/games)
	}
	return max(math.Round(bound), float64(fewestDraws(a.record.Score)))
}

// Validate reports the first setting that is out of range for any record.
func (p Plan) Validate() error {
	const mostIntervals = 1000
	switch {
	case p.Method != Exact && p.Method != Simulate && p.Method != "":
		return fmt.Errorf("the method must be %s or %s", Exact, Simulate)
	case p.Trials < 0 || p.Trials > MaxTrials:
		return fmt.Errorf("trials must be from 1 to %s", report.Count(MaxTrials))
	case max(len(p.Spreads), 1)*max(len(p.Draws), 1)*max(len(p.Levels), 1) > mostIntervals:
		return fmt.Errorf("that makes more than %d intervals, which is the limit", mostIntervals)
	case slices.ContainsFunc(p.Levels, func(level float64) bool { return !(level >= 0.5 && level <= 0.9999) }):
		return errors.New("a level must be from 0.5 to 0.9999, such as 0.95")
	case slices.ContainsFunc(p.Spreads, func(spread elo.Rating) bool { return !(spread >= 0 && spread <= MaxSpread) }):
		return errSpread
	case slices.ContainsFunc(p.Draws, func(draws float64) bool { return !(draws >= 0 && draws <= maxGames) }):
		return fmt.Errorf("draws must be from 0 to %s", report.Count(maxGames))
	}
	return nil
}

// checkTrials refuses too few trials for an interval's ends to be more than noise.
func (p Plan) checkTrials() error {
	const fewestInTail = 10
	level := slices.Max(p.Levels)
	if needed := int64(math.Round(fewestInTail / tailOf(level))); p.Method == Simulate && p.Trials < needed {
		return fmt.Errorf("a level of %g needs at least %s trials", level, report.Count(needed))
	}
	return nil
}

func tailOf(level float64) float64 { return (1 - level) / 2 }

func (p Plan) rows() []Interval {
	var rows []Interval
	for _, level := range p.Levels {
		for _, draws := range p.Draws {
			for _, spread := range p.Spreads {
				rows = append(rows, Interval{Spread: spread, Draws: draws, Level: level})
			}
		}
	}
	return rows
}

// Intervals inverts the test of the observed score, as Clopper and Pearson did
// for the binomial. The low end is the rating at which that score or more has
// the chance (1 - level)/2, and the high end likewise for that score or less.
func (a *Analysis) Intervals(ctx context.Context, plan Plan) ([]Interval, error) {
	plan, err := a.Complete(plan)
	if err == nil {
		err = plan.checkTrials()
	}
	if err != nil {
		return nil, err
	}
	rows := plan.rows()
	// The threads go to the ends first, and those left over to the work within each.
	within := plan
	within.Progress = nil
	within.Threads = (workers(plan.Threads)-1)/(2*len(rows)) + 1
	var mu sync.Mutex
	progress := report.Progress{Label: "finding intervals", Total: int64(2 * len(rows)), Unit: "ends"}
	err = inParallel(ctx, 2*len(rows), plan.Threads, func(i int) error {
		row, low := &rows[i/2], i%2 == 0
		end, fewerDraws, err := a.intervalEnd(ctx, within, Hypothesis{Spread: row.Spread, Draws: row.Draws}, tailOf(row.Level), low)
		mu.Lock()
		defer mu.Unlock()
		if low {
			row.Low = end
		} else {
			row.High = end
		}
		row.FewerDraws = row.FewerDraws || fewerDraws
		if progress.Done++; plan.Progress != nil {
			plan.Progress(progress)
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	return rows, nil
}

// intervalEnd finds one end. It works in normal scores, where the tail is close
// to a straight line, and every rating tried reuses the same random numbers.
func (a *Analysis) intervalEnd(ctx context.Context, plan Plan, h Hypothesis, tail float64, low bool) (end elo.Rating, fewerDraws bool, err error) {
	score, outward, extreme := a.record.Score, elo.Rating(1), float64(a.Games())
	if low {
		outward, extreme = -1, 0
	}
	if score == extreme {
		return outward * elo.Rating(math.Inf(1)), false, nil
	}
	center, target := a.BestGuess(), distuv.UnitNormal.Quantile(tail)
	// shortfall rises with the distance from the centre, and is 0 at the end.
	shortfall := func(plan Plan) func(distance float64) (float64, error) {
		return func(distance float64) (float64, error) {
			h.Rating = center + outward*elo.Rating(distance)
			m, err := a.Model(h)
			if err != nil {
				return 0, err
			}
			fewerDraws = m.Draws() < h.Draws
			d, err := m.Distribution(ctx, plan)
			if err != nil {
				return 0, err
			}
			chance := Tail{Score: score, Upper: low}.Chance(d)
			return target - distuv.UnitNormal.Quantile(min(max(chance, 1e-12), 1-1e-12)), nil
		}
	}

	// The normal approximation gives the first guess and the first slope.
	decisive := totalsAgainst(oddsOf(center), slices.Concat(a.odds...)).decisive
	sigma := min(math.Sqrt(max(decisive-h.Draws/4, decisive/4))/(decisive*elo.Scale), 400)
	root, err := risingRoot(secant{-target * sigma, 0, 1 / sigma}, 1e-4, shortfall(Plan{Threads: plan.Threads}))
	if err == nil && plan.Method == Simulate {
		// Trials are dear, so their search starts at the exact end. Within a few
		// standard errors of their own end, one step along the slope reaches it.
		standardError := math.Sqrt(tail/float64(plan.Trials)) / distuv.UnitNormal.Prob(target)
		root, err = risingRoot(root, 3*standardError, shortfall(plan))
		root.x -= root.y / root.slope
	}
	return center + outward*elo.Rating(root.x), fewerDraws, err
}
