package scout

import (
	"context"
	"sync"
	"time"

	"chesslab/engine/board"
	"chesslab/engine/endgame/internal/plan"
	"chesslab/engine/endgame/internal/slice"
)

// A Party is the scouts of one question, on a board where the attacker is White.
//
// One sweep cannot be shared among threads without its findings depending on their pace. So
// each scout makes its own, with its own search and habits, and the plan gets what either wants.
type Party struct {
	scouts   [2]*scout
	out      []*scout // those of the present round
	parallel bool
	// savings is the work put by for large slices, each of which costs more than a round.
	savings plan.Cost
	frugal  bool
}

// Memory is the most bytes that a party takes.
type Memory struct {
	Tables int64 // during a round
	Search int64 // for as long as it lives
}

// partyRound is the work from which a round is worth a second scout.
const partyRound = plan.Cost(100 * time.Millisecond)

// NewParty returns a party that reads the given tables. What it finds does not depend on the threads.
func NewParty(limits slice.Limits, tables Tables, memory Memory, threads int) *Party {
	p := &Party{parallel: threads > 1}
	for i := range p.scouts {
		p.scouts[i] = newScout(limits, tables, Memory{memory.Tables / 2, memory.Search / 2}, i)
	}
	return p
}

// Open turns to the latest plans, by prover, before a round of about the given work. Either may be nil.
func (p *Party) Open(plans [2]*plan.Plan, work plan.Cost) {
	p.out = p.scouts[:1]
	if work >= partyRound {
		p.out = p.scouts[:]
	}
	for _, s := range p.out {
		s.open(plans, work)
	}
}

// Judge searches a position on from the last time, and says what that has cost.
func (p *Party) Judge(pos board.Position, work plan.Cost) (Goal, plan.Cost) {
	return p.scouts[0].judge(pos, work)
}

// Economise stops the party asking for large slices, and reports whether it still did.
func (p *Party) Economise() (changed bool) {
	changed, p.frugal = !p.frugal, true
	return changed
}

// Demands is what a round has found.
type Demands struct {
	// Wanted lists the slices to solve next, children first. It may repeat some.
	Wanted []slice.Slice
	// Walked is what finding them has cost.
	Walked plan.Cost
	// Postponed is set if a large slice has to wait for a later round.
	Postponed bool
}

// Sweep finds what one side's plan lacks, and ends the round. For each scout,
// finding and solving it cost about the budget at most, large slices aside.
func (p *Party) Sweep(ctx context.Context, prover board.Color, goals []Goal, budget plan.Cost) (d Demands) {
	if p.frugal {
		p.savings = 0
	}
	sweeps := make([]*sweep, len(p.out))
	var group sync.WaitGroup
	for i, s := range p.out {
		sweeps[i] = s.newSweep(ctx, prover, budget, p.savings)
		if group.Go(func() { sweeps[i].run(goals) }); !p.parallel {
			group.Wait()
		}
	}
	group.Wait()
	// The scouts mostly ask for the same large slices.
	for _, w := range sweeps {
		p.savings = min(p.savings, w.savings)
	}
	for _, w := range sweeps {
		d = Demands{append(d.Wanted, w.wanted...), d.Walked + w.walked(), d.Postponed || w.postponed > 0 && !p.frugal}
		p.savings += max(w.spent(), budget/4) * 4 / 5
	}
	return d
}
