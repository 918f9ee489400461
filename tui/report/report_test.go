package report_test

import (
	"bytes"
	"encoding/xml"
	"errors"
	"image/png"
	"io"
	"math"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"chesslab/tui/report"
)

func TestCSVHoldsNoFormula(t *testing.T) {
	for text, want := range map[string]string{"=1+1": "'=1+1", "+A1": "'+A1", "-A1": "'-A1", "@SUM(A1)": "'@SUM(A1)", "Ada": "Ada"} {
		var out strings.Builder
		table := report.Table{Columns: []report.Column{{Key: "name"}, {Key: "gain"}}, Rows: [][]report.Cell{{report.Text(text), report.Int(-1)}}}
		if err := table.WriteCSV(&out); err != nil || out.String() != "name,gain\n"+want+",-1\n" {
			t.Errorf("%q, %v", out.String(), err)
		}
	}
}

func TestNumbersAlignOnThePointAndWideTextByCells(t *testing.T) {
	table := report.Table{Columns: make([]report.Column, 2), Rows: [][]report.Cell{
		{report.Text("王小明"), report.Float(1.25, 2)},
		{report.Text("Bo\x1b[2J"), report.Int(100)},
		{report.Text("Cy"), report.Float(-0.01, 1)},
	}}
	if got, want := table.String(), "王小明    1.25\nBo      100\nCy        0.0\n"; got != want {
		t.Errorf("got\n%swant\n%s", got, want)
	}
}

func TestJSONHasNullForWhatDoesNotApply(t *testing.T) {
	var out strings.Builder
	err := report.WriteJSONLine(&out, []report.Nullable{0.1, report.Nullable(math.NaN()), report.Nullable(math.Inf(1))})
	if err != nil || out.String() != "[0.1,null,null]\n" {
		t.Errorf("%q, %v", out.String(), err)
	}
}

func TestProgress(t *testing.T) {
	for want, p := range map[string]report.Progress{
		"reading  1,000 / 4,000 games  500/s  6 s left": {Done: 1000, Total: 4000, Unit: "games", Elapsed: 2 * time.Second},
		"reading  2.0 MB  1.0 MB/s  2 s so far":         {Done: 2e6, Unit: "bytes", Elapsed: 2 * time.Second},
		"reading  1 / 100  5 min left":                  {Done: 1, Total: 100, Elapsed: time.Second, Left: 5 * time.Minute},
	} {
		if p.Label = "reading"; p.String() != want {
			t.Errorf("got %q, want %q", p, want)
		}
	}
}

func TestAnAxisHoldsItsDataAndHasAScale(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		values := rapid.SliceOfN(rapid.Float64Range(-1e9, 1e9), 1, 5).Draw(t, "values")
		axis := report.Panel{Series: []report.Series{{X: values, Y: values}}}.Resolved().X
		ticks := axis.Ticks(rapid.IntRange(0, 12).Draw(t, "limit"))
		for _, tick := range ticks {
			values = append(values, tick.Value)
		}
		for _, v := range values {
			if at := axis.Position(v); !(at >= -1e-3 && at <= 1+1e-3) || len(ticks) < 2 {
				t.Fatalf("%g lies at %g on %+v with %v", v, at, axis, ticks)
			}
		}
	})
}

func everyShape(name string) report.Chart {
	values := []float64{1, 2, math.NaN(), 4}
	panel := report.Panel{Title: name, X: report.Axis{Label: name, Log: true}, Markers: []report.Marker{{Name: name, At: 1, To: 2, Range: true}}}
	for shape := report.Line; shape <= report.Forest; shape++ {
		panel.Series = append(panel.Series, report.Series{Name: name, Shape: shape, X: values, Y: values, Low: []float64{0, 1, 2, 3}, High: values})
	}
	return report.Chart{Title: name, Panels: []report.Panel{panel, {}, {Y: report.Axis{Categories: []string{name}}}}}
}

func TestPNG(t *testing.T) {
	var out bytes.Buffer
	if err := everyShape("Réti").WritePNG(&out); err != nil {
		t.Fatal(err)
	}
	if config, err := png.DecodeConfig(&out); err != nil || config.Width < 1000 {
		t.Errorf("%+v, %v", config, err)
	}
}

func TestPNGMarksCharactersThatItsFontLacks(t *testing.T) {
	var lacking, marked bytes.Buffer
	if err := errors.Join(everyShape("王 Łукаш").WritePNG(&lacking), everyShape("? Łукаш").WritePNG(&marked)); err != nil {
		t.Fatal(err)
	}
	if !bytes.Equal(lacking.Bytes(), marked.Bytes()) {
		t.Error("the images differ")
	}
}

func TestALongTitleIsCutShort(t *testing.T) {
	var out bytes.Buffer
	if err := (report.Chart{Title: strings.Repeat("word ", 500)}).WriteSVG(&out); err != nil {
		t.Fatal(err)
	}
	if words := strings.Count(out.String(), "word"); words < 10 || words > 20 || !strings.Contains(out.String(), "…") {
		t.Errorf("%d words", words)
	}
}

func TestSVGKeepsNamesAsText(t *testing.T) {
	const name = `<script>"A" & 王</script>`
	var out bytes.Buffer
	if err := everyShape(name + "\x00").WriteSVG(&out); err != nil {
		t.Fatal(err)
	}
	shown := 0
	for decoder := xml.NewDecoder(&out); ; {
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			t.Fatal(err)
		}
		if text, ok := token.(xml.CharData); ok && string(text) == name {
			shown++
		}
	}
	if shown != 5 {
		t.Errorf("the name is text %d times, not as both titles, the label, the legend and the category", shown)
	}
}
