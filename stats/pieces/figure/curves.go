package figure

import (
	"fmt"

	"chesslab/stats/pieces"
	"chesslab/stats/report"
)

// phases gives each spline model's column title and axis label.
var phases = map[pieces.Model][2]string{
	pieces.SplinePly:      {"Ply", "plies played"},
	pieces.SplineShare:    {"Share %", "share of the game played, %"},
	pieces.SplineMaterial: {"Material", "material on the board (78 at the start)"},
}

// curveRows is the number of points of a curve that its table shows.
const curveRows = 7

// Curves shows each piece's value through the game, from the fit of a spline model.
func Curves(fit *pieces.Fit, style Style) Figure {
	f := newFigure(fmt.Sprintf("%s-%s", fit.Model, fit.Snapshot), modelTitles[fit.Model]+", "+snapshotTitle(fit.Snapshot), &style, fit)
	if style.Split {
		f.Name += "-split"
	}
	phase := phases[fit.Model]
	f.Table.Columns = columns(phase[0])
	for _, curve := range fit.Curves {
		f.Table.Columns = append(f.Table.Columns, report.Column{Title: curve.Piece})
		band := report.Series{Name: curve.Piece, Shape: report.Band, Tone: tones[curve.Piece]}
		for _, point := range curve.Points {
			add(&band, point.At, style.pick(point.Value, point.Pawns))
		}
		if style.Split || f.Chart.Panels == nil {
			f.Chart.Panels = append(f.Chart.Panels, report.Panel{
				X: report.Axis{Label: phase[1]}, Y: report.Axis{Label: style.unit() + ", with 95% band"},
			})
		}
		panel := &f.Chart.Panels[len(f.Chart.Panels)-1]
		if style.Split {
			panel.Title, panel.X.Label, panel.Y.Label, band.Name = curve.Piece, phase[0], style.unit()+", 95%", ""
		}
		panel.Series = append(panel.Series, band, lineThrough(band))
	}
	if len(fit.Curves) == 0 {
		return f
	}
	points := len(fit.Curves[0].Points)
	rows := min(points, curveRows)
	for n := range rows {
		i := n * (points - 1) / max(rows-1, 1)
		row := []report.Cell{report.Float(fit.Curves[0].Points[i].At, 0)}
		for _, curve := range fit.Curves {
			row = append(row, style.cell(style.pick(curve.Points[i].Value, curve.Points[i].Pawns)))
		}
		f.Table.Rows = append(f.Table.Rows, row)
	}
	f.Table.Notes = style.notes(f.Table)
	return f
}
