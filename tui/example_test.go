package tui_test

import (
	"context"
	"fmt"

	"chesslab/tui"
)

func ExampleRun() {
	ctx, cancel := context.WithCancel(context.Background())
	cancel() // a real caller leaves the app running until the user quits

	fmt.Println(tui.Run(ctx, tui.Options{Tab: tui.Simulation, ASCII: true}))
	// Output: context canceled
}
