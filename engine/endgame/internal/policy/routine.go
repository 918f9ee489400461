package policy

import (
	"chesslab/engine/board"
	"chesslab/engine/endgame/internal/plan"
	"chesslab/engine/endgame/internal/slice"
)

// hasPromoted reports whether a slice is large only by a promotion.
func (r *rules) hasPromoted(s *slice.Slice) bool {
	return s.Count() >= max(r.Start.Count(), 2) && !samePieces(s, &r.Start)
}

// expects reports whether a step is opened ahead of the lines: into one of their formations, or as a routine.
func (r *rules) expects(step plan.Step) bool {
	if r.isRare(&step.Next) || r.hasPromoted(&step.Next) {
		return false
	}
	if r.isUsed(step.Next) {
		return true
	}
	// Where a line has shown which pawn to push, no other is tried.
	pushes := step.Side == r.Prover && !step.Captures() && !step.Promotes
	return (!pushes || !r.isUsed(step.Slice.Whole())) && r.isRoutine(step)
}

// isRoutine reports whether a proof can be expected to need a step, whatever else it does.
func (r *rules) isRoutine(step plan.Step) bool {
	from, to := &step.Slice, &step.Next
	// With a rook against no piece the prover needs no pawns.
	mates := from.PieceWorth(r.Prover.Other()) == 0 && from.PieceWorth(r.Prover) >= slice.WorthOf(board.Rook)
	switch {
	case to.Hopeless():
		return true
	case isPromotion(step) || to.Wild != 0:
		return false
	case step.Side != r.Prover:
		// Where slices are cheap beside the start's, play goes on after the loss of a pawn.
		cheap := from.Count() < r.Start.Count() || r.Prover == board.Black && from.Count() >= slice.FreePieces
		return to.Queen == 0 && (!step.Captures() || step.Victim == slice.Fixed && from.Queen == 0 && cheap)
	case from.Queen.Has(step.From) && step.Mover == slice.Fixed:
		// Each square that the frozen queen goes to makes a slice, so it takes only a pawn that is about to promote, or has.
		return step.Victim == slice.Fixed && (slice.Rank(r.Prover, 1) | slice.Rank(r.Prover, 2)).Has(step.To)
	case step.Promotes && mates:
		return false
	case step.Victim.IsPiece() || step.Promotes || from.Wild != 0:
		return true
	case step.Captures():
		if from.Span != slice.Hurried && step.Mover != slice.Fixed {
			return true
		}
		return to.Lead(r.Prover) >= r.Start.Lead(r.Prover)
	}
	// The attacker runs its furthest passed pawn.
	return r.Prover == board.White && from.Span != slice.Hurried && !to.PastHorizon() && !mates && step.From == furthestPasser(from)
}

// furthestPasser is White's most advanced passed pawn, or NoSquare.
func furthestPasser(s *slice.Slice) board.Square {
	furthest := board.NoSquare
	for pawn := range s.Pawns[board.White].Squares() {
		if s.Pawns[board.Black]&slice.Front(board.White, pawn) == 0 {
			furthest = pawn
		}
	}
	return furthest
}
