package match

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"chesslab/assets/testdata/refdata"
	"chesslab/engine/files"
	"chesslab/engine/pgn"
)

// pgnOf writes games that are given as "round white black result book-move", and then any tags as Name=value.
func pgnOf(games ...string) string {
	var text strings.Builder
	for _, g := range games {
		words := strings.Fields(g)
		fmt.Fprintf(&text, "[Event \"?\"]\n[Round %q]\n[White %q]\n[Black %q]\n[Result %q]\n", words[0], words[1], words[2], words[3])
		for _, tag := range words[5:] {
			name, value, _ := strings.Cut(strings.ReplaceAll(tag, "_", " "), "=")
			fmt.Fprintf(&text, "[%s %q]\n", name, value)
		}
		fmt.Fprintf(&text, "\n1. %s {book} Nf6 {+0.10/9 0.1s} %s\n\n", words[4], words[3])
	}
	return text.String()
}

func logOf(t testing.TB, text string) *Log {
	t.Helper()
	log, err := Open(t.Context(), files.Opener{Stdin: strings.NewReader(text)}, files.Stdin, Work{})
	if err != nil {
		t.Fatal(err)
	}
	return log
}

func realMatch(t testing.TB) string {
	text, err := os.ReadFile(refdata.Path(t, "ratings/cutechess-match.pgn"))
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func TestTheRealMatch(t *testing.T) {
	log := logOf(t, realMatch(t))
	a := analyse(t, log, Options{Test: new(testOf(Normalized, 0, 10))})
	r := a.Record
	if a.Counts != (Counts{Results{142, 39, 55}, Pairs{9, 12, 29, 19, 48}}) || r.Unfinished != 6 || r.Unpaired != 2 || len(r.Faults) != 12 || !strings.Contains(r.Player, "dev") {
		t.Errorf("%+v, %+v", a.Counts, r)
	}
	printedAs(t, "Elo", a.Elo, "132.24")
	printedAs(t, "the error", a.EloError, "47.49")
	printedAs(t, "LLR", a.Verdict.LLR, "2.25")
	printedAs(t, "cutechess's LLR", analyse(t, log, Options{Test: new(testOf(Cutechess, 0, 10))}).Verdict.LLR, "2.98")
	if last := a.Verdict.Path[len(a.Verdict.Path)-1]; last != a.Verdict.Standing || a.History[len(a.History)-1].Elo != a.Elo {
		t.Errorf("the path ends in %+v", last)
	}
}

func TestTheRealMatchAsFastchessWouldOrderIt(t *testing.T) {
	var games []string
	for g := range pgn.Games(strings.NewReader(realMatch(t))) {
		games = append(games, string(g.Text)+"\n\n")
	}
	for seed := range uint64(5) {
		rand.New(rand.NewPCG(seed, 0)).Shuffle(len(games), func(i, j int) { games[i], games[j] = games[j], games[i] })
		if a := analyse(t, logOf(t, strings.Join(games, "")), Options{}); a.Counts.Pairs != (Pairs{9, 12, 29, 19, 48}) {
			t.Errorf("seed %d: %v for %s", seed, a.Counts.Pairs, a.Record.Player)
		}
	}
}

func TestPairsAreFound(t *testing.T) {
	for name, c := range map[string]struct {
		games    []string
		want     Pairs
		unpaired int
	}{
		"out of order":         {[]string{"1 A B 1-0 e4", "2 B A 1-0 d4", "2 A B 0-1 d4", "1 B A 0-1 e4"}, Pairs{0: 1, 4: 1}, 0},
		"an opening twice":     {[]string{"1 A B 1-0 e4", "2 B A 1-0 e4", "1 B A 0-1 e4", "2 A B 0-1 e4"}, Pairs{0: 1, 4: 1}, 0},
		"a game a round":       {[]string{"1 A B 1-0 e4", "2 B A 0-1 e4", "3 A B 0-1 e4", "4 B A 1-0 e4"}, Pairs{0: 1, 4: 1}, 0},
		"rounds with a dot":    {[]string{"1.1 A B 1-0 e4", "2.1 A B 0-1 e4", "1.2 B A 0-1 e4", "2.2 B A 1-0 e4"}, Pairs{0: 1, 4: 1}, 0},
		"no rounds":            {[]string{"? A B 1-0 e4", "? A B 0-1 d4", "? B A 0-1 e4", "? B A 1-0 d4"}, Pairs{0: 1, 4: 1}, 0},
		"two runs joined":      {[]string{"1 A B 1-0 e4", "1 B A 0-1 e4", "1 A B 0-1 e4", "1 B A 1-0 e4"}, Pairs{0: 1, 4: 1}, 0},
		"a stopped run":        {[]string{"1 A B 1-0 e4", "1 B A * e4", "1 A B 0-1 e4", "1 B A 1-0 e4"}, Pairs{0: 1}, 1},
		"a killed run":         {[]string{"1 A B 1-0 e4", "1 A B 0-1 e4", "1 B A 1-0 e4"}, Pairs{0: 1}, 1},
		"a round played again": {[]string{"1 A B 1-0 e4", "2 A B 1-0 d4", "2 B A 1-0 d4", "1 B A 1-0 e4", "1 A B 0-1 e4"}, Pairs{0: 1, 2: 1}, 1},
		"positions":            {[]string{"1 A B 1-0 e4 FEN=x", "1 A B 0-1 e4 FEN=y", "1 B A 0-1 e4 FEN=x", "1 B A 1-0 e4 FEN=y"}, Pairs{0: 1, 4: 1}, 0},
		"a gauntlet":           {[]string{"1 A B 1-0 e4", "1 C A 1-0 e4", "1 A C 0-1 e4", "1 B A 0-1 e4"}, Pairs{0: 1, 4: 1}, 0},
		"no repeat":            {[]string{"1 A B 1-0 e4", "1 B A 0-1 d4", "2 A B 0-1 c4", "2 B A 1-0 f4"}, Pairs{}, 0},
		"a pair by chance":     {[]string{"1 A B 1-0 e4", "2 B A 0-1 e4", "3 A B 0-1 c4", "4 B A 1-0 f4", "5 A B 1-0 d4"}, Pairs{}, 0},
		"no swap":              {[]string{"1 A B 1-0 e4", "1 A B 0-1 e4"}, Pairs{}, 0},
	} {
		if a := analyse(t, logOf(t, pgnOf(c.games...)), Options{}); a.Counts.Pairs != c.want || a.Record.Unpaired != c.unpaired {
			t.Errorf("%s: %v and %d unpaired", name, a.Counts.Pairs, a.Record.Unpaired)
		}
	}
}

func TestAppendedRunsAreNoticed(t *testing.T) {
	run := pgnOf("1 A B 1-0 e4", "2 A B 1-0 d4", "2 B A 1-0 d4", "1 B A 1-0 e4")
	if got := analyse(t, logOf(t, run+run+run), Options{}).Record.Restarts; !slices.Equal(got, []int{33, 65}) {
		t.Error(got)
	}
}

func TestChoosingTheEngines(t *testing.T) {
	log := logOf(t, pgnOf("1 base dev 0-1 e4 GameStartTime=10:01", "1 dev base 1-0 e4 GameStartTime=10:00", "1 dev2 base 0-1 e4", "1 dev dev2 0-1 d4"))
	for _, c := range []struct{ player, opponent, want string }{
		{"", "", "dev {2 0 1}"}, {"DEV", "base", "dev {2 0 0}"}, {"as", "", "base {1 0 2}"}, {"", "2", "base {1 0 0}"},
		{"de", "", `"de" may be any of "dev", "dev2"`}, {"x", "", `no engine is called "x"; there are "base", "dev", "dev2"`}, {"dev", "dev", "its own opponent"},
	} {
		a, err := Analyse(t.Context(), log, Options{Player: c.player, Opponent: c.opponent})
		got := fmt.Sprint(err)
		if err == nil {
			got = fmt.Sprint(a.Record.Player, " ", a.Counts.Results)
		}
		if !strings.Contains(got, c.want) {
			t.Errorf("%+v: %s", c, got)
		}
	}
}

func TestFilesWithNothingToCount(t *testing.T) {
	for text, want := range map[string]string{
		"": "no finished game", "Dear diary": "no finished game", pgnOf("1 A B * e4"): "no finished game of A",
		pgnOf("1 A A 1-0 e4"): `line 1: both engines are called "A"`, "1. e4 e5 1-0": "line 1: the game lacks a White",
	} {
		if _, err := Analyse(t.Context(), logOf(t, text), Options{}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: %v", text, err)
		}
	}
}

func TestFaultsAreLaidToTheRightEngine(t *testing.T) {
	text := pgnOf("1 A B 0-1 e4 Termination=time_forfeit", "1 B A 0-1 e4 Termination=abandoned", "2 A B 1-0 e4 Termination=stalled_connection",
		"2 B A 1/2-1/2 e4 Termination=time_forfeit", "3 B A 1/2-1/2 e4 Termination=time_forfeit FEN=x_b_-", "3 A B 1-0 e4 Termination=adjudication") +
		strings.Replace(pgnOf("4 A B 1-0 e4"), "0.1s", "0.1s, Black makes an illegal\nmove: a1a1", 1)
	want := []Fault{
		{OutOfTime, "A", "B", "1", 1, false}, {Crash, "B", "A", "1", 10, false}, {Stall, "B", "A", "2", 19, false},
		{OutOfTime, "B", "A", "2", 28, true}, {OutOfTime, "A", "B", "3", 37, true}, {IllegalMove, "B", "A", "4", 56, false},
	}
	if got := analyse(t, logOf(t, text), Options{}).Record.Faults; !slices.Equal(got, want) {
		t.Errorf("%+v", got)
	}
}

func TestColoursOpeningsAndRepeats(t *testing.T) {
	r := analyse(t, logOf(t, pgnOf("1 A B 1-0 e4", "1 B A 1-0 e4", "2 A B 1-0 e4", "3 A B 1/2-1/2 d4 Opening=Indian", "4 A A 1-0 e4")), Options{}).Record
	want := []Opening{{"e4", Results{2, 0, 1}, Results{3, 0, 0}}, {"Indian", Results{0, 1, 0}, Results{0, 1, 0}}}
	if r.AsWhite != (Results{2, 1, 0}) || r.AsBlack != (Results{0, 0, 1}) || !slices.Equal(r.Openings, want) || r.Repeated != 1 || r.SameName != 1 {
		t.Errorf("%+v", r)
	}
}

func TestOnlyAResultInDoubtIsLeftOut(t *testing.T) {
	game := pgnOf("1 A B 1-0 e4")
	a := analyse(t, logOf(t, strings.Replace(game, "Nf6", "} Nf6", 1)+strings.Replace(game, "} 1-0", "} 0-1", 1)), Options{})
	if problems := fmt.Sprint(a.Record.Log.Problems); a.Counts.Results != (Results{Wins: 1}) || problems != "[{9 the Result tag is 1-0, but the moves end in 0-1}]" {
		t.Error(a.Counts, problems)
	}
}

// A run that is killed while it writes leaves part of a game, and the next run goes on from there.
func TestAGameCutAnywhereNeverCountsWrongly(t *testing.T) {
	before, cut, after := pgnOf("1 A B 1-0 e4"), pgnOf("1 B A 1/2-1/2 e4"), pgnOf("1 A B 1-0 d4", "1 B A 0-1 d4")
	for n := range strings.LastIndex(cut, "}") {
		if a := analyse(t, logOf(t, before+cut[:n]), Options{}); a.Counts.Results != (Results{Wins: 1}) || len(a.Record.Log.Problems) > 0 {
			t.Errorf("ending in %q: %+v, %v", cut[:n], a.Counts, a.Record.Log.Problems)
		}
		a := analyse(t, logOf(t, before+cut[:n]+after), Options{})
		if r := a.Counts.Results; r.Losses > 0 || r.Draws > 1 || r.Wins+len(a.Record.Log.Problems) < 3 || len(a.Record.Engines) != 2 {
			t.Errorf("going on from %q: %+v, %q, %v", cut[:n], a.Counts, a.Record.Engines, a.Record.Log.Problems)
		}
	}
}

func TestTheFirstCrossingIsKept(t *testing.T) {
	games := slices.Concat(slices.Repeat([]string{"1 A B 1-0 e4"}, 60), slices.Repeat([]string{"1 A B 0-1 e4"}, 50))
	v := analyse(t, logOf(t, pgnOf(games...)), Options{Test: new(testOf(Logistic, 0, 30)), Work: Work{Trials: 1}}).Verdict
	// A win adds ln(0.5431/0.5) = 0.0826, so the 36th reaches 2.944.
	if v.Decision != Continue || v.First == nil || v.First.Games != 36 || v.First.Decision != AcceptH1 {
		t.Errorf("%+v, %+v", v.Standing, v.First)
	}
}

func FuzzLog(f *testing.F) {
	f.Add(pgnOf("1 A B 1-0 e4", "1 B A 1/2-1/2 e4 Termination=abandoned", "2 A C * d4 FEN=x"))
	f.Fuzz(func(t *testing.T, text string) {
		log := new(Log)
		if log.read(t.Context(), strings.NewReader(text), 0, Work{}) != nil {
			return
		}
		a, err := Analyse(t.Context(), log, Options{Test: new(DefaultTest()), Work: Work{Trials: 1}})
		if err == nil && (2*a.Counts.Pairs.Total() > a.Counts.Results.Games() || a.Counts.Games()+a.Record.Unfinished > len(log.games)) {
			t.Errorf("%+v of %d games", a.Counts, len(log.games))
		}
	})
}

// BenchmarkOpen reads and analyses 100,000 games of 130 commented plies, whose test stays undecided.
func BenchmarkOpen(b *testing.B) {
	path := filepath.Join(b.TempDir(), "match.pgn")
	file, err := os.Create(path)
	if err != nil {
		b.Fatal(err)
	}
	defer file.Close()
	moves := strings.Repeat("23. Nf3 {+0.51/19 0.50s} Bxc6 {-0.62/18 0.48s} 24. O-O {+0.53/18 0.49s}\nQd7 {-0.25/19 0.46s} ", 32)
	for i := range 100_000 {
		engines, result := [2]string{"dev", "base"}, []string{"1-0", "1/2-1/2", "0-1", "1/2-1/2", "1-0", "1-0", "0-1"}[i%7]
		fmt.Fprintf(file, "[Event \"Test\"]\n[Site \"?\"]\n[Date \"2026.01.01\"]\n[Round \"%d\"]\n[White %q]\n[Black %q]\n[Result %q]\n[FEN \"8/8/8/8/8/8/8/8 w - - 0 %[1]d\"]\n"+
			"[GameStartTime \"2026-01-01T10:00:00 +0000\"]\n[Termination \"normal\"]\n[TimeControl \"10+0.1\"]\n\n%[5]s%[4]s\n\n", i/2+1, engines[i%2], engines[1-i%2], result, moves)
	}
	for b.Loop() {
		log, err := Open(b.Context(), files.Opener{}, path, Work{})
		if err != nil {
			b.Fatal(err)
		}
		if a := analyse(b, log, Options{Test: new(testOf(Normalized, -1, 1))}); a.Counts.Pairs.Total() != 50_000 || a.Verdict.First != nil {
			b.Fatal(a.Counts)
		}
	}
}
