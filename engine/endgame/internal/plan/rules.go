package plan

import (
	"chesslab/engine/board"
	"chesslab/engine/endgame/internal/horizon"
	"chesslab/engine/endgame/internal/slice"
)

// A Rung says how much a plan follows unasked. Each follows all that the one before does.
type Rung uint8

const (
	// Forcing follows only the prover's captures of pieces: it has to play with checks and threats.
	Forcing Rung = iota
	// Narrow follows the opponent's pawns. The prover may run one passed pawn, and may lose nothing.
	Narrow
	// Medium lets the attacker move all its pawns. The defender may make one pawn move, and give up a pawn.
	Medium
	// Wide lets the prover do anything with its pawns until it is a piece up, but not give up a piece.
	Wide
	// Horizon follows every move up to a promotion.
	Horizon
	// TwoPieces lets promoted pieces move, up to two pieces in all. The prover may under-promote in a pawn ending.
	TwoPieces
	// ThreePieces does so up to three, and lets the prover under-promote anywhere. With five men it leaves out nothing.
	ThreePieces
	// Rungs is the number of rungs.
	Rungs
)

// Rules say which moves a plan follows.
type Rules struct {
	Start  slice.Slice
	Prover board.Color
	Limits slice.Limits
	Rung   Rung
	// Races adds to a rung the slices that settle races to promote. Some have three pieces.
	Races bool
	// Strict forbids adjudication.
	Strict bool
}

// An option is an exit that a plan follows.
type option struct {
	exit  slice.Exit
	next  slice.Slice
	child Index
}

const unvisited Index = -1

// A chooser lists the options of one exit.
type chooser struct {
	*Rules
	from    *slice.Slice
	exit    slice.Exit
	options []option
	partial bool // something has been left out
}

func (c *chooser) add(next slice.Successor) {
	next.Normalize()
	c.exit.Origins = next.Origins
	c.options = append(c.options, option{exit: c.exit, next: next.Slice, child: unvisited})
}

func (c *chooser) choose() {
	next := c.from.After(c.exit, c.Prover)
	switch {
	case c.exit.Glides:
		c.partial = true
	case c.exit.Side == c.Prover && c.exit.Promotes:
		c.promoteOwn(next)
	case c.exit.Side == c.Prover:
		c.offer(next)
	case c.exit.Promotes:
		c.promoteOther(next)
	default:
		c.allow(next)
	}
}

var promotions = [...]board.Role{board.Queen, board.Rook, board.Bishop, board.Knight}

func (c *chooser) promoted(next slice.Successor, role board.Role) slice.Successor {
	next.Add(board.Piece{Color: c.exit.Side, Role: role}, c.exit.To)
	return next
}

func (c *chooser) promoteOwn(next slice.Successor) {
	for _, role := range promotions {
		if c.hasRoom(&next.Slice) && (role == board.Queen || c.Rung == ThreePieces || next.Count() == 0) {
			c.offer(c.promoted(next, role))
		} else {
			c.partial = true
		}
	}
	if !c.hasRoom(&next.Slice) && c.mayFreeze(&next) {
		next.Queen = c.exit.To.Bitboard()
		c.offer(next)
	}
}

// mayFreeze reports whether a promotion can be to a frozen queen. On a barred
// square it could not thaw, and the opponent's move that thaws it would be lost.
func (c *chooser) mayFreeze(next *slice.Successor) bool {
	return next.Queen == 0 && !c.Limits[c.Prover][board.Queen].Has(c.exit.To)
}

func (c *chooser) promoteOther(next slice.Successor) {
	if c.hasRoom(&next.Slice) {
		for _, role := range promotions {
			c.add(c.promoted(next, role))
		}
		return
	}
	if !c.racesTo(next) {
		c.allow(c.promotedWild(next))
	}
}

// promotedWild freezes the opponent's new piece.
func (c *chooser) promotedWild(next slice.Successor) slice.Successor {
	next.Wild |= c.exit.To.Bitboard()
	c.MarkLevel(&next.Slice)
	return next
}

// MarkLevel lets a moving queen be clear once the opponent's promotion has left it level.
func (r *Rules) MarkLevel(s *slice.Slice) {
	s.Thawed = s.Thawed || !r.Strict && s.Queen == 0 && s.Wild != 0 && horizon.IsLevel(s)
}

// hasRoom reports whether the rung lets one more piece move.
func (r *Rules) hasRoom(s *slice.Slice) bool {
	return r.Rung == TwoPieces && s.Count() < max(2, r.Start.Count()) || r.Rung == ThreePieces && s.Count() < slice.MaxPieces
}

// thaw lets the frozen queen move where there is room. Where it cannot be clear, it
// may also move to take back a piece, or, on its own, to stop a pawn.
func (c *chooser) thaw(next *slice.Successor) {
	if next.Queen == 0 || next.Wild != 0 {
		return
	}
	robbed := c.exit.Side != c.Prover && c.exit.Victim.IsPiece() && c.exit.Mover != slice.Fixed
	cheap := c.Rung >= Medium && next.Count() == 0
	if room := c.hasRoom(&next.Slice); room || (robbed || cheap) && !horizon.Applies(&next.Slice) || c.outraces(&next.Slice) {
		next.Thaw()
		next.Thawed = !room && !c.Strict
	}
}

// allow follows a move of the opponent's: fully, or only as far as the prover's next capture.
func (c *chooser) allow(next slice.Successor) {
	if c.thaw(&next); c.exit.Mover != slice.Nobody && !c.tolerates(&next.Slice) {
		next.Span, next.Passed = slice.Hurried, 0
	}
	c.add(next)
}

// offer follows a move of the prover's, or leaves it out.
func (c *chooser) offer(next slice.Successor) {
	if c.thaw(&next); c.Strict && horizon.Applies(&next.Slice) || c.exit.Mover != slice.Nobody && !c.permits(&next.Slice) {
		c.partial = true
		return
	}
	c.add(next)
}
