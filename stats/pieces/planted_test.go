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
	"chesslab/stats/pieces/internal/spill"
)

// planted gives the true value of each term, in Elo.
var planted = map[string]float64{"elo": 1, "tempo": 40, "pawn": 90, "knight": 120, "bishop": 140, "rook": 200, "queen": 330}

// A simulation makes up games whose results follow the planted values.
type simulation struct {
	*rand.Rand
	// spoil, if set, may change a position once the result is known.
	spoil func(counts *[allCounts]int, r result)
	// players, if any, are those who meet. Otherwise the games name nobody.
	players []player
	pair    float64 // the value of the bishop pair
}

// A player is stronger than the rating says by some amount, and gets more out of each difference by another.
type player struct {
	rating, hidden float64
	habits         [allCounts]float64
}

// withPlayers adds players whose ratings have errors, and whose habits differ, with these standard deviations.
func (s simulation) withPlayers(n int, noise, habits float64) simulation {
	for range n {
		p := player{hidden: noise * s.NormFloat64()}
		p.rating = 1800 + 150*s.NormFloat64() - p.hidden
		for i := range p.habits {
			p.habits[i] = habits * s.NormFloat64()
		}
		s.players = append(s.players, p)
	}
	return s
}

// seat gives a game two of the players, and returns what they add to White's lead.
func (s simulation) seat(g *game, counts [allCounts]int) (lead float64) {
	white := s.IntN(len(s.players))
	for side, i := range []int{white, (white + 1 + s.IntN(len(s.players)-1)) % len(s.players)} {
		p := &s.players[i]
		g.players[side], g.ratings[side] = identity(i+1), int16(math.Round(p.rating))
		lead += float64(1-2*side) * p.hidden
		for j, difference := range counts {
			lead += p.habits[j] * float64(difference)
		}
	}
	return lead
}

func simulationOf(seed uint64) simulation { return simulation{Rand: rand.New(rand.NewPCG(seed, 1))} }

func (s simulation) counts() (counts [allCounts]int, lead float64) {
	for i := range counts {
		counts[i] = [...]int{-1, 0, 0, 0, 1}[s.IntN(5)]
	}
	for i, c := range menCounts {
		lead += planted[c.name] * float64(counts[i])
	}
	return counts, lead
}

func pack(counts [allCounts]int) (f features) {
	for i, difference := range counts {
		f.set(slot(i), difference)
	}
	return f
}

func (s simulation) game() game {
	return game{id: identity(s.Uint64()), ratings: [2]int16{int16(1600 + s.IntN(400)), int16(1600 + s.IntN(400))}, plies: 80}
}

func (s simulation) fill(b *batch, games int) {
	for range games {
		g := s.game()
		counts, lead := s.counts()
		if s.players != nil {
			lead += s.seat(&g, counts)
		}
		f, pair := pack(counts), s.IntN(3)-1
		if s.Float64() < elo.Expected(elo.Rating(float64(g.ratings[0]-g.ratings[1])+planted["tempo"]+lead+s.pair*float64(pair)), 0) {
			g.result = whiteWon
		}
		if s.spoil != nil {
			s.spoil(&counts, g.result)
			f = pack(counts)
		}
		f.set(pairCount.slot, pair)
		f = f.snapshot(2+s.IntN(78), 10+s.IntN(68), false)
		b.add(board.Standard, g, new(details), []features{f, f, f, f})
	}
}

func (s simulation) games(t testing.TB, n int) *Games {
	return s.feed(newReader(t, ReadOptions{Snapshots: PublishedSnapshots(), NoOthers: true}), n)
}

func (s simulation) feed(r *Reader, n int) *Games {
	const batchSize = 4096
	for b := new(batch); n > 0; n -= batchSize {
		b.reset()
		s.fill(b, min(n, batchSize))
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
	if low, high := v.Best().Interval(0.95); low <= truth && truth <= high {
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
			e, lead, d := s.game(), 0.0, &details{history: history{{}}}
			e.result, e.plies = drawn, 0
			for e.result == drawn && e.plies < 80 {
				if e.plies > 0 && s.IntN(4) == 0 {
					var counts [allCounts]int
					counts, lead = s.counts()
					d.history = append(d.history, pack(counts).at(int(e.plies)))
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
			b.add(board.Standard, e, d, make([]features, 8))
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
	a := observed(t, sampleGames(t), Filter{MinPlies: 10, DropDraws: true}, SecondThird)
	rows, random := rowsOf(t, a.rows.rows), rand.New(rand.NewPCG(1, 1))
	measure := func() []Value {
		linear, err := a.fitLinear(t.Context(), menCounts)
		if err != nil {
			t.Fatal(err)
		}
		curved, err := a.fitSpline(t.Context(), SplineShare)
		if err != nil {
			t.Fatal(err)
		}
		points := curved.Curves[board.Rook].Points
		rook := points[slices.IndexFunc(points, func(p CurvePoint) bool { return p.At == 50 })]
		return []Value{*linear.Terms[commonTerms+board.Queen].Pawns, rook.Value, *rook.Pawns}
	}
	delta, resampled := measure(), make([][]float64, 3)
	for range 150 {
		again := spill.NewWriter[spill.Item[observation]](a.space)
		for range rows {
			again.Add(rows[random.IntN(len(rows))])
		}
		a.free()
		a.rows.rows, _ = again.Table() // it is in memory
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
