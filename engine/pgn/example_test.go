package pgn_test

import (
	"fmt"
	"log"
	"strings"

	"chesslab/engine/pgn"
)

func ExampleGames() {
	const text = `[White "Ada"]
[Black "Ben"]

1. f3 e5 2. g4?? {A blunder.} (2. e4) 2... Qh4# 0-1`

	for game, err := range pgn.Games(strings.NewReader(text)) {
		if err != nil {
			log.Fatal(err)
		}
		fmt.Printf("%s - %s %s %s\n", game.Tag("White"), game.Tag("Black"), game.Moves, game.Marker)
	}
	// Output: Ada - Ben [f3 e5 g4 Qh4#] 0-1
}
