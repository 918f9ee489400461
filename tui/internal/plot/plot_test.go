package plot

import (
	"math"
	"strings"
	"testing"

	"github.com/charmbracelet/x/ansi"
	"pgregory.net/rapid"

	"chesslab/engine/plain"
	"chesslab/tui/internal/apptest"
	"chesslab/tui/internal/look"
	"chesslab/tui/report"
)

func draw(terminal apptest.Look, width, height int, panel report.Panel) string {
	th := look.New(terminal.Profile, terminal.Dark, terminal.ASCII)
	text := ansi.Strip(Chart(&th, report.Chart{Panels: []report.Panel{panel}}, width, height))
	if th.ASCII {
		text = plain.ASCII(text)
	}
	var lines []string
	for line := range strings.SplitSeq(text, "\n") {
		lines = append(lines, strings.TrimRight(line, " "))
	}
	return "\n" + strings.Join(lines, "\n")
}

func TestBarsStandToScale(t *testing.T) {
	got := draw(apptest.Looks()[0], 11, 6, report.Panel{
		X: report.Axis{Min: -0.5, Max: 2.5}, Y: report.Axis{Max: 4},
		Series: []report.Series{{Shape: report.Bars, X: []float64{0, 1, 2}, Y: []float64{1, 4, 2.5}}},
	})
	if want := `
4┤   ███
 │   ███▄▄▄
2┤   ██████
 │█████████
0└─┬──┬──┬─
   0  1  2`; got != want {
		t.Errorf("got%s\nwant%s", got, want)
	}
}

func TestAForestPlotInASCII(t *testing.T) {
	got := draw(apptest.Looks()[3], 16, 4, report.Panel{
		X: report.Axis{Max: 10}, Y: report.Axis{Categories: []string{"pawn", "rook"}},
		Series: []report.Series{{Shape: report.Forest, X: []float64{2, 7}, Y: []float64{0, 1}, Low: []float64{0, 4}, High: []float64{4, 10}}},
	})
	if want := `
pawn+|-o-|
rook+    |--o--|
    ++----+----+
     0    5   10`; got != want {
		t.Errorf("got%s\nwant%s", got, want)
	}
}

func TestCategoriesNeverShareARow(t *testing.T) {
	got := draw(apptest.Looks()[0], 20, 4, report.Panel{
		X: report.Axis{Max: 10}, Y: report.Axis{Categories: []string{"pawn", "rook", "queen"}},
		Series: []report.Series{{Shape: report.Points, X: []float64{1, 5, 9}, Y: []float64{0, 1, 2}}},
	})
	if strings.Count(got, "●") != 2 || !strings.Contains(got, "pawn") || !strings.Contains(got, "rook") {
		t.Error(got)
	}
}

func TestIntervalsHideNoEstimate(t *testing.T) {
	for _, shape := range []report.Shape{report.ErrorBars, report.Forest} {
		panel := report.Panel{X: report.Axis{Max: 10}, Y: report.Axis{Max: 10}}
		for i, tone := range []report.Tone{report.Good, report.Warn, report.Bad} {
			x, y := 5.0, 3+2*float64(i)
			if shape == report.Forest {
				x, y = y, x
			}
			panel.Series = append(panel.Series,
				report.Series{Shape: shape, Tone: tone, X: []float64{x}, Y: []float64{y}, Low: []float64{0}, High: []float64{10}})
		}
		got := draw(apptest.Looks()[0], 30, 12, panel)
		if !strings.Contains(got, "●") || !strings.Contains(got, "◆") || !strings.Contains(got, "▲") ||
			shape == report.ErrorBars && strings.Count(got, "┴") != 3 {
			t.Error(got)
		}
	}
}

func TestLinesDifferWithoutColour(t *testing.T) {
	got := draw(apptest.Looks()[2], 40, 12, report.Panel{Series: []report.Series{
		{Name: "up", X: []float64{0, 1}, Y: []float64{0, 1}}, {Name: "down", X: []float64{0, 1}, Y: []float64{1, 0}},
	}})
	lines := strings.Split(got, "\n")
	if !strings.HasSuffix(lines[1]+lines[2], " up") && !strings.HasSuffix(lines[1], " up") || !strings.Contains(got, "+ down") || strings.Count(got, "+") < 20 {
		t.Error(got)
	}
}

func TestAnyValuesInAnySpace(t *testing.T) {
	value := rapid.OneOf(rapid.Float64Range(-5, 5), rapid.SampledFrom([]float64{math.NaN(), math.Inf(1), math.Inf(-1), 1e300, 0}))
	rapid.Check(t, func(t *rapid.T) {
		values := rapid.SliceOfN(value, 3, 3)
		panel := report.Panel{
			X: report.Axis{Log: rapid.Bool().Draw(t, "log x")}, Y: report.Axis{Log: rapid.Bool().Draw(t, "log y")},
			Markers: []report.Marker{{At: value.Draw(t, "at"), To: value.Draw(t, "to"), Range: true}},
			Series: []report.Series{{
				Shape: report.Shape(rapid.IntRange(0, int(report.Forest)).Draw(t, "shape")),
				X:     values.Draw(t, "x"), Y: values.Draw(t, "y"), Low: values.Draw(t, "low"), High: values.Draw(t, "high"),
			}},
		}
		height := rapid.IntRange(1, 20).Draw(t, "height")
		got := draw(rapid.SampledFrom(apptest.Looks()).Draw(t, "look"), rapid.IntRange(0, 60).Draw(t, "width"), height, panel)
		if strings.Count(got, "\n") != height || strings.Contains(got, "NaN") {
			t.Fatal(got)
		}
	})
}

func TestTicksAreEvenlySpaced(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		low := rapid.Float64Range(-3000, 3000).Draw(t, "low")
		high := low + rapid.Float64Range(0.01, 3000).Draw(t, "range")
		panel := report.Panel{Series: []report.Series{{Shape: report.Points, X: []float64{low, high}, Y: []float64{low, high}}}}
		got := draw(apptest.Looks()[0], rapid.IntRange(40, 200).Draw(t, "width"), rapid.IntRange(8, 50).Draw(t, "height"), panel)
		var rows, columns []int
		for row, line := range strings.Split(got, "\n") {
			for column, r := range []rune(line) {
				switch r {
				case '┤':
					rows = append(rows, row)
				case '┬':
					columns = append(columns, column)
				}
			}
		}
		for _, ticks := range [][]int{rows, columns} {
			for i := range ticks {
				if len(ticks) < 2 || ticks[i] != ticks[0]+i*(ticks[1]-ticks[0]) {
					t.Fatal(got)
				}
			}
		}
		if strings.Count(got, "●") != 2 {
			t.Fatal(got)
		}
	})
}

func TestNamesOnScreenAndInImages(t *testing.T) {
	panel := report.Panel{Series: []report.Series{
		{Shape: report.Points, X: []float64{0, 0.1, 10}, Y: []float64{5, 5, 9}, Labels: []string{"Ada", "王小明", "Réti\x1b[2J"}},
		{Name: "rook", X: []float64{0, 10}, Y: []float64{0, 2}}, {Name: "queen", X: []float64{0, 10}, Y: []float64{1, 2}},
	}}
	var image strings.Builder
	if err := (report.Chart{Panels: []report.Panel{panel}}).WriteSVG(&image); err != nil {
		t.Fatal(err)
	}
	for _, got := range []string{draw(apptest.Looks()[0], 50, 14, panel), image.String()} {
		for _, name := range []string{"Ada", "王小明", "Réti", "rook", "queen"} {
			if strings.Count(got, name) != 1 || strings.Contains(got, "\x1b") {
				t.Errorf("%s is not named once in %.2000s", name, got)
			}
		}
	}
}

func TestLinesThatEndInOneRowAreNamedInTheirOrder(t *testing.T) {
	line := func(name string, end float64) report.Series {
		return report.Series{Name: name, X: []float64{0, 1}, Y: []float64{100, end}}
	}
	got := draw(apptest.Looks()[0], 50, 14, report.Panel{Series: []report.Series{line("lower", 1), line("upper", 1.01)}})
	if upper := strings.Index(got, "upper"); upper < 0 || upper > strings.Index(got, "lower") {
		t.Errorf("the names are out of order:%s", got)
	}
}
