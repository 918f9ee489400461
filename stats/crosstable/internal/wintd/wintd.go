// Package wintd reads the cross tables that the WinTD pairing program prints.
package wintd

import (
	"regexp"
	"slices"
	"strings"

	"chesslab/stats/crosstable/internal/draft"
	"chesslab/stats/internal/sheet"
)

var (
	header    = regexp.MustCompile(`(?im)^\s*No\.\s.*\bName.*\sRate\s.*\bRn?d\s*1\b.*\sScore\b(.*)$`)
	roundName = regexp.MustCompile(`(?i)\bRn?d\s*\d+`)
	pageTitle = regexp.MustCompile(`^(.*?)\s*Cross Table, Page \d+$`)
	rowStart  = regexp.MustCompile(`^\d+\.\s`)
	// identity is a name, then a pairing number and team in brackets, dots, a state and an ID.
	identity   = regexp.MustCompile(`^(.*?)\s*(?:\(\d+(?:,[^)]*)?\)?)?(?:\s*\.{2,}|\s\.)?(?:\s(\d{8}))?(?:\s([A-Z]{2}))?(?:\s(\d{8}))?$`)
	spacedCell = regexp.MustCompile(`\b([WDLXFZA]) (\d{1,3})\b`)
)

// layout is what the header says of the columns.
type layout struct {
	rounds     int
	afterScore int // tie-break columns
	hasPost    bool
}

// Read parses one or more sections, each of one or more pages.
func Read(text string) (*draft.Event, error) {
	if !strings.Contains(text, "No.") || !header.MatchString(draft.Head(text)) {
		return nil, draft.ErrOtherFormat
	}
	event := &draft.Event{Format: "WinTD cross table", USChess: true}
	var columns layout
	var section *draft.Section
	name := ""
	for number, line := range draft.Lines(text) {
		line = sheet.Tidy(line)
		if columns.rounds > 0 && rowStart.MatchString(line) {
			row, ok := columns.read(event, number, line)
			if !ok {
				event.Warnf(number, "%q does not fit the table's columns; it was left out", sheet.Excerpt(line))
				continue
			}
			if section == nil || section.Name != name || row.Number == 1 {
				section = event.NewSection(name)
			}
			if err := event.Add(section, row); err != nil {
				return nil, err
			}
		} else if m := pageTitle.FindStringSubmatch(line); m != nil {
			event.Name, name, _ = strings.Cut(m[1], " -- ")
		} else if m := header.FindStringSubmatch(line); m != nil {
			columns = layout{len(roundName.FindAllString(line, -1)), len(strings.Fields(m[1])), strings.Contains(line, " Post ")}
		} else if section != nil && strings.Trim(line, "-=_ ") != "" {
			event.Warnf(number, "%q is not a player's row; it was left out", sheet.Excerpt(line))
		}
	}
	return event, nil
}

// read takes a row apart from the right, since names hold any number of words.
func (l layout) read(event *draft.Event, line int, text string) (draft.Row, bool) {
	words := strings.Fields(spacedCell.ReplaceAllString(text, "$1$2"))
	// The score is the first of the numbers that end the row; tie-breaks may be blank.
	score := len(words) - 1
	for least := max(score-l.afterScore, 1); score > least && isNumber(words[score-1]); {
		score--
	}
	firstRound := score - l.rounds
	firstRating := firstRound - 1
	if l.hasPost {
		firstRating--
	}
	if firstRating < 1 {
		return draft.Row{}, false
	}
	row := draft.Row{Line: line}
	var numbered, rated bool
	row.Number, numbered = sheet.ParseNumber(words[0])
	row.Before, rated = sheet.ParseRating(words[firstRating])
	if !numbered || !rated || slices.ContainsFunc(words[firstRound:score], isNumber) {
		return draft.Row{}, false
	}
	if l.hasPost {
		row.After = event.Rating(line, words[firstRating+1])
	}
	m := identity.FindStringSubmatch(strings.Join(words[1:firstRating], " "))
	row.Name, row.ID, row.Region = m[1], m[2]+m[4], m[3]
	event.SetTotal(&row, words[score])
	for i, cell := range words[firstRound:score] {
		row.Entries = append(row.Entries, event.Cell(line, i+1, cell, draft.Notation{}))
	}
	return row, true
}

func isNumber(word string) bool {
	_, ok := sheet.ParsePoints(word)
	return ok
}
