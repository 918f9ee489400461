package match

import (
	"cmp"
	"context"
	"fmt"
)

// Source is a match: a [*Log] or [Counts].
type Source interface {
	count(context.Context, Options) (*Analysis, error)
}

// Options are the settings of an analysis. The zero value gives the defaults.
type Options struct {
	Player   string // whose figures they are; the default is the first-named engine
	Opponent string // the default is all
	Test     *Test  // nil for none
	Work
}

// Analysis is the figures of a match, for one of its engines.
type Analysis struct {
	Counts Counts
	Estimate
	// WLPerDD is the pairs of a win and a loss over those of two draws.
	WLPerDD float64
	// Disagree means that the results and pairs given are not of the same games.
	Disagree bool

	Record  *Record  // nil for counts
	History []Moment // nil for counts
	Verdict *Verdict // nil without a test
}

// Moment is the estimate after so many games.
type Moment struct {
	Games int
	Estimate
}

// Verdict is where a test stands.
type Verdict struct {
	Test Test
	Limits
	Standing
	// Other is the LLR of the same bounds read in the other of the two usual
	// models, since match logs do not name theirs. It may be NaN.
	Other      float64
	OtherModel Model

	Path     []Standing // nil for counts
	First    *Standing  // when the LLR first reached a limit; nil for never, and for counts
	Forecast *Outlook   // of the games still to play; nil once decided
}

// Standing is a test after so many games.
type Standing struct {
	Games    int
	LLR      float64
	Decision Decision
}

// Analyse computes all the figures of a match.
func Analyse(ctx context.Context, source Source, options Options) (*Analysis, error) {
	a, err := source.count(ctx, options)
	if err != nil {
		return nil, err
	}
	a.Estimate = a.Counts.Estimate()
	if a.Record != nil {
		a.Record.replay(a.Counts.histogram().outcomes, func(counts histogram, plotted bool) {
			if plotted {
				a.History = append(a.History, Moment{counts.games(), counts.estimate()})
			}
		})
	}
	if options.Test != nil {
		a.Verdict, err = options.Test.judge(ctx, a, options.Work)
	}
	return a, err
}

func (c Counts) count(context.Context, Options) (*Analysis, error) {
	a := &Analysis{Counts: c, WLPerDD: none}
	if doubleDraws, agree := c.doubleDraws(); agree {
		a.WLPerDD = ratio(float64(c.Pairs[2]-doubleDraws), float64(doubleDraws))
	} else {
		a.Disagree = c.Paired() && c.Results.Games() > 0
	}
	return a, c.Validate()
}

func (t Test) judge(ctx context.Context, a *Analysis, work Work) (*Verdict, error) {
	if err := cmp.Or(t.Validate(), work.Validate()); err != nil {
		return nil, err
	}
	counts := t.units(a.Counts)
	if counts.total() == 0 {
		return nil, fmt.Errorf("the %s model needs wins, draws and losses; pairs do not give them", t.Model)
	}
	v := &Verdict{Test: t, Limits: t.Limits(), Standing: t.standing(counts), Other: none, OtherModel: Normalized}
	if t.Model == Normalized {
		v.OtherModel = Logistic
	}
	other := t
	if other.Model = v.OtherModel; other.Validate() == nil {
		v.Other, _ = other.llr(other.units(a.Counts))
	}
	if a.Record != nil {
		a.Record.replay(counts.outcomes, func(counts histogram, plotted bool) {
			if !plotted && v.First != nil || ctx.Err() != nil {
				return
			}
			standing := t.standing(counts)
			if v.First == nil && standing.Decision != Continue {
				v.First, plotted = new(standing), true
			}
			if plotted {
				v.Path = append(v.Path, standing)
			}
		})
	}
	if v.Decision != Continue {
		return v, ctx.Err()
	}
	forecast, err := t.forecast(ctx, counts, work)
	v.Forecast = &forecast
	return v, err
}

func (t Test) standing(counts histogram) Standing {
	llr, _ := t.llr(counts)
	return Standing{counts.games(), llr, t.Limits().decide(llr)}
}

// replay visits the counts after each game, or after each pair if there are
// five outcomes. Enough of them to draw a chart are marked as plotted.
func (r *Record) replay(outcomes int, visit func(counts histogram, plotted bool)) {
	const plotPoints = 400
	counts, units := histogram{outcomes: outcomes}, r.gameOutcomes
	if outcomes == len(Pairs{}) {
		units = r.pairOutcomes
	}
	every := len(units)/plotPoints + 1
	for i, outcome := range units {
		counts.at[outcome]++
		visit(counts, i%every == 0 || i == len(units)-1)
	}
}
