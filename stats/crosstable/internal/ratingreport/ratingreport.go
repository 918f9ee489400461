// Package ratingreport reads the rating reports that US Chess sends to
// directors: one line a player, with results such as "W--14".
package ratingreport

import (
	"regexp"
	"strings"

	"chesslab/stats/crosstable/internal/draft"
	"chesslab/stats/internal/sheet"
)

const ratingPattern = `(\d+(?:\*|[/P] ?\d+)?|(?i:unr\w*\.?|new|nnnn))`

var (
	signature = regexp.MustCompile(`(?m)^\s*\d{8}\s+\d+\s.*\s[A-Z][- ]+\d+\s`)
	rowStart  = regexp.MustCompile(`^\d{8} `)
	row       = regexp.MustCompile(`^(\d{8}) (\d+) (.*?)(?: ([A-Z]{2}))? ` + ratingPattern + ` ` + ratingPattern +
		`((?: [A-Z][- ]*\d+)+) (\S+)$`)
	cell    = regexp.MustCompile(`[A-Z][- ]*\d+`)
	heading = regexp.MustCompile(`(?i)^Section\s*\d*\s*[-:]\s*(.+)$`)
)

// Read parses a report. A section starts wherever the numbers start again.
func Read(text string) (*draft.Event, error) {
	if !signature.MatchString(draft.Head(text)) {
		return nil, draft.ErrOtherFormat
	}
	event := &draft.Event{Format: "US Chess rating report", USChess: true}
	var section *draft.Section
	name := ""
	for number, line := range draft.Lines(text) {
		line = sheet.Tidy(line)
		if !rowStart.MatchString(line) {
			if m := heading.FindStringSubmatch(line); m != nil {
				name = m[1]
			} else if cell.MatchString(line) && strings.Contains(line, "--") {
				event.Warnf(number, "%q has no member number; it was left out", sheet.Excerpt(line))
			}
			continue
		}
		player, ok := readPlayer(event, number, line)
		if !ok {
			event.Warnf(number, "%q does not fit the report's columns; it was left out", sheet.Excerpt(line))
			continue
		}
		if section == nil || player.Number == 1 {
			section, name = event.NewSection(name), ""
		}
		if err := event.Add(section, player); err != nil {
			return nil, err
		}
	}
	return event, nil
}

func readPlayer(event *draft.Event, line int, text string) (draft.Row, bool) {
	m := row.FindStringSubmatch(text)
	if m == nil {
		return draft.Row{}, false
	}
	number, ok := sheet.ParseNumber(m[2])
	player := draft.Row{
		Line: line, Number: number, ID: m[1], Name: m[3], Region: m[4],
		Before: event.Rating(line, m[5]), After: event.Rating(line, m[6]),
	}
	event.SetTotal(&player, m[8])
	for i, text := range cell.FindAllString(m[7], -1) {
		player.Entries = append(player.Entries, event.Cell(line, i+1, text, draft.Notation{}))
	}
	return player, ok
}
