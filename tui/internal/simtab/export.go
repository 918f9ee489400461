package simtab

import (
	"fmt"
	"strings"

	"chesslab/stats/report"
	"chesslab/stats/simulate"
	"chesslab/tui/internal/shell"
	"chesslab/tui/report/simulation"
)

// summary is the result as the command would print it, with the verdict on the
// assumed rating by the plan's method, if that is ready.
func (t *Tab) summary() (s simulation.Summary, complete bool) {
	found, complete := t.foundIntervals()
	var at *simulate.Verdict
	switch {
	case t.run.model != nil && t.plan.Method == simulate.Exact:
		at = new(t.run.model.Verdict(t.run.exact))
	case t.finished():
		at = new(t.run.model.Verdict(t.run.tally))
	}
	return simulation.Summarise(t.analysis, t.plan, found, at), complete
}

func (t *Tab) copy() {
	summary, _ := t.summary()
	tables, what := summary.Text(), "the result"
	if t.views.Current == gamesView {
		tables, what = []report.Table{t.games.Shown()}, "the games"
	}
	copyTables(t.env, what, tables...)
}

func copyTables(env *shell.Env, what string, tables ...report.Table) {
	var text strings.Builder
	if err := report.WriteText(&text, tables...); err != nil {
		env.Fail(err)
		return
	}
	env.Copy(what, text.String())
}

// export offers whatever is ready.
func (t *Tab) export() {
	var exports []shell.Export
	title := t.analysis.Record().Name
	if summary, complete := t.summary(); complete {
		exports = append(exports, shell.TableExport("Intervals", "intervals", summary.CSV()), shell.JSONExport("Result", "simulation", summary))
	}
	if curve, ok := t.intervals.curves[t.setting()]; ok {
		exports = append(exports, shell.ChartExports("Tails by rating", "tails", report.Chart{Title: title, Panels: []report.Panel{simulation.Tails(t.analysis, curve)}})...)
	}
	if t.run.tally.Trials() > 0 {
		histogram := report.Chart{
			Title:   fmt.Sprintf("%s, at %g: %s trials", title, t.assumed.Rating, report.Count(t.run.tally.Trials())),
			Panels:  []report.Panel{simulation.Histogram(t.run.asRun(), 0), t.run.convergence(t.plan.Trials)},
			Columns: 1,
		}
		exports = append(exports, shell.ChartExports("Histogram", "histogram", histogram)...)
		exports = append(exports, shell.TableExport("Distribution", "distribution", t.run.table()))
	}
	t.env.Export(append(exports, shell.TableExport("Games", "games", t.games.Shown()))...)
}

// table lists each score's exact chance beside the trials that gave it.
func (s snapshot) table() report.Table {
	table := report.Table{Columns: []report.Column{{Title: "score"}, {Title: "exact"}, {Title: "simulated"}}}
	low, high := s.exact.Range()
	for score := low; score <= high; score += 0.5 {
		table.Rows = append(table.Rows, []report.Cell{report.Float(score, 1), report.Float(s.exact.Chance(score), 6), report.Float(s.tally.Chance(score), 6)})
	}
	return table
}
