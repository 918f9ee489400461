package valuetab

import (
	"cmp"
	"fmt"
	"strings"

	"chesslab/stats/pieces"
	"chesslab/tui/internal/control"
	"chesslab/tui/internal/frame"
)

// sides is what sets each of two studies apart from the games in view, for [pieces.Selection.Change].
type sides [2][]string

// A comparison is the choice of two studies.
type comparison struct {
	*Tab
	chosen *sides // nil for the usual ones
}

// sides returns those that the user chose, or else the ratings in view cut in two.
func (c *comparison) sides() sides {
	if c.chosen != nil {
		return *c.chosen
	}
	const usualCut, leastBand = 1800, 200
	low, high := c.filter.MinElo, c.filter.MaxElo
	cut := max(usualCut, low+leastBand)
	if high > 0 {
		cut = (low + high + 1) / 2
	}
	return sides{{fmt.Sprintf("rating=%d-%d", low, cut-1)}, {fmt.Sprintf("rating=%d-%d", cut, high)}}
}

func (c *comparison) firstOption(*page) control.Field {
	return c.field(0, "First").On("W", "first study", "choose the first study")
}

func (c *comparison) secondOption(*page) control.Field {
	return c.field(1, "Second").On("w", "compare with", "choose the second study")
}

func (c *comparison) field(side int, label string) control.Field {
	words := strings.NewReplacer("=", " ", "-0", "+").Replace(strings.Join(c.sides()[side], ", "))
	return control.Field{Label: label, Value: cmp.Or(words, "all the games in view"), Edit: func() { c.choose(side, label) }}
}

func (c *comparison) choose(side int, label string) {
	choice := func(name, detail string, changes ...string) frame.Choice {
		return frame.Choice{Name: name, Detail: detail, Do: func() {
			chosen := *cmp.Or(c.chosen, &sides{}) // the usual halves make sense only together
			chosen[side] = changes
			setter(c.Tab, &c.chosen)(&chosen)
		}}
	}
	choices := []frame.Choice{choice("all", "the games in view"), {Name: "ratings", Detail: "a band of them", Do: func() { c.askBand(side) }}}
	for _, v := range c.data.variants() {
		if v != c.data.chosenVariant() {
			choices = append(choices, choice(v.Title(), "variant", "variant="+v.String()))
		}
	}
	for _, speed := range pieces.Speeds() {
		choices = append(choices, choice(string(speed), "time control", "time-control="+string(speed)))
	}
	c.env.Choose(label+" study", 0, choices...)
}

func (c *comparison) askBand(side int) {
	c.env.Ask(frame.Prompt{Title: "Ratings", Hint: "Of both players, such as 1800-2199 or 2200+", Submit: func(text string) error {
		chosen := c.sides()
		chosen[side] = []string{"rating=" + text}
		_, err := pieces.Selection{}.Change(chosen[side]...)
		return setIf(c.Tab, &c.chosen, &chosen, err)
	}})
}
