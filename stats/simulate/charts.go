package simulate

import (
	"fmt"
	"math"
	"strings"

	"chesslab/stats/report"
)

// Histogram draws a tally of trials, which may be empty, under the exact
// distribution. If columns is not 0, each bar is a whole number of that many
// columns wide, as a terminal needs.
func (a *Analysis) Histogram(exact, tally Distribution, columns int) report.Panel {
	tail := a.Tail(exact)
	low, high := exact.trimmed(1e-4 / max(exact.Sigma(), 1)).Range()
	low, high = min(low, tail.Score), max(high, tail.Score)

	// A bar spans an even number of half points, or just one: scores in whole
	// and half points are not equally likely, and would make a false comb.
	step := 0.5
	if exact.chance(func(s float64) bool { return s != math.Trunc(s) }) == 0 {
		step = 1
	}
	width, mostBars := step, 150.0
	if columns > 0 {
		mostBars = float64(columns)
	}
	if span := high - low + step; span/step > mostBars {
		width = math.Ceil(span / max(mostBars-2, 1))
	}
	// The observed score starts a bar, or ends one, so that none straddles the tail's edge.
	edge := tail.Score - step/2
	if !tail.Upper {
		edge += step
	}
	left := edge - width*math.Ceil((edge-low)/width)
	bars := math.Ceil((high - left) / width)
	x := report.Axis{Label: "Total score (points)", Min: left, Max: left + bars*width}
	if each := math.Floor(float64(columns) / bars); each >= 1 {
		spare := float64(columns) - each*bars
		x.Min -= math.Floor(spare/2) * width / each
		x.Max += math.Ceil(spare/2) * width / each
	}

	body := report.Series{Name: "trials", Shape: report.Bars, Tone: report.Accent, Width: width}
	beyond := report.Series{Name: tail.String(), Shape: report.Bars, Tone: report.Bad, Width: width}
	curve := report.Series{Name: "exact", Tone: report.Warn}
	if tally.trials == 0 && len(tally.weights) > 0 { // the bars are exact too
		body.Name = ""
	}
	if bars < 25 { // a line would suggest scores between the bars
		curve.Shape = report.Points
	}
	top := 0.0
	for bar := range int(bars) {
		start := left + float64(bar)*width
		var expected, seen float64
		for score := start + step/2; score < start+width; score += step {
			expected += exact.Chance(score)
			seen += tally.Chance(score)
		}
		middle, series := start+width/2, &body
		if tail.holds(start + step/2) {
			series = &beyond
		}
		series.X, series.Y = append(series.X, middle), append(series.Y, seen)
		curve.X, curve.Y = append(curve.X, middle), append(curve.Y, expected)
		top = max(top, expected)
	}
	shade := report.Marker{At: edge, To: x.Max, Range: true, Tone: report.Bad}
	if !tail.Upper {
		shade.At, shade.To = x.Min, edge
	}
	return report.Panel{
		X: x, Y: report.Axis{Label: "Chance", Percent: true, Max: min(top*1.2, 1)},
		Series:  []report.Series{body, beyond, curve},
		Markers: []report.Marker{shade, {Name: fmt.Sprintf("observed %g", tail.Score), At: tail.Score, Tone: report.Bad}},
	}
}

// CurvePanel draws a curve with its accepted range shaded.
func (a *Analysis) CurvePanel(c Curve) report.Panel {
	first, last, tail := c.Ratings[0], c.Ratings[len(c.Ratings)-1], tailOf(c.Interval.Level)
	return report.Panel{
		Title: fmt.Sprintf("%s interval: %s", report.Level(c.Interval.Level), strings.TrimSuffix(c.Interval.String(), " *")),
		X:     report.Axis{Label: "Assumed rating (Elo)", Min: first, Max: last},
		Y:     report.Axis{Label: "Tail probability", Percent: true, Log: true, Min: math.Pow(10, math.Floor(math.Log10(tail))-1), Max: 1},
		Series: []report.Series{
			{Name: Tail{a.record.Score, true}.String(), Tone: report.Accent, X: c.Ratings, Y: c.AtLeast},
			{Name: Tail{a.record.Score, false}.String(), Tone: report.Violet, X: c.Ratings, Y: c.AtMost},
		},
		Markers: []report.Marker{
			{Name: "accepted", At: max(float64(c.Interval.Low), first), To: min(float64(c.Interval.High), last), Range: true, Tone: report.Good},
			{Name: report.Level(tail), At: tail, Horizontal: true},
		},
	}
}
