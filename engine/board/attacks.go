package board

import "math/bits"

// Sliding attacks use Hyperbola Quintessence, which needs 5 KiB of tables where magic
// bitboards need most of a megabyte and milliseconds to fill it.

// rays holds the lines through a square, less the square itself.
type rays struct {
	file, diagonal, antidiagonal Bitboard
	straight, slanted            Bitboard // a rook's and a bishop's attacks on an empty board
}

var (
	kingSteps, knightSteps [64]Bitboard
	pawnCaptures           [2][64]Bitboard
	raysFrom               [64]rays
	rankAttacks            [64][8]uint8 // by the six inner squares' occupancy, then by file
)

func init() {
	for s := range NoSquare {
		for _, d := range [...][2]int{{1, 0}, {1, 1}, {0, 1}, {-1, 1}} {
			kingSteps[s] |= step(s, d[0], d[1]) | step(s, -d[0], -d[1])
		}
		for _, d := range [...][2]int{{2, 1}, {1, 2}, {-1, 2}, {-2, 1}} {
			knightSteps[s] |= step(s, d[0], d[1]) | step(s, -d[0], -d[1])
		}
		pawnCaptures[White][s] = step(s, -1, 1) | step(s, 1, 1)
		pawnCaptures[Black][s] = step(s, -1, -1) | step(s, 1, -1)
		r := rays{file: line(s, 0, 1, 0), diagonal: line(s, 1, 1, 0), antidiagonal: line(s, -1, 1, 0)}
		r.straight = r.file | line(s, 1, 0, 0)
		r.slanted = r.diagonal | r.antidiagonal
		raysFrom[s] = r
	}
	for inner := range rankAttacks {
		for s := A1; s <= H1; s++ {
			rankAttacks[inner][s] = uint8(line(s, 1, 0, Bitboard(inner)<<1))
		}
	}
}

// step is the square at an offset from s, or the empty set off the board.
func step(s Square, files, ranks int) Bitboard {
	file, rank := s.File()+files, s.Rank()+ranks
	if (file|rank)&^7 != 0 {
		return 0
	}
	return SquareAt(file, rank).bit()
}

// line walks from s in a direction and its opposite, up to and including the first blockers.
func line(s Square, files, ranks int, occupied Bitboard) (reached Bitboard) {
	for _, sign := range [...]int{1, -1} {
		for n := sign; ; n += sign {
			next := step(s, n*files, n*ranks)
			reached |= next
			if next&^occupied == 0 {
				break
			}
		}
	}
	return reached
}

// KingAttacks is the set of squares next to s.
func KingAttacks(s Square) Bitboard { return kingSteps[s&63] }

// KnightAttacks is the set of squares a knight's move from s.
func KnightAttacks(s Square) Bitboard { return knightSteps[s&63] }

// PawnAttacks is the set of squares on which a pawn of that colour on s captures.
func PawnAttacks(c Color, s Square) Bitboard { return pawnCaptures[c&1][s&63] }

// BishopAttacks is what a bishop on s attacks, the first blocker of each ray included.
func BishopAttacks(s Square, occupied Bitboard) Bitboard {
	r := &raysFrom[s&63]
	return slide(s, occupied, r.diagonal) | slide(s, occupied, r.antidiagonal)
}

// RookAttacks is what a rook on s attacks, the first blocker of each ray included.
func RookAttacks(s Square, occupied Bitboard) Bitboard {
	shift := s & 56
	rank := Bitboard(rankAttacks[occupied>>shift>>1&63][s&7]) << shift
	return rank | slide(s, occupied, raysFrom[s&63].file)
}

// slide gives the attacks along a line that has at most one square a rank.
func slide(s Square, occupied, line Bitboard) Bitboard {
	up := uint64(occupied & line)
	down := bits.ReverseBytes64(up) - 1<<((s^56)&63)
	return Bitboard((up-1<<(s&63))^bits.ReverseBytes64(down)) & line
}

// Attacks is what a piece on s attacks.
func Attacks(p Piece, s Square, occupied Bitboard) Bitboard {
	switch p.Role {
	case Pawn:
		return PawnAttacks(p.Color, s)
	case Knight:
		return KnightAttacks(s)
	case Bishop:
		return BishopAttacks(s, occupied)
	case Rook:
		return RookAttacks(s, occupied)
	case Queen:
		return BishopAttacks(s, occupied) | RookAttacks(s, occupied)
	default:
		return KingAttacks(s)
	}
}

// Between is the set of squares strictly between a and b. It is empty unless they share a
// rank, file or diagonal.
func Between(a, b Square) Bitboard {
	from, to := &raysFrom[a&63], &raysFrom[b&63]
	span := (a.bit() - 1) ^ (b.bit() - 1)
	switch {
	case from.straight&b.bit() != 0:
		return from.straight & to.straight & span
	case from.slanted&b.bit() != 0:
		return from.slanted & to.slanted & span
	}
	return 0
}
