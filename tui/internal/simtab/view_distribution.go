package simtab

import (
	"fmt"
	"slices"

	"chesslab/stats/simulate"
	"chesslab/tui/internal/action"
	"chesslab/tui/internal/control"
	"chesslab/tui/internal/look"
	"chesslab/tui/internal/plot"
	"chesslab/tui/report"
	"chesslab/tui/report/simulation"
)

// distributionView shows the histogram of the total score as it forms.
type distributionView struct {
	*ratingStudy
	dashboard dashboard
}

func (*distributionView) Title() string { return "Distribution" }

func (v *distributionView) Keys() []action.Key {
	_, verb, do := v.runState()
	return slices.Concat([]action.Key{
		action.New("space", verb, do).Doc("pause or resume the run; once it has finished, rerun"),
		v.typeKey(),
		action.New("f", "finish now", v.hurry).When(!v.finished()).Quietly().Doc("finish the run at full speed"),
		action.New("r", "rerun", v.reseed).Quietly().Doc("rerun with the next seed"),
	}, v.assumptionKeys(), control.Keys(v.dashboard.turner()), v.recordKeys(v.exportResult, v.copyResult))
}

// runState names the run's state, and what can be done about it.
func (v *distributionView) runState() (state, verb string, do func()) {
	switch {
	case v.run.job.Running():
		return "Running", "pause", v.run.job.Drop
	case v.finished():
		return "Finished", "rerun", v.reseed
	}
	return "Paused", "resume", v.resume
}

func (v *distributionView) View(width, height int) string {
	th, run := v.env.Theme, v.run.shown()
	lead, fit := "Working out the exact distribution…", " " // the line is kept, so that nothing jumps
	if interval, ok := v.intervals.found[v.cell()]; ok {
		sentence, tone := simulation.Fit(v.assumed.Rating, interval)
		fit = th.Remark(tone, sentence, width)
	}
	if run.Model == nil {
		if !v.run.job.Running() {
			lead = "Stopped. Press space to go on."
		}
		return look.Stack(th.Lead(lead, width), fit, v.controls(width))
	}
	head := look.Stack(th.Lead(simulation.Luck(run), width), fit, th.Remark(report.Warn, simulation.FewerDraws(run), width), v.controls(width))
	charts := []chart{
		{"scores", "What this rating scores in " + report.Counted(v.analysis.Games(), "game"), func(width, height int) string {
			// The bars depend on the room, which depends a little on the bars' labels.
			columns := width
			for range 2 {
				columns = plot.DataWidth(th, simulation.Histogram(run, columns), width, height)
			}
			return plot.Panel(th, simulation.Histogram(run, columns), width, height).String()
		}},
		{"settling", "How the estimate settles", func(width, height int) string {
			return plot.Panel(th, simulation.Convergence(run, v.plan.Trials), width, height).String()
		}},
	}
	return look.Under(head, height, v.dashboard.pane(v.env, width, charts, v.figures(run), factsBox(th, simulation.Facts(v.analysis))), v.notes(width))
}

func (v *distributionView) figures(run simulate.Run) box {
	const width = 32 // fixed, so that growing figures move nothing
	state, verb, do := v.runState()
	pace := v.env.Theme.Facts(
		report.Fact{Label: "Trials", Value: report.Text(report.Count(run.Tally.Trials())), Note: fmt.Sprintf(" seed %d", v.plan.Seed)},
		report.Fact{Label: "Speed", Value: report.Text(report.Compact(run.Rate) + " trials/s")})
	figures := control.Static(simulation.Figures(run))
	needed, rows := figures.Size()
	buttons := control.Row(v.env, width, control.Button(verb, do), control.Button("finish now", v.hurry).When(!v.finished()))
	return box{state, look.Stack(pace, figures.View(v.env, max(needed, width), rows, false), buttons)}
}
