package study

import (
	"slices"

	"chesslab/engine/board"
	"chesslab/engine/endgame"
)

// Drops reports whether going from one result to the other certainly costs the mover half a point or more.
func Drops(before, after endgame.Result, mover board.Color) bool {
	return drop(before, after, mover) == endgame.DropsHalf
}

// drop marks a move by the results around it. Only a certain loss of half a point gets "??".
func drop(before, after endgame.Result, mover board.Color) endgame.Mark {
	worstBefore, _ := before.Bounds(mover)
	_, bestAfter := after.Bounds(mover)
	switch {
	case bestAfter < worstBefore:
		return endgame.DropsHalf
	case before != endgame.Unknown && after != endgame.Unknown && after.Quarters(mover) < before.Quarters(mover):
		return endgame.DropsQuarter
	}
	return endgame.NoMark
}

// span is how far apart a result's bounds are: 0 if it is decided, and 2 if it is unknown.
func span(r endgame.Result) int {
	least, most := r.Bounds(board.White)
	return most - least
}

// Fuller reports whether a says at least as much as b of the same position: first of its
// result, then of its moves' results, and then by having a line.
func Fuller(a, b endgame.Analysis) bool {
	extent := func(a endgame.Analysis) []int {
		bounds := 0
		for _, move := range a.Moves {
			bounds += 2 - span(move.Result)
		}
		return []int{-span(a.Result), bounds, min(len(a.Line), 1)}
	}
	return slices.Compare(extent(a), extent(b)) >= 0
}

// answers reports whether a result settles a question.
func answers(r endgame.Result, q endgame.Question) bool {
	return r.Decided() || q == endgame.WhiteOnly && r == endgame.BlackOrDraw || q == endgame.BlackOnly && r == endgame.WhiteOrDraw
}
