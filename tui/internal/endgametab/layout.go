package endgametab

import (
	"slices"
	"strings"

	"chesslab/engine/board"
	"chesslab/engine/endgame"
	"chesslab/tui/internal/canvas"
	"chesslab/tui/internal/chessboard"
	"chesslab/tui/internal/keys"
	"chesslab/tui/internal/theme"
	"chesslab/tui/internal/widget"
	endreport "chesslab/tui/report/endgame"
)

// drawBoard draws the board as large as leaves room beside it, and returns the space under
// it and the space beside it.
func (t *Tab) drawBoard(c *canvas.Canvas, area canvas.Rect, picture chessboard.Board) (under, side canvas.Rect) {
	const narrowestSide = 36
	w, h := chessboard.Size(area.W-max(narrowestSide, area.W*2/5)-2, area.H)
	left, side := area.Left(w + 2)
	place, under := left.Inset(1, 0).Top(h)
	picture.Flipped = t.flipped
	picture.Draw(c, place)
	return under, side
}

// picture is the board of the current position.
func (t *Tab) picture() chessboard.Board { return chessboard.Of(t.position(), t.book.at.Move()) }

// cursorKeys move a cursor over the board. Names gives the keys for left, right, up and down.
func (t *Tab) cursorKeys(cursor *board.Square, names [4]string) []keys.Key {
	return []keys.Key{
		keys.Pair(names[0], names[1], "file", func(step int) { *cursor = chessboard.Step(*cursor, step, 0, t.flipped) }).Quietly(),
		keys.Pair(names[2], names[3], "rank", func(step int) { *cursor = chessboard.Step(*cursor, 0, step, t.flipped) }).Quietly(),
	}
}

var arrowsAndLetters = [4]string{"left h", "right l", "up k", "down j"}

// tableKeys are a table's keys for a view in which left and right step through the moves.
func tableKeys(table *widget.Table) []keys.Key {
	var list []keys.Key
	for _, key := range table.Keys() {
		if slices.Contains(key.Names(), "left") {
			key = keys.Pair("H", "L", "more columns", func(step int) { keys.Press(table.Keys(), map[int]string{-1: "left", 1: "right"}[step]) })
		}
		list = append(list, key)
	}
	return list
}

// A passage is a paragraph in one style.
type passage struct {
	style theme.Style
	text  string
}

// wrap breaks passages into styled lines, leaving out the empty ones.
func wrap(passages []passage, width int) []string {
	var lines []string
	for _, p := range passages {
		if p.text == "" {
			continue
		}
		for _, line := range canvas.Wrap(p.text, width) {
			lines = append(lines, p.style.Render(line))
		}
	}
	return lines
}

// drawPassages draws a box just high enough for the passages, and returns the space under it.
func drawPassages(c *canvas.Canvas, area canvas.Rect, title string, passages ...passage) (rest canvas.Rect) {
	lines := wrap(passages, area.W-4)
	box, rest := area.Top(len(lines) + 2)
	c.Text(c.Box(box, title, false), strings.Join(lines, "\n"))
	return rest
}

// drawCaption fills the space under the board with those passages that fit whole.
func drawCaption(c *canvas.Canvas, area canvas.Rect, passages ...passage) {
	if area.H > 4 {
		_, area = area.Top(1)
	}
	for _, p := range passages {
		if p.text != "" && len(canvas.Wrap(p.text, area.W)) <= area.H {
			area = c.Paragraph(area, p.style, p.text)
		}
	}
}

// resultMark shows on a square what a result means for one side.
func resultMark(th *theme.Theme, r endgame.Result, side board.Color) chessboard.Mark {
	symbol := "?"
	if r != endgame.Unknown {
		symbol = [...]string{th.Glyph("−", "-"), th.Glyph("≤", "<"), "=", th.Glyph("≥", ">"), "+"}[r.Quarters(side)]
	}
	return chessboard.Mark{Tone: endreport.Tone(r, side), Symbol: symbol}
}

func sentence(text string) string {
	if text == "" {
		return ""
	}
	return strings.ToUpper(text[:1]) + strings.TrimSuffix(text[1:], ".") + "."
}
