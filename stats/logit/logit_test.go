package logit

import (
	"context"
	"encoding/json"
	"errors"
	"math"
	"math/rand/v2"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/interp"
	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/stat"
)

// designOf takes rows of a response, a weight and the values, of terms named a, b, c and so on.
func designOf(rows [][]float64) Design {
	return Design{Terms: strings.Split("abcdefgh"[:len(rows[0])-2], ""), Rows: len(rows), Fill: func(i int, row *Row) {
		row.Y, row.Weight = rows[i][0], rows[i][1]
		for j, value := range slices.Backward(rows[i][2:]) { // any order will do
			row.Set(j, value)
		}
	}}
}

func mustFit(t testing.TB, d Design) *Fit {
	t.Helper()
	fit, err := d.Fit(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	return fit
}

// simulate draws rows with a constant and normal values from the model beta.
func simulate(random *rand.Rand, n int, beta ...float64) [][]float64 {
	rows := make([][]float64, n)
	for i := range rows {
		rows[i] = []float64{0, 1, 1}
		for range beta[1:] {
			rows[i] = append(rows[i], random.NormFloat64())
		}
		if random.Float64() < 1/(1+math.Exp(-floats.Dot(beta, rows[i][2:]))) {
			rows[i][0] = 1
		}
	}
	return rows
}

func readFile(t *testing.T, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func TestAgreesWithStatsmodels(t *testing.T) {
	type answer struct{ Estimates, Errors, P []float64 }
	var recorded struct{ Plain, Weighted answer }
	if err := json.Unmarshal([]byte(readFile(t, "testdata/statsmodels.json")), &recorded); err != nil {
		t.Fatal(err)
	}
	var rows [][]float64
	for _, line := range strings.Fields(readFile(t, "testdata/rows.csv")) {
		var row []float64
		for field := range strings.SplitSeq(line, ",") {
			value, err := strconv.ParseFloat(field, 64)
			if err != nil {
				t.Fatal(err)
			}
			row = append(row, value)
		}
		rows = append(rows, row)
	}
	for _, want := range []answer{recorded.Weighted, recorded.Plain} {
		fit := mustFit(t, designOf(rows))
		for j := range fit.Coefficients {
			got := fit.Estimate(Term(j))
			if math.Abs(got.Value-want.Estimates[j]) > 1e-8 || math.Abs(got.StdError/want.Errors[j]-1) > 1e-5 ||
				math.Abs(got.P()/want.P[j]-1) > 1e-2 {
				t.Errorf("term %d: %+v, p %g; want %v, %v, %g", j, got, got.P(), want.Estimates[j], want.Errors[j], want.P[j])
			}
		}
		for _, row := range rows {
			row[1] = 1
		}
	}
}

func TestCasesGiveTheSameFitAsRows(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 5))
	const groups, size, unit = 20, 30, -0.5
	var rows [][]float64
	var cases []Case
	for i := range groups * size {
		c := Case{X: int16(random.IntN(600) - 300), HalvesWon: uint16(random.IntN(4)), HalvesLost: uint16(1 + random.IntN(4))}
		halves := float64(c.HalvesWon + c.HalvesLost)
		cases, rows = append(cases, c), append(rows, []float64{float64(c.HalvesWon) / halves, halves / 2, unit * float64(c.X), 1, float64(i / size)})
	}
	want := mustFit(t, designOf(rows))
	got := mustFit(t, Design{Terms: []string{"a", "b", "c"}, Rows: groups, Cases: cases, CaseUnit: unit, Fill: func(i int, row *Row) {
		row.From, row.To = i*size, (i+1)*size
		row.Set(1, 1)
		row.Set(2, float64(i))
	}})
	if !floats.EqualApprox(got.Coefficients, want.Coefficients, 1e-10) || !mat.EqualApprox(got.covariance, want.covariance, 1e-10) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestThreadsAndStartsDoNotMatter(t *testing.T) {
	d := designOf(simulate(rand.New(rand.NewPCG(1, 1)), 50_000, 0.2, 1))
	d.Threads = 1
	want := mustFit(t, d).Coefficients
	d.Threads = 7
	if got := mustFit(t, d).Coefficients; !slices.Equal(got, want) {
		t.Errorf("%v on seven threads, %v on one", got, want)
	}
	d.Rows = 500
	want = mustFit(t, d).Coefficients
	for _, d.Start = range [][]float64{{3, -4}, {900, 0}} {
		if got := mustFit(t, d).Coefficients; !floats.EqualApprox(got, want, 1e-9) {
			t.Errorf("%v from %v, want %v", got, d.Start, want)
		}
	}
}

func TestFailuresNameTheTerm(t *testing.T) {
	for want, spoil := range map[string]func(i int, row []float64){
		"c is zero throughout":          func(_ int, row []float64) { row[4] = 0 },
		"c cannot be told apart from a": func(_ int, row []float64) { row[4] = 7 },
		"c cannot be told apart from b": func(_ int, row []float64) { row[4] = 0.1 - 3*row[3] },
		"c " + ErrSeparation.Error():    func(_ int, row []float64) { row[4] = (row[0] - 0.5) * math.Abs(row[4]) },
		"b " + ErrSeparation.Error():    func(i int, row []float64) { row[3] = row[0] * float64(i%20/19) },
		"fewer observations than terms": func(i int, row []float64) { row[1] = float64(max(2-i, 0) & 1) },
	} {
		rows := simulate(rand.New(rand.NewPCG(2, 2)), 300, 0.2, 0.5, -0.5)
		for i, row := range rows {
			spoil(i, row)
		}
		if fit, err := designOf(rows).Fit(t.Context()); err == nil || err.Error() != want {
			t.Errorf("got %v, %v; want %q", fit, err, want)
		}
	}
}

func TestCancel(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := designOf(simulate(rand.New(rand.NewPCG(3, 3)), 100, 0, 1)).Fit(ctx); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestDeltaMethodAgreesWithBootstrap(t *testing.T) {
	if testing.Short() {
		t.Skip("slow under the race detector")
	}
	random := rand.New(rand.NewPCG(4, 4))
	rows := simulate(random, 2000, 0.2, 0.8, 1.5)
	sum := Sum{First: 1, Weights: []float64{2, -0.5}}
	var ratios, sums []float64
	for range 400 {
		again := make([][]float64, len(rows))
		for i := range again {
			again[i] = rows[random.IntN(len(rows))]
		}
		fit := mustFit(t, designOf(again))
		ratios = append(ratios, fit.Coefficients[2]/fit.Coefficients[1])
		sums = append(sums, 2*fit.Coefficients[1]-0.5*fit.Coefficients[2])
	}
	fit := mustFit(t, designOf(rows))
	for name, pair := range map[string][2]float64{
		"ratio": {fit.Ratio(Term(2), Term(1)).StdError, stat.StdDev(ratios, nil)},
		"sum":   {fit.Estimate(sum).StdError, stat.StdDev(sums, nil)},
	} {
		if math.Abs(pair[0]/pair[1]-1) > 0.1 {
			t.Errorf("%s: delta method %.4f, bootstrap %.4f", name, pair[0], pair[1])
		}
	}
}

func TestSplineIsTheNaturalCubic(t *testing.T) {
	knots, values := []float64{2, 5, 6, 14, 30}, []float64{1, -2, 0.5, 4, 3}
	spline, err := NewSpline(knots)
	var want interp.NaturalCubic
	if err := errors.Join(err, want.Fit(knots, values)); err != nil {
		t.Fatal(err)
	}
	for x := -10.0; x < 50; x += 0.25 {
		inside := min(max(x, 2), 30)
		line := want.Predict(inside) + (x-inside)*want.PredictDerivative(inside)
		if got := floats.Dot(spline.AppendBasis(nil, x), values); math.Abs(got-line) > 1e-9 {
			t.Fatalf("at %v: %v, want %v", x, got, line)
		}
	}
	for _, bad := range [][]float64{nil, {1}, {1, 1}, {2, 1}, {1, math.NaN()}} {
		if _, err := NewSpline(bad); err == nil {
			t.Errorf("knots %v were accepted", bad)
		}
	}
}
