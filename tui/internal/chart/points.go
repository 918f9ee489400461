package chart

import (
	"math"

	"chesslab/stats/report"
)

// points draws a series of markers, with their intervals if they have any.
func (r *raster) points(s report.Series, style int) {
	for i, x := range s.X {
		if math.IsNaN(x + s.Y[i]) {
			continue
		}
		column, row := r.Cell(x, s.Y[i])
		switch {
		case s.Shape == report.Points || math.IsNaN(s.Low[i]) || math.IsNaN(s.High[i]):
		case s.Shape == report.Forest:
			r.levelInterval(index(r.x.Position(s.Low[i]), r.Area.W), index(r.x.Position(s.High[i]), r.Area.W), row, s.Tone)
		default:
			top, bottom := index(r.down(s.High[i]), r.Area.H), index(r.down(s.Low[i]), r.Area.H)
			column = r.clearColumn(column, top, bottom, s.Tone)
			r.uprightInterval(column, top, bottom, s.Tone)
		}
		if under := r.at(column, row); under.eighths == 8 {
			r.keepBarBehind(under)
		}
		r.mark(column, row, glyph(r.theme, s.Shape, style), s.Tone)
		r.at(column, row).estimate = s.Shape != report.Points
	}
}

// whisker draws one cell of an interval, unless that would hide an estimate.
func (r *raster) whisker(column, row int, glyph string, tone report.Tone) {
	if !r.at(column, row).estimate {
		r.mark(column, row, glyph, tone)
	}
}

func (r *raster) levelInterval(left, right, row int, tone report.Tone) {
	for column := left; column <= right; column++ {
		r.whisker(column, row, "─", tone)
	}
	r.whisker(left, row, r.theme.Glyph("├", "|"), tone)
	r.whisker(right, row, r.theme.Glyph("┤", "|"), tone)
}

func (r *raster) uprightInterval(column, top, bottom int, tone report.Tone) {
	for row := top; row <= bottom; row++ {
		r.whisker(column, row, "│", tone)
		r.at(column, row).errorBar = tone
	}
	r.whisker(column, top, r.theme.Glyph("┬", "|"), tone)
	r.whisker(column, bottom, r.theme.Glyph("┴", "|"), tone)
}

// clearColumn moves an error bar a step or two aside from those of other series that it would hide.
func (r *raster) clearColumn(column, top, bottom int, tone report.Tone) int {
	if column < 0 || column >= r.Area.W {
		return column
	}
	for _, aside := range []int{column, column + 1, column - 1, column + 2, column - 2} {
		free := aside >= 0 && aside < r.Area.W
		for row := max(top, 0); row <= min(bottom, r.Area.H-1) && free; row++ {
			other := r.at(aside, row).errorBar
			free = other == report.Plain || other == tone
		}
		if free {
			return aside
		}
	}
	return column
}
