package guide

import (
	"chesslab/engine/board"
	"chesslab/engine/endgame/internal/slice"
)

var (
	worths   = [...]Score{100, 320, 330, 520, 960}
	mobility = [...]Score{board.Knight: 4, board.Bishop: 3, board.Rook: 2, board.Queen: 1}
	// By rank, as the pawn's side counts it from 0.
	advanced = [8]Score{0, 0, 2, 6, 14, 26, 0, 0}
	passer   = [8]Score{0, 10, 14, 28, 54, 96, 170, 0}
)

const (
	// White needs men to win with, so each is worth this much more than one of Black's.
	means = 20
	// Past this lead Black gains little by more, since all that it wants is a draw.
	comfort = 150
	// runaway is for the side that is sure to promote well before the other.
	runaway = 550
	never   = 99
)

// distance counts a king's steps, and front holds each square's [slice.Front].
var distance, front = func() (distance [64][64]int8, front [2][64]board.Bitboard) {
	for a := range board.NoSquare {
		for b := range board.NoSquare {
			files, ranks := a.File()-b.File(), a.Rank()-b.Rank()
			distance[a][b] = int8(max(files, -files, ranks, -ranks))
		}
		for side := board.White; side <= board.Black; side++ {
			front[side][a] = slice.Front(side, a)
		}
	}
	return distance, front
}()

func steps(a, b board.Square) Score { return Score(distance[a&63][b&63]) }

// An army is what one side has.
type army struct {
	pieces, rest Score
	passers      Score // a part of the rest
	// promotes is the ply at which a pawn that nothing can stop does so.
	promotes int
}

// patience is how many quiet plies make a lead worth half as much.
const patience = 16

// evaluate guesses at White's chances of winning, some plies into a search. A lead fades while
// nothing comes of it, which is how perpetual checks and fortresses first show.
func evaluate(pos *board.Position, ply int) Score {
	score := chances(pos)
	if score > drawn {
		score = drawn + (score-drawn)*patience/Score(patience+max(min(pos.HalfmoveClock(), ply)-4, 0))
	}
	return score
}

// chances is not the search's own evaluation, for that weighs both sides' wins alike and decides fewer real endings.
func chances(pos *board.Position) Score {
	white, black := weigh(pos, board.White), weigh(pos, board.Black)
	score := white.pieces + white.rest - black.pieces - black.rest
	switch {
	case white.promotes < black.promotes-1:
		score += runaway - 10*Score(white.promotes)
	case black.promotes < white.promotes-1:
		score -= runaway - 10*Score(black.promotes)
	}
	if score < -comfort {
		score = -comfort + (score+comfort)/12
	}
	// Without pawns it takes about a rook more to win.
	if pos.Pieces(board.White, board.Pawn) == 0 && white.pieces-black.pieces < 4*worths[board.Pawn] {
		return min(score/8, 0) + 2*drawn + white.pieces/4
	}
	return score + means*Score(pos.ByColor(board.White).Count()-3) + white.passers/4
}

func weigh(pos *board.Position, side board.Color) army {
	a := army{promotes: never}
	own, other, occupied := pos.ByColor(side), pos.ByColor(side.Other()), pos.Occupied()
	pawns, king := pos.ByRole(board.Pawn), pos.King(side)
	for role := board.Knight; role <= board.Queen; role++ {
		for rest := own & pos.ByRole(role); rest != 0; rest &= rest - 1 {
			a.pieces += worths[role]
			a.rest += mobility[role] * Score((board.Attacks(board.Piece{Role: role}, rest.First(), occupied) &^ own).Count())
		}
	}
	for rest := own & pawns; rest != 0; rest &= rest - 1 {
		a.weighPawn(pos, side, rest.First())
	}
	nearest := Score(7)
	for rest := other & pawns; rest != 0; rest &= rest - 1 {
		nearest = min(nearest, steps(king, rest.First()))
	}
	if other&pawns != 0 {
		a.rest += 24 - 8*nearest
	}
	a.rest -= 3 * (steps(king, board.D4) + steps(king, board.E5))
	return a
}

func (a *army) weighPawn(pos *board.Position, side board.Color, pawn board.Square) {
	other, rank := side.Other(), pawn.Rank()
	if side == board.Black {
		rank = 7 - rank
	}
	a.rest += worths[board.Pawn]
	if front[side&1][pawn&63]&pos.Pieces(other, board.Pawn) != 0 {
		a.rest += advanced[rank&7]
		return
	}
	stop := slice.Ahead(side, pawn.Bitboard()).First()
	bonus := passer[rank&7] + Score(max(rank-1, 0))*(5*min(steps(pos.King(other), stop), 5)-3*steps(pos.King(side), stop))
	if pos.ByColor(other).Has(stop) {
		bonus = bonus * 2 / 3
	}
	if board.KingAttacks(pawn)&pos.Pieces(side, board.Pawn) != 0 {
		bonus += 8 * Score(rank)
	}
	a.rest, a.passers = a.rest+max(bonus, 0), a.passers+max(bonus, 0)

	path := front[side&1][pawn&63] & (board.FileA << pawn.File())
	if slice.PiecesOf(pos)&pos.ByColor(other) != 0 || path&pos.Occupied() != 0 {
		return
	}
	moves, wait := min(7-rank, 5), 0
	if pos.Turn() != side {
		wait = 1
	}
	goal := (path & slice.Rank(side, 8)).First()
	if int(steps(pos.King(other), goal)) > moves+wait || path&^board.KingAttacks(pos.King(side)) == 0 {
		a.promotes = min(a.promotes, 2*moves+wait)
	}
}
