package simtab

import (
	"slices"
	"strings"

	"chesslab/stats/elo"
	"chesslab/stats/simulate"
	"chesslab/tui/internal/action"
	"chesslab/tui/internal/control"
	"chesslab/tui/internal/frame"
	"chesslab/tui/internal/look"
	"chesslab/tui/internal/plot"
	"chesslab/tui/report"
	"chesslab/tui/report/simulation"
)

// intervalsView shows both tails against the rating, over the table of intervals.
type intervalsView struct {
	*ratingStudy
	table control.Table
}

func newIntervalsView(r *ratingStudy) *intervalsView {
	v := &intervalsView{ratingStudy: r}
	v.table.Moved = func(row int) {
		if rows, _ := r.tableLayout(); row < len(rows) {
			rows[row].Rating = r.assumed.Rating
			r.env.Fail(r.assume(rows[row]))
		}
	}
	return v
}

func (*intervalsView) Title() string { return "Intervals" }

var methods = []simulate.Method{simulate.Exact, simulate.Simulate}

func (v *intervalsView) Keys() []action.Key {
	_, missing := v.splitTable()
	v.fillTable()
	return slices.Concat(
		[]action.Key{action.Enter("resume", v.findIntervals).When(len(missing) > 0 && !v.intervals.job.Running()).Doc("go on with a table that was stopped")},
		v.settingKeys(),
		[]action.Key{action.New("m", "method", func() { v.setMethod(1 - slices.Index(methods, v.plan.Method)) }).Doc("find the intervals exactly, or by trials")},
		slices.DeleteFunc(v.table.Keys(), func(k action.Key) bool { return slices.Contains(k.Keys(), "left") }), // that is the rating's
		v.recordKeys(v.exportResult, v.copyResult))
}

func (v *intervalsView) setMethod(i int) {
	v.plan.Method = methods[i]
	v.findIntervalsAfresh()
}

// fillTable brings the table up to date, with its cursor on the assumed row, and returns its notes.
func (v *intervalsView) fillTable() []string {
	rows, levels := v.tableLayout()
	found, _ := v.splitTable()
	data := simulation.Intervals(found, rows, levels, v.level, v.sample)
	v.table.Set(data)
	v.table.Select(slices.Index(rows, simulate.Hypothesis{Spread: v.assumed.Spread, Draws: v.assumed.Draws}))
	return data.Notes
}

func (v *intervalsView) View(width, height int) string {
	th, notes := v.env.Theme, v.fillTable()
	lead := "Finding the ratings that fit the score…"
	if interval, ok := v.intervals.found[v.cell()]; ok {
		lead = simulation.Fitting(interval)
	} else if !v.intervals.job.Running() {
		lead = "Stopped. Press enter to go on."
	}
	method := control.Choice(v.env, "Method", []string{"exact", "trials"}, slices.Index(methods, v.plan.Method), v.setMethod)
	head := look.Stack(th.Lead(lead, width), v.settings(width, method))
	foot := remark(th, strings.Join(notes, " "), report.Muted, width)
	height -= look.Height(head) + look.Height(foot)

	title := "Intervals, exact"
	if v.plan.Method == simulate.Simulate {
		title = "Intervals, from " + report.Count(v.plan.Trials) + " trials a rating"
	}
	_, rows := v.table.Size()
	lower := min(rows+2, max(height/3, 6), height)
	return look.Stack(head, framed(th, "Which ratings fit the score?", width, height-lower, v.tails), v.table.Box(v.env, title, width, lower, true), foot)
}

// tails draws the chart, on which a click assumes a rating.
func (v *intervalsView) tails(width, height int) string {
	curve, ok := v.intervals.curves[v.cell()]
	if !ok {
		return ""
	}
	panel := simulation.Tails(v.analysis, curve)
	if rating := float64(v.assumed.Rating); rating >= panel.X.Min && rating <= panel.X.Max {
		panel.Markers = append(panel.Markers, report.Marker{Name: "assumed", At: rating, Tone: report.Warn})
	}
	drawn := plot.Panel(v.env.Theme, panel, width, height)
	assume := func(x, _ int) {
		v.env.Fail(v.assumeRating(elo.Rating(min(max(drawn.X(x), panel.X.Min), panel.X.Max)).Round()))
	}
	return v.env.Region(look.Fit(drawn.String(), width, height), frame.Mouse{Click: assume, Drag: assume})
}
