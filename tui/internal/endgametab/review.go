package endgametab

import (
	"context"
	"errors"
	"slices"
	"time"

	"chesslab/engine/answer"
	"chesslab/engine/board"
	"chesslab/engine/endgame"
	"chesslab/engine/movetree"
	"chesslab/engine/review"
	"chesslab/stats/report"
	"chesslab/tui/internal/canvas"
	"chesslab/tui/internal/chart"
	"chesslab/tui/internal/keys"
	"chesslab/tui/internal/shell"
	"chesslab/tui/internal/widget"
	endreport "chesslab/tui/report/endgame"
)

// The reviewView marks the moves of the main line, over a chart of result and depth.
type reviewView struct {
	*Tab
	job     *shell.Job
	last    *movetree.Node // of the line under review
	problem error
	review  review.Review
	table   widget.Table
	chart   report.Chart
}

func newReviewView(t *Tab) *reviewView {
	v := &reviewView{Tab: t}
	v.table.Frozen = 1
	v.table.Moved = func(row int) { v.goTo(v.review.Plies[row].Node) }
	v.table.Opened = func(int) { v.switchTo(exploring) }
	return v
}

func (v *reviewView) forget() {
	v.job.Drop()
	v.last, v.review = nil, review.Review{}
	v.table.Set(report.Table{})
	v.table.Reset()
}

func (v *reviewView) show() {
	// Moves added after the end of a played game are analysis, and need no new review.
	if end := v.book.game.Root.End(); v.last != end && (!v.book.played || !slices.Contains(end.Path(), v.last)) {
		v.forget()
		v.begin()
	}
	if row := v.row(); row >= 0 {
		v.table.Select(row)
	}
}

// row is the place in the review of the current position's move, or -1.
func (v *reviewView) row() int {
	return slices.IndexFunc(v.review.Plies, func(ply review.Ply) bool { return ply.Node == v.book.at })
}

func (v *reviewView) begin() {
	v.job.Drop()
	v.last = v.book.game.Root.End()
	nodes, err := review.Nodes(v.book.game, v.options.From)
	v.options.From = 0 // it was meant for the first game
	if v.problem = err; err == nil {
		v.run(nodes)
	}
}

func (v *reviewView) run(nodes []*movetree.Node) {
	v.analyst.job.Drop()
	options := review.Options{Budget: v.options.Budget, Request: v.analyst.requestAt(nodes[0])}
	v.job = shell.Start(v.env, "reviewing", func(ctx context.Context, feed *shell.Feed) (review.Review, error) {
		options.Progress = func(so review.Review, at board.Position, p endgame.Progress) {
			feed.Progress(endreport.ReviewProgress(at, p))
			feed.Show(func() { v.take(so) })
		}
		return review.Run(ctx, v.sources, nodes, options)
	}, func(whole review.Review, err error) {
		v.env.Fail(err)
		v.take(whole)
		whole.Annotate()
		v.book.edits++
	})
}

func (v *reviewView) take(r review.Review) {
	v.review = r
	v.warn()
	v.table.Set(endreport.Plies(r))
	v.chart = endreport.ReviewChart(r, v.book.title, v.analyst.request.Strategy[board.White])
	if row := v.row(); row >= 0 {
		v.table.Select(row)
	}
}

// goOn reviews the same moves again, with the tables made so far and the present settings.
func (v *reviewView) goOn() {
	nodes := []*movetree.Node{v.review.Plies[0].Node.Parent()}
	for _, ply := range v.review.Plies {
		nodes = append(nodes, ply.Node)
	}
	v.run(nodes)
}

func (v *reviewView) keys() []keys.Key {
	if len(v.review.Plies) == 0 {
		return v.back(v.job)
	}
	list := append(v.mistakeKeys(), keys.Horizontal("step", v.step).Quietly(), keys.Enter("explore", func() { v.switchTo(exploring) }))
	list = append(list, tableKeys(&v.table)...)
	if !v.job.Running() {
		list = append(list, keys.New("s", "review further", v.goOn), keys.New("B", "budget", v.askBudget).Quietly())
	}
	return append(append(list, v.outputKeys()...), v.back(v.job)...)
}

func (v *reviewView) askBudget() {
	v.env.Ask(shell.Prompt{Title: "Time for the review", Hint: "Such as 90s or 20m", Submit: func(text string) error {
		budget, err := time.ParseDuration(text)
		if err != nil || budget <= 0 {
			return errors.New("type a time with its unit")
		}
		v.options.Budget = budget
		v.goOn()
		return nil
	}})
}

func (v *reviewView) step(direction int) {
	if at := v.book.at; direction < 0 && at.Parent() != nil {
		v.goTo(at.Parent())
	} else if direction > 0 && at.Next() != nil {
		v.goTo(at.Next())
	}
}

// mistakeKeys work in the explorer too, once there is a review.
func (v *reviewView) mistakeKeys() []keys.Key {
	if len(v.review.Plies) == 0 {
		return nil
	}
	return []keys.Key{
		keys.Pair("N", "n", "mistake", func(step int) {
			v.jump(step, func(ply review.Ply) bool { return ply.Faulty() || ply.Doubt != review.NoDoubt })
		}),
		keys.Pair("<", ">", "blunder", func(step int) {
			v.jump(step, func(ply review.Ply) bool { return ply.Played.Mark == answer.DropsHalf || ply.Doubt == review.Blunder })
		}),
	}
}

// jump goes to the next move of a kind, round the end of the game if need be.
func (v *reviewView) jump(step int, wanted func(review.Ply) bool) {
	v.stepper.halt()
	plies, row := v.review.Plies, v.row()
	if row < 0 && step < 0 {
		row = 0
	}
	for range plies {
		if row = (row + step + len(plies)) % len(plies); wanted(plies[row]) {
			v.goTo(plies[row].Node)
			return
		}
	}
	v.env.Notify("No such move has been found.")
}

func (v *reviewView) draw(c *canvas.Canvas, area canvas.Rect) {
	if len(v.review.Plies) == 0 {
		text := "Reviewing…"
		if v.problem != nil {
			text = sentence(v.problem.Error()) + "\n\nPress o to open a PGN file, or paste a game."
		}
		_, side := v.drawBoard(c, area, v.picture())
		widget.Placeholder(c, c.Box(side, "Review", false), text)
		return
	}
	if area.H >= 18 {
		var bottom canvas.Rect
		bottom, area = area.Bottom(min(area.H/2, 18))
		v.drawChart(c, bottom)
	}
	picture, row := v.picture(), v.row()
	_, side := v.drawBoard(c, area, picture)
	if side.H >= 16 {
		var notes []passage
		for _, note := range endreport.ReviewNotes(v.review) {
			notes = append(notes, passage{c.Theme.Muted, note})
		}
		notes[0].style = ""
		side = drawPassages(c, side, "Review", notes...)
	}
	v.table.DrawBox(c, side, "Moves played", row >= 0)
}

func (v *reviewView) drawChart(c *canvas.Canvas, area canvas.Rect) {
	inside := c.Box(area, "The game move by move", false)
	places, stacked := make([]canvas.Rect, 2), inside.H >= 14
	if stacked {
		places[0], places[1] = inside.Top(6)
	} else {
		places[0], places[1] = inside.Left(inside.W / 2)
		_, places[1] = places[1].Left(2)
	}
	var left int // of the first plot
	for i, panel := range v.chart.Panels {
		if row := v.row(); row >= 0 {
			panel.Markers = []report.Marker{{At: endreport.MoveAxis(v.review.Plies[row]), Tone: report.Violet}}
		}
		if i == 0 {
			panel.X.Label = "" // the second panel names it for both
		}
		plot := chart.DrawPanel(c, places[i], panel)
		if i == 0 {
			left = plot.Area.X
		} else if shift := left - plot.Area.X; stacked && shift > 0 {
			// Again, with each move under its result.
			c.Fill(places[i], " ", "")
			_, places[i] = places[i].Left(shift)
			plot = chart.DrawPanel(c, places[i], panel)
		}
		c.OnClick(plot.Area, func(x, _ int) {
			gap := func(ply review.Ply) int {
				column, _ := plot.Cell(endreport.MoveAxis(ply), 0)
				return max(column-x, x-column)
			}
			v.goTo(slices.MinFunc(v.review.Plies, func(a, b review.Ply) int { return gap(a) - gap(b) }).Node)
		})
	}
}
