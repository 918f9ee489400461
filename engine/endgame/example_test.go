package endgame_test

import (
	"context"
	"fmt"

	"chesslab/engine/board"
	"chesslab/engine/endgame"
)

func Example() {
	solver, err := endgame.Open(endgame.Config{})
	if err != nil {
		panic(err)
	}
	defer solver.Close()

	reti, _ := board.ParseFEN("7K/8/k1P5/7p/8/8/8/8 w - - 0 1")
	analysis, err := solver.Analyse(context.Background(), reti, endgame.Request{})
	if err != nil {
		panic(err)
	}
	fmt.Println(analysis.Result, analysis.Basis)
	// Output: draw proven
}
