package diagram

import "github.com/charmbracelet/x/ansi"

// Look is what the terminal can show, and what the user has chosen.
type Look struct {
	Colours Colours
	Mono    bool // too few colours for squares: the men are letters
	ASCII   bool
	Dark    bool // the terminal's background
}

func (l Look) glyph(usual, ascii string) string {
	if l.ASCII {
		return ascii
	}
	return usual
}

// Colours names the colours of the plain squares: "green", "blue", or anything else for brown.
type Colours string

// A shade is 0xRRGGBB, or 0 for the terminal's own colour.
type shade uint32

func (s shade) color() ansi.Color {
	return ansi.RGBColor{R: uint8(s >> 16), G: uint8(s >> 8), B: uint8(s)}
}

// A pair is the shades of a dark square and of a light one. A cell holds two colours, which leaves
// none for an outline. So every square is a mid-tone, on which both armies have WCAG's contrast of 3 to 1.
type pair [2]shade

func (c Colours) squares() pair {
	switch c {
	case "green":
		return pair{0x4f7042, 0x849b66}
	case "blue":
		return pair{0x4a6785, 0x7f96ac}
	}
	return pair{0x8a5a2f, 0xb58a5f}
}

// inks are White's and Black's.
var inks = [2]shade{0xffffff, 0x080808}

// A Tint colours a square.
type Tint uint8

// The tints. They are stronger than any board's own colours.
const (
	NoTint Tint = iota
	Green
	Teal
	Blue
	Orange
	Red
	Violet
	Grey
	yellow
	scarlet
)

var tints = [...]pair{
	Green: {0x00872b, 0x10a83c}, Teal: {0x00807f, 0x00a3a0}, Blue: {0x1f66d6, 0x4590f5}, Orange: {0xc25400, 0xe56f00},
	Red: {0xc0344a, 0xe8566a}, Violet: {0x8a4fc8, 0xa878e6}, Grey: {0x6c6c6c, 0x8e8e8e},
	yellow: {0x8f8000, 0xa89500}, scarlet: {0xf01010, 0xf01010},
}
