package study

import (
	"fmt"
	"strings"

	"chesslab/engine/board"
	"chesslab/engine/endgame"
)

// Outcome puts a result into words, such as "White wins or draws".
func Outcome(r endgame.Result) string {
	switch r {
	case endgame.WhiteWins:
		return "White wins"
	case endgame.BlackWins:
		return "Black wins"
	case endgame.Draw:
		return "Draw"
	case endgame.WhiteOrDraw:
		return "White wins or draws"
	case endgame.BlackOrDraw:
		return "Black wins or draws"
	}
	return "Undecided"
}

// Turn says who is to move, or else "Checkmate" or "Stalemate".
func Turn(p board.Position) string {
	switch p.Status() {
	case board.Checkmate:
		return "Checkmate"
	case board.Stalemate:
		return "Stalemate"
	}
	return p.Turn().String() + " to move"
}

// Verdict is the outcome with what it rests on, such as "Draw (adjudicated)".
func Verdict(v endgame.Value) string {
	if v.Result == endgame.Unknown {
		return Outcome(v.Result)
	}
	return fmt.Sprintf("%s (%v)", Outcome(v.Result), v.Basis)
}

// Depths lists the depths that are known, such as "DTZ 12, DTM 40 plies", or returns "".
func Depths(v endgame.Value) string {
	var parts []string
	unit := " plies"
	for _, metric := range endgame.AllMetrics() {
		if depth := v.Depth(metric); depth.Known {
			parts = append(parts, strings.ToUpper(metric.String())+" "+depth.String())
			if unit = " plies"; depth.Plies == 1 {
				unit = " ply"
			}
		}
	}
	if len(parts) == 0 {
		return ""
	}
	return strings.Join(parts, ", ") + unit
}

// StopNotice says why an analysis is incomplete, or returns "".
func StopNotice(stop endgame.Stop) string {
	switch stop {
	case endgame.StoppedByTime:
		return "Time ran out; this is what is known so far."
	case endgame.StoppedByCancel:
		return "Stopped; this is what is known so far."
	case endgame.StoppedByMemory:
		return "The next step needs more memory than is allowed."
	case endgame.StoppedByDisk:
		return "The next step needs more disk space than there is."
	case endgame.StoppedByEffort:
		return "The next step would take long; this is what is known so far."
	case endgame.StoppedAtHorizon:
		return "What is still open lies beyond promotions that the solver cannot follow."
	}
	return ""
}

// Material names the men, White's first, such as "KRPvKR".
func Material(p board.Position) string {
	var sides [2]string
	for side := range sides {
		for _, role := range [...]board.Role{board.King, board.Queen, board.Rook, board.Bishop, board.Knight, board.Pawn} {
			sides[side] += strings.Repeat(string(role.Letter()), p.Pieces(board.Color(side), role).Count())
		}
	}
	return sides[board.White] + "v" + sides[board.Black]
}
