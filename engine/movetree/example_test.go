package movetree_test

import (
	"fmt"

	"chesslab/engine/movetree"
)

func Example() {
	entries, _ := movetree.Index("1. e4 e5 (1... c5! {the Sicilian}) 2. Nf3 *")
	game, _ := entries[0].Game()
	for _, reply := range game.Root.Next().Children() {
		fmt.Printf("%s %v %q\n", reply.Label(), reply.Glyphs, reply.Comment)
	}
	// Output:
	// 1...e5 [] ""
	// 1...c5 [$1] "the Sicilian"
}
