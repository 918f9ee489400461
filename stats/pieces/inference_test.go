package pieces

import (
	"math"
	"strings"
	"testing"
)

var materialOnly = Plan{Models: []Model{Material}, Snapshots: []Snapshot{Random}}

// Habits that differ shrink the values a little, as any cause that a logit leaves out does. So
// the truth is what the fit comes to over all players, which is the mean of many such studies.
func TestClusteredIntervalsCoverWherePlayersHaveHabits(t *testing.T) {
	if testing.Short() {
		t.Skip("slow under the race detector")
	}
	const studies = 150
	var terms []Term
	truth := map[string]float64{}
	for seed := range uint64(studies) {
		for _, term := range fitOne(t, simulationOf(seed).withPlayers(150, 0, 60).games(t, 9000), Material).Terms[commonTerms:] {
			terms = append(terms, term)
			truth[term.Name] += term.Estimate / studies
		}
	}
	var clustered, plain, inPawns coverage
	for _, term := range terms {
		clustered.add(term.Value, truth[term.Name])
		plain.add(Value{Estimate: term.Estimate, StdError: term.StdError}, truth[term.Name])
		if term.Name != "pawn" && term.Pawns != nil {
			inPawns.add(*term.Pawns, truth[term.Name]/truth["pawn"])
		}
	}
	clustered.check(t, "clustered", 0.02)
	inPawns.check(t, "clustered, in pawns", 0.025)
	t.Logf("plain: %d of %d", plain.held, plain.all)
	if 100*plain.held > 85*plain.all {
		t.Errorf("the plain intervals cover %d times in %d, so the habits test nothing", plain.held, plain.all)
	}
}

func TestSimexRemovesMostOfTheBias(t *testing.T) {
	if testing.Short() {
		t.Skip("slow under the race detector")
	}
	const studies, noise = 40, 100
	plan := materialOnly
	plan.RatingNoise = noise
	var intervals coverage
	before, after := map[string]float64{}, map[string]float64{}
	for seed := range uint64(studies) {
		study := analyse(t, simulationOf(seed).withPlayers(1000, noise, 0).games(t, 8000), plan)
		if len(study.Fits) != 1 {
			t.Fatal(study.Failures)
		}
		for j, term := range study.Fits[0].Terms {
			intervals.add(term.Value, planted[term.Name])
			after[term.Name] += (term.Estimate/planted[term.Name] - 1) / studies
			before[term.Name] += (study.Fits[0].Simex.Steps[4].Estimates[j]/planted[term.Name] - 1) / studies
		}
	}
	intervals.check(t, "corrected", 0.03)
	for _, name := range []string{"elo", "rook", "queen"} {
		t.Logf("%s: a bias of %.1f%% becomes %.1f%%", name, 100*before[name], 100*after[name])
		if math.Abs(after[name]) > math.Abs(before[name])/4 {
			t.Errorf("%s keeps more than a quarter of its bias", name)
		}
	}
}

func TestSimexRefusesMoreNoiseThanTheGapsHold(t *testing.T) {
	plan := materialOnly
	plan.RatingNoise = 200
	if err := analyse(t, simulationOf(1).games(t, 2000), plan).Err(); err == nil || !strings.Contains(err.Error(), "can be corrected for up to 10") {
		t.Errorf("got %v", err)
	}
}

func TestAnswersCoverPlantedValues(t *testing.T) {
	if testing.Short() {
		t.Skip("slow under the race detector")
	}
	plan := materialOnly
	plan.RatingGap = 180
	var answers coverage
	for seed := range uint64(60) {
		s := simulationOf(seed)
		s.pair = 45
		q := analyse(t, s.games(t, 4000), plan).Questions
		answers.add(q.BishopPair.Value, 45)
		answers.add(*q.BishopPair.Pawns, 0.5)
		answers.add(q.BishopOverKnight.Value, 20)
		answers.add(q.Exchange.Value, 70)
		answers.add(*q.PawnsForGap, 2)
		for i, truth := range []float64{90, 180, 70, 120, 200, 330} {
			answers.add(q.Odds[i].Gap, truth)
		}
	}
	answers.check(t, "answers", 0.03)
}

func TestOnlyDisjointStudiesHaveDifferences(t *testing.T) {
	games, plan := simulationOf(1).games(t, 8000), materialOnly
	studyOf := func(change string) *Study {
		s, err := Selection{}.Change(change)
		if err != nil {
			t.Fatal(err)
		}
		plan.Filter = s.Filter
		return analyse(t, games, plan)
	}
	low, high := studyOf("rating=-1799"), studyOf("Rating = 1800+")
	a, b, got := low.Fits[0].Term("rook"), high.Fits[0].Term("rook"), Differences(low, high)[5]
	if got.Name != "rook" || got.Estimate != b.Estimate-a.Estimate || got.StdError != math.Hypot(a.StdError, b.StdError) {
		t.Errorf("%+v from %+v and %+v", got, a, b)
	}
	if got := Differences(low, studyOf("rating=1799-2500")); len(got) != 0 {
		t.Errorf("bands that overlap differ by %v", got)
	}
	for _, bad := range []string{"rating=", "rating=high", "rating=1900-1800", "variant=shogi", "time-control=slow", "atomic"} {
		if _, err := (Selection{}).Change(bad); err == nil {
			t.Errorf("%q was accepted", bad)
		}
	}
}
