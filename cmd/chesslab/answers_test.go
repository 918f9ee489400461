package main

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

const startFEN = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1"

func wantNone(t *testing.T, got outcome, pattern string) {
	t.Helper()
	if found := regexp.MustCompile(pattern).FindString(got.stdout); found != "" {
		t.Errorf("%q in\n%s", found, got.stdout)
	}
}

func TestAnyPositionAndAnyGameIsAnswered(t *testing.T) {
	text := endgameRun(t, "", startFEN)
	wantResult(t, text, "White to move. ≈ ", "An estimate by the built-in search", "Out of scope", "Nf3 ≈", "The engine's line: 1.")
	wantNone(t, text, `[!?]|wins`)
	wantResult(t, endgameRun(t, "", startFEN, "--no-moves", "--format", "json"),
		`"result": "unknown", "basis": null`, `"source": null`, `"estimate": { "by": "builtin", "cp": `, `"mate": null, "outlook": "draw"`)
	wantResult(t, endgameRun(t, "1. f3 e5 2. g4 Qh4# 0-1", "-", "--format", "json"),
		`"move": 1, "side": "white", "san": "f3"`, `"estimated_mark": "blunder"`, `"after": "black"`, `"source": "rules"`)
}

// Little memory leaves five-man bounds open, in the same way on every run.
func TestAReviewSaysOnlyWhatIsKnown(t *testing.T) {
	if testing.Short() {
		t.Skip("slow under the race detector")
	}
	review := func(name string, args ...string) outcome {
		return endgameRun(t, "", append([]string{filepath.Join("testdata", "endgames", name+".pgn")}, args...)...)
	}
	out := filepath.Join(t.TempDir(), "out.pgn")
	wantNone(t, review("open-bounds-only-move", "--memory", "64MiB", "--pgn", out), `\?`)
	if text, err := os.ReadFile(out); err != nil || strings.Contains(string(text), "$2") {
		t.Errorf("%v\n%s", err, text)
	}
	wantNone(t, review("open-bounds-best-move", "--memory", "64MiB", "--strategy", "Z"), `Rxa4 +!`)
	reversal := review("open-bounds-reversal", "--memory", "64MiB")
	wantResult(t, reversal, "The result changed with 76.Qf8??")
	wantNone(t, reversal, `b8=Q +\?`)
	wantResult(t, review("adjudicated-counts", "--question", "white"), "0 of 3 plies are decided; 3 partly known.")
	spoiled := review("fifty-spoiled")
	wantResult(t, spoiled, "The 50-move rule spoils this win", "draw (50 moves)", "60...Kd1 ??")
	wantNone(t, spoiled, `Kc6 +!`)
}

func TestSourcesAreNamedOnceInTheSettings(t *testing.T) {
	t.Setenv("XDG_CONFIG_HOME", t.TempDir())
	t.Setenv("HOME", t.TempDir())
	wantResult(t, chesslab(t, "", "settings", "--syzygy", "../../engine/syzygy/testdata/three", "--engine", "builtin", "--engine-time", "20ms"), "5 WDL and", "the built-in search")
	t.Chdir(t.TempDir())
	ask := func(args ...string) outcome {
		return chesslab(t, "", append([]string{"endgame", onlyKc2, "--no-cache", "--no-moves", "--format", "json"}, args...)...)
	}
	wantResult(t, ask(), `"source": "syzygy"`)
	wantResult(t, ask("--syzygy", ""), `"source": "solver"`)
	wantResult(t, ask("--sources", "engine"), `"result": "white-or-draw"`, `"by": "builtin"`)
	wantResult(t, chesslab(t, "", "settings", "--online"), "syzygy,solver,online,engine")
	wantResult(t, chesslab(t, "", "settings", "--online=false", "--engine-time", ""), "sources syzygy,solver,engine", "engine-time 1s", "5 WDL")
	if got := chesslab(t, "", "settings", "--engine-time", "soon"); got.status != exitWrongUsage {
		t.Errorf("got %+v", got)
	}
	wantResult(t, ask(), `"source": "syzygy"`)
}

func TestAMissingEngineIsNamedOnce(t *testing.T) {
	got := endgameRun(t, startFEN+"\n"+startFEN, "-", "--engine", "no-such-engine", "--format", "json")
	if wantResult(t, got, `"by":"builtin"`); strings.Count(got.stderr, "\n") != 1 || !strings.Contains(got.stderr, "no-such-engine was not found") {
		t.Errorf("got %q", got.stderr)
	}
}

func TestAGUINeedsNoArguments(t *testing.T) {
	wantResult(t, chesslab(t, "uci\nquit\n"), "option name SyzygyPath", "uciok")
}

func TestAReviewSavedOverItsInputLosesNothing(t *testing.T) {
	games, err := os.ReadFile("../../engine/movetree/testdata/three-games.pgn")
	annotated, _ := filepath.Abs("../../engine/movetree/testdata/annotated.pgn")
	if t.Chdir(t.TempDir()); err != nil || os.WriteFile("games.pgn", games, 0o600) != nil {
		t.Fatal(err)
	}
	wantResult(t, endgameRun(t, "", "games.pgn", "--game", "2", "--pgn", "./games.pgn", "--force"), "plies are decided")
	if now, _ := os.ReadFile("games.pgn"); strings.Count(string(now), "[Event ") != 3 || !strings.Contains(string(now), "chesslab:") {
		t.Errorf("the file is now\n%s", now)
	}

	wantResult(t, endgameRun(t, "", annotated, "--pgn", "a.pgn"), "plies are decided")
	wantResult(t, endgameRun(t, "", "a.pgn", "--pgn", "b.pgn"), "plies are decided")
	first, _ := os.ReadFile("a.pgn")
	second, _ := os.ReadFile("b.pgn")
	if text := strings.Join(strings.Fields(string(second)), " "); string(first) != string(second) || !regexp.MustCompile(`Kd2( \$\d)? \$3.*Ra2( \$\d)? \$1`).MatchString(text) {
		t.Errorf("first\n%s\nthen\n%s", first, second)
	}
}

func TestALongListStreams(t *testing.T) {
	const faults = 3 * mostLineWarnings
	got := endgameRun(t, "8/8/4k3/8/4K3/4P3/8/8_w_KQkq_-_0_1\n"+strings.Repeat("x\n", faults), "-", "--no-moves", "--format", "csv")
	wantResult(t, got, ",draw,proven,")
	if strings.Count(got.stdout, "\n") != 2+faults || !strings.Contains(got.stderr, "line 1: ") || !strings.Contains(got.stderr, fmt.Sprint(faults+1-mostLineWarnings, " more lines")) {
		t.Errorf("%d rows, and\n%.400s", strings.Count(got.stdout, "\n"), got.stderr)
	}
}
