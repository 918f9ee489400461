package eventtab

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"chesslab/stats/crosstable"
	"chesslab/tui/internal/control"
	"chesslab/tui/internal/frame"
	"chesslab/tui/report"
)

// readingFields offers the other ways to read the file, where it has any.
func (t *Tab) readingFields() []control.Field {
	choices, now := t.tournament.Choices, t.tournament.Reading
	var fields []control.Field
	if len(choices.Ratings) > 1 || len(choices.Ratings) == 1 && t.tournament.Ratings == "" {
		fields = append(fields, control.Field{Label: "Ratings from", Value: cmp.Or(t.tournament.Ratings, "the usual column"), Edit: t.chooseRatings, Note: "The file has others."})
	}
	if choices.Dates {
		fields = append(fields, choice("Dates", "No date in the file shows the order.", []string{"day first", "month first"}, []bool{false, true}, now.MonthFirst,
			func(v bool) { t.reread(func(r *crosstable.Reading) { r.MonthFirst = v }) }))
	}
	if choices.Moveless {
		fields = append(fields, choice("Wins without moves", "", []string{"forfeits if few", "forfeits", "played"},
			[]crosstable.Moveless{"", crosstable.MovelessForfeit, crosstable.MovelessPlayed}, now.Moveless,
			func(v crosstable.Moveless) { t.reread(func(r *crosstable.Reading) { r.Moveless = v }) }))
	}
	if settled := len(now.Merge) + len(now.Apart); settled > 0 {
		fields = append(fields, control.Field{Label: "Forget settled names", Value: report.Counted(settled, "pair"), Edit: func() {
			t.reread(func(r *crosstable.Reading) { r.Merge, r.Apart = nil, nil })
		}})
	}
	return fields
}

func (t *Tab) chooseRatings() {
	words := t.tournament.Choices.Ratings
	choices := make([]frame.Choice, len(words))
	for i, word := range words {
		choices[i].Name = word
	}
	t.env.Choose("Ratings from", choices, max(0, slices.Index(words, t.tournament.Ratings)), func(i int) {
		t.reread(func(r *crosstable.Reading) { r.Ratings = words[i] })
	})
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
	doubts := t.tournament.Choices.Doubts
	var choices []frame.Choice
	for _, doubt := range doubts {
		choices = append(choices, frame.Choice{Name: doubt.First + " and " + doubt.Second, Detail: doubt.Reason})
	}
	t.env.Choose("Who is who?", append(choices, frame.Choice{Name: "Merge two other names"}), 0, func(i int) {
		if i < len(doubts) {
			t.settle(doubts[i])
			return
		}
		t.env.Ask(frame.Prompt{Title: "Merge", Hint: "Two names with = between them. The second is kept.", Submit: func(text string) error {
			pair, err := crosstable.ParsePair(text)
			if err != nil {
				return errors.New("type two names with = between them")
			}
			t.reread(func(r *crosstable.Reading) { r.Merge = append(slices.Clip(r.Merge), pair) })
			return nil
		}})
	})
}

func (t *Tab) settle(doubt crosstable.Doubt) {
	t.env.Choose(doubt.First+" and "+doubt.Second, []frame.Choice{{Name: "One person"}, {Name: "Two people"}}, 0, func(i int) {
		t.reread(func(r *crosstable.Reading) {
			pairs := []*[]crosstable.Pair{&r.Merge, &r.Apart}[i]
			*pairs = append(slices.Clip(*pairs), doubt.Pair)
		})
	})
}
