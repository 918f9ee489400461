package look

import (
	"cmp"
	"image/color"

	"charm.land/lipgloss/v2"
	"github.com/charmbracelet/x/ansi"

	"chesslab/tui/report"
)

// Faded returns a line as it looks behind a dialog. Its colours move towards the
// background but stay apart, so that a board can still be read.
func (t *Theme) Faded(line string) string {
	if !t.Rich() {
		return t.paintFaint(ansi.Strip(line))
	}
	canvas := lipgloss.NewCanvas(Width(line), 1).Compose(lipgloss.NewLayer(line))
	for x := range canvas.Width() {
		if cell := canvas.CellAt(x, 0); cell.Width > 0 { // not the second half of a wide glyph
			cell.Style.Fg, cell.Style.Bg = t.fade(cmp.Or(cell.Style.Fg, t.Ink(report.Muted))), t.fade(cell.Style.Bg)
		}
	}
	return canvas.Render()
}

// fade returns the grey halfway between a colour and the background. Greys also look the same in 256 colours.
func (t *Theme) fade(c color.Color) color.Color {
	if c == nil {
		return nil
	}
	background := uint8(0xff)
	if t.Dark {
		background = 0x16
	}
	return color.Gray{Y: color.GrayModel.Convert(c).(color.Gray).Y/2 + background/2}
}
