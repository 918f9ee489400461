package valuetab

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"chesslab/stats/pieces"
	"chesslab/tui/internal/control"
	"chesslab/tui/internal/frame"
	"chesslab/tui/internal/look"
	piecereport "chesslab/tui/report/pieces"
)

// A page is the model of one question about the games: it has its own answer, table and layout.
type page struct {
	*Tab
	name    string
	models  []pieces.Model // to choose among
	options []option
	amend   func(*pieces.Plan) // if set, changes the plan of one model and snapshot
	sides   func() sides       // if set, gives the two studies to compare
	// present makes the figure. Fit is that of the first study, to the chosen model and snapshot.
	present func(p *page, fit *pieces.Fit) (piecereport.Figure, error)
	// beneath, if set, gives what goes under the table in place of the chart.
	beneath func(p *page, width int) []look.Pane

	whole   bool // it is about more than the chosen fit, and does without that
	forest  bool // its chart has a bar for each row of its table
	crowded bool // a small chart cannot tell its lesser pieces apart

	answer
	own   pieces.Model // if set, is chosen here and is not among the other views' models
	pager *frame.Pager // if it has text that scrolls
	table control.Table
	// layout is the one asked for, and drawn the one that the last frame came to.
	layout, drawn layout
	roomForBoth   bool
}

// An answer stays on screen while the next is being fitted.
type answer struct {
	question string
	studies  []*pieces.Study
	fit      *pieces.Fit
	figure   piecereport.Figure
	err      error // why there is no figure
}

// choices returns the page's models that the variant has, and the chosen one of them.
func (p *page) choices() (models []pieces.Model, chosen pieces.Model) {
	models = slices.DeleteFunc(slices.Clone(p.models), func(m pieces.Model) bool {
		return !slices.Contains(pieces.ModelsOf(p.data.chosenVariant()), m)
	})
	if chosen = cmp.Or(p.own, p.model); slices.Contains(models, chosen) {
		return models, chosen
	}
	return models, p.models[0]
}

// setModel shares a linear model with the other views, which all have those.
func (p *page) setModel(model pieces.Model) {
	if p.own = model; model.IsLinear() {
		p.own, p.model = "", model
	}
	p.refresh()
}

func (p *page) chosenModel() pieces.Model {
	_, model := p.choices()
	return model
}

// ask returns what the page should be showing, and a key that is the same for the same fits.
func (p *page) ask() (plan pieces.Plan, selections []pieces.Selection, key string, err error) {
	plan = pieces.Plan{Models: []pieces.Model{p.chosenModel()}, Snapshots: []pieces.Snapshot{p.snapshot}, RatingNoise: p.noise}
	if p.amend != nil {
		p.amend(&plan)
	}
	selections = []pieces.Selection{{Variant: p.data.chosenVariant(), Filter: p.filter}}
	if p.sides != nil {
		first, firstErr := selections[0].Change(p.sides()[0]...)
		second, secondErr := selections[0].Change(p.sides()[1]...)
		selections, err = []pieces.Selection{first, second}, errors.Join(firstErr, secondErr)
	}
	return plan, selections, fmt.Sprintf("%v %#v", plan, selections), err
}

const (
	// maxStudies bounds the cache of fits to the same games.
	maxStudies = 256
	// While games come in, fitting rests this many times as long as it works, to leave the cores to the reading.
	restFactor = 3
	minRest    = 200 * time.Millisecond
)

// refresh answers the page's question: at once if it has been answered before, and otherwise in the background.
func (p *page) refresh() {
	if p.fitting.Drop(); p.data == nil {
		return
	}
	if !p.data.has(p.snapshot) {
		if p.incoming != nil && p.incoming != p.data {
			return // the games are being read again for it
		}
		p.snapshot = pieces.Random
	}
	plan, selections, key, err := p.ask()
	b, began := p.data.batch, time.Now()
	if err != nil {
		p.env.Fail(err)
		return
	} else if b.studies[key] != nil {
		p.show(key, b.studies[key])
		return
	}
	p.fitting = frame.Load(p.env, "fitting", func(ctx context.Context, feed *frame.Feed) (studies []*pieces.Study, err error) {
		// A dropped fit takes a moment to stop, and may hold hundreds of megabytes until it does.
		p.fitTurn.Lock()
		defer p.fitTurn.Unlock()
		studies, plan.Progress = make([]*pieces.Study, len(selections)), piecereport.Progress(feed.Progress)
		for i := 0; i < len(selections) && err == nil; i++ {
			plan.Filter = selections[i].Filter
			studies[i], err = b.games[selections[i].Variant].Analyse(ctx, plan)
		}
		return studies, err
	}, func(studies []*pieces.Study) {
		if len(b.studies) == maxStudies {
			clear(b.studies)
		}
		b.studies[key], p.rested = studies, time.Now().Add(max(restFactor*time.Since(began), minRest))
		p.show(key, studies)
	})
}

func (p *page) show(question string, studies []*pieces.Study) {
	p.answer = answer{question: question, studies: studies}
	if p.fit, p.err = studies[0].Fit(p.chosenModel(), p.snapshot); p.err == nil || p.whole {
		p.figure, p.err = p.present(p, p.fit)
	}
	p.table.Set(p.figure.Table)
}
