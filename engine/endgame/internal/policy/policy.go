// Package policy decides what the solver tries next: which claim, and which moves to allow its prover.
// It can only extend plans, which are sound whatever it asks for. So its errors cost time, and never a verdict.
package policy

import (
	"context"
	"errors"
	"slices"
	"time"

	"chesslab/engine/board"
	"chesslab/engine/endgame/internal/kernel"
	"chesslab/engine/endgame/internal/plan"
	"chesslab/engine/search"
)

// Proofs is all that the policy sees of the solver. A plan is for a board on which its attacker is White.
type Proofs interface {
	// Goals lists the positions that are still to be decided.
	Goals() []Goal
	// Plan returns the solved plan of a claim, which may be empty, and the most nodes that it may get. It is nil if there can be none.
	Plan(attacker, prover board.Color) (p *plan.Plan, room int)
	// Solve solves an extension of a claim's plan, and puts it in that plan's place.
	Solve(attacker board.Color, extension *plan.Plan) error
	// Table returns the results of a solved node, or nil if they have been lost.
	Table(*plan.Plan, plan.Index) *kernel.Table
}

// A Goal is a position as each attacker sees it, and whether that side's question is open.
type Goal struct {
	Boards [2]board.Position
	Open   [2]bool
}

// A Policy works on the four claims about some goals: that either side wins, and that it does not.
type Policy struct {
	// Spent is the work so far.
	Spent plan.Cost
	// Obstacle is the latest reason why a round could not be solved.
	Obstacle error

	proofs   Proofs
	engines  *Engines
	attempts [4]attempt // White's win, Black's hold, Black's win, White's hold
	scores   map[board.Position]search.Score
	judged   plan.Cost // the effort behind the scores
}

// An attempt is the work on one claim.
type attempt struct {
	attacker, prover board.Color
	// plan and room are those of the present round.
	plan *plan.Plan
	room int
	// goals are the open ones, and chance is that of the claim for the likeliest.
	goals  []goal
	chance float64
	// spent is its work, with a surcharge for the rounds that added nothing. idle counts the latest of those.
	spent plan.Cost
	idle  int
	ended bool

	ladder
	lines []line
	// used holds the formations that lines have passed through, and main those of the first.
	used, main formations
	// ranking orders the squares of the prover's pieces.
	ranking *ranking
	spread  int // an index into radii
}

const (
	// credit is the work that an attempt starts with. More sizes up a position better, and delays an easy one.
	credit = plan.Cost(10 * time.Millisecond)
	// After patience idle rounds, each counts as half of all the attempt's work. More gives lines longer, and a hopeless claim too.
	patience = 16
)

// New returns a policy that has done nothing yet.
func New(proofs Proofs, engines *Engines) *Policy {
	p := &Policy{proofs: proofs, engines: engines, scores: map[board.Position]search.Score{}}
	for i := range p.attempts {
		p.attempts[i] = attempt{attacker: board.Color(i / 2), prover: board.Color(i % 2), spent: credit, used: formations{}}
	}
	return p
}

// Step does one round of work, unless there has been the most allowed or nothing is left to try. It reports whether it did.
func (p *Policy) Step(ctx context.Context, most plan.Cost) bool {
	// 1. Have the search estimate the open goals.
	p.judge(ctx, p.proofs.Goals())

	// 2. Choose the claim that has had the least work for its chance.
	a := p.neediest(most)
	if a == nil {
		return false
	}
	if a.plan, a.room = p.proofs.Plan(a.attacker, a.prover); a.plan == nil {
		a.ended = true
		return true
	}
	before := a.spent

	// 3. On its first turn, if its pieces are to be confined, find out where they go when they are free.
	if a.rungs == nil {
		if a.ladder = ladderFor(&a.plan.Claim); a.rungs[0].squares < allSquares {
			a.lines = make([]line, rankingLines)
			a.spent += p.engines.play(ctx, p.proofs, a)
			a.ranking, a.lines = rank(&a.plan.Claim, a.goals[0].pos, a.lines), nil
		}
	}

	// 4. If lines have had their turn, lay the whole plan out again: wider, or else just so that it takes in all that they have found.
	next, err := a.widen(ctx)
	if next == nil && err == nil {
		next, err = a.renew(ctx)
	}

	// 5. Otherwise play lines on from where the tables fail, one more each round, and add the slices that they pass through.
	if next == nil && err == nil {
		if len(a.lines) < mostLines {
			a.lines = append(a.lines, nil)
		}
		next, err = a.follow(ctx, p.engines.play(ctx, p.proofs, a))
	}

	// 6. Solve what is new.
	if a.idle++; err == nil && len(next.Nodes) > len(a.plan.Nodes) {
		if err = p.proofs.Solve(a.attacker, next); err == nil {
			a.spent, a.idle = a.spent+next.Cost-a.plan.Cost, 0
		}
	}
	if p.Spent += a.spent - before; err != nil {
		p.Obstacle, a.ended = err, errors.Is(err, plan.ErrTooLarge) || p.Obstacle != nil && a.idle > 1
	}

	// 7. If lines get nowhere, hasten the turn of other claims and of wider plans.
	if a.idle > patience {
		a.earn(a.spent / 2)
		a.spent += a.spent / 2
	}
	return true
}

func (p *Policy) neediest(most plan.Cost) (neediest *attempt) {
	burden := func(a *attempt) float64 { return float64(a.spent) / share(a.chance) }
	for i := range p.attempts {
		a := &p.attempts[i]
		if len(a.goals) > 0 && !a.ended && max(a.spent, p.Spent) < most && (neediest == nil || burden(a) < burden(neediest)) {
			neediest = a
		}
	}
	return neediest
}

// Exhausted reports whether the open claims have been tried at every width.
func (p *Policy) Exhausted() bool {
	return !slices.ContainsFunc(p.attempts[:], func(a attempt) bool { return len(a.goals) > 0 && !a.ended && len(a.rungs) != 1 })
}
