package valuetab

import (
	"fmt"
	"slices"
	"strings"

	"charm.land/lipgloss/v2"

	"chesslab/engine/plain"
	"chesslab/tui/internal/control"
	"chesslab/tui/internal/frame"
	"chesslab/tui/internal/look"
	"chesslab/tui/internal/plot"
	"chesslab/tui/report"
	piecereport "chesslab/tui/report/pieces"
)

// A layout says which of the table and the chart get the window.
type layout uint8

const (
	together layout = iota // as far as they fit
	chartOnly
	tableOnly
)

const (
	// minChartHeight is the least room, with its box, in which a chart is worth drawing under its table.
	minChartHeight = 13
	// What a box's border and padding take.
	boxWidth, boxHeight = 4, 2
	// Notes stand beside their table if they can have this width after a gap.
	minNotesWidth, notesGap = 30, 4
)

func (l layout) String() string {
	return [...]string{together: "both", chartOnly: "chart", tableOnly: "table"}[l]
}

// nextLayout is the next one that looks different from the last frame's.
func (v *view) nextLayout() layout {
	switch {
	case v.drawn == chartOnly:
		return tableOnly
	case v.drawn == tableOnly && v.roomForBoth:
		return together
	}
	return chartOnly
}

// figure draws the table and the chart as one, one above the other, or one alone.
func (v *view) figure(width, height int) string {
	t, f := v.tab, v.tab.shown.figure
	rows, _ := f.Chart.Grid()
	table := t.sheet(width)
	v.drawn = v.layout
	v.roomForBoth = t.shown.isForest() || height-table.height() >= minChartHeight+(rows-1)*minChartHeight/2
	if v.layout == together && !v.roomForBoth {
		// A small chart of these cannot tell the lesser pieces apart.
		if v.drawn = chartOnly; t.shown.is(snapshotsPage, ratingPage) {
			v.drawn = tableOnly
		}
	}
	switch {
	case v.drawn == tableOnly:
		return table.box(min(table.height(), height))
	case v.drawn == chartOnly:
		return v.chart(f.Chart.Title, width, height)
	case !t.shown.isForest():
		return look.Stack(table.box(table.height()), v.chart("", width, height-table.height()))
	}
	table.addBars(f)
	if companion := v.companion(width, height-table.height()); companion != "" {
		return look.Stack(table.box(table.height()), companion)
	}
	return table.box(min(table.height(), height))
}

// companion returns what goes with a table of error bars, if that fits under it.
func (v *view) companion(width, height int) string {
	switch t, s := v.tab, &v.tab.shown; {
	case s.kind == valuesPage:
		if fit, err := s.study.Fit(s.model, s.snapshot); err == nil {
			return scores(t.env.Theme, piecereport.Scores(fit), width, height)
		}
	case s.kind == answersPage && len(s.study.Questions.Odds) > 0:
		f := piecereport.Odds(s.study)
		odds := sheet{env: t.env, table: &control.Table{NoCursor: true}, title: f.Table.Title, notes: strings.Join(f.Printed().Notes, "\n"), width: width}
		if odds.addBars(f); height-odds.height() >= minChartHeight {
			return look.Stack(odds.box(odds.height()), v.chart(s.figure.Chart.Title, width, height-odds.height()))
		} else if odds.rows()+boxHeight < height {
			return odds.box(min(odds.height(), height))
		}
	case height >= minChartHeight/2+2*len(s.figure.Table.Rows): // a comparison needs a line for each of its two bars
		return v.chart("", width, height)
	}
	return ""
}

// scores draws a bar for each score, or nothing if they do not fit.
func scores(th *look.Theme, list []piecereport.Score, width, height int) string {
	const nameWidth, numberWidth = len("bishop in hand  "), len(" 100%")
	if height < len(list)+boxHeight {
		return ""
	}
	step, rows := min((height-boxHeight+1)/len(list), 6), make([]string, len(list))
	for i, score := range list {
		rows[i] = look.Line(score.Name, nameWidth) + th.Bar(score.Expected, width-boxWidth-nameWidth-numberWidth) + fmt.Sprintf("%4.0f%%", 100*score.Expected)
	}
	body := strings.Join(rows, strings.Repeat("\n", step))
	return th.Box("Expected score with one more, all else level", lipgloss.PlaceVertical(height-boxHeight, lipgloss.Center, body), width, height, false)
}

func (v *view) chart(title string, width, height int) string {
	t, th := v.tab, v.tab.env.Theme
	chart := t.shown.figure.Chart
	if t.shown.is(snapshotsPage, ratingPage) && (th.ASCII || !th.Color()) {
		// Here lines are drawn in letters, which would pass for the markers that they join.
		chart.Panels = slices.Clone(chart.Panels)
		for i, panel := range chart.Panels {
			chart.Panels[i].Series = slices.DeleteFunc(slices.Clone(panel.Series), func(s report.Series) bool { return s.Shape == report.Line })
		}
	}
	next := v.nextLayout()
	foot := t.env.Click(th.Accent.Render("z")+th.Muted.Render(" "+next.String()), func() { v.layout = next })
	return th.BoxWithFoot(title, foot, plot.Chart(th, chart, max(width-boxWidth, 1), max(height-boxHeight, 1)), width, height, v.drawn == chartOnly)
}

// A sheet is a table with its notes, in a box of some width.
type sheet struct {
	env          *frame.Env
	table        *control.Table
	title, notes string
	width        int
	focused      bool
	axis         string // the line under the error bars, if it has them
}

// sheet returns the table on screen. Its notes also name the fits that are missing from it.
func (t *Tab) sheet(width int) sheet {
	data := t.shown.figure.Table
	notes := slices.Clone(data.Notes)
	if t.shown.kind != gamesPage {
		for _, failure := range t.shown.study.Failures {
			notes = append(notes, "Cannot fit "+failure.String()+".")
		}
	}
	t.table.Trail = nil
	t.table.Set(data)
	return sheet{env: t.env, table: &t.table, title: data.Title, notes: strings.Join(notes, "\n"), width: width, focused: true}
}

func (s sheet) rows() int {
	_, rows := s.table.Size()
	return rows
}

// placeNotes returns the width that the table takes, and the notes, wrapped to go beside it or else under it.
func (s sheet) placeNotes() (tableWidth int, beside, under string) {
	wrap := func(width int) string { return s.env.Theme.Muted.Render(look.Wrap(plain.Lines(s.notes), width)) }
	inside := s.width - boxWidth
	tableWidth, _ = s.table.Size()
	if room := inside - tableWidth - notesGap; room >= minNotesWidth && s.axis == "" {
		return tableWidth + notesGap, wrap(room), ""
	}
	return inside, "", look.Stack(s.axis, wrap(inside))
}

// height is what the box needs to show everything.
func (s sheet) height() int {
	_, beside, under := s.placeNotes()
	return boxHeight + max(s.rows(), look.Height(beside)) + look.Height(under)
}

// box draws the sheet. The notes give way to the table, which scrolls if it must.
func (s sheet) box(height int) string {
	width, beside, under := s.placeNotes()
	if whole, _ := s.table.Size(); whole > width+1 || s.rows()+boxHeight > height {
		top := min(s.rows()+boxHeight, height)
		return look.Stack(s.table.Box(s.env, s.title, s.width, top, s.focused), look.Fit(lipgloss.NewStyle().PaddingLeft(2).Render(under), s.width, height-top))
	}
	body := lipgloss.JoinHorizontal(lipgloss.Top, s.table.View(s.env, width, s.rows(), true), beside)
	return s.env.Theme.Box(s.title, look.Stack(body, under), s.width, height, s.focused)
}
