package policy

import (
	"context"

	"chesslab/engine/board"
	"chesslab/engine/endgame/internal/horizon"
	"chesslab/engine/endgame/internal/plan"
	"chesslab/engine/endgame/internal/slice"
)

// A Width says how much a plan follows by rule, without a search. Each follows all that the one before does.
type Width uint8

const (
	// routine follows the opponent's pawns, the prover's captures, and what lines have found.
	routine Width = iota
	// Pawns lets the prover move all its pawns until it is a piece up, and lose nothing.
	Pawns
	// Sacrifices also lets it give up two pawns.
	Sacrifices
	// Horizon follows every move up to a promotion.
	Horizon
	// TwoPieces lets promoted pieces move, up to two pieces in all. The prover may under-promote in a pawn ending.
	TwoPieces
	// ThreePieces does so up to three, and lets the prover under-promote anywhere. With five men it leaves out nothing.
	ThreePieces
)

// Plan lays a claim's plan out to this width.
func (w Width) Plan(ctx context.Context, claim plan.Claim, budget plan.Budget) (*plan.Plan, error) {
	return plan.New(claim).Extend(ctx, &byWidth{rung{width: w}, rules{Claim: &claim}}, budget, claim.Start)
}

type byWidth struct {
	rung
	rules
}

// Renews leaves alone the slices that lines have added beyond the width, each of which would bring many more.
func (w *byWidth) Renews(s slice.Slice) bool {
	if w.width == routine {
		return w.isUsed(s) || s.Count() < w.Start.Count()
	}
	return w.covers(&s) && w.affords(&s) || w.isRace(&s)
}

func (w *byWidth) Bars(s slice.Slice) plan.Confinement {
	if s.Count() <= w.room() || w.isRace(&s) {
		return plan.Confinement{}
	}
	return w.rules.Bars(s)
}

// room is how many pieces may move after a promotion.
func (w *byWidth) room() int {
	return [...]int{TwoPieces: max(2, w.Start.Count()), ThreePieces: slice.FreePieces}[w.width]
}

func (w *byWidth) covers(s *slice.Slice) bool {
	return s.Count() <= max(w.room(), w.Start.Count()-1, 1) || samePieces(s, &w.Start)
}

// isRace reports whether a slice has a new queen beside the pieces of the start, and the rung lets it move.
func (w *byWidth) isRace(s *slice.Slice) bool {
	return w.races && s.Thawed && s.Queen|s.Wild == 0 && s.Count() == w.Start.Count()+1 && s.Count() <= slice.FreePieces &&
		pieceLead(s, w.Prover) == pieceLead(&w.Start, w.Prover)+slice.WorthOf(board.Queen)
}

func (w *byWidth) Opens(step plan.Step) bool {
	from, to := &step.Slice, &step.Next
	switch own := step.Side == w.Prover; {
	case w.width == routine:
		return w.expects(step)
	case w.isRace(from) && !w.covers(to):
		return !step.Promotes && w.isRoutine(step)
	case w.isRace(to):
		return isPromotion(step) && samePieces(from, &w.Start) && !from.Thawed && horizon.Leads(to, w.Prover) && !horizon.Applies(to)
	case !w.covers(to):
		return false
	case to.Hopeless():
		return true
	case isPromotion(step) && to.Count() <= w.room():
		under := own && step.Promotes && to.Material()[w.Prover][board.Queen] == from.Material()[w.Prover][board.Queen]
		return !to.Thawed && (!under || w.width == ThreePieces || to.Count() == 1)
	case isPromotion(step):
		// A lone queen that is not clear has pawns to stop.
		return (w.Start.Count() >= 2 || w.width >= Sacrifices) && to.Count() == 1 && to.Thawed && to.Wild == 0 && !horizon.Applies(to)
	case to.Queen != 0 && to.Count() < w.room():
		return false // it moves instead
	case to.Wild != 0:
		// Checks after the opponent's promotion save a game more often than they win one.
		return to.Wild.Count() == 1 && (w.width >= TwoPieces || w.races || w.width >= Sacrifices && w.Prover == board.Black) && (!own || step.Captures())
	case to.Queen != 0 && w.width < Horizon || from.Thawed && w.width < TwoPieces:
		return w.isRoutine(step)
	case own && !step.Captures() && !step.Promotes:
		return from.Span != slice.Hurried && to.Queen == 0 && (w.width >= Horizon || !w.hasWonAPiece(to) || w.isRoutine(step))
	case own && from.Span != slice.Hurried || own && step.Victim.IsPiece() || !step.Captures():
		return true
	}
	return w.affords(to)
}

// affords reports whether the prover has lost no more than the width allows. A hold may cost a pawn more than a win.
func (w *byWidth) affords(s *slice.Slice) bool {
	loss, most := w.Start.Lead(w.Prover)-s.Lead(w.Prover), 2*slice.Worth(w.width-Pawns)+slice.Worth(w.Prover)
	if s.Count() < w.Start.Count() {
		most++ // these slices are cheap
	}
	return w.width >= Horizon || loss <= most
}

func (w *byWidth) hasWonAPiece(s *slice.Slice) bool {
	return pieceLead(s, w.Prover)-pieceLead(&w.Start, w.Prover) >= slice.WorthOf(board.Knight)
}

// isPromotion reports whether a piece moves after a step that did not before: a new one, or a queen that thaws.
func isPromotion(step plan.Step) bool {
	pieces := step.Slice.Count()
	if step.Victim.IsPiece() {
		pieces--
	}
	return step.Next.Count() > pieces
}

func pieceLead(s *slice.Slice, side board.Color) slice.Worth {
	return s.PieceWorth(side) - s.PieceWorth(side.Other())
}
