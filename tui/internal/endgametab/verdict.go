package endgametab

import (
	"chesslab/engine/endgame"
	"chesslab/engine/study"
	"chesslab/stats/endings"
	"chesslab/stats/report"
	"chesslab/tui/internal/canvas"
	"chesslab/tui/internal/theme"
)

// drawVerdict draws what is known of the current position, and returns the space under it.
func (t *Tab) drawVerdict(c *canvas.Canvas, area canvas.Rect) (rest canvas.Rect) {
	th, f, p := c.Theme, t.analyst.found(), t.position()
	warn := th.Tone(report.Warn)
	solving := t.analyst.job.Running() && !f.finished
	headline := passage{theme.Bold + th.Tone(endings.Tone(f.Result, p.Turn())), study.Verdict(f.Value)}
	var status passage
	switch {
	case f.problem != nil:
		status = passage{warn, sentence(f.problem.Error())}
	case f.held:
		headline.text = "Not solved yet"
		status = passage{warn, "A full solve would take " + study.Cost(f.estimate) + ". Press s to start; esc stops it at any time."}
	case solving && !f.Result.Decided():
		if headline.text += ", so far"; f.Result == endgame.Unknown {
			headline.text = "Solving…"
		}
		if f.estimate.Time > 0 {
			status = passage{th.Muted, "Estimate: " + study.Cost(f.estimate)}
		}
	case t.analyst.canSolveOn():
		status = passage{warn, study.StopNotice(f.Stopped) + " Press s to solve on."}
	default:
		status = passage{warn, study.StopNotice(f.Stopped)}
	}
	passages := []passage{headline, {"", study.Depths(f.Value)}, {warn, study.FiftyMoveNotice(p, f.Value)}, status}
	if f.zugzwang {
		passages = append(passages, passage{th.Tone(report.Violet), "Zugzwang. With " + p.Turn().Other().String() + " to move: " + study.Outcome(f.passed)})
	}
	if question := t.analyst.request.Question; question != endgame.BothSides {
		passages = append(passages, passage{th.Muted, "Asked only: " + questions[question].Name})
	}
	for _, limit := range t.book.limitsAt(t.book.at) {
		passages = append(passages, passage{th.Tone(report.Teal), sentence(study.DescribeLimit(p, limit))})
	}
	return drawPassages(c, area, study.Turn(p), passages...)
}
