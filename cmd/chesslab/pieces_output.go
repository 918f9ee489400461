package main

import (
	"cmp"
	"context"
	"io"
	"os"
	"path/filepath"
	"slices"

	"chesslab/stats/pieces"
	"chesslab/stats/pieces/figure"
	"chesslab/stats/report"
)

// report prints the study. One without any fit is an error, after JSON has still given its counts.
func (p *piecesCommand) report(ctx context.Context, study *pieces.Study, title string) error {
	for _, problem := range study.Problems {
		p.warnf("%s", problem)
	}
	for _, warning := range study.Warnings {
		p.warnf("%s", warning)
	}
	if err := study.Err(); err != nil {
		if p.format == formatJSON {
			return cmp.Or(report.WriteJSON(p.stdout, study), err)
		}
		return err
	}
	for _, failure := range study.Failures {
		p.warnf("cannot fit %s", failure)
	}
	figures := figure.All(study, p.style)
	text := []report.Table{figure.Games(study, "Piece values from "+title)}
	for _, f := range figures {
		text = append(text, f.Table)
	}
	if err := p.saveCharts(ctx, study, title); err != nil {
		return err
	}
	return p.print(result{
		text: text, json: study, csv: figure.Estimates(study),
		chart: func() report.Chart { return figures[0].Image(study, title) },
	})
}

// saveFeatures writes --export-features.
func (p *piecesCommand) saveFeatures(ctx context.Context, games *pieces.Games) error {
	if p.features == "" {
		return nil
	}
	return p.writeFile(p.features, func(w io.Writer) error { return games.WriteFeatures(ctx, w, p.plan.Filter, p.progress()) })
}

// saveCharts fills --plot-dir.
func (p *piecesCommand) saveCharts(ctx context.Context, study *pieces.Study, title string) error {
	if p.plotDir == "" {
		return nil
	}
	if err := os.MkdirAll(p.plotDir, 0o777); err != nil {
		return err
	}
	var figures []figure.Figure
	for _, style := range []figure.Style{{}, {Pawns: true}, {Split: true}, {Pawns: true, Split: true}} {
		style.Published = p.style.Published
		for _, f := range figure.All(study, style) {
			// A figure to which the style makes no difference keeps its name.
			if !slices.ContainsFunc(figures, func(other figure.Figure) bool { return other.Name == f.Name }) {
				figures = append(figures, f)
			}
		}
	}
	show := p.progress()
	for i, f := range figures {
		show(report.Progress{Label: "drawing", Done: int64(i), Total: int64(len(figures)), Unit: "charts"})
		err := p.writeFile(filepath.Join(p.plotDir, f.Name+"."+string(p.plotFormat)), func(w io.Writer) error {
			return f.Image(study, title).WriteImage(w, p.plotFormat)
		})
		if err := cmp.Or(err, ctx.Err()); err != nil {
			return err
		}
	}
	return nil
}
