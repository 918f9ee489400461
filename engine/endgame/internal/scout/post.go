package scout

import (
	"chesslab/engine/board"
	"chesslab/engine/endgame/internal/horizon"
	"chesslab/engine/endgame/internal/plan"
	"chesslab/engine/endgame/internal/slice"
)

// A post is a position as a plan holds it, with some pieces frozen.
type post struct {
	pos  board.Position
	spot slice.Spot
	// weight is the share of the whole proof that is guessed to hang on it.
	weight float64
	// promotions holds the real ones that this post stands for, if it follows a wild one.
	promotions []post
}

func (p *post) frozen() board.Bitboard { return p.spot.Slice.Queen | p.spot.Slice.Wild }

// whole is the slice that has to be wanted for the post to be solved.
func (p *post) whole() slice.Slice { return plan.Whole(p.spot.Slice) }

// place makes a post, as [plan.Plan.Revise] would reach it. It fails if too many pieces move.
func (w *sweep) place(pos board.Position, frozen board.Bitboard, thawed bool) (post, bool) {
	if (slice.PiecesOf(&pos) &^ frozen).Count() > slice.MaxPieces {
		return post{}, false
	}
	p := post{pos: pos, spot: slice.SpotOf(&pos, w.prover, frozen, thawed)}
	if free, ok := w.thaw(&p); ok && w.has(free.whole()) {
		return free, true
	}
	return p, true
}

// thaw lets a post's frozen queen move, if it has one and there is room.
func (w *sweep) thaw(p *post) (post, bool) {
	s := &p.spot.Slice
	if s.Queen == 0 || s.Count() == slice.MaxPieces {
		return post{}, false
	}
	return post{pos: p.pos, spot: slice.SpotOf(&p.pos, w.prover, s.Wild, true)}, true
}

// play makes a move, and leaves a promoted piece free to move.
func (w *sweep) play(p *post, move board.Move) (post, bool) {
	frozen := p.frozen() &^ move.To.Bitboard()
	if frozen.Has(move.From) {
		frozen ^= move.From.Bitboard() | move.To.Bitboard()
	}
	return w.place(p.pos.Play(move), frozen, p.spot.Slice.Thawed)
}

// promoteFrozen makes a promotion, and freezes the new piece.
func (w *sweep) promoteFrozen(p *post, move board.Move) (post, bool) {
	return w.place(p.pos.Play(move), p.frozen()|move.To.Bitboard(), p.spot.Slice.Thawed)
}

// playOwn makes a move of the prover's.
func (k *walk) playOwn(p *post, move board.Move) (post, bool) {
	from := &p.spot.Slice
	if move.Promotion == board.Queen && from.Queen == 0 && !k.rules.Strict {
		return k.promoteFrozen(p, move)
	}
	next, ok := k.play(p, move)
	if ok && from.Queen.Has(move.From) && k.needsFreedom(&next.spot.Slice, p.pos.IsCapture(move)) {
		if free, ok := k.thaw(&next); ok {
			return free, true
		}
	}
	return next, ok
}

// glideVisits is how often a win is tried with a queen that is frozen again after each move.
const glideVisits = 4

// needsFreedom reports whether a frozen queen that has moved should thaw. It stays frozen where it
// has the lead to be clear. So it does, at first, where thawing would make a large slice: a few checks may win.
func (k *walk) needsFreedom(s *slice.Slice, captures bool) bool {
	switch {
	case s.Count() == 0:
		return true
	case horizon.Applies(s) && !horizon.IsLevel(s):
		return false
	}
	return s.Count() == 1 || !captures && (k.prover == board.Black || k.visits >= glideVisits)
}

// replies lists the posts that the opponent's moves lead to. A promotion is wild until the plan has a slice for it.
func (w *sweep) replies(p *post) (replies []reply) {
	for _, move := range w.movesOf(&p.pos) {
		switch move.Promotion {
		case board.NoPromotion:
			next, _ := w.play(p, move)
			replies = append(replies, reply{move, next})
		case board.Queen:
			replies = w.appendPromotions(replies, p, move)
		}
	}
	return replies
}

// A reply is a move with the post that it leads to.
type reply struct {
	move board.Move
	post
}

func (w *sweep) appendPromotions(replies []reply, p *post, move board.Move) []reply {
	wild, _ := w.promoteFrozen(p, move)
	w.rules.MarkLevel(&wild.spot.Slice)
	var all []reply
	planned := false
	for under := move; under.Promotion > board.Pawn; under.Promotion-- {
		if next, ok := w.play(p, under); ok {
			all, wild.promotions, planned = append(all, reply{under, next}), append(wild.promotions, next), planned || w.has(next.whole())
		}
	}
	if planned {
		return append(replies, all...)
	}
	return append(replies, reply{move, wild})
}

// shown reports whether the claim holds in a post, as far as the tables and the board go.
func (w *sweep) shown(p *post) bool {
	if p.spot.Slice.Hopeless() {
		return w.prover == board.Black
	}
	return w.atlas.shows(w.prover, &p.spot)
}
