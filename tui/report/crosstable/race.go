package crosstable

import (
	"math"

	"chesslab/tui/report"
)

// racers is how many players a chart follows.
const racers = 5

// onePanel returns a chart without panels if there is nothing to draw.
func onePanel(title string, panel report.Panel) report.Chart {
	if len(panel.Series) == 0 {
		return report.Chart{}
	}
	return report.Chart{Title: title, Panels: []report.Panel{panel}}
}

// raceChart follows the leaders from round to round.
func (a Event) raceChart() report.Chart {
	panel := report.Panel{X: report.Axis{Label: "round", Whole: true}, Y: report.Axis{Label: "points over 50%"}}
	order, rounds := a.ByRank(), a.Section.FinishedRounds()
	for _, player := range order[:min(len(order), racers, racers*rounds)] {
		line := report.Series{Name: a.Section.Players[player].Label(), Y: a.OverEven(player)}
		for round := range line.Y {
			line.X = append(line.X, float64(round))
		}
		panel.Series = append(panel.Series, line)
	}
	return onePanel("The leaders, round by round", panel)
}

// RaceChart follows the five who are most over expectation from event to event.
func (s Season) RaceChart() report.Chart {
	panel := report.Panel{X: report.Axis{Label: "event", Whole: true}, Y: report.Axis{Label: "points over expectation so far"}}
	order := s.BySurplus()
	for _, member := range order[:min(len(order), racers)] {
		line := report.Series{Name: s.Tournament.Members[member].Name, X: []float64{0}, Y: []float64{0}}
		steps := make([]float64, len(s.Events))
		for _, seat := range s.Totals[member].Seats {
			if surplus := s.row(seat).VsExpected; !math.IsNaN(surplus) {
				steps[s.EventOf(seat)] = surplus
			}
		}
		for event, step := range steps {
			line.X, line.Y = append(line.X, float64(event+1)), append(line.Y, line.Y[event]+step)
		}
		panel.Series = append(panel.Series, line)
	}
	return onePanel("The top improvers, event by event", panel)
}

// Chart returns the members most over expectation, with their error bars.
func (s Season) Chart(most int) report.Chart {
	order := s.BySurplus()
	if len(order) == 0 {
		return report.Chart{}
	}
	bars := report.Series{Name: s.Event(0).level() + " range of luck", Shape: report.Forest, Tone: report.Accent}
	var axis report.Axis
	for line, member := range order[:min(len(order), most)] {
		total := &s.Totals[member]
		axis.Categories = append(axis.Categories, s.Tournament.Members[member].Name)
		bars.X, bars.Y = append(bars.X, total.VsExpected), append(bars.Y, float64(line))
		bars.Low, bars.High = append(bars.Low, total.VsExpected-total.Margin), append(bars.High, total.VsExpected+total.Margin)
	}
	return report.Chart{Title: "Points over expectation in the season", Panels: []report.Panel{{
		X: report.Axis{Label: "points over expectation"}, Y: axis, Series: []report.Series{bars}, Markers: []report.Marker{{Tone: report.Muted}},
	}}}
}
