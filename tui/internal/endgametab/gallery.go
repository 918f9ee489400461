package endgametab

import (
	"context"
	"maps"
	"path/filepath"
	"strings"
	"time"

	"chesslab/engine/answer"
	"chesslab/engine/board"
	"chesslab/engine/endgame"
	"chesslab/engine/plain"
	"chesslab/engine/study"
	"chesslab/stats/report"
	"chesslab/tui/internal/canvas"
	"chesslab/tui/internal/chessboard"
	"chesslab/tui/internal/keys"
	"chesslab/tui/internal/shell"
	"chesslab/tui/internal/widget"
)

// The galleryView lists the built-in and saved positions, or the contents of the last file opened.
type galleryView struct {
	*Tab
	exhibits []study.Exhibit
	builtIn  int
	table    widget.Table
	costs    map[board.Position]endgame.Estimate
	job      *shell.Job
	wide     bool // the table has room for the notes

	file     *collection
	showFile bool
}

func newGalleryView(t *Tab) *galleryView {
	v := &galleryView{Tab: t, costs: make(map[board.Position]endgame.Estimate)}
	v.table.Frozen = 1
	return v
}

func (v *galleryView) show() {
	v.quit = func() { v.job.Drop() }
	if v.showFile {
		return
	}
	v.exhibits = study.Gallery()
	v.builtIn = len(v.exhibits)
	if v.options.Shelf != "" {
		saved, err := v.options.Shelf.Read()
		v.env.Fail(err)
		v.exhibits = append(v.exhibits, saved...)
	}
	v.list()
	v.estimate()
}

// estimate fills in the costs that are missing.
func (v *galleryView) estimate() {
	exhibits, costs := v.exhibits, maps.Clone(v.costs)
	v.job = shell.Load(v.env, "estimating", func(ctx context.Context, feed *shell.Feed) (struct{}, error) {
		solver, err := v.sources.Solver()
		if err != nil {
			return struct{}{}, nil //nolint:nilerr // without the solver there is no cost to show
		}
		for _, e := range exhibits {
			if _, known := costs[e.Position]; known || err != nil || ctx.Err() != nil || endgame.InScope(e.Position) != nil {
				continue
			}
			costs[e.Position], err = solver.Estimate(e.Position)
			so := maps.Clone(costs)
			feed.Show(func() {
				v.costs = so
				v.list()
			})
		}
		return struct{}{}, err
	}, func(struct{}) {})
}

func (v *galleryView) list() {
	table := report.Table{Columns: []report.Column{{Title: "Position"}, {Title: "Cost"}, {Title: "Men"}}}
	if v.wide {
		table.Columns = append(table.Columns, report.Column{Title: "Teaches"})
	}
	for i, e := range v.exhibits {
		name := report.Text(e.Name)
		if i >= v.builtIn {
			name = report.Text("* " + e.Name).Toned(report.Teal)
		}
		var cost report.Cell
		if estimate, known := v.costs[e.Position]; known {
			cost = report.Number(estimate.Time.Seconds(), briefCost(estimate))
		}
		table.Rows = append(table.Rows, []report.Cell{name, cost, report.Int(e.Position.Occupied().Count()), report.Text(e.Note).Toned(report.Muted)}[:len(table.Columns)])
	}
	v.table.Set(table)
}

func briefCost(e endgame.Estimate) string {
	switch {
	case e.Guessed:
		return study.RoughTime(e.Time) + "?"
	case e.Time < time.Second:
		return "<1 s"
	}
	return study.RoughTime(e.Time)
}

func (v *galleryView) shown() *widget.Table {
	if v.showFile {
		return &v.file.table
	}
	return &v.table
}

func (v *galleryView) openRow(row int) {
	if v.showFile {
		v.env.Fail(v.file.open(v.Tab, row))
	} else {
		v.open(exhibitNotebook(v.exhibits[row]), exploring)
	}
}

func (v *galleryView) keys() []keys.Key {
	table := v.shown()
	list := table.Keys()
	row, selected := table.Selected()
	if selected {
		list = append(list, keys.Enter("show", func() { v.openRow(row) }))
	}
	if v.file != nil {
		list = append(list, keys.New("tab", map[bool]string{true: "gallery", false: "the open file"}[v.showFile], func() {
			v.showFile = !v.showFile
			v.refresh()
		}))
	}
	if selected && !v.showFile && row >= v.builtIn {
		list = append(list, keys.New("x delete", "delete", func() {
			exhibit := v.exhibits[row]
			v.env.Confirm("Delete the saved position "+exhibit.Name+"?", func() {
				v.env.Fail(v.options.Shelf.Remove(exhibit))
				v.refresh()
			})
		}))
	}
	return append(append(list, table.SortKeys(v.env)...), v.back()...)
}

func (v *galleryView) draw(c *canvas.Canvas, area canvas.Rect) {
	table, title := v.shown(), "Gallery"
	table.Opened = v.openRow
	var exhibit study.Exhibit
	row, selected := table.Selected()
	switch {
	case v.showFile:
		if title = plain.Line(filepath.Base(v.file.name)); selected {
			exhibit = v.file.exhibit(row)
		}
	case selected:
		exhibit = v.exhibits[row]
	}
	// The list matters more here than the board.
	w, h := chessboard.Size(area.W*9/20-2, area.H-7)
	left, side := area.Left(max(w+2, min(30, area.W/2)))
	if wide := side.W >= 90; wide != v.wide {
		v.wide = wide
		v.list()
	}
	place, under := left.Top(h)
	picture := chessboard.Board{Flipped: v.flipped}
	var about []passage
	if p := exhibit.Position; p != (board.Position{}) {
		picture.Men = p.Setup()
		about = append(about, passage{c.Theme.Muted, answer.Turn(p) + "."})
		if estimate, known := v.costs[p]; known {
			about[0].text += " Takes " + study.Cost(estimate) + "."
		}
	}
	picture.Draw(c, place.Inset(1, 0))
	lines := wrap(append([]passage{{"", exhibit.Note}}, about...), under.W-4)
	c.Text(c.Box(under, exhibit.Name, false), strings.Join(lines, "\n"))
	table.DrawBox(c, side, title, true)
}
