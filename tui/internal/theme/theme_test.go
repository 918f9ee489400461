package theme

import (
	"math"
	"strconv"
	"testing"

	"github.com/muesli/termenv"

	"chesslab/stats/report"
)

// luminance follows WCAG 2.
func luminance(t *testing.T, colour string) (sum float64) {
	t.Helper()
	for i, weight := range []float64{0.2126, 0.7152, 0.0722} {
		value, err := strconv.ParseUint(colour[1+2*i:3+2*i], 16, 8)
		if err != nil {
			t.Fatal(err)
		}
		sum += weight * math.Pow((float64(value)/255+0.055)/1.055, 2.4)
	}
	return sum
}

func TestEveryToneIsLegibleOnItsBackground(t *testing.T) {
	for _, colours := range palette[report.Muted:] {
		for ink, paper := range map[string]string{colours.ink.dark: "#1e1e1e", colours.ink.light: "#ffffff"} {
			a, b := luminance(t, ink)+0.05, luminance(t, paper)+0.05
			if contrast := max(a/b, b/a); contrast < 4.5 {
				t.Errorf("%s on %s has a contrast of %.1f", ink, paper, contrast)
			}
		}
	}
}

func TestNoColourLeavesOnlyAttributes(t *testing.T) {
	th := New(termenv.Ascii, true, false)
	if th.Tone(report.Bad)+th.Wash(report.Bad)+th.Solid(report.Bad)+th.Background("#ff0000")+th.Muted != "" || th.Selected != Reverse {
		t.Errorf("%#v", th)
	}
}

func TestPaleShadesStayPaleIn256Colours(t *testing.T) {
	th := New(termenv.ANSI256, true, false)
	for colour, want := range map[string]string{"#3a2025": "235", "#1c2b42": "236", "#5f87d7": "68", "#ffffff": "231"} {
		if got := th.Background(colour); got != Style("\x1b[48;5;"+want+"m") {
			t.Errorf("%s gave %q, want %s", colour, got, want)
		}
	}
}

func TestGuessDark(t *testing.T) {
	for value, want := range map[string]bool{"": true, "15;0": true, "0;15": false, "0;default;7": false, "7;default": true} {
		if GuessDark(value) != want {
			t.Errorf("GuessDark(%q) is not %t", value, want)
		}
	}
}
