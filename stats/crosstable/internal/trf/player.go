package trf

import (
	"regexp"
	"strconv"
	"strings"
	"unicode/utf8"

	"chesslab/stats/crosstable/internal/draft"
	"chesslab/stats/internal/sheet"
)

// record is the text of a player's fields.
type record struct {
	number, sex, title, name, rating, federation, id, born, points, rank string
	rounds                                                               []pairing
	damaged                                                              bool // a round does not fit its columns
}

type pairing struct{ opponent, colour, result string }

// The columns of a player record, counted from 0.
const (
	nameStart   = 14
	nameEnd     = 47
	roundsStart = 91
	roundWidth  = 10
)

var results = map[string]draft.Entry{
	"1": {Kind: draft.Played, Score: 1},
	"=": {Kind: draft.Played, Score: 0.5},
	"½": {Kind: draft.Played, Score: 0.5},
	"0": {Kind: draft.Played},
	"W": {Kind: draft.Played, Score: 1, Unrated: true},
	"D": {Kind: draft.Played, Score: 0.5, Unrated: true},
	"L": {Kind: draft.Played, Unrated: true},
	"+": {Kind: draft.Forfeit, Score: 1},
	"-": {Kind: draft.Forfeit},
	"F": {Kind: draft.Bye, Score: 1},
	"U": {Kind: draft.Bye, Score: 1},
	"H": {Kind: draft.Bye, Score: 0.5},
	"Z": {Kind: draft.Bye},
	"?": {Kind: draft.Played, Score: 0.5, Unrated: true, Unknown: true},
	"":  {Kind: draft.Pending},
	"*": {Kind: draft.Pending},
}

var colours = map[string]sheet.Colour{"w": sheet.White, "W": sheet.White, "b": sheet.Black, "B": sheet.Black, "s": sheet.Black}

// oldTitles are the titles as written before 2016.
var oldTitles = map[string]string{"G": "GM", "M": "IM", "F": "FM", "C": "CM", "WG": "WGM", "WM": "WIM", "WF": "WFM", "WC": "WCM"}

// readPlayer returns a row and the letter of each of its results.
func readPlayer(event *draft.Event, line int, text string) (row draft.Row, letters []byte, ok bool) {
	fields, ok := split(text)
	if !ok {
		return row, nil, false
	}
	row = draft.Row{Line: line, Name: sheet.Tidy(fields.name), Title: strings.ToUpper(fields.title), Region: fields.federation}
	if row.Number, ok = sheet.ParseNumber(fields.number); !ok {
		return row, nil, false
	}
	if title, old := oldTitles[row.Title]; old {
		row.Title = title
	}
	if strings.Trim(fields.id, "0") != "" {
		row.ID = fields.id
	}
	row.Sex, row.Born = draft.ParseSex(fields.sex), sheet.ParseYear(fields.born)
	row.Rank, _ = sheet.ParseNumber(fields.rank)
	row.Before = event.Rating(line, fields.rating)
	event.SetTotal(&row, fields.points)
	row.Entries = make([]draft.Entry, len(fields.rounds))
	for i, round := range fields.rounds {
		result := strings.ToUpper(round.result)
		entry, known := results[result]
		entry.Round, entry.Colour = i+1, colours[round.colour]
		entry.Opponent, _ = sheet.ParseNumber(round.opponent)
		switch {
		case !known:
			event.Warnf(line, "round %d: %q is not a result", i+1, round.result)
			entry.Kind = draft.Disputed
		case entry.Opponent == 0:
			entry.Kind = draft.Bye
		case result == "Z":
			entry.Kind = draft.Forfeit
		}
		row.Entries[i], letters = entry, append(letters, (result + " ")[0])
	}
	return row, letters, true
}

// split finds the fields of a record whose columns count characters, count
// bytes, or have lost their alignment.
func split(text string) (record, bool) {
	line := []rune(text)
	aligned, isAligned := splitColumns(line, nameEnd)
	if isAligned && !aligned.damaged {
		return aligned, true
	}
	if len(text) > nameEnd && len(line) < len(text) {
		if fields, ok := splitColumns(line, utf8.RuneCountInString(text[:nameEnd])); ok && !fields.damaged {
			return fields, true
		}
	}
	if fields, ok := splitWords(text); ok {
		return fields, true
	}
	return aligned, isAligned
}

// splitColumns reads fixed columns, shifted so that the name stops at end. It
// fails unless the gaps between the fields are blank.
func splitColumns(line []rune, end int) (record, bool) {
	if end < nameStart {
		return record{}, false
	}
	text := string(line)
	cut := func(from, to int) string {
		from, to = min(from, len(line)), min(to, len(line))
		if len(text) == len(line) { // ASCII, which needs no copy
			return strings.TrimSpace(text[from:to])
		}
		return strings.TrimSpace(string(line[from:to]))
	}
	after := func(from, to int) string { return cut(from+end-nameEnd, to+end-nameEnd) }
	fields := record{
		number: cut(4, 8), sex: cut(9, 10), title: cut(10, 13), name: cut(nameStart, end), rating: after(48, 52),
		federation: after(53, 56), id: after(57, 68), born: after(69, 79), points: after(80, 84), rank: after(85, 89),
	}
	gaps := cut(3, 4) + cut(8, 9) + cut(13, 14) + after(47, 48) + after(52, 53) + after(79, 80) + after(84, 85) + after(89, 91)
	_, numbered := sheet.ParseNumber(fields.number)
	if gaps != "" || !numbered || cut(7, 8) == "" {
		return record{}, false
	}
	for at := roundsStart; at+end-nameEnd < len(line); at += roundWidth {
		round := pairing{after(at, at+4), after(at+5, at+6), after(at+7, at+8)}
		if after(at+4, at+5)+after(at+6, at+7)+after(at+8, at+10) != "" || strings.Trim(round.opponent, "0123456789") != "" {
			round, fields.damaged = pairing{result: after(at, at+roundWidth)}, true
		}
		fields.rounds = append(fields.rounds, round)
	}
	return fields, true
}

var looseRecord = regexp.MustCompile(`^001 (\d+) (?:([mwf]) |([mwf])(W[GIFC]M) )?(?:([WA]?[GIFC]M|w?[gmfc]) )?(.+?)` +
	`(?: (\d{1,4})(?: ([A-Z]{3}))?| ([A-Z]{3}))??(?: (\d{5,11}|0))??( \d{4}(?:[./-]\d\d[./-]\d\d)?| \d\d\.\d\d\.\d{4})??` +
	` (\d+[.,]\d+)((?: \S+)*)$`)

// splitWords reads a record by its words. A round left blank cannot be seen this
// way; the rounds after it then fail the check against the opponents' rows.
func splitWords(text string) (record, bool) {
	m := looseRecord.FindStringSubmatch(sheet.Tidy(text))
	if m == nil {
		return record{}, false
	}
	fields := record{
		number: m[1], sex: m[2] + m[3], title: m[4] + m[5], name: m[6], rating: m[7], federation: m[8] + m[9],
		id: m[10], born: m[11], points: m[12],
	}
	words := strings.Fields(m[13])
	isNumber := func(word string) bool { _, err := strconv.Atoi(word); return err == nil }
	startsPairing := func() bool {
		return len(words) >= 2 && isNumber(words[0]) && (words[1] == "-" || colours[words[1]] != sheet.NoColour) &&
			(words[1] != "-" || len(words) >= 3 && len(words[2]) == 1)
	}
	if len(words) > 0 && isNumber(words[0]) && !startsPairing() {
		fields.rank, words = words[0], words[1:]
	}
	for len(words) > 0 {
		switch {
		case startsPairing() && len(words) == 2:
			fields.rounds, words = append(fields.rounds, pairing{words[0], words[1], ""}), nil
		case startsPairing():
			fields.rounds, words = append(fields.rounds, pairing{words[0], words[1], words[2]}), words[3:]
		case len(words[0]) == 1 && !isNumber(words[0]):
			fields.rounds, words = append(fields.rounds, pairing{result: words[0]}), words[1:]
		default:
			return record{}, false
		}
	}
	return fields, true
}
