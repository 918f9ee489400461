package eval

import "chesslab/engine/board"

// pawns scores a side's pawn structure, and notes its passed pawns.
func (e *evaluation) pawns(side board.Color) {
	pos, w, other := e.pos, &Current, side.Other()&1
	side &= 1
	own, others := pos.Pieces(side, board.Pawn), pos.Pieces(other, board.Pawn)
	connected := e.attacks[side][board.Pawn] | beside(own)
	for rest := own; rest != 0; rest &= rest - 1 {
		pawn := rest.First() & 63
		rank, span, file := min(rankOf(side, pawn), 6), frontSpan[side][pawn], frontFile[side][pawn]
		e.place(side, board.Pawn, pawn)
		neighbours := own & beside(board.FileA<<pawn.File())
		helpers := neighbours &^ span
		switch {
		case connected.Has(pawn):
			e.add(side, &w.Connected[rank], 1)
		case neighbours == 0:
			e.add(side, &w.Isolated, 1)
		case helpers == 0:
			e.add(side, &w.Backward, 1)
		}
		switch {
		case file&own != 0:
			e.add(side, &w.Doubled, 1)
		case span&others == 0:
			e.passers[side] |= pawn.Bitboard()
		case file&others == 0 && helpers.Count() >= (span&others).Count():
			e.add(side, &w.Candidate[rank], 1)
		}
	}
}

// never is the ply at which a pawn that can be stopped promotes.
const never = 99

// passedPawns scores a side's passed pawns, and returns the ply at which one is sure to promote.
func (e *evaluation) passedPawns(side board.Color) (promotes int) {
	pos, w, other := e.pos, &Current, side.Other()&1
	side &= 1
	promotes = never
	if e.passers[side] == 0 {
		return promotes
	}
	stopper := board.Queen
	for stopper > board.Pawn && pos.Pieces(other, stopper) == 0 {
		stopper--
	}
	occupied, held := pos.Occupied(), e.all[other]&^e.attacks[side][board.King]&^e.attacks[side][board.Pawn]|pos.ByColor(other)
	for rest := e.passers[side]; rest != 0; rest &= rest - 1 {
		pawn := rest.First() & 63
		rank, path, stop := min(rankOf(side, pawn), 6), frontFile[side][pawn], ahead(side, pawn.Bitboard()).First()
		e.add(side, &w.Passer[stopper][rank], 1)
		e.add(side, &w.PasserFile[min(pawn.File(), 7-pawn.File())], 1)
		e.add(side, &w.PasserKing[0][rank], min(steps(pos.King(side), stop), 5))
		e.add(side, &w.PasserKing[1][rank], min(steps(pos.King(other), stop), 5))
		if board.KingAttacks(pawn)&beside(board.FileA<<pawn.File())&e.passers[side] != 0 {
			e.add(side, &w.PasserConnected[rank], 1)
		}
		behind := board.RookAttacks(pawn, occupied) & frontFile[other][pawn] & pos.ByRole(board.Rook)
		if behind != 0 {
			e.add(side, &w.PasserRookBehind[(behind&pos.ByColor(other)).Count()], 1)
		}
		switch {
		case occupied.Has(stop):
			e.add(side, &w.PasserPath[0][rank], 1)
		case held.Has(stop):
			e.add(side, &w.PasserPath[1][rank], 1)
		case held&path != 0 || behind&pos.ByColor(other) != 0:
			e.add(side, &w.PasserPath[2][rank], 1)
		default:
			e.add(side, &w.PasserPath[3][rank], 1)
		}

		if stopper != board.Pawn || path&occupied != 0 {
			continue
		}
		// The rule of the square, or a king that guards the whole way.
		moves, wait := min(7-rank, 5), int(side^pos.Turn())
		if steps(pos.King(other), queeningSquare(side, pawn)) > moves+wait || path&^e.attacks[side][board.King] == 0 {
			promotes = min(promotes, 2*moves+wait)
		}
	}
	if promotes != never {
		e.add(side, &w.Unstoppable[0], 1)
	}
	return promotes
}
