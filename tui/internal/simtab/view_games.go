package simtab

import (
	"slices"
	"strings"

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
	return slices.Concat(v.table.SortKeys(v.env), v.table.Keys(), v.recordKeys(
		func() { v.export(v.table.Shown()) }, func() { copyTables(v.env, "the games", v.table.Shown()) }))
}

func (v *gamesView) View(width, height int) string {
	th := v.env.Theme
	v.fillTable()
	head := look.Stack(th.Lead(simulation.Performance(v.analysis), width), remark(th, simulation.Title(v.analysis.Record()), report.Muted, width))
	height -= look.Height(head)
	const side = 40
	if columns, rows := v.table.Size(); width >= 110 || columns+4+side <= width {
		record := v.recordText(side - 4)
		return look.Stack(head, beside(v.table.Box(v.env, "Games", width-side, min(rows+2, height), true),
			th.Box("Record", record, side, min(look.Height(record)+2, height), false)))
	}
	notes := remark(th, v.notes(), report.Muted, width)
	notes = look.Fit(notes, width, min(look.Height(notes), height/2))
	return look.Stack(head, v.table.Box(v.env, "Games", width, height-look.Height(notes), true), notes)
}

func (r *ratingStudy) notes() string {
	return strings.Join(simulation.Notes(r.analysis.Record(), r.sample), "\n")
}

// recordText is the record's figures over its notes.
func (r *ratingStudy) recordText(width int) string {
	return strings.TrimSuffix(facts(r.env.Theme, simulation.Facts(r.analysis))+"\n\n"+say(r.env.Theme, r.notes(), report.Muted, width), "\n\n")
}
