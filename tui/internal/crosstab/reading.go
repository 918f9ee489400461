package crosstab

import (
	"context"
	"errors"
	"slices"

	"chesslab/stats/crosstable"
	"chesslab/stats/report"
	"chesslab/tui/internal/shell"
)

// readingSettings offers the other ways to read the file, where it has any.
func (t *Tab) readingSettings() []shell.Setting {
	choices, now := t.tournament.Choices, t.tournament.Reading
	var settings []shell.Setting
	if len(choices.Ratings) > 1 || len(choices.Ratings) == 1 && t.tournament.Ratings == "" {
		settings = append(settings, shell.Setting{Name: "Ratings from", Value: t.tournament.Ratings, Change: func() {
			t.chooseFrom("Ratings from", choices.Ratings, t.tournament.Ratings, func(r *crosstable.Reading, word string) { r.Ratings = word })
		}})
	}
	if choices.Dates {
		orders := map[bool]string{false: "day first", true: "month first"}
		settings = append(settings, shell.Setting{Name: "Dates", Value: orders[now.MonthFirst], Change: func() {
			t.reread(func(r *crosstable.Reading) { r.MonthFirst = !now.MonthFirst })
		}})
	}
	if choices.Moveless {
		const name = "Won games without moves"
		words := []string{string(crosstable.MovelessForfeit), string(crosstable.MovelessPlayed)}
		settings = append(settings, shell.Setting{Name: name, Value: string(now.Moveless), Change: func() {
			t.chooseFrom(name, words, string(now.Moveless), func(r *crosstable.Reading, word string) { r.Moveless = crosstable.Moveless(word) })
		}})
	}
	if settled := len(now.Merge) + len(now.Apart); settled > 0 {
		settings = append(settings, shell.Setting{Name: "Forget settled names", Value: report.Counted(settled, "pair"), Change: func() {
			t.reread(func(r *crosstable.Reading) { r.Merge, r.Apart = nil, nil })
		}})
	}
	return settings
}

func (t *Tab) chooseFrom(title string, words []string, current string, set func(*crosstable.Reading, string)) {
	choices := make([]shell.Choice, len(words))
	for i, word := range words {
		choices[i].Name = word
	}
	t.env.Choose(title, choices, max(0, slices.Index(words, current)), func(i int) {
		t.reread(func(r *crosstable.Reading) { set(r, words[i]) })
	})
}

// reread shows the same files under a changed reading.
func (t *Tab) reread(change func(*crosstable.Reading)) {
	tournament, reading := t.tournament, t.tournament.Reading
	change(&reading)
	r := t.again()
	r.get = func(context.Context, *shell.Feed) (*crosstable.Tournament, error) { return tournament.With(reading) }
	t.load(r)
}

// chooseDoubt lists the names that may be one person, or asks for two.
func (t *Tab) chooseDoubt() {
	doubts := t.tournament.Choices.Doubts
	var choices []shell.Choice
	for _, doubt := range doubts {
		choices = append(choices, shell.Choice{Name: doubt.First + " and " + doubt.Second, Detail: doubt.Reason})
	}
	t.env.Choose("Who is who?", append(choices, shell.Choice{Name: "Merge two other names"}), 0, func(i int) {
		if i < len(doubts) {
			t.settle(doubts[i])
			return
		}
		t.env.Ask(shell.Prompt{Title: "Merge", Hint: "Two names with = between them. The second is kept.", Submit: func(text string) error {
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
	t.env.Choose(doubt.First+" and "+doubt.Second, []shell.Choice{{Name: "One person"}, {Name: "Two people"}}, 0, func(i int) {
		t.reread(func(r *crosstable.Reading) {
			pairs := []*[]crosstable.Pair{&r.Merge, &r.Apart}[i]
			*pairs = append(slices.Clip(*pairs), doubt.Pair)
		})
	})
}
