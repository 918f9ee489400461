package endgametab

import (
	"chesslab/engine/answer"
	"chesslab/engine/endgame"
	"chesslab/stats/report"
	"chesslab/tui/internal/canvas"
	"chesslab/tui/internal/theme"
	endreport "chesslab/tui/report/endgame"
)

// drawVerdict draws what is known of the current position, and returns the space under it.
func (t *Tab) drawVerdict(c *canvas.Canvas, area canvas.Rect) (rest canvas.Rect) {
	th, f, p := c.Theme, t.analyst.found(), t.position()
	warn := th.Tone(report.Warn)
	working := t.analyst.job.Running() && !f.finished
	text, grounds := endreport.Lead(f.Answer)
	headline := passage{theme.Bold + th.Tone(endreport.Tone(f.UnderLaws(), p.Turn())), text}
	switch {
	case f.UnderLaws() == endgame.Unknown && f.Estimate != nil:
		headline.style = th.Tone(report.Violet) // an opinion is never bold
	case working && f.Result == endgame.Unknown:
		headline.text = "Analysing…"
	case working && !f.Result.Decided():
		headline.text += ", so far"
	}
	passages := []passage{headline}
	for _, line := range grounds {
		passages = append(passages, passage{th.Muted, line})
	}
	for _, notice := range f.Notices() {
		passages = append(passages, passage{warn, notice})
	}
	switch {
	case f.problem != nil:
		passages = append(passages, passage{warn, sentence(f.problem.Error())})
	case t.analyst.canSolveOn():
		passages = append(passages, passage{warn, answer.StopNotice(f.Stopped) + " Press s to solve on."})
	default:
		passages = append(passages, passage{warn, answer.StopNotice(f.Stopped)}, passage{th.Muted, f.ScopeNotice()})
	}
	if f.zugzwang {
		passages = append(passages, passage{th.Tone(report.Violet), "Zugzwang. With " + p.Turn().Other().String() + " to move: " + answer.Outcome(f.passed)})
	}
	if question := t.analyst.request.Question; question != endgame.BothSides {
		passages = append(passages, passage{th.Muted, "Asked only: " + questions[question].Name})
	}
	for _, limit := range t.book.limitsAt(t.book.at) {
		passages = append(passages, passage{th.Tone(report.Teal), sentence(endgame.DescribeLimit(p, limit))})
	}
	return drawPassages(c, area, answer.Turn(p), passages...)
}
