package slice

import "chesslab/engine/board"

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
	Origins  [MaxPieces]Origin
}

// Captures reports whether the move takes a man.
func (e *Exit) Captures() bool { return e.Victim != Nobody }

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

// AppendExits appends every exit of one side, without origins. A promotion
// stands for all four. Of the frozen pieces' moves it lists only the queen's
// captures of a wild piece, or of a pawn about to promote.
func (s *Slice) AppendExits(exits []Exit, side board.Color, limits *Limits) []Exit {
	if s.Span == Passing {
		exits = append(exits, Exit{Side: side, Mover: Nobody, Victim: Nobody})
	}
	exits = s.appendCaptures(exits, side)
	for from := range (s.Pawns[side] &^ limits[side][board.Pawn]).Squares() {
		exits = s.appendPawnMoves(exits, side, from)
	}
	if side == s.Prover && s.Queen != 0 {
		from, other := s.Queen.First(), side.Other()
		reach := board.Attacks(board.Piece{Color: side, Role: board.Queen}, from, s.Fixed())
		for to := range (reach & (s.Wild | s.Pawns[other]&Rank(other, 7))).Squares() {
			exits = append(exits, Exit{Side: side, Mover: Fixed, Victim: Fixed, From: from, To: to})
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
	next := Successor{Slice: Slice{Pawns: s.Pawns, Queen: s.Queen, Wild: s.Wild, Prover: prover}}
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
	piece, i := PieceOn(on, p), n.Count()
	for ; i > 0 && n.Pieces[i-1] > piece; i-- {
		n.Pieces[i], n.Origins[i] = n.Pieces[i-1], n.Origins[i-1]
	}
	n.Pieces[i], n.Origins[i] = piece, Origin(on)
}

// Thaw lets the frozen queen move. There must be room for it.
func (n *Successor) Thaw() {
	n.Add(board.Piece{Color: n.Prover, Role: board.Queen}, n.Queen.First())
	n.Queen = 0
}

// WithFrozen turns a moving queen of the prover's into a frozen one.
func (n Successor) WithFrozen(queen Man, on board.Square) Successor {
	copy(n.Pieces[queen:], n.Pieces[queen+1:])
	copy(n.Origins[queen:], n.Origins[queen+1:])
	n.Pieces[MaxPieces-1], n.Origins[MaxPieces-1], n.Queen = 0, 0, on.Bitboard()
	return n
}

// Normalize drops the distinctions that make no difference, so that equal slices compare equal.
func (s *Slice) Normalize() {
	if s.Queen|s.Wild == 0 && s.Span != Hurried {
		s.Prover = board.White
	}
	if s.Fixed() == 0 {
		// Symmetry mixes the two colours of square.
		for i := range s.Pieces {
			s.Pieces[i] &^= onLight | onDark
		}
	}
}
