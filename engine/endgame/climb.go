package endgame

import (
	"cmp"
	"errors"
	"slices"

	"chesslab/engine/board"
	"chesslab/engine/endgame/internal/plan"
	"chesslab/engine/endgame/internal/schedule"
)

// A step is some nodes of a plan that a ladder wants solved.
type step struct {
	ladder *ladder
	bound  *bound
	plan   *plan.Plan
	nodes  []plan.Index
	// final is set if the plan is then the bound's, and rung if it is a new rung.
	final, rung bool
	// whole says where a part of a rung stands in it.
	whole  schedule.Status
	solved chan error
}

// revises reports whether a step, which may be nil, will replace a bound's plan.
func (s *step) revises(b *bound) bool { return s != nil && s.bound == b && s.final }

// climb widens ladders until their targets are settled, which it reports, or
// until each has done the most work allowed. It calls learnt after each plan.
//
// Laying out a step takes one core, so it is done while the step before is being
// solved. It never sees that step's tables, however soon they are ready.
func (q *inquiry) climb(ladders []*ladder, most plan.Cost, learnt func()) bool {
	settled := func(l *ladder) bool { return len(l.open()) == 0 }
	active := slices.DeleteFunc(slices.Clone(ladders), settled)
	for _, l := range active {
		defer l.keepPlans()
	}
	var busy *step
	for {
		var next *step
		slices.SortStableFunc(active, func(a, b *ladder) int { return cmp.Compare(a.burden(), b.burden()) })
		if len(active) > 0 && q.halted == NotStopped && (busy == nil || !busy.rung || !busy.final) {
			var ended bool
			if next, ended = active[0].prepare(most, busy); ended {
				active = active[1:]
			}
		}
		if busy != nil {
			busy.finish()
			learnt()
		}
		for _, l := range active {
			l.forgoDepths()
			// Of many ladders none is climbed twice, and together their scouts are large.
			if q.ladders > 2 && settled(l) {
				l.scouts = nil
			}
		}
		active = slices.DeleteFunc(active, settled)
		if busy = next; next != nil && q.halted == NotStopped && !settled(next.ladder) {
			q.start(next)
			continue
		}
		if busy = nil; next != nil {
			next.drop()
		}
		if len(active) == 0 || q.halted != NotStopped {
			return !slices.ContainsFunc(ladders, func(l *ladder) bool { return !settled(l) })
		}
	}
}

func (q *inquiry) start(s *step) {
	q.collect()
	q.meter.update(func(p *Progress) { p.Task = claim{s.ladder.attacker, s.plan.Prover == board.White}.question() })
	q.meter.within(s.whole)
	s.solved = make(chan error, 1)
	solve := func() { s.solved <- q.runner.Solve(q.ctx, s.plan, s.nodes) }
	if q.config.Threads == 1 {
		solve()
	} else {
		go solve()
	}
}

// finish waits for a step's tables, and reads them.
func (s *step) finish() {
	l, b := s.ladder, s.bound
	err := <-s.solved
	l.meter.within(schedule.Status{})
	l.note(cmp.Or(err, l.ctx.Err()))
	switch {
	case err != nil && s.rung:
		b.next, b.ascent = plan.Rungs, nil
	case errors.Is(err, schedule.ErrMemory) && l.scouts.Economise():
	case err != nil:
		l.barren = mostBarren
	case s.final && s.rung && b.ascent != nil && b.ascent.plan == s.plan:
		if b.ascent, l.barren = nil, 0; b.proof != nil {
			s.plan.Graft(b.proof.Plan)
		}
		fallthrough
	case !s.rung:
		b.changed = true
		l.accept(b, s.plan)
	}
}

// drop takes back a step that is not needed after all.
func (s *step) drop() {
	if a := s.bound.ascent; s.rung && a != nil {
		a.taken = s.whole.Done
	}
}
