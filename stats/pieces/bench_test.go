package pieces

import (
	"bufio"
	"flag"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"strings"
	"testing"
	"time"

	"chesslab/engine/board"
	"chesslab/engine/files"
	"chesslab/engine/pgn"
)

var benchGames = flag.Int("games", 100_000, "games for BenchmarkStudy and BenchmarkFit")

// writeDatabase writes the sample's moves over and over, as games between 300,000 players.
func writeDatabase(out *io.PipeWriter, sample []string, games int) {
	w, random := bufio.NewWriterSize(out, 1<<20), rand.New(rand.NewPCG(1, 1))
	for i := range games {
		_, moves, _ := strings.Cut(sample[i%len(sample)], "\n\n")
		fmt.Fprintf(w, "[White \"p%d\"]\n[Black \"p%d\"]\n[WhiteElo \"%d\"]\n[BlackElo \"%d\"]\n%s\n[Variant \"Atomic\"]\n\n%s",
			random.IntN(300_000), random.IntN(300_000), 1500+random.IntN(900), 1500+random.IntN(900),
			time.Unix(1_500_000_000+10*int64(i), 0).UTC().Format(`[UTCDate "2006.01.02"] [UTCTime "15:04:05"]`), moves)
	}
	out.CloseWithError(w.Flush())
}

// BenchmarkStudy reads -games games, none of which is filtered out. It then times
// single fits, each with its filtering and grouping, and the whole default study.
func BenchmarkStudy(b *testing.B) {
	sample := sampleText(b, 15_000)
	for b.Loop() {
		timed := func(unit string, work func()) {
			began := time.Now()
			work()
			b.ReportMetric(time.Since(began).Seconds(), unit)
		}
		in, out := io.Pipe()
		go writeDatabase(out, sample, *benchGames)
		r := newReader(b, ReadOptions{Opener: files.Opener{Stdin: in}})
		timed("s/read", func() {
			if err := r.Read(b.Context(), files.Stdin); err != nil {
				b.Fatal(err)
			}
		})
		games := r.Games(board.Atomic)
		timed("s/sort", games.prepare)
		for _, model := range []Model{Material, Both, SplinePly} {
			timed("s/"+string(model), func() { fitOne(b, games, model) })
		}
		timed("s/study", func() { analyse(b, games, Plan{ByRating: true, HeldOut: true}) })
	}
	reportPeakMemory(b)
}

// reportPeakMemory gives the most that the process has had resident, where Linux tells it.
func reportPeakMemory(b *testing.B) {
	status, _ := os.ReadFile("/proc/self/status")
	_, peak, _ := strings.Cut(string(status), "VmHWM:")
	var kib float64
	if _, err := fmt.Sscan(peak, &kib); err == nil {
		b.ReportMetric(kib/1024, "MiB-peak")
	}
}

// BenchmarkFit times one model on -games made-up games, with its filtering and grouping.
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
