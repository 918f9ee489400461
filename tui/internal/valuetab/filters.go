package valuetab

import (
	"slices"
	"strings"

	"chesslab/stats/pieces"
	"chesslab/tui/internal/control"
)

func (t *Tab) openFilters() {
	control.Dialog{Title: "Filters", Key: "f", Fields: t.filterFields}.Open(t.env)
}

func (t *Tab) loosen() { setter(t, &t.filter)(pieces.Filter{MinPlies: t.filter.MinPlies}) }

func (t *Tab) canLoosen() bool { return t.filter.MinElo+t.filter.MaxElo+t.filter.MinGames > 0 }

func (t *Tab) filterFields() []control.Field {
	f := &t.filter
	number := func(label, hint, unset string, value *int) control.Field {
		return control.Number(t.env, label, hint, *value, unset, func(n int) error {
			before := *f
			*value = n
			err := f.Validate()
			if err != nil {
				*f = before
			}
			return setIf(t, value, n, err)
		})
	}
	return []control.Field{
		number("Minimum rating", "The least that both players must be rated.", "any", &f.MinElo),
		number("Maximum rating", "The most that either player may be rated.", "any", &f.MaxElo),
		number("Earlier games", "How many both players must have in the data.", "any", &f.MinGames),
		number("Minimum plies", "The shortest game that counts.", "any", &f.MinPlies),
		control.Either("Draws", "half a win", "dropped", f.DropDraws, setter(t, &f.DropDraws)),
		control.Either("Snapshots", "all", "quiet only", f.Quiet, setter(t, &f.Quiet)),
		subset(t, "Time controls", &f.Speeds, pieces.Speeds(), pieces.Speeds()),
		subset(t, "Terminations", &f.Terminations, pieces.Terminations(), []pieces.Termination{pieces.Normal, pieces.TimeForfeit}),
		t.variantField(), t.noiseField(),
		control.Number(t.env, "Seed", "Picks other random snapshots, and reads the games again.", t.data.options.Seed, "", func(seed uint64) error {
			return t.reread(func(o *pieces.ReadOptions) { o.Seed = seed })
		}),
		control.Button("Loosen", t.loosen).Noted("any rating, any experience"),
		control.Button("Reset", func() { setter(t, f)(pieces.PublishedFilter()) }).Noted("as published"),
	}
}

// subset is a field whose dialog ticks names on and off. None chosen stands for the usual ones.
func subset[Name ~string](t *Tab, label string, chosen *[]Name, all, usual []Name) control.Field {
	has := func(name Name) bool {
		return slices.Contains(*chosen, name) || len(*chosen) == 0 && slices.Contains(usual, name)
	}
	ticks := func() (fields []control.Field) {
		for _, name := range all {
			fields = append(fields, control.Tick(string(name), has(name), func(bool) {
				ticked := slices.DeleteFunc(slices.Clone(all), func(other Name) bool { return has(other) == (other == name) })
				if slices.Equal(ticked, usual) {
					setter(t, chosen)(nil)
				} else if len(ticked) > 0 {
					setter(t, chosen)(ticked)
				}
			}))
		}
		return fields
	}
	var names []string
	for _, name := range all {
		if has(name) {
			names = append(names, string(name))
		}
	}
	if len(names) == len(all) {
		names = []string{"all"}
	}
	return control.Field{Label: label, Value: strings.Join(names, ", "), Edit: func() { control.Dialog{Title: label, Fields: ticks}.Open(t.env) }}
}
