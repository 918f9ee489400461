package crosstab

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"chesslab/stats/crosstable"
	"chesslab/stats/elo"
	"chesslab/tui/internal/shell"
)

func (t *Tab) chooseSetting() { t.env.ChooseSetting("Settings", t.settings()) }

func (t *Tab) settings() []shell.Setting {
	now := t.analysis.Options
	system, otherSystem := "FIDE", crosstable.USChess
	factor := t.number("K factor", float64(now.K), "by rating and age", func(o *crosstable.Options, v float64) { o.K = int(v + 0.5) })
	if now.System == crosstable.USChess {
		system, otherSystem = "US Chess", crosstable.FIDE
		factor = t.number("Bonus threshold", now.Bonus, "by the event's date", func(o *crosstable.Options, v float64) { o.Bonus = v })
	}
	priors, otherRules := "used as priors", 2024
	if now.IgnoreRatings {
		priors = "ignored"
	}
	if now.Rules == otherRules {
		otherRules = 2026
	}
	return append([]shell.Setting{
		t.number("Interval level", now.Level, "0.95", func(o *crosstable.Options, v float64) { o.Level = v }),
		t.toggle("Rating system", system, func(o *crosstable.Options) { o.System = otherSystem }),
		factor,
		t.toggle("Tie-break rules", fmt.Sprint("FIDE ", now.Rules), func(o *crosstable.Options) { o.Rules = otherRules }),
		t.tieBreakOrder(),
		t.toggle("Ratings in the joint fit", priors, func(o *crosstable.Options) { o.IgnoreRatings = !now.IgnoreRatings }),
		t.number("Error of a rating (SD)", float64(now.PriorSD), "fitted", func(o *crosstable.Options, v float64) { o.PriorSD = elo.Rating(v) }),
		t.number("Simulated events", float64(now.Trials), "20000", func(o *crosstable.Options, v float64) { o.Trials = int(v + 0.5) }),
	}, t.readingSettings()...)
}

// apply analyses the section again with changed options, if they are valid.
func (t *Tab) apply(change func(*crosstable.Options)) error {
	r := t.again()
	change(&r.options)
	if err := r.options.Validate(); err != nil {
		return err
	}
	t.load(r)
	return nil
}

func (t *Tab) toggle(name, value string, change func(*crosstable.Options)) shell.Setting {
	return shell.Setting{Name: name, Value: value, Change: func() {
		t.env.Notify("%s: no longer %s", name, value)
		t.env.Fail(t.apply(change))
	}}
}

// number is a setting whose value 0 means the default.
func (t *Tab) number(name string, value float64, byDefault string, set func(*crosstable.Options, float64)) shell.Setting {
	shown := byDefault
	if value != 0 {
		shown = strconv.FormatFloat(value, 'f', -1, 64)
	}
	return shell.Setting{Name: name, Value: shown, Change: func() {
		t.env.Ask(shell.Prompt{Title: name, Hint: "Now " + shown + "; leave it empty for the default: " + byDefault, Submit: func(text string) error {
			value := 0.0
			if text = strings.TrimSpace(text); text != "" {
				var err error
				if value, err = strconv.ParseFloat(text, 64); err != nil || !(value > 0 && value < 1e12) {
					return errors.New("type a number above 0")
				}
			}
			return t.apply(func(o *crosstable.Options) { set(o, value) })
		}})
	}}
}

func (t *Tab) tieBreakOrder() shell.Setting {
	const name = "Tie-break order"
	shown := strings.Trim(fmt.Sprint(t.analysis.Options.TieBreaks), "[]")
	split := func(text string) []string { return strings.Fields(strings.ReplaceAll(text, ",", " ")) }
	return shell.Setting{Name: name, Value: shown, Change: func() {
		t.env.Ask(shell.Prompt{
			Title: name, Hint: "Names or FIDE's codes, apart by spaces; leave it empty for the event's own",
			Suggest: func(text string) []shell.Choice {
				start := strings.LastIndexAny(text, " ,") + 1
				var choices []shell.Choice
				for _, tieBreak := range crosstable.TieBreaks() {
					if word := string(tieBreak); strings.HasPrefix(word, text[start:]) && !slices.Contains(split(text[:start]), word) {
						choices = append(choices, shell.Choice{Name: text[:start] + word})
					}
				}
				return choices
			},
			Submit: func(text string) error {
				return t.apply(func(o *crosstable.Options) {
					o.TieBreaks = nil
					for _, word := range split(text) {
						o.TieBreaks = append(o.TieBreaks, crosstable.TieBreak(word))
					}
				})
			},
		})
	}}
}
