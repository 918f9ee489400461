package endgames

import (
	"strings"

	"chesslab/engine/board"
	"chesslab/engine/chessfile"
	"chesslab/engine/endgame"
	"chesslab/engine/gallery"
	"chesslab/engine/movetree"
	"chesslab/engine/notebook"
	"chesslab/tui/internal/action"
	"chesslab/tui/internal/control"
	"chesslab/tui/internal/diagram"
	"chesslab/tui/internal/frame"
	"chesslab/tui/internal/look"
	"chesslab/tui/report"
	endreport "chesslab/tui/report/endgame"
)

// The editorView sets up a position, and says as it goes whether it can be solved.
type editorView struct {
	*Tab
	from    *movetree.Node // whose position the setup began as
	setup   board.Setup
	cursor  board.Square
	brush   board.Piece
	erasing bool

	position       board.Position
	illegal, scope error
	price          string
	job            *frame.Job
}

func (v *editorView) title() string { return "Editor" }

func (v *editorView) show() {
	v.leave = func() { v.job.Drop() }
	if p := v.book.At.Position(); v.from != v.book.At {
		v.from, v.setup, v.cursor = v.book.At, p.Setup(), board.E4
	}
	v.check()
}

// changed drops what a FEN says about the moves before, which no longer holds.
func (v *editorView) changed() {
	v.setup.Castling, v.setup.EnPassant, v.setup.HalfmoveClock, v.setup.MoveNumber = 0, board.NoSquare, 0, 1
	v.check()
}

func (v *editorView) check() {
	v.job.Drop()
	v.price, v.scope = "", nil
	if v.position, v.illegal = v.setup.Validate(); v.illegal != nil {
		return
	}
	if _, v.scope = v.pool.Solver(); v.scope == nil {
		v.scope = endgame.InScope(v.position)
	}
	if v.scope != nil {
		return
	}
	v.job = v.cost(v.position, func(cost endgame.Estimate) { v.price = "Cost: " + endreport.Cost(cost) })
}

// put places a man, or takes it away if it is there already. A king moves from where it stood.
func (v *editorView) put(man board.Piece) {
	v.brush, v.erasing = man, false
	if there, found := v.setup.PieceAt(v.cursor); found && there == man {
		v.remove()
		return
	}
	if king := v.setup.King(man.Color); man.Role == board.King && king != board.NoSquare {
		v.setup.Remove(king)
	}
	v.setup.Put(v.cursor, man)
	v.changed()
}

func (v *editorView) remove() {
	v.setup.Remove(v.cursor)
	v.changed()
}

func (v *editorView) paint(square board.Square) {
	if v.cursor = square; v.erasing {
		v.remove()
	} else {
		v.put(v.brush)
	}
}

func (v *editorView) turnField() control.Field {
	return control.OneOf("To move", sides, v.setup.Turn, board.Color.String, func(side board.Color) {
		if side != v.setup.Turn {
			v.setup.Turn = side
			v.changed()
		}
	}).On("t", "turn", "change the turn")
}

func (v *editorView) clear() {
	v.setup = board.Setup{Turn: v.setup.Turn}
	v.changed()
}

func (v *editorView) setFEN(text string) error {
	setup, err := board.ParseSetup(strings.TrimSpace(text))
	if record := chessfile.ParseRecord(text); record.Err == nil {
		if setup, err = record.Position.Setup(), nil; record.Warning != "" {
			v.env.Notify("%s", record.Warning)
		}
	}
	if err == nil {
		v.setup = setup
		v.check()
	}
	return err
}

func (v *editorView) solve() {
	if v.illegal != nil {
		v.env.Fail(v.illegal)
		return
	}
	v.open(notebook.OfPosition(gallery.Item{Position: v.position}), v.toMoves)
}

func (v *editorView) keys() []action.Key {
	place := func(letter string) {
		man, _ := board.ParsePiece(letter[0])
		v.put(man)
	}
	return append(v.cursorKeys(&v.cursor, [4]string{"left", "right", "up", "down"}, true),
		action.Any("KQRBNP", "K Q R B N P", "White", place).Doc("put a white man down"),
		action.Any("kqrbnp", "k q r b n p", "Black", place).Doc("put a black man down"),
		action.Enter("solve", v.solve).Doc("solve the position"),
		v.back(),
		action.New("x backspace delete", "remove", v.remove).Doc("remove the man"),
		control.Keys(v.turnField())[0],
		action.New("c", "clear", v.clear).Doc("clear the board"),
		action.New("space", "put the chosen man down", func() { v.paint(v.cursor) }).Quietly(),
		action.New("F", "edit the FEN", v.askFEN),
		action.Copy(func() { v.env.Copy("the FEN", v.setup.FEN()) }).Doc("copy the FEN"))
}

func (v *editorView) askFEN() {
	v.env.Ask(frame.Prompt{Title: "FEN", Hint: "With en passant and the 50-move count, if they matter", Text: v.setup.FEN(), Submit: v.setFEN})
}

func (v *editorView) draw(width, _ int) scene {
	s := scene{diagram: diagram.Diagram{Men: v.setup, Cursor: v.cursor.Bitboard()}, press: onBoard(v.paint), caption: v.setup.FEN()}
	note := v.price
	switch {
	case v.illegal != nil:
		s.lead = v.bold(report.Bad, report.Sentence(v.illegal.Error()))
	case v.scope != nil:
		s.lead, note = v.bold(report.Good, "Legal. An engine will estimate it"), report.Sentence(v.scope.Error())
	default:
		s.lead = v.bold(report.Good, "Legal. The solver can work out "+v.position.Material())
	}
	s.panel = look.Stack(" ", v.palette(board.White), v.palette(board.Black),
		control.Row(v.env, width, control.Tick("Eraser", v.erasing, func(on bool) { v.erasing = on })), " ", control.Row(v.env, width, v.turnField()), " ",
		control.Row(v.env, width, control.Button("Solve", v.solve), control.Button("Clear", v.clear), control.Button("FEN", v.askFEN)),
		v.rule("", width), v.prose(width, passage{report.Plain, note},
			passage{report.Muted, "Move the cursor with the arrows and type a man's letter, or click a man above and then squares."}))
	return s
}

// palette is one side's men, with brackets round the one that a click puts down.
func (v *editorView) palette(side board.Color) (line string) {
	th := v.env.Theme
	for _, role := range [...]board.Role{board.King, board.Queen, board.Rook, board.Bishop, board.Knight, board.Pawn} {
		man, before, after := board.Piece{Color: side, Role: role}, " ", " "
		if v.brush == man && !v.erasing {
			before, after = th.Accent.Render("["), th.Accent.Render("]")
		}
		line += v.env.Click(before+diagram.Swatch(man, th)+after, func() { v.brush, v.erasing = man, false })
	}
	return line
}
