package pieces_test

import (
	"context"
	"fmt"
	"io"
	"log"
	"math"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"

	"chesslab/assets"
	"chesslab/stats/pieces"
	piecereport "chesslab/tui/report/pieces"
)

var sampleStudy = sync.OnceValue(func() *pieces.Study {
	ctx := context.Background()
	reader, err := pieces.NewReader(pieces.ReadOptions{Seed: 1})
	if err != nil {
		log.Fatal(err)
	}
	if err := reader.ReadBytes(ctx, "sample", assets.AtomicGames()); err != nil {
		log.Fatal(err)
	}
	study, err := reader.Games(reader.Commonest()).Analyse(ctx, pieces.Plan{Filter: pieces.PublishedFilter(), ByRating: true, HeldOut: true, RatingGap: 100})
	if err != nil {
		log.Fatal(err)
	}
	return study
})

func ExampleSnapshots() {
	fmt.Print(piecereport.Snapshots(sampleStudy(), pieces.Material, piecereport.Style{}).Table)
	// Output:
	// Material by snapshot
	// Term        random        first      second        last
	// ------  ----------  -----------  ----------  ----------
	// tempo     4.3 ±3.4    5.9 ±3.2     2.4 ±3.4    3.0 ±3.6
	// pawn     37.8 ±4.1   44.1 ±6.7    51.5 ±3.8   28.9 ±3.5
	// knight   32.9 ±5.5   41.4 ±8.0    32.0 ±5.0   41.2 ±4.9
	// bishop   47.5 ±5.1   48.1 ±7.2    51.5 ±4.7   48.5 ±4.6
	// rook     91.7 ±5.7   71.4 ±9.5    82.5 ±5.3   91.8 ±4.7
	// queen   311.9 ±9.5  198.6 ±13.3  285.6 ±8.9  359.9 ±8.3
	// In Elo, with standard errors.
	// Too few players to cluster on: errors treat games as independent.
}

func TestEveryFigureDraws(t *testing.T) {
	for _, style := range []piecereport.Style{{Published: true}, {Pawns: true, Published: true, Split: true}} {
		var names []string
		for _, f := range piecereport.All(sampleStudy(), style) {
			if !piecereport.IsName(f.Name) || slices.Contains(names, f.Name) || len(f.Table.Rows) == 0 || len(f.Chart.Panels) == 0 {
				t.Errorf("%s is misnamed or empty", f.Name)
			}
			names = append(names, f.Name)
			if err := f.Chart.WriteSVG(io.Discard); err != nil || strings.Contains(f.Table.String(), "NaN") {
				t.Errorf("%s: %v\n%s", f.Name, err, f.Table)
			}
		}
		if len(names) != 19 {
			t.Errorf("%d figures: %v", len(names), names)
		}
	}
}

func TestForestShowsTheIntervals(t *testing.T) {
	study := sampleStudy()
	queen := study.Fits[0].Terms[6]
	for style, want := range map[piecereport.Style]pieces.Value{{}: queen.Value, {Pawns: true}: *queen.Pawns} {
		panel := piecereport.Coefficients(study, pieces.Material, style).Chart.Panels[0]
		s, i := panel.Series[0], slices.Index(panel.Y.Categories, "queen")
		if s.X[i] != want.Estimate || s.Y[i] != float64(i) || math.Abs((s.High[i]-s.Low[i])/want.StdError-2*1.959964) > 1e-5 {
			t.Errorf("%v in [%v, %v], want %+v", s.X[i], s.Low[i], s.High[i], want)
		}
	}
}

func TestRatingAxisNamesTheMinimumsThatWereFitted(t *testing.T) {
	panel := piecereport.ByRating(sampleStudy(), pieces.Material, piecereport.Style{}).Chart.Panels[0]
	if want := []string{"1700", "1800", "1900"}; !slices.Equal(panel.X.Categories, want) {
		t.Errorf("got %v, want %v", panel.X.Categories, want)
	}
}

func TestFallsBackToEloWithoutAClearPawn(t *testing.T) {
	study := sampleStudy()
	fit, err := study.Fit(pieces.Both, pieces.LastThird) // its pawn is worth 0.8 ± 4.8
	if err != nil {
		t.Fatal(err)
	}
	f := piecereport.Coefficients(&pieces.Study{Fits: []pieces.Fit{*fit}}, pieces.Both, piecereport.Style{Pawns: true})
	if chart := f.Image(study, "club games"); !strings.Contains(chart.Title, "no clear pawn value") ||
		chart.Panels[0].Title != "Atomic: club games" || math.IsNaN(f.Chart.Panels[0].Series[0].X[1]) {
		t.Errorf("%+v", chart)
	}
}

// The publication's own table of ratios is the check on the copied estimates.
func TestPublishedValuesInPawns(t *testing.T) {
	study := *sampleStudy()
	style := piecereport.Style{Pawns: true, Published: true}
	table := piecereport.Snapshots(&study, pieces.Material, style).Table
	for row, want := range map[int]string{2: "1.5", 3: "1.8", 4: "3.4", 5: "7.8"} {
		var got float64
		if _, err := fmt.Sscan(table.Cell(row, 2).String(), &got); err != nil || fmt.Sprintf("%.1f", got) != want {
			t.Errorf("%v: %v, want %s", table.Cell(row, 0), got, want)
		}
	}
	study.Variant = "standard"
	if text := piecereport.Coefficients(&study, pieces.Material, style).Table.String(); regexp.MustCompile("(?i)published").MatchString(text) {
		t.Errorf("Atomic figures beside standard chess:\n%s", text)
	}
}
