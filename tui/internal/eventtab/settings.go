package eventtab

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"chesslab/stats/crosstable"
	"chesslab/stats/elo"
	"chesslab/tui/internal/action"
	"chesslab/tui/internal/control"
	"chesslab/tui/internal/frame"
	"chesslab/tui/internal/look"
	eventreport "chesslab/tui/report/crosstable"
)

// settings is the view of the analysis's options, and of the other ways to read the file.
type settings struct {
	tab  *Tab
	form control.Form
}

// Title implements [frame.View].
func (*settings) Title() string { return "Settings" }

// Keys implements [frame.View].
func (s *settings) Keys() []action.Key { return s.form.Keys(s.tab.fields()) }

// View implements [frame.View].
func (s *settings) View(width, height int) string {
	t, th := s.tab, s.tab.env.Theme
	lead, fields := th.Lead(eventreport.ReadAs(t.tournament), width), t.fields()
	height = max(1, min(height-look.Height(lead), len(fields)+2))
	return look.Stack(lead, th.Box("How it is analysed", s.form.View(t.env, fields, width-4, height-2), width, height, true))
}

func (t *Tab) fields() []control.Field {
	now := t.event.Options
	factor := t.number("K factor", float64(now.K), "by rating and age", "How far one game moves a rating.",
		func(o *crosstable.Options, v float64) { o.K = int(v + 0.5) })
	if now.System == crosstable.USChess {
		factor = t.number("Bonus threshold", now.Bonus, "by the event's date", "Lower gives more bonus points.",
			func(o *crosstable.Options, v float64) { o.Bonus = v })
	}
	return append([]control.Field{
		t.number("Interval level", now.Level, "0.95", "How sure every interval and error bar is.", func(o *crosstable.Options, v float64) { o.Level = v }),
		choice("Rating system", "Whose rules project ratings.", []string{"FIDE", "US Chess"}, []crosstable.RatingSystem{crosstable.FIDE, crosstable.USChess}, now.System,
			setter(t, func(o *crosstable.Options, v crosstable.RatingSystem) { o.System = v })),
		factor,
		choice("Tie-break rules", "Overrides the file's places.", []string{"2024", "2026"}, []int{2024, 2026}, now.Rules,
			setter(t, func(o *crosstable.Options, v int) { o.Rules = v })),
		{Label: "Tie-break order", Value: strings.Trim(fmt.Sprint(now.TieBreaks), "[]"), Edit: t.askTieBreaks, Note: "Overrides the file's places."},
		choice("Strength from", "", []string{"ratings and results", "results alone"}, []bool{false, true}, now.IgnoreRatings,
			setter(t, func(o *crosstable.Options, v bool) { o.IgnoreRatings = v })),
		t.number("Error of a rating", float64(now.PriorSD), "fitted", "How far it may be from the strength (SD).",
			func(o *crosstable.Options, v float64) { o.PriorSD = elo.Rating(v) }),
		t.number("Simulated events", float64(now.Trials), "20000", "How often Luck plays the event again.", func(o *crosstable.Options, v float64) { o.Trials = int(v + 0.5) }),
	}, t.readingFields()...)
}

// choice is a field with a label for each of its values.
func choice[T comparable](label, note string, labels []string, values []T, now T, set func(T)) control.Field {
	return control.Field{Label: label, Note: note, Options: labels, Current: max(0, slices.Index(values, now)), Pick: func(i int) { set(values[i]) }}
}

func setter[T any](t *Tab, set func(*crosstable.Options, T)) func(T) {
	return func(v T) { t.env.Fail(t.apply(func(o *crosstable.Options) { set(o, v) })) }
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

// number is a setting whose value 0 means the default.
func (t *Tab) number(name string, value float64, byDefault, note string, set func(*crosstable.Options, float64)) control.Field {
	shown := byDefault
	if value != 0 {
		shown = strconv.FormatFloat(value, 'f', -1, 64)
	}
	return control.Field{Label: name, Value: shown, Note: note, Edit: func() {
		t.env.Ask(frame.Prompt{Title: name, Hint: "Now " + shown + "; leave it empty for the default: " + byDefault, Submit: func(text string) error {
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

func (t *Tab) askTieBreaks() {
	split := func(text string) []string { return strings.Fields(strings.ReplaceAll(text, ",", " ")) }
	t.env.Ask(frame.Prompt{
		Title: "Tie-break order", Hint: "Names or FIDE's codes, apart by spaces; leave it empty for the event's own",
		Suggest: func(text string) []frame.Choice {
			start := strings.LastIndexAny(text, " ,") + 1
			var choices []frame.Choice
			for _, tieBreak := range crosstable.TieBreaks() {
				if word := string(tieBreak); strings.HasPrefix(word, text[start:]) && !slices.Contains(split(text[:start]), word) {
					choices = append(choices, frame.Choice{Name: text[:start] + word})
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
}
