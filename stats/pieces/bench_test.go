package pieces

import (
	"flag"
	"strings"
	"testing"

	"chesslab/engine/pgn"
)

var benchGames = flag.Int("games", 1_000_000, "made-up games for BenchmarkFit")

// BenchmarkFit times one model from the stored games: filtering, gathering the rows and fitting.
func BenchmarkFit(b *testing.B) {
	games := simulationOf(1).games(b, *benchGames)
	games.prepare()
	for _, model := range []Model{Material, Both, SplinePly} {
		b.Run(string(model), func(b *testing.B) {
			for b.Loop() {
				fitOne(b, games, model)
			}
		})
	}
}

// BenchmarkReplay times parsing, replaying and taking the snapshots, on one core.
func BenchmarkReplay(b *testing.B) {
	r := newReader(b, ReadOptions{})
	worker := r.idleReplayer()
	if err := pgn.NewSplitter(strings.NewReader(strings.Join(sampleText(b, 500), ""))).Next(&worker.chunk); err != nil {
		b.Fatal(err)
	}
	for b.Loop() {
		worker.replayChunk()
	}
	b.ReportMetric(float64(b.N*len(worker.batch.entries))/b.Elapsed().Seconds(), "games/s")
}
