package endgame

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"chesslab/engine/answer"
	"chesslab/engine/board"
	"chesslab/engine/endgame"
	"chesslab/engine/movetree"
	"chesslab/engine/review"
	"chesslab/tui/report"
)

// scoreText is a result in a few cells, such as "1-0" or "1-0 or draw".
func scoreText(r endgame.Result) string {
	if r == endgame.Unknown {
		return "unknown"
	}
	return [...]string{"0-1", "0-1 or draw", "draw", "1-0 or draw", "1-0"}[r.Quarters(board.White)]
}

// lawfulText is scoreText under the Laws.
func lawfulText(v answer.Value) string {
	switch {
	case v.Repeats:
		return "draw (repetition)"
	case v.Spoiled:
		return "draw (50 moves)"
	}
	return scoreText(v.Result)
}

func playedValues(r review.Review) []answer.Value {
	values := make([]answer.Value, len(r.Plies))
	for i, ply := range r.Plies {
		values[i] = ply.Played.Value
	}
	return values
}

// Plies lists a review for people, a row for each move, with the result or the estimate after it and its depths.
func Plies(r review.Review) report.Table {
	table := report.Table{Columns: []report.Column{{Title: "Move"}, {Title: "Mark"}, {Title: "Result"}, {Title: "Better"}, {Title: "Estimate"}}}
	metrics := knownMetrics(playedValues(r))
	for _, metric := range metrics {
		table.Columns = append(table.Columns, metricColumn(metric))
	}
	for _, ply := range r.Plies {
		best, _ := ply.Better()
		move, mark, result, better := report.Text(ply.Node.Label()), markCell(ply.Played), report.Text(lawfulText(ply.Played.Value)), report.Text(best.SAN)
		switch {
		case ply.Faulty():
			move = move.Toned(markTone(ply.Played.Mark))
		case ply.Doubt != review.NoDoubt:
			mark, better = report.Text("≈ "+ply.Doubt.String()).Toned(report.Violet), report.Text("≈ "+ply.Preferred()).Toned(report.Violet)
		}
		switch after := ply.Played.UnderLaws(); {
		case ply.Played.Mark == answer.DropsHalf:
			result = report.Text(scoreText(ply.Before.UnderLaws()) + " → " + lawfulText(ply.Played.Value)).Toned(report.Bad)
		case after == endgame.Unknown && ply.After.Estimate != nil:
			result = blank
		case !after.Decided():
			result = result.Toned(report.Muted)
		}
		row := []report.Cell{move, mark, result, better, estimateCell(ply.After.Estimate)}
		for _, metric := range metrics {
			row = append(row, depthCell(ply.Played.Depth(metric)))
		}
		table.Rows = append(table.Rows, row)
	}
	return withoutEmptyColumns(table)
}

// ReviewNotes sums a review up in a few sentences.
func ReviewNotes(r review.Review) (notes []string) {
	var turns, doubts, spoiled []string
	var decided, adjudicated, bounded, estimated int
	for _, ply := range r.Plies {
		label := ply.Node.Label()
		if ply.Played.Mark == answer.DropsHalf {
			turns = append(turns, label+"??")
		}
		if ply.Doubt >= review.Mistake {
			doubts = append(doubts, fmt.Sprintf("%s (%v)", label, ply.Doubt))
		}
		if flag := lawsOf(ply.Played.Value).Spoiled; flag != nil && *flag {
			spoiled = append(spoiled, label)
		}
		switch {
		case ply.Decided():
			if decided++; plyBasis(ply) == endgame.Adjudicated.String() {
				adjudicated++
			}
		case ply.After.Result != endgame.Unknown:
			bounded++
		case ply.After.Estimate != nil:
			estimated++
		}
	}
	if len(turns) > 0 {
		notes = append(notes, "The result changed with "+strings.Join(turns, " "))
	}
	for _, gap := range r.Gaps() {
		notes = append(notes, fmt.Sprintf("The result went from %s to %s between %s and %s.",
			scoreText(gap.First.Before.Result), scoreText(gap.Last.After.Result), gap.First.Node.Label(), gap.Last.Node.Label()))
	}
	if len(notes) == 0 {
		notes = append(notes, "No move is known to have changed the result.")
	}
	switch len(spoiled) {
	case 0:
	case 1:
		notes = append(notes, "The 50-move rule spoils this win after "+spoiled[0]+".")
	default:
		notes = append(notes, fmt.Sprintf("The 50-move rule spoils this win after %d moves, from %s to %s.", len(spoiled), spoiled[0], spoiled[len(spoiled)-1]))
	}
	const mostNamed = 6
	if len(doubts) > mostNamed+1 {
		doubts = append(doubts[:mostNamed], fmt.Sprintf("and %d more", len(doubts)-mostNamed))
	}
	if len(doubts) > 0 {
		notes = append(notes, "The engine doubts "+strings.Join(doubts, ", ")+".")
	}
	coverage := fmt.Sprintf("%d of %d plies are decided", decided, len(r.Plies))
	if adjudicated > 0 {
		coverage += fmt.Sprintf(", %d of them by adjudication", adjudicated)
	}
	if bounded > 0 {
		coverage += fmt.Sprintf("; %d partly known", bounded)
	}
	if estimated > 0 {
		coverage += fmt.Sprintf("; %d only estimated", estimated)
	}
	if notes = append(notes, coverage+"."); r.Stopped != endgame.NotStopped {
		notes = append(notes, answer.StopNotice(r.Stopped))
	}
	return notes
}

// ReviewProgress is the solver's progress on one position of a review.
func ReviewProgress(at board.Position, p endgame.Progress) report.Progress {
	p.Task = strings.TrimSpace("reviewing move " + movetree.Number(at) + " " + p.Task)
	return Progress(p)
}

// MoveAxis is where a ply stands on a review's chart: at its move's number, and half a move on for Black.
func MoveAxis(ply review.Ply) float64 {
	return float64(ply.Before.Position.MoveNumber()) + float64(ply.Before.Position.Turn())/2
}

// ReviewChart draws the result after each move. Under it is the depth, in the first metric of the
// strategy that has any or else to mate or in DTZ; or the estimate, if most moves have only that.
func ReviewChart(r review.Review, title string, strategy answer.Strategy) report.Chart {
	metric, known := endgame.DTZ, knownMetrics(playedValues(r))
	if len(strategy) == 0 {
		strategy = answer.Strategy{endgame.DTM}
	}
	if i := slices.IndexFunc(strategy, func(m endgame.Metric) bool { return slices.Contains(known, m) }); i >= 0 {
		metric = strategy[i]
	}
	results := report.Series{Shape: report.Line, Tone: report.Accent}
	open := report.Series{Name: "undecided", Shape: report.ErrorBars, Tone: report.Muted}
	turns := report.Series{Name: "result changed (??)", Shape: report.Points, Tone: report.Bad}
	conceded := report.Series{Name: "depth conceded", Shape: report.Bars, Tone: report.Warn, Width: 0.5}
	depths := report.Series{Shape: report.Bars, Tone: report.Accent, Width: 0.5}
	estimates := report.Series{Shape: report.Line, Tone: report.Violet}
	doubts := report.Series{Name: "≈ mistake", Shape: report.Points, Tone: report.Warn}
	estimated := 0
	add := func(s *report.Series, x, y float64) { s.X, s.Y = append(s.X, x), append(s.Y, y) }
	axis := report.Axis{Label: "Move (.5 is Black's)"}
	for i, ply := range r.Plies {
		x := MoveAxis(ply)
		if axis.Max = x + 0.5; i == 0 {
			axis.Min = x - 0.5
			if least, most := ply.Before.UnderLaws().Bounds(board.Black); least == most {
				add(&results, axis.Min, float64(least))
			}
		}
		// Categories read downwards, so Black's half points place White's win on top.
		least, most := ply.Played.UnderLaws().Bounds(board.Black)
		if least == most {
			add(&results, x, float64(least))
		} else {
			add(&results, x, math.NaN())
		}
		if most-least == 1 || most-least == 2 && ply.After.Estimate == nil {
			add(&open, x, float64(least+most)/2)
			open.Low, open.High = append(open.Low, float64(least)), append(open.High, float64(most))
		}
		if add(&estimates, x, pawns(ply.After)); ply.After.Estimate != nil {
			estimated++
		}
		if ply.Doubt >= review.Mistake {
			add(&doubts, x, pawns(ply.After))
		}
		if ply.Played.Mark == answer.DropsHalf {
			add(&turns, x, float64(least+most)/2)
		}
		if depth := ply.Played.Depth(metric); depth.Known && ply.Played.Mark == answer.Concedes {
			add(&conceded, x, float64(depth.Plies))
		} else if depth.Known {
			add(&depths, x, float64(depth.Plies))
		}
	}
	lower := report.Panel{X: axis, Y: report.Axis{Label: metricColumn(metric).Title + ", plies"}, Series: filled(depths, conceded)}
	if 2*estimated > len(r.Plies) || estimated > 0 && len(lower.Series) == 0 {
		lower = report.Panel{X: axis, Y: report.Axis{Label: "≈ White's lead, pawns"}, Series: filled(estimates, doubts)}
	}
	return report.Chart{Title: title, Columns: 1, Panels: []report.Panel{
		{X: axis, Y: report.Axis{Label: "Result", Categories: []string{"1-0", "draw", "0-1"}}, Series: filled(open, results, turns)},
		lower,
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
