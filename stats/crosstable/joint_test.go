package crosstable

import (
	"context"
	"errors"
	"math"
	"reflect"
	"testing"

	"chesslab/stats/elo"
)

func TestIntervalsCover(t *testing.T) {
	for name, c := range map[string]struct {
		events  int
		make    func(seed uint64) *invention
		options Options
	}{
		"club Swiss":   {100, func(seed uint64) *invention { return invent(seed, 40, 1500, 250, 100).swiss(5, 0.05) }, Options{}},
		"junior Swiss": {100, func(seed uint64) *invention { return invent(seed, 40, 1200, 250, 220).swiss(7, 0.05) }, Options{}},
		"junior Swiss, error known": {100, func(seed uint64) *invention { return invent(seed, 40, 1200, 250, 220).swiss(7, 0.05) },
			Options{PriorSD: 220}},
		"no ratings": {100, func(seed uint64) *invention { return invent(seed, 30, 1500, 280, 100).swiss(6, 0) },
			Options{IgnoreRatings: true}},
		"drawish engines": {300, func(seed uint64) *invention {
			v := invent(seed, 10, 3600, 40, 30)
			v.evenDraws = 0.88
			return v.allPlayAll().allPlayAll()
		}, Options{IgnoreRatings: true}},
	} {
		t.Run(name, func(t *testing.T) {
			var players, joint, advantage, draws float64
			var truth *invention
			for seed := range uint64(c.events) {
				truth = c.make(seed)
				fit := withJoint(t, truth.Section, c.options)
				var miss []elo.Rating
				for i, e := range fit.Ratings {
					miss = append(miss, truth.strength[i]-e.Value)
				}
				level := elo.Mean(miss)
				for i, e := range fit.Ratings {
					players++
					joint += oneIf(e.Low <= truth.strength[i]-level && truth.strength[i]-level <= e.High)
				}
				advantage += oneIf(fit.WhiteAdvantage.Low <= truth.advantage && truth.advantage <= fit.WhiteAdvantage.High)
				draws += fit.EvenDraws
			}
			t.Logf("ratings %.3f, White's advantage %.3f", joint/players, advantage/float64(c.events))
			if c.options.PriorSD > 0 {
				near(t, "coverage of the joint ratings", joint/players, 0.95, 0.01)
			}
			// Forty players say little of the ratings' error, so a fitted one errs either way.
			near(t, "coverage of the joint ratings", joint/players, 0.9575, 0.0225)
			near(t, "coverage of White's advantage", advantage/float64(c.events), 0.95, 0.05)
			near(t, "mean draw rate", draws/float64(c.events), truth.evenDraws, 0.05)
		})
	}
}

// Opponents' ratings are off here too, as they are in life.
func TestPerformanceIntervalsCover(t *testing.T) {
	var players, covered float64
	for seed := range uint64(60) {
		v := invent(seed, 40, 1500, 250, 100).swiss(7, 0.05)
		for i, st := range analyse(t, v.Section, Options{Level: 0.9}).Standings {
			players++
			covered += oneIf(st.Low <= v.strength[i] && v.strength[i] <= st.High)
		}
	}
	t.Logf("%.3f", covered/players)
	if covered/players < 0.9 {
		t.Errorf("90%% intervals cover %.1f%%", 100*covered/players)
	}
}

func TestPriorSDIsFitted(t *testing.T) {
	for _, drift := range []elo.Rating{60, 200} {
		near(t, "prior SD", withJoint(t, invent(1, 250, 1600, 250, drift).swiss(11, 0).Section, Options{}).PriorSD, drift, 25)
	}
	equal(t, "a given prior SD", withJoint(t, Sample().Sections[0], Options{PriorSD: 40}).PriorSD.Round(), 40)
}

func TestJointRatesUnconnectedGroupsAndPerfectScores(t *testing.T) {
	s := read(t, "White,Black,Result,WhiteElo,BlackElo\nAda,Bo,1-0,2000,1990\nBo,Ada,0-1,,\nCyd,Dov,1/2,1200,\nEsme,BYE,1-0,900,\n").Sections[0]
	fit := withJoint(t, s, Options{})
	ada, bo, cyd, esme, dov := fit.Ratings[0], fit.Ratings[1], fit.Ratings[2], fit.Ratings[3], fit.Ratings[4]
	near(t, "the pair's sum", ada.Value+bo.Value, 3990, 0.01)
	if !(ada.Value > 2000 && ada.Value < 2200 && ada.Low < 2000 && cyd.Value < dov.Value && dov.StdError > cyd.StdError && math.IsNaN(float64(esme.Value))) {
		t.Errorf("ratings: %+v", fit.Ratings)
	}
}

func TestResultsDependOnTheSeedAndNotOnThreads(t *testing.T) {
	s := invent(3, 300, 1600, 250, 100).swiss(5, 0).Section
	one, five := withLuck(t, s, Options{Threads: 1, Trials: 4000, Seed: 7}), withLuck(t, s, Options{Threads: 5, Trials: 4000, Seed: 7})
	if !reflect.DeepEqual(one.Joint, five.Joint) || !reflect.DeepEqual(one.Luck, five.Luck) {
		t.Error("one thread and five differ")
	}
	if other := withLuck(t, s, Options{Trials: 4000, Seed: 8}); reflect.DeepEqual(one.Luck, other.Luck) {
		t.Error("the seed changes nothing")
	}
}

func TestCancel(t *testing.T) {
	fitted, err := analyse(t, Sample().Sections[0], Options{Trials: maxTrials}).WithJoint(t.Context(), nil)
	if err != nil {
		t.Fatal(err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	_, err = fitted.WithLuck(ctx, nil)
	equal(t, "the simulation is cancelled", errors.Is(err, context.Canceled), true)
	_, err = analyse(t, fitted.Section, Options{}).WithJoint(ctx, nil)
	equal(t, "the fit is cancelled", errors.Is(err, context.Canceled), true)
}

// With equal ratings and no draws, three games are three coins.
func TestLuckOfThreeEquals(t *testing.T) {
	s := read(t, "No,Name,Rating,R1,R2,R3\n1,Ada,1500,W2,W3,U\n2,Bo,1500,L1,U,W3\n3,Cyd,1500,H,L1,L2\n").Sections[0]
	luck := withLuck(t, s, Options{Trials: 200_000}).Luck
	// Cyd's half point wins the two cycles as well as the two sweeps.
	for i, want := range []Chances{{0.25, 0.75, 0.25}, {0.75, 2.25, 0.25}, {1, 3, 0.5}} {
		near(t, "at least", luck.Players[i].AtLeast, want.AtLeast, 1e-12)
		near(t, "in field", luck.Players[i].InField, want.InField, 1e-12)
		near(t, "first", luck.Players[i].First, want.First, 0.005)
	}
	equal(t, "surprises", luck.Surprises, 0)
	equal(t, "as many", luck.AsManySurprises, 1)
}

// The simulated count of surprises must have the mean that is computed exactly.
func TestSimulatedSurprisesMatchTheExactMean(t *testing.T) {
	luck := withLuck(t, Sample().Sections[0], Options{Trials: 100_000}).Luck
	var mean, first float64
	for count, share := range luck.SurpriseCounts {
		mean += float64(count) * share
	}
	for _, p := range luck.Players {
		first += p.First
	}
	near(t, "mean surprises", mean, luck.ExpectedSurprises, 0.015)
	near(t, "first places", first, 1, 1e-9)
}
