package crosstab

import (
	"slices"
	"strings"

	"chesslab/stats/crosstable"
	"chesslab/tui/internal/canvas"
	"chesslab/tui/internal/chart"
	"chesslab/tui/internal/keys"
	"chesslab/tui/internal/widget"
)

var seasonViews = []struct {
	name  string
	table crosstable.View
}{
	{"Improvers", crosstable.ImproversView}, {"Standings", crosstable.SeasonView}, {"Events", crosstable.EventsView},
	{"Who is who", crosstable.DoubtsView}, {"Problems", problemsView},
}

// seasonPane shows a whole season, around the card of one member.
type seasonPane struct {
	*crosstable.Season
	about, headline string
	strip           widget.Views
	lists           []*list
	member          int // on the card; -1 for none
	card            card
	onCard          bool
}

func (t *Tab) showSeason(result loaded) {
	before := t.season
	if result.season == nil {
		t.season = nil
		return
	} else if before != nil && before.Season == result.season {
		return
	}
	p := &seasonPane{Season: result.season, about: result.season.Describe(), headline: result.season.Headline(), member: -1}
	p.card.games = widget.Table{Frozen: 1, Clicked: func() { p.onCard = true }, Opened: func(int) { t.openSeat() }}
	for _, v := range seasonViews {
		l := &list{name: v.table, data: problemsTable(result.tournament)}
		if v.table != problemsView {
			l.data = p.Table(v.table)
		}
		if len(l.data.Rows) == 0 && v.table != crosstable.SeasonView {
			continue
		}
		l.stale, l.Clicked, l.Moved, l.Opened = true, func() { p.onCard = false }, func(int) { p.showCursor() }, func(int) { t.openSeasonRow() }
		p.lists, p.strip.Names = append(p.lists, l), append(p.strip.Names, v.name)
	}
	if before != nil && before.Tournament.Source == p.Tournament.Source {
		p.strip.Current = max(0, slices.Index(p.strip.Names, before.strip.Names[before.strip.Current]))
	}
	p.strip.Changed = func() { p.follow(p.member) }
	p.follow(-1)
	t.season = p
}

func (p *seasonPane) list() *list { return p.lists[p.strip.Current] }

func (p *seasonPane) listsMembers() bool {
	return p.list().name == crosstable.SeasonView || p.list().name == crosstable.ImproversView
}

// follow enters the current view, with the cursor on a member if it lists them.
func (p *seasonPane) follow(member int) {
	p.list().refresh()
	if p.onCard = false; p.listsMembers() {
		p.list().follow(member)
	}
	p.showCursor()
}

func (p *seasonPane) showCursor() {
	if member, ok := p.list().player(); ok && p.listsMembers() && member != p.member {
		p.member = member
		p.card.set(p.Card(member))
		p.card.games.Reset()
	}
}

// openSeasonRow goes to a member's card, to an event, or to the question about a doubt.
func (t *Tab) openSeasonRow() {
	p := t.season
	switch row, ok := p.list().player(); {
	case !ok:
	case p.listsMembers():
		p.onCard = true
	case p.list().name == crosstable.EventsView:
		t.showEvent(row, nil)
	default:
		t.settle(t.tournament.Choices.Doubts[row])
	}
}

// openSeat goes to the member in the event under the card's cursor.
func (t *Tab) openSeat() {
	if row, ok := t.season.card.games.Selected(); ok {
		seat := t.season.Totals[t.season.member].Seats[row]
		t.showEvent(slices.Index(t.tournament.Sections, seat.Section), func() { t.goTo(seat.Player) })
	}
}

func (t *Tab) seasonKeys() (main, movement []keys.Key) {
	p, l := t.season, t.season.list()
	main = []keys.Key{p.strip.Key()}
	unusual := keys.New("u", "simulate", func() { t.sendSeats(p.card.Title, p.Totals[p.member].Games, p.Totals[p.member].Seats...) })
	if p.onCard {
		return append(main, keys.Enter("that event", t.openSeat), keys.Back("back", func() { p.onCard = false }), unusual), p.card.games.Keys()
	}
	if _, ok := l.player(); ok && p.listsMembers() {
		main = append(main, keys.Enter("events", t.openSeasonRow), unusual)
	} else if ok {
		main = append(main, keys.Enter(map[bool]string{true: "open", false: "settle"}[l.name == crosstable.EventsView], t.openSeasonRow))
	}
	return append(main, t.listKeys(l)...), l.Keys()
}

func (t *Tab) drawSeason(c *canvas.Canvas, area canvas.Rect) {
	p, l := t.season, t.season.list()
	line, area := area.Top(1)
	p.strip.Draw(c, line)
	line, area = area.Top(1)
	name := crosstable.Summary{Tournament: p.Tournament, Season: p.Season}.Name()
	c.Text(line.Inset(1, 0), c.Theme.Title.Render(name)+"  "+c.Theme.Muted.Render(p.about))
	if len(l.data.Rows) == 0 {
		widget.Placeholder(c, c.Box(area, l.data.Title, true), strings.Join(l.data.Notes, " "))
		return
	}
	if l.name == crosstable.ImproversView {
		line, area = area.Top(1)
		c.Text(line.Inset(1, 0), p.headline)
	}
	area = placeText(c, area, l.notes())
	width, _ := l.Size()
	var place canvas.Rect
	switch {
	case !p.listsMembers():
	case area.W >= sideBySideFrom:
		place, area = area.Right(min(max(cardWidth, area.W-width-4), widestCard))
	case p.onCard:
		place, area = area.Bottom(max(area.H-leastBox, area.H/2))
	}
	p.card.draw(c, place, p.onCard)
	if l.name == crosstable.ImproversView && area.H >= chartFrom {
		const margins = 6 // rows of the box, the legend and the axis
		place, area = area.Bottom(min(area.H/2, len(l.data.Rows)+margins))
		bars := p.Chart(place.H - margins)
		chart.DrawPanel(c, c.Box(place, bars.Title, false), bars.Panels[0])
	}
	l.DrawBox(c, area, l.data.Title, !p.onCard)
}
