package guide

import (
	"math"
	"slices"

	"chesslab/engine/board"
)

// generate pushes the moves of a position, and reports whether it has any.
func (g *Guide) generate(pos *board.Position) bool {
	base := len(g.moves)
	if g.moves = pos.AppendMoves(g.moves); g.limits != nil {
		allowed := slices.DeleteFunc(g.moves[base:], func(move board.Move) bool { return !g.limits.Allow(pos, move) })
		g.moves = g.moves[:base+len(allowed)]
	}
	return len(g.moves) > base
}

const mostHistory = 1 << 14

// rank gives each pushed move its place in the order of search.
func (g *Guide) rank(pos *board.Position, base int, recalled board.Move, ply int) {
	history := &g.history[pos.Turn()&1]
	for _, move := range g.moves[base:] {
		rank := history[move.From&63][move.To&63]
		switch {
		case move == recalled:
			rank = 8 * mostHistory
		case move.Promotion == board.Queen:
			rank = 4 * mostHistory
		case move.Promotion != board.NoPromotion:
			rank = -2 * mostHistory
		case pos.Occupied().Has(move.To):
			victim, _ := pos.PieceAt(move.To)
			rank = 3*mostHistory + int32(victim.Role)*mostHistory/2
		case move == g.killers[ply]:
			rank = 2 * mostHistory
		}
		g.order = append(g.order, rank)
	}
}

// next brings the best of the moves that are left to place i.
func (g *Guide) next(i, end int) board.Move {
	// A rank and its place in one word leave the loop without a branch.
	top := int64(math.MinInt64)
	for j, rank := range g.order[i:end] {
		top = max(top, int64(rank)<<32|int64(math.MaxInt32-j))
	}
	best := i + math.MaxInt32 - int(int32(top))
	g.moves[i], g.moves[best], g.order[best] = g.moves[best], g.moves[i], g.order[i]
	return g.moves[i]
}

// reward notes that a move was good enough, and those tried before it were not.
func (g *Guide) reward(pos *board.Position, base, index, depth, ply int) {
	if pos.Occupied().Has(g.moves[base+index].To) {
		return
	}
	g.killers[ply] = g.moves[base+index]
	bonus := int32(min(16*depth*depth, mostHistory/8))
	for i, move := range g.moves[base : base+index+1] {
		h := &g.history[pos.Turn()&1][move.From&63][move.To&63]
		if *h -= *h * bonus / mostHistory; i == index {
			*h += bonus
		} else {
			*h -= bonus
		}
	}
}
