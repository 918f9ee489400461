package endgame

import (
	"cmp"
	"errors"
	"slices"
	"time"

	"chesslab/engine/board"
	"chesslab/engine/endgame/internal/plan"
	"chesslab/engine/endgame/internal/slice"
)

// A ladder closes in on one question, whether a side wins, from both ends: with a
// plan for its wins and a plan for its failures. It widens them in two ways. A
// step up a rung widens a plan everywhere. A round of demands opens just the
// slices that undecided play runs into.
type ladder struct {
	*inquiry
	attacker board.Color
	targets  []*target
	bounds   [2]bound // by prover
	demanded map[slice.Slice]bool
	scout    scout
	// spent is all work so far, and round the cost of the latest round of demands.
	spent, round plan.Cost
	weight       plan.Cost
	exhausted    bool // no demands are left
}

// A bound is one end of a ladder.
type bound struct {
	rules plan.Rules
	proof *proof
	// next is the rung to try next, which is known to cost more than over.
	next plan.Rung
	over plan.Cost
}

const (
	// Solving a rung again, a little wider, wastes the first try. So a ladder goes
	// on while the next costs at most leap times as much, and no more than longestLeap.
	leap        = 3
	longestLeap = plan.Cost(40 * time.Second)
	// The side that is behind seldom wins, so its ladder's work counts this many times.
	underdogWeight = 6
	// The credit is work that a ladder pretends to have done.
	credit      = plan.Cost(3 * time.Millisecond)
	smallCredit = plan.Cost(time.Second)
	// planningCost is that of laying out one node and finding it solved.
	planningCost = plan.Cost(2 * time.Microsecond)
)

// A rung is tried once it costs no more than patience times the work so far: for
// the likelier claim, and for the other.
var patience = [...]plan.Cost{5, 1}

// newLadder starts from a root, whose slice holds the targets or leads straight to them.
func (q *inquiry) newLadder(root *target, targets []*target, attacker board.Color) *ladder {
	l := &ladder{inquiry: q, attacker: attacker, targets: targets, demanded: map[slice.Slice]bool{}, spent: credit, weight: 1}
	l.scout = newScout(l)
	for prover := board.White; prover <= board.Black; prover++ {
		b := &l.bounds[prover]
		spots := root.spotsFor(attacker, prover)
		if len(spots) == 0 {
			b.next = plan.Rungs
			continue
		}
		b.rules = plan.Rules{Start: spots[0].Slice, Prover: prover, Limits: q.limits[attacker], Strict: root.enough == Proven, Demanded: l.demanded}
		if b.rules.Strict {
			b.next, l.spent = plan.TwoPieces, smallCredit
		}
	}
	if l.bounds[board.White].rules.Start.Lead(board.White) < 0 {
		l.weight = underdogWeight
	}
	return l
}

func (l *ladder) open() []*target {
	return slices.DeleteFunc(slices.Clone(l.targets), func(t *target) bool { return !l.wants(t, l.attacker) })
}

// climb widens ladders until their targets are settled, which it reports, or
// until each has done the most work allowed. It calls learnt after each plan.
func (q *inquiry) climb(ladders []*ladder, most plan.Cost, learnt func()) bool {
	active := slices.Clone(ladders)
	for q.halted == NotStopped {
		if active = slices.DeleteFunc(active, func(l *ladder) bool { return len(l.open()) == 0 }); len(active) == 0 {
			break
		}
		l := slices.MinFunc(active, func(a, b *ladder) int { return cmp.Compare(a.spent*a.weight, b.spent*b.weight) })
		if !l.step(most) {
			active = slices.DeleteFunc(active, func(other *ladder) bool { return other == l })
		}
		learnt()
	}
	return !slices.ContainsFunc(ladders, func(l *ladder) bool { return len(l.open()) > 0 })
}

// step widens one plan or both, and reports whether it could.
func (l *ladder) step(most plan.Cost) bool {
	if l.spent >= most {
		l.blocked = StoppedByEffort
		return false
	}
	for i, prover := range l.likelierFirst() {
		if l.stepUp(&l.bounds[prover], min(patience[i]*l.spent, most), most) {
			return true
		}
	}
	if !l.exhausted && l.meetDemands(most) {
		return true
	}
	// Nothing is to be done at this scale, so go on to the next.
	l.spent *= 2
	return l.bounds[board.White].next < plan.Rungs || l.bounds[board.Black].next < plan.Rungs
}

// likelierFirst orders the provers by a guess: the side that is ahead wins, unless
// it has failed to with all its moves.
func (l *ladder) likelierFirst() [2]board.Color {
	first := board.Black
	if l.bounds[board.White].rules.Start.Lead(board.White) > 0 {
		first = board.White
	}
	if l.bounds[first].next > max(plan.Wide, l.bounds[first.Other()].next) {
		first = first.Other()
	}
	return [...]board.Color{first, first.Other()}
}

// stepUp solves the highest rung that costs no more than budget, if it is a new one.
func (l *ladder) stepUp(b *bound, budget, most plan.Cost) bool {
	if budget < 2*b.over {
		return false
	}
	var best *plan.Plan
	for ; b.next < plan.Rungs; b.next++ {
		rules := b.rules
		rules.Rung = b.next
		allowed := budget
		if best != nil && best.Rung > plan.Forcing && rules.Rung <= plan.Horizon {
			allowed = max(budget, min(leap*best.Cost, longestLeap, most))
		}
		p, err := l.build(rules, allowed)
		if err != nil {
			if b.over = allowed; !errors.Is(err, plan.ErrTooCostly) {
				b.next = plan.Rungs
			}
			break
		}
		best = p
	}
	if best != nil {
		l.attempt(b, best)
	}
	return best != nil
}

func (l *ladder) build(rules plan.Rules, budget plan.Cost) (*plan.Plan, error) {
	p, err := plan.Build(l.ctx, rules, plan.Budget{Cost: budget, Nodes: l.mostNodes() / 2})
	l.note(err)
	l.spent += plan.Cost(len(p.Nodes)) * planningCost
	return p, err
}

// meetDemands opens the slices that the scout asks for, in both plans.
func (l *ladder) meetDemands(most plan.Cost) bool {
	before := l.spent
	demands := l.scout.demands(max(l.round, l.spent/8))
	if l.exhausted = len(demands) == 0; l.exhausted {
		return false
	}
	for _, s := range demands {
		l.demanded[s] = true
	}
	for _, prover := range l.likelierFirst() {
		if b := &l.bounds[prover]; b.proof != nil && len(l.open()) > 0 {
			if p, err := l.build(b.rules, most); err == nil {
				l.attempt(b, p)
			} else {
				l.exhausted = true
			}
		}
	}
	l.round = min(l.spent-before, l.spent/4)
	return true
}

func (l *ladder) attempt(b *bound, p *plan.Plan) {
	b.rules = p.Rules
	var old *plan.Plan
	if b.proof != nil {
		old = b.proof.Plan
	}
	l.spent += p.CostBeyond(old)
	l.meter.update(func(progress *Progress) { progress.Task = claim{l.attacker, p.Prover == board.White}.question() })
	proof := l.solve(p, l.attacker)
	if proof == nil {
		b.next, l.exhausted = plan.Rungs, true
		return
	}
	l.adopt(proof, b.proof)
	b.proof, l.exhausted = proof, l.exhausted && old != nil && old.Rung == p.Rung
	for _, t := range l.targets {
		proof.read(&t.knowledge, t.view, l.table)
	}
}
