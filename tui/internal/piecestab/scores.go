package piecestab

import (
	"fmt"

	"chesslab/stats/elo"
	"chesslab/stats/pieces"
	"chesslab/stats/pieces/figure"
	"chesslab/tui/internal/canvas"
)

const scoresTitle = "Expected score with one more, all else level"

// scoredTerms returns the pieces of the fit in view.
func (t *Tab) scoredTerms() []pieces.Term {
	const otherTerms = 2 // the rating gap and the tempo
	if fit, err := t.shown.study.Fit(t.shown.model, t.shown.snapshot); err == nil {
		return fit.Terms[otherTerms:]
	}
	return nil
}

// drawScores turns each value into the score that it is worth.
func drawScores(c *canvas.Canvas, area canvas.Rect, terms []pieces.Term) {
	step := 1
	if area.H >= 2*len(terms)-1 {
		step = 2
	}
	area = area.Center(area.W, step*(len(terms)-1)+1)
	for i, term := range terms {
		score := elo.Expected(elo.Rating(term.Estimate), 0)
		name, rest := area.Row(step * i).Left(len("bishop in hand  "))
		number, bar := rest.Right(len(" 100%"))
		c.Text(name, figure.Label(term.Name))
		c.Bar(bar, score)
		c.TextRight(number, fmt.Sprintf("%.0f%%", 100*score))
	}
}
