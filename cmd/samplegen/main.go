// Samplegen remakes the Atomic games that are built into chesslab. Small
// alpha-beta players of several strengths are rated on one set of games, and
// then play the sample. The same flags give the same games.
//
// From the module's root:
//
//	go run ./cmd/samplegen
package main

import (
	"bufio"
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"time"

	"github.com/klauspost/compress/zstd"

	"chesslab/engine/files"
	"chesslab/stats/elo"
)

const defaultSeed = 1

// The two sets of games never share a seed.
func ratingSeed(seed uint64) uint64 { return 2 * seed }
func sampleSeed(seed uint64) uint64 { return 2*seed + 1 }

func main() {
	out := flag.String("out", "assets/atomic-engine-games.pgn.zst", "the `file` to write")
	games := flag.Int("games", 15_000, "games in the sample")
	ratingGames := flag.Int("rating-games", 2_500, "separate games on which the players are rated")
	seed := flag.Uint64("seed", defaultSeed, "seed of all random choices")
	flag.Parse()

	err := files.Write(*out, true, func(w io.Writer) error {
		return generate(w, os.Stderr, *games, *ratingGames, *seed)
	})
	if err != nil {
		fmt.Fprintln(os.Stderr, "samplegen:", err)
		os.Exit(1)
	}
}

// generate writes the packed sample to w, and the players' ratings to log.
func generate(w, log io.Writer, games, ratingGames int, seed uint64) error {
	if games < 1 || ratingGames < 1 {
		return errors.New("the numbers of games must be positive")
	}
	ratings, err := rate(context.Background(), playGames(ratingGames, ratingSeed(seed)))
	if err != nil {
		return fmt.Errorf("rating the players: %w", err)
	}
	for i, p := range players {
		fmt.Fprintf(log, "%-16s %4.0f\n", p.name, ratings[i])
	}
	packer, err := zstd.NewWriter(w, zstd.WithEncoderLevel(zstd.SpeedBestCompression))
	if err != nil {
		return err
	}
	text := bufio.NewWriter(packer)
	for i, g := range playGames(games, sampleSeed(seed)) {
		g.write(text, i, ratings)
	}
	return errors.Join(text.Flush(), packer.Close())
}

// write puts game number i in PGN. Its time is made up, and only keeps the games in order.
func (g game) write(w *bufio.Writer, i int, ratings []elo.Rating) {
	start := time.Date(2000, time.January, 1, 0, i, 0, 0, time.UTC)
	fmt.Fprintf(w, `[Event "chesslab engine games"]
[Site "?"]
[Date "%s"]
[Round "-"]
[White "%s"]
[Black "%s"]
[Result "%s"]
[UTCTime "%s"]
[WhiteElo "%.0f"]
[BlackElo "%.0f"]
[Variant "Atomic"]

`, start.Format("2006.01.02"), players[g.white].name, players[g.black].name, g.result,
		start.Format(time.TimeOnly), ratings[g.white], ratings[g.black])
	for ply, move := range g.moves {
		if ply%2 == 0 {
			fmt.Fprintf(w, "%d. ", ply/2+1)
		}
		fmt.Fprint(w, move, " ")
	}
	fmt.Fprintf(w, "%s\n\n", g.result)
}
