package search

import "chesslab/engine/board"

// A Score is an advantage in hundredths of a pawn, or else a win that the search has found.
// It is the mover's unless its holder says otherwise.
type Score int32

const (
	// TableWin is the score of a position that tables show to be won. Each ply before it takes off one.
	TableWin Score = 20_000

	mate     Score = 32_000
	infinite Score = mate + 1
	// longest is the most plies that a score of either kind of win can count.
	longest Score = 2_000
)

// MateScore is the score of a mate in some plies, which are negative for the side that is mated.
func MateScore(plies int) Score {
	if plies > 0 {
		return mate - min(Score(plies), longest)
	}
	return -mate + min(Score(-plies), longest)
}

// MateIn gives the moves to the mate that a score stands for, negative for the side that is mated.
func (s Score) MateIn() (moves int, ok bool) {
	switch {
	case s >= mate-longest:
		return int(mate-s+1) / 2, true
	case s <= longest-mate:
		return -int(mate+s+1) / 2, true
	}
	return 0, false
}

// Decisive reports whether a score stands for a mate or a win in the tables, for either side.
func (s Score) Decisive() bool { return s >= TableWin-longest || s <= longest-TableWin }

// For turns White's score into a side's, or that side's into White's.
func (s Score) For(side board.Color) Score { return s * (1 - 2*Score(side)) }

// later makes a decisive score count from some plies further on.
func (s Score) later(plies int) Score {
	switch {
	case !s.Decisive():
		return s
	case s > 0:
		return s + Score(plies)
	}
	return s - Score(plies)
}
