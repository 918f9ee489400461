package crosstable

import (
	"fmt"
	"math"
	"slices"
	"strings"

	stats "chesslab/stats/crosstable"
	"chesslab/tui/report"
)

const (
	improvementScale = 25 // brings the improvement onto the scale of points, as the published chart does
	mostNamed        = 20 // players that a chart lists by name
	outliers         = 3  // points of a series that are always named
)

// Chart is a view's chart, and where each player is in it.
type Chart struct {
	report.Chart

	spots   [][]Spot // for each panel
	section *stats.Section
}

// Spot is a player's point in a panel.
type Spot struct {
	Player int
	X, Y   float64
}

// Chart returns the chart that goes with a view: intervals for the performance and
// joint views, the count of surprises for luck, and for any other the two published
// metrics, by number and against each other. A chart with nothing to show has no panels.
func (a Event) Chart(view View) Chart {
	p := plotter{Event: a, chart: Chart{section: a.Section}}
	switch {
	case view == PerformanceView:
		p.intervals("Performance", true, func(r row) stats.Estimate { return stats.Estimate{Value: r.Performance, Low: r.Low, High: r.High} })
	case view == JointView && a.Joint != nil:
		p.intervals("Joint rating", !a.Joint.Relative, row.joint)
	case view == LuckView && a.Luck != nil:
		p.surprises()
	case view != JointView && view != LuckView:
		p.metrics()
	}
	return p.chart
}

// Spots returns the players' points in a panel.
func (c Chart) Spots(panel int) []Spot {
	if panel >= len(c.spots) {
		return nil
	}
	return c.spots[panel]
}

// Marked returns the chart with the player at an index standing out, and named.
func (c Chart) Marked(player int) report.Chart {
	chart := c.Chart
	chart.Panels = slices.Clone(chart.Panels)
	for i := range chart.Panels {
		spots := slices.DeleteFunc(slices.Clone(c.Spots(i)), func(s Spot) bool { return s.Player != player })
		if len(spots) == 0 {
			continue
		}
		panel, mark, name := &chart.Panels[i], series("", report.Points, report.Warn, spots), c.section.Players[player].Label()
		panel.Series = slices.Clone(panel.Series)
		for j, s := range panel.Series {
			if at := slices.Index(s.Labels, name); at >= 0 { // an outlier is named only once
				panel.Series[j].Labels = slices.Replace(slices.Clone(s.Labels), at, at+1, "")
			}
		}
		if len(panel.Y.Categories) == 0 {
			mark.Labels = append([]string{name}, make([]string, len(spots)-1)...)
		}
		panel.Series = append(panel.Series, mark)
	}
	return chart
}

type plotter struct {
	Event
	chart Chart
}

// spots returns a point for each player who has both values.
func (p *plotter) spots(players []int, x, y func(row) float64) []Spot {
	var spots []Spot
	for _, player := range players {
		if spot := (Spot{player, x(p.row(player)), y(p.row(player))}); !math.IsNaN(spot.X + spot.Y) {
			spots = append(spots, spot)
		}
	}
	return spots
}

func series(name string, shape report.Shape, tone report.Tone, spots []Spot) report.Series {
	s := report.Series{Name: name, Shape: shape, Tone: tone}
	for _, spot := range spots {
		s.X, s.Y = append(s.X, spot.X), append(s.Y, spot.Y)
	}
	return s
}

// add adds a panel without its empty series, if it shows anyone.
func (p *plotter) add(panel report.Panel, spots ...[]Spot) {
	if all := slices.Concat(spots...); len(all) > 0 {
		panel.Series = slices.DeleteFunc(panel.Series, func(s report.Series) bool { return len(s.X) == 0 })
		p.chart.Panels, p.chart.spots = append(p.chart.Panels, panel), append(p.chart.spots, all)
	}
}

// pin moves the points far above a limit down onto it, so that one beginner's
// improvement cannot flatten everyone else's. It returns the rest, the pinned, and
// the highest value.
func pin(spots []Spot, limit float64) (rest, pinned []Spot, highest float64) {
	for _, spot := range spots {
		highest = max(highest, spot.Y)
	}
	if highest < 1.5*limit {
		return spots, nil, highest
	}
	for _, spot := range spots {
		if spot.Y > limit {
			pinned = append(pinned, Spot{spot.Player, spot.X, limit})
		} else {
			rest = append(rest, spot)
		}
	}
	return rest, pinned, highest
}

// named labels the n points of a series that are furthest from zero.
func (p *plotter) named(s report.Series, spots []Spot, n int) report.Series {
	s.Labels = make([]string, len(spots))
	for range min(n, len(spots)) {
		furthest := slices.Index(s.Labels, "")
		for i, spot := range spots {
			if s.Labels[i] == "" && math.Abs(spot.Y) > math.Abs(spots[furthest].Y) {
				furthest = i
			}
		}
		s.Labels[furthest] = p.row(spots[furthest].Player).Label()
	}
	return s
}

// SurplusChart plots everyone's points over expectation against their rating.
func (a Event) SurplusChart() Chart {
	p := plotter{Event: a, chart: Chart{section: a.Section}}
	spots := p.spots(a.ranked(surplus), func(r row) float64 { return float64(r.Rating) }, surplus)
	p.chart.Title = "Points over expectation, by rating"
	p.add(report.Panel{
		X: report.Axis{Label: "rating"}, Y: report.Axis{Label: "points over expectation"}, Markers: []report.Marker{{Horizontal: true}},
		Series: []report.Series{p.named(series("", report.Points, report.Accent, spots), spots, outliers)},
	}, spots)
	return p.chart
}

func (p *plotter) metrics() {
	improvement, projected := p.improvement()
	name := "improvement"
	if projected {
		name = "projected gain"
	}
	players := p.inFileOrder()
	number := func(r row) float64 { return float64(r.Number) }
	zero := report.Marker{Horizontal: true, Tone: report.Muted}

	over, limit := p.spots(players, number, allPoints), 4.0
	for _, spot := range over {
		limit = max(limit, 1.4*math.Abs(spot.Y))
	}
	gain, pinned, highest := pin(p.spots(players, number, func(r row) float64 { return improvementScale * improvement(r) }), limit)
	p.chart.Title, p.chart.Columns = "Over-performance by two metrics", 1
	p.add(report.Panel{
		X: report.Axis{Label: "pair number"}, Y: report.Axis{Label: "points over expectation"}, Markers: []report.Marker{zero},
		Series: []report.Series{
			series(name+" × 25", report.Points, report.Violet, gain), p.named(series("with byes", report.Points, report.Accent, over), over, outliers),
			p.named(series(fmt.Sprintf("off scale (%.0f)", highest), report.Points, report.Bad, pinned), pinned, 1),
		},
	}, over, gain, pinned)

	both, pinned, highest := pin(p.spots(players, allPoints, improvement), limit/improvementScale)
	p.add(report.Panel{
		X: report.Axis{Label: "points over expectation, with byes"}, Y: report.Axis{Label: name, Percent: true},
		Markers: []report.Marker{zero, {Tone: report.Muted}},
		Series: []report.Series{
			p.named(series("", report.Points, report.Teal, both), both, outliers),
			p.named(series(fmt.Sprintf("off scale (%.0f%%)", 100*highest), report.Points, report.Bad, pinned), pinned, 1),
		},
	}, both, pinned)
}

// intervals plots a small field by name, and a large one by rank.
func (p *plotter) intervals(what string, withRatings bool, estimate func(row) stats.Estimate) {
	value := func(r row) float64 { return float64(estimate(r).Value) }
	rating := func(r row) float64 { return float64(published(either(withRatings, r.Rating, 0))) }
	players, ranks := p.ranked(value), make([]float64, len(p.Standings))
	var low, high []float64
	for i, player := range players {
		e := estimate(p.row(player))
		ranks[player], low, high = float64(i), append(low, float64(e.Low)), append(high, float64(e.High))
	}
	p.chart.Title = what + " with its interval"
	scale, level := report.Axis{Label: "rating"}, p.level()+" interval"

	if len(players) <= mostNamed {
		line := func(r row) float64 { return ranks[r.index] }
		var names report.Axis
		for _, player := range players {
			names.Categories = append(names.Categories, p.row(player).Label())
		}
		centres := p.spots(players, value, line)
		bars := series(level, report.Forest, report.Accent, centres)
		bars.Low, bars.High = low, high
		before := series("rating before", report.Points, report.Violet, p.spots(players, rating, line))
		p.add(report.Panel{X: scale, Y: names, Series: []report.Series{bars, before}}, centres)
		return
	}
	rank := func(r row) float64 { return ranks[r.index] + 1 }
	centres := p.spots(players, rank, value)
	band := series(level, report.Band, report.Accent, centres)
	band.Y, band.Low, band.High = nil, low, high
	p.add(report.Panel{X: report.Axis{Label: "rank", Whole: true}, Y: scale, Series: []report.Series{
		band, series(strings.ToLower(what), report.Line, report.Accent, centres),
		series("rating before", report.Points, report.Violet, p.spots(players, rank, rating)),
	}}, centres)
}

func (p *plotter) surprises() {
	luck := p.Luck
	if luck.ExpectedSurprises == 0 {
		return
	}
	bars := report.Series{Name: "by chance alone", Shape: report.Bars, Tone: report.Accent, Width: 0.7}
	for count, share := range luck.SurpriseCounts {
		if share > 0 || len(bars.X) > 0 {
			bars.X, bars.Y = append(bars.X, float64(count)), append(bars.Y, share)
		}
	}
	seen := float64(luck.Surprises)
	p.chart.Title = "Surprises in a field like this"
	p.chart.Panels = []report.Panel{{
		X: report.Axis{
			Label: "scores with a chance of 5% or less",
			Min:   min(bars.X[0], seen) - 0.5, Max: max(bars.X[len(bars.X)-1], seen, 8) + 1.5,
		},
		Y:       report.Axis{Label: "share of events", Percent: true},
		Series:  []report.Series{bars},
		Markers: []report.Marker{{Name: "this event", At: seen, Tone: report.Warn}},
	}}
}

// Forest plots the table's error bars, a row each. Those that are clear of zero have the tone of a gain or a loss.
func (t Table) Forest() report.Panel {
	panel := report.Panel{Markers: []report.Marker{{At: 0}}}
	for _, tone := range []report.Tone{report.Muted, report.Good, report.Bad} {
		s := report.Series{Shape: report.Forest, Tone: tone}
		for i, bar := range t.Bars {
			if either(bar.Low > 0, report.Good, either(bar.High < 0, report.Bad, report.Muted)) != tone {
				bar.Value = math.NaN()
			}
			s.X, s.Y, s.Low, s.High = append(s.X, bar.Value), append(s.Y, float64(i)), append(s.Low, bar.Low), append(s.High, bar.High)
		}
		panel.Series = append(panel.Series, s)
	}
	return panel
}
