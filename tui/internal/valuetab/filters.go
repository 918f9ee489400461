package valuetab

import (
	"errors"
	"slices"
	"strconv"
	"strings"

	"chesslab/engine/board"
	"chesslab/stats/pieces"
	"chesslab/tui/internal/frame"
	"chesslab/tui/report"
)

func (t *Tab) settings() []frame.Setting {
	f := &t.filter
	number := func(name, hint string, field func(*pieces.Filter) *int) frame.Setting {
		return frame.Setting{Name: name, Value: strconv.Itoa(*field(f)), Change: func() { t.askNumber(name, hint, field) }}
	}
	toggle := func(name string, flag *bool, off, on string) frame.Setting {
		if *flag {
			off = on
		}
		return frame.Setting{Name: name, Value: off, Change: t.flip(flag)}
	}
	preset := func(name, value string, filter pieces.Filter) frame.Setting {
		return frame.Setting{Name: name, Value: value, Change: func() { set(t, &t.filter, filter) }}
	}
	maximum := number("Maximum rating", "The most that either player may be rated, or 0 for any", func(f *pieces.Filter) *int { return &f.MaxElo })
	if f.MaxElo == 0 {
		maximum.Value = "any"
	}
	usualEndings := []pieces.Termination{pieces.Normal, pieces.TimeForfeit}
	return []frame.Setting{
		number("Minimum rating", "The least that both players must be rated", func(f *pieces.Filter) *int { return &f.MinElo }),
		maximum,
		number("Earlier games", "How many both players must have in the data", func(f *pieces.Filter) *int { return &f.MinGames }),
		number("Minimum plies", "The shortest game that counts", func(f *pieces.Filter) *int { return &f.MinPlies }),
		toggle("Draws", &f.DropDraws, "half a win", "dropped"),
		toggle("Snapshots", &f.Quiet, "all", "quiet only"),
		subset(t, "Time controls", &f.Speeds, pieces.Speeds(), pieces.Speeds()),
		subset(t, "Terminations", &f.Terminations, pieces.Terminations(), usualEndings),
		{Name: "Variant", Value: t.data.chosenVariant().Title(), Change: t.chooseVariant},
		{Name: "Rating noise", Value: strconv.FormatFloat(t.noise, 'g', -1, 64), Change: t.askNoise},
		{Name: "Seed", Value: strconv.FormatUint(t.data.options.Seed, 10), Change: t.askSeed},
		preset("Loosen", "any rating, any experience", pieces.Filter{MinPlies: f.MinPlies}),
		preset("Reset", "as published", pieces.PublishedFilter()),
	}
}

func (t *Tab) chooseFilter() { t.env.ChooseSetting("Filters", t.settings()) }

func (t *Tab) askNumber(name, hint string, field func(*pieces.Filter) *int) {
	t.env.Ask(frame.Prompt{Title: name, Hint: hint + "; now " + strconv.Itoa(*field(&t.filter)), Submit: func(text string) error {
		filter := t.filter
		var err error
		if *field(&filter), err = strconv.Atoi(strings.TrimSpace(text)); err != nil {
			return errors.New("type a whole number")
		}
		if err := filter.Validate(); err != nil {
			return err
		}
		set(t, &t.filter, filter)
		return nil
	}})
}

// subset is a setting whose menu ticks names on and off. None chosen stands for the usual ones.
func subset[Name ~string](t *Tab, title string, chosen *[]Name, all, usual []Name) frame.Setting {
	current := func() []Name {
		if len(*chosen) == 0 {
			return usual
		}
		return *chosen
	}
	var menu func(cursor int)
	menu = func(cursor int) {
		choices := make([]frame.Choice, len(all))
		for i, name := range all {
			choices[i].Name = "[ ] " + string(name)
			if slices.Contains(current(), name) {
				choices[i].Name = "[x] " + string(name)
			}
		}
		t.env.Choose(title+": enter ticks, esc closes", choices, cursor, func(picked int) {
			ticked := slices.DeleteFunc(slices.Clone(all), func(name Name) bool {
				return slices.Contains(current(), name) == (name == all[picked])
			})
			if slices.Equal(ticked, usual) {
				*chosen = nil
			} else if len(ticked) > 0 {
				*chosen = ticked
			}
			t.refresh()
			menu(picked)
		})
	}
	value := "all"
	if len(current()) < len(all) {
		var words []string
		for _, name := range current() {
			words = append(words, string(name))
		}
		value = strings.Join(words, ", ")
	}
	return frame.Setting{Name: title, Value: value, Change: func() { menu(0) }}
}

func (t *Tab) chooseVariant() {
	choices := make([]frame.Choice, board.VariantCount)
	for v := range board.VariantCount {
		choices[v] = frame.Choice{Name: v.Title(), Detail: report.Counted(t.data.harvest.games.GamesOf(v), "game")}
	}
	t.env.Choose("Variant", choices, int(t.data.chosenVariant()), func(picked int) {
		t.data.variant = new(board.Variant(picked))
		t.refresh()
	})
}

func (t *Tab) askNoise() {
	const hint = "The standard deviation of the error in one rating, such as 50; 0 corrects nothing"
	t.env.Ask(frame.Prompt{Title: "Rating noise", Hint: hint, Submit: func(text string) error {
		noise, err := strconv.ParseFloat(strings.TrimSpace(text), 64)
		if err != nil {
			return errors.New("type a number")
		}
		if err = (pieces.Plan{RatingNoise: noise}).Validate(); err == nil {
			set(t, &t.noise, noise)
		}
		return err
	}})
}

func (t *Tab) askGap() {
	t.env.Ask(frame.Prompt{Title: "Rating gap", Hint: "That the odds should level; now " + strconv.Itoa(t.gap), Submit: func(text string) error {
		gap, err := strconv.Atoi(strings.TrimSpace(text))
		if err != nil || gap < 1 {
			return errors.New("type a whole number, 1 or more")
		}
		if err = (pieces.Plan{RatingGap: gap}).Validate(); err == nil {
			set(t, &t.gap, gap)
		}
		return err
	}})
}

func (t *Tab) askSeed() {
	t.env.Ask(frame.Prompt{Title: "Seed", Hint: "Picks other random snapshots, and reads the games again", Submit: func(text string) error {
		seed, err := strconv.ParseUint(strings.TrimSpace(text), 10, 64)
		if err != nil {
			return errors.New("type a whole number, 0 or more")
		}
		return t.reread(func(o *pieces.ReadOptions) { o.Seed = seed })
	}})
}
