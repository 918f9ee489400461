package board

const corners = backRanks & (FileA | FileH)

// rights packs the castling corners into a byte: White's in bits 0 and 7 as on the board,
// Black's in bits 1 and 6.
type rights uint8

func rightsOf(rooks Bitboard) rights {
	rooks &= corners
	return rights(rooks | rooks>>55&0x02 | rooks>>57&0x40)
}

func (r rights) rooks() Bitboard {
	b := Bitboard(r)
	return b&0x81 | b&0x02<<55 | b&0x40<<57
}

// castlingRook gives the rook's move when the king castles to that square.
func castlingRook(kingTo Square) (from, to Square) {
	if kingTo.File() == G1.File() {
		return kingTo + 1, kingTo - 1
	}
	return kingTo - 2, kingTo + 1
}

// castle returns the move that castles to the file of target, G1 or C1, and whether it is legal.
func (p *Position) castle(target Square) (Move, bool) {
	home := Square(p.turn) * 56
	m := Move{From: home | E1, To: home | target}
	rookFrom, rookTo := castlingRook(m.To)
	occupied, enemies := p.Occupied(), p.ByColor(p.turn.Other())
	if !p.Castling().Has(rookFrom) || Between(m.From, rookFrom)&occupied != 0 {
		return m, false
	}
	if p.variant.hasRules() && p.ending() != Ongoing {
		return m, false
	}
	occupied &^= m.From.bit()
	threats := p.threats(m.From, p.turn, enemies, occupied) | p.threats(rookTo, p.turn, enemies, occupied) |
		p.threats(m.To, p.turn, enemies, occupied^rookFrom.bit()^rookTo.bit())
	return m, threats == 0
}

// isCastling reports whether a king's move is castling, in any variant but Chess960.
func isCastling(m Move) bool { return m.To-m.From == 2 || m.From-m.To == 2 }

// castles reports whether the legal move m, of a man of that role, is castling.
func (p *Position) castles(role Role, m Move) bool {
	return role == King && (isCastling(m) || p.ByColor(p.turn).Has(m.To))
}
