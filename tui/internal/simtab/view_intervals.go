package simtab

import (
	"slices"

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
			r.assumeRow(rows[row].Spread, rows[row].Draws)
		}
	}
	return v
}

func (*intervalsView) Title() string { return "Intervals" }

func (v *intervalsView) Keys() []action.Key {
	_, missing := v.splitTable()
	v.fillTable()
	return slices.Concat(
		[]action.Key{action.Enter("resume", v.findIntervals).When(len(missing) > 0 && !v.intervals.job.Running()).Doc("go on with a table that was stopped"), v.typeKey()},
		v.assumptionKeys(), control.Keys(v.method()),
		append(v.table.RowKeys(), v.table.EndKey()),
		v.recordKeys(v.exportResult, v.copyResult))
}

func (v *intervalsView) method() control.Field {
	return control.Either("Method", "exact", "trials", v.plan.Method == simulate.Simulate, func(trials bool) {
		if v.plan.Method = simulate.Exact; trials {
			v.plan.Method = simulate.Simulate
		}
		v.findIntervalsAfresh()
	}).On("m", "method", "find the intervals exactly, or by trials")
}

// fillTable brings the table up to date, with its cursor on the assumed row, and returns its notes.
func (v *intervalsView) fillTable() []string {
	rows, levels := v.tableLayout()
	found, _ := v.splitTable()
	data := simulation.Intervals(found, rows, levels, v.level, v.sample)
	if data.Title = "Intervals, exact"; v.plan.Method == simulate.Simulate {
		data.Title = "Intervals, from " + report.Count(v.plan.Trials) + " trials a rating"
	}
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
	return look.Under(look.Stack(th.Lead(lead, width), v.controls(width, v.method())), height,
		th.Canvas("Which ratings fit the score?", width, v.tails), v.table.Pane(v.env, width, true), th.Notes(width, notes...))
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
