package simtab

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"chesslab/engine/plain"
	"chesslab/stats/elo"
	"chesslab/stats/report"
	"chesslab/stats/simulate"
	"chesslab/tui/internal/canvas"
	"chesslab/tui/internal/chart"
	"chesslab/tui/internal/theme"
	"chesslab/tui/internal/widget"
	"chesslab/tui/report/simulation"
)

// Draw implements shell.Tab.
func (t *Tab) Draw(c *canvas.Canvas, area canvas.Rect) {
	header, area := area.Top(1)
	header = t.views.Draw(c, header).Inset(1, 0)
	if t.showsMatch() {
		t.match.draw(c, header, area)
		return
	}
	c.TextRight(header, c.Theme.Title.Render(plain.Line(t.analysis.Record().Name)))
	if t.views.Current == gamesView {
		t.drawGames(c, area)
		return
	}
	settings, area := area.Top(1)
	t.drawScore(c, t.drawSettings(c, settings.Inset(1, 0)))
	if t.views.Current == intervalsView {
		t.drawIntervals(c, area)
	} else {
		t.drawDistribution(c, area)
	}
}

// drawScore gives the score as fully as the line has room for.
func (t *Tab) drawScore(c *canvas.Canvas, line canvas.Rect) {
	record := t.analysis.Record()
	for _, text := range []string{simulation.Score(record), fmt.Sprintf("%g/%d", record.Score, t.analysis.Games())} {
		if canvas.Width(text) <= line.W {
			c.TextRight(line, c.Theme.Muted.Render(text))
			return
		}
	}
}

// drawDial draws a setting between arrows that can be clicked, and returns the rest of the line.
func drawDial(c *canvas.Canvas, line canvas.Rect, label, value string, step func(int)) canvas.Rect {
	place, line := line.Left(len(label) + 1)
	c.Text(place, c.Theme.Muted.Render(label))
	place, line = line.Left(canvas.Width(value) + 4)
	c.Text(place, c.Theme.Accent.Render("‹ ")+theme.Bold.Render(value)+c.Theme.Accent.Render(" ›"))
	c.OnClick(place, func(x, _ int) {
		if x < place.W/2 {
			step(-1)
		} else {
			step(1)
		}
	})
	c.OnWheel(place, func(rows int) { step(-rows) })
	_, line = line.Left(3)
	return line
}

func (t *Tab) drawSettings(c *canvas.Canvas, line canvas.Rect) (rest canvas.Rect) {
	line = drawDial(c, line, "Assumed rating", fmt.Sprint(t.assumed.Rating), func(step int) { t.stepRating(step, 10) })
	if t.isGroup() {
		line = drawDial(c, line, "Spread", fmt.Sprint(t.assumed.Spread), t.stepSpread)
	}
	line = drawDial(c, line, "Draws", fmt.Sprint(t.assumed.Draws), t.stepDraws)
	return drawDial(c, line, "Level", report.Level(t.level), t.stepLevel)
}

// sideWidth is the width of the panel of figures, or 0 where it would crowd the chart out.
func sideWidth(area canvas.Rect) int {
	switch {
	case area.W >= 150:
		return 50
	case area.W >= 100:
		return 40
	case area.W >= 70:
		return 34
	}
	return 0
}

func (t *Tab) drawDistribution(c *canvas.Canvas, area canvas.Rect) {
	side, charts := area.Right(sideWidth(area))
	var lower canvas.Rect
	if charts.H >= 19 {
		lower, charts = charts.Bottom(charts.H * 2 / 5)
	}
	figures, verdict := side.Top(9)
	histogram := c.Box(charts, "Total score", false)
	convergence := c.Box(lower, "Tail probability, as the trials add up", false)
	figures, verdict = c.Box(figures, t.runState(), false), c.Box(verdict, "How unusual?", false)
	s := t.run.shown()
	if s.model == nil {
		widget.Placeholder(c, histogram, "Working out the exact distribution…")
		return
	}
	t.drawHistogram(c, histogram, s)
	if !convergence.Empty() {
		panel := s.convergence(t.plan.Trials)
		if convergence.H < 7 { // the box's title says enough, and the row is needed
			panel.Y.Label = ""
		}
		chart.DrawPanel(c, convergence, panel)
	}
	t.drawFigures(c, figures, s)
	t.drawVerdict(c, verdict)
}

func (t *Tab) drawHistogram(c *canvas.Canvas, area canvas.Rect, s *snapshot) {
	histogram := func(columns int) report.Panel {
		return simulation.Histogram(s.asRun(), columns)
	}
	// The bars depend on the room, which depends a little on the bars' labels.
	columns := area.W
	for range 2 {
		columns = chart.DataWidth(c, area, histogram(columns))
	}
	chart.DrawPanel(c, area, histogram(columns))
}

func (t *Tab) runState() string {
	switch {
	case t.run.job.Running():
		return "Running"
	case t.finished():
		return "Finished"
	}
	return "Paused"
}

func (t *Tab) drawFigures(c *canvas.Canvas, area canvas.Rect, s *snapshot) {
	area = widget.Facts(c, area,
		widget.Fact{Label: "Trials", Value: report.Count(s.tally.Trials()) + c.Theme.Muted.Render(fmt.Sprintf("  seed %d", t.plan.Seed))},
		widget.Fact{Label: "Speed", Value: report.Compact(s.rate) + " trials/s"},
	)
	n, p, exact := float64(s.tally.Trials()), s.tail.Chance(s.tally), s.tail.Chance(s.exact)
	meanError, sigmaError := s.tally.StandardErrors()
	decimals, percentDecimals := 3, 2
	if area.W < 36 && s.exact.Mean() >= 999 {
		decimals = 1
	} else if area.W >= 36 && exact < 0.001 {
		percentDecimals = 4
	}
	// With no trial in the tail, or none out of it, the usual standard error would be 0.
	tailError := math.Sqrt(p * (1 - p) / n)
	if tailError == 0 {
		tailError = math.NaN()
	}
	exactTail := report.Percent(exact, percentDecimals)
	if exact < 0.0001 && percentDecimals == 2 || exact < 1e-6 {
		exactTail = report.Number(exact, fmt.Sprintf("<%.*f%%", percentDecimals, math.Pow10(-percentDecimals)))
	}
	row := func(label string, simulated, standardError, exact report.Cell) []report.Cell {
		return []report.Cell{report.Text(label).Toned(report.Muted), simulated.Toned(report.Accent), standardError.Toned(report.Muted), exact.Toned(report.Warn)}
	}
	table := widget.Table{NoCursor: true}
	table.Set(report.Table{
		Columns: []report.Column{{}, {Title: "Trials"}, {Title: "±"}, {Title: "Exact"}},
		Rows: [][]report.Cell{
			row("Mean", report.Float(s.tally.Mean(), decimals), report.Float(meanError, decimals), report.Float(s.exact.Mean(), decimals)),
			row("Sigma", report.Float(s.tally.Sigma(), decimals), report.Float(sigmaError, decimals), report.Float(s.exact.Sigma(), decimals)),
			row("Tail", report.Percent(p, percentDecimals), report.Percent(tailError, percentDecimals), exactTail),
		},
	})
	_, area = area.Top(1)
	table.Draw(c, area, false)
}

// drawVerdict says in words what the figures mean.
func (t *Tab) drawVerdict(c *canvas.Canvas, area canvas.Rect) {
	roomy := area.H >= 12
	say := func(style theme.Style, format string, args ...any) {
		area = c.Paragraph(area, style, fmt.Sprintf(format, args...))
		if roomy {
			_, area = area.Top(1)
		}
	}
	s, rating := t.run.shown(), t.assumed.Rating
	if s.model != nil {
		p, odds := s.tail.Chance(s.exact), ""
		if p >= 1e-6 && p < 0.25 {
			odds = " (1\u00a0in\u00a0" + report.Count(int(math.Round(1/p))) + ")"
		}
		say("", "At %g, a score of %s has a chance of %s%s.", s.assumed.Rating, simulation.TailName(s.tail), report.Percent(p, 2), odds)
	}
	if interval, ok := t.intervals.found[t.setting()]; ok {
		tone, place := report.Good, "inside"
		if rating < interval.Low || rating > interval.High {
			tone, place = report.Bad, "outside"
		}
		interval.FewerDraws = false // the mark is explained under the table
		say(c.Theme.Tone(tone)+theme.Bold, "%g is %s the %s interval, %s.", rating, place, report.Level(t.level), simulation.Range(interval))
	}
	if s.model != nil && s.model.Draws() < s.assumed.Draws {
		say(c.Theme.Tone(report.Warn), "At %g the model allows only %.1f draws, so it uses that many.", s.assumed.Rating, s.model.Draws())
	}
	t.drawRecord(c, area)
}

// drawRecord gives the record's own figures and notes.
func (t *Tab) drawRecord(c *canvas.Canvas, area canvas.Rect) {
	record := t.analysis.Record()
	performance := "none"
	if rating, ok := t.analysis.Performance(); ok {
		performance = fmt.Sprintf("%.1f", rating)
	}
	facts := []widget.Fact{
		{Label: "Performance", Value: performance},
		{Label: "Average opponent", Value: fmt.Sprintf("%.1f", t.analysis.AverageOpponent())},
		{Label: "Score", Value: fmt.Sprintf("%g of %d", record.Score, t.analysis.Games())},
		{Label: "Draws", Value: fmt.Sprint(record.Draws)},
	}
	if record.Rating != 0 {
		facts = append(facts, widget.Fact{Label: "Rating going in", Value: fmt.Sprintf("%.0f", record.Rating)})
	}
	if t.isGroup() {
		facts = append(facts, widget.Fact{Label: "Entrants", Value: fmt.Sprint(len(record.Entrants))})
	}
	if area.W >= 70 {
		var figures canvas.Rect
		figures, area = area.Left(30)
		widget.Facts(c, figures, facts...)
	} else {
		_, area = widget.Facts(c, area, facts...).Top(1)
	}
	notes := record.Notes
	if t.sample {
		notes = []string{"Real games, collected by Chris Carson and analysed by Walter Koroljow."}
	}
	if text := plain.Lines(strings.Join(notes, "\n")); len(canvas.Wrap(text, area.W)) <= area.H || t.views.Current == gamesView {
		c.Paragraph(area, c.Theme.Muted, text)
	} else {
		c.Text(area, c.Theme.Muted.Render("Notes are in the Games view."))
	}
}

func (t *Tab) drawIntervals(c *canvas.Canvas, area canvas.Rect) {
	table := &t.intervals.table
	width, height := table.Size()
	found, _ := t.foundIntervals()
	starred := slices.ContainsFunc(found, func(i simulate.Interval) bool { return i.FewerDraws })
	var side canvas.Rect
	if area.W-sideWidth(area) >= width+4 {
		side, area = area.Right(sideWidth(area))
		t.drawVerdict(c, c.Box(side, "How unusual?", false))
	}
	lower, upper := area.Bottom(min(height+2, max(area.H/3, 6)))
	title := "Intervals, exact"
	if t.plan.Method == simulate.Simulate {
		title = "Intervals, from " + report.Count(t.plan.Trials) + " trials a rating"
	}
	table.DrawBox(c, lower, title, true)
	if starred {
		c.Text(lower.Row(lower.H-1).Inset(2, 0), c.Theme.Muted.Render(" * fewer draws at an end, where the model allows no more "))
	}

	inside := c.Box(upper, "Which ratings fit the score?", false)
	curve, ok := t.intervals.curves[t.setting()]
	if !ok {
		if t.intervals.job.Running() {
			widget.Placeholder(c, inside, "Working out the curve…")
		}
		return
	}
	panel := simulation.Tails(t.analysis, curve)
	panel.Title = "" // the table has it
	if rating := float64(t.assumed.Rating); rating >= panel.X.Min && rating <= panel.X.Max {
		panel.Markers = append(panel.Markers, report.Marker{Name: "assumed", At: rating, Tone: report.Warn})
	}
	plot := chart.DrawPanel(c, inside, panel)
	c.OnClick(plot.Area, func(x, _ int) {
		rating := panel.X.Min + (panel.X.Max-panel.X.Min)*(float64(x)+0.5)/float64(plot.Area.W)
		t.env.Fail(t.assumeRating(elo.Rating(rating).Round()))
	})
}

func (t *Tab) drawGames(c *canvas.Canvas, area canvas.Rect) {
	side, beside := area.Right(sideWidth(area))
	if width, _ := t.games.Size(); area.W < 100 && width+4 > beside.W {
		side, area = area.Bottom(min(area.H/2, 8))
	} else {
		area = beside
	}
	t.games.DrawBox(c, area, "Games", true)
	t.drawRecord(c, c.Box(side, "Record", false))
}
