package slice

import (
	"slices"

	"chesslab/engine/board"
)

// A Man is the mover or the victim of an exit: an index into [Slice.Pieces], or
// one of the constants.
type Man uint8

const (
	// King is the mover's king.
	King Man = MaxPieces + iota
	// Fixed is a pawn or a frozen piece.
	Fixed
	// Nobody is the victim of a move that takes nothing. As the mover it stands
	// for all the quiet moves of a Passing slice, which lead into the whole one.
	Nobody
)

// IsPiece reports whether m indexes [Slice.Pieces].
func (m Man) IsPiece() bool { return m < MaxPieces }

// An Origin says where a piece of the next slice stands: on a square, or, from
// NoSquare upwards, wherever a piece of this slice has come to stand.
type Origin uint8

// An Exit is a kind of move that leaves a slice.
type Exit struct {
	Side          board.Color
	Mover, Victim Man
	// From is set for a Fixed mover. To is NoSquare where a king or a piece
	// takes a piece wherever it stands.
	From, To board.Square
	Promotes bool
	// Glides is set for a move of the frozen queen that takes nothing. Only plans stored in version 1 have them.
	Glides bool
	// Otherwise is set if the move is that of the exit before, for the placements that its confined slice lacks.
	Otherwise bool
	Origins   [MaxPieces]Origin
}

// Captures reports whether the move takes a man.
func (e *Exit) Captures() bool { return e.Victim != Nobody }

// Zeroes reports whether the move is a capture or a pawn's.
func (e *Exit) Zeroes() bool { return e.Mover != Nobody && !e.Glides }

// Fits reports whether the exit, which may have been read from a file, names only men and squares that a slice has.
func (e *Exit) Fits(s *Slice) bool {
	has := func(m Man) bool { return int(m) < s.Count() || m >= King && m <= Nobody }
	onBoard := e.To < board.NoSquare || e.To == board.NoSquare && e.Victim.IsPiece()
	return e.Side <= board.Black && has(e.Mover) && has(e.Victim) && e.From < board.NoSquare && onBoard &&
		slices.Max(e.Origins[:]) < Origin(board.NoSquare)+MaxPieces
}

// Place gives the next slice's placement from this slice's, in which the mover
// already stands on its new square.
func (e *Exit) Place(at Placement) (next Placement) {
	for i, origin := range e.Origins {
		next[i] = board.Square(origin)
		if origin >= Origin(board.NoSquare) {
			next[i] = at[origin-Origin(board.NoSquare)]
		}
	}
	return next
}

// AppendExits appends the exits of one side, without origins and without the
// moves of wild pieces. A promotion stands for all four.
func (s *Slice) AppendExits(exits []Exit, side board.Color, limits *Limits) []Exit {
	if s.Span == Passing {
		exits = append(exits, Exit{Side: side, Mover: Nobody, Victim: Nobody})
	}
	exits = s.appendCaptures(exits, side)
	for from := range (s.Pawns[side] &^ limits[side][board.Pawn]).Squares() {
		exits = s.appendPawnMoves(exits, side, from)
	}
	if s.Queen != 0 && side == s.Prover {
		exits = s.appendQueenCaptures(exits, limits)
	}
	return exits
}

func (s *Slice) appendQueenCaptures(exits []Exit, limits *Limits) []Exit {
	side, from := s.Prover, s.Queen.First()
	squares := board.Attacks(board.Piece{Color: side, Role: board.Queen}, from, s.Fixed()) &^ s.Pawns[side] &^ limits[side][board.Queen]
	for to := range squares.Squares() {
		exit := Exit{Side: side, Mover: Fixed, Victim: Fixed, From: from, To: to}
		if s.Fixed().Has(to) {
			exits = append(exits, exit)
			continue
		}
		for victim, p := range s.Pieces[:s.Count()] {
			if exit.Victim = Man(victim); p.Color() != side && p.Squares().Has(to) {
				exits = append(exits, exit)
			}
		}
	}
	return exits
}

func (s *Slice) appendCaptures(exits []Exit, side board.Color) []Exit {
	other := side.Other()
	prey := s.Pawns[other] | s.Frozen(other)
	add := func(mover Man, reach board.Bitboard) {
		for to := range (prey & reach).Squares() {
			exits = append(exits, Exit{Side: side, Mover: mover, Victim: Fixed, To: to})
		}
		for victim, p := range s.Pieces[:s.Count()] {
			if p.Color() == other && p.Squares()&reach != 0 {
				exits = append(exits, Exit{Side: side, Mover: mover, Victim: Man(victim), To: board.NoSquare})
			}
		}
	}
	add(King, ^s.PawnAttacks(other))
	for mover, p := range s.Pieces[:s.Count()] {
		if p.Color() == side {
			add(Man(mover), p.Squares())
		}
	}
	return exits
}

func (s *Slice) appendPawnMoves(exits []Exit, side board.Color, from board.Square) []Exit {
	add := func(to board.Square, victim Man) {
		exits = append(exits, Exit{Side: side, Mover: Fixed, Victim: victim, From: from, To: to, Promotes: Rank(side, 8).Has(to)})
	}
	other, free := side.Other(), ^s.Fixed()
	for to := range board.PawnAttacks(side, from).Squares() {
		if (s.Pawns[other] | s.Frozen(other)).Has(to) || s.Span == Passing && to == s.Passed {
			add(to, Fixed)
		}
		for victim, p := range s.Pieces[:s.Count()] {
			if p.Color() == other && (p.Squares() & free).Has(to) {
				add(to, Man(victim))
			}
		}
	}
	step := Ahead(side, from.Bitboard()) & free
	for to := range (step | Ahead(side, step&Rank(side, 3))&free).Squares() {
		add(to, Nobody)
	}
	return exits
}

// A Successor is the slice that an exit leads to, while it is being put together.
type Successor struct {
	Slice
	Origins [MaxPieces]Origin
}

// After plays an exit. A promoting pawn just leaves the board, and the caller
// adds what it becomes.
func (s *Slice) After(e Exit, prover board.Color) Successor {
	next := Successor{Slice: Slice{Pawns: s.Pawns, Queen: s.Queen, Wild: s.Wild, Prover: prover, Thawed: s.Thawed}}
	n := 0
	for i, p := range s.Pieces[:s.Count()] {
		if Man(i) != e.Victim {
			next.Pieces[n], next.Origins[n] = p, Origin(board.NoSquare)+Origin(i)
			n++
		}
	}
	other := e.Side.Other()
	if e.Victim == Fixed {
		taken := e.To.Bitboard()
		if s.Fixed()&taken == 0 {
			taken = Ahead(other, taken) // en passant
		}
		next.Pawns[other] &^= taken
		next.Queen &^= taken
		next.Wild &^= taken
	}
	if e.Mover != Fixed {
		return next
	}
	from, to := e.From.Bitboard(), e.To.Bitboard()
	switch {
	case s.Queen == from:
		next.Queen = to
	case e.Promotes:
		next.Pawns[e.Side] ^= from
	default:
		next.Pawns[e.Side] ^= from | to
		if passed := board.Between(e.From, e.To) & next.PawnAttacks(other); passed != 0 {
			next.Span, next.Passed = Passing, passed.First()
		}
	}
	return next
}

// Add puts a moving piece on a square. There must be room for it.
func (n *Successor) Add(p board.Piece, on board.Square) {
	piece, i := pieceOn(on, p), n.Count()
	for ; i > 0 && n.Pieces[i-1] > piece; i-- {
		n.Pieces[i], n.Origins[i] = n.Pieces[i-1], n.Origins[i-1]
	}
	n.Pieces[i], n.Origins[i] = piece, Origin(on)
}

// Thaw lets the frozen queen move. There must be room for it.
func (n *Successor) Thaw() {
	n.Add(board.Piece{Color: n.Prover, Role: board.Queen}, n.Queen.First())
	n.Queen, n.Thawed = 0, true
}

// Whole is the slice with either side to move that has the same men.
func (s Slice) Whole() Slice {
	s.Span, s.Passed = Whole, 0
	s.Normalize()
	return s
}

// Normalize drops the distinctions that make no difference, so that equal slices compare equal.
func (s *Slice) Normalize() {
	// Without pawns two pieces are soon solved to the end.
	if s.Thawed && (s.MovingQueen() == Nobody || s.Fixed() == 0 && s.Count() < FreePieces) {
		s.Thawed = false
	}
	if s.Queen|s.Wild == 0 && s.Span != Hurried && !s.Thawed {
		s.Prover = board.White
	}
	if s.Fixed() == 0 {
		// Symmetry mixes the two colours of square.
		for i := range s.Pieces {
			s.Pieces[i] &^= onLight | onDark
		}
	}
}
