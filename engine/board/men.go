package board

// men is where the men stand.
type men struct {
	byColor [2]Bitboard
	byRole  [6]Bitboard
}

// Occupied is the set of squares with a man on them.
func (m *men) Occupied() Bitboard { return m.byColor[White] | m.byColor[Black] }

// ByColor is the set of one side's men.
func (m *men) ByColor(c Color) Bitboard { return m.byColor[c&1] }

// ByRole is the set of both sides' men of one role.
func (m *men) ByRole(r Role) Bitboard { return m.byRole[r] }

// Pieces is the set of one side's men of one role.
func (m *men) Pieces(c Color, r Role) Bitboard { return m.byColor[c&1] & m.byRole[r] }

// King is the square of a side's king, or NoSquare if it has none.
func (m *men) King(c Color) Square { return m.Pieces(c, King).First() }

// PieceAt returns the man on s, if there is one.
func (m *men) PieceAt(s Square) (Piece, bool) {
	if !m.Occupied().Has(s) {
		return Piece{}, false
	}
	return Piece{Color(m.byColor[Black] >> s & 1), m.roleAt(s)}, true
}

// roleAt is the role of the man on s, which must be occupied.
func (m *men) roleAt(s Square) Role {
	role := Pawn
	for role < King && m.byRole[role]&s.bit() == 0 {
		role++
	}
	return role
}

// put places a man on an empty square.
func (m *men) put(s Square, p Piece) {
	m.byColor[p.Color] |= s.Bitboard()
	m.byRole[p.Role] |= s.Bitboard()
}

func (m *men) clear(squares Bitboard) {
	keep := ^squares
	m.byColor[White] &= keep
	m.byColor[Black] &= keep
	for r := range m.byRole {
		m.byRole[r] &= keep
	}
}
