// Package theme holds the app's colours, for dark, light and colourless terminals.
package theme

import (
	"strconv"
	"strings"

	"github.com/charmbracelet/lipgloss"
	"github.com/muesli/termenv"

	"chesslab/stats/report"
)

// Bubble Tea's init asks the terminal for its background colour, and waits five
// seconds if none answers. Go initialises ready packages in order of import path,
// so this runs first, as long as this package never imports Bubble Tea.
func init() { lipgloss.SetHasDarkBackground(true) }

// Style is a colour or attribute, as the escape sequences that turn it on.
// Styles combine with +, and the zero Style is plain text. A frame has
// thousands of styled cells, which is too many for lipgloss.Style.
type Style string

// Reset ends every style.
const Reset = "\x1b[0m"

// The attributes, which NO_COLOR leaves alone.
const (
	Bold      Style = "\x1b[1m"
	Underline Style = "\x1b[4m"
	Reverse   Style = "\x1b[7m"
)

// Render returns text in the style.
func (s Style) Render(text string) string {
	if s == "" || text == "" {
		return text
	}
	return string(s) + text + Reset
}

// Behind turns a text colour of 256 colours or more into the same colour as a
// background. Any other style gives none.
func (s Style) Behind() Style {
	if colour, ok := strings.CutPrefix(string(s), "\x1b[38;"); ok {
		return Style("\x1b[48;" + colour)
	}
	return ""
}

// Theme is the look of the app. It changes when the terminal reports its
// background, so read it while drawing and keep nothing from it.
type Theme struct {
	Dark  bool // the background is dark
	ASCII bool // only ASCII will reach the terminal

	Title    Style // headings
	Muted    Style // labels, units and notes
	Faint    Style // borders and rules
	Accent   Style // keys, and whatever has focus
	Selected Style // the background of the row under the cursor
	Active   Style // the tab or view that is showing

	profile termenv.Profile
	tones   [len(palette)]Style
	solids  [len(palette)]Style
	washes  [len(palette)]Style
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
func New(profile termenv.Profile, dark, ascii bool) Theme {
	t := Theme{Dark: dark, ASCII: ascii, profile: profile}
	for tone, colours := range palette {
		t.tones[tone] = t.Foreground(t.pick(colours.ink))
		t.solids[tone] = t.Foreground(t.pick(colours.solid))
		t.washes[tone] = t.Background(t.pick(colours.wash))
	}
	t.Title, t.Muted, t.Accent = Bold, t.tones[report.Muted], t.tones[report.Accent]
	t.Faint = t.Foreground(t.pick(shade{"#4b5060", "#b4b9c4", ""}))
	t.Selected, t.Active = Reverse, Reverse+Bold
	if profile == termenv.Ascii {
		t.Accent = Bold
	}
	if profile == termenv.TrueColor || profile == termenv.ANSI256 {
		t.Selected = t.Background(t.pick(shade{"#2a3a58", "#d3e3fb", ""}))
		t.Active = Bold + t.Foreground(t.pick(shade{"#10141c", "#ffffff", ""})) + t.Background(t.pick(palette[report.Accent].ink))
	}
	return t
}

// OnBackground returns the same theme for a dark or a light background.
func (t *Theme) OnBackground(dark bool) Theme { return New(t.profile, dark, t.ASCII) }

// Dimmed returns the theme for what lies under a dialog: faint, with nothing in focus.
func (t *Theme) Dimmed() *Theme {
	dim := *t
	dim.Title, dim.Muted, dim.Accent, dim.Active, dim.Selected = t.Faint, t.Faint, t.Faint, t.Faint, ""
	for tone := range palette {
		dim.tones[tone], dim.solids[tone], dim.washes[tone] = t.Faint, t.Faint, t.washes[report.Muted]
	}
	return &dim
}

func (t *Theme) pick(s shade) string {
	switch {
	case t.profile == termenv.ANSI:
		return s.basic
	case t.Dark:
		return s.dark
	default:
		return s.light
	}
}

// Color reports whether the terminal shows colour.
func (t *Theme) Color() bool { return t.profile != termenv.Ascii }

// Tone returns the text colour of a tone.
func (t *Theme) Tone(tone report.Tone) Style { return t.tones[tone] }

// Solid returns a tone as the colour of a filled shape, against which other tones stand out.
func (t *Theme) Solid(tone report.Tone) Style { return t.solids[tone] }

// Wash returns a tone as a pale background, or no style where there are too few colours.
func (t *Theme) Wash(tone report.Tone) Style { return t.washes[tone] }

// Foreground returns the nearest text colour to one such as "#b58863".
func (t *Theme) Foreground(colour string) Style { return t.sequence(colour, false) }

// Background is like [Theme.Foreground] for the colour behind the text.
func (t *Theme) Background(colour string) Style { return t.sequence(colour, true) }

func (t *Theme) sequence(colour string, background bool) Style {
	if colour == "" || !t.Color() {
		return ""
	}
	nearest := t.profile.Color(colour)
	if t.profile == termenv.ANSI256 && colour[0] == '#' {
		nearest = nearestOf256(termenv.ConvertToRGB(termenv.RGBColor(colour)).RGB255())
	}
	return Style(termenv.CSI + nearest.Sequence(background) + "m")
}

// nearestOf256 picks from xterm's colour cube and its ramp of greys. Termenv's
// own choice turns pale shades vivid or black.
func nearestOf256(r, g, b uint8) termenv.ANSI256Color {
	levels := [...]int{0, 95, 135, 175, 215, 255}
	cube, cubeError, greyError := 0, 0, 0
	grey := min(max(((int(r)+int(g)+int(b))/3-3)/10, 0), 23)
	for _, channel := range []int{int(r), int(g), int(b)} {
		level := 0
		for level < 5 && 2*channel > levels[level]+levels[level+1] {
			level++
		}
		cube = 6*cube + level
		cubeError += (channel - levels[level]) * (channel - levels[level])
		greyError += (channel - 8 - 10*grey) * (channel - 8 - 10*grey)
	}
	if greyError < cubeError {
		return termenv.ANSI256Color(232 + grey)
	}
	return termenv.ANSI256Color(16 + cube)
}

// Glyph returns fancy, or its stand-in under --ascii.
func (t *Theme) Glyph(fancy, ascii string) string {
	if t.ASCII {
		return ascii
	}
	return fancy
}

// GuessDark reads the COLORFGBG variable that some terminals set, such as
// "0;15". Without it the background is taken to be dark.
func GuessDark(colorFgBg string) bool {
	background, err := strconv.Atoi(colorFgBg[strings.LastIndexByte(colorFgBg, ';')+1:])
	return err != nil || background < 7 || background == 8
}
