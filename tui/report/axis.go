package report

import (
	"math"
	"strconv"

	"chesslab/engine/plain"
)

// Axis describes one axis of a panel.
type Axis struct {
	Label    string  // with its unit
	Min, Max float64 // fitted to the data unless Min < Max
	Log      bool
	Percent  bool // label fractions as percentages
	Whole    bool // it counts things, so ticks are whole numbers
	// Categories name the values 0, 1, 2 and so on. On a y axis they read downwards.
	Categories []string
}

// Tick is a labelled place on an axis.
type Tick struct {
	Value float64
	Label string
}

func (a Axis) fitted(values []float64) Axis {
	if len(a.Categories) > 0 {
		a.Min, a.Max = -0.5, float64(len(a.Categories))-0.5
	}
	if a.Min < a.Max && finite(a.scale(a.Max)-a.scale(a.Min)) {
		return a
	}
	low, high := math.Inf(1), math.Inf(-1)
	for _, v := range values {
		if v = a.scale(v); finite(v) {
			low, high = min(low, v), max(high, v)
		}
	}
	if !finite(high - low) {
		low, high = 0, 1
	}
	margin := (high - low) * 0.03
	if margin <= math.Abs(high)*1e-12 {
		margin = max(math.Abs(high)*0.05, 0.5)
	}
	a.Min, a.Max = low-margin, high+margin
	if a.Log {
		a.Min, a.Max = math.Pow(10, max(a.Min, -307)), math.Pow(10, min(a.Max, 308))
	} else if low == 0 && high > 0 {
		a.Min = 0
	}
	return a
}

func (a Axis) scale(v float64) float64 {
	if a.Log {
		return math.Log10(max(v, 0))
	}
	return v
}

// Position returns where v lies on a resolved axis: 0 at Min and 1 at Max.
func (a Axis) Position(v float64) float64 {
	return (a.scale(v) - a.scale(a.Min)) / (a.scale(a.Max) - a.scale(a.Min))
}

// At is the inverse of [Axis.Position].
func (a Axis) At(position float64) float64 {
	v := a.scale(a.Min) + position*(a.scale(a.Max)-a.scale(a.Min))
	if a.Log {
		return math.Pow(10, v)
	}
	return v
}

// Ticks returns about limit round ticks for a resolved axis, or one for every
// category.
func (a Axis) Ticks(limit int) []Tick {
	var ticks []Tick
	for i, name := range a.Categories {
		ticks = append(ticks, Tick{float64(i), plain.Line(name)})
	}
	if ticks != nil {
		return ticks
	}
	limit = max(limit, 2)
	if a.Log {
		first, last := math.Ceil(a.scale(a.Min)-1e-9), math.Floor(a.scale(a.Max)+1e-9)
		if last > first {
			for e := first; e <= last; e += math.Ceil((last - first + 1) / float64(limit)) {
				v := math.Pow(10, e)
				ticks = append(ticks, Tick{v, a.tickLabel(v, v)})
			}
			return ticks
		}
	}
	step := roundStep((a.Max - a.Min) / float64(limit))
	for math.Floor(a.Max/step+1e-9) <= math.Ceil(a.Min/step-1e-9) && limit < 20 { // one tick gives no scale
		limit++
		step = roundStep((a.Max - a.Min) / float64(limit))
	}
	if a.Whole {
		step = max(step, 1)
	}
	first := math.Ceil(a.Min/step - 1e-9)
	for i := range limit + 1 {
		if v := (first + float64(i)) * step; v <= a.Max+step*1e-9 {
			ticks = append(ticks, Tick{v, a.tickLabel(v, step)})
		}
	}
	return ticks
}

// roundStep returns the least of 1, 2 or 5 times a power of ten that reaches step.
func roundStep(step float64) float64 {
	power := math.Pow(10, math.Floor(math.Log10(step)))
	for _, factor := range []float64{1, 2, 5} {
		if factor*power >= step*(1-1e-9) {
			return factor * power
		}
	}
	return 10 * power
}

func (a Axis) tickLabel(v, step float64) string {
	unit := ""
	if a.Percent {
		v, step, unit = 100*v, 100*step, "%"
	}
	decimals := max(0, -int(math.Floor(math.Log10(step)+1e-9)))
	switch {
	case decimals > 5:
		return strconv.FormatFloat(v, 'g', 3, 64) + unit
	case v >= 1000 && (step >= 5000 || a.Log && step >= 1000):
		return Compact(v) + unit
	default:
		return fixed(v, decimals) + unit
	}
}
