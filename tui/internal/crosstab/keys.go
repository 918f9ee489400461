package crosstab

import (
	"slices"

	"chesslab/stats/crosstable"
	"chesslab/stats/report"
	"chesslab/tui/internal/keys"
	"chesslab/tui/internal/shell"
)

// Keys implements [shell.Tab].
func (t *Tab) Keys() []keys.Key {
	if t.analysis == nil {
		return []keys.Key{keys.Open(t.askFile)}
	}
	main, movement := t.panelKeys()
	var tournament []keys.Key
	if t.analysis.Luck == nil && !t.fitting.Running() {
		tournament = append(tournament, keys.New("r", "resume fit", t.fit))
	}
	if len(t.tournament.Sections) > 1 {
		tournament = append(tournament, keys.New("n", "section", t.chooseSection))
	}
	if len(t.tournament.Choices.Doubts) > 0 {
		tournament = append(tournament, keys.New("m", "who is who", t.chooseDoubt))
	} else {
		tournament = append(tournament, keys.New("m", "merge players", t.chooseDoubt).Quietly())
	}
	list := slices.Concat(main, []keys.Key{keys.Open(t.askFile)}, tournament, movement,
		[]keys.Key{keys.Export(t.export), keys.Copy(t.copy), keys.New(",", "settings", t.chooseSetting)})
	if t.view().hasPlayers() {
		list = append(list, keys.New("c", "card on or off", t.toggleCard), keys.Cycle("tab", "shift+tab", "next panel", t.moveFocus).Quietly())
	}
	return list
}

func (v *view) hasPlayers() bool { return len(v.list().data.Players) > 0 }

// panelKeys are the keys of the panel that has the focus.
func (t *Tab) panelKeys() (main, movement []keys.Key) {
	unusual := keys.New("u", "simulate", t.sendToSimulation)
	main = []keys.Key{t.strip.Key()}
	if t.onCard {
		if game, ok := t.card.games.Selected(); ok && t.card.Games.Players[game] != crosstable.NoOpponent {
			main = append(main, keys.Enter("opponent", t.jump))
		}
		return append(main, keys.Back("back", t.back), unusual), t.card.games.Keys()
	}
	l := t.view().list()
	if len(l.data.Rows) == 0 {
		return main, nil
	}
	if _, ok := l.player(); ok {
		main = append(main, keys.Enter("games", t.openCard), unusual)
	}
	if v := t.view(); len(v.marked.Panels) > 0 && v.name != metricsName {
		help := "chart"
		if t.zoomed {
			help = "table"
		}
		main = append(main, keys.New("z", help, func() { t.zoomed = !t.zoomed }))
	}
	if len(t.view().lists) > 1 {
		main = append(main, keys.Cycle("tab", "shift+tab", "next table", t.moveFocus))
	}
	return append(main, l.SortKeys(t.env)...), l.Keys()
}

func (t *Tab) openCard() {
	if t.view().hasPlayers() {
		t.onCard = true
	}
}

func (t *Tab) toggleCard() { t.hideCard, t.onCard, t.trail = !t.hideCard, false, nil }

// moveFocus steps through the view's tables and the card.
func (t *Tab) moveFocus(step int) {
	v := t.view()
	panel, panels := v.focus, len(v.lists)+1
	if t.onCard {
		panel = len(v.lists)
	}
	panel = (panel + step + panels) % panels
	if panel == len(v.lists) {
		t.openCard()
	} else {
		t.focusList(panel)
	}
}

func (t *Tab) focusList(list int) {
	t.view().focus, t.onCard, t.trail = list, false, nil
	t.showCursor()
}

func (t *Tab) chooseSection() {
	tournament := t.tournament
	choices := make([]shell.Choice, len(tournament.Sections))
	for i, s := range tournament.Sections {
		choices[i] = shell.Choice{Name: tournament.SectionName(s), Detail: report.Counted(len(s.Players), "player")}
	}
	t.env.Choose("Section", choices, slices.Index(tournament.Sections, t.analysis.Section), func(i int) {
		// Another file may have finished loading under the menu.
		if t.tournament == tournament {
			t.reanalyse(tournament.Sections[i], t.options)
		}
	})
}
