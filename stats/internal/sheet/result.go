package sheet

import (
	"regexp"
	"strings"
	"time"
)

var halves = strings.NewReplacer("1/2", "½", "0.50", "½", "0,50", "½", "0.5", "½", "0,5", "½", ".5", "½")

// Code returns a result's cell in one spelling: no spaces, upper case and "½". It also
// drops the apostrophe that keeps "+W9" from being a formula.
func Code(cell string) string {
	code := plainNumber(strings.TrimPrefix(squeeze(cell), "'"))
	if !strings.ContainsAny(code, "/.,") {
		return code
	}
	return halves.Replace(code)
}

// Result is how a game ended.
type Result struct {
	White, Black float64
	Forfeit      bool // decided without play
	Pending      bool // not decided yet
}

var (
	whiteWins, blackWins, drawn = Result{White: 1}, Result{Black: 1}, Result{White: 0.5, Black: 0.5}

	results = map[string]Result{
		"1-0": whiteWins, "1": whiteWins, "WHITE": whiteWins,
		"0-1": blackWins, "0": blackWins, "BLACK": blackWins,
		"1/2-1/2": drawn, "½": drawn, "=": drawn, "DRAW": drawn, "REMIS": drawn,
		"+": {White: 1, Forfeit: true}, "+-": {White: 1, Forfeit: true}, "-+": {Black: 1, Forfeit: true},
		"0-0": {Forfeit: true}, "*": {Pending: true}, "": {Pending: true}, "?": {Pending: true}, "-": {Pending: true},
	}
	resultSpellings = strings.NewReplacer(":", "-", "/", "-", ".00", "", ",00", "", ".0", "", ",0", "")
	// A letter after either score marks a game that was not played: forfeit, kampflos, or X and Z as in US Chess.
	twoScores = regexp.MustCompile(`^([10½=+F-])([XFZK]?)-([10½=+F-])([XFZK]?|\(?(?:FF?|FORFEIT|DEF|W-?O)\)?)$`)
	scores    = map[string]float64{"1": 1, "+": 1, "½": 0.5, "=": 0.5}
)

// ParseResult reads a result such as "1-0", "½-½", "+/-", "1X-0F" or White's score alone.
func ParseResult(cell string) (Result, bool) {
	if result, ok := results[cell]; ok {
		return result, true
	}
	code := resultSpellings.Replace(Code(cell))
	if result, ok := results[code]; ok {
		return result, true
	}
	m := twoScores.FindStringSubmatch(code)
	if m == nil {
		return Result{}, false
	}
	result := Result{White: scores[m[1]], Black: scores[m[3]], Forfeit: m[2]+m[4] != "" || strings.ContainsAny(m[1]+m[3], "+-F")}
	return result, result.White+result.Black <= 1
}

var (
	wordAndNumber = regexp.MustCompile(`^(?:(0?[12])[-./ ]+)?(\pL+)[-./ ]*(00|2000|0?[12])?$`)
	clockScore    = regexp.MustCompile(`^0?([01]):0([01])(?::00)?(?: ?AM)?$`)
)

// RestoreResult returns the result that a spreadsheet took for a date or a time: it saves
// 1-0 as Jan-00, 1/2 as 2-Jan or 1-Feb, and 1:0 as 01:00.
func RestoreResult(cell string) (result string, ok bool) {
	if m := clockScore.FindStringSubmatch(cell); m != nil && m[1] != m[2] {
		return m[1] + "-" + m[2], true
	}
	date := ParseDate(cell, false)
	if m := wordAndNumber.FindStringSubmatch(cell); m != nil {
		day, _ := ParseNumber(m[1] + m[3])
		switch {
		case Means(m[2], january) && strings.HasSuffix(m[3], "00"):
			return "1-0", true
		case Means(m[2], january) && day == 2, Means(m[2], february) && day == 1:
			return "1/2", true
		}
	}
	switch _, month, day := date.Date(); {
	case date.Equal(time.Date(2000, time.January, 1, 0, 0, 0, 0, time.UTC)):
		return "1-0", true
	case month == time.January && day == 2, month == time.February && day == 1:
		return "1/2", true
	}
	return "", false
}
