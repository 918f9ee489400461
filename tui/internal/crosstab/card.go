package crosstab

import (
	"chesslab/stats/crosstable"
	"chesslab/tui/internal/canvas"
	"chesslab/tui/internal/widget"
)

const (
	cardWidth  = 48
	widestCard = 64
	factsWidth = 36
)

// card shows the selected player's figures and games.
type card struct {
	crosstable.Card
	games widget.Table
}

func (k *card) set(data crosstable.Card) {
	k.Card = data
	k.games.Set(data.Games.Table)
}

// wideHeight is the rows that the card needs with its figures beside its games.
func (k *card) wideHeight() int { return max(len(k.Facts), len(k.Games.Rows)+1) + 2 }

func (k *card) draw(c *canvas.Canvas, area canvas.Rect, focused bool) {
	if area.Empty() {
		return
	}
	inside := c.Box(area, k.Title, focused)
	facts := make([]widget.Fact, len(k.Facts))
	for i, f := range k.Facts {
		facts[i] = widget.Fact{Label: f.Label, Value: c.Theme.Tone(f.Value.Tone()).Render(f.Value.String()) + " " + c.Theme.Muted.Render(f.Note)}
	}
	var place canvas.Rect
	if inside.W > widestCard {
		place, inside = inside.Left(max(factsWidth, min(inside.W*2/5, factsWidth+8)))
	} else {
		place, inside = inside.Top(min(len(facts), inside.H/2))
		_, inside = inside.Top(1)
	}
	widget.Facts(c, place, facts...)
	k.games.Draw(c, inside, focused)
}
