package endgametab

import (
	"slices"

	"chesslab/engine/board"
	"chesslab/engine/endgame"
	"chesslab/stats/report"
	"chesslab/tui/internal/canvas"
	"chesslab/tui/internal/chessboard"
	"chesslab/tui/internal/keys"
	"chesslab/tui/internal/shell"
)

// The limitsView freezes pawns and confines kings and pieces, from the current position on.
type limitsView struct {
	*Tab
	cursor  board.Square
	drafted bool
	draft   endgame.Limit // for the man being confined
	corner  board.Square  // the square last marked
}

func (v *limitsView) show() {
	p := v.position()
	if v.drafted = false; !p.Occupied().Has(v.cursor) {
		v.cursor = p.King(p.Turn())
	}
	v.analyst.follow()
}

func (v *limitsView) limits() []endgame.Limit { return v.book.limitsAt(v.book.at) }

// without returns the limits on all men but one.
func (v *limitsView) without(man board.Square) []endgame.Limit {
	return slices.DeleteFunc(slices.Clone(v.limits()), func(l endgame.Limit) bool { return l.Man == man })
}

func (v *limitsView) set(limits []endgame.Limit) {
	v.book.limits, v.book.limitedAt = limits, v.book.at
	v.refresh()
}

// touch freezes or frees a pawn, or starts on another man. While one is being confined, it
// allows or forbids a square, and on the man's own it finishes.
func (v *limitsView) touch(square board.Square) {
	p := v.position()
	man, found := p.PieceAt(square)
	limits := v.limits()
	i := slices.IndexFunc(limits, func(l endgame.Limit) bool { return l.Man == square })
	v.cursor, v.corner = square, square
	switch {
	case v.drafted && square == v.draft.Man:
		v.finish()
	case v.drafted:
		v.draft.Squares ^= square.Bitboard()
	case !found:
	case man.Role == board.Pawn && i >= 0:
		v.set(v.without(square))
	case man.Role == board.Pawn:
		v.set(append(v.without(square), endgame.Limit{Man: square, Squares: square.Bitboard()}))
	case i >= 0:
		v.drafted, v.draft = true, limits[i]
	default:
		v.drafted, v.draft = true, endgame.Limit{Man: square, Squares: square.Bitboard()}
	}
}

func (v *limitsView) finish() { v.set(append(v.without(v.draft.Man), v.draft)) }

func (v *limitsView) ask() {
	v.env.Ask(shell.Prompt{Title: "Limit a man", Hint: "a3 freezes the man on a3; c4:a1-d4,e5 confines the man on c4", Submit: func(text string) error {
		limit, err := endgame.ParseLimit(text)
		if err != nil {
			return err
		}
		limits := append(v.without(limit.Man), limit)
		if err := endgame.CheckLimits(v.position(), limits); err != nil {
			return err
		}
		v.set(limits)
		return nil
	}})
}

func (v *limitsView) keys() []keys.Key {
	list := v.cursorKeys(&v.cursor, arrowsAndLetters)
	if v.drafted {
		return append(list,
			keys.New("space", "mark", func() { v.touch(v.cursor) }),
			keys.New("r", "rectangle", func() { v.draft.Squares |= endgame.Rectangle(v.corner, v.cursor) }),
			keys.Enter("done", v.finish), keys.Back("drop", func() { v.drafted = false }))
	}
	list = append(append(list, v.solveKeys()...), keys.New("space enter", "limit this man", func() { v.touch(v.cursor) }), keys.New("t :", "type", v.ask))
	if len(v.limits()) > 0 {
		list = append(list, keys.New("x", "free this man", func() { v.set(v.without(v.cursor)) }), keys.New("X", "free all", func() { v.set(nil) }))
	}
	return append(list, v.back(v.analyst.job)...)
}

func (v *limitsView) draw(c *canvas.Canvas, area canvas.Rect) {
	th, picture := c.Theme, v.picture()
	picture.LastMove, picture.Cursor, picture.Clicked = 0, v.cursor.Bitboard(), v.touch
	limits := v.limits()
	advice := "Pick a pawn to freeze it, or another man to mark the squares that it must keep to."
	if v.drafted {
		limits, picture.Picked = []endgame.Limit{v.draft}, v.draft.Man.Bitboard()
		advice = "Mark the squares that this man may use; r fills the rectangle from the last one marked to the cursor. Enter, or a click on the man, finishes."
	}
	for _, limit := range limits {
		for square := range limit.Squares.Squares() {
			picture.Marks[square] = chessboard.Mark{Tone: report.Teal, Symbol: th.Glyph("•", "*")}
		}
	}
	for _, limit := range limits {
		picture.Marks[limit.Man] = chessboard.Mark{Tone: report.Warn, Symbol: "#"}
	}
	under, side := v.drawBoard(c, area, picture)
	drawCaption(c, under, passage{th.Muted, "# a limited man   " + th.Glyph("•", "*") + " its squares"})
	inside := c.Box(v.drawVerdict(c, side), "Limits", true)
	drawCaption(c, c.Paragraph(inside, "", advice), passage{th.Muted, "Frozen pawns make a solve much smaller. A win found under limits on the winner is still a win. " +
		"A verdict that leans on limits on the other side is labelled constrained."})
}
