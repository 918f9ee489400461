package plot

import (
	"math"

	"chesslab/engine/plain"
	"chesslab/tui/internal/look"
	"chesslab/tui/report"
)

// points draws a series of markers, with their intervals if they have any.
func (r *raster) points(s report.Series, style int) {
	for i, x := range s.X {
		if math.IsNaN(x + s.Y[i]) {
			continue
		}
		column, row := r.cell(x, s.Y[i])
		switch {
		case s.Shape == report.Points || math.IsNaN(s.Low[i]) || math.IsNaN(s.High[i]):
		case s.Shape == report.Forest:
			r.levelInterval(index(r.x.Position(s.Low[i]), r.width), index(r.x.Position(s.High[i]), r.width), row, s.Tone)
		default:
			top, bottom := index(r.down(s.High[i]), r.height), index(r.down(s.Low[i]), r.height)
			column = r.clearColumn(column, top, bottom, s.Tone)
			r.uprightInterval(column, top, bottom, s.Tone)
		}
		if under := r.at(column, row); under.eighths == 8 {
			r.keepBarBehind(under)
		}
		r.mark(column, row, glyph(r.theme, s.Shape, style), s.Tone)
		r.at(column, row).estimate = s.Shape != report.Points
		r.at(column, row).taken = true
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
	if column < 0 || column >= r.width {
		return column
	}
	for _, aside := range []int{column, column + 1, column - 1, column + 2, column - 2} {
		free := aside >= 0 && aside < r.width
		for row := max(top, 0); row <= min(bottom, r.height-1) && free; row++ {
			other := r.at(aside, row).errorBar
			free = other == report.Plain || other == tone
		}
		if free {
			return aside
		}
	}
	return column
}

// name writes a point's label beside it, wherever that hides least.
func (r *raster) name(grid *look.Grid, left, top int, s report.Series, point int, label string) {
	column, row := r.cell(s.X[point], s.Y[point])
	width := plain.Width(label)
	if width == 0 || r.at(column, row) == &r.outside {
		return
	}
	centred := max(min(column-width/2, r.width-width), 0)
	best, leastHidden := [2]int{}, math.MaxInt
	for _, place := range [][2]int{{column + 2, row}, {column - 1 - width, row}, {centred, row - 1}, {centred, row + 1}} {
		hidden := 0
		for x := place[0]; x < place[0]+width; x++ {
			switch under := r.at(x, place[1]); {
			case under == &r.outside:
				hidden += 1000
			case under.taken:
				hidden += 10
			case under.glyph != "" || under.dots != 0:
				hidden++
			}
		}
		if hidden < leastHidden {
			best, leastHidden = place, hidden
		}
	}
	if leastHidden >= 1000 {
		return
	}
	for x := -1; x <= width; x++ {
		r.at(best[0]+x, best[1]).taken = true
	}
	grid.Text(left+best[0], top+best[1], label, look.Pen{Fg: r.theme.Ink(s.Tone), Bg: r.at(best[0], best[1]).pen.Bg})
}
