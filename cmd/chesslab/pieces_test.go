package main

import (
	"encoding/csv"
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"chesslab/assets"
	"chesslab/assets/testdata/refdata"
)

func runPieces(t *testing.T, stdin, args string, paths ...string) outcome {
	t.Helper()
	return chesslab(t, stdin, append(strings.Fields("pieces "+args), paths...)...)
}

// piecesJSON has the fields that scripts rely on.
type piecesJSON struct {
	Variant   string
	GamesRead int `json:"games_read"`
	GamesUsed int `json:"games_used"`
	Skipped   map[string]int
	Fits      []struct {
		Model    string
		Snapshot *string
		N        int
		Terms    []struct {
			Name        string
			Estimate, Z float64
			StdError    float64 `json:"std_error"`
		}
	}
}

func decodePieces(t *testing.T, got outcome, status int) (study piecesJSON) {
	t.Helper()
	if err := json.Unmarshal([]byte(got.stdout), &study); err != nil || got.status != status {
		t.Fatalf("%v: %+v", err, got)
	}
	return study
}

func TestPiecesJSON(t *testing.T) {
	study := decodePieces(t, runPieces(t, "", "--format json --model passed,survival --snapshot END-03 --draws drop"), exitResult)
	if len(study.Fits) != 2 || study.Variant != "atomic" || study.Skipped["drawn"] == 0 || study.GamesRead != 15_000 {
		t.Fatalf("%+v", study)
	}
	passed, names := study.Fits[0], ""
	for _, term := range passed.Terms {
		names += term.Name + " "
		if term.Z != term.Estimate/term.StdError {
			t.Errorf("%+v is rounded", term)
		}
	}
	if names != "elo tempo passed234 passed5 passed6 passed7 " || *passed.Snapshot != "end-3" || passed.N != study.GamesUsed {
		t.Errorf("%+v", passed)
	}
	if study.Fits[1].Model != "survival" || study.Fits[1].Snapshot != nil {
		t.Errorf("%+v", study.Fits[1])
	}
}

func TestPiecesTextAndCSV(t *testing.T) {
	if testing.Short() {
		t.Skip("slow under the race detector")
	}
	text := runPieces(t, "", "--model material --published --ascii").stdout
	for _, want := range []string{"engine games", "14,359", "Material by minimum rating", "Held-out games", "Published: Steven Pav"} {
		if !strings.Contains(text, want) {
			t.Errorf("no %q in\n%s", want, text)
		}
	}
	got := runPieces(t, "", "--model material --snapshot random --quick --format csv")
	rows, err := csv.NewReader(strings.NewReader(got.stdout)).ReadAll()
	if err != nil || len(rows) != 8 || !strings.HasPrefix(strings.Join(rows[7], ","), "atomic,fit,material,random,1500,14359,queen,,311.8") {
		t.Errorf("%v: %+v", err, got)
	}
}

func TestPiecesSaysWhereTheGamesWent(t *testing.T) {
	game := "[WhiteElo \"1400\"]\n[BlackElo \"1600\"]\n\n1. e4 e5 2. Nf3 Nc6 3. Bc4 Bc5 4. c3 Nf6 5. d3 d6 1-0\n"
	got := runPieces(t, game+game+"1. e5 *\n[Variant \"Atomic\"] *", "- --format json")
	if study := decodePieces(t, got, exitBadInput); study.GamesRead != 4 || study.Skipped["illegal move"] != 1 || len(study.Fits) != 0 {
		t.Errorf("%+v", study)
	}
	for _, want := range []string{"standard input:9: illegal move: 1. e5", "rating too low: 2 dropped; change that with --min-elo", "--variant"} {
		if !strings.Contains(got.stderr, want) {
			t.Errorf("no %q in\n%s", want, got.stderr)
		}
	}
}

func TestPiecesRefuses(t *testing.T) {
	for args, status := range map[string]int{
		"--model best": exitWrongUsage, "--snapshot end-x": exitWrongUsage, "--snapshot end--1": exitWrongUsage,
		"--min-elo -1": exitWrongUsage, "--min-plies 5000": exitWrongUsage, "--draws keep": exitWrongUsage,
		"--variant shogi": exitWrongUsage, "--time-control slow": exitWrongUsage, "--plot x.gif": exitWrongUsage,
		"--lichess-url mirror": exitWrongUsage, "--memory 1MiB": exitWrongUsage, "--memory lots": exitWrongUsage, "--simex -1": exitWrongUsage,
		"--simex NaN": exitWrongUsage, "--compare atomic": exitWrongUsage, "--compare rating=1800+ --model survival": exitWrongUsage,
		"--max-elo 1400": exitWrongUsage, "--temp-dir missing": exitBadInput, "--compare variant=horde --model passed": exitBadInput,
		"missing.pgn": exitBadInput, "-": exitBadInput, "pieces.go": exitBadInput, "--variant standard": exitBadInput,
		"--export-features missing/f.csv": exitBadInput, "--plot-dir pieces.go": exitBadInput,
	} {
		if got := runPieces(t, "", args); got.status != status || got.stdout != "" || !strings.HasPrefix(got.stderr, "chesslab: ") {
			t.Errorf("%s: %+v", args, got)
		}
	}
}

func TestAMissingFolderIsFoundBeforeTheReading(t *testing.T) {
	for _, flag := range []string{"--plot", "--export-features"} {
		got := runPieces(t, "", "unread.pgn "+flag+" missing/f.png")
		if got.status != exitBadInput || !strings.Contains(got.stderr, "there is no folder missing") {
			t.Errorf("%s: %+v", flag, got)
		}
	}
}

func TestPiecesExports(t *testing.T) {
	if testing.Short() {
		t.Skip("slow under the race detector")
	}
	folder := t.TempDir()
	const flags = "--model material --snapshot random --quick --format json "
	features := filepath.Join(folder, "features.csv")
	want := runPieces(t, "", flags+"--export-features", features)
	if got := runPieces(t, "", flags, features); got != want || want.status != exitResult {
		t.Errorf("from the features %+v, from the games %+v", got, want)
	}
	for flag, path := range map[string]string{
		"--export-features": filepath.Join(folder, "again.csv"), "--plot": filepath.Join(folder, "forest.svg"), "--plot-dir": filepath.Join(folder, "all"),
	} {
		first, second, forced := runPieces(t, "", flags+flag, path), runPieces(t, "", flags+flag, path), runPieces(t, "", flags+"--force "+flag, path)
		if first.status != exitResult || second.status != exitBadInput || !strings.Contains(second.stderr, "--force") || forced.status != exitResult {
			t.Errorf("%s: %d, then %d (%s), then %d", flag, first.status, second.status, second.stderr, forced.status)
		}
	}
	for name, magic := range map[string]string{"forest.svg": "<svg", "all/material.png": "PNG", "all/material-in-pawns.png": "PNG"} {
		if data, err := os.ReadFile(filepath.Join(folder, name)); err != nil || !strings.Contains(string(data), magic) {
			t.Errorf("%s: %v", name, err)
		}
	}
}

func TestPiecesFromAMirror(t *testing.T) {
	mirror := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { _, _ = w.Write(assets.AtomicGames()) }))
	defer mirror.Close()
	got := runPieces(t, "", "lichess:atomic/2021-01 --model material --quick --format json --lichess-url "+mirror.URL)
	if study := decodePieces(t, got, exitResult); study.GamesRead != 15_000 || len(study.Fits) != 4 {
		t.Errorf("%+v", study)
	}
}

func TestEveryVariantsMonthHasItsAddress(t *testing.T) {
	mirror := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		folder := strings.Split(r.URL.Path, "/")[1]
		if r.URL.Path == fmt.Sprintf("/%s/lichess_db_%[1]s_rated_2021-01.pgn.zst", folder) {
			fmt.Fprintf(w, "[Variant %q]\n[Site %[1]q]\n1. e5 *", folder)
		}
	}))
	defer mirror.Close()
	for _, folder := range strings.Fields("standard atomic antichess chess960 crazyhouse horde kingOfTheHill racingKings threeCheck") {
		name := strings.ToLower(folder)
		got := runPieces(t, "", "lichess:"+name+"/2021-01 --format json --variant "+folder+" --lichess-url "+mirror.URL)
		if study := decodePieces(t, got, exitBadInput); study.Variant != name || study.Skipped["other variant"] != 0 || study.GamesRead != 1 {
			t.Errorf("%s: %+v", folder, got)
		}
	}
}

func TestPiecesOpensByNamingWhoseGamesTheyAre(t *testing.T) {
	if testing.Short() {
		t.Skip("slow under the race detector")
	}
	got := runPieces(t, "", "--model material --snapshot random --quick", refdata.Path(t, "games/lichess-standard.pgn.zst"))
	if opening, _, _ := strings.Cut(got.stdout, "\n"); !strings.Contains(opening, "mostly one player's (95% with ") {
		t.Errorf("%+v", got)
	}
}

func TestPiecesCorrectsAndCompares(t *testing.T) {
	if testing.Short() {
		t.Skip("slow under the race detector")
	}
	const flags = "--model material --snapshot random --quick --simex 30 --max-elo 1799 --compare rating=1800+ --rating-gap 90 --memory 64MiB"
	text := runPieces(t, "", flags).stdout
	for _, want := range []string{"games of only ", "rated 1500-1799", "Difference", "Uncorrected", "assumed error of 30", "the bishop pair", "gap of 90 rating points"} {
		if !strings.Contains(text, want) {
			t.Errorf("no %q in\n%s", want, text)
		}
	}
}
