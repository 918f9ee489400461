package pieces

import (
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/stat"

	"chesslab/engine/board"
	"chesslab/stats/elo"
	"chesslab/stats/logit"
)

// planted gives the true value of each term, in Elo.
var planted = map[string]float64{"elo": 1, "tempo": 40, "pawn": 90, "knight": 120, "bishop": 140, "rook": 200, "queen": 330}

// A simulation makes up games whose results follow the planted values.
type simulation struct {
	*rand.Rand
	// spoil, if set, may change a position once the result is known.
	spoil func(counts *[allCounts]int, r result)
}

func simulationOf(seed uint64) simulation { return simulation{Rand: rand.New(rand.NewPCG(seed, 1))} }

func (s simulation) counts() (counts [allCounts]int, lead float64) {
	for i := range counts {
		counts[i] = [...]int{-1, 0, 0, 0, 1}[s.IntN(5)]
		lead += planted[countNames[i]] * float64(counts[i])
	}
	return counts, lead
}

func pack(counts [allCounts]int) (f features) {
	for i, difference := range counts {
		f |= differenceField(i, difference)
	}
	return f
}

func (s simulation) entry() entry {
	return entry{game: game{
		id: identity(s.Uint64()), ratings: [2]int16{int16(1600 + s.IntN(400)), int16(1600 + s.IntN(400))}, plies: 80,
	}}
}

func (s simulation) fill(b *batch, games int) {
	for range games {
		e := s.entry()
		counts, lead := s.counts()
		if s.Float64() < elo.Expected(elo.Rating(float64(e.ratings[0]-e.ratings[1])+planted["tempo"]+lead), 0) {
			e.result = whiteWon
		}
		if s.spoil != nil {
			s.spoil(&counts, e.result)
		}
		b.add(e)
		f := pack(counts) | plyField(2+s.IntN(78)) | leftField(10+s.IntN(68))
		for range 8 {
			b.snapshots = append(b.snapshots, f)
		}
	}
}

func (s simulation) games(t testing.TB, n int) *Games {
	r := newReader(t, ReadOptions{})
	for b := new(batch); n > 0; n -= pageSize {
		b.reset()
		s.fill(b, min(n, pageSize))
		r.commit("", b)
	}
	return r.Games(board.Standard)
}

func fitOne(t testing.TB, games *Games, model Model) *Fit {
	t.Helper()
	fit, err := analyse(t, games, Plan{Models: []Model{model}, Snapshots: []Snapshot{Random}}).Fit(model, Random)
	if err != nil {
		t.Fatal(err)
	}
	return fit
}

// A coverage counts the 95% intervals that hold the truth.
type coverage struct{ held, all int }

func (c *coverage) add(v Value, truth float64) {
	c.all++
	if low, high := (logit.Estimate{Value: v.Estimate, StdError: v.StdError}).Interval(0.95); low <= truth && truth <= high {
		c.held++
	}
}

func (c *coverage) check(t *testing.T, what string, slack float64) {
	t.Helper()
	share := float64(c.held) / float64(c.all)
	t.Logf("%s: %.1f%% of %d intervals", what, 100*share, c.all)
	if !(math.Abs(share-0.95) <= slack) {
		t.Errorf("%s: the intervals cover %.1f%% of the time", what, 100*share)
	}
}

func TestIntervalsCoverPlantedValues(t *testing.T) {
	if testing.Short() {
		t.Skip("slow under the race detector")
	}
	var inElo, inPawns, bands coverage
	for seed := range uint64(300) {
		games := simulationOf(seed).games(t, 3000)
		for _, term := range fitOne(t, games, Material).Terms {
			inElo.add(term.Value, planted[term.Name])
			if term.Pawns != nil && term.Name != "pawn" {
				inPawns.add(*term.Pawns, planted[term.Name]/planted["pawn"])
			}
		}
		for _, curve := range fitOne(t, games, SplinePly).Curves {
			bands.add(curve.Points[int(seed)%len(curve.Points)].Value, planted[curve.Piece])
		}
	}
	inElo.check(t, "Elo", 0.015)
	inPawns.check(t, "pawns", 0.025)
	bands.check(t, "spline bands", 0.02)
}

func TestSurvivalRecoversPlantedHazards(t *testing.T) {
	if testing.Short() {
		t.Skip("slow under the race detector")
	}
	const whiteBase, blackBase, damping = -500, -560, 0.5
	var terms coverage
	for seed := range uint64(60) {
		s, r, b := simulationOf(seed), newReader(t, ReadOptions{}), new(batch)
		for range 1500 {
			e, lead := s.entry(), 0.0
			e.result, e.plies, e.history = drawn, 0, history{0}
			for e.result == drawn && e.plies < 80 {
				if e.plies > 0 && s.IntN(4) == 0 {
					var counts [allCounts]int
					counts, lead = s.counts()
					e.history = append(e.history, pack(counts)&materialMask|plyField(int(e.plies)))
				}
				x := damping * (lead + float64(e.ratings[0]-e.ratings[1]))
				white, black := math.Exp(elo.Scale*(whiteBase+x)), math.Exp(elo.Scale*(blackBase-x))
				if u := s.Float64() * (1 + white + black); u < white {
					e.result, e.plies = whiteWon, e.plies-1
				} else if u < white+black {
					e.result = blackWon
				}
				e.plies += 2
			}
			b.add(e)
			b.snapshots = append(b.snapshots, make([]features, 8)...)
		}
		r.commit("", b)
		// The filter drops the shortest games, which must not bend the baseline.
		fit, err := analyse(t, r.Games(board.Standard), Plan{Filter: Filter{MinPlies: 10}, Models: []Model{Survival}}).Fit(Survival, "")
		if err != nil {
			t.Fatal(err)
		}
		for _, term := range fit.Terms {
			side, name, _ := strings.Cut(term.Name, ":")
			if strings.HasPrefix(name, "move@") {
				terms.add(term.Value, map[string]float64{"white": whiteBase, "black": blackBase}[side])
			} else {
				terms.add(term.Value, damping*planted[name])
			}
		}
	}
	terms.check(t, "survival", 0.025)
}

// The games are real snapshots here, and only the resampling is random.
func TestDeltaMethodAgreesWithBootstrap(t *testing.T) {
	if testing.Short() {
		t.Skip("slow under the race detector")
	}
	games := sampleGames(t)
	games.prepare()
	a := &analysis{sieve: games.sieve(Filter{MinPlies: 10, DropDraws: true})}
	rows, random := a.observe(nil, SecondThird), rand.New(rand.NewPCG(1, 1))
	knots := []float64{12, 40, 100}
	spline, err := logit.NewSpline(knots)
	if err != nil {
		t.Fatal(err)
	}
	measure := func() []Value {
		linear, err := a.fitLinear(t.Context(), Material)
		if err != nil {
			t.Fatal(err)
		}
		a.groupSpline(SplinePly)
		design, games := a.designFor(splineFormula(spline, knots), 0)
		curved, err := a.solve(t.Context(), design, games)
		if err != nil {
			t.Fatal(err)
		}
		rook := curvesOf(curved, spline, 55, 55)[board.Rook].Points[0]
		return []Value{*linear.Terms[commonTerms+board.Queen].Pawns, rook.Value, *rook.Pawns}
	}
	a.rows = slices.Clone(rows)
	delta, resampled := measure(), make([][]float64, 3)
	for range 200 {
		for i := range rows {
			a.rows[i] = rows[random.IntN(len(rows))]
		}
		for i, v := range measure() {
			resampled[i] = append(resampled[i], v.Estimate)
		}
	}
	for i, what := range []string{"queen in pawns", "rook's band", "rook's band in pawns"} {
		bootstrap := stat.StdDev(resampled[i], nil)
		t.Logf("%s: delta method %.3f, bootstrap %.3f", what, delta[i].StdError, bootstrap)
		if math.Abs(delta[i].StdError/bootstrap-1) > 0.15 {
			t.Errorf("%s: they differ by more than 15%%", what)
		}
	}
}

func TestHeldOutTestFavoursTheTrueModel(t *testing.T) {
	if testing.Short() {
		t.Skip("slow under the race detector")
	}
	var bins coverage
	for seed := range uint64(30) {
		study := analyse(t, simulationOf(seed).games(t, 15_000),
			Plan{Models: []Model{Material, Passed}, Snapshots: []Snapshot{Random}, HeldOut: true})
		truth, noise := study.Fits[0].HeldOut, study.Fits[1].HeldOut
		if math.Abs(float64(truth.N)-3000) > 200 || truth.Gain.Estimate < 10*truth.Gain.StdError || noise.Gain.Estimate > 0.003 {
			t.Errorf("material %+v, passed %+v", truth, noise)
		}
		// A calibrated model's loss is the entropy of its own forecasts.
		entropy := 0.0
		for _, bin := range truth.Calibration {
			entropy += float64(bin.N) / float64(truth.N) * stat.Entropy([]float64{bin.Predicted, 1 - bin.Predicted})
			bins.add(bin.Observed, bin.Predicted)
		}
		if math.Abs(entropy-truth.LogLoss) > 0.04 {
			t.Errorf("loss %v, entropy %v", truth.LogLoss, entropy)
		}
	}
	bins.check(t, "calibration", 0.04)
}

func TestHopelessFitsNameTheTerm(t *testing.T) {
	for want, spoil := range map[string]func(*[allCounts]int, result){
		"rook is zero throughout":                 func(c *[allCounts]int, _ result) { c[board.Rook] = 0 },
		"bishop cannot be told apart from knight": func(c *[allCounts]int, _ result) { c[board.Bishop] = -c[board.Knight] },
		"queen foretells the result perfectly":    func(c *[allCounts]int, r result) { c[board.Queen] *= c[board.Queen] * (int(r) - 1) },
	} {
		s := simulationOf(1)
		s.spoil = spoil
		study := analyse(t, s.games(t, 1000), Plan{Models: []Model{Material}})
		if err := study.Err(); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	study := analyse(t, simulationOf(1).games(t, 20), Plan{})
	if err := study.Err(); err == nil || !strings.Contains(err.Error(), "too few games: 20, and the 7 terms from elo to queen need 35") {
		t.Errorf("got %v", err)
	}
}

func TestNoHugeNumberIsShown(t *testing.T) {
	if testing.Short() {
		t.Skip("slow under the race detector")
	}
	fitted := 0
	for seed := range uint64(150) {
		study := analyse(t, simulationOf(seed).games(t, 30+int(seed)), Plan{Snapshots: []Snapshot{Random}, ByRating: true, HeldOut: true})
		for _, fit := range slices.Concat(study.Fits, study.ByRating) {
			fitted++
			for _, term := range fit.Terms {
				if !(math.Abs(term.Estimate) < 2000 && term.StdError <= maxStdError) {
					t.Errorf("seed %d, %s: %+v", seed, fit.Model, term)
				}
			}
		}
	}
	if fitted < 500 {
		t.Errorf("only %d fits", fitted)
	}
}
