package report_test

import (
	"fmt"
	"log"
	"math"
	"os"

	"chesslab/tui/report"
)

// One table gives both rounded text for people and unrounded CSV for programs.
func Example() {
	table := report.Table{
		Columns: []report.Column{{Title: "Name", Key: "name"}, {Title: "vs Exp", Key: "vs_expected"}},
		Rows: [][]report.Cell{
			{report.Text("Ada"), report.Signed(1.2345, 2)},
			{report.Text("Bo"), report.Signed(math.NaN(), 2)},
		},
	}
	fmt.Println(table)
	if err := table.WriteCSV(os.Stdout); err != nil {
		log.Fatal(err)
	}
	// Output:
	// Name  vs Exp
	// ----  ------
	// Ada    +1.23
	// Bo         -
	//
	// name,vs_expected
	// Ada,1.2345
	// Bo,
}

func ExampleCounted() {
	fmt.Println(report.Counted(1, "game"), "of", report.Counted(1200, "game"))
	fmt.Println(report.Counted(1.0, "point"), "or", report.Counted(2.5, "point"))
	// Output:
	// 1 game of 1,200 games
	// 1 point or 2.5 points
}
