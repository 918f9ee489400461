package endgames

import (
	"cmp"

	"chesslab/engine/answer"
	"chesslab/engine/endgame"
	"chesslab/engine/plain"
	"chesslab/tui/internal/diagram"
	"chesslab/tui/report"
	endreport "chesslab/tui/report/endgame"
)

// boardScene is the current position, with what is known of it and of the game.
func (t *Tab) boardScene() scene {
	at, p := t.book.At, t.position()
	s := scene{diagram: diagram.Of(p, at.Move()), aside: answer.Turn(p), timeline: true, caption: p.FEN()}
	if at.Parent() != nil {
		s.aside += ", after " + at.Label()
	}
	bar := &s.diagram.Bar
	bar.White, bar.Estimated, bar.Shown = endreport.WhiteShare(t.book.Value(at))
	return s
}

// verdictScene leads with the answer for the current position.
func (t *Tab) verdictScene() scene {
	s, f := t.boardScene(), t.book.Found()
	text := endreport.Sentence(f.Answer)
	switch working := t.analyst.job.Running() && !f.Finished; {
	case f.UnderLaws() == endgame.Unknown && f.Estimate != nil:
		s.lead = t.env.Theme.Tone(report.Violet).Render(text) // an opinion is never bold
	case working && f.Result == endgame.Unknown:
		s.lead = t.env.Theme.Muted.Render("Analysing…")
	case working && !f.Result.Decided():
		s.lead = t.bold(report.Plain, text+", so far")
	default:
		s.lead = t.bold(report.Plain, text)
	}
	return s
}

// grounds says what the answer rests on, and what qualifies it.
func (t *Tab) grounds(width int) string {
	f, p := t.book.Found(), t.position()
	var passages []passage
	add := func(tone report.Tone, text string) { passages = append(passages, passage{tone, text}) }
	if slip, slipped := t.book.Slip(); slipped {
		add(report.Bad, slip.Sentence())
	}
	if f.Result != endgame.Unknown {
		add(report.Muted, f.Summary())
	}
	if e := f.Estimate; e != nil && f.UnderLaws() == endgame.Unknown {
		add(report.Muted, "An estimate by "+plain.Line(e.Credit()))
	} else if e != nil {
		add(report.Violet, e.String()+" ("+plain.Line(e.Credit())+")")
	}
	for _, notice := range f.Notices() {
		add(report.Warn, notice)
	}
	switch {
	case f.Problem != nil:
		add(report.Warn, report.Sentence(plain.Line(f.Problem.Error())))
	case t.analyst.canSolveOn():
		add(report.Warn, answer.StopNotice(f.Stopped)+" Press s to solve on.")
	default:
		add(report.Muted, cmp.Or(answer.StopNotice(f.Stopped), f.ScopeNotice()))
	}
	if f.Zugzwang {
		add(report.Teal, "Zugzwang. With "+p.Turn().Other().String()+" to move: "+answer.Outcome(f.Passed))
	}
	if question := t.analyst.request.Question; question != endgame.BothSides {
		add(report.Muted, "Asked only: "+questions[question])
	}
	for _, limit := range t.book.Limits() {
		add(report.Teal, report.Sentence(endgame.DescribeLimit(p, limit)))
	}
	return t.prose(width, passages...)
}
