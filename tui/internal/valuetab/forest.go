package valuetab

import (
	"math"
	"slices"

	"chesslab/engine/plain"
	"chesslab/tui/internal/look"
	"chesslab/tui/report"
	piecereport "chesslab/tui/report/pieces"
)

// Error bars say nothing in less than the least width. To have the good one, they take the room of the columns that they repeat.
const leastBarsWidth, goodBarsWidth = 6, 18

// addBars gives each row of a figure's table its error bars, on the same line.
func (s *sheet) addBars(f piecereport.Figure) {
	s.table.Set(f.Table)
	if width, _ := s.table.Size(); s.width-boxWidth-width < goodBarsWidth {
		s.table.Set(f.Brief())
	}
	bars := forest{s.env.Theme, f.Chart.Panels[0].Resolved()}
	s.table.Trail = func(row, width int) string {
		switch {
		case width < leastBarsWidth:
			return ""
		case row < 0:
			return bars.ticks(width)
		}
		return bars.row(slices.Index(bars.panel.Y.Categories, f.Table.Cell(row, 0).String()), width)
	}
	s.axis = look.Spread("", bars.legend(), s.width-boxWidth)
}

// A forest draws a panel of error bars a line at a time.
type forest struct {
	th    *look.Theme
	panel report.Panel
}

func (f forest) column(x float64, width int) int {
	return int(math.Round(f.panel.X.Position(x) * float64(width-1)))
}

// marker tells two series apart without colour, as their chart does.
func (f forest) marker(series int) string {
	if series == 0 {
		return f.th.Glyph("●", "o")
	}
	return f.th.Glyph("◆", "x")
}

// legend gives the axis's label and, if there are several, the series' names.
func (f forest) legend() string {
	var legend string
	for i, s := range slices.Backward(f.panel.Series) {
		if len(f.panel.Series) > 1 {
			legend += f.th.Toned(s.Tone, f.marker(i)+" "+plain.Line(s.Name)) + "  "
		}
	}
	for _, marker := range f.panel.Markers {
		if marker.Name != "" {
			legend += f.th.Toned(marker.Tone, f.th.Glyph("┊ ", ": ")+marker.Name) + "  "
		}
	}
	return legend + f.th.Muted.Render(f.panel.X.Label)
}

func (f forest) ticks(width int) string {
	grid, free := look.NewGrid(width, 1), 0
	for _, tick := range f.panel.X.Ticks(max(width/8, 2)) {
		length := plain.Width(tick.Label)
		if x := min(max(f.column(tick.Value, width)-length/2, 0), width-length); x >= free {
			grid.Text(x, 0, tick.Label, look.Pen{Fg: f.th.Ink(report.Muted)})
			free = x + length + 1
		}
	}
	return grid.String()
}

// row draws every series' interval for one category, and then their estimates.
func (f forest) row(category, width int) string {
	if category < 0 {
		return "" // the rating gap, which is not on this scale
	}
	grid := look.NewGrid(width, 1)
	for _, marker := range f.panel.Markers {
		grid.Set(f.column(marker.At, width), 0, f.th.Glyph("┊", ":"), look.Pen{Fg: f.th.Ink(marker.Tone)})
	}
	for _, estimates := range []bool{false, true} {
		for n, s := range f.panel.Series {
			switch pen := (look.Pen{Fg: f.th.Ink(s.Tone)}); {
			case math.IsNaN(s.X[category]):
			case estimates:
				grid.Set(f.column(s.X[category], width), 0, f.marker(n), pen)
			default:
				for x := f.column(s.Low[category], width); x <= f.column(s.High[category], width); x++ {
					grid.Set(x, 0, f.th.Glyph("─", "-"), pen)
				}
			}
		}
	}
	return grid.String()
}
