package board_test

import (
	"fmt"

	"chesslab/engine/board"
)

func Example() {
	p := board.Start(board.Atomic)
	for _, san := range []string{"Nf3", "a6", "Ne5", "a5", "Nxf7"} {
		if _, err := p.PlaySAN([]byte(san)); err != nil {
			fmt.Println(san, err)
		}
	}
	fmt.Println(p.FEN(), p.Status() == board.Exploded)
	// Output: rnbq3r/1pppp1pp/8/p7/8/8/PPPPPPPP/RNBQKB1R b KQ - 0 3 true
}

func ExampleSetup_Validate() {
	var s board.Setup
	s.Put(board.E1, board.Piece{Color: board.White, Role: board.King})
	_, err := s.Validate()
	fmt.Println(err)
	// Output: illegal position: Black has no king
}
