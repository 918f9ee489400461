package search

import "chesslab/engine/board"

var worth = [6]Score{board.Pawn: 100, board.Knight: 310, board.Bishop: 320, board.Rook: 500, board.Queen: 950}

// advance is a pawn's bonus by the ranks that it has come.
var advance = [8]Score{0, 0, 5, 15, 35, 70, 130}

// evaluate scores a position by material and pawn advance. The side that is well ahead also
// gains by trading pieces, and by driving the other king to the edge and following it there.
func evaluate(p *board.Position) Score {
	us := p.Turn()
	lead := material(p, us) - material(p, us.Other())
	switch {
	case lead >= worth[board.Knight]:
		return lead + pressure(p, us)
	case lead <= -worth[board.Knight]:
		return lead - pressure(p, us.Other())
	}
	return lead + 6*(offCentre(p.King(us.Other()))-offCentre(p.King(us)))
}

func material(p *board.Position, c board.Color) Score {
	var sum Score
	for role := board.Pawn; role < board.King; role++ {
		sum += worth[role] * Score(p.Pieces(c, role).Count())
	}
	for pawn := range p.Pieces(c, board.Pawn).Squares() {
		sum += advance[pawn.Rank()^7*int(c)]
	}
	return sum
}

func pressure(p *board.Position, winner board.Color) Score {
	ours, theirs := p.King(winner), p.King(winner.Other())
	gap := distance(ours.File(), theirs.File()) + distance(ours.Rank(), theirs.Rank())
	return 16*offCentre(theirs) + 6*(14-gap) + max(300-material(p, winner.Other())/4, 0)
}

// offCentre is 0 on the four central squares and 6 in a corner.
func offCentre(s board.Square) Score {
	return (distance(2*s.File(), 7) + distance(2*s.Rank(), 7) - 2) / 2
}

func distance(a, b int) Score { return Score(max(a-b, b-a)) }

// gain is the material that a move wins at once.
func gain(p *board.Position, m board.Move) Score {
	var sum Score
	if m.Promotion == board.Queen {
		sum = worth[board.Queen] - worth[board.Pawn]
	}
	if p.IsCapture(m) {
		victim, _ := p.PieceAt(m.To) // en passant finds the zero Piece, a pawn
		sum += worth[victim.Role]
	}
	return sum
}
