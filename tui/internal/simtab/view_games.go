package simtab

import (
	"slices"

	"chesslab/stats/simulate"
	"chesslab/tui/internal/action"
	"chesslab/tui/internal/control"
	"chesslab/tui/internal/look"
	"chesslab/tui/report"
	"chesslab/tui/report/simulation"
)

// gamesView lists the opponents, and what was left out of the record.
type gamesView struct {
	*ratingStudy
	table  control.Table
	listed *simulate.Analysis // whose games the table has
}

func (*gamesView) Title() string { return "Games" }

func (v *gamesView) fillTable() {
	if v.listed != v.analysis {
		v.listed = v.analysis
		v.table.Set(simulation.Games(v.analysis.Record()))
		v.table.Reset()
	}
}

func (v *gamesView) Keys() []action.Key {
	v.fillTable()
	return slices.Concat([]action.Key{v.typeKey()}, v.table.FindKeys(v.env), v.table.Keys(), v.recordKeys(
		func() { v.export(v.table.Shown()) }, func() { v.env.CopyTables("the games", v.table.Shown()) }))
}

func (v *gamesView) View(width, height int) string {
	th := v.env.Theme
	v.fillTable()
	head := look.Stack(th.Lead(simulation.Performance(v.analysis), width), th.Remark(report.Muted, simulation.Title(v.analysis.Record()), width))
	return look.Under(head, height, v.table.Pane(v.env, width, true), v.notes(width))
}
