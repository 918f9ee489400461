package logit_test

import (
	"context"
	"fmt"

	"chesslab/stats/logit"
)

func ExampleDesign_Fit() {
	// In 100 games each, 50 wins when level and 75 when a pawn up.
	load := func(_ int, b *logit.Block, _ bool) error {
		b.Set(1, 1)
		b.EndRow()
		b.Cases = append(b.Cases, logit.Case{X: 0, HalvesWon: 100, HalvesLost: 100}, logit.Case{X: 1, HalvesWon: 150, HalvesLost: 50})
		return nil
	}
	fit, err := logit.Design{Terms: []string{"pawn", "constant"}, Blocks: 1, Load: load, Unit: 1, MaxX: 1}.Fit(context.Background())
	if err != nil {
		fmt.Println(err)
		return
	}
	pawn := fit.Estimate(logit.Term(0))
	fmt.Printf("log odds ratio %.4f, standard error %.4f\n", pawn.Value, pawn.StdError)
	// Output: log odds ratio 1.0986, standard error 0.3055
}
