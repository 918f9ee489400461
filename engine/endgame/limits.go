package endgame

import (
	"errors"
	"fmt"
	"strings"

	"chesslab/engine/board"
)

// ParseLimit reads a limit such as "c4:a1-d4,e5", which keeps the man on c4 inside the
// rectangle from a1 to d4 or on e5. A square alone, "a3", freezes the man on it.
// The square that a man stands on is always allowed.
func ParseLimit(text string) (Limit, error) {
	name, list, _ := strings.Cut(strings.ToLower(strings.TrimSpace(text)), ":")
	man, err := parseSquare(name)
	if err != nil {
		return Limit{}, err
	}
	limit := Limit{Man: man, Squares: man.Bitboard()}
	for _, part := range strings.FieldsFunc(list, func(r rune) bool { return r == ',' || r == ' ' }) {
		first, last, isRange := strings.Cut(part, "-")
		if !isRange {
			last = first
		}
		from, err := parseSquare(first)
		if err != nil {
			return Limit{}, err
		}
		to, err := parseSquare(last)
		if err != nil {
			return Limit{}, err
		}
		limit.Squares |= Rectangle(from, to)
	}
	return limit, nil
}

func parseSquare(name string) (board.Square, error) {
	square, ok := board.ParseSquare(name)
	if !ok {
		return 0, fmt.Errorf("%.20q is not a square", name)
	}
	return square, nil
}

// Rectangle is the set of squares that has a and b as opposite corners.
func Rectangle(a, b board.Square) board.Bitboard {
	var squares board.Bitboard
	for file := min(a.File(), b.File()); file <= max(a.File(), b.File()); file++ {
		for rank := min(a.Rank(), b.Rank()); rank <= max(a.Rank(), b.Rank()); rank++ {
			squares |= board.SquareAt(file, rank).Bitboard()
		}
	}
	return squares
}

// CheckLimits reports a limit that does not fit the position.
func CheckLimits(p board.Position, limits []Limit) error {
	var seen board.Bitboard
	for _, limit := range limits {
		man, found := p.PieceAt(limit.Man)
		switch {
		case !found:
			return fmt.Errorf("there is no man on %v to limit", limit.Man)
		case seen.Has(limit.Man):
			return fmt.Errorf("the %v on %v has two limits", man, limit.Man)
		case man.Role == board.Pawn && limit.Squares != limit.Man.Bitboard():
			return errors.New("a pawn can be frozen, but not confined to several squares")
		}
		seen |= limit.Man.Bitboard()
	}
	return nil
}

// Allows reports whether a move keeps to the limits. As in the solver, a limit on a piece binds
// all pieces of its colour and kind, which share their squares.
func Allows(limits []Limit, p board.Position, move board.Move) bool {
	mover, _ := p.PieceAt(move.From)
	var squares board.Bitboard
	for _, limit := range limits {
		switch man, _ := p.PieceAt(limit.Man); {
		case mover.Role == board.Pawn && limit.Man == move.From:
			return false
		case mover.Role != board.Pawn && man == mover:
			squares |= limit.Squares | p.Pieces(man.Color, man.Role)
		}
	}
	return squares == 0 || squares.Has(move.To)
}

// FollowLimits returns the limits as they stand after a move. A limit goes with its man,
// and lapses if the man is taken or breaks it.
func FollowLimits(limits []Limit, before board.Position, move board.Move) []Limit {
	after := before.Play(move)
	var kept []Limit
	for _, limit := range limits {
		man, _ := before.PieceAt(limit.Man)
		if limit.Man == move.From {
			limit.Man = move.To
		}
		if now, found := after.PieceAt(limit.Man); found && now == man && limit.Squares.Has(limit.Man) {
			kept = append(kept, limit)
		}
	}
	return kept
}

// DescribeLimit says what a limit does, as in "the white pawn on a3 is frozen".
func DescribeLimit(p board.Position, limit Limit) string {
	man, _ := p.PieceAt(limit.Man)
	if n := limit.Squares.Count(); n > 1 {
		return fmt.Sprintf("the %v on %v keeps to %d squares", man, limit.Man, n)
	}
	return fmt.Sprintf("the %v on %v is frozen", man, limit.Man)
}
