package endgametab

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"chesslab/engine/answer"
	"chesslab/engine/board"
	"chesslab/engine/endgame"
	"chesslab/engine/study"
	"chesslab/stats/report"
	"chesslab/tui/internal/canvas"
	"chesslab/tui/internal/keys"
	"chesslab/tui/internal/shell"
	"chesslab/tui/internal/widget"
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
	squares           study.SquareMap
	mapJob, surveyJob *shell.Job

	surveyed board.Position // the position whose slice is listed
	survey   endgame.Survey
	deepest  bool // the list on show
	listed   []board.Position
	table    widget.Table
}

func newWhyView(t *Tab) *whyView {
	v := &whyView{Tab: t, man: board.NoSquare}
	v.table.Opened = v.openListed
	return v
}

func (v *whyView) show() {
	p, move := v.position(), v.book.at.Move()
	if v.man == move.From && move != (board.Move{}) {
		v.man = move.To
	}
	if !p.Occupied().Has(v.man) {
		v.man = p.King(p.Turn())
	}
	v.quit = func() {
		v.mapJob.Drop()
		v.surveyJob.Drop()
	}
	v.analyst.follow()
	v.squares, v.started = study.SquareMap{}, false
	if sliceOf(p) != sliceOf(v.surveyed) {
		v.surveyed, v.survey = board.Position{}, endgame.Survey{}
		v.list()
	}
	v.begin()
}

// sliceOf names the pawns' squares and the kinds of piece.
func sliceOf(p board.Position) string {
	return fmt.Sprint(study.Material(p), p.Pieces(board.White, board.Pawn), p.Pieces(board.Black, board.Pawn))
}

// begin starts the work once the position itself has a verdict, whose tables it needs.
func (v *whyView) begin() {
	if f := v.analyst.found(); v.started || !f.Result.Decided() && (!f.finished || f.Source != answer.Solver) || f.problem != nil || endgame.InScope(f.Position) != nil {
		return
	}
	v.started = true
	v.mapSquares()
	if p := v.position(); v.surveyed == (board.Position{}) {
		v.surveyJob = shell.Load(v.env, "surveying", func(ctx context.Context, _ *shell.Feed) (endgame.Survey, error) {
			solver, err := v.sources.Solver()
			if err != nil {
				return endgame.Survey{}, err
			}
			return solver.Survey(ctx, p, mostListed)
		}, func(survey endgame.Survey) {
			v.surveyed, v.survey, v.deepest = p, survey, survey.ZugzwangCount == 0
			v.list()
		})
	}
}

func (v *whyView) pick(man board.Square) {
	if v.man, v.squares = man, (study.SquareMap{}); v.started {
		v.mapSquares()
	}
}

func (v *whyView) mapSquares() {
	p, man := v.position(), v.man
	v.mapJob.Drop()
	v.mapJob = shell.Start(v.env, "trying every square", func(ctx context.Context, feed *shell.Feed) (study.SquareMap, error) {
		solver, err := v.sources.Solver()
		if err != nil {
			return study.SquareMap{}, err
		}
		return study.MapSquares(ctx, solver, p, man, func(m study.SquareMap, progress endgame.Progress) {
			feed.Progress(endreport.Progress(progress))
			feed.Show(func() { v.squares = m })
		})
	}, func(m study.SquareMap, err error) {
		v.env.Fail(err)
		v.squares = m
	})
}

func (v *whyView) list() {
	table := report.Table{Columns: []report.Column{{Title: "White"}, {Title: "Black"}}}
	v.listed = nil
	add := func(p board.Position, more ...report.Cell) {
		v.listed = append(v.listed, p)
		table.Rows = append(table.Rows, append([]report.Cell{pieceList(p, board.White), pieceList(p, board.Black)}, more...))
	}
	if v.deepest {
		table.Columns = append(table.Columns, report.Column{Title: "DTZ"}, report.Column{Title: "Wins"}, report.Column{Title: "To move"})
		for _, win := range v.survey.Deepest {
			depth := win.Value.Depth(endgame.DTZ)
			winner, _ := win.Value.Result.Winner()
			add(win.Position, report.Number(float64(depth.Plies), depth.String()), report.Text(winner.String()), report.Text(win.Position.Turn().String()))
		}
	} else {
		for _, p := range v.survey.Zugzwangs {
			add(p)
		}
	}
	v.table.Set(table)
	v.table.Reset()
}

// pieceList places one side's king and pieces, as in "Kd5 Ra4".
func pieceList(p board.Position, side board.Color) report.Cell {
	var men []string
	for role := board.King; role > board.Pawn; role-- {
		for square := range p.Pieces(side, role).Squares() {
			men = append(men, string(role.Letter())+square.String())
		}
	}
	return report.Text(strings.Join(men, " "))
}

func (v *whyView) openListed(row int) {
	name := "Mutual zugzwang"
	if v.deepest {
		name = "Deep win"
	}
	v.open(exhibitNotebook(study.Exhibit{Name: name + " in " + study.Material(v.listed[row]), Position: v.listed[row]}), explaining)
}

func (v *whyView) switchList() {
	v.deepest = !v.deepest
	v.list()
}

func (v *whyView) keys() []keys.Key {
	p := v.position()
	list := append(v.solveKeys(), keys.Cycle("tab", "shift+tab", "next man", func(step int) {
		men := slices.Collect(p.Occupied().Squares())
		v.pick(men[(slices.Index(men, v.man)+step+len(men))%len(men)])
	}))
	list = append(append(list, v.stepper.keys()...), keys.New("z", "other list", v.switchList))
	if row, ok := v.table.Selected(); ok {
		list = append(append(list, tableKeys(&v.table)...), keys.Enter("show", func() { v.openListed(row) }))
	}
	return append(append(list, v.outputKeys()...), v.back(v.analyst.job, v.mapJob, v.surveyJob)...)
}

func (v *whyView) draw(c *canvas.Canvas, area canvas.Rect) {
	p, th := v.position(), c.Theme
	man, _ := p.PieceAt(v.man)
	picture := v.picture()
	picture.LastMove, picture.Cursor = 0, v.man.Bitboard()
	picture.Clicked = func(s board.Square) {
		if p.Occupied().Has(s) {
			v.pick(s)
		} else if moved, legal := study.Relocate(p, v.man, s); legal {
			v.man = s
			v.open(exhibitNotebook(study.Exhibit{Position: moved}), explaining)
		}
	}
	counts := make(map[endgame.Result]int)
	for square := range v.squares.Legal.Squares() {
		picture.Marks[square] = resultMark(th, v.squares.Results[square], man.Color)
		counts[v.squares.Results[square]]++
	}
	under, side := v.drawBoard(c, area, picture)
	hint := "Click a man to tint by it, or a square to put it there."
	if len(v.book.limitsAt(v.book.at)) > 0 {
		hint += " The tints ignore your limits."
	}
	drawCaption(c, under, passage{th.Muted, hint})

	var legend []passage
	for _, result := range []endgame.Result{endgame.WhiteWins, endgame.WhiteOrDraw, endgame.Draw, endgame.BlackOrDraw, endgame.BlackWins, endgame.Unknown} {
		if mark := resultMark(th, result, man.Color); counts[result] > 0 {
			legend = append(legend, passage{th.Tone(mark.Tone), fmt.Sprintf("%s %-20s%2d", mark.Symbol, answer.Outcome(result), counts[result])})
		}
	}
	if len(legend) == 0 {
		legend = []passage{{th.Muted, v.whyEmpty()}}
	}
	side = drawPassages(c, v.drawVerdict(c, side), fmt.Sprintf("If the %v stood on…", man), legend...)
	v.drawList(c, side)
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

func (v *whyView) drawList(c *canvas.Canvas, area canvas.Rect) {
	title := "Deepest wins, in plies"
	switch {
	case v.surveyed == board.Position{}:
		widget.Placeholder(c, c.Box(area, "Zugzwangs and deepest wins", false), v.whyEmpty())
		return
	case v.deepest && v.survey.ZugzwangCount == 0:
		title = "Deepest wins; no zugzwangs"
	case !v.deepest && v.survey.ZugzwangCount > len(v.listed):
		title = fmt.Sprintf("Mutual zugzwangs: %d of %s", len(v.listed), report.Count(v.survey.ZugzwangCount))
	case !v.deepest:
		title = fmt.Sprintf("Mutual zugzwangs: %d", len(v.listed))
	}
	if len(v.listed) == 0 {
		widget.Placeholder(c, c.Box(area, title, false), "There are none with these pawns.")
	} else {
		v.table.DrawBox(c, area, title, true)
	}
	c.OnClick(area.Row(0), func(_, _ int) { v.switchList() })
}
