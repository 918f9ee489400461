package search_test

import (
	"testing"
	"time"

	"chesslab/engine/board"
	"chesslab/engine/search"
	"chesslab/engine/uci"
)

// benchFENs are the start, a middlegame, and endings of every class.
var benchFENs = []string{
	"rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1",
	"r1bq1rk1/pp2bppp/2n1pn2/3p4/2PP4/2N2N2/PP2BPPP/R2QKB1R w KQ - 0 9",
	"8/5p2/3pp2p/p5p1/4Pk2/2p2P1P/P1Kb2P1/1R6 w - - 0 1",
	"8/8/6p1/5p1p/4kr1P/8/2R3K1/8 w - - 0 65",
	"8/4N3/8/1p6/1PkP4/P3K3/6b1/8 b - - 16 66",
	"7k/6p1/2q5/4Q1KP/5PP1/8/8/8 w - - 7 60",
	"8/8/p2p3p/3k2p1/PP6/3K1P1P/8/8 b - - 0 1",
	"2r3k1/5pp1/1p2b2p/p7/P2R4/1P3BP1/5P1P/6K1 w - - 0 30",
}

// TestSignature pins the nodes of a fixed search. A change that should leave the search alone must
// leave this alone, and one that alters it says why in its commit.
func TestSignature(t *testing.T) {
	skipIfShort(t)
	const signature = 231_762
	var nodes search.Nodes
	for _, fen := range benchFENs {
		nodes += search.New(search.Config{Memory: 1 << 20}).Search(t.Context(), search.Request{Game: game(t, fen), Depth: 10}).Nodes
	}
	if nodes != signature {
		t.Errorf("the signature is %d, not %d", nodes, signature)
	}
}

// BenchmarkNodes gives each position half a second, with the built-in search and with Stockfish.
func BenchmarkNodes(b *testing.B) {
	const each = 500 * time.Millisecond
	measure := func(b *testing.B, run func([]board.Position) search.Nodes) {
		var nodes search.Nodes
		for b.Loop() {
			for _, fen := range benchFENs {
				nodes += run(game(b, fen))
			}
		}
		b.ReportMetric(float64(nodes)/b.Elapsed().Seconds(), "nodes/s")
	}
	for threads, name := range []string{1: "one thread", "two threads"}[1:] {
		b.Run("builtin/"+name, func(b *testing.B) {
			s := search.New(search.Config{Threads: threads + 1, Memory: 32 << 20})
			measure(b, func(game []board.Position) search.Nodes {
				return s.Search(b.Context(), search.Request{Game: game, Time: each}).Nodes
			})
		})
		b.Run("stockfish/"+name, func(b *testing.B) {
			path, found := uci.FindStockfish()
			if !found {
				b.Skip("stockfish is not installed")
			}
			engine := uci.NewClient(path, threads+1)
			defer engine.Close()
			if _, err := engine.Name(b.Context()); err != nil {
				b.Fatal(err)
			}
			measure(b, func(game []board.Position) search.Nodes {
				found, err := engine.Search(b.Context(), search.Request{Game: game, Time: each})
				if err != nil {
					b.Fatal(err)
				}
				return found.Nodes
			})
		})
	}
}
