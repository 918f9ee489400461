package pieces_test

import (
	"context"
	"fmt"
	"log"

	"chesslab/assets"
	"chesslab/stats/pieces"
)

func Example() {
	ctx := context.Background()
	reader, err := pieces.NewReader(pieces.ReadOptions{Seed: 1})
	if err != nil {
		log.Fatal(err)
	}
	// For files, folders and URLs: reader.Read(ctx, "games.pgn.zst").
	if err := reader.ReadBytes(ctx, "engine games", assets.AtomicGames()); err != nil {
		log.Fatal(err)
	}
	study, err := reader.Games(reader.Commonest()).Analyse(ctx, pieces.Plan{
		Filter: pieces.PublishedFilter(),
		Models: []pieces.Model{pieces.Material},
	})
	if err != nil {
		log.Fatal(err)
	}
	fit, err := study.Fit(pieces.Material, pieces.Random)
	if err != nil {
		log.Fatal(err)
	}
	queen := fit.Terms[len(fit.Terms)-1]
	fmt.Printf("%s: %.0f Elo, or %.1f ± %.1f pawns\n", queen.Name, queen.Estimate, queen.Pawns.Estimate, queen.Pawns.StdError)
	// Output: queen: 312 Elo, or 8.2 ± 0.9 pawns
}
