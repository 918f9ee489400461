package scout

import (
	"slices"
	"time"

	"chesslab/engine/board"
	"chesslab/engine/endgame/internal/guide"
	"chesslab/engine/endgame/internal/plan"
	"chesslab/engine/endgame/internal/slice"
)

// A walk plays some lines within one slice, to find the exits that the proof takes.
type walk struct {
	*sweep
	slice   slice.Slice
	visits  int
	effort  guide.Nodes // the least for one move of the prover's
	answers int         // the prover's moves so far
	seen    map[board.Position]bool
	forks   []post // the opponent's moves that no line has followed yet

	exits []*gate
	// stays is set if the slice is needed whole, and lost if the claim seems to fail in it.
	stays, lost bool
}

const (
	// A first walk takes about a third of what solving the slice does, within these limits.
	leastWalk, mostWalk = plan.Cost(100 * time.Microsecond), plan.Cost(9 * time.Millisecond)
	// It is shared among this many moves, and a post with all the weight gets mainAnswers more.
	usualAnswers, mainAnswers = 12, 100

	leastEffort guide.Nodes = 200
	// mainEffort is the share of a sweep's budget for the move of a post with all the weight.
	mainEffort = 0.015
	// A line with more weight than this is a main line.
	mainWeight = 0.02
)

// lineLength is, by prover, the plies of a first line. A win takes more manoeuvring.
var lineLength = [2]int{16, 10}

func (w *sweep) walk(entries []post, cost plan.Cost, visits int) *walk {
	k := &walk{sweep: w, slice: entries[0].whole(), visits: visits, seen: map[board.Position]bool{}}
	// A slice that keeps being visited is looked at more closely.
	work := max(min(cost*3/10, mostWalk, w.budget/12), leastWalk) * plan.Cost(3+min(visits, 9)) / 3
	k.effort = max(guide.Nodes(work/nodeCost)/usualAnswers, leastEffort)
	began, failures := w.walked(), 0
	for i, entry := range entries {
		if k.line(entry) {
			continue
		}
		if failures++; failures == len(entries) || i == 0 && (entry.weight > mainWeight && w.heat() == 0 || k.slice.Wild != 0) {
			k.lost = true
			return k
		}
	}
	until := k.answers + int(guide.Nodes(work/nodeCost)/k.effort) + int(entries[0].weight*mainAnswers)
	for len(k.forks) > 0 && k.answers < until && w.walked() < began+w.budget/4 && !k.lost {
		i := k.pick(k.forks)
		fork := k.forks[i]
		k.forks[i], k.forks = k.forks[len(k.forks)-1], k.forks[:len(k.forks)-1]
		k.lost = !k.line(fork) && k.slice.Wild != 0
	}
	return k
}

// pick draws a post by its weight.
func (k *walk) pick(posts []post) int {
	total := 0.0
	for i := range posts {
		total += posts[i].weight
	}
	total *= k.random.Float64()
	for i := range posts {
		if total -= posts[i].weight; total <= 0 {
			return i
		}
	}
	return 0
}

// An outcome is what a move does to a line.
type outcome uint8

const (
	goesOn outcome = iota
	ends
	fails
)

// line plays on from a post until it is shown, leaves the slice or has gone on for long. It
// reports whether the prover got off to a start. Against a wild piece no line may fail at all.
func (k *walk) line(p post) (hope bool) {
	var game []board.Position
	for len(game) < lineLength[k.prover]*(2+min(k.visits, 12))/2 && !k.seen[p.pos.Key()] {
		k.seen[p.pos.Key()] = true
		k.stays = k.stays || p.pos.EnPassant() != board.NoSquare
		move := k.attempt
		if p.pos.Turn() == k.prover {
			move = k.answer
		}
		next, outcome := move(&p, game)
		if outcome != goesOn {
			return outcome == ends || len(game) > 1 && k.slice.Wild == 0
		}
		game, p, k.stays = append(game, p.pos), next, true
	}
	return true
}

// ending is the outcome of a position without moves.
func (k *walk) ending(p *post) outcome {
	k.stays = true
	if whiteWins := p.pos.Turn() == board.Black && p.pos.InCheck(); whiteWins == (k.prover == board.White) {
		return ends
	}
	return fails
}

func (k *walk) effortAt(p *post) guide.Nodes {
	return k.effort + guide.Nodes(p.weight*mainEffort*float64(k.budget/nodeCost)/float64(1+k.heat()/50))
}

// leave notes an exit.
func (k *walk) leave(p *post) {
	s := p.whole()
	i := slices.IndexFunc(k.exits, func(g *gate) bool { return g.slice == s })
	if i < 0 {
		i, k.exits = len(k.exits), append(k.exits, &gate{slice: s})
	}
	k.exits[i].admit(p, min(2+k.visits/2, 4), k.random)
}
