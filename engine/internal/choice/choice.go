// Package choice says which moves an analysis lets a program play.
package choice

import (
	"slices"

	"chesslab/engine/board"
	"chesslab/engine/endgame"
)

// Strategy goes straight for mate where that is cheap to know, and otherwise for the
// next capture or pawn move, which keeps a win inside the 50-move rule.
func Strategy(p board.Position) endgame.Strategy {
	if p.Occupied().Count() <= 4 && p.HalfmoveClock() < 70 {
		return endgame.Strategy{endgame.DTM, endgame.DTZ}
	}
	return endgame.Strategy{endgame.DTZ}
}

// TableMove is the best move of a won or lost position, if it is known to make progress or to resist longest.
func TableMove(a endgame.Analysis) (board.Move, bool) {
	if _, won := a.Result.Winner(); !won || len(a.Moves) == 0 {
		return board.Move{}, false
	}
	best := a.Moves[0]
	measured := slices.ContainsFunc(endgame.AllMetrics(), func(m endgame.Metric) bool { return best.Depth(m).Known })
	return best.Move, best.Result == a.Result && measured
}

// SoundMoves returns the moves that no other is known to beat, best first. It returns none if
// the moves have not been valued.
func SoundMoves(a endgame.Analysis) []board.Move {
	mover, floor := a.Position.Turn(), 0
	for _, move := range a.Moves {
		least, _ := move.Result.Bounds(mover)
		floor = max(floor, least)
	}
	var sound []board.Move
	for _, move := range a.Moves {
		// With nothing secured, any hope is better than a certain loss.
		least, most := move.Result.Bounds(mover)
		if _, hope := a.Moves[0].Result.Bounds(mover); least == floor && (most > 0 || hope == 0) {
			sound = append(sound, move.Move)
		}
	}
	return sound
}
