package endgames

import (
	"cmp"
	"context"
	"slices"
	"time"

	"chesslab/engine/answer"
	"chesslab/engine/board"
	"chesslab/engine/endgame"
	"chesslab/engine/gallery"
	"chesslab/engine/notebook"
	"chesslab/engine/plain"
	"chesslab/tui/internal/action"
	"chesslab/tui/internal/control"
	"chesslab/tui/internal/diagram"
	"chesslab/tui/internal/frame"
	"chesslab/tui/internal/look"
	"chesslab/tui/report"
	endreport "chesslab/tui/report/endgame"
)

// The galleryView lists the built-in and saved positions.
type galleryView struct {
	*Tab
	items   []gallery.Item
	builtIn int
	table   control.Table
	costs   map[board.Position]endgame.Estimate
	job     *frame.Job
}

func newGalleryView(t *Tab) *galleryView {
	v := &galleryView{Tab: t, costs: make(map[board.Position]endgame.Estimate)}
	v.table.Frozen, v.table.Opened = 1, func(row int) { v.open(notebook.OfPosition(v.items[row]), v.toMoves) }
	v.table.Trail = func(row, width int) string {
		const narrowest = 24
		if row < 0 || width < narrowest {
			return ""
		}
		return v.env.Theme.Muted.Render(look.Line(plain.Line(v.items[row].Note), width))
	}
	return v
}

func (v *galleryView) title() string { return "Gallery" }

func (v *galleryView) show() {
	v.leave = func() { v.job.Drop() }
	v.items = gallery.Builtin()
	v.builtIn = len(v.items)
	if v.options.Positions != "" {
		saved, err := v.options.Positions.Read()
		v.env.Fail(err)
		v.items = append(v.items, saved...)
	}
	v.estimate()
}

// estimate fills in the costs, one after the other. Without the solver there are none to show.
func (v *galleryView) estimate() {
	i := slices.IndexFunc(v.items, func(e gallery.Item) bool {
		_, known := v.costs[e.Position]
		return !known && endgame.InScope(e.Position) == nil && !endgame.IsCrowded(&e.Position)
	})
	if v.list(); i < 0 {
		return
	}
	p := v.items[i].Position
	v.job = v.cost(p, func(cost endgame.Estimate) {
		v.costs[p] = cost
		v.estimate()
	})
}

// cost finds what it would take to solve a position, if the solver is among the sources.
func (t *Tab) cost(p board.Position, use func(endgame.Estimate)) *frame.Job {
	return solve(t, "estimating", func(ctx context.Context, solver *endgame.Solver, _ *frame.Feed) (endgame.Estimate, error) {
		cost, err := solver.Estimate(p)
		return cost, cmp.Or(ctx.Err(), err)
	}, func(cost endgame.Estimate, err error) {
		if err == nil {
			use(cost)
		}
	})
}

func (v *galleryView) list() {
	table := report.Table{Columns: []report.Column{{Title: "Position"}, {Title: "Cost"}, {Title: "Men"}}}
	for i, e := range v.items {
		name := report.Text(e.Name)
		if i >= v.builtIn {
			name = report.Text("* " + e.Name).Toned(report.Teal)
		}
		var cost report.Cell
		if estimate, known := v.costs[e.Position]; known {
			cost = report.Number(estimate.Time.Seconds(), briefCost(estimate))
		}
		table.Rows = append(table.Rows, []report.Cell{name, cost, report.Int(e.Position.Occupied().Count())})
	}
	v.table.Set(table)
}

func briefCost(e endgame.Estimate) string {
	switch {
	case e.Guessed:
		return endreport.RoughTime(e.Time) + "?"
	case e.Time < time.Second:
		return "<1 s"
	}
	return endreport.RoughTime(e.Time)
}

func (v *galleryView) keys() []action.Key {
	row, selected := v.table.Selected()
	return append(v.listKeys(&v.table),
		action.New("tab", "the open file", v.to(v.file)).When(v.file != nil).Doc("go between the gallery and the open file"),
		action.New("x delete", "delete", func() {
			item := v.items[row]
			v.env.Confirm("Delete the saved position "+plain.Line(item.Name)+"?", func() {
				v.env.Fail(v.options.Positions.Remove(item))
				v.refresh()
			})
		}).When(selected && row >= v.builtIn).Doc("delete a position of your own"))
}

func (v *galleryView) draw(width, height int) scene {
	var item gallery.Item
	if row, selected := v.table.Selected(); selected {
		item = v.items[row]
	}
	cost := ""
	if estimate, known := v.costs[item.Position]; known {
		cost = "Takes " + endreport.Cost(estimate) + "."
	}
	return v.listScene(&v.table, item, cost, width, height)
}

// listKeys are those of a list of things to open.
func (t *Tab) listKeys(table *control.Table) []action.Key {
	open := table.OpenKey("open").Doc("open the selected position or game")
	return slices.Concat([]action.Key{open}, table.Keys(), table.FindKeys(t.env), []action.Key{t.back()})
}

// listScene shows a list, and its selected position on the board.
func (t *Tab) listScene(table *control.Table, item gallery.Item, cost string, width, height int) scene {
	s := scene{lead: t.bold(report.Plain, plain.Line(item.Name))}
	if p := item.Position; p != (board.Position{}) {
		s.diagram, s.aside, s.caption = diagram.Of(p, board.Move{}), answer.Turn(p), p.FEN()
		s.lead = t.bold(report.Plain, cmp.Or(plain.Line(item.Name), p.Material()))
	}
	const noteCells = 170 // longer notes are cut short, so that the list stands still
	s.panel = look.Stack(t.listPanel("", table, "", 1+noteCells/width, width, height),
		t.prose(width, passage{report.Plain, plain.Line(item.Note)}, passage{report.Muted, cost}))
	return s
}
