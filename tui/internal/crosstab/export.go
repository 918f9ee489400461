package crosstab

import (
	"io"
	"strings"

	"chesslab/stats/crosstable"
	"chesslab/stats/report"
	"chesslab/tui/internal/shell"
)

// showing returns the table in view, and the card if that has the focus.
func (t *Tab) showing() (l *list, focused *card) {
	switch {
	case t.inSeason && t.season.onCard:
		return t.season.list(), &t.season.card
	case t.inSeason:
		return t.season.list(), nil
	case t.onCard:
		return t.view().list(), &t.card
	}
	return t.view().list(), nil
}

func (t *Tab) copy() {
	l, card := t.showing()
	if card == nil {
		t.env.Copy("the table", l.Shown().String())
		return
	}
	var text strings.Builder
	t.env.Fail(report.WriteText(&text, card.Tables()...))
	t.env.Copy("the card", text.String())
}

func (t *Tab) export() {
	const mostNamed = 20
	summary := crosstable.Summary{Tournament: t.tournament, Analyses: []*crosstable.Analysis{t.analysis}}
	chart, chartFile := t.view().marked, strings.ToLower(t.view().name)
	if t.inSeason {
		summary.Season, summary.Analyses = t.season.Season, t.season.Events
		chart, chartFile = t.season.Chart(mostNamed), string(crosstable.ImproversView)
	}
	var exports []shell.Export
	if l, _ := t.showing(); len(l.data.Rows) > 0 {
		exports = append(exports, shell.TableExport("This table", string(l.name), l.Shown()))
	}
	if len(chart.Panels) > 0 {
		chart.Title = summary.Name() + ". " + chart.Title
		exports = append(exports, shell.ChartExports("This chart", chartFile, chart)...)
	}
	// Each is made only once it is chosen, and in the background.
	offer := func(name, file string, write func(io.Writer) error) {
		exports = append(exports, shell.Export{Name: name, File: file, Write: write})
	}
	offer("Every figure as CSV", "players.csv", func(w io.Writer) error { return summary.Table(crosstable.PlayersView).WriteCSV(w) })
	offer("Every figure as JSON", "crosstable.json", func(w io.Writer) error { return report.WriteJSON(w, summary.JSON()) })
	offer("The published analysis's columns as CSV", "published.csv", func(w io.Writer) error { return summary.Table(crosstable.PublishedView).WriteCSV(w) })
	offer("Every table as xlsx", "crosstable.xlsx", func(w io.Writer) error { return report.WriteWorkbook(w, summary.Sheets()...) })
	offer("A report to publish, as HTML", "report.html", func(w io.Writer) error { return summary.Report().WriteHTML(w) })
	offer("A report to publish, as Markdown", "report.md", func(w io.Writer) error { return summary.Report().WriteMarkdown(w) })
	t.env.Export(exports...)
}
