package syzygy

import "cmp"

// A WDL is the result for the side to move, with the 50-move count at 0. Its negative is the other side's.
type WDL int8

// In a cursed win mate can be forced, but the 50-move rule draws first. A blessed loss is the other side of one.
const (
	Loss WDL = iota - 2
	BlessedLoss
	Draw
	CursedWin
	Win
)

// String returns "loss", "blessed loss", "draw", "cursed win" or "win".
func (w WDL) String() string {
	return [...]string{"loss", "blessed loss", "draw", "cursed win", "win"}[w-Loss]
}

func (w WDL) sign() int { return cmp.Compare(w, Draw) }

// zeroing is the DTZ of a position whose best move is a capture or a pawn's.
func (w WDL) zeroing() DTZ { return DTZ{Plies: [...]int{-1, -101, 0, 101, 1}[w-Loss]} }

// A DTZ is the distance to the next capture, pawn move or mate, which the winner hastens and
// the loser delays. It takes no account of the 50-move count so far.
type DTZ struct {
	// Plies is for the side to move: 1 to 100 in a win, -1 to -100 in a loss (-1 when mated)
	// and 0 in a draw. Beyond 100 the win is cursed, and if it is a later phase that takes
	// too long, the distance is 100 less.
	Plies int
	// Rounded is set if the file counts whole moves, so that the distance may be one ply longer.
	Rounded bool
}
