package study

import (
	"fmt"

	"chesslab/engine/board"
	"chesslab/engine/endgame"
)

// fiftyMoves is the 50-move rule in plies.
const fiftyMoves = 100

// UsualMetrics are the depths worth finding unasked. DTZ50 is added with five men: with fewer,
// DTZ shows all that the 50-move rule spoils, and with more, depths are only upper limits.
func UsualMetrics(p board.Position) []endgame.Metric {
	if p.Occupied().Count() == 5 {
		return []endgame.Metric{endgame.DTZ, endgame.DTZ50}
	}
	return []endgame.Metric{endgame.DTZ}
}

// Spoiled reports whether the 50-move rule certainly spoils a win. An exact DTZ can show that
// even where DTZ50 was not asked for.
func Spoiled(p board.Position, v endgame.Value) bool {
	return v.Spoiled || overruns(p, v) && v.Depth(endgame.DTZ).Exact
}

func overruns(p board.Position, v endgame.Value) bool {
	dtz := v.Depth(endgame.DTZ)
	return dtz.Known && dtz.Plies > 0 && p.HalfmoveClock()+int(dtz.Plies) > fiftyMoves
}

// FiftyMoveNotice says if the 50-move rule spoils a win or may do so, and is otherwise "".
func FiftyMoveNotice(p board.Position, v endgame.Value) string {
	verb := "spoils"
	if !Spoiled(p, v) {
		if !overruns(p, v) {
			return ""
		}
		verb = "may spoil"
	}
	return fmt.Sprintf("The 50-move rule %s this win; its count stands at %d of 100 plies.", verb, p.HalfmoveClock())
}
