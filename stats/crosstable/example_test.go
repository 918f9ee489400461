package crosstable_test

import (
	"context"
	"fmt"
	"log"
	"strings"

	"chesslab/stats/crosstable"
)

func Example() {
	const file = `No,Name,Rating,R1,R2,R3
1,Ada,1900,W4,D2,L3
2,Bo,1750,W3,D1,W4
3,Cyd,1600,L2,W4,W1
4,Dov,1400,L1,L3,L2`
	tournament, err := crosstable.Read(strings.NewReader(file), "club.csv")
	if err != nil {
		log.Fatal(err)
	}
	section := tournament.Sections[0]
	analysis, err := crosstable.Analyse(section, crosstable.Options{})
	if err != nil {
		log.Fatal(err)
	}
	for i, standing := range analysis.Standings {
		fmt.Printf("%s %+.2f\n", section.Players[i].Name, standing.VsExpected)
	}
	// Output:
	// Ada -1.00
	// Bo +0.62
	// Cyd +0.79
	// Dov -0.41
}

func ExampleAnalysis_WithLuck() {
	analysis, err := crosstable.Analyse(crosstable.Sample().Sections[0], crosstable.Options{Seed: 1})
	if err == nil {
		analysis, err = analysis.WithLuck(context.Background(), nil)
	}
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%d surprises; chance alone gives %.1f\n", analysis.Luck.Surprises, analysis.Luck.ExpectedSurprises)
	// Output: 4 surprises; chance alone gives 1.1
}
