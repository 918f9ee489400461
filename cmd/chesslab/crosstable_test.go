package main

import (
	"encoding/csv"
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

const clubNight = `No,Name,Rating,R1,R2,R3,Pts
1,Ada,1900,W4,D2,L3,1.5
2,Bo,1750,W3,D1,W4,2.5
3,=Cyd,1600,L2,W4,W1,2
4,Dov,,L1,L3,L2,1`

func TestCrosstablePrints(t *testing.T) {
	for args, wants := range map[string][]string{
		"":                                 {"made-up sample", "W22", "All against all", "Most improved", "+3.61"},
		"--section masters --top 1":        {"Masters", "Ada Rookholm"},
		"--player nils --simulate":         {"Nils Checkholm", "(95%: ", "By luck", "Opponent"},
		"- --table tiebreaks --rules 2024": {"by points, DE, Wins, SB, Koya", "rules of 2024"},
		"- --table joint,luck --level 0.9": {"90% interval", "20,000 simulated events"},
		"- --ignore-ratings --seed 2":      {"from the field's mean", "simulated events"},
		"- --k 40":                         {"K = 40", "1858"},
		"- --system uschess --bonus 12":    {"bonus 12"},
		"- --ignore-ratings --player bo":   {"vs field     +"},
		"- --bonus 14":                     {"bonus 14"},
		"--k 30":                           {"K = 30"},
		"- --table matrix --ascii":         {"All against all"},
		"- --table published --format csv": {"player_id,player,state,pre_rating,post_rating,total_points,opponent_ids,", "\n2,Bo,,1750,,2.5,3 1 4,1750,"},
		"- --player bo --format csv":       {"round,colour,opponent,", "\n1,,'=Cyd,1600,"},
	} {
		got := chesslab(t, clubNight, append([]string{"crosstable"}, strings.Fields(args)...)...)
		for _, want := range wants {
			if got.status != exitResult || !strings.Contains(got.stdout, want) {
				t.Errorf("%s: want %q in %+v", args, want, got)
			}
		}
	}
}

func TestCrosstableFromAURLAsJSONAndCSV(t *testing.T) {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { _, _ = w.Write([]byte(clubNight)) }))
	defer server.Close()

	got := chesslab(t, "", "crosstable", server.URL, "--format", "json", "--simulate")
	var result struct {
		Problems []struct{ Line int }
		Sections []struct {
			Players []struct {
				Rating, Expected *float64
				TieBreaks        map[string]*float64
				Joint            struct{ Low, High float64 }
			}
		}
	}
	if err := json.Unmarshal([]byte(got.stdout), &result); err != nil {
		t.Fatal(err, got)
	}
	bo, dov := result.Sections[0].Players[1], result.Sections[0].Players[3]
	if *bo.Expected != 1 || *bo.TieBreaks["sonneborn_berger"] != 2.75 || dov.Rating != nil || dov.Joint.Low >= dov.Joint.High {
		t.Errorf("Bo %+v, Dov %+v", bo, dov)
	}
	if result.Problems[0].Line != 5 || !strings.Contains(got.stderr, "line 5: number 4 has a total of 1") {
		t.Errorf("problems %+v, warnings %q", result.Problems, got.stderr)
	}

	rows, err := csv.NewReader(strings.NewReader(chesslab(t, "", "crosstable", "--format", "csv").stdout)).ReadAll()
	if err != nil || len(rows) != 1+48+10 || rows[0][0] != "section" || rows[58][0] != "Masters" {
		t.Errorf("%d rows, error %v", len(rows), err)
	}
}

func TestCrosstablePlots(t *testing.T) {
	path := filepath.Join(t.TempDir(), "chart.svg")
	for _, step := range []struct {
		stdin, args, want string
		status            int
	}{
		{clubNight, "- --player bo", "pair number", exitResult},
		{clubNight, "- --table joint", "pair number", exitBadInput},
		{clubNight, "- --table luck --force", "share of events", exitResult},
		{"", "--force", "made-up sample", exitResult},
		{"White,Black,Result\nAda,Bo,1-0", "- --force", "95% interval", exitResult},
		{"Name,R1\nAda,H", "- --force", "95% interval", exitBadInput},
	} {
		got := chesslab(t, step.stdin, append([]string{"crosstable", "--plot", path}, strings.Fields(step.args)...)...)
		if image, err := os.ReadFile(path); err != nil || got.status != step.status || !strings.Contains(string(image), step.want) {
			t.Errorf("%s: %+v, error %v", step.args, got, err)
		}
	}
}

func TestCrosstableRefuses(t *testing.T) {
	refuses(t, "crosstable", map[string]outcome{
		"no-such-file":                    {stderr: "no-such-file", status: exitBadInput},
		"-":                               {stderr: "standard input: the file is empty", status: exitBadInput},
		"crosstable_test.go --section 9":  {stderr: "crosstable_test.go", status: exitBadInput},
		"--player nobody":                 {stderr: `no player "nobody"`, status: exitBadInput},
		"--section 3":                     {stderr: "it has 1 Open; 2 Masters", status: exitBadInput},
		"--level 95":                      {stderr: "from 0.5 to 0.9999", status: exitWrongUsage},
		"--k 0":                           {stderr: "--k must be more than 0", status: exitWrongUsage},
		"--date 31/07/2025":               {stderr: "like 2025-07-31", status: exitWrongUsage},
		"--table nonsense":                {stderr: "no table", status: exitWrongUsage},
		"--tiebreaks coin":                {stderr: "no tie-break", status: exitWrongUsage},
		"--table luck,joint --format=csv": {stderr: "one table", status: exitWrongUsage},
	})
}

func TestCrosstableSeasonsClassesAndReports(t *testing.T) {
	const cases = "../../stats/crosstable/testdata/cases/"
	season := cases + "trf-202-tiebreak-list.trf " + cases + "trf-junior-birth-dates.trf"
	for args, want := range map[string]string{
		season:                                          "2 events, 8 players, 28 games",
		season + " --player pell":                       "Quayside Juniors and Seniors",
		season + " --format csv":                        "place,name,points,games,vs_expected,vs_expected_error,",
		season + " --format json":                       `"last_rating": 2308`,
		season + " --section 2 --top 1":                 "Brindlecot, Osric",
		season + " --class U18":                         "Season standings (U18)",
		"--class U1500 --top 1":                         "Bo Tempostead",
		cases + "two-rating-columns.csv --ratings RtgN": "1616",
		cases + "one-name-two-spellings.csv --merge Osrik_Brindlecot=Osric_Brindlecot": "4 players, 3 rounds, 6 games, all play all",
	} {
		if got := chesslab(t, "", append([]string{"crosstable"}, strings.Fields(args)...)...); got.status != exitResult || !strings.Contains(got.stdout, want) {
			t.Errorf("%s: want %q in %+v", args, want, got)
		}
	}
	t.Chdir(t.TempDir())
	for _, c := range []struct{ args, file, want string }{
		{"--report a.html", "a.html", "<h2>Standings</h2>"}, {"--report a.md --title Spring", "a.md", "# Spring\n"},
		{"--format xlsx --output a.xlsx", "a.xlsx", "xl/worksheets/"}, {"--output a.json", "a.json", `"upsets"`},
	} {
		args := append([]string{"crosstable", "-"}, strings.Fields(c.args)...)
		got := chesslab(t, clubNight, args...)
		if data, err := os.ReadFile(c.file); got.status != exitResult || strings.TrimSpace(got.stdout) != "" || !strings.Contains(string(data), c.want) {
			t.Errorf("%s: %+v, %v", c.args, got, err)
		}
		if got := chesslab(t, clubNight, args...); got.status == exitResult || !strings.Contains(got.stderr, "--force") {
			t.Errorf("%s again: %+v", c.args, got)
		}
	}
	for args, want := range map[string]string{
		"--format xlsx": "needs --output", "--report a.pdf": ".html or .md", "--format csv --output b.xlsx": "does not suit",
		"--class 1800": "is no class", "--class women": "no player in the class", "--table season": "whole season", "--merge Ada": "two names",
	} {
		if got := chesslab(t, "", append([]string{"crosstable"}, strings.Fields(args)...)...); got.status == exitResult || !strings.Contains(got.stderr, want) {
			t.Errorf("%s: want %q in %+v", args, want, got)
		}
	}
}
