package simtab

import (
	"fmt"
	"math"
	"path/filepath"
	"strings"

	"chesslab/engine/plain"
	"chesslab/stats/match"
	"chesslab/stats/report"
	"chesslab/tui/internal/canvas"
	"chesslab/tui/internal/chart"
	"chesslab/tui/internal/theme"
	"chesslab/tui/internal/widget"
	matchreport "chesslab/tui/report/match"
)

func (m *matchViews) draw(c *canvas.Canvas, header, area canvas.Rect) {
	m.drawName(c, header)
	switch {
	case m.views.Current == planView:
		m.drawPlan(c, area)
	case m.analysis == nil:
		widget.Placeholder(c, area, m.whyEmpty())
	case m.views.Current == matchView:
		m.drawMatch(c, area)
	default:
		m.drawBreakdown(c, area)
	}
}

func (m *matchViews) drawName(c *canvas.Canvas, line canvas.Rect) {
	name := ""
	switch {
	case m.shown.sample && m.views.Current == planView:
	case m.hasRecord():
		name = m.analysis.Record.Log.Name
	case m.analysis != nil:
		name = "Typed counts"
	}
	if m.follower != nil {
		var live canvas.Rect
		live, line = line.Right(len("  * live"))
		c.TextRight(live, c.Theme.Tone(report.Good).Render(c.Theme.Glyph("●", "*")+" live"))
	}
	c.TextRight(line, c.Theme.Title.Render(plain.Line(name)))
}

func (m *matchViews) whyEmpty() string {
	switch {
	case m.follower != nil && m.waiting != nil:
		return fmt.Sprintf("Waiting for more games.\n%v", m.waiting)
	case m.job.Running() || m.polling.Running() && m.polling.Progress().Done > 0:
		return "Counting the games…"
	case m.follower != nil:
		return "Waiting for " + filepath.Base(m.wanted.path) + " to be written."
	}
	return "Press o to open a match, or t to type its counts."
}

// drawTest draws the test's settings, and returns the rest of the line.
func (m *matchViews) drawTest(c *canvas.Canvas, line canvas.Rect) canvas.Rect {
	test, set := m.test(), m.wanted.Test != nil || m.views.Current == planView
	text := theme.Bold.Render("none") + c.Theme.Muted.Render(": press a for an SPRT")
	if set {
		text = theme.Bold.Render(matchreport.Bounds(test)) + c.Theme.Muted.Render(fmt.Sprintf(" at %g, %g", test.Alpha, test.Beta))
	}
	text = c.Theme.Muted.Render("Test ") + text
	place, line := line.Left(canvas.Width(text) + 3)
	c.Text(place, text)
	c.OnClick(place, func(_, _ int) { m.askTest() })
	if !set {
		return line
	}
	return drawDial(c, line, "Model", string(test.Model), m.stepModel)
}

// say draws a sentence across the top of area, and returns the rest.
func say(c *canvas.Canvas, area canvas.Rect, style theme.Style, sentence string) canvas.Rect {
	rest := c.Paragraph(area.Inset(1, 0), style, plain.Lines(sentence))
	rest, _ = area.Bottom(rest.H)
	return rest
}

func (m *matchViews) drawHeadline(c *canvas.Canvas, area canvas.Rect) canvas.Rect {
	headline, tone := matchreport.Headline(m.analysis)
	if at := strings.LastIndex(headline, ": "); at >= 0 && canvas.Width(headline) > area.W-2 { // keep the figure whole
		headline = headline[:at] + ":\n" + headline[at+2:]
	}
	return say(c, area, c.Theme.Tone(tone)+theme.Bold, headline)
}

func (m *matchViews) drawMatch(c *canvas.Canvas, area canvas.Rect) {
	a := m.analysis
	settings, area := area.Top(1)
	m.drawTest(c, settings.Inset(1, 0))
	area = m.drawHeadline(c, area)
	if a.Verdict != nil {
		decision, tone := matchreport.Decision(a.Verdict)
		area = say(c, area, c.Theme.Tone(tone), decision)
		var gauge canvas.Rect
		gauge, area = area.Top(1)
		drawGauge(c, gauge.Inset(1, 0), a.Verdict, tone)
	}
	figures := matchreport.Figures(a)
	if sideWidth(area) == 0 {
		drawFacts(c, area, figures)
		return
	}
	const testWidth = 38 // the most that the test's box needs
	side, charts := area.Right(max(sideWidth(area), factsWidth(figures), testWidth))
	panels := matchreport.Panels(a)
	if room := min(max(charts.H/10, 1), 2); room == 1 && len(panels) == 3 { // the gauge has the LLR
		panels = panels[1:2]
	} else {
		panels = panels[:min(len(panels), room)]
	}
	chart.Draw(c, c.Box(charts, "", false), report.Chart{Panels: panels, Columns: 1})
	m.drawSide(c, side, figures)
}

// drawSide stacks the figures, the test and the notes, as far as they fit, and
// gives the rest to the chart of the counts or else to the last box.
func (m *matchViews) drawSide(c *canvas.Canvas, side canvas.Rect, figures report.Table) {
	type box struct {
		height int
		draw   func(canvas.Rect)
	}
	var boxes []box
	free := side.H
	add := func(height int, draw func(canvas.Rect)) (fits bool) {
		if fits = height <= free || boxes == nil; fits {
			boxes, free = append(boxes, box{height, draw}), free-height
		}
		return fits
	}
	a, notes := m.analysis, m.notes()
	add(len(figures.Rows)+2, func(r canvas.Rect) { drawFacts(c, r, figures) })
	if a.Verdict != nil {
		test := matchreport.Test(a.Verdict)
		add(len(test.Rows)+2, func(r canvas.Rect) { drawFacts(c, r, test) })
	}
	hidden := notes != "" && !add(notesHeight(notes, side.W), func(r canvas.Rect) { drawNotes(c, r, notes) })
	if panels := matchreport.Panels(a); len(panels) > 2 {
		add(9, func(r canvas.Rect) { chart.DrawPanel(c, c.Box(r, "", false), panels[2]) })
	}
	boxes[len(boxes)-1].height += free
	foot := side.Row(side.H-1).Inset(2, 0)
	for _, b := range boxes {
		var place canvas.Rect
		place, side = side.Top(b.height)
		b.draw(place)
	}
	if hidden {
		c.TextRight(foot, c.Theme.Tone(report.Warn).Render(" Notes are in Breakdown "))
	}
}

func (m *matchViews) notes() string {
	return plain.Lines(strings.Join(append(matchreport.Faults(m.analysis), matchreport.Notes(m.analysis)...), "\n"))
}

// drawGauge shows the LLR between its limits.
func drawGauge(c *canvas.Canvas, line canvas.Rect, v *match.Verdict, tone report.Tone) {
	fails, passes := fmt.Sprintf("fails %.2f ", v.Lower), fmt.Sprintf(" %.2f passes", v.Upper)
	left, line := line.Left(len(fails))
	right, track := line.Right(len(passes))
	c.Text(left, c.Theme.Tone(report.Bad).Render(fails))
	c.Text(right, c.Theme.Tone(report.Good).Render(passes))
	label := fmt.Sprintf(" LLR %s ", report.Float(v.LLR, 2))
	if track.W < 2*len(label)+4 {
		c.TextCenter(track, label)
		return
	}
	column := func(llr float64) int {
		return int(math.Round(min(max((llr-v.Lower)/(v.Upper-v.Lower), 0), 1) * float64(track.W-1)))
	}
	zero, now, style := column(0), column(v.LLR), c.Theme.Tone(tone)
	span := func(x, width int) canvas.Rect { return canvas.Rect{X: track.X + x, Y: track.Y, W: width, H: track.H} }
	c.Fill(track, "─", c.Theme.Faint)
	c.Fill(span(min(zero, now), max(zero, now)-min(zero, now)), c.Theme.Glyph("━", "="), style)
	c.Fill(span(zero, 1), "┼", c.Theme.Muted)
	c.Fill(span(now, 1), c.Theme.Glyph("●", "O"), style+theme.Bold)
	if now >= zero { // the label takes the idle half
		c.Text(span(zero-len(label), len(label)).Intersect(track), theme.Bold.Render(label))
	} else {
		c.Text(span(zero+1, len(label)).Intersect(track), theme.Bold.Render(label))
	}
}

// factsWidth is the width of the box that shows a table of labels and values.
func factsWidth(table report.Table) int {
	columns := table.Align()
	return columns[0].Width + columns[1].Width + 6
}

func drawFacts(c *canvas.Canvas, area canvas.Rect, table report.Table) {
	facts := make([]widget.Fact, len(table.Rows))
	for i, row := range table.Rows {
		facts[i] = widget.Fact{Label: row[0].String(), Value: row[1].String()}
	}
	widget.Facts(c, c.Box(area, table.Title, false), facts...)
}

func notesHeight(notes string, boxWidth int) int { return len(canvas.Wrap(notes, boxWidth-4)) + 2 }

func drawNotes(c *canvas.Canvas, area canvas.Rect, notes string) {
	c.Paragraph(c.Box(area, "Notes", false), c.Theme.Muted, notes)
}

func (m *matchViews) drawBreakdown(c *canvas.Canvas, area canvas.Rect) {
	a, notes := m.analysis, m.notes()
	if a.Record == nil {
		widget.Placeholder(c, area, "Counts say nothing of colours or openings. Press o to open the match's PGN.\n"+notes)
		return
	}
	area = m.drawHeadline(c, area)
	colours := widget.Table{NoCursor: true}
	colours.Set(matchreport.Colours(a.Record))
	width, height := colours.Size()
	var top, beside canvas.Rect
	switch {
	case notes == "":
		top, area = area.Top(height + 2)
	case area.W >= 110:
		top, area = area.Top(min(max(height+2, notesHeight(notes, area.W-width-4)), area.H/2))
		top, beside = top.Left(width + 4)
	default:
		top, area = area.Top(height + 2)
		beside, area = area.Bottom(min(notesHeight(notes, area.W), area.H/2))
	}
	colours.DrawBox(c, top, "By colour", false)
	drawNotes(c, beside, notes)
	m.breakdown.draw(c, area)
}

func (m *matchViews) drawPlan(c *canvas.Canvas, area canvas.Rect) {
	settings, area := area.Top(1)
	settings = m.drawTest(c, settings.Inset(1, 0))
	if m.conditions().Like.Games() == 0 {
		drawDial(c, settings, "Draws", report.Level(m.drawRate), m.stepDrawRate)
	}
	if m.plan == nil {
		if m.planning.Running() {
			widget.Placeholder(c, area, "Simulating tests…")
		}
		return
	}
	area = say(c, area, theme.Bold, matchreport.PlanHeadline(m.plan))
	_, height := m.planTable.Size()
	table, charts := area.Bottom(min(height+2, max(area.H*2/5, 7)))
	if area.H >= 2*(height+2) {
		table, charts = area.Bottom(height + 2)
	}
	chart.Draw(c, c.Box(charts, "", false), report.Chart{Panels: matchreport.PlanPanels(m.plan), Columns: 2})
	m.planTable.DrawBox(c, table, strings.TrimSuffix(matchreport.PlanBasis(m.plan), "."), true)
}
