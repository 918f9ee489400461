package uci_test

import (
	"context"
	"fmt"
	"strings"

	"chesslab/engine/uci"
)

func ExampleServer_Serve() {
	var out strings.Builder
	commands := strings.NewReader("position fen k7/8/1K6/8/8/8/8/7R w - - 0 1\ngo\n")
	if err := (uci.Server{}).Serve(context.Background(), commands, &out); err != nil {
		fmt.Println(err)
	}
	_, move, _ := strings.Cut(out.String(), "bestmove ")
	fmt.Print(move)
	// Output: h1h8
}
