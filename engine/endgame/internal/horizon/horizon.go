// Package horizon holds the clear-promotion rule, the solver's one
// adjudication: a side that has promoted, is to move, and can no longer be
// robbed of a large lead, is taken to win.
//
// docs/solver.md gives the rule in words, and docs/figures.md its error rate.
package horizon

import (
	"chesslab/engine/board"
	"chesslab/engine/endgame/internal/rows"
	"chesslab/engine/endgame/internal/slice"
)

// Version changes with the rule, so that tables made under another are not reused.
const Version = 1

const (
	// clearLead is a queen against a minor piece. A queen against a rook, or a
	// queen and rook against a queen, meets fortresses and perpetual checks.
	clearLead slice.Worth = 6
	// sparePawns is how many extra pawns the other side may have before they eat into the lead.
	sparePawns = 2
)

// Leads reports whether a side's material is enough for a clear win.
func Leads(s *slice.Slice, side board.Color) bool {
	other := side.Other()
	extraPawns := max(0, s.Pawns[other].Count()-s.Pawns[side].Count()-sparePawns)
	return s.PieceWorth(side)-s.PieceWorth(other)-slice.Worth(extraPawns) >= clearLead
}

// Applies reports whether any position of a slice can be clear.
func Applies(s *slice.Slice) bool {
	other := s.Prover.Other()
	pawns := s.Pawns[other]
	return s.Queen != 0 && s.Wild == 0 && Leads(s, s.Prover) &&
		pawns&slice.Rank(other, 7) == 0 && (pawns&slice.Rank(other, 6)).Count() <= 1
}

// scene is one row of a slice, as the promoter sees it.
type scene struct {
	*slice.Slice
	at       slice.Placement
	queen    board.Square
	occupied board.Bitboard
	reach    board.Bitboard // what the queen attacks
	// ownSafe and otherSafe are where the kings may stand whatever else holds.
	ownSafe, otherSafe board.Bitboard
	row                *rows.Row
}

// StrikeClear clears from row, which has the promoter to move, the positions that are clear.
func StrikeClear(row *rows.Row, s *slice.Slice, at slice.Placement) {
	other := s.Prover.Other()
	sc := scene{Slice: s, at: at, queen: s.Queen.First(), occupied: s.Fixed() | at.Occupied(s.Count()), row: row}
	sc.reach = board.Attacks(board.Piece{Role: board.Queen}, sc.queen, sc.occupied)
	sc.ownSafe, sc.otherSafe = ^s.PawnAttacks(other), ^escortSquares(s, other)

	var checks board.Bitboard
	for i, p := range s.Pieces[:s.Count()] {
		if p.Color() == other {
			attacks := board.Attacks(p.Man(), at[i], sc.occupied)
			checks |= attacks
			if !sc.affordsTrade(p) {
				sc.ownSafe &^= board.Attacks(p.Man(), at[i], sc.occupied&^s.Queen) &^ attacks // the queen would be pinned
			}
		}
	}
	sc.strike(^checks, rows.All)
	if s.CountOf(other) != 1 {
		return
	}
	for i, p := range s.Pieces[:s.Count()] {
		if p.Color() == other {
			sc.strikeAnswered(p, at[i])
		}
	}
}

// escortSquares is where a king backs a pawn that is two steps from promoting.
func escortSquares(s *slice.Slice, side board.Color) (squares board.Bitboard) {
	for stop := range slice.Ahead(side, s.Pawns[side]&slice.Rank(side, 6)).Squares() {
		squares |= board.KingAttacks(stop) | stop.Bitboard()
	}
	return squares
}

// affordsTrade reports whether giving the queen for a piece leaves a rook's lead or more.
func (sc *scene) affordsTrade(p slice.Piece) bool {
	own, other := sc.Prover, sc.Prover.Other()
	lead := sc.PieceWorth(own) - slice.WorthOf(board.Queen) - sc.PieceWorth(other) + slice.WorthOf(p.Role())
	if lead >= slice.WorthOf(board.Queen) {
		return true
	}
	return lead >= slice.WorthOf(board.Rook) && sc.Pawns[other].Count() <= sc.Pawns[own].Count()
}

// strikeAnswered clears the positions in which a lone piece gives a check that
// the queen ends, by taking it or, against a queen, by blocking on a defended square.
func (sc *scene) strikeAnswered(checker slice.Piece, on board.Square) {
	checks := board.Attacks(checker.Man(), on, sc.occupied)
	if sc.reach.Has(on) {
		open := ^board.Between(sc.queen, on)
		switch {
		case sc.affordsTrade(checker):
			sc.strike(checks&open, open)
		case !sc.PawnAttacks(checker.Color()).Has(on):
			sc.strike(checks&open, open&^board.KingAttacks(on))
		}
	}
	if checker.Role() != board.Queen {
		return
	}
	for block := range (checks & sc.reach &^ sc.occupied &^ sc.PawnAttacks(checker.Color())).Squares() {
		open := ^(board.Between(sc.queen, block) | block.Bitboard())
		shielded := checks &^ board.Attacks(checker.Man(), on, sc.occupied|block.Bitboard()) & open
		if sc.PawnAttacks(sc.Prover).Has(block) {
			sc.strike(shielded, open)
		}
		sc.strike(shielded&board.KingAttacks(block), open)
		for i, p := range sc.Pieces[:sc.Count()] {
			if p.Color() == sc.Prover && board.Attacks(p.Man(), sc.at[i], sc.occupied).Has(block) {
				guard := ^board.Between(sc.at[i], block)
				sc.strike(shielded&guard, open&guard)
			}
		}
	}
}

// strike clears the placings with the promoter's king on own and the other king on other.
func (sc *scene) strike(own, other board.Bitboard) {
	own, other = own&sc.ownSafe, other&sc.otherSafe
	switch {
	case own == 0:
	case sc.Prover == board.White:
		rows.StrikeProduct(sc.row, own, other)
	default:
		rows.StrikeProduct(sc.row, other, own)
	}
}
