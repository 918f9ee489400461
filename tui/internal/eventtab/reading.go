package eventtab

import (
	"cmp"
	"context"
	"errors"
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

// chooseDoubt lists the names that may be one person, or asks for two.
func (t *Tab) chooseDoubt() {
	var choices []frame.Choice
	for _, doubt := range t.tournament.Choices.Doubts {
		choices = append(choices, frame.Choice{Name: doubt.First + " and " + doubt.Second, Detail: doubt.Reason, Do: func() { t.settle(doubt) }})
	}
	t.env.Choose("Who is who?", 0, append(choices, frame.Choice{Name: "Merge two names that you type", Do: t.askMerge})...)
}

func (t *Tab) askMerge() {
	t.env.Ask(frame.Prompt{Title: "Merge", Hint: "Two names with = between them. The second is kept.", Submit: func(text string) error {
		pair, err := crosstable.ParsePair(text)
		if err != nil {
			return errors.New("type two names with = between them")
		}
		t.reread(func(r *crosstable.Reading) { r.Merge = append(slices.Clip(r.Merge), pair) })
		return nil
	}})
}

func (t *Tab) settle(doubt crosstable.Doubt) {
	t.env.Choose(doubt.First+" and "+doubt.Second, 0, frame.Choices([]string{"One person", "Two people"}, func(i int) {
		t.reread(func(r *crosstable.Reading) {
			pairs := []*[]crosstable.Pair{&r.Merge, &r.Apart}[i]
			*pairs = append(slices.Clip(*pairs), doubt.Pair)
		})
		t.env.Notify("This holds until you quit. To start with it: %s %q", []string{"--merge", "--apart"}[i], doubt.First+"="+doubt.Second)
	})...)
}
