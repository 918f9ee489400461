package pieces

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	"chesslab/stats/report"
)

// A Plan says what to fit.
type Plan struct {
	Filter Filter
	// Models lists the models. Empty means all.
	Models []Model
	// Snapshots lists the snapshots for every model. Empty means as published:
	// the four random snapshots, but only the first of them for splines.
	Snapshots []Snapshot
	// ByRating fits Material, Passed and Both again for rising minimum ratings.
	ByRating bool
	// HeldOut tests each snapshot model on games that it was not fitted to.
	HeldOut bool
	// Progress, if set, is called before each model is fitted.
	Progress func(report.Progress)
}

// Check reports a model, snapshot or filter that does not exist.
func (p Plan) Check() error {
	for _, snapshot := range p.Snapshots {
		if _, err := ParseSnapshot(string(snapshot)); err != nil {
			return err
		}
	}
	return cmp.Or(allAmong("model", p.Models, Models()), p.Filter.Check())
}

// subjects lists the plan's fits, snapshot by snapshot.
func (p Plan) subjects() []Subject {
	models, snapshots := p.Models, p.Snapshots
	if len(models) == 0 {
		models = Models()
	}
	if len(snapshots) == 0 {
		snapshots = PublishedSnapshots()
	}
	var subjects []Subject
	for _, snapshot := range snapshots {
		for _, model := range models {
			subject := Subject{model, snapshot, p.Filter.MinElo}
			unpublished := model.IsSpline() && len(p.Snapshots) == 0 && snapshot != Random
			if model != Survival && !unpublished && !slices.Contains(subjects, subject) {
				subjects = append(subjects, subject)
			}
		}
	}
	if slices.Contains(models, Survival) {
		subjects = append(subjects, Subject{Model: Survival, MinElo: p.Filter.MinElo})
	}
	return subjects
}

// Analyze filters the games and fits the plan's models. A model that cannot be
// fitted is listed in the study; see [Study.Err]. Analyze itself fails only on a
// bad plan, or if the context ends.
func (g *Games) Analyze(ctx context.Context, plan Plan) (*Study, error) {
	if err := plan.Check(); err != nil {
		return nil, err
	}
	for _, snapshot := range plan.Snapshots {
		if !slices.Contains(g.snapshots, snapshot) {
			return nil, fmt.Errorf("the snapshot %s was not kept when the games were read", snapshot)
		}
	}
	g.prepare()
	a := analysis{plan: plan, sieve: g.sieve(plan.Filter), study: &Study{
		Variant: g.variant.String(), Seed: g.seed, Filter: plan.Filter,
		GamesRead: g.read, PliesRead: g.counts.plies, Variants: g.variants,
		Problems: append([]Problem{}, g.problems...), Warnings: g.cautions(plan.Filter),
		Fits: []Fit{}, ByRating: []Fit{}, Failures: []Failure{},
	}}
	a.study.GamesUsed, a.study.Skipped = a.count()

	subjects, began := plan.subjects(), time.Now()
	for done, subject := range subjects {
		if plan.Progress != nil {
			plan.Progress(report.Progress{
				Label: "fitting", Done: int64(done), Total: int64(len(subjects)), Unit: "models", Elapsed: time.Since(began),
			})
		}
		a.fit(ctx, subject)
		if err := ctx.Err(); err != nil {
			return nil, err
		}
	}
	byModel := func(a, b Fit) int { return slices.Index(Models(), a.Model) - slices.Index(Models(), b.Model) }
	slices.SortStableFunc(a.study.Fits, byModel)
	slices.SortStableFunc(a.study.ByRating, byModel)
	return a.study, nil
}

// An analysis is a Study in the making.
type analysis struct {
	*sieve
	plan  Plan
	study *Study

	// rows are those of one snapshot at a time, which bounds the memory.
	snapshot    Snapshot
	rows        []observation
	ratingsOnly *forecaster
}

func (a *analysis) fit(ctx context.Context, subject Subject) {
	if subject.Model == Survival {
		a.rows, a.ratingsOnly = nil, nil
		a.games.makeRoom()
		fit, err := a.fitSurvival(ctx)
		a.record(&a.study.Fits, subject, fit, err)
		return
	}
	a.load(ctx, subject.Snapshot)
	fitModel := a.fitLinear
	if subject.Model.IsSpline() {
		fitModel = a.fitSpline
	}
	solved, err := fitModel(ctx, subject.Model)
	if err == nil && a.plan.HeldOut {
		solved.HeldOut = testOn(a.rows, a.train(ctx, solved.design, solved.fit.Coefficients), a.ratingsOnly)
	}
	a.record(&a.study.Fits, subject, solved.Fit, err)
	if err == nil && a.plan.ByRating && !subject.Model.IsSpline() {
		a.fitByRating(ctx, subject, solved)
	}
}

// load gathers the rows of a snapshot, unless they are at hand.
func (a *analysis) load(ctx context.Context, snapshot Snapshot) {
	if a.snapshot == snapshot {
		return
	}
	if a.rows == nil {
		a.games.makeRoom()
		a.rows = make([]observation, 0, a.study.GamesUsed)
	}
	a.snapshot, a.rows = snapshot, a.observe(a.rows[:0], snapshot)
	if a.plan.HeldOut {
		a.ratingsOnly = a.train(ctx, linearDesign(a.rows, 0, 0), nil)
	}
}

func (a *analysis) record(fits *[]Fit, subject Subject, fit Fit, err error) {
	if err != nil {
		a.study.Failures = append(a.study.Failures, Failure{subject, err.Error()})
		return
	}
	fit.Subject = subject
	*fits = append(*fits, fit)
}
