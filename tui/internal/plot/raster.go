package plot

import (
	"math"

	"chesslab/engine/plain"
	"chesslab/tui/internal/look"
	"chesslab/tui/report"
)

// A Braille character is a grid of dots, each with its own bit.
const dotsAcross, dotsDown = 2, 4

var dotBits = [dotsDown][dotsAcross]rune{{0x01, 0x08}, {0x02, 0x10}, {0x04, 0x20}, {0x40, 0x80}}

// A spot is one cell of the plot. Dots, if any, hide the glyph.
type spot struct {
	glyph    string
	dots     rune
	pen      look.Pen
	eighths  int         // how much of the cell a bar fills
	solid    bool        // a bar without a pattern fills most of it
	errorBar report.Tone // of the upright error bar that crosses it, if any
	estimate bool        // it holds the middle of an interval
	taken    bool        // by a point or a name, which no other name should hide
}

// A raster collects the marks of a panel's series, cell by cell.
type raster struct {
	scales
	theme   *look.Theme
	spots   []spot
	outside spot // takes whatever falls off the plot
}

func newRaster(s scales, th *look.Theme) *raster {
	return &raster{scales: s, theme: th, spots: make([]spot, s.width*s.height)}
}

func (r *raster) at(column, row int) *spot {
	if column < 0 || column >= r.width || row < 0 || row >= r.height {
		return &r.outside
	}
	return &r.spots[row*r.width+column]
}

func (r *raster) mark(column, row int, glyph string, tone report.Tone) {
	s := r.at(column, row)
	s.glyph, s.dots, s.pen.Fg, s.pen.Faint = glyph, 0, r.theme.Ink(tone), false
}

// shade puts a pale colour behind a cell, or a pale glyph in it where there is no such colour.
func (r *raster) shade(column, row int, tone report.Tone) {
	s := r.at(column, row)
	if s.pen.Bg = r.theme.Wash(tone); s.pen.Bg == nil && s.glyph == "" && s.dots == 0 {
		r.mark(column, row, glyph(r.theme, report.Band, 0), tone)
		s.pen.Faint = true // or it would pass for a dotted line
	}
}

func (r *raster) paint(grid *look.Grid, left, top int, panel report.Panel) {
	for _, m := range panel.Markers {
		r.marker(m)
	}
	for i, s := range panel.Series {
		switch style := panel.Style(i); s.Shape {
		case report.Bars:
			r.bars(s, style)
		case report.Band:
			r.band(s)
		case report.Line:
			r.line(s, style)
		default:
			r.points(s, style)
		}
	}
	for i, s := range r.spots {
		if s.dots != 0 {
			s.glyph = string(0x2800 + s.dots)
		}
		if s.glyph != "" || s.pen.Bg != nil {
			grid.Set(left+i%r.width, top+i/r.width, s.glyph, s.pen)
		}
	}
	for _, s := range panel.Series {
		for i, label := range s.Labels {
			r.name(grid, left, top, s, i, plain.Line(label))
		}
	}
}

func (r *raster) marker(m report.Marker) {
	left, top := r.cell(m.At, m.At)
	right, bottom := r.cell(m.To, m.To)
	if m.Horizontal {
		left, right = 0, r.width-1
	} else {
		top, bottom = 0, r.height-1
	}
	for row := min(top, bottom); row <= max(top, bottom); row++ {
		for column := left; column <= right; column++ {
			if m.Range {
				r.shade(column, row, m.Tone)
			} else {
				r.mark(column, row, ruleGlyph(m), m.Tone)
			}
		}
	}
}

// bars fills the columns whose middles a bar covers, or the one that holds a
// thinner bar. Where bars share a column it shows the tallest.
func (r *raster) bars(s report.Series, style int) {
	heights := make(map[int]float64)
	for i, x := range s.X {
		if math.IsNaN(x + s.Y[i]) {
			continue
		}
		edge := func(x float64) int { return int(math.Round(onPlot(r.x.Position(x)) * float64(r.width))) }
		first, end := edge(x-s.Width/2), edge(x+s.Width/2)
		if first == end {
			first, _ = r.cell(x, 0)
			end = first + 1
		}
		if end-first >= 4 {
			end-- // wide bars have room for a gap
		}
		for column := first; column < end; column++ {
			if math.Abs(s.Y[i]) > math.Abs(heights[column]) {
				heights[column] = s.Y[i]
			}
		}
	}
	for column, y := range heights {
		r.bar(column, y, s.Tone, style)
	}
}

var eighths = []string{"▁", "▂", "▃", "▄", "▅", "▆", "▇"}

func (r *raster) bar(column int, y float64, tone report.Tone, style int) {
	level := func(y float64) float64 { return onPlot(r.y.Position(y)) * float64(r.height) }
	base, tip := math.Round(level(0)), level(y)
	if r.theme.Wash(tone) != nil && !r.theme.ASCII {
		style = 0
	}
	smooth := style == 0 && !r.theme.ASCII && tip > base
	for step := int(min(base, tip)); float64(step) < max(base, tip); step++ {
		row := r.height - 1 - step
		covered := min(max(base, tip), float64(step+1)) - max(min(base, tip), float64(step))
		eighth := int(math.Round(8 * covered))
		switch {
		case eighth == 8, !smooth && eighth >= 4:
			r.mark(column, row, glyph(r.theme, report.Bars, style), tone)
		case smooth && eighth > 0:
			r.mark(column, row, eighths[eighth-1], tone)
		case eighth > 0:
			r.mark(column, row, r.theme.Glyph("▁", "_"), tone)
		default:
			continue
		}
		s := r.at(column, row)
		s.pen.Fg, s.eighths, s.solid = r.theme.Solid(tone), eighth, smooth && eighth >= 4
	}
}

func (r *raster) band(s report.Series) {
	positions := make([]float64, len(s.X))
	for i, x := range s.X {
		positions[i] = r.x.Position(x)
	}
	for column := range r.width {
		middle := (float64(column) + 0.5) / float64(r.width)
		low, high := interpolate(positions, s.Low, middle), interpolate(positions, s.High, middle)
		if math.IsNaN(low) || math.IsNaN(high) {
			continue
		}
		for row := index(r.down(high), r.height); row <= index(r.down(low), r.height); row++ {
			r.shade(column, row, s.Tone)
		}
	}
}

func (r *raster) line(s report.Series, style int) {
	across, down := r.width*dotsAcross, r.height*dotsDown
	// Far-off points are drawn in to keep the number of steps bounded.
	bound := func(v float64) float64 { return min(max(v, -20), 20) }
	previousX, previousY := math.NaN(), math.NaN()
	for i := range s.X {
		x, y := bound(r.x.Position(s.X[i])), bound(r.down(s.Y[i]))
		if math.IsNaN(previousX + previousY) {
			previousX, previousY = x, y
		}
		steps := math.Ceil(max(math.Abs(x-previousX)*float64(across), math.Abs(y-previousY)*float64(down), 1))
		for step := 1.0; step <= steps; step++ {
			t := step / steps
			r.dot(index(previousX+t*(x-previousX), across), index(previousY+t*(y-previousY), down), s.Tone, style)
		}
		previousX, previousY = x, y
	}
}

func (r *raster) dot(x, y int, tone report.Tone, style int) {
	if x < 0 || y < 0 {
		return
	}
	column, row := x/dotsAcross, y/dotsDown
	if !dotted(r.theme, style) {
		r.mark(column, row, glyph(r.theme, report.Line, style), tone)
		return
	}
	s := r.at(column, row)
	// Dots replace the glyph. Over a bar they go on its colour, and never hide all of a low one.
	if s.eighths > 0 && s.eighths < 8 && row == r.height-1 {
		return
	}
	r.keepBarBehind(s)
	s.dots |= dotBits[y%dotsDown][x%dotsAcross]
	s.pen.Fg, s.pen.Faint = r.theme.Ink(tone), false
}

// keepBarBehind turns a bar into the background of what is drawn over it, which would otherwise leave a hole.
func (r *raster) keepBarBehind(s *spot) {
	if s.solid && r.theme.Rich() {
		s.pen.Bg = s.pen.Fg
	} else if s.solid {
		s.pen.Reverse = true
	}
	s.solid = false
}

// onPlot keeps a position between 0 and 1. One that an axis cannot place, such as a negative value on a logarithmic axis, is 0.
func onPlot(position float64) float64 {
	if math.IsNaN(position) {
		return 0
	}
	return min(max(position, 0), 1)
}
