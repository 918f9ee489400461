package crosstable

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"chesslab/stats/report"
)

// Summary is a tournament with the analyses of some or all of its sections.
type Summary struct {
	Tournament *Tournament
	Analyses   []*Analysis
	Season     *Season // nil unless they are all of a season's
}

// Table joins one view of every analysis into a single table, with the section's
// name first if there are several.
func (s Summary) Table(view View) report.Table {
	if s.Season != nil && slices.Contains(SeasonViews(), view) {
		return s.Season.Table(view).Table
	}
	if len(s.Analyses) == 1 {
		return s.Analyses[0].Table(view).Table
	}
	joined := report.Table{Columns: []report.Column{{Title: "Section", Key: "section"}}}
	for _, a := range s.Analyses {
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

// SectionName returns a section's name, or its position if the file gives none.
func (t *Tournament) SectionName(s *Section) string {
	if s.Name != "" {
		return s.Name
	}
	return fmt.Sprint("Section ", slices.Index(t.Sections, s)+1)
}

// Title names the event, or failing that its file, and one of its sections.
func (t *Tournament) Title(s *Section) string {
	if t.Season {
		return t.SectionName(s)
	}
	title := cmp.Or(t.Name, filepath.Base(t.Source))
	if s.Name != "" || len(t.Sections) > 1 {
		title += ": " + t.SectionName(s)
	}
	return title
}

// Describe says in a line how large the section is, and how it was paired.
func (a *Analysis) Describe() string {
	s := a.Section
	parts := []string{report.Counted(len(s.Players), "player")}
	if s.Rounds > 0 {
		parts = append(parts, report.Counted(s.Rounds, "round"))
	}
	parts = append(parts, report.Counted(a.Games, "game"))
	if s.RoundRobin {
		parts = append(parts, "all play all")
	}
	if s.Scoring != standardScoring {
		parts = append(parts, fmt.Sprintf("scored %g-%g-%g", s.Scoring.Win, s.Scoring.Draw, s.Scoring.Loss))
	}
	if !s.Date.IsZero() {
		parts = append(parts, s.Date.Format(time.DateOnly))
	}
	return strings.Join(parts, ", ")
}
