package guide

import (
	"math/bits"
	"slices"

	"chesslab/engine/board"
	"chesslab/engine/endgame/internal/slice"
)

const (
	maxPly   = 120
	maxDepth = 80
	// futility is the most that one ply of quiet play is taken to change.
	futility      = 130
	futilityDepth = 3
)

// search is negamax with principal variations, late-move reductions and no null
// move, since endgames turn on zugzwang. Scores are the mover's.
func (g *Guide) search(pos *board.Position, depth, ply int, alpha, beta Score) Score {
	if depth <= 0 {
		return g.quiesce(pos, ply, alpha, beta)
	}
	g.Visited++
	if score, ok := g.known(pos, ply); ok {
		return score
	}
	hash := hashOf(pos)
	if g.repeats(hash, pos.HalfmoveClock()) {
		return Drawn.For(pos.Turn())
	}
	recalled := g.memory.find(hash)
	if score := shift(Score(recalled.score), -ply); int(recalled.depth) >= depth {
		if recalled.bound&atLeast != 0 && score >= beta || recalled.bound&atMost != 0 && score <= alpha || recalled.bound == atLeast|atMost {
			return score
		}
	}
	checked, narrow := pos.InCheck(), beta == alpha+1
	if ply >= maxPly-1 || g.stopped() {
		return g.weigh(pos, ply)
	}

	standing := infinite
	if narrow && !checked && depth <= futilityDepth {
		if standing = g.weigh(pos, ply); standing-futility*Score(depth) >= beta {
			return standing
		}
	}
	base := len(g.moves)
	if !g.generate(pos) {
		return ended(pos, checked, ply)
	}
	g.rank(pos, base, recalled.move, ply)
	g.path = append(g.path, hash)
	best, found := -infinite, note{depth: int8(depth), bound: atMost, move: recalled.move}
	for i, end := 0, len(g.moves); base+i < end; i++ {
		move := g.next(base+i, end)
		after := g.play(pos, move, ply)
		checks := after.InCheck()
		quiet := !checks && !checked && !isSharp(pos, move)
		if quiet && i > 0 && (standing+futility*Score(depth) <= alpha || standing != infinite && i > 4+4*depth && best > -certain) {
			best = max(best, min(alpha, standing+futility*Score(depth)))
			continue
		}
		deeper := depth - 1
		if checked && end-base <= 2 && ply < 4*depth+8 {
			deeper++
		}
		var score Score
		if i > 0 {
			less := 0
			if quiet {
				less = reduction(depth, i)
			}
			if score = -g.search(after, deeper-less, ply+1, -alpha-1, -alpha); score > alpha && less > 0 {
				score = -g.search(after, deeper, ply+1, -alpha-1, -alpha)
			}
		}
		if i == 0 || score > alpha && score < beta {
			score = -g.search(after, deeper, ply+1, -beta, -alpha)
		}
		if best = max(best, score); score > alpha {
			alpha, found.move, found.bound = score, move, atLeast|atMost
		}
		if alpha >= beta {
			found.bound = atLeast
			g.reward(pos, base, i, depth, ply)
			break
		}
	}
	g.path, g.moves, g.order = g.path[:len(g.path)-1], g.moves[:base], g.order[:base]
	if found.score = int16(shift(best, ply)); !g.stopped() {
		g.memory.keep(hash, found)
	}
	return best
}

// quiesce plays out captures and promotions.
func (g *Guide) quiesce(pos *board.Position, ply int, alpha, beta Score) Score {
	g.Visited++
	if score, ok := g.known(pos, ply); ok {
		return score
	}
	best, checked := -infinite, pos.InCheck()
	if !checked || ply >= maxPly-1 {
		// Only a side without pieces is likely to be stalemated.
		best = g.weigh(pos, ply)
		if pos.ByColor(pos.Turn())&slice.PiecesOf(pos) != 0 && (best >= beta || !mayGain(pos)) || ply >= maxPly-1 {
			return best
		}
	}
	base := len(g.moves)
	if !g.generate(pos) {
		return ended(pos, checked, ply)
	}
	for i, end := base, len(g.moves); i < end && best < beta; i++ {
		if move := g.moves[i]; checked || move.Promotion == board.Queen || move.Promotion == board.NoPromotion && pos.Occupied().Has(move.To) {
			after := g.play(pos, move, ply)
			best = max(best, -g.quiesce(after, ply+1, -beta, -max(alpha, best)))
		}
	}
	g.moves = g.moves[:base]
	return best
}

// play makes a move of the line being searched. The oracle would otherwise put each position on the heap.
func (g *Guide) play(pos *board.Position, move board.Move, ply int) *board.Position {
	g.line[ply] = pos.Play(move)
	return &g.line[ply]
}

// patience is how many quiet plies make a lead worth half as much.
const patience = 16

// weigh is the mover's score without a search. A lead fades while nothing comes of it,
// which is how perpetual checks and fortresses first show.
func (g *Guide) weigh(pos *board.Position, ply int) Score {
	score := evaluate(pos)
	if score > Drawn {
		score = Drawn + (score-Drawn)*patience/Score(patience+max(min(pos.HalfmoveClock(), ply)-4, 0))
	}
	return score.For(pos.Turn())
}

// mayGain reports whether the side to move has a capture or a pawn about to promote, legal or not.
func mayGain(pos *board.Position) bool {
	side, occupied := pos.Turn(), pos.Occupied()
	own, pawns := pos.ByColor(side), pos.Pieces(side, board.Pawn)
	reach := board.KingAttacks(pos.King(side)) | slice.AttacksOf(side, pawns)
	for role := board.Knight; role <= board.Queen; role++ {
		for rest := own & pos.ByRole(role); rest != 0; rest &= rest - 1 {
			reach |= board.Attacks(board.Piece{Role: role}, rest.First(), occupied)
		}
	}
	return reach&occupied&^own != 0 || pawns&slice.Rank(side, 7) != 0
}

func (g *Guide) known(pos *board.Position, ply int) (Score, bool) {
	wins, known := false, pos.ByColor(board.White).Count() == 1
	if !known {
		wins, known = g.oracle(pos)
	}
	return outcome(wins, ply).For(pos.Turn()), known
}

// outcome makes the sooner of two certain results the stronger.
func outcome(whiteWins bool, ply int) Score {
	if whiteWins {
		return Shown - Score(ply)
	}
	return Score(ply) - Shown
}

func ended(pos *board.Position, mate bool, ply int) Score {
	return outcome(mate && pos.Turn() == board.Black, ply).For(pos.Turn())
}

// shift makes a certain result count from a number of plies later.
func shift(score Score, plies int) Score {
	switch {
	case score > certain:
		return max(score+Score(plies), certain+1)
	case score < -certain:
		return min(score-Score(plies), -certain-1)
	}
	return score
}

func (g *Guide) repeats(hash uint64, clock int) bool {
	return slices.Contains(g.path[max(len(g.path)-clock, 0):], hash)
}

// isSharp reports whether a move takes, promotes, or brings a pawn near to that.
func isSharp(pos *board.Position, move board.Move) bool {
	side := pos.Turn()
	far := slice.Rank(side, 6) | slice.Rank(side, 7) | slice.Rank(side, 8)
	return pos.Occupied().Has(move.To) || pos.ByRole(board.Pawn).Has(move.From) && far.Has(move.To)
}

// reduction is how much less deep to look at a quiet move that is late in the order.
func reduction(depth, index int) int {
	if depth < 3 || index < 2 {
		return 0
	}
	return min((bits.Len(uint(depth))*bits.Len(uint(index))+1)/5, depth-2)
}
