package frame

import (
	"slices"
	"strconv"
	"strings"

	"chesslab/tui/internal/action"
)

const paletteHelp = "actions"

// movements are left out of the palette, where they would crowd out the actions.
var movements = []string{"up", "down", "pgup", "pgdown", "home", "end"}

// paletteChoices lists what can be done now and matches a text: the keys' actions, the views and the tabs.
func (m *Model) paletteChoices(text string) (choices []Choice) {
	offer := func(c Choice, inFooter string) {
		if text != "" && strings.EqualFold(text, inFooter) {
			choices = slices.Insert(choices, 0, c)
		} else if Matches(text, c.Name+" "+inFooter) {
			choices = append(choices, c)
		}
	}
	e := m.current()
	for _, k := range action.Reachable(m.tabKeys()) {
		for _, name := range k.Ways() {
			if label := m.theme.Glyph(action.Label(name), name); k.Help().Desc != paletteHelp && !slices.Contains(movements, name) {
				offer(Choice{k.Meaning(), label, func() { k.Do(name) }}, k.Help().Desc)
			}
		}
	}
	for i, view := range e.tab.Views() {
		if i != e.CurrentView() {
			offer(Choice{"view: " + view.Title(), "", func() { e.SetView(i) }}, "")
		}
	}
	for i, other := range m.envs {
		if other != e {
			offer(Choice{"tab: " + other.page.Title, strconv.Itoa(i + 1), func() { m.Show(i) }}, "")
		}
	}
	return choices
}

func (m *Model) openPalette() {
	palette := &prompt{centred: true, strict: true}
	palette.Prompt = Prompt{Title: "Find an action", Suggest: m.paletteChoices, Submit: func(string) error {
		// They are listed afresh, since a job may have changed what can be done.
		choices, chosen := m.paletteChoices(""), palette.suggestions.choices[palette.suggestions.cursor()]
		if at := slices.IndexFunc(choices, chosen.same); at >= 0 {
			choices[at].Do()
		}
		return nil
	}}
	m.current().ask(palette)
}
