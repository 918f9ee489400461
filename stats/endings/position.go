// Package endings presents solved endgames and reviewed games as tables, charts and JSON.
// The app and the command line both show these values.
package endings

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"chesslab/engine/board"
	"chesslab/engine/endgame"
	"chesslab/engine/movetree"
	"chesslab/engine/study"
	"chesslab/stats/report"
)

// Tone is the colour of a result for one side.
func Tone(r endgame.Result, side board.Color) report.Tone {
	if r == endgame.Unknown {
		return report.Muted
	}
	return [...]report.Tone{report.Bad, report.Warn, report.Accent, report.Teal, report.Good}[r.Quarters(side)]
}

// Progress puts the solver's progress in the form that status lines show.
func Progress(p endgame.Progress) report.Progress {
	shown := report.Progress{Label: p.Task, Done: int64(p.Slices), Total: int64(p.TotalSlices), Unit: "slices", Elapsed: p.Elapsed}
	// The counts are the present step's, and slices differ in cost, so the pace is taken from
	// the solver's own forecast.
	if left := p.TotalSlices - p.Slices; left > 0 && p.Remaining > 0 && p.Slices > 0 {
		shown.Elapsed = p.Remaining / time.Duration(left) * time.Duration(p.Slices)
	}
	return shown
}

// effect says what a result means for one side, such as "Wins" or "Draws or loses".
func effect(r endgame.Result, side board.Color) string {
	if r == endgame.Unknown {
		return "Unknown"
	}
	return [...]string{"Loses", "Draws or loses", "Draws", "Wins or draws", "Wins"}[r.Quarters(side)]
}

// markTone is the colour of a move's mark.
func markTone(mark endgame.Mark) report.Tone {
	switch mark {
	case endgame.OnlyMove, endgame.Best:
		return report.Good
	case endgame.DropsHalf:
		return report.Bad
	case endgame.DropsQuarter, endgame.Concedes:
		return report.Warn
	}
	return report.Muted
}

// markCell shows every mark, those that PGN leaves out too.
func markCell(move endgame.Move) report.Cell {
	text := move.Annotation()
	switch move.Mark {
	case endgame.OnlyLegal:
		text = "forced"
	case endgame.EqualBest:
		text = "best"
	}
	return report.Text(text).Toned(markTone(move.Mark))
}

func depthCell(d endgame.Depth) report.Cell {
	if !d.Known {
		return report.Cell{}
	}
	return report.Number(float64(d.Plies), d.String())
}

func metricColumn(m endgame.Metric) report.Column {
	return report.Column{Title: strings.ToUpper(m.String()), Key: m.String()}
}

// knownMetrics lists the metrics that any of the values has.
func knownMetrics(values []endgame.Value) []endgame.Metric {
	return slices.DeleteFunc(slices.Clone(endgame.AllMetrics()), func(m endgame.Metric) bool {
		return !slices.ContainsFunc(values, func(v endgame.Value) bool { return v.Depth(m).Known })
	})
}

func moveValues(a endgame.Analysis) []endgame.Value {
	values := make([]endgame.Value, len(a.Moves))
	for i, move := range a.Moves {
		values[i] = move.Value
	}
	return values
}

// Moves lists the moves for people: best first, grouped by outcome, with the depths that are known.
func Moves(a endgame.Analysis, limits []endgame.Limit) report.Table {
	table := report.Table{Columns: []report.Column{{Title: "Move"}, {Title: "Result"}, {Title: "Mark"}}}
	metrics := knownMetrics(moveValues(a))
	for _, metric := range metrics {
		table.Columns = append(table.Columns, metricColumn(metric))
	}
	mover := a.Position.Turn()
	for i, move := range a.Moves {
		tone := Tone(move.Result, mover)
		group := report.Text(effect(move.Result, mover)).Toned(tone)
		if i > 0 && move.Result == a.Moves[i-1].Result {
			group = group.Toned(report.Muted)
		}
		if !study.Allows(limits, a.Position, move.Move) {
			group = report.Text("Off limits").Toned(report.Muted)
		}
		row := []report.Cell{report.Text(move.SAN).Toned(tone), group, markCell(move)}
		for _, metric := range metrics {
			row = append(row, depthCell(move.Depth(metric)))
		}
		table.Rows = append(table.Rows, row)
	}
	return table
}

// Records lists positions for programs, with the same columns whatever was found: a row for
// each position, which has no move, and then one for each of its moves.
type Records struct{ report.Table }

// NewRecords returns the columns without rows.
func NewRecords() *Records {
	var r Records
	for _, key := range []string{"fen", "id", "san", "uci", "result", "basis", "mark"} {
		r.Columns = append(r.Columns, report.Column{Title: key})
	}
	r.Columns = append(append(r.Columns, depthColumns()...), report.Column{Title: "stopped"}, report.Column{Title: "error"})
	return &r
}

// Add adds a position and its moves.
func (r *Records) Add(a endgame.Analysis, id string) {
	add := func(m endgame.Move, uci string) {
		row := texts(a.Position.FEN(), id, m.SAN, uci, m.Result.String(), basis(m.Value), m.Annotation())
		r.Rows = append(r.Rows, append(append(row, depthCells(m.Value)...), report.Text(a.Stopped.String())))
	}
	add(endgame.Move{Value: a.Value}, "")
	for _, move := range a.Moves {
		add(move, move.UCI())
	}
}

// AddFailure adds a line that gave no result.
func (r *Records) AddFailure(text, id string, err error) {
	row := make([]report.Cell, len(r.Columns))
	row[0], row[1], row[len(row)-1] = report.Text(text), report.Text(id), report.Text(err.Error())
	r.Rows = append(r.Rows, row)
}

func texts(values ...string) []report.Cell {
	cells := make([]report.Cell, len(values))
	for i, value := range values {
		cells[i] = report.Text(value)
	}
	return cells
}

func depthColumns() []report.Column {
	var columns []report.Column
	for _, metric := range endgame.AllMetrics() {
		columns = append(columns, metricColumn(metric))
	}
	return append(columns, report.Column{Title: "depth_exact"})
}

func depthCells(v endgame.Value) []report.Cell {
	var cells []report.Cell
	for _, metric := range endgame.AllMetrics() {
		cells = append(cells, depthCell(v.Depth(metric)))
	}
	if exact := depthsOf(v).Exact; exact != nil {
		return append(cells, report.Text(fmt.Sprint(*exact)))
	}
	return append(cells, report.Cell{})
}

// basis is "" while there is no result for it to apply to.
func basis(v endgame.Value) string {
	if v.Result == endgame.Unknown {
		return ""
	}
	return v.Basis.String()
}

// Text describes a position for people: its verdict, moves and best line.
func Text(a endgame.Analysis, limits []endgame.Limit) string {
	p := a.Position
	lines := []string{p.FEN(), study.Turn(p) + ". " + study.Summary(a.Value) + "."}
	for _, limit := range limits {
		lines = append(lines, "Limit: "+study.DescribeLimit(p, limit)+".")
	}
	lines = append(lines, study.FiftyMoveNotice(p, a.Value), study.StopNotice(a.Stopped))
	text := strings.Join(slices.DeleteFunc(lines, func(line string) bool { return line == "" }), "\n") + "\n"
	if len(a.Moves) > 0 {
		text += "\n" + Moves(a, limits).String()
	}
	if len(a.Line) > 0 {
		text += fmt.Sprintf("\nBest line: %s (%v)\n", lineText(p, a.Line), a.LineEnd)
	}
	return text
}

// lineText writes moves from p in numbered algebraic notation, such as "66...Bh1 67.Nf5 Kd5".
func lineText(p board.Position, moves []board.Move) string {
	words := make([]string, len(moves))
	for i, move := range moves {
		if i == 0 || p.Turn() == board.White {
			words[i] = movetree.Number(p)
		}
		words[i] += p.SAN(move)
		p = p.Play(move)
	}
	return strings.Join(words, " ")
}

// MovesChart draws each move's depth as a bar that points right for a win and left for a loss.
func MovesChart(a endgame.Analysis) report.Chart {
	metric, mover := endgame.DTZ, a.Position.Turn()
	if known := knownMetrics(moveValues(a)); len(known) > 0 {
		metric = known[len(known)-1]
	}
	panel := report.Panel{
		X:       report.Axis{Label: metricColumn(metric).Title + " in plies (negative where the move loses)"},
		Y:       report.Axis{Label: "Move"},
		Markers: []report.Marker{{Tone: report.Muted}},
	}
	for i, move := range a.Moves {
		panel.Y.Categories = append(panel.Y.Categories, move.SAN)
		depth := signedDepth(move.Value, metric, mover)
		panel.Series = append(panel.Series, report.Series{
			Name: effect(move.Result, mover), Shape: report.Forest, Tone: Tone(move.Result, mover),
			X: []float64{depth}, Y: []float64{float64(i)}, Low: []float64{min(depth, 0)}, High: []float64{max(depth, 0)},
		})
	}
	return report.Chart{Title: fmt.Sprintf("%s: %s", a.Position.FEN(), study.Verdict(a.Value)), Panels: []report.Panel{panel}}
}

// signedDepth is negative where side loses, and 0 where there is no depth.
func signedDepth(v endgame.Value, metric endgame.Metric, side board.Color) float64 {
	plies := float64(v.Depth(metric).Plies)
	if winner, won := v.Result.Winner(); won && winner != side {
		return -plies
	}
	return plies
}
