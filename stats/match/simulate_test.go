package match

import (
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"testing"

	"pgregory.net/rapid"
)

func near(t *testing.T, name string, got, want, within float64) {
	t.Helper()
	if !(math.Abs(got-want) <= within) {
		t.Errorf("%s is %.4g, want %.4g ± %.2g", name, got, want, within)
	}
}

func skipIfShort(t *testing.T) {
	if testing.Short() {
		t.Skip("slow under the race detector")
	}
}

func outlookAt(t *testing.T, test Test, truth histogram, trials int) Outlook {
	t.Helper()
	outlook, err := test.simulate(t.Context(), histogram{outcomes: truth.outcomes}, Work{Trials: trials, Seed: 1}, func(*rand.Rand) histogram { return truth })
	if err != nil {
		t.Fatal(err)
	}
	return outlook
}

// The true chances are made by hand, and the test's bounds are set to their strengths.
func TestTheErrorRatesHold(t *testing.T) {
	skipIfShort(t)
	level := histogram{[5]float64{0.02, 0.23, 0.5, 0.23, 0.02}, 5}
	better := histogram{[5]float64{0.019, 0.224, 0.5, 0.236, 0.021}, 5}
	const trials = 4000
	for model, lead := range map[Model]float64{Normalized: better.estimate().NElo, Logistic: float64(better.estimate().Elo)} {
		test := Test{Elo1: lead, Alpha: 0.05, Beta: 0.1, Model: model}
		falsePasses, falseFails := outlookAt(t, test, level, trials).Pass, 1-outlookAt(t, test, better, trials).Pass
		t.Logf("%s: alpha %.4f, beta %.4f", model, falsePasses, falseFails)
		near(t, "alpha", falsePasses, 0.05, 3*math.Sqrt(0.05*0.95/trials))
		near(t, "beta", falseFails, 0.1, 3*math.Sqrt(0.1*0.9/trials))
	}
}

func TestStridesGiveWhatSingleStepsDo(t *testing.T) {
	skipIfShort(t)
	test, truth := testOf(Logistic, 0, 30), histogram{[5]float64{0.04, 0.2, 0.45, 0.25, 0.06}, 5}
	const trials = 1000
	random := rand.New(rand.NewPCG(1, 2))
	var passed, games float64
	for range trials {
		counts, standing := histogram{outcomes: 5}, Standing{Decision: Continue}
		for standing.Decision == Continue {
			for i, n := range truth.draw(1, random) {
				counts.at[i] += n
			}
			standing = test.standing(counts)
		}
		if games += float64(standing.Games); standing.Decision == AcceptH1 {
			passed++
		}
	}
	quick := outlookAt(t, test, truth, 4*trials)
	near(t, "the chance of passing", quick.Pass, passed/trials, 0.05)
	near(t, "the mean length", quick.Mean, games/trials, 0.08*quick.Mean)
}

// With narrow bounds the LLR is Brownian motion, for which Wald gives both figures.
func TestAPlanAgreesWithWald(t *testing.T) {
	skipIfShort(t)
	const trials = 500
	test := DefaultTest()
	plan, err := test.Plan(t.Context(), Conditions{DrawRate: 0.8}, Work{Trials: trials, Seed: 1})
	if err != nil || len(plan.Cases) != 13 {
		t.Fatal(plan, err)
	}
	limit, width := test.Limits().Upper, 5/neloScale
	for _, c := range plan.Cases {
		h := (c.Lead - 2.5) / 2.5
		pass, games := 1/(1+math.Exp(-h*limit)), limit*limit/(width*width)
		if h != 0 {
			games = limit * (2*pass - 1) / (h * width * width / 2)
		}
		near(t, "nElo", c.NElo, c.Lead, 1e-6)
		near(t, "the chance of passing", c.Pass, pass, 0.005+3.5*math.Sqrt(pass*(1-pass)/trials))
		near(t, "the mean length", c.Mean, games, 0.12*games)
	}
}

// Were the strength taken as known, this match, which stands on the upper bound, would pass 97 times in 100.
func TestAForecastAllowsForDoubt(t *testing.T) {
	counts := Counts{Pairs: Pairs{50, 480, 1000, 520, 50}}
	forecast := func(work Work) Outlook {
		return *analyse(t, counts, Options{Test: new(testOf(Normalized, 0, 5.7)), Work: work}).Verdict.Forecast
	}
	one := forecast(Work{Trials: 500, Seed: 1, Threads: 1})
	near(t, "the chance of passing", one.Pass, 0.68, 0.065) // Wald's formula, integrated over the posterior
	if !(one.Short < one.Median && one.Median < one.Long) {
		t.Errorf("%+v", one)
	}
	if many := forecast(Work{Trials: 500, Seed: 1, Threads: 5}); many != one {
		t.Errorf("%+v with one thread, %+v with five", one, many)
	}
	if forecast(Work{Trials: 500, Seed: 2}) == one {
		t.Error("the seed changes nothing")
	}
}

func TestAForecastMovesOnlyAsFarAsTheGamesWarrant(t *testing.T) {
	options := Options{Test: new(DefaultTest()), Work: Work{Trials: 500}}
	if one := analyse(t, Counts{Results: Results{Wins: 1}}, options).Verdict.Forecast; math.Abs(one.Pass-0.5) > 0.07 || one.Median < 8000 {
		t.Errorf("after one win: %+v", one)
	}
	// An LLR of 1.14 in 234 games needs about 370 more at that pace.
	if far := analyse(t, Counts{Pairs: Pairs{9, 12, 29, 19, 48}}, options).Verdict.Forecast; far.Pass < 0.99 || math.Abs(far.Median-390) > 40 {
		t.Errorf("far beyond the bounds: %+v", far)
	}
}

func TestEverySimulationEnds(t *testing.T) {
	rapid.Check(t, func(r *rapid.T) {
		counts, test, work := drawCounts(r), drawTest(r), Work{Trials: 1}
		v := analyse(t, counts, Options{Test: &test, Work: work}).Verdict
		if math.IsNaN(v.LLR) || math.IsInf(v.LLR, 0) || v.Forecast != nil && !(v.Forecast.Median >= 1) {
			r.Fatalf("%+v", v)
		}
		plan, err := test.Plan(t.Context(), Conditions{Like: counts}, work)
		if err != nil || !(plan.Cases[0].Mean >= 1) {
			r.Fatal(plan, err)
		}
	})
}

func TestAPlanCanBeCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := DefaultTest().Plan(ctx, Conditions{}, Work{Trials: maxTrials}); !errors.Is(err, context.Canceled) {
		t.Error(err)
	}
}

func BenchmarkPlan(b *testing.B) {
	for b.Loop() {
		if _, err := DefaultTest().Plan(b.Context(), Conditions{DrawRate: DefaultDrawRate}, Work{}); err != nil {
			b.Fatal(err)
		}
	}
}

func BenchmarkForecast(b *testing.B) {
	for b.Loop() {
		analyse(b, Counts{Pairs: Pairs{50, 480, 1000, 520, 50}}, Options{Test: new(DefaultTest())})
	}
}
