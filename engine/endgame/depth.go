package endgame

import (
	"cmp"
	"slices"
	"time"

	"chesslab/engine/board"
	"chesslab/engine/endgame/internal/plan"
	"chesslab/engine/endgame/internal/policy"
	"chesslab/engine/endgame/internal/schedule"
)

// The plan that proves a win is often narrow, and its depths long. Depths are
// taken from a wider one where that costs at most widerEffort, or no more than it,
// and from one with a further reach where that costs furtherEffort.
const (
	widerEffort   = plan.Cost(20 * time.Second)
	surveyEffort  = plan.Cost(45 * time.Second)
	furtherEffort = plan.Cost(time.Second)
)

// shows reports whether a proof has the attacker winning a position.
func (q *inquiry) shows(p *proof, v *view) bool {
	var k knowledge
	p.read(&k, v, q.table)
	return k.basis(claim{p.attacker, true}) != unshown
}

// deepProof chooses the proof from which to take the depths of a won position. It may return nil.
func (q *inquiry) deepProof(v *view, winner board.Color) *proof {
	var narrow *proof
	for _, p := range q.proofs {
		if p.attacker != winner || !q.shows(p, v) {
			continue
		}
		findings := p.find(v)
		complete := slices.ContainsFunc(findings, func(f finding) bool { return !p.Nodes[f.node].Partial })
		if complete || p.deep && !IsSmall(v.position()) {
			return p
		}
		if narrow == nil && p.Prover == board.White {
			narrow = p
		}
	}
	if !q.wantsDepths() && narrow != nil {
		return narrow
	}
	deep := q.showing(q.widePlan(v, claim{winner, true}, narrow), v, winner)
	if deep == nil && narrow != nil {
		deep = cmp.Or(q.showing(q.freshPlan(narrow), v, winner), narrow)
	}
	if deep == nil || q.halted != NotStopped {
		return deep
	}
	deep = &proof{Plan: deep.Plan, attacker: winner, deep: true}
	q.adopt(deep, nil)
	return deep
}

// showing solves a plan, which may be nil, and returns its proof if that has a side winning a position.
func (q *inquiry) showing(p *plan.Plan, v *view, winner board.Color) *proof {
	if solved := q.solve(p, winner); solved != nil && q.shows(solved, v) {
		return solved
	}
	return nil
}

// freshPlan renews a proof so that its depths need one table for each slice. It may return nil.
func (q *inquiry) freshPlan(p *proof) *plan.Plan {
	fresh, err := p.Renew(q.ctx, plan.Budget{Cost: plan.Unlimited.Cost, Nodes: q.mostNodes()})
	if err != nil {
		return nil
	}
	return fresh
}

// widePlan lays out a plan that leaves the prover all its pawn moves, if it can afford one.
func (q *inquiry) widePlan(v *view, c claim, narrow *proof) (wide *plan.Plan) {
	spots := v.spotsFor(c.attacker, c.prover())
	if len(spots) == 0 {
		return nil
	}
	claim := plan.Claim{Start: spots[0].Slice, Prover: c.prover(), Limits: q.limits[c.attacker]}
	width, budget := policy.Sacrifices, plan.Budget{Cost: surveyEffort, Nodes: q.mostNodes()}
	switch {
	case IsSmall(v.position()):
		width, budget.Cost = policy.ThreePieces, q.mostEffort()
	case narrow != nil:
		width, budget.Cost = policy.Pawns, max(widerEffort, narrow.Cost)
	}
	for ; width <= policy.ThreePieces; width++ {
		if wide != nil && width > policy.Horizon {
			budget.Cost = furtherEffort
		}
		p, err := width.Plan(q.ctx, claim, budget)
		if err != nil {
			break
		}
		wide = p
	}
	return wide
}

// gaugeFor finds a gauge for a subject that a side wins, sharing one where it can.
func (a *analyst) gaugeFor(s *subject, winner board.Color) bool {
	if s.gauge.proof != nil {
		return true
	}
	i := slices.IndexFunc(a.gauges, func(g gauge) bool { return g.proof.attacker == winner && a.shows(g.proof, s.view) })
	if i < 0 {
		a.meter.update(func(p *Progress) { p.Task = "the ways for " + winner.String() + " to win" })
		p := a.deepProof(s.view, winner)
		if p == nil {
			return false
		}
		i, a.gauges = len(a.gauges), append(a.gauges, gauge{a.inquiry, p})
	}
	s.gauge = a.gauges[i]
	return true
}

// cheapPlan is the most that a plan's results may have cost for its depths to count as cheap.
const cheapPlan = plan.Cost(4 * time.Second)

// isCheap reports whether the position is won, and its depths in a metric would not take long.
func (a *analyst) isCheap(m Metric) bool {
	g := a.root.gauge
	if g.proof == nil || m == DTM && !IsSmall(a.root.position()) {
		return false
	}
	if wins := g.wins(a.root.view); m == DTZ50 && len(wins) > 0 {
		if task, ok := g.task(wins[0].node, m); ok && task.Kind == DTZ.kind() {
			return true
		}
	}
	return g.proof.Cost <= cheapPlan
}

// measure finds the depths, a metric at a time.
func (a *analyst) measure() {
	metrics := a.metrics()
	if len(metrics) == 0 {
		return
	}
	a.beginStage()
	pos := a.root.position()
	// A plan that starts in the position's own slice serves the most moves.
	moves := slices.Clone(a.moves)
	slices.SortStableFunc(moves, func(s, t *subject) int { return cmp.Compare(t.clock(), s.clock()) })
	for i := 0; i < len(metrics); i++ {
		m := metrics[i]
		a.measureRoot(m)
		for _, s := range moves {
			if s.target != nil && (a.wantsDepths() || s.value().Result == a.root.value().Result) {
				a.measureMove(pos, s, m)
			}
		}
		if i == 0 { // only now is there a plan whose cost can be judged
			for _, extra := range a.IfCheap {
				if !slices.Contains(metrics, extra) && a.isCheap(extra) {
					metrics = append(slices.Clip(metrics), extra)
				}
			}
		}
		if a.publish(); a.Measured != nil {
			a.Measured(a.analysis(), Tables{a, metrics[:i+1]}, i+1 == len(metrics))
		}
	}
}

func (s *subject) clock() int {
	if s.target == nil {
		return 0
	}
	return s.position().HalfmoveClock()
}

func (a *analyst) measureRoot(m Metric) {
	s := a.root
	s.depths.Result = s.value().Result
	winner, won := s.depths.Result.Winner()
	switch {
	case !won:
	case s.position().Status() == board.Checkmate:
		s.depths.set(m, Depth{Known: true, Exact: true}, 0)
	case a.gaugeFor(s, winner) && !s.gauge.pastHorizon(s.view):
		a.meter.update(func(p *Progress) { p.Task = m.String() })
		s.depths.set(m, s.gauge.depth(s.view, m), s.clock())
	}
}

func (a *analyst) measureMove(pos *board.Position, s *subject, m Metric) {
	a.learn(&s.knowledge, s.view) // the plans for depths may have added to it
	s.depths.Result = s.value().Result
	winner, won := s.depths.Result.Winner()
	switch {
	case !won:
		return
	case m != DTZ50 && ends(m, winner, pos, s.move, s.view), s.position().Status() == board.Checkmate:
		s.depths.set(m, Depth{Plies: 1, Known: true, Exact: true}, pos.HalfmoveClock())
	case m == DTM && !IsSmall(pos):
	case a.gaugeFor(s, winner) && (s.clock() == 0 && m == DTZ50 || !s.gauge.pastHorizon(s.view)):
		a.meter.update(func(p *Progress) { p.Task = m.String() })
		s.depths.set(m, s.gauge.through(pos, s.move, s.view, m), pos.HalfmoveClock())
	}
	// An upper limit may be bettered by a move that the position's own plan left out.
	own, root := s.depths.depths[m], &a.root.depths.depths[m]
	if winner == pos.Turn() && own.Known && !root.Exact && (!root.Known || own.Plies < root.Plies) {
		*root = Depth{Plies: own.Plies, Known: true}
	}
	root.Exact = root.Exact || root.Known && root.Plies == 1 && winner == pos.Turn()
}

// set stores a depth that counts from a position with the given clock.
func (v *Value) set(m Metric, d Depth, clock int) {
	if m == DTZ50 && (!d.Known || Plies(clock)+d.Plies > Plies(schedule.FiftyMoves)) {
		v.Spoiled = d.Exact
	} else if d.Known {
		v.depths[m] = d
	}
}
