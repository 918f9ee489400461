package crosstable

import (
	"fmt"
	"slices"
	"strings"

	"chesslab/stats/report"
)

func withClass(title string, o Options) string {
	if len(o.Classes) == 0 {
		return title
	}
	return title + " (" + o.ClassName() + ")"
}

func noneInClass(o Options) string {
	return fmt.Sprintf("No player is in the class %s, as far as the file shows.", o.ClassName())
}

// winners returns those in first place.
func (a *Analysis) winners() []int {
	return slices.DeleteFunc(a.byRank(), func(i int) bool { return a.Standings[i].ClassRank > 1 })
}

// nameSome names a few players, and counts the rest.
func (a *Analysis) nameSome(players []int) string {
	const most = 3
	var labels []string
	for _, player := range players[:min(len(players), most)] {
		labels = append(labels, a.Section.Players[player].Label())
	}
	switch {
	case len(players) > most:
		labels = append(labels, fmt.Sprint(len(players)-most, " more"))
	case len(labels) < 2:
		return strings.Join(labels, "")
	}
	return strings.Join(labels[:len(labels)-1], "; ") + " and " + labels[len(labels)-1]
}

func (a *Analysis) classesTable() Table {
	const title = "Classes"
	classes := a.Classes()
	if len(classes) == 0 {
		return emptyTable(title, "The file gives no ratings, sexes, ages, federations or clubs that divide the field.")
	}
	t := Table{Table: report.Table{Title: withClass(title, a.Options), Columns: []report.Column{
		{Title: "Class", Key: "class"}, {Title: "Of", Key: "players"}, {Title: "First", Key: "name"}, {Title: "Pts", Key: "points"},
		{Title: "Pl", Key: "rank"}, {Title: "Most over expectation", Key: "most_over_expected"}, {Title: "vs Exp", Key: "vs_expected"},
	}}}
	for _, class := range classes {
		winner := a.row(class.Winners[0])
		cells := []report.Cell{
			report.Text(string(class.Class)), report.Int(class.Players), report.Text(a.nameSome(class.Winners)), pointsColumn.cell(winner), rankColumn.cell(winner),
		}
		if class.Best != NoOpponent {
			cells = append(cells, nameColumn.cell(a.row(class.Best)), surplusColumn.cell(a.row(class.Best)))
		}
		t.Players, t.Rows = append(t.Players, winner.index), append(t.Rows, cells)
	}
	return t
}
