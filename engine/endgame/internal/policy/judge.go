package policy

import (
	"context"
	"math"
	"time"

	"chesslab/engine/board"
	"chesslab/engine/endgame/internal/plan"
	"chesslab/engine/search"
)

const (
	// The estimates get one part in this many of the work. More chooses the claim better, and leaves less to prove it.
	judgeShare = 32
	// leastShare keeps some work on a claim that the search rejects. More finds fortresses and studies sooner, and all else later.
	leastShare = 1.0 / 64
	// power is how much more of the work the favourite gets than its chance. More speeds up a right guess, and slows a wrong one.
	power = 3
	// widthDoubt is what each width that has failed takes off its claim's score. More turns sooner to a fortress, and away from a long win.
	widthDoubt = 65
	// After trustedWork, a win that all pawn moves have not shown is at best an even chance, since a search misses perpetual checks. Less finds those sooner, and long wins later.
	trustedWork = plan.Cost(10 * time.Second)
)

// evenScore is the score that wins half of the time, as the evaluation is fitted.
const evenScore search.Score = 100

// A goal is a position on the attacker's board, with the attacker's score and the chance of a claim.
type goal struct {
	pos    board.Position
	score  search.Score
	chance float64
}

// judge gives each attempt its goals. It searches them anew whenever it can afford twice the effort.
func (p *Policy) judge(ctx context.Context, goals []Goal) {
	if effort := credit + p.Spent/judgeShare; effort >= 2*p.judged {
		p.judged = effort
		clear(p.scores)
	}
	for i := range p.attempts {
		p.attempts[i].goals, p.attempts[i].chance = nil, 0
	}
	for _, g := range goals {
		pos := g.Boards[board.White].Key()
		score, known := p.scores[pos]
		if !known {
			var cost plan.Cost
			score, cost = p.engines.estimate(ctx, pos, p.judged/plan.Cost(len(goals)))
			p.scores[pos], p.Spent = score, p.Spent+cost
		}
		var wins [2]float64
		for attacker := range board.Color(2) {
			doubt := p.attempts[2*attacker].doubt - p.attempts[2*attacker+1].doubt
			lead := score.For(attacker)
			if p.Spent > trustedWork && p.attempts[2*attacker].doubt >= 2*widthDoubt {
				lead = min(lead, evenScore)
			}
			if g.Open[attacker] {
				wins[attacker] = winChance(lead - doubt)
			}
		}
		for i := range p.attempts {
			if a := &p.attempts[i]; g.Open[a.attacker] {
				// A hold is of no use if the other side's win settles both questions.
				chance := [2]float64{wins[a.attacker], 1 - wins[0] - wins[1]}[a.prover]
				a.goals, a.chance = append(a.goals, goal{g.Boards[a.attacker].Key(), score.For(a.attacker), chance}), max(a.chance, chance)
			}
		}
	}
}

// doubt is what the failure of a rung takes off its claim's score. A confined plan says less.
func (r rung) doubt() search.Score {
	doubt := widthDoubt * search.Score(1+r.width)
	if r.squares < allSquares {
		return doubt / 2
	}
	return doubt
}

// winChance is a logistic curve that gives a level position one chance in twenty.
func winChance(score search.Score) float64 {
	return 1 / (1 + math.Pow(19, 1-float64(score)/float64(evenScore)))
}

// share is how much of the work goes to a claim.
func share(chance float64) float64 { return max(math.Pow(chance, power), leastShare) }
