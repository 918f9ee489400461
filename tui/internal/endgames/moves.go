package endgames

import (
	"fmt"
	"slices"

	"chesslab/engine/answer"
	"chesslab/engine/board"
	"chesslab/engine/chessfile"
	"chesslab/engine/endgame"
	"chesslab/engine/movetree"
	"chesslab/engine/plain"
	"chesslab/tui/internal/action"
	"chesslab/tui/internal/control"
	"chesslab/tui/internal/diagram"
	"chesslab/tui/internal/frame"
	"chesslab/tui/internal/look"
	endreport "chesslab/tui/report/endgame"
)

// The movesView lists every move with its worth, beside the notation.
type movesView struct {
	*Tab
	input    moveInput
	notation notation

	table   control.Table
	listed  []answer.Move // the table's rows
	changes int           // of the notebook, when the table was made
}

func newMovesView(t *Tab) *movesView {
	v := &movesView{Tab: t, notation: notation{Tab: t}}
	v.table.Frozen, v.table.Opened = 1, func(row int) { v.play(v.listed[row].Move) }
	return v
}

func (v *movesView) title() string { return "Moves" }

func (v *movesView) show() {
	v.input, v.notation.scroll, v.listed = moveInput{}, 0, nil
	v.analyst.follow()
	v.list()
	v.table.Reset()
}

// list fills the table. Moves not yet valued are listed too, so that they can be played.
func (v *movesView) list() {
	a := v.book.Found().Answer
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
	v.listed, v.changes = a.Moves, v.book.Changes
	v.table.Set(endreport.Choices(a, slices.Concat(v.analyst.request.Metrics, v.analyst.request.Strategy[a.Position.Turn()])))
	if i := slices.IndexFunc(a.Moves, func(m answer.Move) bool { return m.Move == chosen }); i >= 0 {
		v.table.Select(i)
	}
}

func (v *movesView) play(moves ...board.Move) {
	v.stepper.halt()
	v.extend(moves, true)
}

func (v *movesView) keys() []action.Key {
	at, moved := v.book.At, v.book.At.Parent() != nil
	return slices.Concat([]action.Key{v.solveKey()}, v.stepper.keys(), []action.Key{
		v.table.OpenKey("play").Doc("play the selected move"),
		action.New("t", "type", v.askMove).Doc("type moves in SAN or UCI, or a FEN"),
		action.New("g", "gallery", v.to(v.gallery)).Doc("go to the gallery"),
		action.New("r", "review", v.to(v.review)).Doc("review the game"),
		action.New("P", "play it out", v.playOut).Doc("play the position out"),
		action.New("w", "why", v.to(v.why)).Doc("see why: key squares and zugzwangs"),
		action.New("c", "limits", v.to(v.limits)).Doc("set limits on men"),
		action.New("b", "editor", v.to(v.editor)).Doc("set up a position in the editor"),
		action.New("#", "comment on the move", v.askComment).Quietly(),
		action.Pair("K", "J", "go to another variation", func(step int) {
			siblings := at.Parent().Children()
			v.visit(siblings[(slices.Index(siblings, at)+step+len(siblings))%len(siblings)])
		}).Quietly().When(moved),
		action.New("u", "promote the variation", func() {
			if at.Promote() {
				v.edited()
			}
		}).Quietly().When(moved),
		action.New("x delete", "delete from here", v.askDelete).Quietly().When(moved),
		action.Back("put the man down", func() { v.input = moveInput{} }).Quietly().When(v.input.holds != 0),
	}, v.settingKeys(), v.outputKeys(), v.review.mistakeKeys(), rowKeys(&v.table))
}

func (v *movesView) askMove() {
	v.stepper.halt()
	v.env.Ask(frame.Prompt{Title: answer.Turn(v.position()), Hint: "Moves in SAN or UCI (Kb1, a1b1), or a FEN", Suggest: suggestMoves(v.position()),
		Submit: func(text string) error {
			if chessfile.IsFEN(text) {
				return v.openFEN(text)
			}
			moves, err := movetree.ParseMoves(v.position(), text)
			if err == nil {
				v.play(moves...)
			}
			return err
		}})
}

func (v *movesView) askComment() {
	v.stepper.halt()
	node := v.book.At
	v.env.Ask(frame.Prompt{Title: "Comment " + node.Label(), Text: plain.Line(movetree.Prose(node.Comment)), Submit: func(text string) error {
		if text = plain.Line(text); text != plain.Line(movetree.Prose(node.Comment)) && node.SetProse(text) {
			v.edited()
		}
		return nil
	}})
}

func (v *movesView) askDelete() {
	v.stepper.halt()
	node := v.book.At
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

func (v *movesView) draw(width, height int) scene {
	if v.changes != v.book.Changes {
		v.list()
	}
	s, p := v.verdictScene(), v.position()
	v.input.attach(&s, v.env, p, func(move board.Move) { v.play(move) })
	pickUp := s.press
	s.press = func(square board.Square) {
		v.stepper.halt()
		pickUp(square)
	}
	if best, known := v.book.Found().Best(); known && v.input.holds == 0 {
		s.diagram.Best = best.Move
	}
	// The best of a pawn's promotions is listed first, and so is drawn last.
	for _, move := range slices.Backward(v.listed) {
		if !v.input.holds.Has(move.From) {
			continue
		}
		if s.diagram.Marks[move.To] = v.resultMark(move.UnderLaws(), p.Turn()); move.UnderLaws() == endgame.Unknown && move.Estimate != nil {
			s.diagram.Marks[move.To] = diagram.Mark{Tint: diagram.Grey, Symbol: v.env.Theme.Glyph("≈", "~")}
		}
	}

	grounds := look.Stack(v.rule("", width), v.grounds(width))
	if height >= 30 || len(v.analyst.request.Strategy[p.Turn()]) > 0 {
		grounds = look.Stack(grounds, control.Field{Label: "Best move", Value: v.strategyName(p.Turn()), Edit: v.askStrategy}.View(v.env))
	}
	s.panel = look.Stack(v.drawLists(width, max(height-look.Height(grounds), height/2, 4)), grounds)
	return s
}

// drawLists shares a place between the moves and the notation. Each gives up what it does not need.
func (v *movesView) drawLists(width, height int) string {
	const narrowestText = 40
	text := func(width, height int) string {
		return look.Fit(look.Stack(v.rule("Notation", width), v.notation.view(width, height-1)), width, height)
	}
	tableWidth, rows := v.table.Size()
	switch tableWidth = max(tableWidth, narrowestText-4); {
	case len(v.listed) == 0:
		return text(width, height)
	case width >= tableWidth+gutter+narrowestText:
		return look.Beside(v.table.View(v.env, tableWidth, height, true), tableWidth+gutter, text(width-tableWidth-gutter, height))
	}
	rows = min(rows, max(height/2, height-1-v.notation.lines(width)))
	return look.Stack(v.table.View(v.env, width, rows, true), text(width, height-rows))
}
