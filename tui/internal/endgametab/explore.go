package endgametab

import (
	"fmt"
	"slices"

	"chesslab/engine/answer"
	"chesslab/engine/board"
	"chesslab/engine/movetree"
	"chesslab/engine/plain"
	"chesslab/engine/study"
	"chesslab/stats/report"
	"chesslab/tui/internal/canvas"
	"chesslab/tui/internal/keys"
	"chesslab/tui/internal/shell"
	"chesslab/tui/internal/widget"
	endreport "chesslab/tui/report/endgame"
)

// The exploreView lists every move, and shows the best line and the tree.
type exploreView struct {
	*Tab
	hand hand

	table   widget.Table
	listed  []answer.Move // the table's rows
	updates int           // of the analyst, when the table was made

	tree              *flow
	treeEdits, scroll int
}

func newExploreView(t *Tab) *exploreView {
	v := &exploreView{Tab: t}
	v.table.Frozen, v.table.Opened = 1, func(row int) { v.play(v.listed[row].Move) }
	return v
}

func (v *exploreView) show() {
	v.hand, v.scroll, v.listed = hand{}, 0, nil
	v.analyst.follow()
	v.list()
	v.table.Reset()
}

// list fills the table. Moves not yet valued are listed too, so that they can be played.
func (v *exploreView) list() {
	a := v.analyst.found().Answer
	if len(a.Moves) == 0 {
		for _, move := range a.Position.LegalMoves() {
			a.Moves = append(a.Moves, answer.Move{Move: move, SAN: a.Position.SAN(move)})
		}
	}
	// A cursor that the user has moved stays on its move while the order changes.
	row, selected := v.table.Selected()
	var chosen board.Move
	if selected && row > 0 && row < len(v.listed) {
		chosen = v.listed[row].Move
	}
	v.listed, v.updates = a.Moves, v.analyst.updates
	v.table.Set(endreport.Moves(a, slices.Concat(v.analyst.request.Metrics, v.analyst.request.Strategy[a.Position.Turn()])))
	if i := slices.IndexFunc(a.Moves, func(m answer.Move) bool { return m.Move == chosen }); i >= 0 {
		v.table.Select(i)
	}
}

func (v *exploreView) play(moves ...board.Move) {
	v.stepper.halt()
	v.extend(moves, true)
}

func (v *exploreView) visit(node *movetree.Node) {
	v.stepper.halt()
	v.goTo(node)
}

func (v *exploreView) keys() []keys.Key {
	list := append(v.solveKeys(), v.stepper.keys()...)
	if row, ok := v.table.Selected(); ok {
		list = append(list, keys.Enter("play", func() { v.play(v.listed[row].Move) }))
	}
	list = append(list, keys.New("t :", "type", v.askMove), keys.New("g", "gallery", func() { v.switchTo(browsing) }))
	list = append(list, tableKeys(&v.table)...)
	list = append(list, v.settingKeys()...)
	list = append(list, v.outputKeys()...)
	list = append(list, v.review.mistakeKeys()...)
	if v.hand.holds != 0 {
		list = append(list, keys.Back("put the man down", func() { v.hand = hand{} }).Quietly())
	}
	return append(list, v.treeKeys()...)
}

func (v *exploreView) treeKeys() []keys.Key {
	at := v.book.at
	list := []keys.Key{keys.New("#", "comment", v.askComment).Quietly()}
	if at.Parent() == nil {
		return list
	}
	return append(list,
		keys.Pair("K", "J", "other variation", func(step int) {
			siblings := at.Parent().Children()
			v.visit(siblings[(slices.Index(siblings, at)+step+len(siblings))%len(siblings)])
		}).Quietly(),
		keys.New("u", "promote variation", func() {
			if at.Promote() {
				v.edited()
			}
		}).Quietly(),
		keys.New("x delete", "delete from here", v.askDelete).Quietly())
}

func (v *exploreView) askMove() {
	v.stepper.halt()
	v.env.Ask(shell.Prompt{Title: answer.Turn(v.position()), Hint: "Moves in SAN or UCI (Kb1, a1b1), or a FEN", Suggest: suggestMoves(v.position()),
		Submit: func(text string) error {
			if study.IsFEN(text) {
				return v.openFEN(text)
			}
			moves, err := parseMoves(v.position(), text)
			if err == nil {
				v.play(moves...)
			}
			return err
		}})
}

func (v *exploreView) askComment() {
	v.stepper.halt()
	node := v.book.at
	v.env.Ask(shell.Prompt{Title: "Comment " + node.Label(), Text: plain.Line(movetree.Prose(node.Comment)), Submit: func(text string) error {
		if text = plain.Line(text); text != plain.Line(movetree.Prose(node.Comment)) && node.SetProse(text) {
			v.edited()
		}
		return nil
	}})
}

func (v *exploreView) askDelete() {
	v.stepper.halt()
	node := v.book.at
	remove := func() {
		if v.review.last != nil && slices.Contains(v.review.last.Path(), node) {
			v.review.forget()
		}
		node.Remove()
		v.edited()
		v.goTo(node.Parent())
	}
	if after := len(slices.Collect(node.All())) - 1; after > 0 {
		v.env.Confirm(fmt.Sprintf("Delete %s and all that follows it (%d more)?", node.Label(), after), remove)
	} else {
		remove()
	}
}

const markLegend = `
!!      the only move that keeps the result
!       the one best move
[+4pM]  keeps the result, but concedes 4 plies to mate
??      drops half a point or more
≈ +1.4  an engine's estimate, from White's side`

func (v *exploreView) draw(c *canvas.Canvas, area canvas.Rect) {
	if v.updates != v.analyst.updates {
		v.list()
	}
	p, f := v.position(), v.analyst.found()
	picture := v.picture()
	picture.Picked = v.hand.holds
	picture.Clicked = func(s board.Square) {
		v.stepper.halt()
		v.hand.touch(v.env, p, s, func(move board.Move) { v.play(move) })
	}
	// The best of a pawn's promotions is listed first, and so is drawn last.
	for _, move := range slices.Backward(v.listed) {
		if v.hand.holds.Has(move.From) {
			picture.Marks[move.To] = resultMark(c.Theme, move.UnderLaws(), p.Turn())
		}
	}
	under, side := v.drawBoard(c, area, picture)
	drawCaption(c, under, passage{"", v.book.note}, passage{c.Theme.Muted, p.FEN()}, passage{c.Theme.Muted, markLegend})

	side = v.drawVerdict(c, side)
	width, height := v.table.Size()
	var moves canvas.Rect
	switch {
	case side.W >= 96:
		moves, side = side.Left(max(width+4, side.W*2/5))
	case len(f.Line.Moves) == 0 && f.Estimate == nil && !v.analyst.job.Running(): // no best line needs the room
		moves, side = side.Top(max(min(height+2, side.H*3/4), min(side.H, 5)))
	default:
		moves, side = side.Top(max(min(height+2, side.H/2), min(side.H, 5)))
	}
	v.table.DrawBox(c, moves, v.movesTitle(p.Turn()), true)
	if side.H >= 6 {
		side = v.drawBestLine(c, side, f)
	}
	v.drawTree(c, side)
}

func (v *exploreView) drawBestLine(c *canvas.Canvas, area canvas.Rect, f *finding) (rest canvas.Rect) {
	line, title := newFlow(area.W-4), "Best line"
	follow := func(moves []board.Move) {
		v.stepper.halt()
		v.extend(moves, false)
	}
	switch {
	case len(f.Line.Moves) > 0:
		line.addMoves(f.Position, f.Line.Moves, 0, follow)
		line.addText("("+f.Line.End.String()+")", report.Muted)
	case f.Estimate != nil:
		line.addMoves(f.Position, f.Estimate.Line, 0, follow)
		title = "The engine's line"
	default:
		return area
	}
	for _, try := range f.Line.Tries {
		line.broken = true
		line.addText("Try:", report.Muted)
		line.addMoves(f.Position, f.Line.Through(try), try.At, follow)
	}
	box, rest := area.Top(min(len(line.lines)+2, max(area.H*2/3, 3), area.H-3))
	line.draw(c, c.Box(box, title, false), 0, nil)
	return rest
}

func (v *exploreView) drawTree(c *canvas.Canvas, area canvas.Rect) {
	inside, root := c.Box(area, "Notation", false), v.book.game.Root
	if v.tree == nil || v.tree.width != inside.W || v.treeEdits != v.book.edits {
		v.tree, v.treeEdits = newFlow(inside.W), v.book.edits
		v.tree.addText(movetree.Prose(root.Comment), report.Muted)
		if root.Next() == nil {
			v.tree.addText("Step, type or click a move.", report.Muted)
		}
		v.tree.addTree(root.Next(), v.visit)
	}
	centred := v.tree.rows[v.book.at] - inside.H/2
	last := max(len(v.tree.lines)-inside.H, 0)
	centred = min(max(centred, 0), last)
	v.scroll = min(max(v.scroll, -centred), last-centred)
	v.tree.draw(c, inside, centred+v.scroll, v.book.at)
	c.OnWheel(area, func(rows int) { v.scroll += rows })
}
