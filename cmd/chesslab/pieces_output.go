package main

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"

	"chesslab/stats/pieces"
	"chesslab/tui/report"
	piecereport "chesslab/tui/report/pieces"
)

// piecesResult is what the command found: one study, or two to compare.
type piecesResult struct {
	*pieces.Study
	second *pieces.Study
	title  string // of the inputs
}

func (r *piecesResult) studies() []*pieces.Study {
	if r.second == nil {
		return []*pieces.Study{r.Study}
	}
	return []*pieces.Study{r.Study, r.second}
}

// figures returns every figure, the main one first: the comparison, if there is one.
func (r *piecesResult) figures(style piecereport.Style) (figures []piecereport.Figure) {
	for i, fit := range r.Fits {
		if r.second == nil || !fit.Model.IsLinear() || i > 0 && r.Fits[i-1].Model == fit.Model {
			continue
		}
		if f, err := piecereport.Compare(r.Study, r.second, fit.Model, fit.Snapshot, style); err == nil {
			figures = append(figures, f)
		}
	}
	return append(figures, piecereport.All(r.Study, style)...)
}

// err says why a study has no fit at all.
func (r *piecesResult) err() error {
	if err := r.Err(); err != nil || r.second == nil {
		return err
	}
	if err := r.second.Err(); err != nil {
		return fmt.Errorf("--compare: %w", err)
	}
	return nil
}

// report prints the studies. One without any fit is an error, after JSON has still given its counts.
func (p *piecesCommand) report(ctx context.Context, r piecesResult) error {
	for _, problem := range r.Problems {
		p.warnf("%s", problem)
	}
	for _, warning := range r.Warnings {
		p.warnf("%s", warning)
	}
	if err := r.err(); err != nil {
		if p.format == formatJSON {
			return cmp.Or(report.WriteJSON(p.stdout, piecereport.NewResult(piecereport.Figure{}, r.studies()...)), err)
		}
		return err
	}
	for _, failure := range r.Failures {
		p.warnf("cannot fit %s", failure)
	}
	figures := r.figures(p.style)
	whole := piecereport.NewResult(figures[0], r.studies()...)
	text := []report.Table{{Title: whole.Summary}, piecereport.Games(r.Study, "Piece values from "+r.title)}
	if r.second != nil {
		for _, failure := range r.second.Failures {
			p.warnf("--compare: cannot fit %s", failure)
		}
		text = append(text, piecereport.Games(r.second, "The games of the second study"))
	}
	for _, f := range figures {
		text = append(text, f.Printed())
	}
	if err := p.saveCharts(ctx, r); err != nil {
		return err
	}
	return p.print(result{
		text: text, json: whole, csv: piecereport.Estimates(r.studies()...),
		chart: func() report.Chart { return figures[0].Image(r.Study, r.title) },
	})
}

// saveFeatures writes --export-features.
func (p *piecesCommand) saveFeatures(ctx context.Context, games *pieces.Games) error {
	if p.features == "" {
		return nil
	}
	return p.writeFile(p.features, func(w io.Writer) error {
		return games.WriteFeatures(ctx, w, pieces.FeatureFormatOf(p.features), p.plan.Filter, piecereport.Progress(p.progress()))
	})
}

// saveCharts fills --plot-dir.
func (p *piecesCommand) saveCharts(ctx context.Context, r piecesResult) error {
	if p.plotDir == "" {
		return nil
	}
	if err := os.MkdirAll(p.plotDir, 0o777); err != nil {
		return err
	}
	var figures []piecereport.Figure
	for _, style := range []piecereport.Style{{}, {Pawns: true}, {Split: true}, {Pawns: true, Split: true}} {
		style.Published = p.style.Published
		for _, f := range r.figures(style) {
			// A figure to which the style makes no difference keeps its name.
			if !slices.ContainsFunc(figures, func(other piecereport.Figure) bool { return other.Name == f.Name }) {
				figures = append(figures, f)
			}
		}
	}
	show := p.progress()
	for i, f := range figures {
		show(report.Progress{Label: "drawing", Done: int64(i), Total: int64(len(figures)), Unit: "charts"})
		err := p.writeFile(filepath.Join(p.plotDir, f.Name+"."+string(p.plotFormat)), func(w io.Writer) error {
			return f.Image(r.Study, r.title).WriteImage(w, p.plotFormat)
		})
		if err := cmp.Or(err, ctx.Err()); err != nil {
			return err
		}
	}
	return nil
}
