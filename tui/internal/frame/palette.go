package frame

import (
	"slices"
	"strings"

	"chesslab/tui/internal/action"
)

const paletteHelp = "actions"

// movements are left out of the palette, where they would crowd out the actions.
var movements = []string{"up", "down", "pgup", "pgdown", "home", "end"}

// A command is one line of the palette.
type command struct {
	Choice
	words string // more to find it by
	do    func()
}

// paletteCommands lists all that can be done now: the keys' actions, the views and the tabs.
func (m *Model) paletteCommands() (commands []command) {
	e := m.current()
	for _, k := range action.Reachable(m.tabKeys()) {
		for _, name := range k.Ways() {
			if label := action.Label(name); k.Help().Desc != paletteHelp && !slices.Contains(movements, name) {
				if m.theme.ASCII {
					label = name
				}
				commands = append(commands, command{Choice{k.Meaning(), label}, k.Help().Desc, func() { k.Do(name) }})
			}
		}
	}
	for i, view := range e.tab.Views() {
		if i != e.CurrentView() {
			commands = append(commands, command{Choice{Name: "view: " + view.Title()}, "", func() { e.SetView(i) }})
		}
	}
	for i, other := range m.envs {
		if other != e {
			commands = append(commands, command{Choice{"tab: " + other.page.Title, string(rune('1' + i))}, "", func() { m.Show(i) }})
		}
	}
	return commands
}

func (m *Model) openPalette() {
	var found []command
	// The commands are listed afresh for the pick, since a job may have changed what can be done.
	pick := func(i int) {
		commands := m.paletteCommands()
		if at := slices.IndexFunc(commands, func(c command) bool { return c.Choice == found[i].Choice }); at >= 0 {
			commands[at].do()
		}
	}
	suggest := func(text string) (choices []Choice) {
		found = slices.DeleteFunc(m.paletteCommands(), func(c command) bool {
			name := strings.ToLower(c.Name + " " + c.words)
			return slices.ContainsFunc(strings.Fields(strings.ToLower(text)), func(word string) bool { return !strings.Contains(name, word) })
		})
		for _, c := range found {
			choices = append(choices, c.Choice)
		}
		return choices
	}
	m.current().ask(&prompt{Prompt: Prompt{Title: "Find an action", Suggest: suggest}, centred: true, pick: pick})
}
