package crosstab

import (
	"math"
	"slices"
	"strings"

	"chesslab/stats/crosstable"
	"chesslab/stats/report"
	"chesslab/tui/internal/canvas"
	"chesslab/tui/internal/chart"
	"chesslab/tui/internal/widget"
)

// Sizes in cells. A box takes 4 columns and 2 rows beyond its content.
const (
	sideBySideFrom = 110 // the least width with the card beside the view
	chartFrom      = 30  // the least height with a chart under a table
	leastBox       = 6   // rows
)

// Draw implements [shell.Tab].
func (t *Tab) Draw(c *canvas.Canvas, area canvas.Rect) {
	if t.analysis == nil {
		if t.loading.Running() {
			widget.Placeholder(c, area, "Reading the tournament…")
		} else {
			widget.Placeholder(c, area, "Press o to open a tournament.")
		}
		return
	}
	if t.inSeason {
		t.drawSeason(c, area)
		return
	}
	strip, area := area.Top(1)
	t.strip.Draw(c, strip)
	header, area := area.Top(1)
	t.drawHeader(c, header)

	v := t.view()
	area = t.placeCard(c, t.placeNotes(c, area))
	switch {
	case len(v.list().data.Rows) == 0:
		t.drawEmpty(c, area)
	case v.name == metricsName:
		t.drawMetrics(c, area)
	case len(v.lists) > 1:
		t.drawLeaders(c, area)
	default:
		t.drawTable(c, area)
	}
}

func (t *Tab) drawHeader(c *canvas.Canvas, line canvas.Rect) {
	line = line.Inset(1, 0)
	if count := len(t.tournament.Problems); count > 0 {
		text := "  " + report.Counted(count, "problem")
		var place canvas.Rect
		place, line = line.Right(len(text))
		c.Text(place, c.Theme.Tone(report.Warn).Render(text))
		c.OnClick(place, func(_, _ int) {
			t.strip.Current = len(t.views) - 1
			t.enterView()
		})
	}
	title, about := t.tournament.Title(t.analysis.Section), t.analysis.Describe()
	if long := t.tournament.Format + ": " + about; canvas.Width(title)+len(long)+2 <= line.W {
		about = long
	}
	c.Text(line, c.Theme.Title.Render(title)+"  "+c.Theme.Muted.Render(about))
}

// placeCard draws the card if there is room or it has the focus, and returns the rest of the area.
func (t *Tab) placeCard(c *canvas.Canvas, area canvas.Rect) canvas.Rect {
	v := t.view()
	if !v.hasPlayers() || t.hideCard && !t.onCard {
		return area
	}
	var place canvas.Rect
	width := min(max(cardWidth, area.W*3/10), widestCard)
	tableWidth, _ := v.list().Size()
	alone := v.chartOf == "" && len(v.lists) == 1 // the view is just one table
	under := area.H - len(v.list().data.Rows) - 3 // the rows that the table leaves, whatever its filter
	wide := v.wide || alone && under >= stackedCard && area.H >= chartFrom
	fitsBeside := area.W >= sideBySideFrom && (!wide || tableWidth+4 <= area.W-width)
	switch {
	case v.name == metricsName && area.W < 3*sideBySideFrom/2 && !t.onCard:
	case fitsBeside:
		if spare := area.W - tableWidth - 4; alone && spare >= factsWidth+cardWidth {
			width = spare
		}
		place, area = area.Right(width)
	case t.onCard || area.H >= chartFrom || v.name == layouts[0].name && area.H >= 3*leastBox:
		height := max(min(stackedCard, area.H/2+1), leastBox)
		if alone {
			height = max(height, under)
		}
		place, area = area.Bottom(height)
	}
	t.card.draw(c, place, t.onCard)
	return area
}

func (t *Tab) drawEmpty(c *canvas.Canvas, area canvas.Rect) {
	v := t.view()
	reason := strings.Join(v.list().data.Notes, " ")
	switch {
	case v.fitted && t.fitting.Running():
		reason = "Working on it…"
	case v.fitted && t.analysis.Luck == nil:
		reason += " Press r to resume."
	case !t.analysis.HasExpectations() && t.analysis.Games > 0:
		reason += " The Ratings view rates the field from its results."
	}
	widget.Placeholder(c, c.Box(area, v.name, true), reason)
}

// placeNotes draws what qualifies the view's table at the foot, and returns the rest of the area.
func (t *Tab) placeNotes(c *canvas.Canvas, area canvas.Rect) canvas.Rect {
	l, s := t.view().list(), t.analysis.Section
	notes := l.notes()
	if l.name == crosstable.StandingsView {
		// The card says how ratings are projected, and the Tie-breaks view how a plain file is ranked.
		ranking := t.analysis.RankingNotes()
		if notes = ""; s.Ranked || s.TieBreaks != nil || len(ranking) > 1 || len(t.options.TieBreaks) > 0 {
			notes = strings.Join(ranking, " ")
		}
	}
	if len(l.data.Rows) == 0 { // an empty table shows its own
		return area
	}
	return placeText(c, area, notes)
}

// placeText draws a few lines at the foot, if there is room, and returns the rest of the area.
func placeText(c *canvas.Canvas, area canvas.Rect, text string) canvas.Rect {
	if text == "" || area.H < 2*leastBox {
		return area
	}
	place, area := area.Bottom(min(len(canvas.Wrap(text, area.W-2)), 3))
	c.Paragraph(place.Inset(1, 0), "", text)
	return area
}

// drawTable draws a view's one table, with its chart wherever that fits.
func (t *Tab) drawTable(c *canvas.Canvas, area canvas.Rect) {
	const leastChartWidth = 56
	v := t.view()
	l := v.list()
	width, height := l.Size()
	var place canvas.Rect
	switch spare := area.W - width - 4; {
	case len(v.marked.Panels) == 0:
	case t.zoomed:
		place, area = area, canvas.Rect{}
	case spare >= leastChartWidth && height > area.H/2:
		place, area = area.Right(spare)
	case area.H >= chartFrom-3 || area.H-height-2 >= min(height+4, 2*leastBox):
		place, area = area.Bottom(max(area.H*9/20, area.H-height-2))
	}
	if !place.Empty() {
		t.drawPanel(c, c.Box(place, v.marked.Title, false), 0)
	}
	t.drawList(c, area, l)
}

// drawLeaders draws as many of the tables as can show six players each.
func (t *Tab) drawLeaders(c *canvas.Canvas, area canvas.Rect) {
	const topSix = 9 // rows, with the header and the box
	v := t.view()
	lists := v.lists
	if width, _ := lists[0].Size(); area.W >= 2*(width+5) && area.H >= 2*topSix {
		var place canvas.Rect
		place, area = area.Left(area.W / 2)
		t.drawList(c, place, lists[0])
		lists = lists[1:]
	}
	shown := min(max(area.H/topSix, 1), len(lists))
	first := max(0, slices.Index(lists, v.list())+1-shown)
	for i, l := range lists[first : first+shown] {
		var place canvas.Rect
		place, area = area.Top(area.H / (shown - i))
		t.drawList(c, place, l)
	}
}

func (t *Tab) drawList(c *canvas.Canvas, area canvas.Rect, l *list) {
	l.DrawBox(c, area, l.data.Title, !t.onCard && l == t.view().list())
}

func (t *Tab) drawMetrics(c *canvas.Canvas, area canvas.Rect) {
	const listWidth, stackedFrom = 38, 26
	v := t.view()
	if area.W >= sideBySideFrom {
		var place canvas.Rect
		place, area = area.Left(listWidth)
		t.drawList(c, place, v.list())
	}
	titles := []string{"Both metrics by pair number", "One against the other"}
	for i := range v.marked.Panels {
		var place canvas.Rect
		left := len(v.marked.Panels) - i
		if area.H*len(v.marked.Panels) >= stackedFrom*left {
			place, area = area.Top(area.H / left)
		} else {
			place, area = area.Left(area.W / left)
		}
		t.drawPanel(c, c.Box(place, titles[i], false), i)
	}
}

// drawPanel draws one panel of the view's chart. A click selects the nearest player.
func (t *Tab) drawPanel(c *canvas.Canvas, area canvas.Rect, panel int) {
	v := t.view()
	plot, spots := chart.DrawPanel(c, area, v.marked.Panels[panel]), v.chart.Spots[panel]
	c.OnClick(plot.Area, func(x, y int) {
		nearest, least := t.player, math.Inf(1)
		for _, spot := range spots {
			column, row := plot.Cell(spot.X, spot.Y)
			// A cell is about twice as tall as it is wide.
			if distance := math.Hypot(float64(column-x), 2*float64(row-y)); distance < least {
				nearest, least = spot.Player, distance
			}
		}
		t.goTo(nearest)
	})
}
