package board

import (
	"errors"
	"fmt"
)

// ErrIllegalPosition is wrapped by every error of [Setup.Validate].
var ErrIllegalPosition = errors.New("illegal position")

// Setup is an arrangement of men that need not be legal. The zero Setup is an empty board
// for standard chess with White to move.
type Setup struct {
	men
	Variant Variant
	Turn    Color
	// Castling holds the corners whose rooks may still castle.
	Castling Bitboard
	// EnPassant is the square that a pawn has just passed over. Both NoSquare and the zero
	// value mean none.
	EnPassant Square
	// HalfmoveClock counts the plies since the last capture or pawn move.
	HalfmoveClock int
	// MoveNumber is the number of the next move; 0 is taken as 1.
	MoveNumber int
}

// Put places a man on s, in place of any that stood there.
func (s *Setup) Put(square Square, p Piece) {
	s.Remove(square)
	s.byColor[p.Color] |= square.Bitboard()
	s.byRole[p.Role] |= square.Bitboard()
}

// Remove empties a square.
func (s *Setup) Remove(square Square) { s.clear(square.Bitboard()) }

// maxClock bounds both counters, far above any game that the rules allow.
const maxClock = 1<<16 - 1

// Validate returns the setup as a Position, or an error that says what is illegal about it.
// An en passant square on which no capture is legal is dropped. Whether the position can be
// reached from the start is not examined. In Atomic the side to move may have lost its king.
func (s *Setup) Validate() (Position, error) {
	p := Position{
		men: s.men, variant: s.Variant, turn: s.Turn, enPassant: NoSquare,
		halfmoves: uint16(s.HalfmoveClock), moveNumber: uint16(max(s.MoveNumber, 1)),
	}
	for _, check := range [...]func(*Setup) error{(*Setup).checkMen, (*Setup).checkCastling, (*Setup).checkEnPassant, (*Setup).checkClocks} {
		if err := check(s); err != nil {
			return Position{}, fmt.Errorf("%w: %w", ErrIllegalPosition, err)
		}
	}
	if p.checkersOf(p.turn.Other()) != 0 {
		return Position{}, fmt.Errorf("%w: %v is in check but it is %v's move", ErrIllegalPosition, p.turn.Other(), p.turn)
	}
	p.castling = rightsOf(s.Castling)
	if s.hasEnPassant() {
		p.offerEnPassant(s.EnPassant)
	}
	return p, nil
}

func (s *Setup) hasEnPassant() bool { return s.EnPassant != A1 && s.EnPassant < NoSquare }

func (s *Setup) checkMen() error {
	for c := White; c <= Black; c++ {
		kings, pawns := s.Pieces(c, King).Count(), s.Pieces(c, Pawn).Count()
		exploded := s.Variant == Atomic && c == s.Turn
		switch {
		case kings == 0 && !exploded:
			return fmt.Errorf("%v has no king", c)
		case kings > 1:
			return fmt.Errorf("%v has %d kings", c, kings)
		case pawns > 8:
			return fmt.Errorf("%v has %d pawns", c, pawns)
		case s.byColor[c].Count() > 16:
			return fmt.Errorf("%v has %d men", c, s.byColor[c].Count())
		}
	}
	if stranded := s.byRole[Pawn] & (Rank1 | Rank8); stranded != 0 {
		return fmt.Errorf("a pawn stands on %v, on a back rank", stranded.First())
	}
	if s.Variant == Standard && KingAttacks(s.King(White)).Has(s.King(Black)) {
		return errors.New("the kings stand next to each other")
	}
	return nil
}

func (s *Setup) checkCastling() error {
	for rook := range s.Castling.Squares() {
		if err := s.checkRight(rook); err != nil {
			return err
		}
	}
	return nil
}

// checkRight says why the rook on that square cannot have the right to castle, or returns nil.
func (s *Setup) checkRight(rook Square) error {
	if !corners.Has(rook) {
		return fmt.Errorf("no rook castles from %v", rook)
	}
	c, king := Color(rook>>5), rook&56|E1
	if s.King(c) != king || !s.Pieces(c, Rook).Has(rook) {
		return fmt.Errorf("%v's castling right needs the king on %v and a rook on %v", c, king, rook)
	}
	return nil
}

func (s *Setup) checkEnPassant() error {
	if !s.hasEnPassant() {
		return nil
	}
	passed, ahead := s.EnPassant, s.Turn.forward()
	if passed.Rank() != 5-3*int(s.Turn) || !s.Pieces(s.Turn.Other(), Pawn).Has(passed-ahead) ||
		s.Occupied()&(passed.bit()|(passed+ahead).bit()) != 0 {
		return fmt.Errorf("no %v can just have passed over the en passant square %v", Piece{s.Turn.Other(), Pawn}, passed)
	}
	return nil
}

func (s *Setup) checkClocks() error {
	if min(s.HalfmoveClock, s.MoveNumber) < 0 || max(s.HalfmoveClock, s.MoveNumber) > maxClock {
		return fmt.Errorf("the halfmove clock and the move number must be from 0 to %d", maxClock)
	}
	return nil
}
