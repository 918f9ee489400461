package crosstable

import (
	"math"
	"slices"

	"chesslab/stats/report"
)

// improvementScale brings the improvement onto the scale of points, as the published chart does.
const improvementScale = 25

// mostNamed is the most players that a chart lists by name.
const mostNamed = 20

// Chart is a view's chart, and where each player is in it.
type Chart struct {
	report.Chart
	Spots [][]Spot // for each panel
}

// Spot is a player's point in a panel.
type Spot struct {
	Player int
	X, Y   float64
}

// Chart returns the chart that goes with a view: intervals for the performance and
// joint views, the count of surprises for luck, and for any other the two published
// metrics, by number and against each other. The player at index marked, if there
// is one, stands out. A chart with nothing to show has no panels.
func (a *Analysis) Chart(view View, marked int) Chart {
	p := plotter{Analysis: a, marked: marked}
	switch {
	case view == PerformanceView:
		p.intervals("Performance", a.performanceTable().Players, true, func(r row) Estimate {
			return Estimate{Value: r.Performance, Low: r.Low, High: r.High}
		})
	case view == JointView && a.Joint != nil:
		p.intervals("Joint rating", a.jointTable().Players, !a.Joint.Relative, row.joint)
	case view == LuckView && a.Luck != nil:
		p.surprises()
	case view != JointView && view != LuckView:
		p.metrics()
	}
	return p.chart
}

type plotter struct {
	*Analysis
	marked int
	chart  Chart
}

// points returns a series with a point for each player who has both values.
func (p *plotter) points(name string, tone report.Tone, players []int, x, y func(row) float64) (report.Series, []Spot) {
	series := report.Series{Name: name, Shape: report.Points, Tone: tone}
	var spots []Spot
	for _, player := range players {
		if spot := (Spot{player, x(p.row(player)), y(p.row(player))}); !math.IsNaN(spot.X + spot.Y) {
			series.X, series.Y, spots = append(series.X, spot.X), append(series.Y, spot.Y), append(spots, spot)
		}
	}
	return series, spots
}

// add finishes a panel by drawing the marked player over it.
func (p *plotter) add(panel report.Panel, spots []Spot) {
	if len(spots) == 0 {
		return
	}
	mark := report.Series{Shape: report.Points, Tone: report.Warn}
	for _, spot := range spots {
		if spot.Player == p.marked {
			mark.Name, mark.X, mark.Y = p.row(p.marked).Label(), append(mark.X, spot.X), append(mark.Y, spot.Y)
		}
	}
	if len(mark.X) > 0 {
		panel.Series = append(panel.Series, mark)
	}
	p.chart.Panels, p.chart.Spots = append(p.chart.Panels, panel), append(p.chart.Spots, spots)
}

func (p *plotter) metrics() {
	improvement, projected := p.improvement()
	name := "improvement"
	if projected {
		name = "projected improvement"
	}
	players := p.inFileOrder()
	number := func(r row) float64 { return float64(r.Number) }
	surplus := func(r row) float64 { return r.VsExpectedAllPoints }
	zero := report.Marker{Horizontal: true, Tone: report.Muted}

	over, overSpots := p.points("points over expected", report.Accent, players, number, surplus)
	gain, gainSpots := p.points(name+" × 25", report.Violet, players, number, func(r row) float64 {
		return improvementScale * improvement(r)
	})
	p.chart.Title, p.chart.Columns = "Over-performance by two metrics", 1
	p.add(report.Panel{
		X: report.Axis{Label: "pair number"}, Y: report.Axis{Label: "points"},
		Series: []report.Series{over, gain}, Markers: []report.Marker{zero},
	}, append(overSpots, gainSpots...))

	both, spots := p.points("players", report.Teal, players, surplus, improvement)
	p.add(report.Panel{
		X: report.Axis{Label: "points over expected"}, Y: report.Axis{Label: name, Percent: true},
		Series: []report.Series{both}, Markers: []report.Marker{zero, {Tone: report.Muted}},
	}, spots)
}

// intervals plots a small field by name, and a large one by rank.
func (p *plotter) intervals(what string, players []int, withRatings bool, estimate func(row) Estimate) {
	players = slices.DeleteFunc(slices.Clone(players), func(i int) bool { return math.IsNaN(float64(estimate(p.row(i)).Value)) })
	named := len(players) <= mostNamed
	position := make([]float64, len(p.Standings))
	bars := report.Series{Name: p.level() + " interval", Shape: report.ErrorBars, Tone: report.Accent}
	byRank := report.Axis{Label: "rank"}
	for i, player := range players {
		e := estimate(p.row(player))
		bars.Low, bars.High = append(bars.Low, float64(e.Low)), append(bars.High, float64(e.High))
		if position[player] = float64(i + 1); named {
			position[player], byRank.Categories = float64(i), append(byRank.Categories, p.row(player).Label())
		}
	}
	panel := report.Panel{X: byRank, Y: report.Axis{Label: "rating"}}
	plot := func(name string, tone report.Tone, value func(row) float64) (report.Series, []Spot) {
		x, y := func(r row) float64 { return position[r.index] }, value
		if named {
			x, y = y, x
		}
		return p.points(name, tone, players, x, y)
	}
	if named {
		byRank.Label = ""
		bars.Shape, panel.X, panel.Y = report.Forest, panel.Y, byRank
	}
	centres, spots := plot("", report.Accent, func(r row) float64 { return float64(estimate(r).Value) })
	bars.X, bars.Y = centres.X, centres.Y
	panel.Series = []report.Series{bars}
	if before, _ := plot("rating before", report.Violet, func(r row) float64 { return float64(published(r.Rating)) }); withRatings {
		panel.Series = append(panel.Series, before)
	}
	p.chart.Title = what + " with its interval"
	p.add(panel, spots)
}

func (p *plotter) surprises() {
	luck := p.Luck
	if luck.ExpectedSurprises == 0 {
		return
	}
	bars := report.Series{Name: "by chance alone", Shape: report.Bars, Tone: report.Accent}
	for count, share := range luck.SurpriseCounts {
		if share > 0 || len(bars.X) > 0 {
			bars.X, bars.Y = append(bars.X, float64(count)), append(bars.Y, share)
		}
	}
	seen := float64(luck.Surprises)
	p.chart.Title, p.chart.Spots = "Surprises in a field like this", [][]Spot{nil}
	p.chart.Panels = []report.Panel{{
		X: report.Axis{
			Label: "players whose score had a chance of 5% or less",
			Min:   min(bars.X[0], seen) - 0.5, Max: max(bars.X[len(bars.X)-1], seen, 4) + 1.5,
		},
		Y:       report.Axis{Label: "share of events", Percent: true},
		Series:  []report.Series{bars},
		Markers: []report.Marker{{Name: "this event", At: seen, Tone: report.Warn}},
	}}
}
