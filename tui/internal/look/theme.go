// Package look holds the app's theme, and lays out blocks of styled text.
package look

import (
	"image/color"

	"charm.land/lipgloss/v2"
	"github.com/charmbracelet/colorprofile"
	"github.com/charmbracelet/x/ansi"

	"chesslab/tui/report"
)

// Scheme names the colours of the board.
type Scheme string

// The board's colours.
const (
	Brown Scheme = "brown"
	Green Scheme = "green"
	Blue  Scheme = "blue"
)

// Theme is the look of the app. It changes with the settings and the terminal's
// background, so read it while drawing and keep nothing from it.
type Theme struct {
	Dark  bool // the background is dark
	ASCII bool // only ASCII will reach the terminal
	Board Scheme

	Title    lipgloss.Style // headings
	Muted    lipgloss.Style // labels, units and notes
	Faint    lipgloss.Style // borders and rules
	Accent   lipgloss.Style // keys, and whatever has focus
	Selected lipgloss.Style // the row under the cursor
	Active   lipgloss.Style // the tab, view or option that is chosen

	// A [Painter] for each style that every frame uses many times.
	PaintAccent, PaintColumn, paintFaint func(line string) string

	profile  colorprofile.Profile
	tones    [len(palette)]struct{ ink, solid, wash color.Color }
	inkCodes [len(palette)]string
}

// A shade is one colour on a dark background, on a light one, and among the 16 basic colours.
type shade struct{ dark, light, basic string }

var palette = [...]struct{ ink, solid, wash shade }{
	report.Plain:  {},
	report.Muted:  {shade{"#9399a8", "#626875", ""}, shade{"#5c6270", "#b9bec9", ""}, shade{"#262830", "#eeeff2", ""}},
	report.Accent: {shade{"#6cb0ff", "#1559bd", "4"}, shade{"#3a6db3", "#8db8f0", "4"}, shade{"#1c2b42", "#dfebfc", ""}},
	report.Good:   {shade{"#6fd08c", "#17752f", "2"}, shade{"#38864f", "#8ccf9f", "2"}, shade{"#1a3024", "#dff3e4", ""}},
	report.Bad:    {shade{"#ff7f7f", "#c4202c", "1"}, shade{"#c24f55", "#f09095", "1"}, shade{"#3a2025", "#fce4e4", ""}},
	report.Warn:   {shade{"#f0b95a", "#a35c00", "3"}, shade{"#a87b2c", "#ecc078", "3"}, shade{"#372d1a", "#fbeed5", ""}},
	report.Violet: {shade{"#c4a0ff", "#7442d0", "5"}, shade{"#7c5cb8", "#bda2ee", "5"}, shade{"#2d2542", "#eee6fc", ""}},
	report.Teal:   {shade{"#55d0d0", "#087880", "6"}, shade{"#2a8686", "#7fcccf", "6"}, shade{"#173234", "#dbf3f4", ""}},
}

// New returns the theme for a terminal with the given colours.
func New(profile colorprofile.Profile, dark, ascii bool) Theme {
	t := Theme{Dark: dark, ASCII: ascii, Board: Brown, profile: profile}
	for tone, shades := range palette {
		t.tones[tone].ink, t.tones[tone].solid, t.tones[tone].wash = t.pick(shades.ink), t.pick(shades.solid), t.pick(shades.wash)
		if ink := t.tones[tone].ink; ink != nil {
			t.inkCodes[tone] = ansi.Style{}.ForegroundColor(ink).String()
		}
	}
	plain := lipgloss.NewStyle()
	t.Title, t.Muted, t.Accent = plain.Bold(true), t.Tone(report.Muted), t.Tone(report.Accent).Bold(!t.Color())
	t.Faint, t.Selected, t.Active = plain.Faint(true), plain.Reverse(true), t.Title.Reverse(true)
	if t.Rich() {
		t.Faint = plain.Foreground(t.pick(shade{"#4b5060", "#b4b9c4", ""}))
		t.Selected = plain.Background(t.pick(shade{"#2a3a58", "#d3e3fb", ""}))
		t.Active = t.Title.Foreground(t.pick(shade{"#10141c", "#ffffff", ""})).Background(t.Ink(report.Accent))
	}
	t.PaintAccent, t.PaintColumn, t.paintFaint = Painter(t.Accent), Painter(t.Muted.Bold(true)), Painter(t.Faint)
	return t
}

func (t *Theme) pick(s shade) color.Color {
	name := s.light
	if !t.Rich() {
		name = s.basic
	} else if t.Dark {
		name = s.dark
	}
	if name == "" || !t.Color() {
		return nil
	}
	return t.nearest(lipgloss.Color(name))
}

// fixedColours are those of the 256 that a terminal's own scheme leaves alone.
var fixedColours = func() (colours color.Palette) {
	for i := 16; i < 256; i++ {
		colours = append(colours, lipgloss.ANSIColor(i))
	}
	return colours
}()

// nearest returns a colour that a terminal of 256 has. Bubble Tea's own choice turns quiet shades vivid.
func (t *Theme) nearest(c color.Color) color.Color {
	if !t.Coarse() {
		return c
	}
	return fixedColours.Convert(c)
}

// Color reports whether the terminal shows colour.
func (t *Theme) Color() bool { return t.profile >= colorprofile.ANSI }

// Rich reports whether the terminal has 256 colours or more.
func (t *Theme) Rich() bool { return t.profile >= colorprofile.ANSI256 }

// Coarse reports whether it has just 256.
func (t *Theme) Coarse() bool { return t.profile == colorprofile.ANSI256 }

// Tone returns the style of text in a tone.
func (t *Theme) Tone(tone report.Tone) lipgloss.Style {
	if ink := t.Ink(tone); ink != nil {
		return lipgloss.NewStyle().Foreground(ink)
	}
	return lipgloss.NewStyle()
}

// Toned is a quick [Theme.Tone] for one line, as for each of a table's cells.
func (t *Theme) Toned(tone report.Tone, line string) string {
	if t.inkCodes[tone] == "" {
		return line
	}
	return t.inkCodes[tone] + line + ansi.ResetStyle
}

// Ink returns a tone as the colour of text and lines, or nil.
func (t *Theme) Ink(tone report.Tone) color.Color { return t.tones[tone].ink }

// Solid returns a tone as the colour of a filled shape, against which inks stand out, or nil.
func (t *Theme) Solid(tone report.Tone) color.Color { return t.tones[tone].solid }

// Wash returns a tone as a pale background, or nil where there are too few colours.
func (t *Theme) Wash(tone report.Tone) color.Color { return t.tones[tone].wash }

// Glyph returns fancy, or its stand-in under --ascii.
func (t *Theme) Glyph(fancy, ascii string) string {
	if t.ASCII {
		return ascii
	}
	return fancy
}
