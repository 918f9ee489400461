package piecestab

import (
	"errors"
	"fmt"
	"slices"

	"chesslab/stats/pieces"
	"chesslab/stats/pieces/figure"
)

// A view is one way to look at the games.
type view struct {
	name string
	// model is the one that the view is about. If it is empty, the user chooses among models.
	model  pieces.Model
	models []pieces.Model
	kind   viewKind
}

type viewKind uint8

const (
	valuesView viewKind = iota
	snapshotsView
	curvesView
	ratingView
	survivalView
	calibrationView
	gamesView
)

var (
	linearModels = []pieces.Model{pieces.Material, pieces.Passed, pieces.Both}
	// snapshotModels are those that can be tested on held-out games.
	snapshotModels = slices.DeleteFunc(pieces.Models(), func(m pieces.Model) bool { return m == pieces.Survival })
)

var views = []view{
	{name: "Values", kind: valuesView, models: linearModels},
	{name: "Snapshots", kind: snapshotsView, models: linearModels},
	{name: "Ply", kind: curvesView, model: pieces.SplinePly},
	{name: "Share", kind: curvesView, model: pieces.SplineShare},
	{name: "Material", kind: curvesView, model: pieces.SplineMaterial},
	{name: "Rating", kind: ratingView, models: linearModels},
	{name: "Survival", kind: survivalView, model: pieces.Survival},
	{name: "Calibration", kind: calibrationView, models: snapshotModels},
	{name: "Games", kind: gamesView, model: pieces.Material},
}

func (v view) takesSnapshot() bool {
	return v.kind != snapshotsView && v.kind != survivalView && v.kind != gamesView
}

// hasUnit reports whether the view's values can be given in pawns.
func (v view) hasUnit() bool { return v.kind != calibrationView && v.kind != gamesView }

// A question is a view with all the choices that its fits depend on.
type question struct {
	view
	snapshot pieces.Snapshot
	filter   pieces.Filter
}

// question returns what the tab should be showing.
func (t *Tab) question() question {
	q := question{views[t.views.Current], t.snapshot, t.filter}
	if q.model == "" {
		q.model = t.model
		if !slices.Contains(q.models, t.model) {
			q.model = q.models[0]
		}
	}
	return q
}

func (q question) plan() pieces.Plan {
	plan := pieces.Plan{Filter: q.filter, Models: []pieces.Model{q.model}, Snapshots: []pieces.Snapshot{q.snapshot}}
	switch q.kind {
	case snapshotsView:
		plan.Snapshots = pieces.PublishedSnapshots()
	case ratingView:
		plan.ByRating = true
	case calibrationView:
		plan.Models, plan.HeldOut = snapshotModels, true
	}
	return plan
}

// key is the same for questions that need the same fits.
func (q question) key() string {
	plan := q.plan()
	return fmt.Sprint(plan.Filter, plan.Models, plan.Snapshots, plan.ByRating, plan.HeldOut)
}

// answer draws up the view's figure from a study of its plan.
func (q question) answer(study *pieces.Study, style figure.Style) (figure.Figure, error) {
	if q.kind == gamesView {
		return figure.Figure{Name: "games", Table: figure.Games(study, "Where the games went")}, nil
	}
	if q.kind == snapshotsView && len(study.Fits) > 0 {
		return figure.Snapshots(study, q.model, style), nil
	}
	if q.kind == snapshotsView {
		q.snapshot = pieces.Random
	}
	fit, err := study.Fit(q.model, q.snapshot)
	switch {
	case err != nil:
		return figure.Figure{}, err
	case q.kind == curvesView:
		return figure.Curves(fit, style), nil
	case q.kind == ratingView:
		return figure.ByRating(study, q.model, style), nil
	case q.kind == survivalView:
		return figure.Survival(fit, style), nil
	case q.kind == calibrationView && fit.HeldOut == nil:
		return figure.Figure{}, errors.New("too few games to hold a fifth of them out")
	case q.kind == calibrationView:
		return figure.Calibration(study, q.model, q.snapshot), nil
	}
	return figure.Coefficients(study, q.model, style), nil
}
