package endgame_test

import (
	"context"
	"flag"
	"fmt"
	"maps"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"chesslab/engine/endgame"
)

var (
	each    = flag.Duration("each", 10*time.Second, "the time for each real ending")
	mostMen = flag.Int("men", 32, "leave out the real endings with more men than this")
)

// A realEnding comes from a game, with Stockfish's score for White.
type realEnding struct {
	fen   string
	score int
}

// disputes reports whether Stockfish has a clear opinion that is not the solver's verdict.
func (e realEnding) disputes(r endgame.Result) bool {
	const won, level = 200, 50
	switch r {
	case endgame.WhiteWins:
		return e.score <= level
	case endgame.BlackWins:
		return e.score >= -level
	}
	return e.score >= won && (r == endgame.Draw || r == endgame.BlackOrDraw) || e.score <= -won && (r == endgame.Draw || r == endgame.WhiteOrDraw)
}

func realEndings(t testing.TB, rows []map[string]string) (endings []realEnding) {
	t.Helper()
	for _, row := range rows {
		score, err := strconv.Atoi(row["stockfish_cp"])
		if err != nil {
			t.Fatal(err)
		}
		endings = append(endings, realEnding{row["fen"], score})
	}
	return endings
}

// halves deals the project's own endings out in turn, for each number of men: one to tune on, one to report.
func halves(t testing.TB) (halves [2][]realEnding) {
	t.Helper()
	dealt := map[int]int{}
	for _, e := range realEndings(t, readFile(t, "testdata/real.tsv")) {
		pos := position(t, e.fen)
		men := pos.Occupied().Count()
		halves[dealt[men]%2] = append(halves[dealt[men]%2], e)
		dealt[men]++
	}
	return halves
}

// BenchmarkReal counts the endings from real games that get a verdict in time, each from an empty cache.
func BenchmarkReal(b *testing.B) {
	b.Run("tuning", func(b *testing.B) { decide(b, halves(b)[0]) })
	b.Run("held-out", func(b *testing.B) { decide(b, halves(b)[1]) })
	b.Run("by-men", func(b *testing.B) { decide(b, realEndings(b, readTable(b, "real/by-men.tsv"))) })
	b.Run("four-pieces", func(b *testing.B) {
		decide(b, realEndings(b, slices.DeleteFunc(readTable(b, "real/any.tsv"), func(row map[string]string) bool { return row["pieces"] != "4" })))
	})
}

func decide(b *testing.B, endings []realEnding) {
	for b.Loop() {
		tried, decided, total := map[int]int{}, map[int]int{}, 0
		for _, e := range endings {
			pos := position(b, e.fen)
			men := pos.Occupied().Count()
			if endgame.InScope(pos) != nil || men > *mostMen {
				continue
			}
			ctx, cancel := context.WithTimeout(b.Context(), *each)
			start := time.Now()
			got := fromScratch(ctx, b, endgame.Config{}, e.fen, endgame.Request{})
			cancel()
			if tried[men]++; got.Result.Decided() {
				decided[men]++
				total++
			}
			if testing.Verbose() {
				fmt.Printf("%d\t%s\t%d\t%v\t%.2f s\t%d slices\n", men, e.fen, e.score, got.Result, time.Since(start).Seconds(), got.Solved)
			}
			if e.disputes(got.Result) {
				b.Logf("%s: %v, where Stockfish has %d", e.fen, got.Result, e.score)
			}
		}
		var counts []string
		for _, men := range slices.Sorted(maps.Keys(tried)) {
			counts = append(counts, fmt.Sprintf("%d men: %d of %d", men, decided[men], tried[men]))
		}
		b.Log(strings.Join(counts, "; "))
		b.ReportMetric(float64(total), "decided")
	}
}

// The signature shows whether a change has altered what the solver does. A commit that changes it gives the new number and the reason.
func TestSignature(t *testing.T) {
	skipIfShort(t)
	const want = 11079
	solved := 0
	for _, fen := range []string{
		"8/8/6pp/1p1k3P/1P4P1/2PK4/8/8 b", "8/p7/5p2/3k1Pp1/1pp3P1/P3K3/1P6/8 b", "8/8/6p1/6Kp/5P2/3b2P1/4k2P/8 b",
		"3R4/8/5kp1/7p/2r4P/6PK/8/8 w", "8/8/4p3/5np1/8/2k4K/7N/8 w", "8/8/8/8/2p1p3/8/r1k5/3R1K2 w",
	} {
		all := slices.Concat(halves(t)[0], halves(t)[1])
		e := all[slices.IndexFunc(all, func(e realEnding) bool { return strings.HasPrefix(e.fen, fen) })]
		got := analyse(t, open(t, endgame.Config{}), fen, endgame.Request{})
		if solved += got.Solved; !got.Result.Decided() || e.disputes(got.Result) {
			t.Errorf("%s: %v, where Stockfish has %d", fen, got.Result, e.score)
		}
	}
	// Elsewhere the last bit of a chance may differ, and so the order of the rounds.
	if solved != want && runtime.GOARCH == "amd64" {
		t.Errorf("%d slices were solved, and not %d", solved, want)
	}
}

func TestAPlanInTheCacheSparesTheSearch(t *testing.T) {
	skipIfShort(t)
	const fen = "8/8/6pp/1p1k3P/1P4P1/2PK4/8/8 b"
	config := endgame.Config{CacheDir: t.TempDir()}
	want := analyse(t, open(t, config), fen, endgame.Request{})
	// A call that is cancelled already can only read.
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	got, err := open(t, config).Analyse(ctx, position(t, fen), endgame.Request{})
	if err != nil {
		t.Fatal(err)
	}
	if !want.Result.Decided() || got.Value != want.Value || got.Solved > 0 {
		t.Errorf("%+v at first, and then %+v from %d more slices", want.Value, got.Value, got.Solved)
	}
}
