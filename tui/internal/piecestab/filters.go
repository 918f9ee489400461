package piecestab

import (
	"errors"
	"slices"
	"strconv"
	"strings"

	"chesslab/engine/board"
	"chesslab/stats/pieces"
	"chesslab/tui/internal/shell"
)

// A setting is one line of the filter menu.
type setting struct {
	name, value string
	change      func()
}

func (t *Tab) settings() []setting {
	f := &t.filter
	number := func(name, hint string, field func(*pieces.Filter) *int) setting {
		return setting{name, strconv.Itoa(*field(f)), func() { t.askNumber(name, hint, field) }}
	}
	toggle := func(name string, flag *bool, off, on string) setting {
		if *flag {
			off = on
		}
		return setting{name, off, func() {
			*flag = !*flag
			t.refresh()
		}}
	}
	preset := func(name, value string, filter pieces.Filter) setting {
		return setting{name, value, func() {
			t.filter = filter
			t.refresh()
		}}
	}
	usualEndings := []pieces.Termination{pieces.Normal, pieces.TimeForfeit}
	return []setting{
		number("Minimum rating", "of both players", func(f *pieces.Filter) *int { return &f.MinElo }),
		number("Earlier games", "that both players must have in the data", func(f *pieces.Filter) *int { return &f.MinGames }),
		number("Minimum plies", "in a game", func(f *pieces.Filter) *int { return &f.MinPlies }),
		toggle("Draws", &f.DropDraws, "half a win", "dropped"),
		toggle("Snapshots", &f.Quiet, "all", "quiet only"),
		subset(t, "Time controls", &f.Speeds, pieces.Speeds(), pieces.Speeds()),
		subset(t, "Terminations", &f.Terminations, pieces.Terminations(), usualEndings),
		{"Variant", t.data.chosenVariant().String(), t.switchVariant},
		{"Seed", strconv.FormatUint(t.data.options.Seed, 10), t.askSeed},
		preset("Loosen", "any rating, any experience", pieces.Filter{MinPlies: f.MinPlies}),
		preset("Reset", "as published", pieces.PublishedFilter()),
	}
}

func (t *Tab) chooseFilter() {
	settings := t.settings()
	choices := make([]shell.Choice, len(settings))
	for i, s := range settings {
		choices[i] = shell.Choice{Name: s.name, Detail: s.value}
	}
	t.env.Choose("Filters", choices, 0, func(i int) { settings[i].change() })
}

func (t *Tab) askNumber(name, hint string, field func(*pieces.Filter) *int) {
	t.env.Ask(shell.Prompt{Title: name, Hint: hint + "; now " + strconv.Itoa(*field(&t.filter)), Submit: func(text string) error {
		filter := t.filter
		var err error
		if *field(&filter), err = strconv.Atoi(strings.TrimSpace(text)); err != nil {
			return errors.New("type a whole number")
		}
		if err := filter.Validate(); err != nil {
			return err
		}
		t.filter = filter
		t.refresh()
		return nil
	}})
}

// subset is a setting whose menu ticks names on and off. None chosen stands for the usual ones.
func subset[Name ~string](t *Tab, title string, chosen *[]Name, all, usual []Name) setting {
	current := func() []Name {
		if len(*chosen) == 0 {
			return usual
		}
		return *chosen
	}
	var menu func(cursor int)
	menu = func(cursor int) {
		choices := make([]shell.Choice, len(all))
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
	return setting{title, value, func() { menu(0) }}
}

func (t *Tab) switchVariant() {
	t.data.variant = new(after([]board.Variant{board.Standard, board.Atomic}, t.data.chosenVariant(), 1))
	t.data.catchUp()
	t.refresh()
}

func (t *Tab) askSeed() {
	t.env.Ask(shell.Prompt{Title: "Seed", Hint: "picks other random snapshots, and reads the games again", Submit: func(text string) error {
		seed, err := strconv.ParseUint(strings.TrimSpace(text), 10, 64)
		if err != nil {
			return errors.New("type a whole number, 0 or more")
		}
		return t.reread(func(o *pieces.ReadOptions) { o.Seed = seed })
	}})
}
