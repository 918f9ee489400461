package report

import (
	"image/color"
	"math"
	"slices"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

var inks = [...]color.NRGBA{
	Plain:  {0x20, 0x20, 0x20, 0xff},
	Muted:  {0x80, 0x84, 0x90, 0xff},
	Accent: {0x1f, 0x63, 0xc6, 0xff},
	Good:   {0x1a, 0x7f, 0x37, 0xff},
	Bad:    {0xcf, 0x22, 0x2e, 0xff},
	Warn:   {0xd9, 0x7a, 0x00, 0xff},
	Violet: {0x82, 0x50, 0xdf, 0xff},
	Teal:   {0x0a, 0x8a, 0x92, 0xff},
}

var (
	dashes = [][]vg.Length{nil, {6, 3}, {2, 2}, {8, 2, 2, 2}, {10, 5}}
	glyphs = []draw.GlyphDrawer{draw.CircleGlyph{}, diamondGlyph{}, draw.PyramidGlyph{}, draw.BoxGlyph{}, draw.RingGlyph{}}
)

// diamondGlyph completes the markers of the screen. Gonum's crosses vanish on an error bar.
type diamondGlyph struct{}

// DrawGlyph implements draw.GlyphDrawer.
func (diamondGlyph) DrawGlyph(c *draw.Canvas, style draw.GlyphStyle, at vg.Point) {
	r := 1.3 * style.Radius
	c.FillPolygon(style.Color, []vg.Point{{X: at.X - r, Y: at.Y}, {X: at.X, Y: at.Y + r}, {X: at.X + r, Y: at.Y}, {X: at.X, Y: at.Y - r}})
}

func ink(tone Tone, opacity uint8) color.Color {
	c := inks[tone]
	c.A = opacity
	return c
}

// panelPlotter draws a resolved panel inside gonum/plot's axes.
type panelPlotter struct{ Panel }

// Plot implements plot.Plotter.
func (p panelPlotter) Plot(c draw.Canvas, _ *plot.Plot) {
	pen := pen{c, p.X, p.Y}
	grid := draw.LineStyle{Color: color.Gray{Y: 0xe6}, Width: 0.5}
	for _, tick := range p.X.Ticks(imageTicks) {
		pen.stroke(grid, pen.at(tick.Value, p.Y.Min), pen.at(tick.Value, p.Y.Max))
	}
	for _, tick := range p.Y.Ticks(imageTicks) {
		pen.stroke(grid, pen.at(p.X.Min, tick.Value), pen.at(p.X.Max, tick.Value))
	}
	for _, m := range p.Markers {
		pen.marker(m)
	}
	for i, s := range p.Series {
		pen.series(s, p.Style(i))
	}
	pen.nameLines(p.Panel)
	pen.namePoints(p.Panel)
}

// labelGap is the space between a point or a line and its name.
const labelGap = 6

func (p pen) label(at vg.Point, name string, tone Tone) {
	style := textStyle(10)
	style.Color, style.YAlign = inks[tone], draw.YCenter
	p.canvas.FillText(style, at, fitted(name, style, p.canvas.Size().X/2))
}

func (p pen) nameLines(panel Panel) {
	ends := panel.LineEnds()
	heights := make([]float64, len(ends))
	for i, end := range ends {
		heights[i] = float64(p.at(p.x.Max, end.Y).Y)
	}
	for i, y := range Spaced(heights, 12, float64(p.canvas.Min.Y), float64(p.canvas.Max.Y)) {
		s := panel.Series[ends[i].Series]
		p.label(vg.Point{X: p.canvas.Max.X + labelGap, Y: vg.Length(y)}, s.Name, s.Tone)
	}
}

// namePoints writes each label beside its point, and lower if another is there.
func (p pen) namePoints(panel Panel) {
	const lineHeight = 11
	var taken []vg.Rectangle
	for _, s := range panel.Series {
		for i, name := range s.Labels {
			at, width := p.at(s.X[i], s.Y[i]), textStyle(10).Width(name)
			if name == "" || !p.canvas.Contains(at) {
				continue
			}
			if at.X += labelGap; at.X+width > p.canvas.Max.X {
				at.X -= width + 2*labelGap
			}
			for slices.ContainsFunc(taken, func(r vg.Rectangle) bool {
				return at.X < r.Max.X && at.X+width > r.Min.X && at.Y > r.Min.Y && at.Y < r.Max.Y
			}) {
				at.Y -= lineHeight / 2.0
			}
			taken = append(taken, vg.Rectangle{Min: at.Sub(vg.Point{Y: lineHeight}), Max: at.Add(vg.Point{X: width, Y: lineHeight})})
			p.label(at, name, s.Tone)
		}
	}
}

// pen draws in data coordinates, clipped to its canvas.
type pen struct {
	canvas draw.Canvas
	x, y   Axis
}

func (p pen) at(x, y float64) vg.Point {
	up := p.y.Position(y)
	if len(p.y.Categories) > 0 {
		up = 1 - up
	}
	// Zero on a log axis lies at minus infinity, which cannot be clipped.
	bound := func(v float64) float64 { return min(max(v, -100), 100) }
	return vg.Point{X: p.canvas.X(bound(p.x.Position(x))), Y: p.canvas.Y(bound(up))}
}

func drawable(points ...vg.Point) bool {
	return !slices.ContainsFunc(points, func(p vg.Point) bool { return math.IsNaN(float64(p.X + p.Y)) })
}

func (p pen) stroke(style draw.LineStyle, points ...vg.Point) {
	if len(points) > 1 && drawable(points...) {
		p.canvas.StrokeLines(style, p.canvas.ClipLinesXY(points)...)
	}
}

func (p pen) fill(c color.Color, points ...vg.Point) {
	if len(points) > 2 && drawable(points...) {
		p.canvas.FillPolygon(c, p.canvas.ClipPolygonXY(points))
	}
}

func (p pen) box(c color.Color, x0, y0, x1, y1 float64) {
	p.fill(c, p.at(x0, y0), p.at(x1, y0), p.at(x1, y1), p.at(x0, y1))
}

func (p pen) marker(m Marker) {
	x0, y0, x1, y1 := m.At, p.y.Min, m.To, p.y.Max
	if m.Horizontal {
		x0, y0, x1, y1 = p.x.Min, m.At, p.x.Max, m.To
	}
	style := draw.LineStyle{Color: inks[m.Tone], Width: 1, Dashes: []vg.Length{4, 3}}
	switch {
	case m.Range:
		p.box(ink(m.Tone, 0x28), x0, y0, x1, y1)
	case m.Horizontal:
		p.stroke(style, p.at(x0, y0), p.at(x1, y0))
	default:
		p.stroke(style, p.at(x0, y0), p.at(x0, y1))
	}
}

func (p pen) series(s Series, style int) {
	line := draw.LineStyle{Color: inks[s.Tone], Width: 1.5}
	switch s.Shape {
	case Line:
		line.Dashes = dashes[style%len(dashes)]
		for _, run := range unbroken(s.X, s.Y) {
			p.stroke(line, p.path(s.X, s.Y, run)...)
		}
	case Band:
		for _, run := range unbroken(s.X, s.Low, s.High) {
			back := p.path(s.X, s.High, run)
			slices.Reverse(back)
			p.fill(ink(s.Tone, 0x38), append(p.path(s.X, s.Low, run), back...)...)
		}
	case Bars:
		for i, x := range s.X {
			p.box(ink(s.Tone, 0xa0), x-s.Width*0.45, 0, x+s.Width*0.45, s.Y[i])
		}
	case Points, ErrorBars, Forest:
		glyph := draw.GlyphStyle{Color: line.Color, Radius: 3, Shape: glyphs[style%len(glyphs)]}
		for i, x := range s.X {
			switch s.Shape {
			case ErrorBars:
				p.stroke(line, p.at(x, s.Low[i]), p.at(x, s.High[i]))
			case Forest:
				p.stroke(line, p.at(s.Low[i], s.Y[i]), p.at(s.High[i], s.Y[i]))
			}
			p.canvas.DrawGlyph(glyph, p.at(x, s.Y[i]))
		}
	}
}

func (p pen) path(xs, ys []float64, indices []int) []vg.Point {
	points := make([]vg.Point, len(indices))
	for n, i := range indices {
		points[n] = p.at(xs[i], ys[i])
	}
	return points
}

// unbroken returns the runs of indices at which no column is NaN.
func unbroken(columns ...[]float64) [][]int {
	runs := [][]int{nil}
	for i := range columns[0] {
		if slices.ContainsFunc(columns, func(column []float64) bool { return math.IsNaN(column[i]) }) {
			runs = append(runs, nil)
		} else {
			runs[len(runs)-1] = append(runs[len(runs)-1], i)
		}
	}
	return runs
}
