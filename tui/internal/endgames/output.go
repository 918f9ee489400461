package endgames

import (
	"context"
	"errors"
	"slices"
	"strings"

	"chesslab/engine/answer"
	"chesslab/engine/board"
	"chesslab/engine/endgame"
	"chesslab/engine/gallery"
	"chesslab/engine/movetree"
	"chesslab/engine/plain"
	"chesslab/tui/internal/action"
	"chesslab/tui/internal/diagram"
	"chesslab/tui/internal/frame"
	"chesslab/tui/report"
	endreport "chesslab/tui/report/endgame"
)

func (t *Tab) outputKeys() []action.Key {
	return []action.Key{
		action.Export(func() { t.markAll(t.export) }).Doc("export the game as PGN, the board as SVG or PNG, or the moves or the review as CSV, JSON or a chart"),
		action.Copy(t.askCopy).Doc("copy the FEN, a Lichess analysis link, the PGN or the analysis"),
		action.New("S", "save the position in the gallery", t.askSave).Quietly(),
	}
}

func (t *Tab) askCopy() {
	t.stepper.halt()
	p := t.position()
	copier := func(form string, text func() string) func() { return func() { t.env.Copy("as "+form, text()) } }
	analysis := func() string { return endreport.Text(t.book.Found().Answer, t.book.Limits(), "") }
	t.env.Choose("Copy", 0,
		frame.Choice{Name: "FEN", Detail: "this position", Do: copier("FEN", p.FEN)},
		frame.Choice{Name: "Lichess link", Detail: "this position on the analysis board", Do: copier("Lichess link", func() string { return lichessLink(p) })},
		frame.Choice{Name: "PGN", Detail: "the moves and variations", Do: func() { t.markAll(copier("PGN", t.book.Game.PGN)) }},
		frame.Choice{Name: "Text", Detail: "the verdict and every move's value", Do: copier("Text", analysis)})
}

// lichessLink is the address of the position on Lichess's analysis board.
func lichessLink(p board.Position) string {
	return "https://lichess.org/analysis/standard/" + strings.ReplaceAll(p.FEN(), " ", "_")
}

// markAll marks the moves that were added without being looked at, as far as the tables at
// hand cover them, and then calls done.
func (t *Tab) markAll(done func()) {
	t.stepper.halt()
	var nodes []*movetree.Node
	var games []answer.Game
	var requests []answer.Request
	for node := range t.book.Game.Root.All() {
		unmarked := slices.ContainsFunc(node.Children(), func(n *movetree.Node) bool { return n.Analysis == "" })
		if unmarked {
			request := t.analyst.requestAt(node)
			request.Detail, request.Effort = answer.WithMoves, answer.Effort{}
			nodes, games, requests = append(nodes, node), append(games, node.Recent()), append(requests, request)
		}
	}
	if len(nodes) == 0 || t.review.job.Running() {
		done()
		return
	}
	startAsking(t, "marking the moves", func(ctx context.Context, sources *answer.Sources, feed *frame.Feed) ([]answer.Answer, error) {
		analyses := make([]answer.Answer, len(nodes))
		var err error
		for i := 0; i < len(nodes) && err == nil && ctx.Err() == nil; i++ {
			feed.Progress(report.Progress{Done: int64(i), Total: int64(len(nodes)), Unit: "positions"})
			if known, _ := sources.Ask(ctx, games[i], answer.Request{NoNewTables: true}); known.Result.Decided() {
				requests[i].NoNewTables = known.Source == answer.Rules && !endgame.IsSmall(&known.Position)
				analyses[i], err = sources.Ask(ctx, games[i], requests[i])
			}
		}
		return analyses, err
	}, func(analyses []answer.Answer, err error) {
		t.env.Fail(err)
		for i, analysis := range analyses {
			t.book.Annotate(nodes[i], analysis)
		}
		done()
	})
}

func (t *Tab) export() {
	game, edits := t.book.Game, t.book.Edits
	exports := []frame.Export{frame.GameExport("Moves and variations", "endgame", game)}
	exports[0].Saved = func() {
		if t.book.Game == game && t.book.Edits == edits {
			t.Discard()
		}
	}
	if review := t.review.review; t.shown() == t.review && len(review.Plies) > 0 {
		exports = append(exports, frame.TableExport("Review", "review", endreport.ReviewRecords(review)),
			frame.JSONExport("Review", "review", endreport.NewReviewJSON(review, t.book.Title)))
		exports = append(exports, frame.ChartExports("Chart", "review", t.review.chart)...)
	} else if f := t.book.Found(); len(f.Moves) > 0 {
		exports = append(exports, frame.TableExport("This position's moves", "position", endreport.Records(f.Answer, "")),
			frame.JSONExport("This position", "position", endreport.NewPositionJSON(f.Answer, "", true)))
		exports = append(exports, frame.ChartExports("Chart of its moves", "position", endreport.MovesChart(f.Answer))...)
	}
	t.env.Export(append(exports, t.diagramExports(t.book.Title, t.book.At.Shapes())...)...)
}

var tintTones = [...]report.Tone{
	diagram.Green: report.Good, diagram.Teal: report.Teal, diagram.Blue: report.Accent, diagram.Orange: report.Warn,
	diagram.Red: report.Bad, diagram.Violet: report.Violet, diagram.Grey: report.Muted,
}

// diagramExports offers the board that is on show, with some more shapes. Where it has the best
// move's arrow it is offered bare as well, to be set as an exercise.
func (t *Tab) diagramExports(title string, shapes []movetree.Shape) []frame.Export {
	shown := t.shown().draw(narrowestPanel, narrowestPanel).diagram
	p, err := shown.Men.Validate()
	if err != nil {
		return nil
	}
	bare, d := endreport.Diagram(p, title, nil), endreport.Diagram(p, title, shapes)
	bare.Flipped, d.Flipped = t.flipped, t.flipped
	if shown.Best != (board.Move{}) {
		d.Arrows = append(d.Arrows, report.Arrow{From: shown.Best.From, To: shown.Best.To, Tone: report.Teal})
	}
	for square, mark := range shown.Marks {
		if mark.Tint != diagram.NoTint {
			d.Marks = append(d.Marks, report.Mark{Square: board.Square(square), Tone: tintTones[mark.Tint], Symbol: mark.Symbol})
		}
	}
	offer := func(name string, d report.Diagram) []frame.Export {
		return []frame.Export{{Name: name + " as SVG", File: "diagram.svg", Write: d.WriteSVG}, {Name: name + " as PNG", File: "diagram.png", Write: d.WritePNG}}
	}
	if len(d.Arrows)+len(d.Marks) == 0 {
		return offer("Diagram", d)
	}
	return append(offer("Diagram", d), offer("Bare diagram", bare)...)
}

func (t *Tab) askSave() {
	t.stepper.halt()
	if t.options.Positions == "" {
		t.env.Fail(errors.New("there is no file to save positions in; name one with --positions"))
		return
	}
	item := gallery.Item{Position: t.position()}
	t.env.Ask(frame.Prompt{Title: "Save this position as", Hint: "In " + string(t.options.Positions), Submit: func(name string) error {
		if item.Name = plain.Line(name); item.Name == "" {
			return errors.New("type a name")
		}
		t.env.Ask(frame.Prompt{Title: "What does it teach?", Hint: "A sentence, or nothing", Submit: func(note string) error {
			item.Note = plain.Line(note)
			if err := t.options.Positions.Add(item); err != nil {
				t.env.Fail(err)
			} else {
				t.env.Notify("Saved %s in the gallery", item.Name)
			}
			return nil
		}})
		return nil
	}})
}
