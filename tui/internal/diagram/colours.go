package diagram

import (
	"image/color"

	"chesslab/tui/internal/look"
)

// A shade is 0xRRGGBB.
type shade uint32

// RGBA implements [color.Color].
func (s shade) RGBA() (r, g, b, a uint32) {
	return color.RGBA{R: uint8(s >> 16), G: uint8(s >> 8), B: uint8(s), A: 0xff}.RGBA()
}

// A pair is the shades of a dark square and of a light one. A cell holds two colours, which leaves none to
// outline a man. So every square is a mid-tone, on which both sides' men have WCAG's contrast of 3 to 1.
type pair [2]shade

var schemes = map[look.Scheme]pair{look.Brown: {0x8a5a2f, 0xb58a5f}, look.Green: {0x4f7042, 0x849b66}, look.Blue: {0x4a6785, 0x7f96ac}}

// coarseSchemes are among the fixed 256 colours. The nearest ones there would turn brown to olive and green to grey.
// Only a pale green has a darker one of its hue, and on that White's contrast is 2.4.
var coarseSchemes = map[look.Scheme]pair{look.Brown: {0x875f00, 0xaf875f}, look.Green: {0x5f875f, 0x87af87}, look.Blue: {0x005f87, 0x5f87af}}

func squares(th *look.Theme) pair {
	if th.Coarse() {
		return coarseSchemes[th.Board]
	}
	return schemes[th.Board]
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
	Red: {0xd02c48, 0xe8566a}, Violet: {0x8a4fc8, 0xa878e6}, Grey: {0x6c6c6c, 0x8e8e8e},
	yellow: {0x808000, 0x9a9a00}, scarlet: {0xf01010, 0xf01010},
}
