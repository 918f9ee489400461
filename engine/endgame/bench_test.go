package endgame_test

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"chesslab/engine/board"
	"chesslab/engine/endgame"
)

// fromScratch analyses a position with an empty cache.
func fromScratch(ctx context.Context, b *testing.B, config endgame.Config, fen string, req endgame.Request) endgame.Analysis {
	b.Helper()
	solver, err := endgame.Open(config)
	if err != nil {
		b.Fatal(err)
	}
	defer solver.Close()
	analysis, err := solver.Analyse(ctx, position(b, fen), req)
	if err != nil {
		b.Fatal(err)
	}
	return analysis
}

func seconds(b *testing.B, since time.Time, unit string) {
	b.ReportMetric(time.Since(since).Seconds(), "s-"+unit)
}

// BenchmarkVerdicts times the verdict of each game that the solver decides by itself.
func BenchmarkVerdicts(b *testing.B) {
	for _, game := range paper {
		if !game.game || game.open != endgame.Unknown {
			continue
		}
		b.Run(game.name, func(b *testing.B) {
			for b.Loop() {
				if got := fromScratch(b.Context(), b, endgame.Config{}, game.fen, endgame.Request{}); !slices.Contains(game.results, got.Result) {
					b.Errorf("%v (stopped: %v), want %v", got.Result, got.Stopped, game.results)
				}
			}
		})
	}
}

// BenchmarkGames times each game's verdict from an empty cache. From another it times the moves and then
// their DTF, both counted from the start, the result and depth after a step, and a reopening of the cache.
func BenchmarkGames(b *testing.B) {
	for _, game := range paper {
		if !game.game {
			continue
		}
		b.Run(game.name, func(b *testing.B) {
			for b.Loop() {
				start := time.Now()
				verdict := fromScratch(b.Context(), b, endgame.Config{CacheDir: b.TempDir()}, game.fen, endgame.Request{})
				if seconds(b, start, "verdict"); !verdict.Result.Decided() {
					b.Logf("%v (stopped: %v)", verdict.Result, verdict.Stopped)
					continue
				}
				config, start := endgame.Config{CacheDir: b.TempDir()}, time.Now()
				solver := open(b, config)
				moves := analyse(b, solver, game.fen, endgame.Request{Moves: true}).Moves
				seconds(b, start, "moves")
				deep := analyse(b, solver, game.fen, endgame.Request{Moves: true, Metrics: []endgame.Metric{endgame.DTF}})
				seconds(b, start, "depths")
				undecided := slices.DeleteFunc(moves, func(m endgame.Move) bool { return m.Result.Decided() })
				b.Logf("%v, DTF %v, %d moves open, kept by %v", deep.Result, deep.Depth(endgame.DTF), len(undecided), keepers(deep))

				start = time.Now()
				next := deep.Position.Play(moveOf(b, deep, keepers(deep)[0]).Move)
				analyse(b, solver, next.FEN(), endgame.Request{Metrics: []endgame.Metric{endgame.DTF}})
				seconds(b, start, "step")
				start = time.Now()
				analyse(b, open(b, config), game.fen, endgame.Request{})
				seconds(b, start, "reopen")
			}
		})
	}
}

func BenchmarkFine70(b *testing.B) {
	for b.Loop() {
		fromScratch(b.Context(), b, endgame.Config{}, fine70, endgame.Request{})
	}
}

// BenchmarkFourMen solves the endings with the most to do, with DTM.
func BenchmarkFourMen(b *testing.B) {
	for _, ending := range [][2]string{
		{"KBNvK", "7k/8/8/8/8/8/8/KBN5 w"}, {"KQvKR", "6rk/8/8/8/8/8/8/KQ6 w"}, {"KRvKP", "7k/1p6/8/8/8/8/8/KR6 w"},
		{"KPPvK", "7k/8/8/8/8/8/1P2P3/K7 w"}, {"KPvKP", "8/4p3/8/8/8/2K5/3P4/7k w"},
	} {
		b.Run(ending[0], func(b *testing.B) {
			for b.Loop() {
				fromScratch(b.Context(), b, endgame.Config{}, ending[1], endgame.Request{Moves: true, Metrics: []endgame.Metric{endgame.DTM}})
			}
		})
	}
}

func BenchmarkThreads(b *testing.B) {
	for _, threads := range []int{1, 2} {
		b.Run(strconv.Itoa(threads), func(b *testing.B) {
			for b.Loop() {
				fromScratch(b.Context(), b, endgame.Config{Threads: threads}, paper[1].fen, endgame.Request{})
			}
		})
	}
}

// BenchmarkSuite gives each position a minute. One is solved if it is decided, and
// a move is shown to keep the result.
func BenchmarkSuite(b *testing.B) {
	for _, row := range readTable(b, "suite.tsv") {
		b.Run(fmt.Sprintf("%s-men/%s", row["men"], row["id"]), func(b *testing.B) {
			for b.Loop() {
				solveSuitePosition(b, row)
			}
		})
	}
}

func solveSuitePosition(b *testing.B, row map[string]string) {
	ctx, cancel := context.WithTimeout(b.Context(), time.Minute)
	defer cancel()
	kept := func(a endgame.Analysis) bool {
		return a.Result.Decided() && slices.ContainsFunc(a.Moves, func(m endgame.Move) bool { return m.Result == a.Result })
	}
	got := fromScratch(ctx, b, endgame.Config{}, row["fen"], endgame.Request{Moves: true, Progress: func(p endgame.Progress) {
		if kept(p.Analysis) {
			cancel()
		}
	}})
	var theirs []string
	for _, move := range got.Moves {
		if san := got.Position.SAN(move.Move); slices.Contains(strings.Fields(row["best"]), san) {
			theirs = append(theirs, san+" "+move.Result.String())
		}
	}
	b.Logf("solved: %v; %v; the suite's moves: %s", kept(got), got.Result, strings.Join(theirs, ", "))
}

func BenchmarkLeela94(b *testing.B) {
	for b.Loop() {
		if got := longSolve(b, leela94, 30*time.Minute); got != endgame.WhiteWins {
			b.Errorf("%v, where the paper has a win for White", got)
		}
	}
}

// longSolve logs how far a verdict gets in a given time, and in what space.
func longSolve(b *testing.B, fen string, limit time.Duration) endgame.Result {
	ctx, cancel := context.WithTimeout(b.Context(), limit)
	defer cancel()
	config := endgame.Config{CacheDir: b.TempDir()}
	got := fromScratch(ctx, b, config, fen, endgame.Request{})
	entries, err := endgame.ListCache(config.CacheDir)
	var space endgame.Bytes
	for _, entry := range entries {
		space += entry.Size
	}
	b.Logf("%v (%v; stopped: %v), %d slices, %v on disk (%v)", got.Result, got.Basis, got.Stopped, got.Solved, space, err)
	return got.Result
}

// BenchmarkAllOfKRPvKR proves both questions for a pawn on each square of files a to d.
// The other files are their mirror images.
func BenchmarkAllOfKRPvKR(b *testing.B) {
	for b.Loop() {
		solver := open(b, endgame.Config{})
		for file := range 4 {
			setup, _ := board.ParseSetup("6rk/8/8/8/8/8/8/KR6 w")
			setup.Put(board.SquareAt(file, 1), board.Piece{Role: board.Pawn})
			pos, err := setup.Validate()
			if err != nil {
				b.Fatal(err)
			}
			// A survey needs the exact tables of both sides' wins, for this pawn and all that it becomes.
			if _, err := solver.Survey(b.Context(), pos, 1); err != nil {
				b.Fatal(err)
			}
		}
	}
}
