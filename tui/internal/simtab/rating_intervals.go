package simtab

import (
	"context"
	"slices"

	"chesslab/stats/elo"
	"chesslab/stats/simulate"
	"chesslab/tui/internal/frame"
	"chesslab/tui/report"
)

// A cell of the table is all that an interval depends on.
type cell struct {
	spread       elo.Rating
	draws, level float64
}

// intervals holds what has been found for the record so far.
type intervals struct {
	found  map[cell]simulate.Interval
	curves map[cell]simulate.Curve
	job    *frame.Job
}

func (r *ratingStudy) cell() cell { return cell{r.assumed.Spread, r.assumed.Draws, r.level} }

// tableLayout returns the plan's rows and levels, with the assumed ones if they are not among them.
func (r *ratingStudy) tableLayout() (rows []simulate.Hypothesis, levels []float64) {
	add := func(spread elo.Rating, draws float64) {
		if row := (simulate.Hypothesis{Spread: spread, Draws: draws}); !slices.Contains(rows, row) {
			rows = append(rows, row)
		}
	}
	for _, draws := range r.plan.Draws {
		for _, spread := range r.plan.Spreads {
			add(spread, draws)
		}
	}
	add(r.assumed.Spread, r.assumed.Draws)
	return rows, slices.Compact(slices.Sorted(slices.Values(append([]float64{r.level}, r.plan.Levels...))))
}

// splitTable returns the table's intervals that are found, and the cells of those that are not.
func (r *ratingStudy) splitTable() (found []simulate.Interval, missing []cell) {
	rows, levels := r.tableLayout()
	for _, level := range levels {
		for _, row := range rows {
			c := cell{row.Spread, row.Draws, level}
			if interval, ok := r.intervals.found[c]; ok {
				found = append(found, interval)
			} else {
				missing = append(missing, c)
			}
		}
	}
	return found, missing
}

func (r *ratingStudy) findIntervalsAfresh() {
	r.intervals.found, r.intervals.curves = map[cell]simulate.Interval{}, map[cell]simulate.Curve{}
	r.findIntervals()
}

// findIntervals works out what is missing, one piece a job: first the assumed
// cell's interval, then its curve, then the rest of the table.
func (r *ratingStudy) findIntervals() {
	in, current := &r.intervals, r.cell()
	in.job.Drop()
	_, missing := r.splitTable()
	interval, found := in.found[current]
	_, traced := in.curves[current]
	switch {
	case !found:
		r.findCells([]cell{current})
	case !traced:
		analysis, threads := r.analysis, r.env.Threads
		in.job = frame.Load(r.env, "tracing the tails", func(ctx context.Context, _ *frame.Feed) (simulate.Curve, error) {
			return analysis.Curve(ctx, interval, threads)
		}, func(curve simulate.Curve) {
			in.curves[current] = curve
			r.findIntervals()
		})
	case len(missing) > 0:
		r.findCells(missing)
	}
}

func (r *ratingStudy) findCells(cells []cell) {
	analysis, plan := r.analysis, r.plan
	keep := func(found []simulate.Interval) {
		for i, interval := range found {
			r.intervals.found[cells[i]] = interval
		}
	}
	r.intervals.job = frame.Load(r.env, "finding intervals", func(ctx context.Context, feed *frame.Feed) (found []simulate.Interval, err error) {
		for _, c := range cells {
			feed.Progress(report.Progress{Done: int64(len(found)), Total: int64(len(cells))})
			plan.Spreads, plan.Draws, plan.Levels = []elo.Rating{c.spread}, []float64{c.draws}, []float64{c.level}
			one, err := analysis.Intervals(ctx, plan)
			if err != nil {
				return nil, err
			}
			found = append(found, one...)
			soFar := found
			feed.Show(func() { keep(soFar) })
		}
		return found, nil
	}, func(found []simulate.Interval) {
		keep(found)
		r.findIntervals()
	})
}
