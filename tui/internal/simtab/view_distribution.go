package simtab

import (
	"fmt"
	"slices"
	"strings"

	"charm.land/lipgloss/v2"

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
	both  bool // the two charts had room in the last frame
	chart int  // which of them shows otherwise
}

func (*distributionView) Title() string { return "Distribution" }

func (v *distributionView) Keys() []action.Key {
	_, verb, do := v.runState()
	return slices.Concat([]action.Key{
		action.New("space", verb, do).Doc("pause or resume the run; once it has finished, rerun"),
		action.New("f", "finish now", v.hurry).When(!v.finished()).Quietly().Doc("finish the run at full speed"),
		action.New("r", "rerun", v.reseed).Quietly().Doc("rerun with the next seed"),
		action.New("n", "other chart", func() { v.chart = 1 - v.chart }).When(!v.both).Quietly().Doc("show the other chart, in a small window"),
	}, v.settingKeys(), v.recordKeys(v.exportResult, v.copyResult))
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
		fit = remark(th, sentence, tone, width)
	}
	if run.Model == nil {
		if !v.run.job.Running() {
			lead = "Stopped. Press space to go on."
		}
		return look.Stack(th.Lead(lead, width), fit, v.settings(width))
	}
	head := look.Stack(th.Lead(simulation.Luck(run), width), fit, remark(th, simulation.FewerDraws(run), report.Warn, width), v.settings(width))
	height -= look.Height(head)

	const figuresHeight = 10
	side := 36
	if width < 70 {
		side = 0
	}
	if v.both = height >= 26 && side > 0; v.both {
		lower := max(height*2/5, figuresHeight+2)
		panels := []string{"", v.figures(run, side, lower)}
		rest := width - side
		if width >= 120 {
			record := max(width/5, lipgloss.Width(facts(th, simulation.Facts(v.analysis)))+4)
			panels, rest = append(panels, v.record(record, lower)), rest-record
		}
		panels[0] = th.Box("How the estimate settles", v.convergence(run, rest-4, lower-2), rest, lower, false)
		return look.Stack(head, th.Box("What this rating scores in "+report.Counted(v.analysis.Games(), "game"), v.histogram(run, width-4, height-lower-2), width, height-lower, false), beside(panels...))
	}
	chart := switched(v.env, []string{"scores", "settling"}, &v.chart, width-side, height, func(width, height int) string {
		if v.chart == 1 {
			return v.convergence(run, width, height)
		}
		return v.histogram(run, width, height)
	})
	if side == 0 {
		return look.Stack(head, chart)
	}
	if height < figuresHeight+5 {
		return look.Stack(head, beside(chart, v.figures(run, side, height)))
	}
	return look.Stack(head, beside(chart, look.Stack(v.figures(run, side, figuresHeight), v.record(side, height-figuresHeight))))
}

func (v *distributionView) histogram(run simulate.Run, width, height int) string {
	// The bars depend on the room, which depends a little on the bars' labels.
	columns := width
	for range 2 {
		columns = plot.DataWidth(v.env.Theme, simulation.Histogram(run, columns), width, height)
	}
	return plot.Panel(v.env.Theme, simulation.Histogram(run, columns), width, height).String()
}

func (v *distributionView) convergence(run simulate.Run, width, height int) string {
	return plot.Panel(v.env.Theme, simulation.Convergence(run, v.plan.Trials), width, height).String()
}

func (v *distributionView) figures(run simulate.Run, width, height int) string {
	th := v.env.Theme
	state, verb, do := v.runState()
	buttons := []string{control.Button(v.env, verb, do)}
	if !v.finished() {
		buttons = append(buttons, control.Button(v.env, "finish now", v.hurry))
	}
	return th.Box(state, strings.Join([]string{
		th.Facts(
			look.Fact{Label: "Trials", Value: report.Count(run.Tally.Trials()) + th.Muted.Render(fmt.Sprintf("  seed %d", v.plan.Seed))},
			look.Fact{Label: "Speed", Value: report.Compact(run.Rate) + " trials/s"}),
		"", grid(v.env, simulation.Figures(run)), control.Row(width-4, buttons...),
	}, "\n"), width, height, false)
}

// record boxes the record's figures, and its notes if they fit.
func (v *distributionView) record(width, height int) string {
	th, foot := v.env.Theme, ""
	body := v.recordText(width - 4)
	if look.Height(body) > height-2 {
		if body = facts(th, simulation.Facts(v.analysis)); len(v.analysis.Record().Notes) > 0 {
			foot = "Notes are in Games"
		}
	}
	return th.BoxWithFoot("Record", foot, body, width, height, false)
}
