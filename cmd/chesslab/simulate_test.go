package main

import (
	"encoding/json"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"chesslab/assets"
)

// simulated is the JSON that scripts rely on.
type simulated struct {
	Games       int
	Score       float64
	AvgOpponent float64 `json:"avg_opponent"`
	Performance *float64
	Intervals   []struct {
		Spread, Draws, Level float64
		Low, High            *float64
	}
	At struct {
		Rating, Mean, Sigma float64
		AtLeast             float64 `json:"p_at_least"`
		AtMost              float64 `json:"p_at_most"`
	}
}

func simulateJSON(t *testing.T, stdin string, args ...string) (s simulated) {
	t.Helper()
	got := chesslab(t, stdin, append([]string{"simulate", "--format", "json"}, args...)...)
	if err := json.Unmarshal([]byte(got.stdout), &s); err != nil || got.status != exitResult {
		t.Fatalf("%+v: %v", got, err)
	}
	return s
}

func TestSimulateEntrantsFromStandardInput(t *testing.T) {
	s := simulateJSON(t, assets.Computers2000(), "-", "--score", "108", "--draws", "60,50", "--spread", "0", "--level", "0.9")
	if s.Games != 168 || s.Score != 108 || math.Round(s.AvgOpponent) != 2419 || math.Round(*s.Performance) != 2542 || len(s.Intervals) != 2 {
		t.Fatalf("%+v", s)
	}
	if i := s.Intervals[1]; i.Draws != 50 || i.Level != 0.9 || math.Abs(*i.Low-2501.2) > 0.1 || math.Abs(*i.High-2582.1) > 0.1 {
		t.Errorf("%+v: %g to %g", i, *i.Low, *i.High)
	}
}

func TestSimulateAt(t *testing.T) {
	if at := simulateJSON(t, "", "--at", "2504").At; at.Rating != 2504 || math.Abs(at.Mean-100.662) > 5e-4 || math.Abs(at.AtMost-0.9591) > 5e-5 {
		t.Errorf("%+v", at)
	}
	trial := func(threads string) simulated {
		return simulateJSON(t, "", "--at", "2504", "--spread", "200", "--trials", "30000", "--seed", "9", "--threads", threads)
	}
	if one, five := trial("1").At, trial("5").At; one != five || math.Abs(one.AtLeast-0.05) > 0.005 {
		t.Errorf("%+v and %+v", one, five)
	}
}

func TestSimulateAPerfectScore(t *testing.T) {
	if s := simulateJSON(t, "", "--opponents", "+1500 +1600"); s.Performance != nil || s.Intervals[0].High != nil || s.Intervals[0].Low == nil {
		t.Errorf("%+v", s)
	}
	got := chesslab(t, "", "simulate", "--opponents", "1500,1600", "--score", "2", "--format", "csv")
	if lines := strings.Split(got.stdout, "\n"); lines[0] != "spread,draws,level,low,high" || !strings.HasSuffix(lines[1], ",") {
		t.Errorf("%+v", got)
	}
}

func TestSimulateRefusals(t *testing.T) {
	refuses(t, "simulate", map[string]outcome{
		"--draws 121":                   {stderr: "allows from 0 to 120", status: exitBadInput},
		"--draws 115":                   {stderr: "more than the model allows", status: exitBadInput},
		"--draws 60 --at 3000":          {stderr: "more than the model allows", status: exitBadInput},
		"--score 169":                   {stderr: "from 0 to 168", status: exitBadInput},
		"--opponents 1500":              {stderr: "add --score", status: exitBadInput},
		"missing.csv":                   {stderr: "missing.csv", status: exitBadInput},
		"-":                             {stderr: "empty", status: exitBadInput},
		"--level 95":                    {stderr: "such as 0.95", status: exitWrongUsage},
		"--spread NaN":                  {stderr: "spread must be", status: exitWrongUsage},
		"--trials 2000000000":           {stderr: "1,000,000,000", status: exitWrongUsage},
		"--method guess":                {stderr: "exact, simulate", status: exitWrongUsage},
		"--at 2500 --spread 0,200":      {stderr: "one hypothesis", status: exitWrongUsage},
		"--player Ada":                  {stderr: "needs a file", status: exitWrongUsage},
		"games.csv --opponents 1500":    {stderr: "not both", status: exitWrongUsage},
		"--plot chart.jpg":              {stderr: ".png or .svg", status: exitWrongUsage},
		"--format yaml":                 {stderr: "text, json, csv", status: exitWrongUsage},
		"--opponents 1500 --score much": {stderr: "not a score", status: exitWrongUsage},
	})
}

func TestSimulateNamesAFileWithoutGames(t *testing.T) {
	got := chesslab(t, "opponent_rating,result\nunr,1\n", "simulate", "-")
	if got.status != exitBadInput || !strings.Contains(got.stderr, "standard input: there is no game against a rated opponent") {
		t.Errorf("%+v", got)
	}
}

func TestPlotOverwritesOnlyWithForce(t *testing.T) {
	path := filepath.Join(t.TempDir(), "chart.svg")
	plot := func(args ...string) (outcome, string) {
		got := chesslab(t, "", append([]string{"simulate", "--spread", "0", "--plot", path}, args...)...)
		image, _ := os.ReadFile(path)
		return got, string(image)
	}
	if got, image := plot(); got.status != exitResult || !strings.Contains(image, "accepted") {
		t.Fatalf("%+v", got)
	}
	if got, image := plot("--at", "2504"); got.status != exitBadInput || !strings.Contains(got.stderr, "--force") || !strings.Contains(image, "accepted") {
		t.Errorf("%+v", got)
	}
	if got, image := plot("--at", "2504", "--force"); got.status != exitResult || !strings.Contains(image, "108 or more") {
		t.Errorf("%+v", got)
	}
}
