package plan

import (
	"chesslab/engine/board"
	"chesslab/engine/endgame/internal/horizon"
	"chesslab/engine/endgame/internal/slice"
)

// Reach says how far a plan follows promotions.
type Reach uint8

const (
	// AtHorizon freezes the prover's queens, and gives it one move to take the opponent's.
	AtHorizon Reach = iota
	// OwnQueen lets the prover's queen move, if it is its only piece and cannot be clear.
	OwnQueen
	// OneASide lets any new piece move that is its side's only one.
	OneASide
	// ThreePieces lets new pieces move up to three in all, and the prover under-promote.
	ThreePieces
	// Reaches is the number of reaches.
	Reaches
)

// Breadth says how much a plan lets the prover do with its pawns.
type Breadth uint8

const (
	// Full leaves the prover all its pawn moves, and lets it lose any material.
	Full Breadth = 5
	// Breadths is the number of breadths.
	Breadths = Full + 1
)

// Rules say which moves a plan follows.
type Rules struct {
	Start   slice.Slice
	Prover  board.Color
	Limits  slice.Limits
	Reach   Reach
	Breadth Breadth
	// Strict forbids adjudication.
	Strict bool
}

// An option is an exit that a plan follows.
type option struct {
	exit  slice.Exit
	next  slice.Slice
	child Index
}

var promotions = [...]board.Role{board.Queen, board.Rook, board.Bishop, board.Knight}

// appendOptions appends where an exit leads, and reports whether it left nothing out.
func (r *Rules) appendOptions(options []option, s *slice.Slice, exit slice.Exit) (_ []option, all bool) {
	next := s.After(exit, r.Prover)
	all = true
	add := func(next slice.Successor) {
		if next.Queen != 0 && r.queenMoves(&next.Slice) {
			next.Thaw()
		}
		if exit.Side != r.Prover {
			if next.Wild != 0 && !r.followsWild(&next.Slice) || exit.Captures() && r.belowFloor(&next.Slice) {
				next.Span, next.Passed = slice.Hurried, 0
			}
		} else if !r.permits(s, exit, &next.Slice) {
			all = false
			return
		}
		next.Normalize()
		exit.Origins = next.Origins
		options = append(options, option{exit: exit, next: next.Slice})
	}

	switch {
	case !exit.Promotes:
		add(next)
	case r.Reach == ThreePieces && r.hasRoom(&next.Slice, exit.Side), exit.Side != r.Prover && r.Reach >= OneASide && r.hasRoom(&next.Slice, exit.Side):
		for _, role := range promotions {
			promoted := next
			promoted.Add(board.Piece{Color: exit.Side, Role: role}, exit.To)
			add(promoted)
		}
	case exit.Side != r.Prover:
		next.Wild |= exit.To.Bitboard()
		add(next)
	case next.Queen == 0:
		next.Queen = exit.To.Bitboard()
		add(next)
		all = false
	default:
		all = false
	}
	return options, all
}

// hasRoom reports whether a side may have one more piece that moves.
func (r *Rules) hasRoom(s *slice.Slice, side board.Color) bool {
	if r.Reach == ThreePieces {
		return s.Count() < slice.MaxPieces
	}
	return s.CountOf(side) == 0 && s.Count() < max(2, r.Start.Count())
}

func (r *Rules) queenMoves(s *slice.Slice) bool {
	return r.hasRoom(s, r.Prover) && s.Wild == 0 && (r.Strict || r.Reach >= OneASide || r.Reach == OwnQueen && !horizon.Applies(s))
}

// followsWild reports whether the prover may do more against a wild piece than take it at once.
func (r *Rules) followsWild(s *slice.Slice) bool { return r.Reach >= OneASide && s.Wild.Count() == 1 }

// permits reports whether the prover may make a move.
func (r *Rules) permits(s *slice.Slice, exit slice.Exit, next *slice.Slice) bool {
	switch {
	case exit.Mover == slice.Nobody:
		return true
	case r.Strict && horizon.Applies(next), next.Wild != 0 && !r.followsWild(next):
		return false
	case exit.Captures() || exit.Promotes:
		return s.Span != slice.Hurried || !r.belowFloor(next)
	}
	return s.Span != slice.Hurried && s.Queen|s.Wild == 0 && r.mayPush(next)
}

func (r *Rules) belowFloor(s *slice.Slice) bool {
	if r.Breadth == Full || s.Count() < r.Start.Count() {
		return false
	}
	return s.Lead(r.Prover) < r.Start.Lead(r.Prover)-slice.Worth(r.Breadth/2)
}

// mayPush reports whether the prover's pawns have come no further than the breadth allows.
func (r *Rules) mayPush(s *slice.Slice) bool {
	if r.Breadth == Full {
		return true
	}
	var steps, runner int
	for pawn := range s.Pawns[r.Prover].Squares() {
		n := r.stepsOf(pawn)
		steps += n
		if passed(s, r.Prover, pawn) {
			runner = max(runner, n)
		}
	}
	if r.Prover == board.Black && r.Breadth < 2 {
		runner = 0
	}
	return steps-runner <= int(r.Breadth)
}

// stepsOf is how far a pawn of the prover's has been pushed since the start.
func (r *Rules) stepsOf(pawn board.Square) int {
	steps := 0
	for behind := pawn.Bitboard(); behind != 0; behind = slice.Ahead(r.Prover.Other(), behind) {
		if r.Start.Pawns[r.Prover]&behind != 0 {
			return steps
		}
		steps++
	}
	// It has changed files, and one of its steps was that capture.
	steps = 0
	for behind := board.PawnAttacks(r.Prover.Other(), pawn); behind != 0; behind = slice.Ahead(r.Prover.Other(), behind) {
		if r.Start.Pawns[r.Prover]&behind != 0 {
			return steps
		}
		steps++
	}
	return 0
}

func passed(s *slice.Slice, side board.Color, pawn board.Square) bool {
	for front := board.PawnAttacks(side, pawn) | slice.Ahead(side, pawn.Bitboard()); front != 0; front = slice.Ahead(side, front) {
		if s.Pawns[side.Other()]&front != 0 {
			return false
		}
	}
	return true
}
