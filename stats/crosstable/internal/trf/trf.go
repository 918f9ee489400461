// Package trf reads FIDE's Tournament Report File: the 2016 and 2026 editions,
// the extensions of the JaVaFo and bbpPairings engines, and Lichess's dialect.
package trf

import (
	"cmp"
	"regexp"
	"strings"

	"chesslab/stats/crosstable/internal/draft"
)

var (
	signature   = regexp.MustCompile(`(?m)^[ \t]*001\s+\d+\s`)
	pointsEntry = regexp.MustCompile(`([A-Z]+)\s*=?\s*(\d+(?:[.,]\d+)?)`)
)

// Read parses a report. Records that do not bear on individual results are skipped.
func Read(text string) (*draft.Event, error) {
	if !strings.Contains(text, "\n001 ") && !signature.MatchString(draft.Head(text)) {
		return nil, draft.ErrOtherFormat
	}
	event := &draft.Event{Format: "FIDE TRF"}
	section := event.NewSection("")
	points := pointTable{}
	var codes [][]byte // each row's result letters, which the scoring may tell apart
	for number, line := range draft.Lines(text) {
		line = strings.TrimSpace(line)
		if len(line) < 3 {
			continue
		}
		switch record, value := line[:3], line[3:]; record {
		case "001":
			row, letters, ok := readPlayer(event, number, line)
			if !ok {
				event.Warnf(number, "%q does not fit the columns of a player record; it was left out", draft.Excerpt(line))
				continue
			}
			if err := event.Add(section, row); err != nil {
				return nil, err
			}
			codes = append(codes, letters)
		case "012":
			event.Name = draft.Tidy(value)
		case "042":
			event.Date = cmp.Or(event.Date, draft.ParseDate(value))
		case "052":
			event.Date = cmp.Or(draft.ParseDate(value), event.Date)
		case "092", "192":
			kind := strings.ToLower(value)
			section.RoundRobin = section.RoundRobin || strings.Contains(kind, "robin") && !strings.Contains(kind, "team")
			section.Swiss = section.Swiss || strings.Contains(kind, "swiss") || strings.Contains(kind, "dutch")
		case "162", "XXS":
			points.read(value)
		case "BBW", "BBD", "BBL", "BBZ", "BBF", "BBU":
			points.read(bbpCodes[record] + value)
		}
	}
	points.apply(section, codes)
	return event, nil
}

var bbpCodes = map[string]string{"BBW": "W", "BBD": "D", "BBL": "L", "BBZ": "ZPB", "BBF": "FL", "BBU": "PAB"}

// pointTable is a declared scoring, by JaVaFo's codes.
type pointTable map[string]float64

// codes2026 gives JaVaFo's names for the letters of record 162.
var codes2026 = map[string][]string{"A": {"ZPB", "FL"}, "Z": {"ZPB", "FL"}, "P": {"PAB"}}

func (t pointTable) read(record string) {
	for _, m := range pointsEntry.FindAllStringSubmatch(strings.ToUpper(record), -1) {
		points, ok := draft.ParsePoints(m[2])
		if !ok {
			continue
		}
		t[m[1]] = points
		for _, code := range codes2026[m[1]] {
			t[code] = points
		}
	}
}

// first returns the points of the first code that is declared.
func (t pointTable) first(fallback float64, codes ...string) float64 {
	for _, code := range codes {
		if points, ok := t[code]; ok {
			return points
		}
	}
	return fallback
}

func (t pointTable) apply(section *draft.Section, letters [][]byte) {
	if len(t) == 0 {
		return
	}
	section.Scoring = draft.Scoring{Win: t.first(1, "W", "WW"), Draw: t.first(0.5, "D", "WD"), Loss: t.first(0, "L", "WL")}
	for i, row := range section.Rows {
		for round := range row.Entries {
			entry := &row.Entries[round]
			entry.Points = t.first(section.Scoring.Points(*entry), pointCode(*entry, letters[i][round]))
		}
	}
}

func pointCode(entry draft.Entry, letter byte) string {
	result := int(2 * entry.Score)
	switch {
	case letter == 'U':
		return "PAB"
	case letter == ' ':
		return ""
	case entry.Kind == draft.Bye:
		return [...]string{"ZPB", "HPB", "FPB"}[result]
	case entry.Kind == draft.Forfeit:
		return [...]string{"FL", "", "FW"}[result]
	case entry.Colour == draft.Black:
		return [...]string{"BL", "BD", "BW"}[result]
	}
	return [...]string{"WL", "WD", "WW"}[result]
}
