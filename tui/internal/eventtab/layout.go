package eventtab

import (
	"cmp"
	"math"
	"strings"

	"chesslab/tui/internal/control"
	"chesslab/tui/internal/frame"
	"chesslab/tui/internal/look"
	"chesslab/tui/internal/plot"
	eventreport "chesslab/tui/report/crosstable"
)

// Sizes in cells.
const (
	besideFrom = 110 // the least width with the card beside the table
	underFrom  = 24  // the least height with a card or a chart under a long table
	leastPanel = 13  // rows of either
	leastTable = 5   // rows, with a card over the rest
	leastChart = 56  // columns
)

// View implements [frame.View].
func (l *listing) View(width, height int) string {
	head := look.Stack(l.tab.env.Theme.Lead(l.page().lead, width), l.controls(width))
	return look.Stack(head, l.body(width, max(1, height-look.Height(head))))
}

// controls draws the switch and the choices of section and class, and the way to the options if the line has room.
func (l *listing) controls(width int) string {
	t, pages := l.tab, l.offered()
	section := control.Field{Label: "Section", Value: t.tournament.SectionName(t.event.Section), Edit: t.chooseSection}
	if t.season != nil {
		section.Label = "Event"
	}
	if t.inSeason() {
		section.Value = "all"
	}
	fields := []control.Field{
		control.OneOf("", pages, l.current, func(p *page) string { return p.label }, l.turnTo).When(len(pages) > 1),
		section.When(l != t.problems && (t.season != nil || len(t.tournament.Sections) > 1)),
		control.Field{Label: "Class", Value: cmp.Or(t.options.ClassName(), "all"), Edit: t.chooseClass}.When(l != t.problems),
		l.zoom(),
	}
	line, options := control.Row(t.env, width, fields...), control.Button("Options", t.openOptions).View(t.env)+" "
	if look.Height(line) <= 1 && look.Width(line+options)+2 <= width {
		return look.Spread(line, options, width)
	}
	return line
}

func (l *listing) zoom() control.Field {
	other := "chart"
	if l.tab.zoomed {
		other = "table"
	}
	return control.Tick("Chart", l.tab.zoomed, func(on bool) { l.tab.zoomed = on }).When(len(l.current.chart.Panels) > 0).
		On("z", other, "put the chart in its table's place, or back")
}

// body places the card beside the rest, under it, or while it has the focus over it.
func (l *listing) body(width, height int) string {
	t, p, card := l.tab, l.page(), &l.tab.field.card
	if len(p.Rows) == 0 {
		return t.env.Theme.Box(p.Title, t.env.Theme.Placeholder(l.whyEmpty(), width-look.BoxWidth, height-look.BoxHeight), width, height, true)
	}
	tableWidth, _ := p.table.Size()
	side, spare := min(max(leastCard, width*3/10), widestCard), height-len(p.Rows)-3-t.env.Theme.Notes(width, p.notes()...).Most
	short, under := spare >= leastPanel && len(p.chart.Panels) == 0, 0
	switch {
	case p.noCard || card.player == nobody || t.hideCard && !card.focused:
	case width >= besideFrom && !short && (!p.wide || tableWidth+look.BoxWidth <= width-side):
		return look.Beside(l.evidence(width-side, height), width-side, card.view(t.env, side, height))
	case short || height >= underFrom && len(p.chart.Panels) == 0:
		under = max(spare, leastPanel)
	case !t.zoomed && spare >= card.height() && spare < leastPanel && width > widestCard+look.BoxWidth:
		under = spare
	case card.focused && !t.zoomed && height-card.height() >= leastTable && width > widestCard+look.BoxWidth:
		under = card.height()
	case card.focused:
		under = height
	}
	return look.Stack(l.evidence(width, height-under), card.view(t.env, width, under))
}

// evidence draws the table, with its chart wherever that fits, over their notes.
func (l *listing) evidence(width, height int) string {
	const mostNotes = 4
	t, p := l.tab, l.page()
	chart := look.Pane{Least: underFrom / 2, Most: look.Any, Draw: func(height int) string { return l.chart(width, height) }}
	table, notes := p.table.Pane(t.env, width, !t.field.card.focused), t.env.Theme.Notes(width, p.notes()...).IfRoom()
	notes.Most = min(notes.Most, mostNotes)
	tableWidth, _ := p.table.Size()
	switch left := tableWidth + look.BoxWidth; {
	case len(p.chart.Panels) == 0:
	case t.zoomed:
		return look.Under("", height, chart, notes)
	case width-left >= leastChart && len(p.Rows) > height/2 && len(p.Bars) == 0:
		table.Most = look.Any
		table.Draw = func(height int) string {
			return look.Beside(p.table.Pane(t.env, left, !t.field.card.focused).Draw(height), left, l.chart(width-left, height))
		}
	case height-notes.Most >= min(underFrom, table.Most+leastPanel):
		return look.Under("", height, table, chart, notes)
	}
	return look.Under("", height, table, notes)
}

// chart draws the page's panel. A click selects the nearest player.
func (l *listing) chart(width, height int) string {
	t, p := l.tab, l.page()
	at := min(p.panel, len(p.chart.Panels)-1)
	panel := p.chart.Marked(t.field.card.player).Panels[at]
	drawn := plot.Panel(t.env.Theme, panel, width-look.BoxWidth, height-look.BoxHeight)
	body := t.env.Region(drawn.String(), frame.Mouse{Click: func(x, y int) {
		nearest, least := nobody, math.Inf(1)
		for _, spot := range p.chart.Spots(at) {
			column, row := drawn.Cell(spot.X, spot.Y)
			// A cell is about twice as tall as it is wide.
			if distance := math.Hypot(float64(column-x), 2*float64(row-y)); distance < least {
				nearest, least = spot.Player, distance
			}
		}
		if nearest != nobody {
			t.goTo(nearest)
		}
	}})
	return t.env.Theme.Box(p.chart.Title, body, width, height, false)
}

func (l *listing) whyEmpty() string {
	t, p := l.tab, l.page()
	reason := strings.Join(p.Notes, " ")
	switch waits := p.view == eventreport.JointView && t.event.Joint == nil || p.view == eventreport.LuckView && t.event.Luck == nil; {
	case t.inSeason():
	case waits && t.fitting.Running():
		return "Working on it…"
	case waits:
		return reason + " Press r to resume."
	case !t.event.HasExpectations() && t.event.Games > 0:
		return reason + " Strength, in the Ratings view, rates the field from its results."
	}
	return reason
}
