package main

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"math"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

// matchPair is two games of one opening, both of which the first engine wins.
func matchPair(round int, first, second string) string {
	const game = "[Event \"?\"]\n[Round \"%d\"]\n[White %q]\n[Black %q]\n[Result %[4]q]\n\n1. e4 {book} a%[1]d %[4]s\n\n"
	return fmt.Sprintf(game, round, first, second, "1-0") + fmt.Sprintf(game, round, second, first, "0-1")
}

func TestMatchFromCounts(t *testing.T) {
	var got struct {
		Games int
		Pairs []int
		Elo   float64
		SPRT  *struct {
			LLR      float64
			Decision string
		}
	}
	read := func(args string) {
		t.Helper()
		if err := json.Unmarshal([]byte(chesslab(t, "", strings.Fields("match --format json "+args)...).stdout), &got); err != nil {
			t.Fatal(err)
		}
	}
	read("--pairs 50,287,610,387,73 --sprt=0,5 --sprt-model logistic")
	if got.Games != 2814 || got.Pairs[2] != 610 || math.Abs(got.Elo-18.04) > 0.005 || math.Abs(got.SPRT.LLR-4.360) > 0.0005 || got.SPRT.Decision != "h1" {
		t.Errorf("%+v", got)
	}
	read("--wins 816 --draws 1328 --losses 670")
	if got.Games != 2814 || got.Pairs != nil || got.SPRT != nil {
		t.Errorf("%+v", got)
	}
}

func TestMatchStatesWhatItCannotMeasure(t *testing.T) {
	notANumber := regexp.MustCompile(`(?i)\b(nan|inf)\b|%!`)
	for args, want := range map[string]string{
		"--wins 20":           "won all 20 games against the second: the gap is too wide to measure, and 95% sure to be at least 316 Elo",
		"--losses 3":          "lost all 3 games against the second, which is too little",
		"--draws 50":          "drew all 50 games against the second: no difference shows",
		"--wins 1":            "won the only game",
		"--draws 1":           "drew the only game",
		"--wins 2 --losses 1": "scored 66.7% against the second in 3 games, too few to put an error on +120.4 Elo",
		"--pairs 0,0,0,9,0":   "in 9 pairs, all alike",
	} {
		for _, format := range []string{"text", "json", "csv"} {
			got := chesslab(t, "", strings.Fields("match --sprt 0,5 --trials 10 --format "+format+" "+args)...)
			if got.status != exitResult || notANumber.MatchString(got.stdout) || !strings.Contains(got.stdout+got.stderr, want) {
				t.Errorf("%s as %s: %+v", args, format, got)
			}
		}
	}
}

func TestMatchFromAFile(t *testing.T) {
	games := matchPair(1, "=dev", "base") + matchPair(2, "base", "=dev") + strings.ReplaceAll(matchPair(3, "=dev", "oldESC[31m"), "ESC", "\x1b")
	plot := filepath.Join(t.TempDir(), "match.svg")
	for args, want := range map[string]string{
		"":                                     "=dev scored 66.7% against its 2 opponents",
		"--plot " + plot:                       "Joint ratings",
		"--player old":                         "old lost the only pair against =dev",
		"--opponent base --format csv":         "\n'=dev,base,4,2,0,2,1,0,0,0,1,0.5,0,",
		"--sprt 0,50 --plan --trials 10":       "results that scatter as this match's do",
		"--sprt 0,5 --trials 10 --format json": `"decision": "continue"`,
	} {
		if got := chesslab(t, games, strings.Fields("match - "+args)...); got.status != exitResult || !strings.Contains(got.stdout, want) || strings.Contains(got.stdout, "\x1b") {
			t.Errorf("%s: %+v", args, got)
		}
	}
	if svg, _ := os.ReadFile(plot); !strings.Contains(string(svg), "=dev against its 2 opponents") {
		t.Errorf("%.200s", svg)
	}
}

func TestMatchPlansATestOrShowsTheSample(t *testing.T) {
	if got := chesslab(t, "", "match", "--sprt=-3,1", "--trials", "10", "--format", "csv"); strings.Count(got.stdout, "\n") != 14 || !strings.HasPrefix(got.stdout, "nelo,elo,pass_probability") {
		t.Errorf("%+v", got)
	}
	if got := chesslab(t, "", "match"); !strings.Contains(got.stdout, "Made-up match") {
		t.Errorf("%+v", got)
	}
}

func TestMatchRefusals(t *testing.T) {
	refuses(t, "match", map[string]outcome{
		"- --wins 1":                {stderr: "not both", status: exitWrongUsage},
		"--follow":                  {stderr: "need a file", status: exitWrongUsage},
		"--wins 1 --alpha 0.1":      {stderr: "--sprt", status: exitWrongUsage},
		"--wins -1":                 {stderr: "from 0 to a billion", status: exitWrongUsage},
		"--pairs 1,2,3":             {stderr: "five counts", status: exitWrongUsage},
		"--sprt 5,0":                {stderr: "above the first", status: exitWrongUsage},
		"--sprt 0,5 --beta 5":       {stderr: "below 0.5", status: exitWrongUsage},
		"--sprt 0,5 --draw-rate 60": {stderr: "from 0 to 0.99", status: exitWrongUsage},
		"- --follow":                {stderr: "only a file can be followed", status: exitBadInput},
		"-":                         {stderr: "standard input: no finished game", status: exitBadInput},
		"missing.pgn":               {stderr: "missing.pgn", status: exitBadInput},
		"--pairs 1,2,3,4,5 --sprt 0,5 --sprt-model cutechess": {stderr: "needs wins, draws and losses", status: exitBadInput},
	})
}

func TestMatchFollowsUntilTheTestIsDecided(t *testing.T) {
	var games string
	for round := range 30 {
		games += matchPair(round+1, "dev", "base")
	}
	path, cut := filepath.Join(t.TempDir(), "live.pgn"), strings.Index(games, "a3")
	write := func(text string) {
		if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	write(games[:cut])
	output, stdout := io.Pipe()
	go func() {
		status := run(t.Context(), []string{"match", path, "--follow", "--sprt", "0,50", "--trials", "10", "--format", "csv"}, nil, stdout, io.Discard)
		fmt.Fprint(stdout, "status ", status)
		stdout.Close()
	}()
	lines := bufio.NewScanner(output)
	for i, want := range []string{"player,opponent,games,", "dev,base,4,4,0,0,", ",h1,", "status 0"} {
		if !lines.Scan() || !strings.Contains(lines.Text(), want) {
			t.Fatalf("line %d is %q, want %q", i, lines.Text(), want)
		}
		if i == 1 {
			write(games)
		}
	}
}
