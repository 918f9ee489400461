package pieces

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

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
	// Progress, if set, is called at the start and after each model, one call at a time.
	Progress func(report.Progress)
}

// Validate reports a model, snapshot or filter that does not exist.
func (p Plan) Validate() error {
	for _, snapshot := range p.Snapshots {
		if err := snapshot.check(); err != nil {
			return err
		}
	}
	return cmp.Or(allAmong("model", p.Models, Models()), p.Filter.Validate())
}

// tasks lists the plan's fits, with those of one snapshot together.
func (p Plan) tasks() (tasks [][]Subject, fits int) {
	models, snapshots := p.Models, p.Snapshots
	if len(models) == 0 {
		models = Models()
	}
	if len(snapshots) == 0 {
		snapshots = PublishedSnapshots()
	}
	if slices.Contains(models, Survival) {
		tasks, fits = [][]Subject{{{Model: Survival, MinElo: p.Filter.MinElo}}}, 1
	}
	for i, snapshot := range snapshots {
		var task []Subject
		for _, model := range Models() {
			unpublished := model.IsSpline() && len(p.Snapshots) == 0 && snapshot != Random
			if model != Survival && !unpublished && slices.Contains(models, model) {
				task = append(task, Subject{model, snapshot, p.Filter.MinElo})
			}
		}
		if task != nil && slices.Index(snapshots, snapshot) == i {
			tasks, fits = append(tasks, task), fits+len(task)
		}
	}
	return tasks, fits
}

// Analyse filters the games and fits the plan's models. A model that cannot be
// fitted is listed in the study; see [Study.Err]. Analyse itself fails only on a
// bad plan, or if the context ends.
func (g *Games) Analyse(ctx context.Context, plan Plan) (*Study, error) {
	if err := cmp.Or(plan.Validate(), ctx.Err()); err != nil {
		return nil, err
	}
	for _, snapshot := range plan.Snapshots {
		if !slices.Contains(g.snapshots, snapshot) {
			return nil, fmt.Errorf("the snapshot %s was not kept when the games were read", snapshot)
		}
	}
	g.prepare()
	study := &Study{
		Variant: g.variant.String(), Seed: g.seed, Filter: plan.Filter,
		GamesRead: g.read, PliesRead: g.counts.plies, Variants: g.variants,
		Problems: append([]Problem{}, g.problems...), Warnings: g.cautions(plan.Filter),
		Fits: []Fit{}, ByRating: []Fit{}, Failures: []Failure{},
	}
	sieve := g.sieve(plan.Filter)
	study.GamesUsed, study.Skipped = sieve.count()

	for _, found := range sieve.run(ctx, plan, study.GamesUsed) {
		study.Fits = append(study.Fits, found.fits...)
		study.ByRating = append(study.ByRating, found.byRating...)
		study.Failures = append(study.Failures, found.failures...)
	}
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	byModel := func(a, b Model) int { return slices.Index(Models(), a) - slices.Index(Models(), b) }
	slices.SortStableFunc(study.Fits, func(a, b Fit) int { return byModel(a.Model, b.Model) })
	slices.SortStableFunc(study.ByRating, func(a, b Fit) int { return byModel(a.Model, b.Model) })
	slices.SortStableFunc(study.Failures, func(a, b Failure) int { return byModel(a.Model, b.Model) })
	return study, nil
}

// rowsAtOnce is how many observations, of about 30 bytes each, the tasks that
// run side by side may hold among them. One task runs whatever its size.
const rowsAtOnce = 8 << 20

// run carries out the plan's tasks on so many games, and returns what each found.
func (s *sieve) run(ctx context.Context, plan Plan, games int) []findings {
	tasks, fits := plan.tasks()
	workers := max(min(s.games.threads, len(tasks), rowsAtOnce/(games+1)), 1)
	progress := report.Progress{Label: "fitting", Total: int64(fits), Unit: "models"}
	began := time.Now()
	var mu sync.Mutex
	advance := func(done int64) {
		mu.Lock()
		defer mu.Unlock()
		if progress.Done, progress.Elapsed = progress.Done+done, time.Since(began); plan.Progress != nil {
			plan.Progress(progress)
		}
	}
	advance(0)

	found := make([]findings, len(tasks))
	var group errgroup.Group
	group.SetLimit(workers)
	for i, task := range tasks {
		group.Go(func() error {
			a := analysis{sieve: s, plan: plan, threads: s.games.threads / workers}
			for _, subject := range task {
				if err := ctx.Err(); err != nil {
					return err
				}
				makeRoom(s.games.count)
				a.fit(ctx, subject, games)
				advance(1)
			}
			found[i] = a.findings
			return nil
		})
	}
	_ = group.Wait() // the caller asks the context
	return found
}

type findings struct {
	fits, byRating []Fit
	failures       []Failure
}

// An analysis fits the models of one snapshot, or the survival model.
type analysis struct {
	*sieve
	plan    Plan
	threads int

	rows        []observation
	ratingsOnly *forecaster
	grouping    // for the model at hand
	findings
}

func (a *analysis) fit(ctx context.Context, subject Subject, games int) {
	if subject.Model == Survival {
		fit, err := a.fitSurvival(ctx)
		a.record(&a.fits, subject, fit, err)
		return
	}
	if a.rows == nil {
		a.rows = a.observe(make([]observation, 0, games), subject.Snapshot)
		if a.plan.HeldOut {
			a.ratingsOnly = a.train(ctx, a.groupLinear(0, 0), nil)
		}
	}
	fitModel := a.fitLinear
	if subject.Model.IsSpline() {
		fitModel = a.fitSpline
	}
	solved, err := fitModel(ctx, subject.Model)
	if err == nil && a.plan.HeldOut {
		solved.HeldOut = a.test(a.train(ctx, solved.formula, solved.coefficients))
	}
	if lacking := games - len(a.rows); lacking > 0 && errors.Is(err, errTooFewGames) {
		err = fmt.Errorf("%w; %s had no such snapshot", err, countGames(lacking))
	}
	a.record(&a.fits, subject, solved.Fit, err)
	if err == nil && a.plan.ByRating && !subject.Model.IsSpline() {
		a.fitByRating(ctx, subject, solved)
	}
}

func (a *analysis) record(fits *[]Fit, subject Subject, fit Fit, err error) {
	if err != nil {
		a.failures = append(a.failures, Failure{subject, err.Error()})
		return
	}
	fit.Subject = subject
	*fits = append(*fits, fit)
}
