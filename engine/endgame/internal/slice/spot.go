package slice

import (
	"math/bits"

	"chesslab/engine/board"
)

// A Spot is one position of a slice.
type Spot struct {
	Slice Slice
	At    Placement
	Kings [2]board.Square
	Turn  board.Color
}

// Flip swaps the colours and mirrors the ranks.
func Flip(pos *board.Position) board.Position {
	setup := board.Setup{Turn: pos.Turn().Other(), HalfmoveClock: pos.HalfmoveClock(), MoveNumber: pos.MoveNumber()}
	if pos.EnPassant() != board.NoSquare {
		setup.EnPassant = pos.EnPassant() ^ 56
	}
	for square := range pos.Occupied().Squares() {
		man, _ := pos.PieceAt(square)
		setup.Put(square^56, board.Piece{Color: man.Color.Other(), Role: man.Role})
	}
	return legal(&setup)
}

// Flip gives the limits for a flipped board.
func (l *Limits) Flip() (flipped Limits) {
	for side := range l {
		for role, squares := range l[side] {
			flipped[1-side][role] = board.Bitboard(bits.ReverseBytes64(uint64(squares)))
		}
	}
	return flipped
}

// PiecesOf is where the knights, bishops, rooks and queens stand.
func PiecesOf(pos *board.Position) board.Bitboard {
	return pos.Occupied() &^ pos.ByRole(board.Pawn) &^ pos.ByRole(board.King)
}

// Spots lists the slices that may hold a position, those with the fewest frozen
// pieces first. Any queen of the prover's may be frozen or thawed, and a piece of
// its opponent's on the last rank may be frozen.
func Spots(pos *board.Position, prover board.Color) []Spot {
	queens := pos.Pieces(prover, board.Queen)
	wild := PiecesOf(pos) & pos.ByColor(prover.Other()) & Rank(prover.Other(), 8)
	var spots []Spot
	// This walks all subsets, starting from the empty one.
	for frozen := board.Bitboard(0); ; {
		if (frozen&queens).Count() <= 1 && (PiecesOf(pos)&^frozen).Count() <= MaxPieces {
			spots = append(spots, SpotOf(pos, prover, frozen, false))
			if thawed := SpotOf(pos, prover, frozen, true); thawed.Slice.Thawed {
				spots = append(spots, thawed)
			}
		}
		if frozen = (frozen - (queens | wild)) & (queens | wild); frozen == 0 {
			return spots
		}
	}
}

// SpotOf places a position in the slice with the given pieces frozen. No more than [MaxPieces] may be left.
func SpotOf(pos *board.Position, prover board.Color, frozen board.Bitboard, thawed bool) Spot {
	next := Successor{Slice: Slice{
		Pawns:  [2]board.Bitboard{pos.Pieces(board.White, board.Pawn), pos.Pieces(board.Black, board.Pawn)},
		Queen:  frozen & pos.ByColor(prover),
		Wild:   frozen &^ pos.ByColor(prover),
		Prover: prover,
		Thawed: thawed,
	}}
	for square := range (PiecesOf(pos) &^ frozen).Squares() {
		man, _ := pos.PieceAt(square)
		next.Add(man, square)
	}
	if pos.EnPassant() != board.NoSquare {
		next.Span, next.Passed = Passing, pos.EnPassant()
	}
	next.Normalize()
	spot := Spot{Slice: next.Slice, Kings: [2]board.Square{pos.King(board.White), pos.King(board.Black)}, Turn: pos.Turn()}
	for i, origin := range next.Origins {
		spot.At[i] = board.Square(origin)
	}
	return spot
}

// Setup puts the spot's men on a board, frozen pieces as queens.
func (s *Spot) Setup() board.Setup {
	setup := board.Setup{Turn: s.Turn, EnPassant: s.Slice.Passed}
	for side := board.White; side <= board.Black; side++ {
		setup.Put(s.Kings[side], board.Piece{Color: side, Role: board.King})
		for square := range s.Slice.Pawns[side].Squares() {
			setup.Put(square, board.Piece{Color: side, Role: board.Pawn})
		}
		for square := range s.Slice.Frozen(side).Squares() {
			setup.Put(square, board.Piece{Color: side, Role: board.Queen})
		}
	}
	for i, p := range s.Slice.Pieces[:s.Slice.Count()] {
		setup.Put(s.At[i], p.Man())
	}
	return setup
}

// Within reports whether the kings keep to the limits. [Layout.Row] checks the pieces.
func (s *Spot) Within(limits *Limits) bool {
	return !limits[board.White][board.King].Has(s.Kings[board.White]) && !limits[board.Black][board.King].Has(s.Kings[board.Black])
}

func legal(setup *board.Setup) board.Position {
	pos, err := setup.Validate()
	if err != nil {
		panic("slice: " + err.Error())
	}
	return pos
}
