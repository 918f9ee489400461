package board

import "strings"

// Color is a side. It can index an array of two.
type Color uint8

// The two sides.
const (
	White Color = iota
	Black
)

// Other is the opposing side.
func (c Color) Other() Color { return c ^ 1 }

// String returns "White" or "Black".
func (c Color) String() string { return [...]string{"White", "Black"}[c&1] }

// forward is what a pawn's step adds to its square, modulo 256.
func (c Color) forward() Square { return 8 - Square(c)<<4 }

// homeRank is the side's back rank.
func (c Color) homeRank() Bitboard { return Rank1 << (56 * (c & 1)) }

// Role is a kind of man. It can index an array of six.
type Role uint8

// The roles, in rising order of worth.
const (
	Pawn Role = iota
	Knight
	Bishop
	Rook
	Queen
	King
)

const pieceLetters = "PNBRQKpnbrqk"

// Letter is the role's capital in English notation: one of PNBRQK.
func (r Role) Letter() byte { return pieceLetters[r] }

// String returns a name such as "knight".
func (r Role) String() string {
	return [...]string{"pawn", "knight", "bishop", "rook", "queen", "king"}[r]
}

// Piece is a man of one side.
type Piece struct {
	Color Color
	Role  Role
}

// ParsePiece reads a FEN letter: capitals are White's.
func ParsePiece(letter byte) (Piece, bool) {
	i := strings.IndexByte(pieceLetters, letter)
	if i < 0 {
		return Piece{}, false
	}
	return Piece{Color(i / 6), Role(i % 6)}, true
}

// Letter is the piece's FEN letter.
func (p Piece) Letter() byte { return pieceLetters[int(p.Color)*6+int(p.Role)] }

// String returns a name such as "white knight".
func (p Piece) String() string { return strings.ToLower(p.Color.String()) + " " + p.Role.String() }

// Variant is a set of rules.
type Variant uint8

// The supported rules.
const (
	Standard Variant = iota
	Atomic
)

// String returns "standard" or "atomic".
func (v Variant) String() string { return [...]string{"standard", "atomic"}[v] }

// NoPromotion is the Promotion of a move that does not promote. It is the zero Role.
const NoPromotion = Pawn

// Move is a move as UCI writes it. Castling is the king's two-square step.
// The zero Move is legal in no position.
type Move struct {
	From, To  Square
	Promotion Role
}

// UCI returns the move in the form "e7e8q".
func (m Move) UCI() string {
	text := m.From.String() + m.To.String()
	if m.Promotion != NoPromotion {
		text += string(Piece{Black, m.Promotion}.Letter())
	}
	return text
}

// String is the same as UCI.
func (m Move) String() string { return m.UCI() }
