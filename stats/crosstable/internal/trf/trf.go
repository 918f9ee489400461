// Package trf reads FIDE's Tournament Report File: the 2016 and 2026 editions,
// the extensions of the JaVaFo and bbpPairings engines, and Lichess's dialect.
package trf

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"chesslab/stats/crosstable/internal/draft"
	"chesslab/stats/internal/sheet"
)

var (
	signature      = regexp.MustCompile(`(?m)^[ \t]*001\s+\d+\s`)
	nationalRecord = regexp.MustCompile(`^[A-Z]{3} [ \d]{3}\d `)
)

// fideRatings names the ratings of the player records among the national ones.
const fideRatings = "FIDE"

// line is a record that waits until all the players are known.
type line struct {
	number int
	text   string
}

type reader struct {
	event   *draft.Event
	section *draft.Section
	letters [][]byte // each row's result letters, which the scoring may tell apart
	points  pointTable
	teams   bool // the tie-breaks and the numbers in some records are the teams'

	start, end                    string
	tieBreaks, standings          []string
	byes, assignments, nationally []line
}

// Read parses a report. Records that do not bear on individual results are skipped.
func Read(text string, reading draft.Reading) (*draft.Event, error) {
	if !strings.Contains(text, "\n001 ") && !signature.MatchString(draft.Head(text)) {
		return nil, draft.ErrOtherFormat
	}
	r := reader{event: &draft.Event{Format: "FIDE TRF"}, points: pointTable{}}
	r.section = r.event.NewSection("")
	for number, text := range draft.Lines(text) {
		if text = strings.TrimSpace(text); len(text) >= 3 {
			if err := r.readRecord(line{number, text}); err != nil {
				return nil, err
			}
		}
	}
	r.setDates(reading)
	r.setNationalRatings(reading.Ratings)
	if r.teams {
		r.byes, r.assignments = nil, nil
	} else {
		r.setTieBreaks()
	}
	r.setByes()
	r.section.NameForfeits()
	r.score()
	return r.event, nil
}

func (r *reader) readRecord(l line) error {
	switch record, value := l.text[:3], l.text[3:]; record {
	case "001":
		row, letters, ok := readPlayer(r.event, l.number, l.text)
		if !ok {
			r.event.Warnf(l.number, "%q does not fit the columns of a player record; it was left out", sheet.Excerpt(l.text))
			return nil
		}
		r.letters = append(r.letters, letters)
		return r.event.Add(r.section, row)
	case "012":
		r.event.Name = sheet.Tidy(value)
	case "042":
		r.start = value
	case "052":
		r.end = value
	case "092", "192":
		kind := strings.ToLower(value)
		r.teams = r.teams || strings.Contains(kind, "team")
		r.section.RoundRobin = !r.teams && (r.section.RoundRobin || strings.Contains(kind, "robin"))
		r.section.Swiss = r.section.Swiss || strings.Contains(kind, "swiss") || strings.Contains(kind, "dutch")
	case "310":
		r.teams = true
	case "162":
		r.points.read(value, codes2026)
	case "XXS":
		r.points.read(value, codesJaVaFo)
	case "BBW", "BBD", "BBL", "BBZ", "BBF", "BBU":
		r.points.read(record+value, codesBBP)
	case "202":
		r.tieBreaks = splitCodes(value)
	case "212":
		r.standings = splitCodes(value)
	case "240":
		r.byes = append(r.byes, l)
	case "299":
		r.assignments = append(r.assignments, l)
	default:
		if nationalRecord.MatchString(l.text) && !strings.HasPrefix(record, "XX") {
			r.nationally = append(r.nationally, l)
		}
	}
	return nil
}

func splitCodes(list string) []string {
	return strings.Fields(strings.ReplaceAll(strings.ToUpper(list), ",", " "))
}

func (r *reader) setTieBreaks() {
	r.section.TieBreaks = r.tieBreaks
	if len(r.standings) > 0 {
		r.section.TieBreaks = r.standings
	} else if len(r.tieBreaks) == 0 {
		r.section.TieBreaks = nil
	}
}

func (r *reader) setDates(reading draft.Reading) {
	var order sheet.DateOrder
	order.Add(r.start)
	order.Add(r.end)
	monthFirst := r.event.SettleDates(order, reading)
	start, end := sheet.ParseDate(r.start, monthFirst), sheet.ParseDate(r.end, monthFirst)
	r.section.Start, r.section.End = cmp.Or(start, end), cmp.Or(end, start)
}

// rows returns the index of each starting rank's row.
func (r *reader) rows() map[int]int {
	rowOf := make(map[int]int, len(r.section.Rows))
	for i, row := range slices.Backward(r.section.Rows) {
		rowOf[row.Number] = i
	}
	return rowOf
}

// setNationalRatings offers each federation's ratings, and takes those of the one chosen.
func (r *reader) setNationalRatings(chosen string) {
	r.event.TookRatings = strings.EqualFold(chosen, fideRatings)
	if len(r.nationally) == 0 {
		return
	}
	r.event.Ratings, r.event.RatingChoices = fideRatings, []string{fideRatings}
	rowOf, ratings := r.rows(), make([]sheet.Rating, len(r.section.Rows))
	for _, l := range r.nationally {
		federation := l.text[:3]
		if !slices.Contains(r.event.RatingChoices, federation) {
			r.event.RatingChoices = append(r.event.RatingChoices, federation)
		}
		if !strings.EqualFold(federation, chosen) {
			continue
		}
		r.event.Ratings, r.event.TookRatings = federation, true
		fields, _ := splitColumns([]rune(l.text), nameEnd)
		number, _ := sheet.ParseNumber(fields.number)
		if row, known := rowOf[number]; known {
			ratings[row] = r.event.Rating(l.number, fields.rating)
		} else {
			r.event.Warnf(l.number, "%q is no player's national record; it was left out", sheet.Excerpt(l.text))
		}
	}
	if r.event.Ratings != fideRatings {
		for i, rating := range ratings {
			r.section.Rows[i].Before = rating
		}
	}
}

// setByes fills in the byes of record 240 that the player records leave blank, in rounds that have been played.
func (r *reader) setByes() {
	if len(r.byes) == 0 {
		return
	}
	rowOf, played := r.rows(), 0
	for _, row := range r.section.Rows {
		for _, entry := range row.Entries {
			if entry.Kind == draft.Played {
				played = max(played, entry.Round)
			}
		}
	}
	for _, l := range r.byes {
		fields := append(strings.Fields(strings.ToUpper(l.text)), "", "")
		round, _ := sheet.ParseNumber(fields[2])
		bye, known := results[fields[1]]
		if !known || bye.Kind != draft.Bye || round < 1 || round > played {
			continue
		}
		for _, field := range fields[3:] {
			number, _ := sheet.ParseNumber(field)
			i, known := rowOf[number]
			if !known {
				continue
			}
			row := &r.section.Rows[i]
			for len(row.Entries) < round {
				row.Entries, r.letters[i] = append(row.Entries, draft.Entry{Round: len(row.Entries) + 1}), append(r.letters[i], ' ')
			}
			if entry := &row.Entries[round-1]; entry.Kind == draft.Bye && r.letters[i][round-1] == ' ' {
				entry.Score, r.letters[i][round-1] = bye.Score, fields[1][0]
			}
		}
	}
}
