package eventtab

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"chesslab/stats/crosstable"
	"chesslab/tui/internal/control"
	"chesslab/tui/internal/frame"
	"chesslab/tui/report"
)

// readingFields offers the other ways to read the file, where it has any.
func (t *Tab) readingFields() []control.Field {
	type reading = crosstable.Reading
	choices, now, ratings := t.tournament.Choices, t.tournament.Reading, t.tournament.Ratings
	settled := len(now.Merge) + len(now.Apart)
	moveless := map[crosstable.Moveless]string{"": "forfeits if few", crosstable.MovelessForfeit: "forfeits", crosstable.MovelessPlayed: "played"}
	return []control.Field{
		control.OneOf("Ratings from", choices.Ratings, ratings, func(column string) string { return cmp.Or(column, "the usual column") },
			func(column string) { t.reread(func(r *reading) { r.Ratings = column }) }).
			InMenu(t.env).Noted("The file has others.").When(len(choices.Ratings) > 1 || len(choices.Ratings) == 1 && ratings == ""),
		control.Either("Dates", "day first", "month first", now.MonthFirst, func(v bool) { t.reread(func(r *reading) { r.MonthFirst = v }) }).
			Noted("The file does not show it.").When(choices.Dates),
		control.OneOf("Wins without moves", slices.Sorted(maps.Keys(moveless)), now.Moveless, func(v crosstable.Moveless) string { return moveless[v] },
			func(v crosstable.Moveless) { t.reread(func(r *reading) { r.Moveless = v }) }).When(choices.Moveless),
		control.Button("Forget settled names", func() { t.reread(func(r *reading) { r.Merge, r.Apart = nil, nil }) }).
			Noted(report.Counted(settled, "pair")).When(settled > 0),
	}
}

// reread shows the same files under a changed reading.
func (t *Tab) reread(change func(*crosstable.Reading)) {
	tournament, reading := t.tournament, t.tournament.Reading
	change(&reading)
	r := t.again()
	r.get = func(context.Context, *frame.Feed) (*crosstable.Tournament, error) { return tournament.With(reading) }
	t.load(r)
}
