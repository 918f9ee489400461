package match

import (
	"encoding/csv"
	"math"
	"os"
	"strconv"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"chesslab/assets/testdata/refdata"
)

func analyse(t testing.TB, source Source, options Options) *Analysis {
	t.Helper()
	a, err := Analyse(t.Context(), source, options)
	if err != nil {
		t.Fatal(err)
	}
	return a
}

// printedAs fails unless got rounds to the printed figure. An empty one was not published.
func printedAs[N ~float64](t *testing.T, name string, got N, printed string) {
	t.Helper()
	want, _ := strconv.ParseFloat(printed, 64)
	_, decimals, _ := strings.Cut(printed, ".")
	if printed != "" && !(math.Abs(float64(got)-want) <= 0.5*math.Pow10(-len(decimals))) {
		t.Errorf("%s is %v, printed as %s", name, got, printed)
	}
}

func testOf(model Model, elo0, elo1 float64) Test {
	return Test{Elo0: elo0, Elo1: elo1, Alpha: 0.05, Beta: 0.05, Model: model}
}

// The counts are those of brunocodutra/cinder's pull request 727.
func TestAPublishedMatch(t *testing.T) {
	counts := Counts{Results{816, 1328, 670}, Pairs{50, 287, 610, 387, 73}}
	a := analyse(t, counts, Options{Test: new(DefaultTest())})
	for printed, got := range map[string]float64{
		"18.04": float64(a.Elo), "8.23": float64(a.EloError), "28.19": a.NElo, "12.84": a.NEloError, "0.4335": a.DrawRatio,
		"1.36": a.PairsRatio, "0.87": a.WLPerDD, "2.966": a.Verdict.LLR, "4.360": a.Verdict.Other, "-2.944": a.Verdict.Lower,
	} {
		printedAs(t, "a figure", got, printed)
	}
	if a.Verdict.Decision != AcceptH1 || a.Verdict.Forecast != nil || a.Disagree {
		t.Errorf("%+v", a.Verdict)
	}
	byGames := Counts{Results: counts.Results}.Estimate()
	printedAs(t, "the error by games", byGames.EloError, "9.33")
	printedAs(t, "nElo by games", byGames.NElo, "24.87")
	oneSided, _ := DefaultTest().llr(Counts{Pairs: Pairs{4: 5550}}.histogram())
	printedAs(t, "the LLR of won pairs alone", oneSided, "111.80")

	counts.Results.Wins++
	if a := analyse(t, counts, Options{}); !a.Disagree || !math.IsNaN(a.WLPerDD) {
		t.Errorf("one win too many: %+v", a)
	}
}

func TestEveryPublishedCase(t *testing.T) {
	file, err := os.Open(refdata.Path(t, "ratings/match-cases.tsv"))
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	reader := csv.NewReader(file)
	reader.Comma = '\t'
	rows, err := reader.ReadAll()
	if err != nil || len(rows) < 50 {
		t.Fatal(len(rows), err)
	}
	for _, row := range rows[1:] {
		text, number := map[string]string{}, map[string]float64{}
		for i, column := range rows[0] {
			text[column] = row[i]
			number[column], _ = strconv.ParseFloat(row[i], 64)
		}
		t.Run(text["source"], func(t *testing.T) {
			counts := Counts{Results: Results{int(number["wins"]), int(number["draws"]), int(number["losses"])}}
			counts.Pairs, _ = ParsePairs(text["ptnml"])
			options := Options{Work: Work{Trials: 1}}
			if text["model"] != "" {
				options.Test = &Test{number["elo0"], number["elo1"], number["alpha"], number["beta"], Model(text["model"])}
			}
			a := analyse(t, counts, options)
			printedAs(t, "Elo", a.Elo, text["elo"])
			printedAs(t, "the draw ratio", 100*a.DrawRatio, text["draw_ratio"])
			if v := a.Verdict; v != nil {
				printedAs(t, "LLR", v.LLR, text["llr"])
				printedAs(t, "the lower limit", v.Lower, text["lower"])
				printedAs(t, "the upper limit", v.Upper, text["upper"])
			}
			if text["program"] == "cutechess" { // it has its own quantile and LOS
				return
			}
			printedAs(t, "the error", a.EloError, text["elo_err"])
			printedAs(t, "nElo", a.NElo, text["nelo"])
			printedAs(t, "nElo's error", a.NEloError, text["nelo_err"])
			printedAs(t, "LOS", 100*a.LOS, text["los"])
			printedAs(t, "the pairs ratio", a.PairsRatio, text["pairs_ratio"])
		})
	}
}

func TestUniformResultsHaveNoError(t *testing.T) {
	for _, counts := range []Counts{{Results: Results{Wins: 1}}, {Results: Results{Draws: 40}}, {Results: Results{Losses: 9}}, {Pairs: Pairs{3: 7}}} {
		if e := counts.Estimate(); !math.IsNaN(float64(e.EloError)) || !math.IsNaN(e.NElo) || !math.IsNaN(e.LOS) {
			t.Errorf("%v: %+v", counts, e)
		}
	}
	// A score of 0.05^(1/20) = 0.861 wins 20 games in a row once in 20 times.
	printedAs(t, "the sure lead", Counts{Results: Results{Wins: 20}}.Estimate().Certain, "316.6")
}

func drawCounts(t *rapid.T) Counts {
	count := rapid.OneOf(rapid.Just(0), rapid.IntRange(0, 5), rapid.IntRange(0, 100_000))
	c := Counts{Results: Results{count.Draw(t, "wins"), count.Draw(t, "draws") + 1, count.Draw(t, "losses")}}
	if rapid.Bool().Draw(t, "paired") {
		c.Pairs = Pairs(rapid.SliceOfN(count, 5, 5).Draw(t, "pairs"))
	}
	return c
}

func drawTest(t *rapid.T) Test {
	model := rapid.SampledFrom(Models()).Draw(t, "model")
	limit := rapid.SampledFrom([]int{10, int(model.limit())}).Draw(t, "limit")
	elo0 := rapid.IntRange(-limit, limit-1).Draw(t, "elo0")
	return testOf(model, float64(elo0), float64(rapid.IntRange(elo0+1, limit).Draw(t, "elo1")))
}

func TestTheOtherEngineHasTheOppositeLLR(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		c, test := drawCounts(t), drawTest(t)
		r, p := c.Results, c.Pairs
		mirror := Counts{Results{r.Losses, r.Draws, r.Wins}, Pairs{p[4], p[3], p[2], p[1], p[0]}}
		llr, _ := test.llr(test.units(c))
		opposite, _ := testOf(test.Model, -test.Elo1, -test.Elo0).llr(test.units(mirror))
		if !(math.Abs(llr+opposite) <= 1e-3*(1+math.Abs(llr))) {
			t.Fatalf("%v and %v", llr, opposite)
		}
	})
}

func TestTypedCounts(t *testing.T) {
	for text, want := range map[string]Counts{
		"[50, 287, 610, 387, 73]": {Pairs: Pairs{50, 287, 610, 387, 73}},
		"1 2 3 4 5":               {Pairs: Pairs{1, 2, 3, 4, 5}},
		"+816 -670 =1328":         {Results: Results{816, 1328, 670}},
		"+3=2":                    {Results: Results{3, 2, 0}},
	} {
		if got, err := ParseCounts(text); err != nil || got != want {
			t.Errorf("%s: %v, %v", text, got, err)
		}
	}
	for _, text := range []string{"", "816 670 1328", "+1 +2", "0 0 0 0 0", "1 2 3 4 -5", "1,2,3,4,x", "+99999999999999999999"} {
		if got, err := ParseCounts(text); err == nil {
			t.Errorf("%s: %v", text, got)
		}
	}
	for _, text := range []string{"5", "5,0", "1,1", "0,NaN", "0,201", "0 5 0.5 0.05", "0 5 0.05"} {
		if got, err := DefaultTest().Parse(text); err == nil {
			t.Errorf("%s: %v", text, got)
		}
	}
}

func FuzzTyped(f *testing.F) {
	for _, seed := range []string{"1,2,3,4,5", "+1 =2 -3", "<-1.75,0.25>", "0 5 0.05 0.1"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if counts, err := ParseCounts(text); err == nil && counts.Games() < 1 {
			t.Error(counts)
		}
		if test, err := DefaultTest().Parse(text); err == nil && !(test.Limits().Lower < 0 && test.Elo0 < test.Elo1) {
			t.Error(test)
		}
	})
}
