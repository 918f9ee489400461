// Package horizon holds the clear-promotion rule, the solver's one
// adjudication: a side that has promoted, is to move, and can no longer be
// robbed of a large lead, is taken to win. To hold, it needs less.
//
// docs/solver.md gives the rule in words, and docs/figures.md its error rate.
package horizon

import (
	"chesslab/engine/board"
	"chesslab/engine/endgame/internal/rows"
	"chesslab/engine/endgame/internal/slice"
)

// Version changes with the rule, so that tables made under another are not reused.
const Version = 3

// clearLead is a queen against a minor piece. With less, such as a queen against
// a bishop and a pawn, there are fortresses.
// safeLead, a queen against a rook and a pawn, is enough not to lose.
const (
	clearLead slice.Worth = 6
	safeLead  slice.Worth = 3
)

// Leads reports whether a side's material is enough for its claim: White's to
// win, or Black's to hold. A queen does beat a bare rook.
func Leads(s *slice.Slice, side board.Color) bool {
	other := side.Other()
	if s.Pawns[other] == 0 && s.PieceWorth(other) == slice.WorthOf(board.Rook) {
		return s.PieceWorth(side) >= slice.WorthOf(board.Queen)
	}
	extraPawns := max(0, s.Pawns[other].Count()-s.Pawns[side].Count())
	return s.PieceWorth(side)-s.PieceWorth(other)-slice.Worth(extraPawns) >= [...]slice.Worth{clearLead, safeLead}[side]
}

// Applies reports whether any position of a slice can be clear.
func Applies(s *slice.Slice) bool {
	return s.PastHorizon() && (IsLevel(s) || s.Wild == 0 && Leads(s, s.Prover) && stopsPawns(s))
}

// stopsPawns reports whether the other side's pawns are too far back to trouble the new queen.
func stopsPawns(s *slice.Slice) bool {
	other := s.Prover.Other()
	pawns := s.Pawns[other]
	if pawns&slice.Rank(other, 7) != 0 {
		return false
	}
	// A queen stops one pawn on the sixth, unless spare pawns shield its king from checks.
	sixth := (pawns & slice.Rank(other, 6)).Count()
	return sixth == 0 || sixth == 1 && pawns.Count() <= max(1, s.Pawns[s.Prover].Count())
}

// scene is one row of a slice, as the promoter sees it.
type scene struct {
	*slice.Slice
	at       slice.Placement
	queen    board.Square
	occupied board.Bitboard
	reach    board.Bitboard // what the queen attacks
	// safe is where the promoter's king may stand, whatever else holds.
	safe board.Bitboard
	row  *rows.Row
}

// StrikeClear clears from row, which has the promoter to move, the positions that are clear.
func StrikeClear(row *rows.Row, s *slice.Slice, at slice.Placement) {
	if !isClose(s) {
		strikeSafe(row, s, at)
		return
	}
	var kept rows.Row
	rows.Without(&kept, row, &uncornered, rows.AllBands)
	strikeSafe(row, s, at)
	rows.Add(row, &kept, rows.AllBands)
}

// strikeSafe clears the positions in which the queen is safe from pins and checks.
func strikeSafe(row *rows.Row, s *slice.Slice, at slice.Placement) {
	if s.Queen == 0 {
		var frozen slice.Slice
		frozen, at = withQueenFrozen(*s, at)
		s = &frozen
	}
	other := s.Prover.Other()
	sc := scene{Slice: s, at: at, queen: s.Queen.First(), occupied: s.Fixed() | at.Occupied(s.Count()), row: row}
	sc.reach = board.Attacks(board.Piece{Role: board.Queen}, sc.queen, sc.occupied)
	sc.safe = ^s.PawnAttacks(other)

	var checks board.Bitboard
	for i, p := range s.Pieces[:s.Count()] {
		if p.Color() == other {
			attacks := board.Attacks(p.Man(), at[i], sc.occupied)
			checks |= attacks
			if !sc.affordsTrade(p) {
				sc.safe &^= board.Attacks(p.Man(), at[i], sc.occupied&^s.Queen) &^ attacks // the queen would be pinned
			}
		}
	}
	for square := range s.Wild.Squares() {
		checks |= board.Attacks(queen, square, sc.occupied&^s.Queen) | board.KnightAttacks(square)
	}
	if escort := escortSquares(s, other); escort == 0 {
		sc.strike(^checks, rows.All)
	} else {
		// The queen must stop that pawn at once, and a king within three steps may be in its way.
		sc.strike(^checks, ^escort)
		sc.strike(^checks&^withinThreeSteps(sc.queen), escort)
	}
	if s.CountOf(other) != 1 || s.Wild != 0 {
		return
	}
	for i, p := range s.Pieces[:s.Count()] {
		if p.Color() == other {
			sc.strikeAnswered(p, at[i])
		}
	}
}

// withQueenFrozen is a row of a thawed slice, seen as one of the slice with the queen frozen where it stands.
func withQueenFrozen(s slice.Slice, at slice.Placement) (slice.Slice, slice.Placement) {
	queen := s.MovingQueen()
	s.Queen = at[queen].Bitboard()
	copy(s.Pieces[queen:], s.Pieces[queen+1:])
	copy(at[queen:], at[queen+1:])
	s.Pieces[slice.MaxPieces-1] = 0
	return s, at
}

// IsClear reports whether a position with the prover to move is clear.
func IsClear(spot *slice.Spot) bool {
	if !Applies(&spot.Slice) {
		return false
	}
	var row rows.Row
	white, black := spot.Kings[board.White], spot.Kings[board.Black]
	row[white] = black.Bitboard()
	StrikeClear(&row, &spot.Slice, spot.At)
	return !row.Has(white, black)
}

// A rook's or bishop's pawn draws against a queen if it gets to its seventh rank beside its king.
const drawingFiles = board.FileA | board.FileA<<2 | board.FileH>>2 | board.FileH

// escortSquares is where a king backs such a pawn's step to that rank.
func escortSquares(s *slice.Slice, side board.Color) board.Bitboard {
	return rows.Around(slice.Ahead(side, s.Pawns[side]&slice.Rank(side, 6)&drawingFiles))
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
// the queen ends, by taking it or, against a queen, by blocking.
func (sc *scene) strikeAnswered(checker slice.Piece, on board.Square) {
	checks := board.Attacks(checker.Man(), on, sc.occupied) &^ sc.occupied
	if sc.reach.Has(on) {
		sc.strikeCaptures(checker, on, checks)
	}
	if checker.Role() == board.Queen {
		for block := range (checks & sc.reach &^ sc.PawnAttacks(checker.Color())).Squares() {
			sc.strikeBlocks(on, block, checks)
		}
	}
}

func (sc *scene) strikeCaptures(checker slice.Piece, on board.Square, checks board.Bitboard) {
	open := ^board.Between(sc.queen, on)
	other := open
	if !sc.affordsTrade(checker) {
		if other &^= board.KingAttacks(on); sc.PawnAttacks(checker.Color()).Has(on) {
			return
		}
	}
	for king := range (checks & open).Squares() {
		// The checker may be offering itself for a stalemate.
		occupied := sc.occupied&^sc.Queen | king.Bitboard()
		attacked := sc.guarded(king, occupied) | board.Attacks(queen, on, occupied)
		sc.strike(king.Bitboard(), other&(attacked|rows.Around(^attacked&^sc.Pawns[checker.Color()])))
	}
}

// strikeBlocks takes a block on a defended square to end the checks if it is
// itself a check, or leaves no safe one. Otherwise they may be perpetual.
func (sc *scene) strikeBlocks(checker, block board.Square, checks board.Bitboard) {
	open := ^(board.Between(sc.queen, block) | block.Bitboard())
	blocked := sc.occupied&^sc.Queen | block.Bitboard()
	for king := range (checks &^ board.Attacks(queen, checker, sc.occupied|block.Bitboard()) & open).Squares() {
		occupied := blocked | king.Bitboard()
		guarded, reach := sc.guarded(king, occupied), board.Attacks(queen, block, occupied)
		if !guarded.Has(block) {
			continue
		}
		further := board.Attacks(queen, checker, occupied) & board.Attacks(queen, king, occupied&^checker.Bitboard())
		further &^= reach | sc.Pawns[sc.Prover.Other()]
		ending := reach
		if further&^guarded == 0 {
			ending |= ^rows.Around(further)
		}
		// Next to the block, the other king would cover a capture there.
		sc.strike(king.Bitboard(), open&ending&^board.KingAttacks(block))
	}
}

var queen = board.Piece{Role: board.Queen}

// guarded is what the promoter attacks, its new queen aside.
func (sc *scene) guarded(king board.Square, occupied board.Bitboard) board.Bitboard {
	squares := board.KingAttacks(king) | sc.PawnAttacks(sc.Prover)
	for i, p := range sc.Pieces[:sc.Count()] {
		if p.Color() == sc.Prover {
			squares |= board.Attacks(p.Man(), sc.at[i], occupied)
		}
	}
	return squares
}

func withinThreeSteps(square board.Square) board.Bitboard {
	return rows.Around(rows.Around(board.KingAttacks(square)))
}

// strike clears the placings with the promoter's king on own and the other king on other.
func (sc *scene) strike(own, other board.Bitboard) {
	switch own &= sc.safe; {
	case own == 0:
	case sc.Prover == board.White:
		rows.StrikeProduct(sc.row, own, other)
	default:
		rows.StrikeProduct(sc.row, other, own)
	}
}
