package valuetab

import (
	"errors"
	"fmt"
	"slices"

	"chesslab/engine/board"
	"chesslab/stats/pieces"
	"chesslab/tui/internal/action"
	"chesslab/tui/internal/control"
	"chesslab/tui/internal/frame"
	"chesslab/tui/report"
	piecereport "chesslab/tui/report/pieces"
)

// An option is a choice that a page depends on.
type option func(*page) control.Field

// fields returns the page's options. The variant is every page's.
func (p *page) fields() (fields []control.Field) {
	for _, option := range p.options {
		fields = append(fields, option(p))
	}
	return append(fields, p.variantField().When(len(p.data.variants()) > 1))
}

func (p *page) keys() []action.Key {
	switch {
	case p.data == nil:
		return nil
	case p.pager != nil:
		return p.pager.Keys()
	}
	next := p.nextLayout()
	loosen := action.Enter("loosen", p.loosen).Doc("where nothing fits, take players of any rating and experience").
		When(p.err != nil && !errors.Is(p.err, errNoNoise) && p.canLoosen())
	return append(slices.Insert(control.Keys(p.fields()...), 0, loosen),
		action.New("b", "any ply", p.askPlies).Doc("take the snapshot any number of plies before the end").Quietly(),
		action.New("z tab", string(next), func() { p.layout = next }).Doc("chart, table or both").When(len(p.figure.Chart.Panels) > 0))
}

func modelOption(p *page) control.Field {
	models, chosen := p.choices()
	return control.Named("Model", models, chosen, p.setModel).InMenu(p.env).When(len(models) > 1).
		Stepped(action.Cycle, "m", "M", "model", "next or previous model")
}

func snapshotOption(p *page) control.Field {
	return control.OneOf("Snapshot", p.data.games().Snapshots(), p.snapshot, pieces.Snapshot.Title, setter(p.Tab, &p.snapshot)).InMenu(p.env).
		Stepped(action.Cycle, "n", "N", "snapshot", "next or previous snapshot")
}

func (t *Tab) askPlies() {
	const hint = "1, 2, 4 and 8 are at hand; another number reads the games again."
	control.AskNumber(t.env, "Plies before the end", hint, func(plies int) (err error) {
		snapshot := pieces.BeforeEnd(plies)
		if plies < 0 || plies > pieces.MaxPlies {
			err = fmt.Errorf("type a whole number from 0 to %d", pieces.MaxPlies)
		} else if !t.data.has(snapshot) {
			err = t.reread(func(o *pieces.ReadOptions) { o.Snapshots = []pieces.Snapshot{snapshot} })
		}
		return setIf(t, &t.snapshot, snapshot, err)
	})
}

// setIf makes a choice, unless there is an error to return.
func setIf[T any](t *Tab, choice *T, value T, err error) error {
	if err == nil {
		setter(t, choice)(value)
	}
	return err
}

func unitOption(p *page) control.Field {
	other := "in pawns"
	if p.style.Pawns {
		other = "in Elo"
	}
	return control.Tick("in pawns", p.style.Pawns, setter(p.Tab, &p.style.Pawns)).When(p.chosenModel() != pieces.Passed).On("u", other, "values in Elo or in pawns")
}

func publishedOption(p *page) control.Field {
	plan, _, _, _ := p.ask()
	return control.Tick("published", p.style.Published, setter(p.Tab, &p.style.Published)).
		When(p.studies != nil && piecereport.HasPublished(p.studies[0], plan.Models[0], plan.Snapshots[0])).On("p", "published", "show or hide the published Atomic figures")
}

func bandOption(p *page) control.Field {
	return control.OneOf("Band", p.figure.Bands, p.figure.Band, piecereport.Label, setter(p.Tab, &p.style.Band)).InMenu(p.env).When(len(p.figure.Bands) > 0).
		Stepped(action.Cycle, "i", "I", "band", "give the 95% band to the next or previous piece")
}

func splitOption(p *page) control.Field {
	return control.Tick("split", p.style.Split, setter(p.Tab, &p.style.Split)).On("x", "split", "one panel for each curve, or one for all")
}

func gapOption(p *page) control.Field {
	return control.Number(p.env, "Gap", "The rating gap that the odds should level.", p.gap, "", func(gap int) error {
		if gap < 1 {
			return errors.New("type a whole number, 1 or more")
		}
		return setIf(p.Tab, &p.gap, gap, pieces.Plan{RatingGap: gap}.Validate())
	}).On("a", "rating gap", "set the rating gap that the odds should level")
}

func noiseOption(p *page) control.Field { return p.noiseField().When(p.noise > 0) }

func (t *Tab) noiseField() control.Field {
	return control.Number(t.env, "Noise", "The standard deviation of the error in one rating, such as 50.", t.noise, "none", func(noise float64) error {
		return setIf(t, &t.noise, noise, pieces.Plan{RatingNoise: noise}.Validate())
	})
}

func (t *Tab) variantField() control.Field {
	return control.Field{Label: "Variant", Value: t.data.chosenVariant().Title(), Edit: func() {
		var choices []frame.Choice
		for v := range board.VariantCount {
			choices = append(choices, frame.Choice{Name: v.Title(), Detail: report.Counted(t.data.games().GamesOf(v), "game"), Do: func() { setter(t, &t.data.variant)(&v) }})
		}
		t.env.Choose("Variant", int(t.data.chosenVariant()), choices...)
	}}
}
