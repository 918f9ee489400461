package crosstab

import (
	"io"
	"strings"

	"chesslab/stats/crosstable"
	"chesslab/stats/report"
	"chesslab/tui/internal/shell"
)

func (t *Tab) copy() {
	if t.onCard {
		var text strings.Builder
		t.env.Fail(report.WriteText(&text, t.card.Tables()...))
		t.env.Copy("the card", text.String())
		return
	}
	t.env.Copy("the table", t.view().list().Shown().String())
}

func (t *Tab) export() {
	v, summary := t.view(), crosstable.Summary{Tournament: t.tournament, Analyses: []*crosstable.Analysis{t.analysis}}
	var exports []shell.Export
	if l := v.list(); len(l.data.Rows) > 0 {
		exports = append(exports, shell.TableExport("This table", string(l.name), l.Shown()))
	}
	if len(v.chart.Panels) > 0 {
		chart := v.marked
		chart.Title = t.tournament.Title(t.analysis.Section) + ". " + chart.Title
		exports = append(exports, shell.ChartExports("This chart", strings.ToLower(v.name), chart)...)
	}
	whole := func(name string, view crosstable.View) shell.Export {
		return shell.Export{Name: name, File: string(view) + ".csv", Write: func(w io.Writer) error {
			return summary.Table(view).WriteCSV(w)
		}}
	}
	t.env.Export(append(exports,
		whole("Every figure as CSV", crosstable.PlayersView),
		shell.Export{Name: "Every figure as JSON", File: "crosstable.json", Write: func(w io.Writer) error {
			return report.WriteJSON(w, summary.JSON())
		}},
		whole("The published analysis's columns as CSV", crosstable.PublishedView))...)
}
