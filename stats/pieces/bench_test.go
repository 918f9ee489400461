package pieces

import (
	"bufio"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"hash/crc32"
	"io"
	"math/rand/v2"
	"os"
	"runtime/debug"
	"strings"
	"testing"
	"time"

	"chesslab/engine/board"
	"chesslab/engine/files"
	"chesslab/engine/pgn"
)

var benchGames = flag.Int("games", 100_000, "games for BenchmarkStudy, BenchmarkFit and BenchmarkSimex")

var benchMemory = flag.Int64("mebibytes", 0, "the memory that BenchmarkStudy keeps to")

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

// BenchmarkStudy reads -games games through a pipe, none of which is filtered out, and makes the default
// study of them, as the command does. Its fingerprint is the same if every digit of the study is.
func BenchmarkStudy(b *testing.B) {
	sample := sampleText(b, 15_000)
	if *benchMemory > 0 {
		defer debug.SetMemoryLimit(debug.SetMemoryLimit(CollectorLimit(*benchMemory << 20)))
	}
	for b.Loop() {
		timed := func(unit string, work func()) {
			began := time.Now()
			work()
			b.ReportMetric(time.Since(began).Seconds(), unit)
		}
		in, out := io.Pipe()
		go writeDatabase(out, sample, *benchGames)
		r := newReader(b, ReadOptions{Opener: files.Opener{Stdin: in}, Snapshots: PublishedSnapshots(), NoOthers: true, Memory: *benchMemory << 20})
		timed("s/read", func() {
			if err := r.Read(b.Context(), files.Stdin); err != nil {
				b.Fatal(err)
			}
		})
		games, fingerprint := r.Games(board.Atomic), crc32.NewIEEE()
		timed("s/sort", func() { prepared(b, games) })
		timed("s/study", func() {
			if err := json.NewEncoder(fingerprint).Encode(analyse(b, games, Plan{ByRating: true, HeldOut: true, RatingGap: UsualRatingGap})); err != nil {
				b.Fatal(err)
			}
		})
		b.ReportMetric(float64(fingerprint.Sum32()), "fingerprint")
		b.ReportMetric(float64(r.space.PeakDisk())/(1<<20), "MiB-disk")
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

// BenchmarkFit times one model on -games made-up games, with its filtering, sorting and grouping.
// It also gives the time that clustering takes, as a share of all the rest.
func BenchmarkFit(b *testing.B) {
	games := prepared(b, simulationOf(1).withPlayers(*benchGames/15, 0, 0).games(b, *benchGames))
	for _, model := range []Model{Material, Both, SplinePly} {
		b.Run(string(model), func(b *testing.B) {
			for b.Loop() {
				fitOne(b, games, model)
			}
			whole := b.Elapsed().Seconds() / float64(b.N)
			clustering := timeClustering(b, games, model).Seconds() / float64(b.N)
			b.ReportMetric(clustering/(whole-clustering), "clustering/rest")
		})
	}
}

// timeClustering does it b.N times.
func timeClustering(b *testing.B, games *Games, model Model) time.Duration {
	a := observed(b, games, Filter{}, Random)
	s, fitErr := a.fitSnapshot(b.Context(), Subject{Model: model}, games.count)
	g, groupErr := a.group(b.Context(), s.key, nil)
	began := time.Now()
	for range b.N {
		census, censusErr := takeCensus(b.Context(), games.workspace(a.budget), &g.pairs)
		if err := errors.Join(fitErr, groupErr, censusErr, g.design(s.formula, a.threads).Cluster(b.Context(), s.fit, census)); err != nil {
			b.Fatal(err)
		}
	}
	return time.Since(began)
}

// BenchmarkSimex times the correction for noisy ratings on -games made-up games.
func BenchmarkSimex(b *testing.B) {
	games := prepared(b, simulationOf(1).withPlayers(*benchGames/15, 50, 0).games(b, *benchGames))
	for name, plan := range map[string]Plan{
		"material": {Models: []Model{Material}, Snapshots: []Snapshot{Random}}, "study": {ByRating: true, HeldOut: true, RatingGap: UsualRatingGap},
	} {
		b.Run(name, func(b *testing.B) {
			for plan.RatingNoise = 50; b.Loop(); {
				analyse(b, games, plan)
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
	b.ReportMetric(float64(b.N*len(worker.batch.parts[board.Atomic].kept))/b.Elapsed().Seconds(), "games/s")
}
