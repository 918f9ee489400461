package match

import (
	"math"
	"slices"

	"chesslab/stats/match"
	"chesslab/tui/report"
)

// Panels returns the charts of a match, the most telling first: the LLR, the
// interval as it narrows, and the counts. Counts alone give only the last.
func Panels(a *match.Analysis) []report.Panel {
	var panels []report.Panel
	if a.Verdict != nil && len(a.Verdict.Path) > 0 {
		panels = append(panels, llrPanel(a.Verdict))
	}
	if known(a.EloError) && len(a.History) > 1 {
		panels = append(panels, eloPanel(a))
	}
	return append(panels, countsPanel(a.Counts))
}

func llrPanel(v *match.Verdict) report.Panel {
	path := report.Series{Tone: report.Accent, X: []float64{0}, Y: []float64{0}}
	for _, s := range v.Path {
		path.X, path.Y = append(path.X, float64(s.Games)), append(path.Y, s.LLR)
	}
	return report.Panel{
		Title: "Evidence", X: gamesAxis(v.Games), Y: report.Axis{Label: "LLR"},
		Series: []report.Series{path},
		Markers: []report.Marker{
			{Name: "passes above", At: v.Upper, Horizontal: true, Tone: report.Good},
			{Name: "fails below", At: v.Lower, Horizontal: true, Tone: report.Bad},
		},
	}
}

func gamesAxis(games int) report.Axis {
	return report.Axis{Label: "Games", Max: max(float64(games), 10)}
}

func eloPanel(a *match.Analysis) report.Panel {
	band := report.Series{Name: "95% interval", Shape: report.Band, Tone: report.Accent}
	line := report.Series{Tone: report.Accent}
	for _, m := range a.History {
		band.X, band.Low, band.High = append(band.X, float64(m.Games)), append(band.Low, float64(m.Low)), append(band.High, float64(m.High))
		line.Y = append(line.Y, float64(m.Elo))
	}
	line.X = band.X
	// The first games' intervals are so wide that they would flatten the rest.
	reach := 3.5 * a.EloError
	return report.Panel{
		Title: "Lead", X: gamesAxis(a.History[len(a.History)-1].Games),
		Y:       report.Axis{Label: "Elo", Min: float64(a.Elo - reach), Max: float64(a.Elo + reach)},
		Series:  []report.Series{band, line},
		Markers: []report.Marker{{At: 0, Horizontal: true}},
	}
}

func countsPanel(c match.Counts) report.Panel {
	counts := []int{c.Results.Losses, c.Results.Draws, c.Results.Wins}
	panel := report.Panel{Title: "Results", X: report.Axis{Categories: []string{"lost", "drawn", "won"}}, Y: report.Axis{Label: "Games"}}
	if c.Paired() {
		counts = c.Pairs[:]
		panel.X, panel.Y.Label = report.Axis{Label: "Points from a pair", Categories: []string{"0", "0.5", "1", "1.5", "2"}}, "Pairs"
	}
	bars := report.Series{Shape: report.Bars, Tone: report.Accent, Width: 0.7}
	for i, n := range counts {
		bars.X, bars.Y = append(bars.X, float64(i)), append(bars.Y, float64(n))
	}
	panel.Series, panel.Y.Max = []report.Series{bars}, math.Max(1.03*float64(slices.Max(counts)), 4)
	return panel
}

// PlanPanels returns a planned test's chance of passing and its length, against the true lead.
func PlanPanels(p *match.Plan) []report.Panel {
	power, length := report.Series{Tone: report.Accent}, report.Series{Name: "mean", Tone: report.Accent}
	band := report.Series{Name: "80% of tests", Shape: report.Band, Tone: report.Accent}
	var leads []float64
	for _, c := range p.Cases {
		leads, power.Y, length.Y = append(leads, c.Lead), append(power.Y, c.Pass), append(length.Y, c.Mean)
		band.Low, band.High = append(band.Low, c.Short), append(band.High, c.Long)
	}
	power.X, length.X, band.X = leads, leads, leads
	x := report.Axis{Label: "True lead (" + unit(p.Test.Model) + ")", Min: leads[0], Max: leads[len(leads)-1]}
	bounds := []report.Marker{{Name: "bounds", At: p.Test.Elo0}, {At: p.Test.Elo1}}
	return []report.Panel{
		{Title: "Chance of passing", X: x, Y: report.Axis{Percent: true, Max: 1}, Series: []report.Series{power}, Markers: bounds},
		{Title: "Length", X: x, Y: report.Axis{Label: "Games", Max: 1.03 * slices.Max(band.High)}, Series: []report.Series{band, length}},
	}
}

// Chart is the picture to export. Either the analysis or the plan may be nil.
func Chart(a *match.Analysis, plan *match.Plan) report.Chart {
	var chart report.Chart
	if a != nil {
		chart.Title, chart.Panels = title(a), Panels(a)
		if len(chart.Panels) > 2 {
			chart.Panels = chart.Panels[:2]
		}
	}
	if plan != nil {
		chart.Panels = append(chart.Panels, PlanPanels(plan)...)
	}
	if a == nil {
		chart.Title = "A test of " + Bounds(plan.Test)
	}
	return chart
}
