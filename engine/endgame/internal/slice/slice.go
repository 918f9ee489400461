// Package slice cuts an endgame into slices: sets of positions that share their
// pawns and their kinds of piece. Pawn moves and captures leave a slice for
// good, so slices form a graph without cycles.
//
// The solver asks only whether White wins. Black's question is the same one on
// a flipped board.
package slice

import (
	"strings"

	"chesslab/engine/board"
)

const (
	// MaxPieces is the most pieces that move in one slice, besides the kings.
	MaxPieces = 4
	// FreePieces is the most with which its table fits if none is confined.
	FreePieces = 3
)

// A Piece is a knight, bishop, rook or queen. A bishop may be tied to squares
// of one colour. Pieces sort by role, and the zero Piece is none.
type Piece uint8

const (
	onLight Piece = 1 << iota
	onDark
	black
	roleShift = iota
)

// pieceOn is the Piece that stands on a square.
func pieceOn(square board.Square, p board.Piece) Piece {
	piece := Piece(p.Role)<<roleShift | Piece(p.Color)*black
	switch {
	case p.Role != board.Bishop:
		return piece
	case board.LightSquares.Has(square):
		return piece | onLight
	}
	return piece | onDark
}

// Color is the piece's side.
func (p Piece) Color() board.Color { return board.Color(p & black / black) }

// Role is the piece's kind.
func (p Piece) Role() board.Role { return board.Role(p >> roleShift) }

// Man is the piece as the board knows it.
func (p Piece) Man() board.Piece { return board.Piece{Color: p.Color(), Role: p.Role()} }

// Squares is where the piece can ever stand.
func (p Piece) Squares() board.Bitboard {
	switch {
	case p&onLight != 0:
		return board.LightSquares
	case p&onDark != 0:
		return ^board.LightSquares
	}
	return ^board.Bitboard(0)
}

// Span says which positions a slice holds.
type Span uint8

const (
	// Whole slices have either side to move.
	Whole Span = iota
	// Hurried slices have the prover to move, and it may only leave the slice.
	Hurried
	// Passing slices have one side to move, which may take en passant.
	Passing
)

// A Slice is all positions with given pawns and pieces.
//
// Past the horizon a promoted piece does not move. The prover is the side whose
// claim is being shown, White's to win or Black's to hold, and whatever is left
// out counts against it. Its new piece is a queen. Its opponent's is wild: any
// of the four, whichever suits the opponent at each turn.
type Slice struct {
	Pawns  [2]board.Bitboard
	Queen  board.Bitboard // the prover's frozen queen, if any
	Wild   board.Bitboard // the opponent's frozen pieces
	Pieces [MaxPieces]Piece
	Prover board.Color // White wherever it makes no difference
	Span   Span
	Passed board.Square // the en passant square of a Passing slice
	// Thawed is set if a queen of the prover's moves and can yet be clear: it was frozen
	// before, or has been left level with a wild piece.
	Thawed bool
}

// IsValid reports whether the fields, which may have been read from a file, are within their ranges.
func (s *Slice) IsValid() bool {
	for _, p := range s.Pieces {
		if p != 0 && (p.Role() < board.Knight || p.Role() > board.Queen) {
			return false
		}
	}
	pawns := s.Pawns[board.White] | s.Pawns[board.Black]
	return s.Prover <= board.Black && s.Span <= Passing && s.Passed < board.NoSquare && s.Queen.Count() <= 1 &&
		pawns&(board.Rank1|board.Rank8) == 0 && (!s.Thawed || s.MovingQueen() != Nobody)
}

// Count is the number of pieces that move.
func (s *Slice) Count() int {
	n := 0
	for n < MaxPieces && s.Pieces[n] != 0 {
		n++
	}
	return n
}

// CountOf is the number of one side's pieces that move.
func (s *Slice) CountOf(side board.Color) (n int) {
	for _, p := range s.Pieces[:s.Count()] {
		if p.Color() == side {
			n++
		}
	}
	return n
}

// MovingQueen is the prover's first queen that moves, or Nobody.
func (s *Slice) MovingQueen() Man {
	for i, p := range s.Pieces[:s.Count()] {
		if p.Man() == (board.Piece{Color: s.Prover, Role: board.Queen}) {
			return Man(i)
		}
	}
	return Nobody
}

// PastHorizon reports whether the prover has a queen that can be clear.
func (s *Slice) PastHorizon() bool { return s.Queen != 0 || s.Thawed }

// Frozen is where one side's frozen pieces stand.
func (s *Slice) Frozen(side board.Color) board.Bitboard {
	if side == s.Prover {
		return s.Queen
	}
	return s.Wild
}

// Fixed is where the pawns and frozen pieces stand.
func (s *Slice) Fixed() board.Bitboard {
	return s.Pawns[board.White] | s.Pawns[board.Black] | s.Queen | s.Wild
}

// Moves reports whether the slice has positions with that side to move.
func (s *Slice) Moves(side board.Color) bool {
	switch s.Span {
	case Hurried:
		return side == s.Prover
	case Passing:
		return (s.Passed.Rank() == 5) == (side == board.White)
	}
	return true
}

// Hopeless reports whether White has a bare king.
func (s *Slice) Hopeless() bool {
	return s.Pawns[board.White]|s.Frozen(board.White) == 0 && s.CountOf(board.White) == 0
}

// Worth is material in pawns.
type Worth int

// WorthOf is the usual worth of a role.
func WorthOf(role board.Role) Worth { return Worth(role.Worth()) }

// PieceWorth is the worth of one side's pieces. A frozen one counts as a queen.
func (s *Slice) PieceWorth(side board.Color) Worth {
	worth := Worth(s.Frozen(side).Count()) * WorthOf(board.Queen)
	for _, p := range s.Pieces[:s.Count()] {
		if p.Color() == side {
			worth += WorthOf(p.Role())
		}
	}
	return worth
}

// Lead is how far one side is ahead in pieces and pawns.
func (s *Slice) Lead(side board.Color) Worth {
	pawns := s.Pawns[side].Count() - s.Pawns[side.Other()].Count()
	return s.PieceWorth(side) - s.PieceWorth(side.Other()) + Worth(pawns)
}

// Material counts the men by side and role, kings aside.
type Material [2][board.King]uint8

// Material counts the slice's men. A frozen piece counts as a queen.
func (s *Slice) Material() (m Material) {
	for side := board.White; side <= board.Black; side++ {
		m[side][board.Pawn], m[side][board.Queen] = uint8(s.Pawns[side].Count()), uint8(s.Frozen(side).Count())
	}
	for _, p := range s.Pieces[:s.Count()] {
		m[p.Color()][p.Role()]++
	}
	return m
}

// String returns a name such as "KRPvKR".
func (m Material) String() string {
	var names [2]string
	for side, counts := range m {
		for role, n := range counts {
			names[side] = strings.Repeat(string(board.Role(role).Letter()), int(n)) + names[side]
		}
	}
	return "K" + names[board.White] + "vK" + names[board.Black]
}

// PawnAttacks is the set of squares that one side's pawns attack.
func (s *Slice) PawnAttacks(side board.Color) board.Bitboard { return attacksOf(side, s.Pawns[side]) }

// attacksOf is the set of squares that some pawns of one side attack.
func attacksOf(side board.Color, pawns board.Bitboard) board.Bitboard {
	return Ahead(side, pawns&^board.FileA>>1|pawns&^board.FileH<<1)
}

// Front is the set of squares from which a pawn can stop one of the other side's.
func Front(side board.Color, pawn board.Square) (front board.Bitboard) {
	for ahead := board.PawnAttacks(side, pawn) | Ahead(side, pawn.Bitboard()); ahead != 0; ahead = Ahead(side, ahead) {
		front |= ahead
	}
	return front
}

// Ahead moves squares one rank up the board as a side sees it.
func Ahead(side board.Color, squares board.Bitboard) board.Bitboard {
	if side == board.White {
		return squares << 8
	}
	return squares >> 8
}

// Rank is a rank as a side counts it, from 1 to 8.
func Rank(side board.Color, n int) board.Bitboard {
	if side == board.Black {
		n = 9 - n
	}
	return board.Rank1 << (8 * (n - 1))
}

// Limits holds, by side and role, the squares that are barred. A piece
// or king may not stand on them, and a pawn that stands on one may not move.
type Limits [2][6]board.Bitboard

// Bind reports whether any of a side's men is limited.
func (l *Limits) Bind(side board.Color) bool { return l[side] != [6]board.Bitboard{} }

// Allow reports whether a legal move keeps within the limits.
func (l *Limits) Allow(pos *board.Position, move board.Move) bool {
	man, _ := pos.PieceAt(move.From)
	if man.Role == board.Pawn {
		barred := move.Promotion != board.NoPromotion && l[man.Color][move.Promotion].Has(move.To)
		return !barred && !l[man.Color][board.Pawn].Has(move.From)
	}
	return !l[man.Color][man.Role].Has(move.To)
}
