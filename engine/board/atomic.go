package board

// In Atomic a capture blows up the taker, and every man but the pawns round the square. A side
// whose king goes has lost, and kings that touch cannot be checked.

// blast is all that a capture removes.
func (p *Position) blast(from, to Square, victim Bitboard) Bitboard {
	return KingAttacks(to)&^p.byRole[Pawn] | victim | from.bit() | to.bit()
}

// survivesBlast reports whether a capture spares the mover's king, and leaves it out of check
// unless the other king goes.
func (p *Position) survivesBlast(king, from, to Square, victim Bitboard) bool {
	gone := p.blast(from, to, victim)
	if gone&p.byRole[King] != 0 {
		return gone&king.bit() == 0
	}
	return p.threats(king, p.turn, p.ByColor(p.turn.Other())&^gone, p.Occupied()&^gone) == 0
}
