package simtab

import (
	"fmt"
	"strings"

	"chesslab/stats/elo"
	"chesslab/stats/report"
	"chesslab/stats/simulate"
)

// gamesTable lists a group by entrant, or one player by game.
func gamesTable(record simulate.Record) report.Table {
	if len(record.Entrants) == 1 {
		table := report.Table{Columns: []report.Column{{Title: "Game", Key: "game"}, {Title: "Opponent", Key: "opponent_rating"}}}
		for i, opponent := range record.Entrants[0].Opponents {
			table.Rows = append(table.Rows, []report.Cell{report.Int(i + 1), report.Number(float64(opponent), fmt.Sprint(opponent))})
		}
		return table
	}
	table := report.Table{Columns: []report.Column{
		{Title: "Entrant", Key: "entrant"}, {Title: "Games", Key: "games"},
		{Title: "Average", Key: "avg_opponent"}, {Title: "Opponents", Key: "opponent_ratings"},
	}}
	for _, entrant := range record.Entrants {
		table.Rows = append(table.Rows, []report.Cell{
			report.Text(entrant.Name), report.Int(len(entrant.Opponents)),
			report.Float(float64(elo.Mean(entrant.Opponents)), 0), report.Text(strings.Trim(fmt.Sprint(entrant.Opponents), "[]")),
		})
	}
	return table
}
