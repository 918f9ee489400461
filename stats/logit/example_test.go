package logit_test

import (
	"context"
	"fmt"

	"chesslab/stats/logit"
)

func ExampleDesign_Fit() {
	// Wins in 100 games each, when level and when a pawn up.
	wins := []float64{50, 75}
	fit, err := logit.Design{Terms: []string{"constant", "pawn"}, Rows: 2, Fill: func(i int, row *logit.Row) {
		row.Y, row.Weight = wins[i]/100, 100
		row.Set(0, 1)
		row.Set(1, float64(i))
	}}.Fit(context.Background())
	if err != nil {
		fmt.Println(err)
		return
	}
	pawn := fit.Estimate(logit.Term(1))
	fmt.Printf("log odds ratio %.4f, standard error %.4f\n", pawn.Value, pawn.StdError)
	// Output: log odds ratio 1.0986, standard error 0.3055
}
