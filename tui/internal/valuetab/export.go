package valuetab

import (
	"context"
	"io"

	"chesslab/stats/pieces"
	"chesslab/tui/internal/frame"
	"chesslab/tui/report"
	piecereport "chesslab/tui/report/pieces"
)

func (t *Tab) copyTable() {
	t.table.Set(t.shown.figure.Table) // with the columns that a narrow window leaves out
	t.env.Copy("the table", t.table.Shown().String())
}

func (t *Tab) export() {
	var exports []frame.Export
	f, study := t.shown.figure, t.shown.study
	if len(f.Chart.Panels) > 0 {
		exports = append(frame.ChartExports("Chart", f.Name, f.Image(study, t.shown.title)),
			frame.TableExport("Estimates", f.Name, piecereport.Estimates(t.shown.studies...)))
	}
	games, filter := t.data.harvest.games, t.filter
	features := func(name string, format pieces.FeatureFormat) frame.Export {
		write := func(ctx context.Context, w io.Writer, progress func(report.Progress)) error {
			return games.WriteFeatures(ctx, w, format, filter, piecereport.Progress(progress))
		}
		return frame.Export{Name: "Every game's snapshots as " + name, File: "features." + string(format), WriteLong: write}
	}
	t.env.Export(append(exports,
		frame.JSONExport("Counts and estimates", "piece-values", piecereport.NewResult(f, t.shown.studies...)),
		features("CSV", pieces.CSV), features("Parquet", pieces.Parquet),
	)...)
}
