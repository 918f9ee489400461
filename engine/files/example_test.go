package files_test

import (
	"context"
	"fmt"
	"log"
	"strings"

	"chesslab/engine/files"
)

func ExampleOpener_ReadText() {
	opener := files.Opener{Stdin: strings.NewReader("\ufeffZoë,1850\r\n")}
	text, err := opener.ReadText(context.Background(), files.Stdin, 1<<20)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%q\n", text)
	// Output: "Zoë,1850\n"
}

func ExampleOpener_Expand() {
	inputs, err := files.Opener{}.Expand([]string{"lichess:atomic/2020-12..2021-01"}, ".pgn")
	if err != nil {
		log.Fatal(err)
	}
	for _, input := range inputs {
		fmt.Println(input.Name)
	}
	// Output:
	// https://database.lichess.org/atomic/lichess_db_atomic_rated_2020-12.pgn.zst
	// https://database.lichess.org/atomic/lichess_db_atomic_rated_2021-01.pgn.zst
}
