package match

import (
	"context"
	"errors"
	"math"
	"math/rand/v2"

	"chesslab/stats/elo"
)

// DefaultDrawRate is the share of drawn games that a plan assumes, with no match to go by.
const DefaultDrawRate = 0.5

// Conditions is how the results of a planned test will scatter.
type Conditions struct {
	// Like is a match under the same conditions. If it is zero, the test is of
	// pairs of independent games, of which equal engines draw DrawRate.
	Like     Counts
	DrawRate float64
}

// Validate reports a draw rate that is out of range.
func (c Conditions) Validate() error {
	if !(c.DrawRate >= 0 && c.DrawRate <= 0.99) {
		return errors.New("the draw rate must be from 0 to 0.99")
	}
	return nil
}

func (c Conditions) shares(t Test) histogram {
	if like := t.units(c.Like); like.total() > 0 {
		return like.plus(0.5).shares()
	}
	draws := max(c.DrawRate, 1e-6) // a fit needs every outcome to be possible
	game := histogram{[5]float64{(1 - draws) / 2, draws, (1 - draws) / 2}, 3}
	if t.Model.CountsGames() {
		return game
	}
	pair := histogram{outcomes: len(Pairs{})}
	for first := range game.outcomes {
		for second := range game.outcomes {
			pair.at[first+second] += game.at[first] * game.at[second]
		}
	}
	return pair
}

// Plan is how a test would go, from its first game, at several true strengths.
type Plan struct {
	Test       Test
	Conditions Conditions
	Cases      []Case // weakest first; the test's bounds are among them
}

// Case is the outlook at one true strength.
type Case struct {
	Lead float64 // in the unit of the test's bounds
	Elo  elo.Rating
	NElo float64
	Outlook
}

// Plan simulates the test at leads from well below its bounds to well above.
func (t Test) Plan(ctx context.Context, conditions Conditions, work Work) (*Plan, error) {
	if err := errors.Join(t.Validate(), conditions.Validate(), work.Validate()); err != nil {
		return nil, err
	}
	var leads []float64
	for quarter := -4.0; quarter <= 8; quarter++ {
		if lead := (t.Elo0*(4-quarter) + t.Elo1*quarter) / 4; math.Abs(lead) <= t.Model.limit() {
			leads = append(leads, lead)
		}
	}
	plan, shares := &Plan{Test: t, Conditions: conditions}, conditions.shares(t)
	for i, lead := range leads {
		part := work
		part.Progress = func(p Progress) {
			p.Tests, p.AllTests = p.Tests+int64(i)*p.AllTests, p.AllTests*int64(len(leads))
			work.report(p)
		}
		truth := t.Model.withLead(shares, lead)
		outlook, err := t.simulate(ctx, histogram{outcomes: truth.outcomes}, part, func(*rand.Rand) histogram { return truth })
		if err != nil {
			return nil, err
		}
		strength := truth.estimate()
		plan.Cases = append(plan.Cases, Case{lead, strength.Elo, strength.NElo, outlook})
	}
	return plan, nil
}
