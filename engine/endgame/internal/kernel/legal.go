package kernel

import (
	"chesslab/engine/board"
	"chesslab/engine/endgame/internal/rows"
	"chesslab/engine/endgame/internal/slice"
)

// between holds the squares strictly between two others, and beyond those that
// the second hides from the first.
var between, beyond = func() (between, beyond [64][64]board.Bitboard) {
	for a := range board.NoSquare {
		for b := range board.NoSquare {
			between[a][b] = board.Between(a, b)
			for hiding := range between[a][b].Squares() {
				beyond[a][hiding] |= b.Bitboard()
			}
		}
	}
	return between, beyond
}()

// geometry is what the rows of a slice have in common.
type geometry struct {
	men    *slice.Slice
	layout slice.Layout
	fixed  board.Bitboard
	leaps  [2]board.Bitboard // attacks of fixed men that nothing can block
	kings  [2]board.Bitboard // where the limits let each king stand
}

func geometryOf(s *slice.Slice, limits *slice.Limits) geometry {
	g := geometry{men: s, layout: s.Layout(limits), fixed: s.Fixed()}
	for side := board.White; side <= board.Black; side++ {
		g.leaps[side] = s.PawnAttacks(side)
		g.kings[side] = ^limits[side][board.King]
	}
	for square := range s.Wild.Squares() {
		g.leaps[s.Prover.Other()] |= board.KnightAttacks(square)
	}
	return g
}

// occupied is where the men other than the kings stand. It fails if two coincide.
func (g *geometry) occupied(at slice.Placement) (board.Bitboard, bool) {
	pieces := at.Occupied(g.layout.Pieces)
	return g.fixed | pieces, pieces.Count() == g.layout.Pieces
}

// A ray is a sliding piece with what it attacks, kings aside.
type ray struct {
	from    board.Square
	attacks board.Bitboard
}

var queen = board.Piece{Role: board.Queen}

// attacks returns one side's unblockable attacks, and appends its sliders to rays.
func (g *geometry) attacks(rays []ray, side board.Color, at slice.Placement, occupied board.Bitboard) (board.Bitboard, []ray) {
	leaps := g.leaps[side]
	for i, p := range g.men.Pieces[:g.layout.Pieces] {
		switch {
		case p.Color() != side:
		case p.Role() == board.Knight:
			leaps |= board.KnightAttacks(at[i])
		default:
			rays = append(rays, ray{at[i], board.Attacks(p.Man(), at[i], occupied)})
		}
	}
	for rest := g.men.Frozen(side); rest != 0; rest &= rest - 1 {
		rays = append(rays, ray{rest.First(), board.Attacks(queen, rest.First(), occupied)})
	}
	return leaps, rays
}

// legal sets dst to the legal positions of a row with a side to move: those in
// which it does not attack the other king.
func (g *geometry) legal(dst *rows.Row, toMove board.Color, at slice.Placement) {
	occupied, ok := g.occupied(at)
	if !ok {
		*dst = rows.Row{}
		return
	}
	var buffer [4]ray
	leaps, rays := g.attacks(buffer[:0], toMove, at, occupied)
	var slides board.Bitboard
	for _, r := range rays {
		slides |= r.attacks
	}
	white, black := g.kings[board.White]&^occupied, g.kings[board.Black]&^occupied

	// The mover's own king can stand in a slider's way, which only shows in the
	// lanes that a slider attacks.
	if toMove == board.White {
		black &^= leaps
		rows.Fill(dst, white, black&^slides)
		for rest := white & slides; rest != 0; rest &= rest - 1 {
			lane := rest.First() & 63
			safe := black & rows.Apart(lane)
			for _, r := range rays {
				safe &^= r.attacks &^ beyond[r.from&63][lane]
			}
			dst[lane] = safe
		}
		return
	}
	white &^= leaps
	rows.Fill(dst, white&^slides, black)
	for rest := white & slides; rest != 0; rest &= rest - 1 {
		lane := rest.First() & 63
		shields := black & rows.Apart(lane)
		for _, r := range rays {
			if r.attacks.Has(lane) {
				shields &= between[r.from&63][lane]
			}
		}
		dst[lane] = shields
	}
}

// strikeWildMoves clears from dst, which has the wild pieces' side to move, the
// positions in which one of them may be able to move. That is all but the checks
// that none of them can block or end by a capture.
func (g *geometry) strikeWildMoves(dst, spare *rows.Row, at slice.Placement) {
	prover := g.men.Prover
	occupied, _ := g.occupied(at)
	var reach, unanswered board.Bitboard
	for square := range g.men.Wild.Squares() {
		reach |= board.Attacks(queen, square, occupied) | board.KnightAttacks(square)
	}
	check := func(role board.Role, from board.Square) {
		if !reach.Has(from) {
			unanswered |= board.Attacks(board.Piece{Color: prover, Role: role}, from, occupied|reach)
		}
	}
	for i, p := range g.men.Pieces[:g.layout.Pieces] {
		if p.Color() == prover {
			check(p.Role(), at[i])
		}
	}
	for square := range g.men.Pawns[prover].Squares() {
		check(board.Pawn, square)
	}
	for square := range g.men.Queen.Squares() {
		check(board.Queen, square)
	}

	if prover == board.White {
		rows.StrikeProduct(dst, rows.All, ^unanswered)
	} else {
		rows.StrikeProduct(dst, ^unanswered, rows.All)
	}
	// A position that is also legal with the other side to move has no check.
	g.legal(spare, prover, at)
	rows.Without(dst, dst, spare, rows.AllBands)
}

// CountLegal counts a slice's legal positions with a side to move.
func CountLegal(s *slice.Slice, toMove board.Color) (n int64) {
	g := geometryOf(s, new(slice.Limits))
	var row rows.Row
	for _, at := range g.layout.AppendPlacements(nil) {
		g.legal(&row, toMove, at)
		for _, word := range row {
			n += int64(word.Count())
		}
	}
	return n
}
