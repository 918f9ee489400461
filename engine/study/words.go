package study

import (
	"fmt"
	"strings"
	"time"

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

// IsLong reports whether solving p may take longer than limit. An estimate that was cut short
// is far too low from ten men on, where each free pawn multiplies the work.
func IsLong(p board.Position, e endgame.Estimate, limit time.Duration) bool {
	return e.Time > limit || e.AtLeast && p.Occupied().Count() >= 10
}

// Cost puts an estimate into words, such as "about 20 s and 1.5GiB".
func Cost(e endgame.Estimate) string {
	switch {
	case e.AtLeast:
		return fmt.Sprintf("over %s and %v, perhaps far more", RoughTime(e.Time), e.Space)
	case e.Time < time.Second:
		return "under a second"
	}
	return fmt.Sprintf("about %s and %v", RoughTime(e.Time), e.Space)
}

// RoughTime rounds a duration to one unit, such as "3 min".
func RoughTime(d time.Duration) string {
	switch {
	case d < 90*time.Second:
		return fmt.Sprintf("%.0f s", max(d.Seconds(), 1))
	case d < 90*time.Minute:
		return fmt.Sprintf("%.0f min", d.Minutes())
	case d < 48*time.Hour:
		return fmt.Sprintf("%.0f h", d.Hours())
	}
	return fmt.Sprintf("%.0f days", d.Hours()/24)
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
