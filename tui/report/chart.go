package report

import (
	"math"
	"slices"
)

// Chart is one or more panels in a grid.
type Chart struct {
	Title   string
	Panels  []Panel
	Columns int // panels side by side; 0 makes the grid about square
}

// Panel is one pair of axes and what is drawn on them, in order.
type Panel struct {
	Title   string
	X, Y    Axis
	Series  []Series
	Markers []Marker
}

// Shape is how a series is drawn.
type Shape uint8

// The shapes, with the fields of [Series] that each reads.
const (
	Line      Shape = iota // X, Y
	Points                 // X, Y
	Bars                   // X, Y, Width
	Band                   // X, and Low to High in y
	ErrorBars              // X, Y, and Low to High in y
	Forest                 // X, Y, and Low to High in x
)

// Series is a set of values drawn in one shape. Its slices have equal lengths,
// and a NaN leaves a gap. Series with the same name share a tone and a legend
// entry; one with no name has no entry, and the tone of the series before it.
type Series struct {
	Name            string
	Shape           Shape
	Tone            Tone
	X, Y, Low, High []float64
	Width           float64  // of a bar, in x; 0 means 1
	Labels          []string // if any, a name for each point, or "" for none
}

// Marker is a vertical rule at x = At, or a shaded range up to To if To > At
// and Range is set. A horizontal marker lies at y = At.
type Marker struct {
	Name       string
	At, To     float64
	Range      bool
	Horizontal bool
	Tone       Tone
}

// Grid returns the numbers of rows and columns of panels.
func (c Chart) Grid() (rows, columns int) {
	n := max(len(c.Panels), 1)
	columns = min(c.Columns, n)
	if columns <= 0 {
		columns = int(math.Ceil(math.Sqrt(float64(n))))
	}
	return (n + columns - 1) / columns, columns
}

// Resolved returns the panel with every default filled in: the ranges of both
// axes, the tones and the bar widths.
func (p Panel) Resolved() Panel {
	p.Series, p.Markers = slices.Clone(p.Series), slices.Clone(p.Markers)
	p.assignTones()
	var xs, ys []float64
	for i := range p.Series {
		s := &p.Series[i]
		xs, ys = append(xs, s.X...), append(ys, s.Y...)
		switch s.Shape {
		case Forest:
			xs = append(append(xs, s.Low...), s.High...)
		case Band, ErrorBars:
			ys = append(append(ys, s.Low...), s.High...)
		case Bars:
			if s.Width <= 0 {
				s.Width = 1
			}
			ys = append(ys, 0)
			for _, x := range s.X {
				xs = append(xs, x-s.Width/2, x+s.Width/2)
			}
		}
	}
	for i := range p.Markers {
		m := &p.Markers[i]
		if m.Tone == Plain {
			m.Tone = Muted
		}
		if !m.Range {
			m.To = m.At
		}
		if m.Horizontal {
			ys = append(ys, m.At, m.To)
		} else {
			xs = append(xs, m.At, m.To)
		}
	}
	p.X, p.Y = p.X.fitted(xs), p.Y.fitted(ys)
	return p
}

func (p Panel) assignTones() {
	palette := []Tone{Accent, Warn, Good, Violet, Bad, Teal}
	byName := make(map[string]Tone)
	for i := range p.Series {
		s := &p.Series[i]
		switch {
		case s.Tone != Plain:
		case s.Name == "" && i > 0:
			s.Tone = p.Series[i-1].Tone
		case byName[s.Name] != Plain:
			s.Tone = byName[s.Name]
		default:
			s.Tone = palette[len(byName)%len(palette)]
		}
		if s.Name != "" {
			byName[s.Name] = s.Tone
		}
	}
}

// Style numbers the series so that they differ by more than colour: series
// with the same tone get the same number, counted from 0 among those that look alike.
func (p Panel) Style(series int) int {
	look := func(shape Shape) Shape {
		if shape == ErrorBars || shape == Forest {
			return Points
		}
		return shape
	}
	var tones []Tone
	for _, s := range p.Series {
		if look(s.Shape) == look(p.Series[series].Shape) && !slices.Contains(tones, s.Tone) {
			tones = append(tones, s.Tone)
		}
	}
	return slices.Index(tones, p.Series[series].Tone)
}
