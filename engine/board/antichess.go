package board

// In Antichess a capture must be made if there is one, the king is a man like any other, and
// a side that cannot move has won.
var antichess = rules{
	title: "Antichess", key: "antichess",
	start:     "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w - - 0 1",
	commoners: [2]bool{true, true},
	forbids: func(p Position, role Role, _, to Square) bool {
		return p.victim(role, to) == 0 && p.canCapture()
	},
	extraMoves: promotionsToKing,
	checkMen:   func(s *Setup) error { return s.checkArmies(White, Black) },
}

func (p *Position) canCapture() bool {
	return p.enPassant != NoSquare || p.attacked(p.turn, p.Occupied())&p.ByColor(p.turn.Other()) != 0
}

func promotionsToKing(p Position) (moves []Move) {
	for from := range p.Pieces(p.turn, Pawn).Squares() {
		for to := range (p.pawnTargets(from) & backRanks).Squares() {
			if p.legal(Pawn, from, to) {
				moves = append(moves, Move{from, to, King})
			}
		}
	}
	return moves
}
