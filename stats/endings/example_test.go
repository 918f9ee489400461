package endings_test

import (
	"context"
	"fmt"

	"chesslab/engine/board"
	"chesslab/engine/endgame"
	"chesslab/stats/endings"
)

func ExampleText() {
	solver, _ := endgame.Open(endgame.Config{})
	defer solver.Close()

	position, _ := board.ParseFEN("k7/2K5/8/8/8/8/8/R7 b - - 0 1")
	analysis, _ := solver.Analyse(context.Background(), position, endgame.Request{})
	fmt.Print(endings.Text(analysis, nil))
	// Output:
	// k7/2K5/8/8/8/8/8/R7 b - - 0 1
	// Checkmate. White wins (proven).
}
