package endgame

import "chesslab/engine/board"

// A Result is what is known of a position's outcome under perfect play. It
// ignores the 50-move rule.
type Result uint8

// The three outcomes, and the ranges of them.
const (
	Unknown Result = iota
	WhiteWins
	BlackWins
	Draw
	WhiteOrDraw
	BlackOrDraw
)

// String returns "white", "black", "draw", "white-or-draw", "black-or-draw" or "unknown".
func (r Result) String() string {
	return [...]string{"unknown", "white", "black", "draw", "white-or-draw", "black-or-draw"}[r]
}

// Decided reports whether r is a single outcome.
func (r Result) Decided() bool { return r == WhiteWins || r == BlackWins || r == Draw }

// Winner is the side that certainly wins, if one does.
func (r Result) Winner() (board.Color, bool) {
	if r == BlackWins {
		return board.Black, true
	}
	return board.White, r == WhiteWins
}

// Quarters is the middle of the range of a side's score, in quarter points: 4 for
// a win, 3 for a win or draw, and 2 for a draw or an unknown result.
func (r Result) Quarters(side board.Color) int {
	white := [...]int{Unknown: 2, WhiteWins: 4, BlackWins: 0, Draw: 2, WhiteOrDraw: 3, BlackOrDraw: 1}[r]
	if side == board.White {
		return white
	}
	return 4 - white
}

// Bounds is the least and the most that a side gets, in half points.
func (r Result) Bounds(side board.Color) (least, most int) {
	if r == Unknown {
		return 0, 2
	}
	return r.Quarters(side) / 2, (r.Quarters(side) + 1) / 2
}

// Between is the result that gives a side from least to most half points.
func Between(side board.Color, least, most int) Result {
	if side == board.Black {
		least, most = 2-most, 2-least
	}
	if most-least == 2 {
		return Unknown
	}
	return [...]Result{BlackWins, BlackOrDraw, Draw, WhiteOrDraw, WhiteWins}[least+most]
}

// A Basis says what a result rests on. Stronger ones are smaller.
type Basis uint8

const (
	// Proven results rest on the rules of chess alone.
	Proven Basis = iota
	// Adjudicated results take a clear promotion for a win.
	Adjudicated
	// Constrained results hold only if the user's limits bind the other side.
	Constrained
)

// String returns "proven", "adjudicated" or "constrained".
func (b Basis) String() string { return [...]string{"proven", "adjudicated", "constrained"}[b] }

// A Value is all that is known of one position or move.
type Value struct {
	Result Result
	// Basis means nothing while the result is Unknown.
	Basis Basis
	// Spoiled is set if the 50-move rule, counted from the position's clock, is
	// certain to turn the win into a draw. It needs the metric DTZ50.
	Spoiled bool

	depths [metricCount]Depth
}

// SetDepth stores a depth, or with the zero Depth takes one out.
func (v *Value) SetDepth(m Metric, d Depth) { v.depths[m] = d }

// Depth is the length of the win in one metric.
func (v Value) Depth(m Metric) Depth { return v.depths[m] }
