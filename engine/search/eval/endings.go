package eval

import "chesslab/engine/board"

// An ending is a class of material, as the side that leads sees it.
type ending uint8

const (
	pawnEnding ending = iota
	oppositeBishops
	oppositeBishopsAndMore
	minorEnding
	rookEnding
	queenEnding
	levelPieces
	fewerPieces
	exchangeUp
	pieceUp
	rookUp // or more
	endings
)

// force is a side's pieces, counted in pawns.
func force(pos *board.Position, side board.Color) int {
	minors := pos.Pieces(side, board.Knight) | pos.Pieces(side, board.Bishop)
	return 3*minors.Count() + 5*pos.Pieces(side, board.Rook).Count() + 9*pos.Pieces(side, board.Queen).Count()
}

func classify(pos *board.Position, own, others int) ending {
	white, black := pos.Pieces(board.White, board.Bishop), pos.Pieces(board.Black, board.Bishop)
	opposite := white.Count() == 1 && black.Count() == 1 && ((white|black)&board.LightSquares).Count() == 1
	switch lead := own - others; {
	case lead >= 4:
		return rookUp
	case lead == 3:
		return pieceUp
	case lead == 2:
		return exchangeUp
	case lead < -1:
		return fewerPieces
	case own == 0:
		return pawnEnding
	case opposite && own == 3:
		return oppositeBishops
	case opposite:
		return oppositeBishopsAndMore
	case own == 3:
		return minorEnding
	case own == 5 && others == 5:
		return rookEnding
	case own == 9 && pos.ByRole(board.Queen).Count() == 2:
		return queenEnding
	}
	return levelPieces
}

// factor says how much of its advantage a side can hope to use, out of [Whole].
func (e *evaluation) factor(leader board.Color) (factor int32) {
	pos, w := e.pos, &Current
	own, pawns, defender := force(pos, leader), pos.Pieces(leader, board.Pawn), pos.King(leader.Other())
	if cannotWin(pos, leader, own) {
		return 0
	}
	add := func(share *Share) {
		if factor += int32(*share); e.account != nil {
			e.account.Factors[leader] = append(e.account.Factors[leader], share)
		}
	}
	class := classify(pos, own, force(pos, leader.Other()))
	add(&w.Ending[class][min(pawns.Count(), 5)])
	const queenside = board.FileA * 0b111
	if pawns&queenside != 0 && pawns&(queenside<<5) != 0 {
		add(&w.BothWings[class])
	}
	for range min(e.passers[leader&1].Count(), 2) {
		add(&w.Passers[class])
	}
	if pawns != 0 && pawns&^frontSpan[leader.Other()&1][defender&63] == 0 {
		add(&w.KingInFront[class])
	}
	return max(factor, 1)
}

// cannotWin knows the draws that material does not show: a lone minor piece, two knights against
// a bare king, and rook's pawns whose corner the defender holds, alone or with the wrong bishop.
func cannotWin(pos *board.Position, side board.Color, force int) bool {
	pawns, bishops, knights := pos.Pieces(side, board.Pawn), pos.Pieces(side, board.Bishop), pos.Pieces(side, board.Knight)
	if pawns == 0 {
		return force <= 3 || force == 6 && knights.Count() == 2 && pos.ByColor(side.Other()).Count() == 1
	}
	if pawns&^board.FileA != 0 && pawns&^board.FileH != 0 {
		return false
	}
	corner := queeningSquare(side, pawns.First())
	return force == 3*bishops.Count() && bishops&colourOf(corner) == 0 && steps(pos.King(side.Other()), corner) <= 1
}

// mopUp leads the way to mate against a king without pawns: drive it to the edge, with bishop and
// knight to the bishop's corner, and follow it. Games that are won already teach a fit none of that.
func (e *evaluation) mopUp(leader board.Color) int32 {
	pos, other := e.pos, leader.Other()
	if pos.Pieces(other, board.Pawn) != 0 {
		return 0
	}
	own, others := force(pos, leader), force(pos, other)
	if own-others < 4 || cannotWin(pos, leader, own) {
		return 0
	}
	king := pos.King(other)
	file, rank := king.File(), king.Rank()
	bonus := 12*(max(3-file, file-4)+max(3-rank, rank-4)) + 14*(7-steps(king, pos.King(leader)))
	if bishops := pos.Pieces(leader, board.Bishop); own == 6 && bishops.Count() == 1 {
		if bishops&board.LightSquares != 0 {
			file = 7 - file
		}
		bonus += 50 * max(file+rank-7, 7-file-rank)
	}
	if others == 0 {
		bonus += 400 // so that trading down to it is welcome
	}
	return int32(bonus)
}
