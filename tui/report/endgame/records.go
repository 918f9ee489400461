package endgame

import (
	"fmt"
	"slices"
	"strings"

	"chesslab/engine/answer"
	"chesslab/engine/endgame"
	"chesslab/engine/review"
	"chesslab/tui/report"
)

func columns(keys ...string) (named []report.Column) {
	for _, key := range keys {
		named = append(named, report.Column{Title: key})
	}
	return named
}

func texts(values ...string) []report.Cell {
	cells := make([]report.Cell, len(values))
	for i, value := range values {
		cells[i] = report.Text(value)
	}
	return cells
}

func flagCell(flag *bool) report.Cell {
	if flag == nil {
		return report.Cell{}
	}
	return report.Text(fmt.Sprint(*flag))
}

func depthColumns() (named []report.Column) {
	for _, metric := range endgame.AllMetrics() {
		named = append(named, metricColumn(metric))
	}
	return append(named, columns("depth_exact")...)
}

func depthCells(v answer.Value) (cells []report.Cell) {
	for _, metric := range endgame.AllMetrics() {
		cells = append(cells, depthCell(v.Depth(metric)))
	}
	return append(cells, flagCell(depthsOf(v).Exact))
}

var sourceColumns = columns("source", "spoiled", "estimate_cp", "estimate_mate")

func sourceCells(v answer.Value) []report.Cell {
	var cp, mate report.Cell
	if score := scoreOf(v.Estimate); score != nil && score.CP != nil {
		cp = report.Int(int(*score.CP))
	} else if score != nil {
		mate = report.Int(*score.Mate)
	}
	return []report.Cell{report.Text(v.Source.String()), flagCell(lawsOf(v).Spoiled), cp, mate}
}

func positionColumns() []report.Column {
	return slices.Concat(columns("fen", "id", "san", "uci", "result", "basis", "mark"), depthColumns(), columns("stopped", "error"), sourceColumns)
}

// Records lists a position for programs, with the same columns whatever was found: a row for
// the position, which has no move, and then one for each of its moves.
func Records(a answer.Answer, id string) report.Table {
	table := report.Table{Columns: positionColumns()}
	add := func(m answer.Move, uci string) {
		table.Rows = append(table.Rows, slices.Concat(texts(a.Position.FEN(), id, m.SAN, uci, m.Result.String(), basis(m.Value), m.Annotation()),
			depthCells(m.Value), texts(a.Stopped.String(), ""), sourceCells(m.Value)))
	}
	add(answer.Move{Value: a.Value}, "")
	for _, move := range a.Moves {
		add(move, move.UCI())
	}
	return table
}

// FailureRecord is [Records] for a line that gave no answer.
func FailureRecord(text, id string, err error) report.Table {
	named := positionColumns()
	row := make([]report.Cell, len(named))
	row[0], row[1], row[len(row)-len(sourceColumns)-1] = report.Text(text), report.Text(id), report.Text(err.Error())
	return report.Table{Columns: named, Rows: [][]report.Cell{row}}
}

// ReviewRecords lists a review for programs, under the names that its JSON has.
func ReviewRecords(r review.Review) report.Table {
	table := report.Table{Columns: slices.Concat(
		columns("move", "side", "san", "fen", "before", "after", "basis", "mark", "best"), depthColumns(), sourceColumns, columns("estimated_mark", "estimated_best"))}
	for _, ply := range r.Plies {
		p := ply.Before.Position
		better, _ := ply.Better()
		table.Rows = append(table.Rows, slices.Concat([]report.Cell{report.Int(p.MoveNumber())},
			texts(strings.ToLower(p.Turn().String()), ply.Played.SAN, p.FEN(), ply.Before.Result.String(), ply.After.Result.String(), plyBasis(ply), ply.Played.Annotation(), better.SAN),
			depthCells(ply.Played.Value), sourceCells(ply.Played.Value), texts(ply.Doubt.String(), ply.Preferred())))
	}
	return table
}
