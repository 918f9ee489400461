package scout

import (
	"cmp"
	"context"
	"slices"

	"chesslab/engine/board"
	"chesslab/engine/endgame/internal/guide"
	"chesslab/engine/endgame/internal/plan"
	"chesslab/engine/endgame/internal/slice"
)

// A sweep goes once through the slices of a proof, depth first and the weightiest first.
type sweep struct {
	*scout
	*habits
	ctx    context.Context
	prover board.Color
	rules  *plan.Rules
	// savings is for large slices, and budget for all else.
	budget, savings plan.Cost
	// floor is the prover's score below which a line is given up.
	floor guide.Score

	stays  map[slice.Slice]*stay
	wanted []slice.Slice

	visited guide.Nodes // by the guide, at the start
	posts   int
	solving plan.Cost // of the wanted slices, large ones aside
	// postponed counts the large slices that the savings did not cover, and refused is set if a toll has stopped a line.
	postponed int
	refused   bool
}

// A stay is what one sweep has made of a slice.
type stay struct {
	weight               float64
	inside, wanted, lost bool
}

const (
	// An unfinished slice is solved all the same once the work beyond it is this many times its cost.
	purseFactor = 3
	// A slice is given up if an exit with this share of its weight is, except in a sweep as hot as reckless.
	mainShare             = 0.3
	reckless  guide.Score = 200
	// wildVisits is how often a promotion is tried as a wild piece before the real ones are.
	wildVisits = 3
)

func (s *scout) newSweep(ctx context.Context, prover board.Color, budget, savings plan.Cost) *sweep {
	return &sweep{
		scout: s, habits: &s.habits[prover], ctx: ctx, prover: prover, rules: &s.atlas.plans[prover].Rules,
		budget: budget, savings: savings, visited: s.guide.Visited, stays: map[slice.Slice]*stay{},
	}
}

func (w *sweep) run(goals []Goal) {
	// The goals take turns to be first, the doubtful ones less often.
	least := LeastDoubt(goals, w.prover)
	goals = slices.DeleteFunc(slices.Clone(goals), func(g Goal) bool { return w.sweeps%(g.doubt(w.prover)/least) != 0 })
	first := w.random.IntN(len(goals))
	for i := 0; i < len(goals) && !w.over(); i++ {
		w.start(goals[(first+i)%len(goals)], 1/float64(len(goals)))
	}
	w.adapt(w)
	w.atlas.open([2]*plan.Plan{})
}

func (w *sweep) walked() plan.Cost {
	return plan.Cost(w.guide.Visited-w.visited)*nodeCost + plan.Cost(w.posts)*postCost
}

func (w *sweep) spent() plan.Cost { return w.walked() + w.solving }

func (w *sweep) over() bool { return w.spent() > w.budget || w.ctx.Err() != nil }

func (w *sweep) isLarge(s *slice.Slice) bool { return s.Count() > max(2, w.rules.Start.Count()) }

func (w *sweep) affords(s *slice.Slice) bool {
	return !w.isLarge(s) || plan.CostOf(s, &w.limits) <= w.savings
}

// has reports whether the plan will have a slice.
func (w *sweep) has(s slice.Slice) bool {
	if w.atlas.chartOf(&s).planned[w.prover] {
		return true
	}
	stay := w.stays[s]
	return stay != nil && stay.wanted
}

func (w *sweep) start(goal Goal, weight float64) {
	spots := slice.Spots(&goal.Position, w.prover)
	if len(spots) == 0 {
		return
	}
	// A goal just after a promotion has its queen frozen, as the start's exit does.
	frozen := slices.IndexFunc(spots, func(s slice.Spot) bool { return s.Slice.Count() <= w.rules.Start.Count() && s.Slice.Wild == 0 })
	if frozen < 0 || w.rules.Strict {
		frozen = 0
	}
	p, _ := w.place(goal.Position, spots[frozen].Slice.Queen|spots[frozen].Slice.Wild, false)
	// A line may be a pawn or so worse than the goal. It need never be better than a pawn up for a win, or two down for a draw.
	if w.floor = min(goal.Score, 200) - 100; w.prover == board.Black {
		w.floor = -min(max(goal.Score, 80), 2000) - 150
	}
	p.weight = weight
	w.visit([]post{p}, true)
}

// visit walks a slice from some posts, and then those that the walk leads to. It reports whether the claim may hold.
func (w *sweep) visit(entries []post, isGoal bool) (hope bool) {
	s, weight := entries[0].whole(), 0.0
	for i := range entries {
		weight += entries[i].weight
	}
	here := cmp.Or(w.stays[s], new(stay))
	w.stays[s] = here
	switch {
	case here.inside:
		return true
	case !isGoal && weight < 2*here.weight && (here.wanted || here.lost):
		return here.wanted || s.Wild == 0
	case !w.affords(&s):
		w.postponed++
		return true
	}
	here.weight, here.inside = max(weight, here.weight), true
	defer func() { here.inside = false }()

	camp, cost := w.campOf(s), plan.CostOf(&s, &w.limits)
	walk := w.walk(entries, cost, camp.visits)
	if here.lost = walk.lost; walk.lost {
		return false
	}
	before, postponed := w.spent(), w.postponed
	hope, finished := w.descend(walk.exits, weight, s.Count())
	if camp.purse += w.spent() - before; !hope {
		here.lost, camp.visits = true, camp.visits+1
	}
	switch {
	case w.isLarge(&s) && (w.postponed > postponed || !w.affords(&s)):
		w.postponed++
	case !walk.stays && !isGoal && !w.has(s): // a Hurried slice will do
	case hope && finished || camp.purse > purseFactor*cost && s.Wild == 0:
		w.want(entries, here, cost)
		camp.visits, camp.purse = camp.visits+1, 0
	}
	return hope
}

func (w *sweep) want(entries []post, here *stay, cost plan.Cost) {
	s := entries[0].whole()
	if !here.wanted {
		here.wanted, w.wanted, w.usual[s.Pawns[w.prover]] = true, append(w.wanted, s), true
		if w.isLarge(&s) {
			w.savings -= cost
		} else {
			w.solving += cost
		}
	}
	for i := range entries {
		if passing := entries[i].spot.Slice; passing != s {
			w.wanted = append(w.wanted, passing)
		}
	}
}

// descend visits the slices that a walk has left into. It gives up if a main line fails.
func (w *sweep) descend(exits []*gate, weight float64, pieces int) (hope, finished bool) {
	slices.SortStableFunc(exits, func(a, b *gate) int { return cmp.Compare(b.weight, a.weight) })
	for _, g := range exits {
		if w.over() {
			return true, false
		}
		if !w.enter(g, pieces) && g.weight >= mainShare*weight && w.heat() < reckless {
			return false, false
		}
	}
	return true, true
}

// enter visits a gate's slice, and those of the real promotions where a wild one will not do.
func (w *sweep) enter(g *gate, pieces int) (hope bool) {
	if !w.pays(g.slice, g.weight, pieces) {
		return true
	}
	promotions := g.entries[0].promotions
	tired := len(promotions) > 0 && w.campOf(g.slice).visits >= wildVisits
	if hope = w.visit(g.entries, false); hope && !tired || len(promotions) == 0 {
		return hope
	}
	if !w.pays(promotions[0].whole(), g.weight, pieces) {
		return true
	}
	for role := range promotions {
		if w.over() {
			break
		}
		if !w.visit(g.promotedTo(role), false) {
			return hope
		}
	}
	return true
}

// pays reports whether a line may go on into a slice, from one with a number of pieces.
func (w *sweep) pays(s slice.Slice, weight float64, pieces int) bool {
	if s.Count() <= max(pieces, 1) {
		return true
	}
	camp, toll := w.campOf(s), w.toll
	if s.Count() == slice.MaxPieces {
		toll = min(toll*largeTolls, mostToll)
	}
	if w.has(s) {
		toll /= 4
	}
	if camp.paid += weight; camp.paid < toll {
		w.refused = true
		return false
	}
	camp.paid = 0
	return true
}
