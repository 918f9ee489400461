package study_test

import (
	"context"
	"fmt"

	"chesslab/engine/endgame"
	"chesslab/engine/study"
)

func ExampleReviewLine() {
	solver, _ := endgame.Open(endgame.Config{})
	defer solver.Close()

	input, _ := study.Parse(`[FEN "5k2/8/8/8/8/2P5/8/3K4 w - - 0 50"] 50. Kd2 Ke7 *`)
	game, _ := input.Games[0].Game()
	nodes, _ := study.Reviewable(game, 0)
	review, _ := study.ReviewLine(context.Background(), solver, nodes, study.ReviewOptions{})
	first := review.Plies[0]
	better, _ := first.Better()
	fmt.Printf("%s%s %s; better was %s\n", first.Node.Label(), first.Played.Annotation(), study.Verdict(first.After), better.SAN)
	// Output: 50.Kd2?? Draw (proven); better was Kc2
}
