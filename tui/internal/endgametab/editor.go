package endgametab

import (
	"context"
	"strings"

	"chesslab/engine/board"
	"chesslab/engine/endgame"
	"chesslab/engine/movetree"
	"chesslab/engine/study"
	"chesslab/stats/report"
	"chesslab/tui/internal/canvas"
	"chesslab/tui/internal/chessboard"
	"chesslab/tui/internal/keys"
	"chesslab/tui/internal/shell"
	"chesslab/tui/internal/theme"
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
	cost           string
	job            *shell.Job
}

func (v *editorView) show() {
	v.quit = func() { v.job.Drop() }
	if p := v.book.at.Position(); v.from != v.book.at {
		v.from, v.setup, v.cursor = v.book.at, p.Setup(), board.E4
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
	v.cost, v.scope = "", nil
	if v.position, v.illegal = v.setup.Validate(); v.illegal != nil {
		return
	}
	if _, v.scope = v.sources.Solver(); v.scope == nil {
		v.scope = endgame.InScope(v.position)
	}
	if v.scope != nil {
		return
	}
	p := v.position
	v.job = shell.Load(v.env, "estimating", func(context.Context, *shell.Feed) (string, error) { return v.costOf(p) }, func(cost string) { v.cost = cost })
}

// costOf says what solving a position would take. It may run in a job.
func (t *Tab) costOf(p board.Position) (string, error) {
	solver, err := t.sources.Solver()
	if err != nil {
		return "", err
	}
	estimate, err := solver.Estimate(p)
	return study.Cost(estimate), err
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

func (v *editorView) swapTurn() {
	v.setup.Turn = v.setup.Turn.Other()
	v.changed()
}

func (v *editorView) clear() {
	v.setup = board.Setup{Turn: v.setup.Turn}
	v.changed()
}

func (v *editorView) setFEN(text string) error {
	setup, err := board.ParseSetup(strings.TrimSpace(text))
	if record := study.ParseRecord(text); record.Err == nil {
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
	v.open(exhibitNotebook(study.Exhibit{Position: v.position}), exploring)
}

func (v *editorView) keys() []keys.Key {
	place := func(letter string) {
		man, _ := board.ParsePiece(letter[0])
		v.put(man)
	}
	return append(v.cursorKeys(&v.cursor, [4]string{"left", "right", "up", "down"}),
		keys.Any("KQRBNP", "K Q R B N P", "White", place),
		keys.Any("kqrbnp", "k q r b n p", "Black", place),
		keys.Enter("solve", v.solve),
		keys.Back("back", func() { v.switchTo(exploring) }),
		keys.New("x backspace delete", "remove", v.remove),
		keys.New("t", "turn", v.swapTurn),
		keys.New("c", "clear", v.clear),
		keys.New("space", "put the chosen man", func() { v.paint(v.cursor) }).Quietly(),
		keys.New("F", "edit the FEN", func() {
			v.env.Ask(shell.Prompt{Title: "FEN", Hint: "With en passant and the 50-move count, if they matter", Text: v.setup.FEN(), Submit: v.setFEN})
		}),
		keys.Copy(func() { v.env.Copy("the FEN", v.setup.FEN()) }))
}

func (v *editorView) draw(c *canvas.Canvas, area canvas.Rect) {
	th := c.Theme
	under, side := v.drawBoard(c, area, chessboard.Board{Men: v.setup, Cursor: v.cursor.Bitboard(), Clicked: v.paint})
	drawCaption(c, under, passage{th.Muted, v.setup.FEN()})

	tools, side := side.Top(6)
	v.drawTools(c, c.Box(tools, "Set up a position", true))
	good, bad := th.Tone(report.Good), th.Tone(report.Bad)+theme.Bold
	var lines []passage
	switch {
	case v.illegal != nil:
		lines = []passage{{bad, sentence(v.illegal.Error())}}
	case v.scope != nil:
		lines = []passage{{good, "Legal."}, {th.Muted, sentence(v.scope.Error()) + " An engine will estimate it."}}
	default:
		lines = []passage{{good, "Legal, and in scope: " + study.Material(v.position) + "."}, {"", "Cost: " + v.cost}}
	}
	lines = append(lines, passage{"", " "}, passage{th.Muted, "Move the cursor with the arrows and type a man's letter, or click a man above and then squares."})
	c.Text(c.Box(side, "This position", false), strings.Join(wrap(lines, side.W-4), "\n"))
}

func (v *editorView) drawTools(c *canvas.Canvas, area canvas.Rect) {
	button := func(line canvas.Rect, label string, chosen bool, press func()) (rest canvas.Rect) {
		if chosen {
			label = c.Theme.Accent.Render("[") + label + c.Theme.Accent.Render("]")
		} else {
			label = " " + label + " "
		}
		place, rest := line.Left(canvas.Width(label))
		c.Text(place, label)
		c.OnClick(place, func(_, _ int) { press() })
		return rest
	}
	for side := board.White; side <= board.Black; side++ {
		line := area.Row(int(side))
		for _, role := range [...]board.Role{board.King, board.Queen, board.Rook, board.Bishop, board.Knight, board.Pawn} {
			man := board.Piece{Color: side, Role: role}
			line = button(line, chessboard.Swatch(c.Theme, man), v.brush == man && !v.erasing, func() { v.brush, v.erasing = man, false })
		}
	}
	button(button(area.Row(2), "Eraser", v.erasing, func() { v.erasing = true }), "Clear", false, v.clear)
	button(button(area.Row(3), v.setup.Turn.String()+" to move", false, v.swapTurn), c.Theme.Accent.Render("Solve"), false, v.solve)
}
