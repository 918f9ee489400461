package endgames

import (
	"cmp"
	"context"
	"errors"
	"math"
	"slices"
	"strings"
	"time"

	"chesslab/engine/answer"
	"chesslab/engine/board"
	"chesslab/engine/endgame"
	"chesslab/engine/movetree"
	"chesslab/engine/review"
	"chesslab/tui/internal/action"
	"chesslab/tui/internal/control"
	"chesslab/tui/internal/frame"
	"chesslab/tui/internal/look"
	"chesslab/tui/internal/plot"
	"chesslab/tui/report"
	endreport "chesslab/tui/report/endgame"
)

// The reviewView marks the moves of the main line, with a chart of result and depth.
type reviewView struct {
	*Tab
	job     *frame.Job
	last    *movetree.Node // of the line under review
	problem error
	review  review.Review
	table   control.Table
	chart   report.Chart
	roomy   bool // the last frame had both the moves and the chart
	charted bool // a small window shows the chart, and not the moves
}

func newReviewView(t *Tab) *reviewView {
	v := &reviewView{Tab: t}
	v.table.Frozen = 1
	v.table.Moved = func(row int) { v.goTo(v.review.Plies[row].Node) }
	v.table.Opened = func(int) { v.toMoves() }
	return v
}

func (v *reviewView) title() string { return "Game" }

func (v *reviewView) forget() {
	v.job.Drop()
	v.last, v.review = nil, review.Review{}
	v.table.Set(report.Table{})
	v.table.Reset()
}

// stopGameJobs ends the work on the current game, so that other work has the cores.
func (t *Tab) stopGameJobs() {
	if t.analyst.job.Drop(); t.review.job.Running() {
		t.review.forget()
	}
}

func (v *reviewView) show() {
	// Moves added after the end of a played game are analysis, and need no new review.
	if end := v.book.Game.Root.End(); v.last != end && (!v.book.Played || !slices.Contains(end.Path(), v.last)) {
		v.forget()
		v.begin()
	}
	v.selectCurrent()
}

func (v *reviewView) selectCurrent() {
	if row := v.row(); row >= 0 {
		v.table.Select(row)
	}
}

// row is the place in the review of the current position's move, or -1.
func (v *reviewView) row() int {
	return slices.IndexFunc(v.review.Plies, func(ply review.Ply) bool { return ply.Node == v.book.At })
}

func (v *reviewView) begin() {
	v.job.Drop()
	v.last = v.book.Game.Root.End()
	nodes, err := review.Nodes(v.book.Game, v.options.From)
	v.options.From = 0 // it was meant for the first game
	if v.problem = err; err == nil {
		v.run(nodes)
	}
}

func (v *reviewView) run(nodes []*movetree.Node) {
	v.analyst.job.Drop()
	options := review.Options{Budget: v.options.Budget, Request: v.analyst.requestAt(nodes[0])}
	v.job = startAsking(v.Tab, "reviewing", func(ctx context.Context, sources *answer.Sources, feed *frame.Feed) (review.Review, error) {
		options.Progress = func(so review.Review, at board.Position, p endgame.Progress) {
			feed.Progress(endreport.ReviewProgress(at, p))
			feed.Show(func() { v.take(so) })
		}
		return review.Run(ctx, sources, nodes, options)
	}, func(whole review.Review, err error) {
		v.env.Fail(err)
		v.take(whole)
		whole.Annotate()
		v.book.Changes++
	})
}

func (v *reviewView) take(r review.Review) {
	v.review = r
	v.warn()
	for _, ply := range r.Plies {
		v.book.Record(ply.Node.Parent(), ply.Before.Value)
		v.book.Record(ply.Node, ply.Played.Value)
	}
	v.table.Set(endreport.Played(r))
	v.chart = endreport.ReviewChart(r, v.book.Title, v.analyst.request.Strategy[board.White])
	v.selectCurrent()
}

// goOn reviews the same moves again, with the tables made so far and the present settings.
func (v *reviewView) goOn() {
	nodes := []*movetree.Node{v.review.Plies[0].Node.Parent()}
	for _, ply := range v.review.Plies {
		nodes = append(nodes, ply.Node)
	}
	v.run(nodes)
}

func (v *reviewView) keys() []action.Key {
	begun := len(v.review.Plies) > 0
	idle := begun && !v.job.Running()
	return slices.Concat(v.mistakeKeys(), []action.Key{
		action.Horizontal("step through the game", v.step).Quietly(),
		action.Pair("home g", "end G", "go to the start or the end of the game", func(step int) {
			if root := v.book.Game.Root; step < 0 {
				v.goTo(root)
			} else {
				v.goTo(root.End())
			}
		}).Quietly(),
		action.Enter("explore", v.toMoves).Doc("explore this position"),
		control.Keys(v.chartSwitch().When(begun && !v.roomy))[0],
		action.New("s", "review further", v.goOn).When(idle).Doc("review further, with the tables made so far"),
		action.New("B", "set the review's budget", func() { v.askBudget("review", v.goOn) }).Quietly().When(idle),
	}, rowKeys(&v.table), v.outputKeys(), []action.Key{v.back(v.job)})
}

func (v *reviewView) chartSwitch() control.Field {
	return control.Either("", "Moves played", "Chart", v.charted, func(on bool) { v.charted = on }).On("tab", "chart", "show the moves or the chart, where both do not fit")
}

func (t *Tab) askBudget(work string, goOn func()) {
	t.env.Ask(frame.Prompt{Title: "Time for the " + work, Hint: "Such as 90s or 20m", Submit: func(text string) error {
		budget, err := time.ParseDuration(text)
		if err != nil || budget <= 0 {
			return errors.New("type a time with its unit")
		}
		t.options.Budget = budget
		goOn()
		return nil
	}})
}

func (v *reviewView) step(direction int) {
	if at := v.book.At; direction < 0 && at.Parent() != nil {
		v.goTo(at.Parent())
	} else if direction > 0 && at.Next() != nil {
		v.goTo(at.Next())
	}
}

// mistakeKeys work in the explorer too, once there is a review.
func (v *reviewView) mistakeKeys() []action.Key {
	begun := len(v.review.Plies) > 0
	return []action.Key{
		action.Pair("N", "n", "mistake", func(step int) {
			v.jump(step, func(ply review.Ply) bool { return ply.Faulty() || ply.Doubt != review.NoDoubt })
		}).When(begun).Doc("jump between a review's mistakes"),
		action.Pair("<", ">", "blunder", func(step int) {
			v.jump(step, func(ply review.Ply) bool { return ply.Played.Mark == answer.DropsHalf || ply.Doubt == review.Blunder })
		}).When(begun).Doc("jump between the moves that changed the result, or that the engine calls blunders"),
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

func (v *reviewView) draw(width, height int) scene {
	s := v.boardScene()
	switch {
	case len(v.review.Plies) > 0:
	case v.problem != nil:
		s.lead = v.bold(report.Plain, report.Sentence(v.problem.Error()))
		s.panel = look.Stack(v.prose(width, passage{report.Muted, "Open a PGN file, paste a game, or make some moves in Explore."}), " ",
			control.Row(v.env, width, control.Button("Open a file", func() { v.env.AskFile(v.Opens()) }), control.Button("Scan many games", v.scan.toScan)))
		return s
	default:
		s.lead = v.env.Theme.Muted.Render("Reviewing…")
		return s
	}
	lead := endreport.ReviewSentence(v.review)
	if v.job.Running() {
		lead += ", so far"
	}
	s.lead = v.verdictLead(lead)
	_, rows := v.table.Size()
	remarks := v.env.Theme.Notes(width, strings.Join(endreport.ReviewNotes(v.review), "\n"))
	notes := look.Stack(v.rule("", width), remarks.Draw(max(min(remarks.Most, max(height/3, height/2-rows)-1), 1)))
	moves := func(rows int) string { return v.table.View(v.env, width, rows, v.row() >= 0) }

	const roomForBoth = 30
	rest := max(height-look.Height(notes)-1, 1)
	if v.roomy = height >= roomForBoth; v.roomy {
		rows = min(rows, rest/2)
		s.panel = look.Stack(moves(rows), v.rule("The game move by move", width), v.drawChart(width, rest-rows), notes)
		return s
	}
	body := moves(min(rows, rest))
	if v.charted {
		body = v.drawChart(width, rest)
	}
	s.panel = look.Stack(control.Row(v.env, width, v.chartSwitch()), body, notes)
	return s
}

// verdictLead styles a sentence. An opinion is never bold.
func (t *Tab) verdictLead(text string) string {
	if strings.HasPrefix(text, "≈") {
		return t.env.Theme.Tone(report.Violet).Render(text)
	}
	return t.bold(report.Plain, text)
}

// drawChart draws the depths or the estimates. The results are in the timeline under the board.
func (v *reviewView) drawChart(width, height int) string {
	panel := v.chart.Panels[len(v.chart.Panels)-1]
	if len(panel.Series) == 0 {
		panel = v.chart.Panels[0]
	}
	if row := v.row(); row >= 0 {
		panel.Markers = []report.Marker{{At: endreport.MoveAxis(v.review.Plies[row]), Tone: report.Teal}}
	}
	drawn := plot.Panel(v.env.Theme, panel, width, height)
	return v.env.Region(drawn.String(), frame.Mouse{Click: func(x, _ int) {
		gap := func(ply review.Ply) float64 { return math.Abs(endreport.MoveAxis(ply) - drawn.X(x)) }
		v.goTo(slices.MinFunc(v.review.Plies, func(a, b review.Ply) int { return cmp.Compare(gap(a), gap(b)) }).Node)
	}})
}
