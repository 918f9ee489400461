package endgames

import (
	"context"
	"slices"
	"strings"

	"chesslab/engine/answer"
	"chesslab/engine/board"
	"chesslab/engine/endgame"
	"chesslab/engine/explain"
	"chesslab/engine/plain"
	"chesslab/tui/internal/action"
	"chesslab/tui/internal/control"
	"chesslab/tui/internal/diagram"
	"chesslab/tui/internal/frame"
	"chesslab/tui/internal/look"
	"chesslab/tui/report"
	endreport "chesslab/tui/report/endgame"
)

// The checkView tests the game as a study: its stipulation, and the other moves that work.
type checkView struct {
	*Tab
	job     *frame.Job
	study   explain.Study
	problem error
	check   explain.Check
	groups  []endreport.FlawGroup
	table   control.Table
}

func newCheckView(t *Tab) *checkView {
	v := &checkView{Tab: t}
	v.table.Frozen, v.table.Opened = 1, v.openFlaw
	return v
}

func (v *checkView) title() string { return "Study" }

func (v *checkView) show() {
	study, err := explain.NewStudy(v.book.Game)
	if v.problem = err; !study.Equal(v.study) {
		v.study = study
		v.run()
	}
}

func (v *checkView) run() {
	v.job.Drop()
	v.take(explain.Check{})
	v.table.Reset()
	if v.problem != nil {
		return
	}
	v.stopGameJobs()
	study, request, budget := v.study, v.analyst.request, v.options.Budget
	v.job = startAsking(v.Tab, "checking the study", func(ctx context.Context, sources *answer.Sources, feed *frame.Feed) (explain.Check, error) {
		request.Progress = func(_ answer.Answer, p endgame.Progress) { feed.Progress(endreport.Progress(p)) }
		return study.Check(ctx, sources, request, budget)
	}, func(c explain.Check, err error) {
		v.warn()
		if v.problem = err; err == nil {
			v.take(c)
		}
	})
}

func (v *checkView) take(c explain.Check) {
	v.check, v.groups = c, endreport.GroupFlaws(c.Lines...)
	v.table.Set(endreport.Flaws(v.groups))
}

func (v *checkView) openFlaw(row int) {
	v.book.At = v.groups[row][0].At.Parent()
	v.toMoves()
}

func (v *checkView) export() {
	v.env.Export(append([]frame.Export{
		frame.TableExport("The check", "study", endreport.CheckRecords(v.check, 1, v.book.Title)),
		frame.JSONExport("The check", "study", endreport.NewCheckJSON(v.check, 1, v.book.Title)),
	}, v.diagramExports(v.book.Title, nil)...)...)
}

func (v *checkView) keys() []action.Key {
	idle := v.problem == nil && !v.job.Running()
	return slices.Concat([]action.Key{
		v.table.OpenKey("board").Doc("explore the position of the selected flaw"),
		action.New("c", "check on", v.run).When(idle && (len(v.check.Lines) == 0 || v.check.Holds() == explain.Open || v.check.Count(explain.Undecided) > 0)).Doc("check further, with the tables made so far"),
		action.Export(v.export).When(len(v.check.Lines) > 0).Doc("export the check as CSV or JSON, or the board as SVG or PNG"),
	}, v.table.Keys(), []action.Key{v.back(v.job)})
}

func (v *checkView) draw(width, height int) scene {
	start := v.book.Game.Root.Position()
	s := scene{diagram: diagram.Of(start, board.Move{}), aside: answer.Turn(start)}
	const purpose = "This tests the main line as the solution of a study, for cooks, duals and wastes of time. The game's result is the stipulation."
	if len(v.check.Lines) == 0 {
		s.lead, s.panel = v.env.Theme.Muted.Render("Checking…"), v.prose(width, passage{report.Muted, purpose})
		if v.problem != nil {
			s.lead = v.bold(report.Plain, report.Sentence(plain.Line(v.problem.Error())))
		} else if !v.job.Running() {
			s.lead = v.bold(report.Plain, "Stopped. Press c to go on.")
		}
		return s
	}
	s.lead = v.bold(report.Plain, endreport.CheckSentence(v.check))
	var lines []passage
	for _, line := range v.check.Lines {
		lines = append(lines, passage{report.Plain, endreport.LineText(line)})
	}
	above := v.prose(width, append(lines, passage{report.Muted, strings.Join(endreport.CheckNotes(v.check), " ")})...)
	row, selected := v.table.Selected()
	if !selected {
		s.panel = above
		return s
	}
	group := v.groups[row]
	at := group[0].At
	s.diagram, s.aside = diagram.Of(at.Parent().Position(), board.Move{}), "Before "+at.Label()
	s.diagram.Best = at.Move()
	for _, flaw := range group {
		if flaw.Move != (board.Move{}) {
			s.diagram.Marks[flaw.Move.From].Tint, s.diagram.Marks[flaw.Move.To] = diagram.Orange, diagram.Mark{Tint: diagram.Orange, Symbol: "*"}
		}
	}
	above = look.Fit(above, width, min(look.Height(above), max(height/3, 1)))
	below := v.prose(width, passage{report.Muted, endreport.FlawMeaning(group[0].Kind)})
	s.panel = v.listPanel(look.Stack(above, v.rule("", width)), &v.table, below, 3, width, height)
	return s
}
