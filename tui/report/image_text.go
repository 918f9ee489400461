package report

import (
	"slices"
	"strings"

	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"

	"chesslab/engine/plain"
)

// withText returns the chart with every piece of its text passed through change.
func (c Chart) withText(change func(string) string) Chart {
	c.Title, c.Panels = change(c.Title), slices.Clone(c.Panels)
	for i := range c.Panels {
		p := &c.Panels[i]
		p.Title, p.Series, p.Markers = change(p.Title), slices.Clone(p.Series), slices.Clone(p.Markers)
		for _, axis := range []*Axis{&p.X, &p.Y} {
			axis.Label, axis.Categories = change(axis.Label), slices.Clone(axis.Categories)
			for k, name := range axis.Categories {
				axis.Categories[k] = change(name)
			}
		}
		for k := range p.Series {
			s := &p.Series[k]
			s.Name, s.Labels = change(s.Name), slices.Clone(s.Labels)
			for point, label := range s.Labels {
				s.Labels[point] = change(label)
			}
		}
		for k := range p.Markers {
			p.Markers[k].Name = change(p.Markers[k].Name)
		}
	}
	return c
}

// inFont puts a question mark for each character that the built-in font lacks,
// which a PNG would drop without a trace. An SVG is drawn with its reader's fonts.
func inFont(s string) string {
	face := font.DefaultCache.Lookup(textStyle(10).Font, 10).Face
	return strings.Map(func(r rune) rune {
		if glyph, err := face.GlyphIndex(nil, r); err != nil || glyph == 0 {
			return '?'
		}
		return r
	}, plain.Line(s))
}

// fitted cuts s short if it is wider than width.
func fitted(s string, style text.Style, width vg.Length) string {
	for runes := []rune(s); style.Width(s) > width && len(runes) > 0; {
		runes = runes[:min(len(runes)-1, int(vg.Length(len(runes))*width/style.Width(s)))]
		s = string(runes) + "…"
	}
	return s
}
