package crosstable

import (
	"slices"

	stats "chesslab/stats/crosstable"
	"chesslab/tui/report"
)

// Summary is a tournament with the analyses of some or all of its sections.
type Summary struct {
	Tournament *stats.Tournament
	Events     []Event
	Season     *Season // nil unless they are all of a season's
}

// Table joins one view of every analysis into a single table, with the section's
// name first if there are several.
func (s Summary) Table(view View) report.Table {
	if s.Season != nil && slices.Contains(SeasonViews(), view) {
		return s.Season.Table(view).Table
	}
	if len(s.Events) == 1 {
		return s.Events[0].Table(view).Table
	}
	joined := report.Table{Columns: []report.Column{{Title: "Section", Key: "section"}}}
	for _, a := range s.Events {
		part := a.Table(view)
		places := make([]int, len(part.Columns))
		for i, column := range part.Columns {
			if places[i] = slices.Index(joined.Columns, column); places[i] < 0 {
				places[i], joined.Columns = len(joined.Columns), append(joined.Columns, column)
			}
		}
		section := report.Text(s.Tournament.SectionName(a.Section))
		for _, cells := range part.Rows {
			row := make([]report.Cell, len(joined.Columns))
			row[0] = section
			for i, cell := range cells {
				row[places[i]] = cell
			}
			joined.Rows = append(joined.Rows, row)
		}
		joined.Title = part.Title
		for _, note := range part.Notes {
			joined.Notes = append(joined.Notes, section.String()+": "+note)
		}
	}
	return joined
}
