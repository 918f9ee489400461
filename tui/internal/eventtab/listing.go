package eventtab

import (
	"cmp"
	"fmt"
	"slices"

	"chesslab/stats/crosstable"
	"chesslab/tui/internal/action"
	"chesslab/tui/internal/control"
)

// listing is a view of related pages, with a switch between them.
type listing struct {
	tab     *Tab
	title   string
	pages   []*page
	current *page
}

func (t *Tab) newListing(title string, pages ...*page) *listing {
	l := &listing{tab: t, title: title, pages: pages, current: pages[0]}
	for _, p := range pages {
		p.table.Clicked, p.table.Opened = func() { t.field.leaveCard() }, l.openRow
		p.table.Moved = func(int) {
			if player, ok := p.player(); ok && t.view() == l { // another field may have loaded under the table's menu
				t.goTo(player)
			}
		}
	}
	return l
}

// Title implements [frame.View].
func (l *listing) Title() string {
	if l == l.tab.problems {
		return fmt.Sprintf("%s (%d)", l.title, len(l.pages[0].Rows)+len(l.pages[1].Rows))
	}
	return l.title
}

func (l *listing) offered() []*page {
	return slices.DeleteFunc(slices.Clone(l.pages), func(p *page) bool { return !p.offered })
}

func (l *listing) page() *page {
	l.current.refresh(l.tab.env.Theme)
	return l.current
}

func (l *listing) fill(built contents) {
	for _, p := range l.pages {
		p.content, p.offered = built[p.view]
		p.stale = true
	}
	if offered := l.offered(); !l.current.offered && len(offered) > 0 {
		l.current = offered[0]
	}
}

// Show selects the player under the cursor, without forgetting the user's choice.
func (l *listing) Show() {
	f, p := l.tab.field, l.page()
	if f.leaveCard(); !p.ranking {
		p.follow(f.chosen)
	}
	if player, ok := p.player(); ok {
		f.show(player)
	}
}

func (l *listing) turnTo(p *page) {
	l.current = p
	l.Show()
}

// turn steps through the pages. With only one, it goes to the card and back.
func (l *listing) turn(step int) {
	pages := l.offered()
	if _, ok := l.page().player(); len(pages) == 1 && ok && !l.tab.field.card.focused {
		l.tab.field.card.focused = true
		return
	}
	l.turnTo(pages[(slices.Index(pages, l.current)+step+len(pages))%len(pages)])
}

func (l *listing) openRow(row int) {
	if p := l.page(); p.open != nil {
		p.open(row)
	} else if !p.noCard {
		l.tab.field.card.focused = true
	}
}

// Keys implements [frame.View].
func (l *listing) Keys() []action.Key {
	t, f, p := l.tab, l.tab.field, l.page()
	row, selected := p.table.Selected()
	_, onPlayer := p.player()
	next := "next table"
	if len(l.offered()) == 1 {
		next = "next panel"
	}
	shared := []action.Key{
		action.Cycle("tab", "shift+tab", next, l.turn).When(onPlayer || len(l.offered()) > 1).Doc("next or previous table; with only one, the card"),
		action.New("u", "simulate", t.sendToSimulation).When(onPlayer).Doc("send the player to Simulation: how unusual was this result?"),
	}
	last := []action.Key{
		action.New("c", "card on or off", func() { t.hideCard = !t.hideCard; l.Show() }).When(onPlayer).Quietly().Doc("hide or show the card beside the table"),
		action.Copy(l.copy).Quietly().Doc("copy the table, or the card"),
	}
	if f.card.focused {
		game, ok := f.card.games.Selected()
		ok = ok && (t.inSeason() || f.card.Games.Players[game] != crosstable.NoOpponent)
		return slices.Concat([]action.Key{action.Enter(f.lead, func() { f.open(game) }).When(ok), action.Back("back", t.back)}, shared, f.card.games.Keys(), last)
	}
	// The first key for esc wins, so it clears a filter before it goes back.
	return slices.Concat([]action.Key{
		action.Enter(cmp.Or(p.verb, f.rows), func() { l.openRow(row) }).When(selected && (onPlayer || p.open != nil)).
			Doc("open the card, class or event; on the card, follow that row"),
	}, shared, control.Keys(l.zoom()), p.table.FindKeys(t.env), []action.Key{t.backKey()}, p.table.Keys(), last)
}

// backKey leaves an event of a season, or else a class.
func (t *Tab) backKey() action.Key {
	if t.season != nil && !t.inSeason() {
		return action.Back("season", t.showSeason)
	}
	return action.Back("everyone", func() { t.setClasses(nil) }).When(len(t.options.Classes) > 0).Doc("come back from the card, an event or a class")
}

func (l *listing) copy() {
	if card := &l.tab.field.card; card.focused {
		l.tab.env.CopyTables("the card", card.Tables()...)
	} else {
		l.tab.env.CopyTables("the table", l.page().table.Shown())
	}
}
