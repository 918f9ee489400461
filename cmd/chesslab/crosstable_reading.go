package main

import (
	"reflect"

	"github.com/spf13/cobra"

	"chesslab/stats/crosstable"
)

// readingFlags adds the flags that settle what a tournament's file leaves open.
func readingFlags(cmd *cobra.Command, reading *crosstable.Reading) {
	flags := cmd.Flags()
	pairs := func(name, usage string, target *[]crosstable.Pair) {
		flags.Func(name, usage, func(text string) error {
			pair, err := crosstable.ParsePair(text)
			*target = append(*target, pair)
			return err
		})
	}
	flags.StringVar(&reading.Ratings, "ratings", "", "take the ratings from this `COLUMN`, by title or position; in TRF, a federation's")
	pairs("merge", "count the two `NAMES` in \"A=B\" as one player, B; may be repeated", &reading.Merge)
	pairs("apart", "count the two `NAMES` in \"A=B\" as two players; may be repeated", &reading.Apart)
	flags.BoolVar(&reading.MonthFirst, "month-first", false, "read 03/05/2026 as March, where the file's dates leave that open")
	choiceFlag(cmd, &reading.Moveless, "moveless", "what a won game without moves is in PGN (default: a forfeit, if they are few)",
		crosstable.MovelessForfeit, crosstable.MovelessPlayed)
}

// withReading applies those flags to an input, if any was given.
func withReading[T interface {
	With(crosstable.Reading) (T, error)
}](input T, reading crosstable.Reading) (T, error) {
	if reflect.ValueOf(reading).IsZero() {
		return input, nil
	}
	return input.With(reading)
}
