package valuetab

import (
	"errors"
	"fmt"
	"slices"

	"chesslab/engine/board"
	"chesslab/stats/pieces"
	piecereport "chesslab/tui/report/pieces"
)

// A page is one way to look at the games.
type page struct {
	name string
	// model is the one that the page is about. If it is empty, the user chooses among models.
	model  pieces.Model
	models []pieces.Model
	kind   pageKind
}

type pageKind uint8

const (
	valuesPage pageKind = iota
	answersPage
	oddsPage
	snapshotsPage
	curvesPage
	survivalPage
	ratingPage
	comparePage
	calibrationPage
	noisePage
	gamesPage
)

var (
	linearModels = []pieces.Model{pieces.Material, pieces.Passed, pieces.Both}
	// snapshotModels are those that can be tested on held-out games.
	snapshotModels = slices.DeleteFunc(pieces.Models(), func(m pieces.Model) bool { return m == pieces.Survival })
)

// The places of the views.
const (
	valuesPlace = iota
	questionsPlace
	stagesPlace
	comparePlace
	checksPlace
	gamesPlace
)

func newViews(t *Tab) []*view {
	return []*view{
		valuesPlace: {tab: t, name: "Values", pages: []page{{name: "Values", kind: valuesPage, models: linearModels}}},
		questionsPlace: {tab: t, name: "Questions", pages: []page{
			{name: "Trades", kind: answersPage, model: pieces.Material},
			{name: "Odds", kind: oddsPage, model: pieces.Material},
		}},
		stagesPlace: {tab: t, name: "Stages", pages: []page{
			{name: "Snapshots", kind: snapshotsPage, models: linearModels},
			{name: "Ply", kind: curvesPage, model: pieces.SplinePly},
			{name: "Share", kind: curvesPage, model: pieces.SplineShare},
			{name: "Material", kind: curvesPage, model: pieces.SplineMaterial},
			{name: "Survival", kind: survivalPage, model: pieces.Survival},
		}},
		comparePlace: {tab: t, name: "Compare", pages: []page{
			{name: "Side by side", kind: comparePage, models: linearModels},
			{name: "Rating", kind: ratingPage, models: linearModels},
		}},
		checksPlace: {tab: t, name: "Checks", pages: []page{
			{name: "Calibration", kind: calibrationPage, models: snapshotModels},
			{name: "Rating noise", kind: noisePage, models: linearModels},
		}},
		gamesPlace: {tab: t, name: "Games", pages: []page{{name: "Games", kind: gamesPage, model: pieces.Material}}},
	}
}

func (p page) is(kinds ...pageKind) bool { return slices.Contains(kinds, p.kind) }

func (p page) takesSnapshot() bool { return !p.is(snapshotsPage, survivalPage, gamesPage) }

func (p page) hasValues() bool { return !p.is(oddsPage, calibrationPage, noisePage, gamesPage) }

// isForest reports whether the page's chart has a bar for each row of its table.
func (p page) isForest() bool { return p.is(valuesPage, answersPage, oddsPage, comparePage) }

// A question is a page with all the choices that its fits depend on.
type question struct {
	page
	snapshot pieces.Snapshot
	filter   pieces.Filter
	noise    float64
	gap      int
	sides    sides
}

// question returns what the tab should be showing.
func (t *Tab) question() question {
	v := t.views[t.env.CurrentView()]
	q := question{v.pages[v.current], t.snapshot, t.filter, t.noise, t.gap, t.currentSides()}
	q.models = slices.DeleteFunc(slices.Clone(q.models), func(m pieces.Model) bool {
		return t.data != nil && !slices.Contains(pieces.ModelsOf(t.data.chosenVariant()), m)
	})
	if q.model == "" {
		q.model = t.model
		if !slices.Contains(q.models, t.model) {
			q.model = q.models[0]
		}
	}
	return q
}

func (q question) plan() pieces.Plan {
	plan := pieces.Plan{Filter: q.filter, Models: []pieces.Model{q.model}, Snapshots: []pieces.Snapshot{q.snapshot}, RatingNoise: q.noise}
	switch q.kind {
	case answersPage, oddsPage:
		plan.RatingGap = q.gap
	case snapshotsPage:
		plan.Snapshots = pieces.PublishedSnapshots()
	case ratingPage:
		plan.ByRating = true
	case calibrationPage:
		plan.Models, plan.HeldOut, plan.RatingNoise = q.models, true, 0 // forecasts go by the ratings as they are
	}
	return plan
}

// hasUnit reports whether the values can be given in pawns.
func (q question) hasUnit() bool {
	return q.hasValues() && q.model != pieces.Passed
}

// selections returns the games of each study that the question needs, given the variant in view.
func (q question) selections(variant board.Variant) ([]pieces.Selection, error) {
	whole := pieces.Selection{Variant: variant, Filter: q.filter}
	if q.kind != comparePage {
		return []pieces.Selection{whole}, nil
	}
	first, firstErr := whole.Change(q.sides[0]...)
	second, secondErr := whole.Change(q.sides[1]...)
	return []pieces.Selection{first, second}, errors.Join(firstErr, secondErr)
}

// key is the same for questions that need the same fits.
func (q question) key() string {
	if q.kind == comparePage {
		return fmt.Sprint(q.plan(), q.sides)
	}
	return fmt.Sprint(q.plan())
}

// answer draws up the page's figure from the studies of its plan.
func (q question) answer(studies []*pieces.Study, style piecereport.Style) (piecereport.Figure, error) {
	study := studies[0]
	switch {
	case q.kind == gamesPage:
		return piecereport.Figure{Name: "games", Table: piecereport.Games(study, "Where the games went")}, nil
	case q.kind == comparePage:
		return piecereport.Compare(study, studies[1], q.model, q.snapshot, style)
	case q.kind == snapshotsPage && len(study.Fits) > 0:
		return piecereport.Snapshots(study, q.model, style), nil
	case q.kind == snapshotsPage:
		q.snapshot = pieces.Random
	}
	fit, err := study.Fit(q.model, q.snapshot)
	switch {
	case err != nil:
		return piecereport.Figure{}, err
	case q.kind == answersPage:
		return piecereport.Questions(study, style), nil
	case q.kind == oddsPage && len(study.Questions.Odds) == 0:
		return piecereport.Figure{}, errors.New("the ratings do not clearly foretell these results, so no odds can be set against them")
	case q.kind == oddsPage:
		return piecereport.Odds(study), nil
	case q.kind == curvesPage:
		return piecereport.Curves(fit, style), nil
	case q.kind == ratingPage:
		return piecereport.ByRating(study, q.model, style), nil
	case q.kind == survivalPage:
		return piecereport.Survival(fit, style), nil
	case q.kind == noisePage && fit.Simex == nil:
		return piecereport.Figure{}, errNoNoise
	case q.kind == noisePage:
		return piecereport.Noise(fit), nil
	case q.kind == calibrationPage && fit.HeldOut == nil:
		return piecereport.Figure{}, errors.New("too few games to hold a fifth of them out")
	case q.kind == calibrationPage:
		return piecereport.Calibration(study, q.model, q.snapshot), nil
	}
	return piecereport.Coefficients(study, q.model, style), nil
}

var errNoNoise = errors.New("no error in the ratings has been assumed")
