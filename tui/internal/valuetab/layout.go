package valuetab

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"charm.land/lipgloss/v2"

	"chesslab/engine/plain"
	"chesslab/tui/internal/control"
	"chesslab/tui/internal/look"
	"chesslab/tui/internal/plot"
	"chesslab/tui/report"
	piecereport "chesslab/tui/report/pieces"
)

// A layout says which of the table and the chart get the window. The zero layout has both, as far as they fit.
type layout string

const (
	together  layout = "both"
	chartOnly layout = "chart"
	tableOnly layout = "table"
)

// nextLayout is the next one that looks different from the last frame's.
func (p *page) nextLayout() layout {
	switch {
	case p.drawn == chartOnly:
		return tableOnly
	case p.drawn == tableOnly && p.roomForBoth:
		return together
	}
	return chartOnly
}

func (p *page) view(turner control.Field, width, height int) string {
	th := p.env.Theme
	message := func(title, text string, height int) string {
		return th.Box(title, th.Placeholder(plain.Lines(text), width-look.BoxWidth, height-look.BoxHeight), width, height, false)
	}
	if p.data == nil && p.failure != nil {
		return message("No games", p.failure.Error()+"\n\nPress o to open other games.", height)
	} else if p.data == nil {
		return message("", "Reading the games…", height)
	}
	lead, foot := th.Lead("Fitting…", width), ""
	if p.studies != nil {
		finding, basis := p.figure.Headline(p.studies[0])
		if p.studies[0].GamesUsed == 0 && p.sides == nil {
			finding = "No game passes the filters."
		}
		lead, foot = th.Lead(finding, width, basis), p.tally(width, height)
	} else if !p.fitting.Running() && p.incoming == nil {
		lead = th.Lead("Stopped. Change a choice, or the view, to fit again.", width)
	}
	head := look.Stack(lead, control.Row(p.env, width, append([]control.Field{turner}, p.fields()...)...))
	rest, body := max(height-look.Height(head)-look.Height(foot), 0), ""
	switch {
	case errors.Is(p.err, errNoNoise):
		body = message(p.name, noiseAdvice, rest)
	case p.err != nil:
		body = message("No fit", p.whyNoFit(), rest)
	case p.studies != nil:
		body = look.Under("", rest, p.panes(width, rest)...)
	}
	return look.Stack(head, look.Fit(body, width, rest), foot)
}

func (p *page) whyNoFit() string {
	text, advice := report.Sentence(p.err.Error())+"\n", "Press enter to take players of any rating and experience,\nf for all the filters, or o to open other games."
	if p.sides != nil {
		advice = "Press w or W to compare other games, or f to loosen the filters."
	} else {
		if !p.canLoosen() {
			advice = "Press f for the filters, or o to open other games."
		}
		if p.studies[0].GamesUsed == 0 {
			text = ""
		}
		for _, skip := range p.studies[0].Skipped {
			text += fmt.Sprintf("\n%s dropped: %s", report.Count(skip.Games), skip.Reason)
		}
	}
	if p.incoming == p.data {
		advice = "More games are on their way. " + advice
	}
	return strings.TrimSpace(text) + "\n\n" + advice
}

// tally says how many games count, where the rest went and, if there is room, what the filter is.
func (p *page) tally(width, height int) string {
	const roomyHeight = 28
	th, study := p.env.Theme, p.studies[0]
	text := fmt.Sprintf("%s: %s of %s games used", piecereport.VariantTitle(study), report.Count(study.GamesUsed), report.Count(study.GamesRead))
	if p.sides != nil {
		text = "First study, " + text
	}
	if p.incoming == p.data {
		text += " so far"
	} else if p.data.stopped {
		text += th.Toned(report.Warn, " (stopped)")
	}
	if study.Filter.Quiet {
		text += ", quiet only" // the one filter that drops no games
	}
	if _, _, question, _ := p.ask(); !p.fitting.Running() && question != p.question {
		text = th.Toned(report.Warn, "not refitted: ") + text
	}
	var dropped []string
	for _, skip := range study.Skipped {
		dropped = append(dropped, report.Count(skip.Games)+" "+skip.Reason)
	}
	text = " " + text + th.Muted.Render(" · dropped: "+cmp.Or(strings.Join(dropped, ", "), "none"))
	right, filter := control.Button("Filters", p.openFilters).View(p.env)+" ", ""
	if n := len(p.warnings()); n > 0 {
		right = p.env.Click(th.Toned(report.Warn, "! "+report.Counted(n, "warning")+": see Games"), func() { p.env.SetView(len(p.views) - 1) }) + "  " + right
	}
	if height >= roomyHeight {
		filter = look.Line(th.Muted.Render(" Filter: "+study.Filter.String()), width)
	}
	return look.Stack(look.Spread(text, right, width), filter)
}

// warnings lists those of the reading, and the bad games.
func (p *page) warnings() []string {
	lines := slices.Clone(p.studies[0].Warnings)
	for _, problem := range p.studies[0].Problems {
		lines = append(lines, problem.String())
	}
	return lines
}

// panes has the table and the chart as one, one above the other, or one alone.
func (p *page) panes(width, height int) []look.Pane {
	notes := slices.Clone(p.figure.Table.Notes)
	for _, failure := range p.studies[0].Failures {
		notes = append(notes, "Cannot fit "+failure.String()+".")
	}
	p.table.Trail, p.table.Foot = nil, ""
	p.table.Set(p.figure.Table)
	table, remarks, chart := p.table.Pane(p.env, width, true), p.env.Theme.Notes(width, notes...), p.chart("", width)
	p.drawn, p.roomForBoth = p.layout, p.forest || p.beneath != nil || table.Most+remarks.Most+chart.Least <= height
	if p.layout != chartOnly && p.layout != tableOnly && !p.roomForBoth {
		if p.drawn = chartOnly; p.crowded {
			p.drawn = tableOnly
		}
	}
	switch {
	case p.drawn == chartOnly:
		return []look.Pane{p.chart(p.figure.Chart.Title, width)}
	case p.drawn == tableOnly:
		return []look.Pane{table, remarks}
	case p.pager != nil:
		return append([]look.Pane{table, remarks}, p.beneath(p, width)...)
	case p.forest:
		table = p.withBars(&p.table, p.figure, width, true)
	}
	table.Least, remarks.Least = table.Most, remarks.Most
	if p.beneath != nil {
		return append([]look.Pane{table, remarks}, p.beneath(p, width)...)
	}
	return []look.Pane{table, remarks, chart.IfRoom()}
}

// withBars gives each row of a figure's table its error bars, on the same line.
// To have a good width, they take the room of the columns that they repeat.
func (t *Tab) withBars(table *control.Table, f figure, width int, focused bool) look.Pane {
	const goodWidth = 18
	table.Set(f.Table)
	if used, _ := table.Size(); width-look.BoxWidth-used < goodWidth {
		table.Set(f.Brief())
	}
	bars := plot.NewForest(t.env.Theme, f.Chart.Panels[0])
	table.Foot, table.Trail = bars.Legend(), func(row, width int) string {
		if row >= 0 {
			if row = slices.Index(f.Chart.Panels[0].Y.Categories, f.Table.Cell(row, 0).String()); row < 0 {
				return "" // the rating gap, which is not on this scale
			}
		}
		return bars.Line(row, width)
	}
	pane := table.Pane(t.env, width, focused)
	pane.Least = pane.Most
	return pane
}

// scores draws a bar for each score, if they fit.
func scores(th *look.Theme, list []piecereport.Score, width int) look.Pane {
	const nameWidth, numberWidth, mostApart = len("bishop in hand  "), len(" 100%"), 6
	return look.Pane{Least: len(list) + look.BoxHeight, Most: look.Any, Draw: func(height int) string {
		rows, inside := make([]string, len(list)), height-look.BoxHeight
		for i, score := range list {
			rows[i] = look.Line(score.Name, nameWidth) + th.Bar(score.Expected, width-look.BoxWidth-nameWidth-numberWidth) + fmt.Sprintf("%4.0f%%", 100*score.Expected)
		}
		body := strings.Join(rows, strings.Repeat("\n", min((inside+1)/len(list), mostApart)))
		return th.Box("Expected score with one more, all else level", lipgloss.PlaceVertical(inside, lipgloss.Center, body), width, height, false)
	}}.IfRoom()
}

func (p *page) chart(title string, width int) look.Pane {
	const leastHeight = 13 // with its box, for one row of panels
	th, chart := p.env.Theme, p.figure.Chart
	if p.crowded && (th.ASCII || !th.Color()) {
		// Without Braille, lines would be drawn in letters, and could be mistaken for markers.
		chart.Panels = slices.Clone(chart.Panels)
		for i, panel := range chart.Panels {
			chart.Panels[i].Series = slices.DeleteFunc(slices.Clone(panel.Series), func(s report.Series) bool { return s.Shape == report.Line })
		}
	}
	rows, _ := chart.Grid()
	least := leastHeight + (rows-1)*leastHeight/2
	if p.forest { // a comparison needs a line for each of its two bars
		least = max(least, leastHeight/2+2*len(p.figure.Table.Rows))
	}
	return look.Pane{Least: least, Most: look.Any, Draw: func(height int) string {
		next := p.nextLayout()
		foot := p.env.Click(th.Accent.Render("z")+th.Muted.Render(" "+string(next)), func() { p.layout = next })
		return th.BoxWithFoot(title, foot, plot.Chart(th, chart, width-look.BoxWidth, height-look.BoxHeight), width, height, p.drawn == chartOnly)
	}}
}
