package plot

import (
	"math"
	"slices"

	"chesslab/tui/report"
)

// scales map data to the cells of a plot.
type scales struct {
	width, height int
	x, y          report.Axis
}

func (s scales) cell(x, y float64) (column, row int) {
	return index(s.x.Position(x), s.width), index(s.down(y), s.height)
}

// down is how far y lies from the top, from 0 to 1.
func (s scales) down(y float64) float64 {
	if len(s.y.Categories) > 0 {
		return s.y.Position(y)
	}
	return 1 - s.y.Position(y)
}

// index returns which of n equal steps holds a position from 0 to 1. What lies
// outside gives -1 or n.
func index(position float64, n int) int {
	const slack = 1e-9
	switch {
	case position > 1+slack:
		return n
	case position >= -slack:
		return min(int(position*float64(n)+slack), n-1)
	}
	return -1
}

// evenTicks widens an axis until its ticks lie a whole number of cells apart, and at
// least gap. They fall on the middles of cells or, for the sake of bars, on their edges.
func evenTicks(axis report.Axis, cells, gap int, onEdges bool) (report.Axis, []report.Tick) {
	best, bestTicks, bestScore := axis, axis.Ticks(max(cells/gap, 2)), 0.0
	for limit := 2; limit <= min(max(cells/gap, 3), 12); limit++ {
		ticks := axis.Ticks(limit)
		if len(ticks) < 2 {
			continue
		}
		origin := axis.Position(ticks[0].Value)
		step := axis.Position(ticks[1].Value) - origin
		if end := axis.Position(ticks[len(ticks)-1].Value); !(math.Abs(end-origin-step*float64(len(ticks)-1)) < 1e-6) {
			continue // round numbers on a short logarithmic axis
		}
		for each := math.Floor(step*float64(cells) + 1e-9); each >= 1; each-- {
			// The axis reaches so many cells before and after the first tick.
			before, after := math.Round(origin/step*each-1e-9)+0.5, math.Round((1-origin)/step*each-1e-9)+0.5
			if onEdges {
				before, after = math.Ceil(origin/step*each-1e-9), math.Ceil((1-origin)/step*each-1e-9)
			}
			spare := float64(cells) - before - after
			if spare < 0 {
				continue
			}
			if axis.Min != 0 {
				before += math.Floor(spare / 2)
			}
			if score := 1 - spare/float64(cells) + 0.04*math.Min(float64(len(ticks)), 8); score > bestScore {
				low := origin - before*step/each
				best.Min, best.Max = axis.At(low), axis.At(low+float64(cells)*step/each)
				bestTicks, bestScore = ticks, score
			}
			break
		}
	}
	return best, bestTicks
}

// evenRows widens an axis of categories so that each has a whole number of rows.
// If there are too few rows it leaves out the last, for two in one row would be read as one.
func evenRows(axis report.Axis, rows int) report.Axis {
	n := min(len(axis.Categories), rows)
	each := rows / n
	firstRow := (rows-n*each)/2 + each/2
	axis.Min = -(float64(firstRow) + 0.5) / float64(each)
	axis.Max = axis.Min + float64(rows)/float64(each)
	return axis
}

// interpolate returns y at x on the broken line through xs and ys, or NaN off it.
func interpolate(xs, ys []float64, x float64) float64 {
	i, found := slices.BinarySearch(xs, x)
	switch {
	case found:
		return ys[i]
	case i == 0 || i == len(xs):
		return math.NaN()
	}
	return ys[i-1] + (ys[i]-ys[i-1])*(x-xs[i-1])/(xs[i]-xs[i-1])
}
