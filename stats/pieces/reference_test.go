package pieces

import (
	"encoding/json"
	"math"
	"os"
	"slices"
	"strings"
	"testing"

	"chesslab/assets"
	"chesslab/assets/testdata/refdata"
)

// compareWith checks the study against every fit in a JSON file.
func compareWith(t *testing.T, path string, study *Study) {
	t.Helper()
	data, err := os.ReadFile(path)
	var recorded struct{ Fits []Fit }
	if err != nil || json.Unmarshal(data, &recorded) != nil || len(recorded.Fits) == 0 {
		t.Fatalf("no fits in %s: %v", path, err)
	}
	fits := slices.Concat(study.Fits, study.ByRating)
	for _, want := range recorded.Fits {
		i := slices.IndexFunc(fits, func(f Fit) bool { return f.Subject == want.Subject })
		if i < 0 || fits[i].N != want.N || len(fits[i].Terms) != len(want.Terms) {
			t.Errorf("%v: no fit of %d terms to %d games", want.Subject, len(want.Terms), want.N)
			continue
		}
		for j, term := range want.Terms {
			got := fits[i].Terms[j]
			if got.Name != term.Name || math.Abs(got.Estimate-term.Estimate) > 1e-4 || math.Abs(got.StdError-term.StdError) > 1e-4 {
				t.Errorf("%v: %s is %v, want %s %v", want.Subject, got.Name, got.Value, term.Name, term.Value)
			}
			if term.Clustered != nil && math.Abs(got.Best().StdError / *term.Clustered - 1) > 1e-4 {
				t.Errorf("%v: %s has the clustered error %v, want %v", want.Subject, got.Name, got.Best().StdError, *term.Clustered)
			}
		}
	}
}

func readReference(t *testing.T, name string) *Games {
	t.Helper()
	r := newReader(t, ReadOptions{})
	if err := r.Read(t.Context(), refdata.Path(t, name)); err != nil {
		t.Fatal(err)
	}
	return r.Games(r.Commonest())
}

func TestLichessStandardGames(t *testing.T) {
	study := analyse(t, readReference(t, "games/lichess-standard.pgn.zst"),
		Plan{Filter: Filter{MinPlies: 10}, Models: []Model{Material, Passed}, Snapshots: []Snapshot{BeforeEnd(8)}})
	compareWith(t, refdata.Path(t, "games/lichess-standard.expected.json"), study)
	compareWith(t, "testdata/clustered.json", study)
	if study.GamesRead != 19_878 || study.PliesRead != 1_510_567 {
		t.Errorf("%d games, %d plies", study.GamesRead, study.PliesRead)
	}
}

func TestLichessVariantGames(t *testing.T) {
	for name, want := range map[string][2]int{
		"atomic.pgn": {63, 1669}, "antichess.pgn.zst": {3936, 193_332}, "chess960.pgn.zst": {466, 34_143}, "horde.pgn.zst": {25, 3422},
	} {
		games := readReference(t, "games/lichess-"+name)
		if !strings.HasPrefix(name, games.variant.String()) || [2]int{games.count, games.counts.plies} != want || games.read != games.count ||
			games.counts.overrun+games.counts.staleRights > 0 {
			t.Errorf("%s: %d %v games, %+v, %v", name, games.count, games.variant, games.counts, games.problems)
		}
	}
}

func TestSampleAgreesWithStatsmodels(t *testing.T) {
	study := analyse(t, sampleGames(t), Plan{Filter: PublishedFilter(), ByRating: true})
	compareWith(t, "testdata/statsmodels.json", study)
}

func TestSampleIsFitForUse(t *testing.T) {
	games := sampleGames(t)
	study := analyse(t, games, Plan{Filter: PublishedFilter(), Models: []Model{Material, Passed, Both}, Snapshots: games.Snapshots()})
	if size := len(assets.AtomicGames()); size > 3_000_000 || study.GamesRead < 10_000 || study.GamesUsed < 8000 {
		t.Errorf("%d bytes, %d games, %d used", size, study.GamesRead, study.GamesUsed)
	}
	if study.Variant != "atomic" || len(study.Failures)+len(study.Problems)+len(study.Warnings) > 0 {
		t.Error(study.Variant, study.Failures, study.Problems, study.Warnings)
	}
}
