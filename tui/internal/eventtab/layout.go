package eventtab

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"chesslab/tui/internal/control"
	"chesslab/tui/internal/frame"
	"chesslab/tui/internal/look"
	"chesslab/tui/internal/plot"
	eventreport "chesslab/tui/report/crosstable"
)

// Sizes in cells. A box takes 4 columns and 2 rows beyond its content.
const (
	besideFrom = 110 // the least width with the card beside the table
	underFrom  = 24  // the least height with a card or a chart under a long table
	leastPanel = 13  // rows of either
	leastTable = 5   // rows, with a card over the rest
	leastChart = 56  // columns
)

// View implements [frame.View].
func (l *listing) View(width, height int) string {
	head := l.controls(width)
	if lead := l.page().lead; lead != "" {
		head = look.Stack(l.tab.env.Theme.Lead(lead, width), head)
	}
	return look.Stack(head, l.body(width, max(1, height-look.Height(head))))
}

// controls draws the switch, and the choices of section and class.
func (l *listing) controls(width int) string {
	t, pages := l.tab, l.offered()
	var controls []string
	if len(pages) > 1 {
		labels := make([]string, len(pages))
		for i, p := range pages {
			labels[i] = p.label
		}
		controls = append(controls, control.Choice(t.env, "", labels, slices.Index(pages, l.current), func(i int) { l.turnTo(pages[i]) }))
	}
	if l == t.problems {
		return control.Row(width, controls...)
	}
	switch name := t.tournament.SectionName(t.event.Section); {
	case t.inSeason():
		controls = append(controls, control.Value(t.env, "Event", "all", t.chooseSection))
	case t.season != nil:
		controls = append(controls, control.Value(t.env, "Event", name, t.chooseSection))
	case len(t.tournament.Sections) > 1:
		controls = append(controls, control.Value(t.env, "Section", name, t.chooseSection))
	}
	controls = append(controls, control.Value(t.env, "Class", cmp.Or(t.options.ClassName(), "all"), t.chooseClass))
	if len(l.current.chart.Panels) > 0 {
		controls = append(controls, control.Toggle(t.env, "Chart", t.zoomed, func() { t.zoomed = !t.zoomed }))
	}
	return control.Row(width, controls...)
}

// body places the card beside the rest, under it, or while it has the focus over it.
func (l *listing) body(width, height int) string {
	t, p, card := l.tab, l.page(), &l.tab.field.card
	if len(p.Rows) == 0 {
		return t.env.Theme.Box(p.Title, t.env.Theme.Placeholder(l.whyEmpty(), width-4, height-2), width, height, true)
	}
	tableWidth, _ := p.table.Size()
	side, spare := min(max(leastCard, width*3/10), widestCard), height-len(p.Rows)-3-look.Height(l.notes(width))
	short := spare >= leastPanel && len(p.chart.Panels) == 0
	switch {
	case p.noCard || card.player == nobody || t.hideCard && !card.focused:
	case width >= besideFrom && !short && (!p.wide || tableWidth+4 <= width-side):
		return beside(l.evidence(width-side, height), width-side, card.view(t.env, side, height))
	case short || height >= underFrom && len(p.chart.Panels) == 0:
		under := max(spare, leastPanel)
		return look.Stack(l.evidence(width, height-under), card.view(t.env, width, under))
	case card.focused && !t.zoomed && height-card.height() >= leastTable && width > widestCard+4:
		return look.Stack(l.panels(width, height-card.height()), card.view(t.env, width, card.height()))
	case card.focused:
		return card.view(t.env, width, height)
	}
	return l.evidence(width, height)
}

// beside joins two blocks, of which the left has lines of exactly a width and is no taller.
// Lip Gloss would measure every line twice, which is a quarter of the time that a key takes.
func beside(left string, width int, right string) string {
	lines := strings.Split(right, "\n")
	for i := range lines {
		var line string
		if line, left, _ = strings.Cut(left, "\n"); line == "" {
			line = strings.Repeat(" ", width)
		}
		lines[i] = line + lines[i]
	}
	return strings.Join(lines, "\n")
}

// notes draws what qualifies the table.
func (l *listing) notes(width int) string {
	const mostLines = 4
	notes := l.page().notes()
	if notes == "" {
		return ""
	}
	return l.tab.env.Theme.Muted.Padding(0, 1).Width(width).MaxHeight(mostLines).Render(notes)
}

// evidence draws the table and the chart over their notes.
func (l *listing) evidence(width, height int) string {
	notes := l.notes(width)
	if height-look.Height(notes) < min(leastTable+1, len(l.page().Rows)+3) {
		notes = ""
	}
	return look.Stack(l.panels(width, height-look.Height(notes)), notes)
}

// panels draws the table, with its chart wherever that fits.
func (l *listing) panels(width, height int) string {
	t, p := l.tab, l.page()
	table := func(width, height int) string {
		title := p.Title
		if p.about != "" {
			title += " · " + p.about
		}
		return p.table.Box(t.env, title, width, height, !t.field.card.focused)
	}
	tableWidth, _ := p.table.Size()
	switch right, spare := width-tableWidth-4, height-len(p.Rows)-3; {
	case len(p.chart.Panels) == 0:
	case t.zoomed:
		return l.chart(width, height)
	case right >= leastChart && spare < height/2 && len(p.Bars) == 0:
		return beside(table(width-right, height), width-right, l.chart(right, height))
	case height >= underFrom || spare >= leastPanel:
		under := max(height/2, spare)
		return look.Stack(table(width, height-under), l.chart(width, under))
	}
	return table(width, min(height, len(p.Rows)+3))
}

// chart draws the page's panel. A click selects the nearest player.
func (l *listing) chart(width, height int) string {
	t, p := l.tab, l.page()
	at := min(p.panel, len(p.chart.Panels)-1)
	panel := p.chart.Marked(t.field.card.player).Panels[at]
	drawn := plot.Panel(t.env.Theme, panel, width-4, height-2)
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
