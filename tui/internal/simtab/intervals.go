package simtab

import (
	"context"
	"fmt"
	"slices"

	"chesslab/stats/elo"
	"chesslab/stats/report"
	"chesslab/stats/simulate"
	"chesslab/tui/internal/shell"
	"chesslab/tui/internal/widget"
	"chesslab/tui/report/simulation"
)

// A setting is what an interval depends on.
type setting struct {
	spread       elo.Rating
	draws, level float64
}

// intervals holds what has been found for the record so far.
type intervals struct {
	found  map[setting]simulate.Interval
	curves map[setting]simulate.Curve
	rows   []setting // of the table, with no level
	table  widget.Table
	job    *shell.Job
}

func (t *Tab) setting() setting { return setting{t.assumed.Spread, t.assumed.Draws, t.level} }

func (t *Tab) forgetIntervals() {
	t.intervals.found, t.intervals.curves = make(map[setting]simulate.Interval), make(map[setting]simulate.Curve)
}

func (t *Tab) switchMethod() {
	if t.plan.Method == simulate.Exact {
		t.plan.Method = simulate.Simulate
	} else {
		t.plan.Method = simulate.Exact
	}
	t.forgetIntervals()
	t.findIntervals()
}

func with[T comparable](list []T, item T) []T {
	if slices.Contains(list, item) {
		return list
	}
	return append(slices.Clip(list), item)
}

// settings lists the table's cells: the plan's, and the assumed row and level if they are not among them.
func (t *Tab) settings() (rows, cells []setting) {
	for _, draws := range t.plan.Draws {
		for _, spread := range t.plan.Spreads {
			rows = with(rows, setting{spread: spread, draws: draws})
		}
	}
	rows = with(rows, setting{spread: t.assumed.Spread, draws: t.assumed.Draws})
	for _, level := range with(t.plan.Levels, t.level) {
		for _, row := range rows {
			cells = with(cells, setting{row.spread, row.draws, level})
		}
	}
	return rows, cells
}

// findIntervals works out what is missing, one piece a job: first the assumed
// setting's interval, then its curve, then the rest of the table.
func (t *Tab) findIntervals() {
	in := &t.intervals
	in.job.Drop()
	t.fillTable()
	_, cells := t.settings()
	missing := slices.DeleteFunc(slices.Clone(cells), func(s setting) bool { _, ok := in.found[s]; return ok })
	current := t.setting()
	interval, found := in.found[current]
	_, traced := in.curves[current]
	switch {
	case !found:
		t.findCells([]setting{current})
	case !traced:
		analysis, threads := t.analysis, t.env.Threads
		in.job = shell.Load(t.env, "tracing the tails", func(ctx context.Context, _ *shell.Feed) (simulate.Curve, error) {
			return analysis.Curve(ctx, interval, threads)
		}, func(curve simulate.Curve) {
			in.curves[current] = curve
			t.findIntervals()
		})
	case len(missing) > 0:
		t.findCells(missing)
	}
}

func (t *Tab) findCells(cells []setting) {
	analysis, plan := t.analysis, t.plan
	keep := func(found []simulate.Interval) {
		for i, interval := range found {
			t.intervals.found[cells[i]] = interval
		}
		t.fillTable()
	}
	t.intervals.job = shell.Load(t.env, "finding intervals", func(ctx context.Context, feed *shell.Feed) (found []simulate.Interval, err error) {
		for _, s := range cells {
			feed.Progress(report.Progress{Done: int64(len(found)), Total: int64(len(cells))})
			plan.Spreads, plan.Draws, plan.Levels = []elo.Rating{s.spread}, []float64{s.draws}, []float64{s.level}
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
		t.findIntervals()
	})
}

// foundIntervals returns the table's intervals, and whether none is missing.
func (t *Tab) foundIntervals() (found []simulate.Interval, complete bool) {
	_, cells := t.settings()
	for _, s := range cells {
		if interval, ok := t.intervals.found[s]; ok {
			found = append(found, interval)
		}
	}
	return found, len(found) == len(cells)
}

func (t *Tab) fillTable() {
	rows, _ := t.settings()
	levels := slices.Compact(slices.Sorted(slices.Values(with(t.plan.Levels, t.level))))
	table := report.Table{Columns: []report.Column{{Title: "Draws"}, {Title: "Spread"}}}
	for _, level := range levels {
		table.Columns = append(table.Columns, report.Column{Title: fmt.Sprintf("%-16s", report.Level(level)+" interval")})
	}
	if t.sample {
		table.Columns = append(table.Columns, report.Column{Title: "Published (90%)"})
	}
	for _, row := range rows {
		cells := []report.Cell{report.Number(row.draws, fmt.Sprint(row.draws)), report.Number(float64(row.spread), fmt.Sprint(row.spread))}
		for _, level := range levels {
			cell := report.Text("…").Toned(report.Muted)
			if interval, ok := t.intervals.found[setting{row.spread, row.draws, level}]; ok {
				cell = report.Text(simulation.Range(interval))
			}
			if level == t.level {
				cell = cell.Toned(report.Good)
			}
			cells = append(cells, cell)
		}
		if published, ok := simulate.Published(row.spread, row.draws); ok && t.sample {
			cells = append(cells, report.Text(fmt.Sprintf("%g to %g", published.Low, published.High)).Toned(report.Muted))
		}
		table.Rows = append(table.Rows, cells)
	}
	t.intervals.rows = rows
	t.intervals.table.Set(table)
	t.intervals.table.Select(slices.Index(rows, setting{spread: t.assumed.Spread, draws: t.assumed.Draws}))
}

func (t *Tab) assumeRow(row int) {
	h := t.assumed
	h.Spread, h.Draws = t.intervals.rows[row].spread, t.intervals.rows[row].draws
	t.env.Fail(t.assume(h))
}
