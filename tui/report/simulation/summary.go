package simulation

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"

	"chesslab/stats/elo"
	"chesslab/stats/simulate"
	"chesslab/tui/report"
)

// Summary is a record's figures with what was found for it, as it is printed and exported.
type Summary struct {
	Name        string          `json:"name"`
	Entrants    int             `json:"entrants"`
	Games       int             `json:"games"`
	Score       float64         `json:"score"`
	Draws       int             `json:"draws"`
	AvgOpponent elo.Rating      `json:"avg_opponent"`
	Performance report.Nullable `json:"performance"`
	Method      simulate.Method `json:"method"`
	Trials      *int64          `json:"trials"` // nil for the exact method
	Seed        *uint64         `json:"seed"`
	Intervals   []interval      `json:"intervals,omitempty"`
	At          *verdict        `json:"at,omitempty"`
	Notes       []string        `json:"notes"`

	title string
	found []simulate.Interval
}

type interval struct {
	Spread     elo.Rating      `json:"spread"`
	Draws      float64         `json:"draws"`
	Level      float64         `json:"level"`
	Low        report.Nullable `json:"low"`
	High       report.Nullable `json:"high"`
	FewerDraws bool            `json:"fewer_draws"`
}

type verdict struct {
	Rating    elo.Rating `json:"rating"`
	Spread    elo.Rating `json:"spread"`
	Draws     float64    `json:"draws"`
	EvenDraws float64    `json:"dmax"`
	Mean      float64    `json:"mean"`
	Sigma     float64    `json:"sigma"`
	AtLeast   float64    `json:"p_at_least"`
	AtMost    float64    `json:"p_at_most"`
}

// shortEvent is the number of games under which the observed draws can mislead.
const shortEvent = 18

// Summarise gathers the intervals found by a complete plan, or a verdict, or both.
func Summarise(a *simulate.Analysis, plan simulate.Plan, intervals []simulate.Interval, at *simulate.Verdict) Summary {
	record := a.Record()
	performance, _ := a.Performance()
	s := Summary{
		Name: record.Name, Entrants: len(record.Entrants), Games: a.Games(), Score: record.Score, Draws: record.Draws,
		AvgOpponent: a.AverageOpponent(), Performance: report.Nullable(performance), Method: cmp.Or(plan.Method, simulate.Exact),
		At: (*verdict)(at), Notes: append([]string{}, record.Notes...), title: Title(record), found: intervals,
	}
	for _, i := range intervals {
		s.Intervals = append(s.Intervals, interval{i.Spread, i.Draws, i.Level, report.Nullable(i.Low), report.Nullable(i.High), i.FewerDraws})
	}
	if plan.Method == simulate.Simulate {
		s.Trials, s.Seed = &plan.Trials, &plan.Seed
	}
	if slices.ContainsFunc(intervals, func(i simulate.Interval) bool { return i.FewerDraws }) {
		s.Notes = append(s.Notes, "* Towards an end of this interval the games cannot give that many draws, and give the most they can.")
	}
	if len(intervals) > 0 && s.Games < shortEvent && len(plan.Draws) > 1 {
		s.Notes = append(s.Notes, "So few games say little about how often draws come: the row with fewer is the safer one.")
	}
	if at != nil && at.EvenDraws == 1 {
		s.Notes = append(s.Notes, fmt.Sprintf("At %g the games can give at most %.1f draws, so that many are assumed.", at.Rating, at.Draws))
	}
	if s.Entrants == 1 && slices.ContainsFunc(plan.Spreads, func(spread elo.Rating) bool { return spread > 0 }) {
		s.Notes = append(s.Notes, "A spread makes no difference to one player.")
	}
	return s
}

// Text returns the tables for people to read.
func (s Summary) Text() []report.Table {
	method := "Exact convolution"
	if s.Trials != nil {
		method = fmt.Sprintf("%s trials, seed %d", report.Count(*s.Trials), *s.Seed)
	}
	fact := func(label, value string) []report.Cell { return []report.Cell{report.Text(label), report.Text(value)} }
	tables := []report.Table{{Title: s.title, Columns: make([]report.Column, 2), Rows: [][]report.Cell{
		fact("Entrants", strconv.Itoa(s.Entrants)),
		fact("Average opponent", report.Float(float64(s.AvgOpponent), 1).String()),
		fact("Performance", report.Float(float64(s.Performance), 1).String()),
		fact("Method", method),
	}}}
	if at := s.At; at != nil {
		tables = append(tables, report.Table{
			Title:   fmt.Sprintf("If the rating is %g, with a spread of %g", at.Rating, at.Spread),
			Columns: make([]report.Column, 2),
			Rows: [][]report.Cell{
				fact("Mean score", fmt.Sprintf("%.3f", at.Mean)),
				fact("Sigma", fmt.Sprintf("%.3f", at.Sigma)),
				fact("Mean draws", fmt.Sprintf("%.1f (dmax %.3f)", at.Draws, at.EvenDraws)),
				fact(fmt.Sprintf("P(score >= %g)", s.Score), s.chance(at.AtLeast)),
				fact(fmt.Sprintf("P(score <= %g)", s.Score), s.chance(at.AtMost)),
			},
		})
	}
	if len(s.Intervals) > 0 {
		tables = append(tables, intervalGrid(s.found))
	}
	last := &tables[len(tables)-1]
	last.Notes = append(last.Notes, s.Notes...)
	return tables
}

func (s Summary) chance(p float64) string {
	if s.Trials != nil && (p == 0 || p == 1) {
		return fmt.Sprintf("%.0f of %s trials", p*float64(*s.Trials), report.Count(*s.Trials))
	}
	return chance(p)
}

// CSV returns one row for each interval, or else one for the verdict.
func (s Summary) CSV() report.Table {
	var table report.Table
	fill := func(keys []string, rows ...[]float64) {
		for _, key := range keys {
			table.Columns = append(table.Columns, report.Column{Title: key})
		}
		for _, row := range rows {
			cells := make([]report.Cell, len(row))
			for i, value := range row {
				cells[i] = report.Float(value, 3)
			}
			table.Rows = append(table.Rows, cells)
		}
	}
	if at := s.At; at != nil && len(s.Intervals) == 0 {
		fill([]string{"rating", "spread", "draws", "dmax", "mean", "sigma", "p_at_least", "p_at_most"},
			[]float64{float64(at.Rating), float64(at.Spread), at.Draws, at.EvenDraws, at.Mean, at.Sigma, at.AtLeast, at.AtMost})
		return table
	}
	var rows [][]float64
	for _, i := range s.Intervals {
		rows = append(rows, []float64{float64(i.Spread), i.Draws, i.Level, float64(i.Low), float64(i.High)})
	}
	fill([]string{"spread", "draws", "level", "low", "high"}, rows...)
	return table
}

// intervalGrid sets out intervals that are all found.
func intervalGrid(intervals []simulate.Interval) report.Table {
	var levels []float64
	var rows []simulate.Hypothesis
	var notes []string
	for _, i := range intervals {
		if !slices.Contains(levels, i.Level) {
			levels = append(levels, i.Level)
			notes = append(notes, fmt.Sprintf("A %s interval leaves %s in each tail.", report.Level(i.Level), report.Level(simulate.TailOf(i.Level))))
		}
		if row := rowOf(i); !slices.Contains(rows, row) {
			rows = append(rows, row)
		}
	}
	table := Intervals(intervals, rows, levels, 0, false)
	table.Title, table.Notes = "Ratings that the score does not reject", notes
	return table
}
