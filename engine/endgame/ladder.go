package endgame

import (
	"slices"
	"time"

	"chesslab/engine/board"
	"chesslab/engine/endgame/internal/guide"
	"chesslab/engine/endgame/internal/plan"
	"chesslab/engine/endgame/internal/scout"
)

// A ladder closes in on one question, whether a side wins, from both ends: with a
// plan for its wins and a plan for its failures. It widens them in two ways. A
// step up a rung widens a plan everywhere. A round of demands opens just the
// slices that a scout finds the proof to need.
type ladder struct {
	*inquiry
	attacker board.Color
	targets  []*target
	bounds   [2]bound // by prover
	rival    *ladder  // that of the other question

	scouts *scout.Party // nil until it is needed
	// score is the attacker's best chance in an open target, as last guessed.
	score guide.Score
	// spent is all work so far, searched the scout's part of it, and judged the part of that for the scores.
	spent, searched, judged plan.Cost
	// owed is the work that demands are due, for that done on rungs.
	owed plan.Cost
	// barren counts the latest rounds of demands that have added nothing.
	barren int
}

// A bound is one end of a ladder.
type bound struct {
	rules plan.Rules
	proof *proof
	// next is the rung to try next, which is known to cost more than over.
	next plan.Rung
	over plan.Cost
	// raced is the last budget for a plan with races.
	raced plan.Cost
	// ascent is the rung that is being solved, if any.
	ascent *ascent
	// swept is the work on demands. It counts doubt times, the more the less likely the claim now seems.
	swept   plan.Cost
	doubt   int
	changed bool // since the plan was last in the cache
}

const (
	// If the other side wins, a ladder is not needed. So its work counts up to this many times.
	underdogWeight = 6
	// The credit is work that a ladder pretends to have done.
	credit      = plan.Cost(3 * time.Millisecond)
	smallCredit = plan.Cost(time.Second)
	// planningCost is that of laying out one node and finding it solved.
	planningCost = plan.Cost(2 * time.Microsecond)
)

// newLadders makes the ladders of both questions.
func (q *inquiry) newLadders(root *target, targets []*target) []*ladder {
	white, black := q.newLadder(root, targets, board.White), q.newLadder(root, targets, board.Black)
	white.rival, black.rival = black, white
	return []*ladder{white, black}
}

// newLadder starts from a root, whose slice holds the targets or leads straight to them.
func (q *inquiry) newLadder(root *target, targets []*target, attacker board.Color) *ladder {
	q.ladders++
	l := &ladder{inquiry: q, attacker: attacker, targets: targets, spent: credit}
	for prover := board.White; prover <= board.Black; prover++ {
		b := &l.bounds[prover]
		spots := root.spotsFor(attacker, prover)
		if len(spots) == 0 {
			b.next = plan.Rungs
			continue
		}
		b.rules = plan.Rules{Start: spots[0].Slice, Prover: prover, Limits: q.limits[attacker], Strict: root.enough == Proven}
		if b.rules.Strict {
			b.next, l.spent = plan.TwoPieces, smallCredit
		}
		if len(l.open()) > 0 {
			l.inherit(b)
		}
	}
	// Until there has been a search, a pawn up is taken to win.
	l.score = (scout.Winning + 10) * guide.Score(l.bounds[board.White].rules.Start.Lead(board.White))
	return l
}

// burden is the work so far, as it counts in sharing out more.
func (l *ladder) burden() plan.Cost {
	return l.spent * plan.Cost(1+min(max(l.rival.score-70, 0)/10, underdogWeight-1))
}

func (l *ladder) open() []*target {
	return slices.DeleteFunc(slices.Clone(l.targets), func(t *target) bool { return !l.wants(t, l.attacker) })
}

// prepare finds the ladder's next step, which may not revise the plan of one that is
// under way. Without one it reports whether the ladder has ended.
func (l *ladder) prepare(most plan.Cost, busy *step) (_ *step, ended bool) {
	for l.halted == NotStopped {
		if l.spent >= most {
			l.blocked = StoppedByEffort
			return nil, true
		}
		if l.owed == 0 || l.exhausted() || l.ascending() && l.owed < mostOwed {
			if s := l.stepUp(most); s != nil {
				return s, false
			}
		}
		if prover, ok := l.neediest(); ok && !l.exhausted() {
			if !busy.revises(&l.bounds[prover]) {
				return l.demand(prover, most), false
			}
			if !l.ascending() {
				return nil, false
			}
			return l.stepUp(most), false
		}
		if busy != nil && busy.ladder == l {
			return nil, false
		}
		if l.bounds[board.White].next == plan.Rungs && l.bounds[board.Black].next == plan.Rungs && l.owed == 0 {
			break
		}
		// Nothing is to be done at this scale, so go on to the next.
		l.spent, l.owed = 2*l.spent, 0
	}
	return nil, true
}

// accept takes a solved plan in place of a bound's last.
func (l *ladder) accept(b *bound, p *plan.Plan) {
	proof := &proof{Plan: p, attacker: l.attacker}
	if b.proof != nil && b.proof.Revised && (p.Rung > b.proof.Rung || p.Races && !b.proof.Races) {
		b.proof = nil // a new rung's nodes may show less than the demanded ones did
	}
	l.adopt(proof, b.proof)
	b.proof, b.rules = proof, p.Rules
	for _, t := range l.targets {
		proof.read(&t.knowledge, t.view, l.table)
	}
}
