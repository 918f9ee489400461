package endgame

import (
	"errors"
	"slices"
	"time"

	"chesslab/engine/board"
	"chesslab/engine/endgame/internal/plan"
	"chesslab/engine/endgame/internal/schedule"
	"chesslab/engine/endgame/internal/scout"
	"chesslab/engine/endgame/internal/slice"
)

// An ascent is a rung's plan, which is solved in parts so that demands can be met in between.
type ascent struct {
	plan  *plan.Plan
	taken int // the nodes that steps have had
	// costs holds the work for the nodes before each, and lastly for all.
	costs []plan.Cost
	space int64
	// undisturbed is set if demands get no share of the work.
	undisturbed bool
}

const (
	// Solving a rung again, a little wider, wastes the first try. So a ladder may leap to one that costs this much.
	longestLeap = plan.Cost(40 * time.Second)
	// longestGamble is how much more than all work so far a rung may cost, leaps aside.
	longestGamble = plan.Cost(15 * time.Second)
	smallRung     = plan.Cost(3 * time.Second)
	// Demands wait for a rung to be finished, unless they are owed this much.
	mostOwed = plan.Cost(20 * time.Second)
	// Races are tried after this much work, if they cost no more than racesFactor times as much.
	racesAfter, racesFactor = plan.Cost(100 * time.Second), 10
	// clearlyBetter is the score of a side that is a sound pawn up.
	clearlyBetter = 200
	// leastPart is the least work that is worth a step of its own.
	leastPart = plan.Cost(200 * time.Millisecond)
)

func (l *ladder) ascending() bool {
	return l.bounds[board.White].ascent != nil || l.bounds[board.Black].ascent != nil
}

// stepUp is the next part of a rung, if one has been begun or is cheap enough to begin.
func (l *ladder) stepUp(most plan.Cost) *step {
	for _, prover := range l.likelierFirst() {
		b := &l.bounds[prover]
		if !l.ascending() {
			l.beginRaces(b, most)
		}
		if !l.ascending() {
			l.begin(b, min(l.patience(prover), most))
		}
		if b.ascent != nil && b.ascent.taken < len(b.ascent.plan.Nodes) {
			return l.nextPart(b)
		}
	}
	return nil
}

// manoeuvres reports whether a bound is for a win that will probably touch most slices.
func (l *ladder) manoeuvres(b *bound) bool {
	return b.rules.Prover == board.White && l.score >= clearlyBetter && b.next <= plan.Wide && l.spent > leastPart/2
}

// patience is the most that a rung may cost now: some times the work so far, the more the likelier its claim.
func (l *ladder) patience(prover board.Color) plan.Cost {
	b, other := &l.bounds[prover], &l.bounds[prover.Other()]
	times := plan.Cost(4) // in tenths
	switch likely := l.likelierFirst()[0] == prover; {
	case likely && l.manoeuvres(b):
		return min(20*l.spent, max(longestLeap, 2*l.spent))
	case b.next == plan.Forcing || likely && (prover == board.White || b.next == plan.Narrow):
		times = 50
	case likely || other.next == plan.Rungs:
		times = 15
	}
	return min(l.spent*times/10, longestGamble+l.spent)
}

// likelierFirst orders the provers by a guess: the side that is ahead wins, unless
// it has failed to with all its pawn moves.
func (l *ladder) likelierFirst() [2]board.Color {
	first := board.Black
	if l.score >= scout.Winning || l.score >= scout.Winning/2 && l.bounds[board.White].rules.Start.Lead(board.White) > 0 {
		first = board.White
	}
	if b := &l.bounds[first]; b.ascent == nil && b.proof != nil && b.rules.IsBold(b.rules.Rung) && b.next > l.bounds[first.Other()].next {
		first = first.Other()
	}
	return [...]board.Color{first, first.Other()}
}

// begin lays out the highest rung that costs no more than budget, if it is a new one.
func (l *ladder) begin(b *bound, budget plan.Cost) {
	if budget < 2*b.over {
		return
	}
	var best *plan.Plan
	for ; b.next < plan.Rungs; b.next++ {
		rules := b.rules
		rules.Rung = b.next
		allowed := budget
		if best != nil && best.Rung > plan.Forcing && best.Cost > leastPart {
			allowed = l.leapFrom(best, budget)
		}
		p, err := plan.Build(l.ctx, rules, plan.Budget{Cost: allowed, Nodes: l.roomFor(b)})
		l.note(err)
		l.spent += plan.Cost(len(p.Nodes)) * planningCost
		if err != nil {
			if b.over = allowed; !errors.Is(err, plan.ErrTooCostly) {
				b.next = plan.Rungs
			}
			break
		}
		best = p
	}
	switch {
	case best == nil:
	case !best.IsBold(best.Rung) && best.Rung > plan.Forcing && best.Cost > l.spent && (best.Cost > smallRung || l.manoeuvres(b)):
		// A narrow rung of this size is a poor bet. Demands may do, or a wider one later.
		b.next, b.over = best.Rung, max(b.over, budget)
	default:
		b.ascent = newAscent(best, b.proof)
		// An earlier call may have solved it, and then it takes no time.
		b.ascent.undisturbed = slices.ContainsFunc(l.proofs, func(p *proof) bool { return p.Has(&best.Nodes[best.Root()]) })
	}
}

// beginRaces lays out a win's plan again with races, once it has failed with all its pawn
// moves and demands have not helped. They cannot find races that lie behind long manoeuvres.
func (l *ladder) beginRaces(b *bound, most plan.Cost) {
	rules, budget := b.rules, min(racesFactor*l.spent, most)
	if l.spent < racesAfter || budget < 2*b.raced || rules.Prover != board.White || rules.Rung < plan.Wide || rules.Races {
		return
	}
	rules.Rung, rules.Races, b.raced = max(rules.Rung, plan.Horizon), true, budget
	p, err := plan.Build(l.ctx, rules, plan.Budget{Cost: budget, Nodes: l.roomFor(b)})
	l.spent += plan.Cost(len(p.Nodes)) * planningCost
	if err == nil {
		err = l.runner.Fits(l.ctx, p) // or minutes would be lost before the largest slice came up
	}
	if l.note(err); err == nil {
		b.ascent, b.next = newAscent(p, b.proof), max(b.next, rules.Rung+1)
		b.ascent.undisturbed = true // they have had their turn
	}
}

// leapFrom is the most that a rung may cost to be solved in place of the one below. Medium
// does about as often as not, so it is worth trying first if it costs less than half as much.
// A leap may exceed the effort allowed: a short climb may begin a rung that a longer one finishes.
func (l *ladder) leapFrom(below *plan.Plan, budget plan.Cost) plan.Cost {
	if below.Rung >= plan.Horizon {
		return min(budget, 5*l.spent)
	}
	if below.Rung == plan.Medium {
		budget = min(budget, 2*l.spent)
	}
	return max(budget, min(2*below.Cost, longestLeap))
}

func newAscent(p *plan.Plan, old *proof) *ascent {
	a := &ascent{plan: p, costs: make([]plan.Cost, len(p.Nodes)+1), space: schedule.Space(p)}
	for i := range p.Nodes {
		if a.costs[i+1] = a.costs[i]; old == nil || !old.Has(&p.Nodes[i]) {
			a.costs[i+1] += plan.CostOf(&p.Nodes[i].Slice, &p.Limits)
		}
	}
	return a
}

func (l *ladder) nextPart(b *bound) *step {
	a, n := b.ascent, len(b.ascent.plan.Nodes)
	s, first := &step{ladder: l, bound: b, plan: a.plan, rung: true}, a.taken
	for until := a.costs[first] + max(leastPart, 2*l.round()); a.taken < n && a.costs[a.taken] < until; a.taken++ {
		if a.plan.Nodes[a.taken].Slice.Span != slice.Hurried {
			s.nodes = append(s.nodes, plan.Index(a.taken))
		}
	}
	cost := a.costs[a.taken] - a.costs[first]
	s.final = a.taken == n
	s.whole = schedule.Status{Done: first, Total: n, Spent: a.costs[first], Planned: a.costs[n], Space: a.space}
	// After ten seconds' work demands are owed a growing share: a rung that nearly does may lack only a few slices.
	share := min(5*max(plan.Cost(time.Duration(l.spent).Seconds())-10, 0), 100)
	if a.undisturbed {
		share = 0
	}
	l.spent, l.owed = l.spent+cost, l.owed+cost*share/100
	return s
}
