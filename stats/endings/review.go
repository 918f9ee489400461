package endings

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"chesslab/engine/board"
	"chesslab/engine/endgame"
	"chesslab/engine/movetree"
	"chesslab/engine/study"
	"chesslab/stats/report"
)

// scoreText is a result in a few cells, such as "1-0" or "1-0 or draw".
func scoreText(r endgame.Result) string {
	if r == endgame.Unknown {
		return "unknown"
	}
	return [...]string{"0-1", "0-1 or draw", "draw", "1-0 or draw", "1-0"}[r.Quarters(board.White)]
}

func playedValues(r study.Review) []endgame.Value {
	values := make([]endgame.Value, len(r.Plies))
	for i, ply := range r.Plies {
		values[i] = ply.Played.Value
	}
	return values
}

// Plies lists a review for people, a row for each move, with the result after it and its depths.
func Plies(r study.Review) report.Table {
	table := report.Table{Columns: []report.Column{{Title: "Move"}, {Title: "Mark"}, {Title: "Result"}, {Title: "Better"}}}
	metrics := knownMetrics(playedValues(r))
	for _, metric := range metrics {
		table.Columns = append(table.Columns, metricColumn(metric))
	}
	for _, ply := range r.Plies {
		move, result := report.Text(ply.Node.Label()), report.Text(scoreText(ply.After.Result))
		if ply.Mistake() {
			move = move.Toned(markTone(ply.Played.Mark))
		}
		if ply.Played.Mark == endgame.DropsHalf {
			result = report.Text(scoreText(ply.Before.Result) + " → " + scoreText(ply.After.Result)).Toned(report.Bad)
		} else if !ply.After.Result.Decided() {
			result = result.Toned(report.Muted)
		}
		better, _ := ply.Better()
		row := []report.Cell{move, markCell(ply.Played), result, report.Text(better.SAN)}
		for _, metric := range metrics {
			row = append(row, depthCell(ply.Played.Depth(metric)))
		}
		table.Rows = append(table.Rows, row)
	}
	return table
}

// ReviewNotes sums a review up in a few sentences.
func ReviewNotes(r study.Review) []string {
	var turns []string
	adjudicated := 0
	for _, ply := range r.Plies {
		if ply.Played.Mark == endgame.DropsHalf {
			turns = append(turns, ply.Node.Label()+"??")
		}
		if plyBasis(ply) == endgame.Adjudicated.String() {
			adjudicated++
		}
	}
	notes := []string{"No move is known to have changed the result."}
	if len(turns) > 0 {
		notes[0] = "The result changed with " + strings.Join(turns, " ")
	}
	coverage := fmt.Sprintf("%d of %d plies are decided", r.Decided(), len(r.Plies))
	if adjudicated > 0 {
		coverage += fmt.Sprintf("; %d rest on adjudication", adjudicated)
	}
	if notes = append(notes, coverage+"."); r.Stopped != endgame.NotStopped {
		notes = append(notes, study.StopNotice(r.Stopped))
	}
	return notes
}

// ReviewRecords lists a review for programs, under the names that its JSON has.
func ReviewRecords(r study.Review) report.Table {
	var table report.Table
	for _, key := range []string{"move", "side", "san", "fen", "before", "after", "basis", "mark", "best"} {
		table.Columns = append(table.Columns, report.Column{Title: key})
	}
	table.Columns = append(table.Columns, depthColumns()...)
	for _, ply := range r.Plies {
		p := ply.Before.Position
		better, _ := ply.Better()
		row := append([]report.Cell{report.Int(p.MoveNumber())}, texts(strings.ToLower(p.Turn().String()), ply.Played.SAN, p.FEN(),
			ply.Before.Result.String(), ply.After.Result.String(), plyBasis(ply), ply.Played.Annotation(), better.SAN)...)
		table.Rows = append(table.Rows, append(row, depthCells(ply.Played.Value)...))
	}
	return table
}

// ReviewProgress is the solver's progress on one position of a review.
func ReviewProgress(at board.Position, p endgame.Progress) report.Progress {
	p.Task = strings.TrimSpace("reviewing move " + movetree.Number(at) + " " + p.Task)
	return Progress(p)
}

// MoveAxis is where a ply stands on a review's chart: at its move's number, and half a move on for Black.
func MoveAxis(ply study.Ply) float64 {
	return float64(ply.Before.Position.MoveNumber()) + float64(ply.Before.Position.Turn())/2
}

// ReviewChart draws the result after each move, and under it the depth in the first metric
// of the strategy that has any, or else in DTZ.
func ReviewChart(r study.Review, title string, strategy endgame.Strategy) report.Chart {
	metric, known := endgame.DTZ, knownMetrics(playedValues(r))
	if i := slices.IndexFunc(strategy, func(m endgame.Metric) bool { return slices.Contains(known, m) }); i >= 0 {
		metric = strategy[i]
	}
	results := report.Series{Shape: report.Line, Tone: report.Accent}
	open := report.Series{Name: "undecided", Shape: report.ErrorBars, Tone: report.Muted}
	turns := report.Series{Name: "result changed (??)", Shape: report.Points, Tone: report.Bad}
	conceded := report.Series{Name: "depth conceded", Shape: report.Bars, Tone: report.Warn, Width: 0.5}
	depths := report.Series{Shape: report.Bars, Tone: report.Accent, Width: 0.5}
	add := func(s *report.Series, x, y float64) { s.X, s.Y = append(s.X, x), append(s.Y, y) }
	axis := report.Axis{Label: "Move (.5 is Black's)"}
	for i, ply := range r.Plies {
		x := MoveAxis(ply)
		if axis.Max = x + 0.5; i == 0 {
			axis.Min = x - 0.5
			if least, most := ply.Before.Result.Bounds(board.Black); least == most {
				add(&results, axis.Min, float64(least))
			}
		}
		// Categories read downwards, so Black's half points place White's win on top.
		least, most := ply.After.Result.Bounds(board.Black)
		if least == most {
			add(&results, x, float64(least))
		} else {
			add(&results, x, math.NaN())
			add(&open, x, float64(least+most)/2)
			open.Low, open.High = append(open.Low, float64(least)), append(open.High, float64(most))
		}
		if ply.Played.Mark == endgame.DropsHalf {
			add(&turns, x, float64(least+most)/2)
		}
		if depth := ply.Played.Depth(metric); depth.Known && ply.Played.Mark == endgame.Concedes {
			add(&conceded, x, float64(depth.Plies))
		} else if depth.Known {
			add(&depths, x, float64(depth.Plies))
		}
	}
	return report.Chart{Title: title, Columns: 1, Panels: []report.Panel{
		{X: axis, Y: report.Axis{Label: "Result", Categories: []string{"1-0", "draw", "0-1"}}, Series: filled(open, results, turns)},
		{X: axis, Y: report.Axis{Label: metricColumn(metric).Title + ", plies"}, Series: filled(depths, conceded)},
	}}
}

// filled leaves out the empty series, which would only add to the legend.
func filled(series ...report.Series) []report.Series {
	var kept []report.Series
	for _, s := range series {
		if len(s.X) > 0 {
			kept = append(kept, s)
		}
	}
	return kept
}
