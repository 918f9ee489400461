package crosstab

import (
	"chesslab/stats/crosstable"
	"chesslab/tui/internal/canvas"
	"chesslab/tui/internal/chart"
	"chesslab/tui/internal/widget"
)

const (
	cardWidth  = 48
	widestCard = 64
	factsWidth = 36

	stackedCard = 13 // rows, where the card is under the view

	leastRunWidth, leastRunHeight = 34, 9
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

func (k *card) draw(c *canvas.Canvas, area canvas.Rect, focused bool) {
	if area.Empty() {
		return
	}
	inside := c.Box(area, k.Title, focused)
	facts := make([]widget.Fact, len(k.Facts))
	for i, f := range k.Facts {
		facts[i] = widget.Fact{Label: f.Label, Value: c.Theme.Tone(f.Value.Tone()).Render(f.Value.String()) + " " + c.Theme.Muted.Render(f.Note)}
	}
	var figures, run canvas.Rect
	width, height := k.games.Size()
	if inside.W > widestCard {
		if spare := inside.H - max(len(facts), height+len(k.Games.Notes)) - 1; spare >= leastRunHeight {
			run, inside = inside.Bottom(spare)
		}
		figures, inside = inside.Left(min(max(factsWidth, inside.W/3), factsWidth+8))
		if run.Empty() && inside.W >= cardWidth-4+leastRunWidth && inside.H >= leastRunHeight {
			run, inside = inside.Right(max(inside.W-width, leastRunWidth) - 2)
			_, inside = inside.Right(2)
		}
	} else {
		figures, inside = inside.Top(min(len(facts), inside.H/2))
		_, inside = inside.Top(1)
		if spare := inside.H - height - 1; spare >= leastRunHeight {
			run, inside = inside.Bottom(spare)
		}
	}
	widget.Facts(c, figures, facts...)
	if len(k.Run.Series) > 0 && !run.Empty() {
		chart.DrawPanel(c, run, k.Run)
	}
	for _, note := range k.Games.Notes {
		var line canvas.Rect
		line, inside = inside.Bottom(1)
		c.Text(line, c.Theme.Muted.Render(note))
	}
	k.games.Draw(c, inside, focused)
}
