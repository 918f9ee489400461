package trf

import (
	"regexp"
	"slices"
	"strings"

	"chesslab/stats/crosstable/internal/draft"
	"chesslab/stats/internal/sheet"
)

// pointTable is a declared scoring, by JaVaFo's codes and X for an unknown result.
type pointTable map[string]float64

// What each dialect's codes set. A code that is not listed sets itself, and one that
// ends in "?" is set only if the file does not give it.
var (
	codes2026 = map[string]string{
		"W": "WW BW FW FPB PAB?", "D": "WD BD HPB X?", "L": "WL BL", "A": "ZPB FL", "Z": "ZPB FL", "P": "PAB",
	}
	codesJaVaFo = map[string]string{"W": "WW BW FW FPB", "D": "WD BD HPB X?", "L": "WL BL"}
	codesBBP    = map[string]string{
		"BBW": codes2026["W"], "BBD": codes2026["D"], "BBL": codes2026["L"], "BBZ": "ZPB", "BBF": "FL", "BBU": "PAB",
	}
	// assigned has the codes that each type of record 299 stands for.
	assigned = map[string]string{
		"W": "WW BW", "D": "WD BD", "L": "WL BL", "F": "FPB", "H": "HPB", "Z": "ZPB", "+": "FW", "-": "FL",
	}
)

var pointsEntry = regexp.MustCompile(`([A-Z]+)\s*=?\s*(\d+(?:[.,]\d+)?)`)

func (t pointTable) read(record string, dialect map[string]string) {
	for _, m := range pointsEntry.FindAllStringSubmatch(strings.ToUpper(record), -1) {
		points, ok := sheet.ParsePoints(m[2])
		if !ok {
			continue
		}
		t[m[1]] = points
		for code := range strings.FieldsSeq(dialect[m[1]]) {
			t[code] = points
		}
	}
}

// get returns a code's points, or the usual ones.
func (t pointTable) get(code string, usual float64) float64 {
	if points, ok := t[code]; ok {
		return points
	}
	if points, ok := t[code+"?"]; ok {
		return points
	}
	return usual
}

// score gives each result its points, if the file declares any.
func (r *reader) score() {
	var assignments []assignment
	for _, l := range r.assignments {
		if a, ok := parseAssignment(l.text); ok {
			assignments = append(assignments, a)
		} else {
			r.event.Warnf(l.number, "%q does not fit the columns of record 299; it was left out", sheet.Excerpt(l.text))
		}
	}
	if len(r.points) > 0 || slices.ContainsFunc(assignments, func(a assignment) bool { return a.kind != "" }) {
		r.section.Scoring = draft.Scoring{Win: r.points.get("WW", 1), Draw: r.points.get("WD", 0.5), Loss: r.points.get("WL", 0)}
		for i, row := range r.section.Rows {
			for at, entry := range row.Entries {
				row.Entries[at].Points = r.points.get(r.pointCode(i, entry), entry.Score)
			}
		}
	}
	if len(assignments) == 0 {
		return
	}
	rowOf := r.rows()
	for _, a := range assignments {
		if len(a.players) == 0 {
			for i := range r.section.Rows {
				r.assign(a, i)
			}
		}
		for _, number := range a.players {
			if i, known := rowOf[number]; known {
				r.assign(a, i)
			} else {
				r.event.Warnf(0, "record 299 names number %d, who is not in the file", number)
			}
		}
	}
}

func (r *reader) pointCode(row int, entry draft.Entry) string {
	letter, result := byte(' '), int(2*entry.Score)
	if entry.Round <= len(r.letters[row]) {
		letter = r.letters[row][entry.Round-1]
	}
	switch {
	case entry.Kind == draft.Forfeit:
		return [...]string{"FL", "", "FW"}[result]
	case letter == 'U':
		return "PAB"
	case letter == ' ' || entry.Kind == draft.Pending || entry.Kind == draft.Disputed:
		return ""
	case entry.Unknown:
		return "X"
	case entry.Kind == draft.Bye:
		return [...]string{"ZPB", "HPB", "FPB"}[result]
	case entry.Colour == sheet.Black:
		return [...]string{"BL", "BD", "BW"}[result]
	}
	return [...]string{"WL", "WD", "WW"}[result]
}

// assignment is a record 299: other points for a kind of result, or with no kind a penalty or a bonus.
type assignment struct {
	kind    string
	points  float64
	round   int   // 0 for all
	players []int // none for all
}

// The fields are the type, the teams' match points, the points, the round and the players.
var assignmentRecord = regexp.MustCompile(`^299 (?:([WDLFHZ+-]) )?(?:[-+]?\d+[.,]\d+ )??([-+]?)(\d+(?:[.,]\d+)?)((?: \d+)*)$`)

func parseAssignment(text string) (assignment, bool) {
	const roundFrom, roundTo = 19, 22
	m := assignmentRecord.FindStringSubmatch(sheet.Tidy(strings.ToUpper(text)))
	if m == nil {
		return assignment{}, false
	}
	points, ok := sheet.ParsePoints(m[3])
	if m[2] == "-" {
		points = -points
	}
	a, numbers := assignment{kind: m[1], points: points}, strings.Fields(m[4])
	if blankRound := len(text) > roundTo && strings.TrimSpace(text[roundFrom:roundTo]) == ""; len(numbers) > 0 && !blankRound {
		a.round, _ = sheet.ParseNumber(numbers[0])
		numbers = numbers[1:]
	}
	for _, text := range numbers {
		if number, ok := sheet.ParseNumber(text); ok {
			a.players = append(a.players, number)
		}
	}
	return a, ok
}

func (r *reader) assign(a assignment, index int) {
	row := &r.section.Rows[index]
	if a.kind == "" {
		row.Adjustment += a.points
		return
	}
	codes := strings.Fields(assigned[a.kind])
	for at, entry := range row.Entries {
		if (a.round == 0 || a.round == entry.Round) && slices.Contains(codes, r.pointCode(index, entry)) {
			row.Entries[at].Points = a.points
		}
	}
}
