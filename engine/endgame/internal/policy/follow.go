package policy

import (
	"context"
	"maps"
	"math"
	"slices"

	"chesslab/engine/board"
	"chesslab/engine/endgame/internal/plan"
	"chesslab/engine/endgame/internal/slice"
)

// A formation is a slice without the opponent's pawns. The opponent moves those as it
// likes, so a proof that needs one slice of a formation needs most of the later ones.
type formation slice.Slice

func formationOf(s slice.Slice, prover board.Color) formation {
	s.Pawns[prover.Other()] = 0
	return formation(s)
}

// formations holds, for each that lines have passed through, where they had the prover's pieces, by role.
type formations map[formation][board.King]board.Bitboard

// isUsed reports whether a line has passed through a slice's formation.
func (r *rules) isUsed(s slice.Slice) bool {
	_, used := r.used[formationOf(s, r.Prover)]
	return used
}

// radii lists how many steps from the lines routine slices may be opened: any number, fewer, and lastly not at all.
var radii = [...]int{math.MaxInt, 3, 1, 0, -1}

// shortLeap bounds a round that cannot open all routine slices, and so cannot finish a proof. More needs fewer rounds, and wastes more slices.
const shortLeap = 3

// Lines that cost haste times as much as the slices that they add count that many times more towards the next rung. More leaves stuck lines sooner, and slow ones too.
const haste = 4

// byLines is the policy for one round's lines.
type byLines struct {
	rules
	// slices are the lines' own, and cost is theirs.
	slices []slice.Slice
	cost   plan.Cost
	radius int
	steps  map[slice.Slice]int // from the lines
}

func (l *byLines) Renews(s slice.Slice) bool { return slices.Contains(l.slices, s) }

func (l *byLines) Opens(step plan.Step) bool {
	if l.Renews(step.Next) {
		return true
	}
	// The prover's pawn may run on, and beside two pieces fewer cost next to nothing.
	runs, shrinks := step.Side == l.Prover && !step.Captures(), l.Start.Count() >= 2 && step.Next.Count() < l.Start.Count() && l.radius > 0
	steps := l.steps[step.Slice.Whole()]
	if !runs && !shrinks {
		steps++
	}
	opens := steps <= l.radius && l.expects(step)
	if opens || step.Side != l.Prover && !step.Promotes { // the prover may leave a slice that is not opened
		l.steps[step.Next] = steps
	}
	return opens
}

// follow extends the plan by the slices that the lines need, which cost some work to play, and by as many routine ones as that pays for.
func (a *attempt) follow(ctx context.Context, played plan.Cost) (*plan.Plan, error) {
	old, l := a.plan, &byLines{rules: a.rules(a.rungs[0].squares)}
	a.spent += played
	a.earn(played)
	whole := a.budget(played, a.leap())
	for i, line := range a.lines {
		if !l.add(line.needs(old), whole.Cost+a.spent) {
			a.lines[i] = line[:len(line)/2]
		}
	}
	if len(l.slices) == 0 {
		a.widened.earned += haste * played
		return old, nil
	}
	if len(old.Nodes) == 0 {
		a.main, l.slices = maps.Clone(a.used), append(l.slices, old.Start)
	}
	part := a.budget(played+l.cost, min(a.leap(), shortLeap))
	part.Cost += l.cost
	for ; ; a.spread++ {
		l.radius, l.steps = radii[a.spread], map[slice.Slice]int{}
		budget := part
		switch {
		case a.spread == 0:
			budget = whole
		case l.radius < 0:
			budget.Cost = plan.Unlimited.Cost
		}
		next, err := old.Extend(ctx, l, budget, l.slices...)
		if a.charge(next, err) && l.radius >= 0 {
			continue
		}
		if len(old.Nodes) == 0 && a.spread == 0 && len(a.rungs) > 1 && a.rungs[1] == a.rungs[0] { // this is the routine rung already
			a.rungs, a.doubt = a.rungs[1:], widthDoubt/2
		}
		if next.Cost-old.Cost < played/haste {
			a.widened.earned += haste * played
		}
		if a.earn(next.Cost - old.Cost); next.Cost-old.Cost-l.cost < budget.Cost/4 {
			a.spread = max(a.spread-1, 0)
		}
		return next, err
	}
}

// add takes in some plies of a line, unless their slices cost more than most.
func (l *byLines) add(plies []ply, most plan.Cost) bool {
	trial := rules{Claim: l.Claim, home: l.home, used: formations{}}
	var wanted []slice.Slice
	for i := range plies {
		spot := &plies[i].spot
		whole := spot.Slice.Whole()
		f := formationOf(whole, l.Prover)
		used := trial.used[f]
		for j, piece := range whole.Pieces[:whole.Count()] {
			if piece.Color() == l.Prover {
				used[piece.Role()] |= l.used[f][piece.Role()] | spot.At[j].Bitboard()
			}
		}
		trial.used[f] = used
		for _, s := range [...]slice.Slice{whole, spot.Slice} {
			if !slices.Contains(wanted, s) && !l.Renews(s) {
				wanted = append(wanted, s)
			}
		}
	}
	var cost plan.Cost
	for _, s := range wanted {
		limits := trial.Bars(s.Whole()).Within(l.Claim)
		if cost += plan.CostOf(&s, &limits); cost > most || s.Layout(&limits).Rows > slice.MaxRows {
			return false
		}
	}
	maps.Copy(l.used, trial.used)
	l.slices, l.cost = append(l.slices, wanted...), l.cost+cost
	return true
}

// needs lists the plies whose slices are to be laid out: from the first that the plan lacks, or else
// just the last. Earlier slices wait until the lines back up to them, so that each is solved seldom.
func (l line) needs(p *plan.Plan) (plies []ply) {
	first := -1
	for i := range l {
		_, has := p.Find(l[i].spot.Slice)
		// Where the prover leaves at once, a Hurried slice will do.
		if !has && i > 0 && l[i].pos.Turn() == p.Prover && !l[i].sharesSlice(&l[i-1]) && (i+1 == len(l) || !l[i].sharesSlice(&l[i+1])) {
			continue
		}
		if first < 0 && !l[i].hasRow(p) {
			first = len(plies)
		}
		plies = append(plies, l[i])
	}
	if first < 0 {
		first = max(len(plies)-1, 0)
	}
	return plies[first:]
}
