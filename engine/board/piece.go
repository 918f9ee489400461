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

var worths = [...]int{1, 3, 3, 5, 9, 0}

// Worth is the role's classical worth in pawns. A king has none.
func (r Role) Worth() int { return worths[r] }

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

// NoPromotion is the Promotion of a move that does not promote. It is the zero Role.
const NoPromotion = Pawn

// Move is a move as UCI writes it. Castling is the king's two-square step, or in Chess960 its move
// onto its own rook. A drop in Crazyhouse has From equal to To, and the man as its Promotion.
// The zero Move is legal in no position.
type Move struct {
	From, To  Square
	Promotion Role
}

func (m Move) isDrop() bool { return m.From == m.To && m != Move{} }

// UCI returns the move in the form "e7e8q", or "N@f3" for a drop.
func (m Move) UCI() string {
	if m.isDrop() {
		return string(m.Promotion.Letter()) + "@" + m.To.String()
	}
	text := m.From.String() + m.To.String()
	if m.Promotion != NoPromotion {
		text += string(Piece{Black, m.Promotion}.Letter())
	}
	return text
}

// String is the same as UCI.
func (m Move) String() string { return m.UCI() }
