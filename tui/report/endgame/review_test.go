package endgame

import (
	"slices"
	"testing"

	"chesslab/engine/board"
	"chesslab/engine/endgame"
	"chesslab/engine/review"
)

func TestReviewChartShowsADropOnTheFirstMove(t *testing.T) {
	var ply review.Ply
	ply.Before.Position = board.Start(board.Standard)
	ply.Before.Result, ply.Played.Result = endgame.WhiteWins, endgame.Draw
	line := ReviewChart(review.Review{Plies: []review.Ply{ply}}, "", nil).Panels[0].Series[0]
	if !slices.Equal(line.X, []float64{0.5, 1}) || !slices.Equal(line.Y, []float64{0, 1}) {
		t.Errorf("got %v, %v", line.X, line.Y)
	}
}
