package valuetab

import (
	"errors"
	"slices"
	"strings"

	"chesslab/stats/pieces"
	"chesslab/tui/internal/action"
	"chesslab/tui/internal/control"
	"chesslab/tui/internal/frame"
	"chesslab/tui/internal/look"
	"chesslab/tui/report"
	piecereport "chesslab/tui/report/pieces"
)

// A view is some related pages, with a switch between them.
type view struct {
	title   string
	pages   []*page
	current *page
}

func (t *Tab) newView(title string, pages ...*page) *view {
	for _, p := range pages {
		p.Tab, p.table = t, control.Table{Frozen: 1, NoCursor: true}
	}
	return &view{title, pages, pages[0]}
}

// Title implements [frame.View].
func (v *view) Title() string { return v.title }

// Show starts the fits that the view needs.
func (v *view) Show() { v.current.refresh() }

func (v *view) turner() control.Field {
	return control.OneOf("", v.pages, v.current, func(p *page) string { return p.name }, setter(v.current.Tab, &v.current)).
		Stepped(action.Cycle, "c", "C", "page", "next or previous page")
}

// Keys declares the keys of all the view's pages. Those of the page in sight work.
func (v *view) Keys() (keys []action.Key) {
	if len(v.pages) > 1 {
		keys = control.Keys(v.turner())
	}
	for _, p := range v.pages {
		keys = append(keys, action.All(p == v.current, p.keys()...)...)
	}
	return keys
}

// View implements [frame.View].
func (v *view) View(width, height int) string {
	return v.current.view(v.turner().When(len(v.pages) > 1), width, height)
}

type figure = piecereport.Figure

var (
	material     = []pieces.Model{pieces.Material}
	linearModels = []pieces.Model{pieces.Material, pieces.Passed, pieces.Both}
)

func (t *Tab) valuesView() *view {
	return t.newView("Values", &page{
		models: linearModels, options: []option{modelOption, snapshotOption, noiseOption, unitOption, publishedOption}, forest: true,
		present: func(p *page, fit *pieces.Fit) (figure, error) {
			return piecereport.Coefficients(p.studies[0], fit.Model, p.style), nil
		},
		beneath: func(p *page, width int) []look.Pane {
			return []look.Pane{scores(t.env.Theme, piecereport.Scores(p.fit), width)}
		},
	})
}

// questionsView shows in each page the other's table too, where there is room.
func (t *Tab) questionsView() *view {
	trades := func(p *page, _ *pieces.Fit) (figure, error) { return piecereport.Questions(p.studies[0], p.style), nil }
	odds := func(p *page, _ *pieces.Fit) (figure, error) {
		if len(p.studies[0].Questions.Odds) == 0 {
			return figure{}, errors.New("the ratings do not clearly foretell these results, so no odds can be set against them")
		}
		return piecereport.Odds(p.studies[0]), nil
	}
	question := func(name string, present, other func(*page, *pieces.Fit) (figure, error), more ...option) *page {
		return &page{
			name: name, models: material, options: append([]option{gapOption, snapshotOption, noiseOption}, more...), forest: true,
			amend: func(plan *pieces.Plan) { plan.RatingGap = t.gap }, present: present,
			beneath: func(p *page, width int) (panes []look.Pane) {
				if f, err := other(p, p.fit); err == nil {
					table, notes := t.withBars(&control.Table{NoCursor: true}, f, width, false), t.env.Theme.Notes(width, f.Printed().Notes...)
					both := func(height int) string { return look.Under("", height, table, notes) }
					panes = append(panes, look.Pane{Least: table.Most + 1, Most: table.Most + notes.Most, Draw: both}.IfRoom())
				}
				return append(panes, p.chart(p.figure.Chart.Title, width).IfRoom())
			},
		}
	}
	return t.newView("Questions", question("Trades", trades, odds, unitOption), question("Odds", odds, trades))
}

func (t *Tab) stagesView() *view {
	curves := func(name string, model pieces.Model) *page {
		return &page{
			name: name, models: []pieces.Model{model}, options: []option{bandOption, splitOption, snapshotOption, noiseOption, unitOption},
			present: func(p *page, fit *pieces.Fit) (figure, error) { return piecereport.Curves(fit, p.style), nil },
		}
	}
	return t.newView("Stages", &page{
		name: "Snapshots", models: linearModels, options: []option{modelOption, noiseOption, unitOption, publishedOption}, whole: true, crowded: true,
		amend: func(plan *pieces.Plan) { plan.Snapshots = pieces.PublishedSnapshots() },
		present: func(p *page, _ *pieces.Fit) (figure, error) {
			if _, err := p.studies[0].Fit(p.chosenModel(), pieces.Random); len(p.studies[0].Fits) == 0 {
				return figure{}, err
			}
			return piecereport.Snapshots(p.studies[0], p.chosenModel(), p.style), nil
		},
	}, curves("Ply", pieces.SplinePly), curves("Share", pieces.SplineShare), curves("Material", pieces.SplineMaterial), &page{
		name: "Survival", models: []pieces.Model{pieces.Survival}, options: []option{unitOption},
		present: func(p *page, fit *pieces.Fit) (figure, error) { return piecereport.Survival(fit, p.style), nil },
	})
}

func (t *Tab) compareView(second []string) *view {
	c := &comparison{Tab: t}
	if second != nil {
		c.chosen = &sides{nil, second}
	}
	options := []option{modelOption, snapshotOption, noiseOption, unitOption}
	return t.newView("Compare", &page{
		name: "Side by side", models: linearModels, options: append([]option{c.firstOption, c.secondOption}, options...), sides: c.sides, whole: true, forest: true,
		present: func(p *page, _ *pieces.Fit) (figure, error) {
			return piecereport.Compare(p.studies[0], p.studies[1], p.chosenModel(), p.snapshot, p.style)
		},
	}, &page{
		name: "Rating", models: linearModels, options: options, crowded: true,
		amend: func(plan *pieces.Plan) { plan.ByRating = true },
		present: func(p *page, fit *pieces.Fit) (figure, error) {
			return piecereport.ByRating(p.studies[0], fit.Model, p.style), nil
		},
	})
}

var errNoNoise = errors.New("no error in the ratings has been assumed")

const noiseAdvice = "A rating is only an estimate of strength, and its error shrinks every value a little. " +
	"The games cannot tell how large that error is.\n\nPress r to assume a size, such as 50, and see the values corrected for it."

func (t *Tab) checksView() *view {
	calibration := &page{
		name: "Calibration", options: []option{modelOption, snapshotOption},
		models: slices.DeleteFunc(pieces.Models(), func(m pieces.Model) bool { return m == pieces.Survival }),
		present: func(p *page, fit *pieces.Fit) (figure, error) {
			if fit.HeldOut == nil {
				return figure{}, errors.New("too few games to hold a fifth of them out")
			}
			return piecereport.Calibration(p.studies[0], fit.Model, fit.Snapshot), nil
		},
	}
	calibration.amend = func(plan *pieces.Plan) {
		plan.Models, _ = calibration.choices()
		plan.HeldOut, plan.RatingNoise = true, 0 // forecasts go by the ratings as they are
	}
	return t.newView("Checks", calibration, &page{
		name: "Rating noise", models: linearModels, options: []option{modelOption, snapshotOption, func(*page) control.Field { return t.noiseField() }}, crowded: true,
		present: func(_ *page, fit *pieces.Fit) (figure, error) {
			if fit.Simex == nil {
				return figure{}, errNoNoise
			}
			return piecereport.Noise(fit), nil
		},
	})
}

// gamesView has the counts, and under them what went wrong.
func (t *Tab) gamesView() *view {
	warnings := new(frame.Pager)
	return t.newView("Games", &page{
		models: material, whole: true, pager: warnings,
		present: func(p *page, _ *pieces.Fit) (figure, error) {
			return figure{Name: "games", Table: piecereport.Games(p.studies[0], "Where the games went")}, nil
		},
		beneath: func(p *page, width int) []look.Pane {
			text := t.env.Theme.Say(report.Warn, strings.Join(p.warnings(), "\n"), width-look.BoxWidth)
			if text == "" {
				return []look.Pane{t.env.Theme.Notes(width, "Every game was read without trouble.")}
			}
			return []look.Pane{{Least: look.BoxHeight + 1, Most: look.BoxHeight + look.Height(text), Draw: func(height int) string {
				return warnings.Box(t.env, "Warnings, and the first bad games", text, width, height, false)
			}}}
		},
	})
}
