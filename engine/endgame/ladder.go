package endgame

import (
	"slices"
	"time"

	"chesslab/engine/board"
	"chesslab/engine/endgame/internal/plan"
	"chesslab/engine/endgame/internal/slice"
)

// A target is a position whose result is wanted.
type target struct {
	*view
	knowledge
	enough Basis
}

// target starts from what is already known. If strict is set, a small position must be proven.
func (q *inquiry) target(pos board.Position, strict bool) *target {
	t := &target{view: viewOf(pos), enough: Constrained}
	if strict && isSmall(&pos) && len(q.Limits) == 0 {
		t.enough = Proven
	}
	t.knowledge = q.know(t.view)
	return t
}

func (q *inquiry) wants(t *target, attacker board.Color) bool {
	return q.Question.asks(attacker) && !t.settles(attacker, t.enough)
}

func (q *inquiry) isOpen(t *target) bool { return q.wants(t, board.White) || q.wants(t, board.Black) }

// A goal is one claim for the targets of one slice.
type goal struct {
	claim
	start   slice.Slice
	targets []*target
	// tried holds, by reach, the breadths that need no more trying.
	tried [plan.Reaches]plan.Breadth
}

func (q *inquiry) goalsOf(targets []*target) (goals []*goal) {
	for _, c := range claims {
		for _, t := range targets {
			spots := t.spotsFor(c.attacker, c.prover())
			if !q.wants(t, c.attacker) || len(spots) == 0 {
				continue
			}
			i := slices.IndexFunc(goals, func(g *goal) bool { return g.claim == c && g.start == spots[0].Slice })
			if i < 0 {
				i, goals = len(goals), append(goals, &goal{claim: c, start: spots[0].Slice})
			}
			goals[i].targets = append(goals[i].targets, t)
		}
	}
	return goals
}

const (
	firstBudget = plan.Cost(10 * time.Millisecond)
	growth      = 3
)

// climb widens the plans for the targets until all are settled, which it
// reports, or until the next would cost more than most. It calls learnt after each.
func (q *inquiry) climb(targets []*target, most plan.Cost, learnt func()) bool {
	goals := q.goalsOf(targets)
	for budget := firstBudget; len(goals) > 0 && q.halted == NotStopped; budget *= growth {
		budget = min(budget, most)
		goals = slices.DeleteFunc(goals, func(g *goal) bool { return !q.pursue(g, budget, targets, learnt) })
		if budget == most {
			if len(goals) > 0 {
				q.blocked = StoppedByEffort
			}
			break
		}
	}
	return !slices.ContainsFunc(targets, q.isOpen)
}

// pursue tries the widest plans for a goal that fit a budget. It reports whether a larger budget could help.
func (q *inquiry) pursue(g *goal, budget plan.Cost, targets []*target, learnt func()) (more bool) {
	open := func() bool {
		return slices.ContainsFunc(g.targets, func(t *target) bool { return q.wants(t, g.attacker) })
	}
	for reach := range plan.Reaches {
		var best *plan.Plan
		for ; g.tried[reach] < plan.Breadths && open() && q.halted == NotStopped; g.tried[reach]++ {
			rules := plan.Rules{Start: g.start, Prover: g.prover(), Limits: q.limits[g.attacker], Reach: reach, Breadth: g.tried[reach], Strict: g.targets[0].enough == Proven}
			p, err := plan.Build(q.ctx, rules, plan.Budget{Cost: budget, Nodes: q.mostNodes()})
			if err != nil {
				q.note(err)
				more = more || err == plan.ErrTooCostly
				break
			}
			best = p
		}
		if best == nil {
			continue
		}
		q.meter.update(func(p *Progress) { p.Task = g.question() })
		if p := q.solve(best, g.attacker); p != nil {
			q.adopt(p)
			for _, t := range targets {
				p.read(&t.knowledge, t.view, q.table)
			}
			learnt()
		}
	}
	return more && open()
}
