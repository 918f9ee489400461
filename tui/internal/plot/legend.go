package plot

import (
	"slices"

	"charm.land/lipgloss/v2"

	"chesslab/engine/plain"
	"chesslab/tui/internal/look"
	"chesslab/tui/report"
)

// glyph returns the character of a series. Series of one shape differ in it as well as in colour.
func glyph(th *look.Theme, shape report.Shape, style int) string {
	var choices string
	switch shape {
	case report.Bars:
		choices = th.Glyph("█▒░▓", "#:%=")
	case report.Band:
		choices = th.Glyph("·", ".")
	case report.Line:
		choices = "*+ox~="
	default:
		choices = th.Glyph("●◆▲■○◇", "o@^#x%")
	}
	runes := []rune(choices)
	return string(runes[style%len(runes)])
}

// dotted reports whether a line is drawn in Braille. Without colour such lines
// all look alike, so only the first is.
func dotted(th *look.Theme, style int) bool { return !th.ASCII && (th.Color() || style == 0) }

func swatch(th *look.Theme, s report.Series, style int) string {
	switch {
	case s.Shape == report.Line && dotted(th, style):
		return th.Toned(s.Tone, "⠒⠒")
	case s.Shape == report.Band:
		return shadeSwatch(th, s.Tone)
	case s.Shape == report.Bars && th.Wash(s.Tone) != nil && !th.ASCII:
		return lipgloss.NewStyle().Foreground(th.Solid(s.Tone)).Render("█")
	}
	return th.Toned(s.Tone, glyph(th, s.Shape, style))
}

func shadeSwatch(th *look.Theme, tone report.Tone) string {
	if th.Wash(tone) != nil {
		return lipgloss.NewStyle().Background(th.Wash(tone)).Render("  ")
	}
	return th.Toned(tone, glyph(th, report.Band, 0))
}

func ruleGlyph(m report.Marker) string {
	if m.Horizontal {
		return "╌"
	}
	return "┊"
}

// legendLines packs an entry for each name into lines of at most width cells, but for lines named at their ends.
func legendLines(th *look.Theme, panel report.Panel, ends []report.LineEnd, width int) []string {
	var names, entries []string
	for _, end := range ends {
		names = append(names, panel.Series[end.Series].Name)
	}
	add := func(name, swatch string) {
		if name != "" && !slices.Contains(names, name) {
			names, entries = append(names, name), append(entries, swatch+" "+th.Toned(report.Muted, plain.Line(name)))
		}
	}
	// Where a band and a line share a name, the line tells them apart better.
	for _, bands := range []bool{false, true} {
		for i, s := range panel.Series {
			if bands == (s.Shape == report.Band) {
				add(s.Name, swatch(th, s, panel.Style(i)))
			}
		}
	}
	for _, m := range panel.Markers {
		if m.Range {
			add(m.Name, shadeSwatch(th, m.Tone))
		} else {
			add(m.Name, th.Toned(m.Tone, ruleGlyph(m)))
		}
	}
	return look.Pack(entries, "  ", width)
}
