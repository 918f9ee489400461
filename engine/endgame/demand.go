package endgame

import (
	"math"
	"time"

	"chesslab/engine/board"
	"chesslab/engine/endgame/internal/guide"
	"chesslab/engine/endgame/internal/kernel"
	"chesslab/engine/endgame/internal/plan"
	"chesslab/engine/endgame/internal/schedule"
	"chesslab/engine/endgame/internal/scout"
)

const (
	// judgingShare is the percentage of a ladder's work that goes into scores.
	judgingShare = 10
	// After mostBarren rounds in a row that add nothing, demands wait for a new rung or new targets.
	mostBarren = 200
	// A round that adds nothing counts this many times against its claim, so that the other gets more.
	barrenWeight = 4
)

func (l *ladder) exhausted() bool { return l.barren >= mostBarren }

// round is the most work for a round of demands. Each learns from the last, so late ones are kept short.
func (l *ladder) round() plan.Cost { return min(l.spent*15/100, plan.Cost(time.Second)+l.spent/20) }

// neediest is the prover whose demands are due. It needs a plan to add to.
func (l *ladder) neediest() (board.Color, bool) {
	white, black := &l.bounds[board.White], &l.bounds[board.Black]
	if white.proof == nil || black.proof != nil && black.swept*plan.Cost(black.doubt) < white.swept*plan.Cost(white.doubt) {
		return board.Black, black.proof != nil
	}
	return board.White, true
}

// demand has the scout go through a claim's proof, and returns the step that solves what it lacks.
func (l *ladder) demand(prover board.Color, most plan.Cost) *step {
	b, began, budget := &l.bounds[prover], l.spent, min(l.round(), most)
	goals := l.survey()
	before := l.spent
	found := l.scouts.Sweep(l.ctx, prover, goals, budget)
	p, nodes, err := b.proof.Revise(l.ctx, found.Wanted, plan.Budget{Cost: math.MaxInt64, Nodes: l.roomFor(b)})
	if l.note(err); err != nil {
		l.barren = mostBarren
		return nil
	}
	if l.barren++; len(p.Nodes) > len(b.proof.Nodes) {
		l.barren = 0
	}
	// A wanted slice brings some ten Hurried ones, and the whole index is copied.
	planning := plan.Cost(10*len(found.Wanted)+len(p.Nodes)/50) * planningCost
	l.spent += max(found.Walked+planning+p.Cost-b.proof.Cost, budget/64)
	l.searched += before - began + found.Walked
	if b.swept += l.spent - before; l.barren > 0 && !found.Postponed {
		b.swept += (barrenWeight - 1) * (l.spent - before)
	}
	l.owed = max(l.owed-(l.spent-began), 0)
	return &step{ladder: l, bound: b, plan: p, nodes: nodes, final: true}
}

// survey shows the scout the latest plans, and has it search the open targets a little further.
func (l *ladder) survey() (goals []scout.Goal) {
	if l.scouts == nil {
		stored := func(p *plan.Plan, node plan.Index) *kernel.Table {
			return l.runner.Stored(p, schedule.Task{Node: node})
		}
		memory := scout.Memory{Tables: l.share(scoutShare) * 3 / 4, Search: l.share(scoutShare) / 2 / int64(l.ladders)}
		l.scouts = scout.NewParty(l.limits[l.attacker], stored, memory, l.config.Threads)
	}
	var plans [2]*plan.Plan
	for prover, b := range l.bounds {
		if b.proof != nil {
			plans[prover] = b.proof.Plan
		}
	}
	l.scouts.Open(plans, l.round())

	open := l.open()
	work := min(max(l.spent*judgingShare/100-l.judged, 0), l.round()/2) / plan.Cost(len(open))
	l.score = -guide.Shown
	for _, t := range open {
		goal, cost := l.scouts.Judge(t.boards[l.attacker], work)
		goals, l.score = append(goals, goal), max(l.score, goal.Score)
		l.spent, l.judged = l.spent+cost, l.judged+cost
	}
	for prover := range l.bounds {
		l.bounds[prover].doubt = scout.LeastDoubt(goals, board.Color(prover))
	}
	return goals
}
