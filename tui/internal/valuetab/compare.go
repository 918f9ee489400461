package valuetab

import (
	"cmp"
	"fmt"
	"strings"

	"chesslab/engine/board"
	"chesslab/stats/pieces"
	"chesslab/tui/internal/frame"
)

// sides is what sets each of two studies apart from the games in view, for [pieces.Selection.Change].
type sides [2][]string

// currentSides returns those that the user chose, or else the ratings in view cut in two.
func (t *Tab) currentSides() sides {
	if t.sides != nil {
		return *t.sides
	}
	const usualCut, leastBand = 1800, 200
	low, high := t.filter.MinElo, t.filter.MaxElo
	cut := max(usualCut, low+leastBand)
	if high > 0 {
		cut = (low + high + 1) / 2
	}
	return sides{{fmt.Sprintf("rating=%d-%d", low, cut-1)}, {fmt.Sprintf("rating=%d-%d", cut, high)}}
}

// describe gives one side in words.
func (s sides) describe(side int) string {
	changes := strings.ReplaceAll(strings.Join(s[side], ", "), "=", " ")
	return cmp.Or(strings.Replace(changes, "-0", "+", 1), "all the games in view")
}

var sideNames = [...]string{"First study", "Second study"}

func (t *Tab) chooseSides() {
	var settings []frame.Setting
	for side, name := range sideNames {
		settings = append(settings, frame.Setting{Name: name, Value: t.currentSides().describe(side), Change: func() { t.chooseSide(side) }})
	}
	t.env.ChooseSetting("Compare", settings)
}

func (t *Tab) chooseSide(side int) {
	choose := func(changes ...string) {
		var chosen sides
		// The usual halves make sense only together.
		if t.sides != nil || len(changes) > 0 && strings.HasPrefix(changes[0], "rating") {
			chosen = t.currentSides()
		}
		chosen[side], t.sides = changes, &chosen
		t.refresh()
	}
	settings := []frame.Setting{
		{Name: "All", Value: "the games in view", Change: func() { choose() }},
		{Name: "Ratings", Value: "a band of them", Change: func() { t.askBand(choose) }},
	}
	for _, v := range t.variantsRead() {
		if v != t.data.chosenVariant() {
			settings = append(settings, frame.Setting{Name: v.Title(), Value: "variant", Change: func() { choose("variant=" + v.String()) }})
		}
	}
	for _, speed := range pieces.Speeds() {
		settings = append(settings, frame.Setting{
			Name: capitalized(string(speed)), Value: "time control", Change: func() { choose("time-control=" + string(speed)) },
		})
	}
	t.env.ChooseSetting(sideNames[side], settings)
}

func (t *Tab) askBand(choose func(...string)) {
	t.env.Ask(frame.Prompt{Title: "Ratings", Hint: "Of both players, such as 1800-2199 or 2200+", Submit: func(text string) error {
		_, err := pieces.Selection{}.Change("rating=" + text)
		if err == nil {
			choose("rating=" + text)
		}
		return err
	}})
}

// variantsRead lists those that the inputs have games of.
func (t *Tab) variantsRead() (variants []board.Variant) {
	for v := range board.VariantCount {
		if t.data.harvest.games.GamesOf(v) > 0 {
			variants = append(variants, v)
		}
	}
	return variants
}
