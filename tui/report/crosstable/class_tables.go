package crosstable

import (
	"fmt"

	stats "chesslab/stats/crosstable"
	"chesslab/tui/report"
)

func withClass(title string, o stats.Options) string {
	if len(o.Classes) == 0 {
		return title
	}
	return title + " (" + o.ClassName() + ")"
}

func noneInClass(o stats.Options) string {
	return fmt.Sprintf("No player is in the class %s, as far as the file shows.", o.ClassName())
}

func (a Event) classesTable() Table {
	const title = "Classes"
	classes := a.Classes()
	if len(classes) == 0 {
		return emptyTable(title, "The file gives no ratings, sexes, ages, federations or clubs that divide the field.")
	}
	t := Table{Table: report.Table{Title: withClass(title, a.Options), Columns: []report.Column{
		{Title: "Class", Key: "class"}, {Title: "Of", Key: "players"}, {Title: "First", Key: "name"}, {Title: "Pts", Key: "points"},
		{Title: "Pl", Key: "rank"}, {Title: "Most over expectation", Key: "most_over_expected"}, {Title: "vs Expected", Key: "vs_expected"},
	}}}
	for _, class := range classes {
		winner := a.row(class.Winners[0])
		cells := []report.Cell{
			report.Text(string(class.Class)), report.Int(class.Players), report.Text(a.nameSome(class.Winners)), pointsColumn.cell(winner), rankColumn.cell(winner),
		}
		if class.Best != stats.NoOpponent {
			cells = append(cells, nameColumn.cell(a.row(class.Best)), surplusColumn.cell(a.row(class.Best)))
		}
		t.Players, t.Rows = append(t.Players, winner.index), append(t.Rows, cells)
	}
	return t
}
