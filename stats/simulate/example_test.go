package simulate_test

import (
	"context"
	"fmt"
	"log"

	"chesslab/stats/simulate"
)

func Example() {
	analysis, err := simulate.New(simulate.Sample())
	if err != nil {
		log.Fatal(err)
	}
	intervals, err := analysis.Intervals(context.Background(), simulate.Plan{Levels: []float64{0.9}})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%.1f to %.1f\n", intervals[0].Low, intervals[0].High)
	// Output: 2503.5 to 2579.4
}

func ExampleModel_Exact() {
	record, err := simulate.ParseOpponents("+1600 +1600 +1600")
	if err != nil {
		log.Fatal(err)
	}
	analysis, err := simulate.New(record)
	if err != nil {
		log.Fatal(err)
	}
	model, err := analysis.Model(simulate.Hypothesis{Rating: 1600})
	if err != nil {
		log.Fatal(err)
	}
	scores, err := model.Exact(context.Background(), 0)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%.3f\n", scores.AtLeast(record.Score))
	// Output: 0.125
}
