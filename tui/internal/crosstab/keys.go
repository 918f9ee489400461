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
	if t.inSeason {
		main, movement = t.seasonKeys()
	} else if t.analysis.Luck == nil && !t.fitting.Running() {
		tournament = append(tournament, keys.New("r", "resume fit", t.fit))
	}
	if t.season != nil {
		tournament = append(tournament, keys.New("n", "event", t.chooseSection))
	} else if len(t.tournament.Sections) > 1 {
		tournament = append(tournament, keys.New("n", "section", t.chooseSection))
	}
	tournament = append(tournament, keys.New("C", "class", t.chooseClass))
	merge := keys.New("m", "who is who", t.chooseDoubt)
	if len(t.tournament.Choices.Doubts) == 0 {
		merge = merge.Quietly()
	}
	list := slices.Concat(main, []keys.Key{keys.Open(t.askFile), merge}, tournament, movement, []keys.Key{
		keys.Export(t.export), keys.Copy(t.copy), keys.New(",", "settings", t.chooseSetting),
		keys.New("t", "tie-break order", t.tieBreakOrder().Change), keys.New("+", "add an event", t.askEvent),
	})
	if t.inSeason {
		return list
	}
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
		return append(main, t.backKeys()...), nil
	}
	if row, ok := l.Selected(); ok && l.name == crosstable.ClassesView {
		main = append(main, keys.Enter("show the class", func() { t.addClass(crosstable.Class(l.data.Cell(row, 0).String())) }))
	} else if _, ok := l.player(); ok {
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
	return append(main, t.listKeys(l)...), l.Keys()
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

// listKeys sort and filter. The first key for esc wins, so it clears a filter before it goes back.
func (t *Tab) listKeys(l *list) []keys.Key { return append(l.SortKeys(t.env), t.backKeys()...) }

// backKeys leave an event of a season, or else a class.
func (t *Tab) backKeys() []keys.Key {
	switch {
	case t.season != nil && !t.inSeason:
		return []keys.Key{keys.Back("season", func() { t.inSeason = true })}
	case len(t.options.Classes) > 0:
		return []keys.Key{keys.Back("everyone", func() { t.setClasses(nil) })}
	}
	return nil
}

func (t *Tab) chooseSection() {
	tournament, title := t.tournament, "Section"
	var choices []shell.Choice
	for _, s := range tournament.Sections {
		choices = append(choices, shell.Choice{Name: tournament.SectionName(s), Detail: report.Counted(len(s.Players), "player")})
	}
	if t.season != nil {
		title, choices = "Event", append(choices, shell.Choice{Name: "The whole season", Detail: report.Counted(len(tournament.Members), "player")})
	}
	t.env.Choose(title, choices, slices.Index(tournament.Sections, t.analysis.Section), func(i int) {
		switch {
		case t.tournament != tournament: // another file has finished loading under the menu
		case i == len(tournament.Sections):
			t.inSeason = true
		default:
			t.showEvent(i, nil)
		}
	})
}
