package assets_test

import (
	"fmt"
	"strings"

	"chesslab/assets"
)

func ExampleComputers2000() {
	lines := strings.Split(assets.Computers2000(), "\n")
	fmt.Println(lines[0])
	fmt.Println(lines[1])
	// Output:
	// entrant,opponent_ratings
	// Reb8 P200,2450 2485 2485
}
