package scout

import (
	"slices"

	"chesslab/engine/board"
	"chesslab/engine/endgame/internal/guide"
	"chesslab/engine/endgame/internal/horizon"
)

// What the prover will give, in score, to stay out of a slice that the plan lacks.
const (
	largePrice          guide.Score = 150
	underpromotionPrice guide.Score = 100
)

// pushPrice is that of a pawn move, by prover. A side that only has to hold seldom needs one.
var pushPrice = [2]guide.Score{20, 120}

const (
	// boredom is what each ply of a line adds to the attacker's wish to leave the slice.
	boredom guide.Score = 3
	// mainSlack is how much lower the floor is for a main line.
	mainSlack guide.Score = 100
	// bestShare is the part of a post's weight that goes to the opponent's best move alone.
	bestShare = 0.7
)

// answer makes the prover's move.
func (k *walk) answer(p *post, game []board.Position) (post, outcome) {
	if horizon.IsClear(&p.spot) {
		return post{}, ends
	}
	moves := k.movesOf(&p.pos)
	if len(moves) == 0 {
		return post{}, k.ending(p)
	}
	candidates := make([]guide.Candidate, 0, len(moves))
	for _, move := range moves {
		k.posts++
		next, ok := k.playOwn(p, move)
		if !ok || next.spot.Slice.Wild != 0 && !next.pos.InCheck() {
			continue
		}
		if k.shown(&next) {
			k.stays = k.stays || next.whole() == k.slice
			return post{}, ends
		}
		candidates = append(candidates, guide.Candidate{Move: move, Bonus: k.bonus(p, move, &next, len(game))})
	}
	if len(candidates) == 0 {
		return post{}, fails
	}
	k.answers++
	move, score := k.guide.Choose(&p.pos, candidates, game, k.effortAt(p))
	floor := k.floor - k.slack
	if p.weight > mainWeight/2 {
		floor -= mainSlack + k.heat()
	}
	if score.For(k.prover) < floor {
		return post{}, fails
	}
	next, _ := k.playOwn(p, move)
	if next.weight = p.weight; next.whole() == k.slice {
		return next, goesOn
	}
	k.leave(&next)
	return post{}, ends
}

// bonus steers the prover away from new slices, the more the dearer they are. Where
// its best moves have been tried without success, it adds chance.
func (k *walk) bonus(p *post, move board.Move, next *post, plies int) (bonus guide.Score) {
	if k.visits > 1 && k.heat() > 0 {
		bonus = guide.Score(k.random.IntN(int(k.heat())*min(k.visits, 10)/10 + 1))
	}
	s := next.whole()
	if s != k.slice && k.prover == board.White {
		bonus += boredom * guide.Score(plies)
	}
	switch {
	case s == k.slice || k.has(s):
	case k.isLarge(&s):
		bonus -= largePrice
	case move.Promotion != board.NoPromotion && move.Promotion != board.Queen:
		bonus -= underpromotionPrice
	case p.pos.IsCapture(move) || move.Promotion == board.Queen:
	case k.usual[s.Pawns[k.prover]]:
		bonus -= pushPrice[k.prover] / 3
	default:
		bonus -= pushPrice[k.prover]
	}
	return bonus
}

// attempt notes all of the opponent's moves that are not refuted, and goes on with one.
func (k *walk) attempt(p *post, game []board.Position) (post, outcome) {
	if k.stays = true; k.slice.Wild != 0 && k.wildMoves(p) {
		return post{}, fails
	}
	replies := k.replies(p)
	if k.posts += len(replies); len(replies) == 0 {
		return post{}, k.ending(p)
	}
	replies = slices.DeleteFunc(replies, func(r reply) bool { return k.shown(&r.post) })
	best := k.bestOf(p, replies, game)
	var quiet []post
	for i := range replies {
		r := &replies[i]
		if r.weight = p.weight * (1 - bestShare) / float64(len(replies)); r.move == best {
			r.weight += p.weight * bestShare
		}
		if r.whole() != k.slice {
			k.leave(&r.post)
		} else if !k.seen[r.pos.Key()] {
			quiet = append(quiet, r.post)
		}
	}
	if len(quiet) == 0 {
		return post{}, ends
	}
	i := slices.IndexFunc(quiet, func(q post) bool { return q.weight > max(mainWeight, p.weight/2) })
	if i < 0 {
		i = k.pick(quiet)
	}
	k.forks = append(append(k.forks, quiet[:i]...), quiet[i+1:]...)
	return quiet[i], goesOn
}

func (k *walk) bestOf(p *post, replies []reply, game []board.Position) (best board.Move) {
	candidates := make([]guide.Candidate, len(replies))
	for i := range replies {
		best, candidates[i].Move = replies[i].move, replies[i].move
	}
	if len(replies) > 1 {
		best, _ = k.guide.Choose(&p.pos, candidates, game, k.effortAt(p)/3)
	}
	return best
}

// wildMoves reports whether a wild piece may be able to move, which the prover cannot allow.
func (k *walk) wildMoves(p *post) bool {
	return !p.pos.InCheck() || slices.ContainsFunc(p.pos.LegalMoves(), func(move board.Move) bool { return k.slice.Wild.Has(move.From) })
}
