package endgames

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"chesslab/engine/answer"
	"chesslab/engine/board"
	"chesslab/engine/endgame"
	"chesslab/engine/explain"
	"chesslab/engine/gallery"
	"chesslab/engine/notebook"
	"chesslab/tui/internal/action"
	"chesslab/tui/internal/control"
	"chesslab/tui/internal/frame"
	"chesslab/tui/internal/look"
	"chesslab/tui/report"
	endreport "chesslab/tui/report/endgame"
)

// mostListed is how many zugzwangs, and how many deepest wins, are listed.
const mostListed = 200

// The whyView tints the squares by the result if one man stood there, and lists the
// remarkable positions that have the same pawns and pieces.
type whyView struct {
	*Tab
	man               board.Square
	started           bool
	squares           explain.SquareMap
	mapJob, surveyJob *frame.Job

	surveyed board.Position // the position whose slice is listed
	survey   endgame.Survey
	deepest  bool // the list on show
	listed   endreport.PositionList
	table    control.Table
}

func newWhyView(t *Tab) *whyView {
	v := &whyView{Tab: t, man: board.NoSquare}
	v.table.Opened = v.openListed
	return v
}

func (v *whyView) title() string { return "Why" }

func (v *whyView) show() {
	p, move := v.position(), v.book.At.Move()
	if v.man == move.From && move != (board.Move{}) {
		v.man = move.To
	}
	if !p.Occupied().Has(v.man) {
		v.man = p.King(p.Turn())
	}
	v.leave = func() {
		v.mapJob.Drop()
		v.surveyJob.Drop()
	}
	v.analyst.follow()
	v.squares, v.started = explain.SquareMap{}, false
	if !explain.SameZugzwangs(p, v.surveyed) {
		v.surveyed, v.survey = board.Position{}, endgame.Survey{}
		v.list()
	}
	v.begin()
}

// begin starts the work once the position itself has a verdict, whose tables it needs.
func (v *whyView) begin() {
	if f := v.book.Found(); v.started || !f.Result.Decided() && (!f.Finished || f.Source != answer.Solver) || f.Problem != nil || endgame.InScope(f.Position) != nil {
		return
	}
	v.started = true
	v.mapSquares()
	if p := v.position(); v.surveyed == (board.Position{}) {
		v.surveyJob = solve(v.Tab, "surveying", func(ctx context.Context, solver *endgame.Solver, _ *frame.Feed) (endgame.Survey, error) {
			return solver.Survey(ctx, p, mostListed)
		}, func(survey endgame.Survey, err error) {
			if errors.Is(err, context.Canceled) {
				return
			}
			if v.env.Fail(err); err == nil {
				v.surveyed, v.survey, v.deepest = p, survey, survey.ZugzwangCount == 0
				v.list()
			}
		})
	}
}

func (v *whyView) pick(man board.Square) {
	if v.man, v.squares = man, (explain.SquareMap{}); v.started {
		v.mapSquares()
	}
}

func (v *whyView) mapSquares() {
	p, man := v.position(), v.man
	v.mapJob.Drop()
	v.mapJob = solve(v.Tab, "trying every square", func(ctx context.Context, solver *endgame.Solver, feed *frame.Feed) (explain.SquareMap, error) {
		return explain.MapSquares(ctx, solver, p, man, func(m explain.SquareMap, progress endgame.Progress) {
			feed.Progress(endreport.Progress(progress))
			feed.Show(func() { v.squares = m })
		})
	}, func(m explain.SquareMap, err error) {
		v.env.Fail(err)
		v.squares = m
	})
}

func (v *whyView) list() {
	if v.listed = endreport.Zugzwangs(v.survey); v.deepest {
		v.listed = endreport.DeepestWins(v.survey)
	}
	v.table.Set(v.listed.Table)
	v.table.Reset()
}

func (v *whyView) openListed(row int) {
	p := v.listed.Positions[row]
	v.open(notebook.OfPosition(gallery.Item{Name: v.listed.Kind + " in " + p.Material(), Position: p}), v.to(v))
}

func (v *whyView) switchList() {
	v.deepest = !v.deepest
	v.list()
}

func (v *whyView) keys() []action.Key {
	p := v.position()
	return slices.Concat([]action.Key{
		v.solveKey(),
		action.Cycle("tab", "shift+tab", "next man", func(step int) {
			men := slices.Collect(p.Occupied().Squares())
			v.pick(men[(slices.Index(men, v.man)+step+len(men))%len(men)])
		}).Doc("tint by another man"),
		action.New("z", "other list", v.switchList).Doc("list the zugzwangs, or the deepest wins"),
		v.table.OpenKey("open").Doc("open the selected position"),
	}, v.stepper.keys(), rowKeys(&v.table), v.outputKeys(), []action.Key{v.back(v.analyst.job, v.mapJob, v.surveyJob)})
}

// touch picks the man on a square, or opens the position with the picked man there.
func (v *whyView) touch(square board.Square) {
	if p := v.position(); p.Occupied().Has(square) {
		v.pick(square)
	} else if moved, legal := explain.Relocate(p, v.man, square); legal {
		v.man = square
		v.open(notebook.OfPosition(gallery.Item{Position: moved}), v.to(v))
	}
}

func (v *whyView) draw(width, height int) scene {
	s, p := v.verdictScene(), v.position()
	man, _ := p.PieceAt(v.man)
	s.diagram.Last, s.diagram.Cursor, s.press = board.Move{}, v.man.Bitboard(), onBoard(v.touch)
	counts := make(map[endgame.Result]int)
	for square := range v.squares.Legal.Squares() {
		s.diagram.Marks[square] = v.resultMark(v.squares.Results[square], man.Color)
		counts[v.squares.Results[square]]++
	}
	for i, c := range slices.Backward(v.listed.Numbered[:min(len(v.listed.Numbered), 9)]) { // there is room for one digit
		for square := range (c.Squares[board.White] | c.Squares[board.Black]).Squares() {
			result := ""
			if !v.env.Theme.Rich() && v.squares.Legal.Has(square) && !p.Occupied().Has(square) { // no tint tells it
				result = v.resultMark(v.squares.Results[square], man.Color).Symbol
			}
			s.diagram.Marks[square].Symbol = result + fmt.Sprint(i+1)
		}
	}
	legend := []passage{{report.Plain, fmt.Sprintf("If the %v stood on…", man)}}
	for _, result := range []endgame.Result{endgame.WhiteWins, endgame.WhiteOrDraw, endgame.Draw, endgame.BlackOrDraw, endgame.BlackWins, endgame.Unknown} {
		if counts[result] > 0 {
			legend = append(legend, passage{endreport.Tone(result, man.Color), fmt.Sprintf("%s %s (%d)", v.resultMark(result, man.Color).Symbol, answer.Outcome(result), counts[result])})
		}
	}
	if len(v.listed.Numbered) > 0 {
		legend = append(legend, passage{report.Plain, "1 2 3 Corresponding squares"})
	}
	hint := "Click another man, or a square to put this one there."
	if len(counts) == 0 {
		hint = v.whyEmpty()
	} else if len(v.book.Limits()) > 0 {
		hint += " The tints ignore your limits."
	}
	above, below := v.prose(width, append(legend, passage{report.Muted, hint})...), look.Stack(v.rule("", width), v.grounds(width))
	s.panel = look.Stack(above, v.drawList(width, max(height-look.Height(above)-look.Height(below), 4)), below)
	return s
}

func (v *whyView) whyEmpty() string {
	switch {
	case v.analyst.job.Running() || v.mapJob.Running() || v.surveyJob.Running():
		return "Working on it…"
	case v.started:
		return "Stopped."
	}
	return "This needs a solved position."
}

func (v *whyView) drawList(width, height int) string {
	if v.surveyed == (board.Position{}) {
		return ""
	}
	list := v.prose(width, passage{report.Muted, "There are none with these pawns."})
	if len(v.listed.Positions) > 0 {
		list = v.table.Within(v.env, width, height-1, true)
	}
	return look.Stack(v.env.Click(v.rule(v.listed.Heading, width), v.switchList), list)
}
