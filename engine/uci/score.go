package uci

import (
	"fmt"
	"strings"
	"time"

	"chesslab/engine/board"
	"chesslab/engine/endgame"
	"chesslab/engine/study"
)

// tableWin is the score of a win whose distance to mate is not known, as is the custom.
const tableWin = 20_000

// report sends the best moves' lines and returns the first.
func (t *thought) report(a endgame.Analysis) (best []board.Move) {
	for i, move := range a.Moves[:min(len(a.Moves), t.settings.multiPV)] {
		line := []board.Move{move.Move}
		if len(a.Line) > 0 && a.Line[0] == move.Move {
			line = a.Line
		}
		if i == 0 {
			best = line
			move.Spoiled = move.Spoiled || a.Spoiled
		}
		if move.Result.Decided() {
			t.info(i+1, len(line), score(a.Position, move.Value), line)
		}
	}
	return best
}

func (t *thought) info(rank, depth int, score string, line []board.Move) {
	var pv strings.Builder
	for _, move := range line {
		pv.WriteString(" " + move.UCI())
	}
	t.say("info depth %d multipv %d score %s time %d pv%s", depth, rank, score, time.Since(t.started).Milliseconds(), &pv)
}

// score words a decided value for the side to move in p.
func score(p board.Position, v endgame.Value) string {
	winner, won := v.Result.Winner()
	if !won || study.Spoiled(p, v) {
		return "cp 0"
	}
	sign := 1
	if winner != p.Turn() {
		sign = -1
	}
	if dtm := v.Depth(endgame.DTM); dtm.Known && dtm.Exact {
		return mateScore(sign * int(dtm.Plies))
	}
	return fmt.Sprintf("cp %d", sign*(tableWin-int(v.Depth(endgame.DTZ).Plies)))
}

// mateScore turns plies, negative for the side that is mated, into UCI's moves.
func mateScore(plies int) string { return fmt.Sprintf("mate %d", (plies+plies%2)/2) }
