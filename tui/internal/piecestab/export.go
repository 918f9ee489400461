package piecestab

import (
	"context"
	"io"

	"chesslab/stats/pieces/figure"
	"chesslab/stats/report"
	"chesslab/tui/internal/shell"
)

func (t *Tab) copyTable() {
	table := t.table.Shown()
	table.Title, table.Notes = t.shown.figure.Table.Title, t.shown.figure.Table.Notes
	t.env.Copy("the table", table.String())
}

func (t *Tab) export() {
	var exports []shell.Export
	f, study := t.shown.figure, t.shown.study
	if len(f.Chart.Panels) > 0 {
		exports = append(shell.ChartExports("Chart", f.Name, f.Image(study, t.shown.title)),
			shell.TableExport("Estimates", f.Name, figure.Estimates(study)))
	}
	games, filter := t.data.harvest.games, t.filter
	t.env.Export(append(exports,
		shell.JSONExport("Counts and estimates", "piece-values", study),
		shell.Export{Name: "Every game's snapshots as CSV", File: "features.csv", WriteLong: func(ctx context.Context, w io.Writer, progress func(report.Progress)) error {
			return games.WriteFeatures(ctx, w, filter, progress)
		}},
	)...)
}
