package plan

import (
	"chesslab/engine/board"
	"chesslab/engine/endgame/internal/slice"
)

// These are the guesses at which moves a proof will need. A bad guess costs time
// or leaves a verdict open, and never makes one wrong.

// rungFor is the rung that governs a slice. One with pieces that the rung does not
// provide for is there for a special reason, and costs too much to follow unasked.
func (r *Rules) rungFor(s *slice.Slice) Rung {
	switch n := s.Count(); {
	case n < r.Start.Count() || s.Pieces == r.Start.Pieces || n == r.Start.Count() && s.Fixed() == 0 || r.Rung == ThreePieces || r.Rung == TwoPieces && n <= 2:
		return r.Rung
	case n == 1 || r.Races && n == 2 || r.hasOutraced(s):
		return min(r.Rung, Narrow)
	}
	return Forcing
}

// tolerates reports whether the prover gets to play on after a move of the opponent's.
func (c *chooser) tolerates(next *slice.Slice) bool {
	rung := c.rungFor(next)
	switch {
	case next.Wild != 0 && !c.followsWild(rung, next):
		return false
	case rung == Forcing:
		return false
	}
	return !c.exit.Captures() || c.affords(rung, next)
}

// followsWild reports whether the prover may go on checking after its opponent has
// promoted. That saves a game more often than it wins one.
func (r *Rules) followsWild(rung Rung, s *slice.Slice) bool {
	return s.Wild.Count() == 1 && (rung >= TwoPieces || rung >= Wide && (s.Prover == board.Black || r.Races))
}

// permits reports whether the prover may make its move.
func (c *chooser) permits(next *slice.Slice) bool {
	rung := c.rungFor(next)
	switch {
	case next.Wild != 0 && !c.followsWild(rung, next):
		return false
	case c.hasOutraced(c.from) && !c.exit.Captures():
		return false
	case c.exit.Promotes || c.exit.Victim.IsPiece() || next.Wild != c.from.Wild:
		return true
	case rung == Forcing:
		return false
	case c.exit.Captures():
		return c.from.Span != slice.Hurried || c.affords(rung, next)
	}
	return c.from.Span != slice.Hurried && next.Queen|next.Wild == 0 && c.mayPush(rung, next)
}

// IsBold reports whether a rung lets all the prover's pawns move. A win needs that sooner than a sacrifice, and a draw later.
func (r *Rules) IsBold(rung Rung) bool {
	return rung >= Wide || rung == Medium && r.Prover == board.White
}

// affords reports whether the prover has lost no more than a rung allows.
func (r *Rules) affords(rung Rung, s *slice.Slice) bool {
	if rung >= Horizon {
		return true
	}
	slack := [...]slice.Worth{Narrow: 0, Medium: 1, Wide: 2}[rung]
	bold := r.IsBold(rung)
	if bold && rung == Medium {
		slack = 0
	}
	lead, start := s.Lead(r.Prover), r.Start.Lead(r.Prover)
	switch {
	case lead >= start+2:
		return true
	case s.Count() < r.Start.Count():
		slack++ // these slices are cheap
	case !bold && r.Start.Pawns[r.Prover].Count()-s.Pawns[r.Prover].Count() > int(rung):
		return false
	}
	return lead >= start-slack
}

// mayPush reports whether the prover's pawns have come no further than a rung allows.
func (r *Rules) mayPush(rung Rung, s *slice.Slice) bool {
	if rung >= Horizon {
		return true
	}
	own, other := r.Prover, r.Prover.Other()
	if gain := pieceLead(s, own) - pieceLead(&r.Start, own); gain >= slice.WorthOf(board.Knight) {
		// A piece up it holds without its pawns, and with a rook against none it mates without them.
		if lead := pieceLead(s, own); lead > 0 && (own == board.Black || lead >= slice.WorthOf(board.Rook) && s.PieceWorth(other) == 0) {
			return false
		}
		rung = max(Narrow, rung-1)
	} else if r.IsBold(rung) {
		return true
	}
	var steps, run int
	for pawn := range s.Pawns[own].Squares() {
		n := r.stepsOf(pawn)
		if steps += n; passed(s, own, pawn) && (own == board.White || rung > Narrow) {
			run = max(run, n)
		}
	}
	return steps-run <= int(rung-Narrow)
}

func pieceLead(s *slice.Slice, side board.Color) slice.Worth {
	return s.PieceWorth(side) - s.PieceWorth(side.Other())
}

// stepsOf is how far a pawn of the prover's has been pushed since the start.
func (r *Rules) stepsOf(pawn board.Square) int {
	back := r.Prover.Other()
	// If it has changed files, one of its steps was that capture.
	for _, behind := range [...]board.Bitboard{pawn.Bitboard(), board.PawnAttacks(back, pawn)} {
		for steps := 0; behind != 0; steps, behind = steps+1, slice.Ahead(back, behind) {
			if r.Start.Pawns[r.Prover]&behind != 0 {
				return steps
			}
		}
	}
	return 0
}

func passed(s *slice.Slice, side board.Color, pawn board.Square) bool {
	return s.Pawns[side.Other()]&slice.Front(side, pawn) == 0
}
