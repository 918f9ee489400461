package policy

import (
	"context"
	"errors"
	"slices"
	"time"

	"chesslab/engine/board"
	"chesslab/engine/endgame/internal/plan"
	"chesslab/engine/endgame/internal/slice"
	"chesslab/engine/search"
)

// A rung is a width, with the number of squares that each of the prover's pieces gets.
type rung struct {
	width   Width
	squares int
	// races lets a new queen move where only pawns keep it from being clear, and the attacker check on after its opponent's promotion.
	races bool
}

// A ladder is the whole plans that an attempt tries in turn. Wins by long manoeuvres need them, as no search finds their moves.
type ladder struct {
	// rungs holds the present one, and those still to be tried. last is what the latest cost, and doubt what its failure takes off the score.
	rungs            []rung
	doubt            search.Score
	last             plan.Cost
	widened, renewed pace
	raced            bool
}

// A pace spaces out the whole plans of one kind. The next is tried once the work on lines since the last is more than due.
type pace struct{ earned, due plan.Cost }

const (
	// cheapSlice is the cost up to which pieces are not confined. Less makes plans cheaper, and more of them fail.
	cheapSlice = plan.Cost(8 * time.Millisecond)
	// A plan by rule may cost as many times the work on lines as one slice costs of this. Less finds long wins sooner, and short ones later.
	leapUnit = plan.Cost(60 * time.Microsecond)
	// longestLeap is how far such a plan may exceed all work so far. More saves narrower tries, and risks more on one.
	longestLeap = plan.Cost(10 * time.Second)
	// A new rung leaps this many times less far than a round of lines, as it is less sure to be needed.
	caution = 8
	// After a rung, lines get one part in this many of its cost to mend it. More saves some rungs, and delays the others.
	mendingPart = 5
	// After longSolve of work, a win that has reached the horizon leaps to its races, whatever its chance. Less risks minutes on a draw.
	longSolve = plan.Cost(time.Minute)
)

// strictCredit lets a small ending start with a complete plan, which its depths will need anyway.
const strictCredit = plan.Cost(time.Second)

// ladderFor lists a claim's rungs, each of which includes the one before. A win needs pawn moves sooner than free pieces, and a hold the other way round.
func ladderFor(claim *plan.Claim) ladder {
	last := rung{width: routine, squares: allSquares}
	// A defender's only piece needs the whole board, and so does a queen that may face perpetual check.
	if start := &claim.Start; start.Count() > 2 || claim.Prover == board.White && start.Material()[board.White][board.Queen] == 0 {
		for squares := mostSquares; squares >= leastSquares && start.CountOf(claim.Prover) > 0 && costOf(claim, last.squares) > cheapSlice; squares /= 2 {
			last.squares = squares
		}
	}
	if claim.Strict {
		return ladder{rungs: []rung{last, {width: TwoPieces, squares: allSquares}, {width: ThreePieces, squares: allSquares}}, widened: pace{earned: credit}}
	}
	rungs := []rung{last, last} // for lines alone, and then whole
	for last.width < ThreePieces {
		switch {
		case last.squares == allSquares || last.width == routine && claim.Prover == board.White:
			last.width++
		case last.squares < mostSquares:
			last.squares *= 2
		default:
			last.squares = allSquares
		}
		rungs = append(rungs, last)
	}
	return ladder{rungs: rungs}
}

// earn counts some work on lines.
func (l *ladder) earn(work plan.Cost) {
	l.widened.earned += work
	l.renewed.earned += work
}

// leap is how many times the work on lines a plan by rule may cost. Where slices are cheap, lines find the few that matter sooner.
func (a *attempt) leap() plan.Cost { return costOf(&a.plan.Claim, a.rungs[0].squares) / leapUnit }

// budget is what a plan may cost after some work. Only a claim that is sure to hold gets the whole leap.
func (a *attempt) budget(work, leap plan.Cost) plan.Budget {
	return plan.Budget{Cost: work + plan.Cost(share(a.chance)*float64(min(leap*work, longestLeap+a.spent))), Nodes: a.room}
}

// charge counts the work of laying out a plan, and reports whether that has overrun its budget.
func (a *attempt) charge(next *plan.Plan, err error) (overran bool) {
	a.spent += plan.Cost(len(next.Nodes)-len(a.plan.Nodes)) * plan.NodeCost
	return errors.Is(err, plan.ErrTooCostly) || errors.Is(err, plan.ErrTooLarge)
}

// widen returns the plan of the highest rung that the attempt can afford, or nil if that is the present one.
func (a *attempt) widen(ctx context.Context) (widest *plan.Plan, _ error) {
	old, budget := a.plan, a.budget(a.widened.earned, a.leap()/caution)
	// A rung that has fitted shows that the next will not be vast.
	if budget.Cost = max(budget.Cost, a.budget(a.last, 2).Cost); old.Strict {
		budget.Cost += strictCredit
	}
	if a.prover == board.White && a.rungs[0].width >= Horizon && a.spent > longSolve && !a.raced && !old.Strict {
		a.rungs, a.raced, a.widened.due = slices.Insert(a.rungs, 1, rung{Horizon, allSquares, true}), true, 0
	}
	for a.widened.earned > a.widened.due && len(a.rungs) > 1 {
		if a.rungs[1].races {
			budget.Cost = max(budget.Cost, caution*a.spent)
		}
		policy := &byWidth{a.rungs[1], a.rules(a.rungs[1].squares)}
		if policy.width == routine {
			policy.used = a.main // later lines were played before there were tables to guide them
		}
		next, err := old.From(old.Start).Extend(ctx, policy, budget, old.Start)
		switch overran := a.charge(next, err); {
		case errors.Is(err, plan.ErrTooLarge):
			a.rungs = a.rungs[:1]
		case overran:
			a.widened.due = 3 * a.widened.earned
		case err != nil:
			return nil, err
		default:
			widest, a.rungs = next, a.rungs[1:]
		}
		if policy.races { // later rungs would leave them out
			break
		}
	}
	if widest != nil {
		// There is a further round only if this one fails.
		a.doubt = a.rungs[0].doubt()
		a.last = widest.Cost - old.Cost
		a.widened, a.renewed = pace{due: a.last / mendingPart}, pace{}
	}
	return widest, nil
}

// renew returns the plan with the lines' formations led to the latest tables, or nil if that is not due or changes nothing.
func (a *attempt) renew(ctx context.Context) (*plan.Plan, error) {
	if len(a.plan.Nodes) == 0 || a.renewed.earned <= max(a.renewed.due, plan.Cost(len(a.plan.Nodes))*plan.NodeCost) {
		return nil, nil
	}
	r := a.rules(allSquares)
	next, err := a.plan.RenewOnly(ctx, a.budget(a.renewed.earned, 1), func(s slice.Slice) bool { return r.isUsed(s) || s == r.Start })
	if a.charge(next, err) {
		a.renewed.due = 3 * a.renewed.earned
		return nil, nil
	}
	if a.renewed = (pace{due: a.renewed.due / 3}); len(next.Nodes) == len(a.plan.Nodes) {
		return nil, err
	}
	return next, err
}
