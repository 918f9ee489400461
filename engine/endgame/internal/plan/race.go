package plan

import (
	"chesslab/engine/board"
	"chesslab/engine/endgame/internal/horizon"
	"chesslab/engine/endgame/internal/slice"
)

// These are the choices of a plan with [Rules.Races]. A race to promote is seldom clear: the loser
// gets a queen too, or has a pawn about to promote when the winner gets a second.

// racesTo follows the opponent's promotion as real pieces if that makes at most one a side, and reports whether it has.
func (c *chooser) racesTo(next slice.Successor) bool {
	if !c.Races || next.PieceWorth(c.exit.Side) > 0 || next.Count()+next.Queen.Count() > 1 {
		return false
	}
	if next.Queen != 0 {
		next.Thaw()
	}
	for _, role := range promotions {
		// Queen against queen is not clear, so it can share the tables of queens that were never frozen.
		next.Thawed = role != board.Queen
		c.add(c.promoted(next, role))
	}
	return true
}

// outraces reports whether a frozen queen should thaw as a third piece: it has the
// lead, and only the opponent's pawns keep it from being clear.
func (c *chooser) outraces(next *slice.Slice) bool {
	return c.Races && next.Count() == 2 && next.CountOf(c.Prover) == 1 && !next.Thawed &&
		horizon.Leads(next, c.Prover) && !horizon.Applies(next) && c.tolerates(next)
}

// hasOutraced reports whether a slice follows such a thaw. The prover's pawns then need not move.
func (r *Rules) hasOutraced(s *slice.Slice) bool {
	return r.Races && s.Thawed && s.Count() == slice.MaxPieces
}
