package draft

import (
	"regexp"
	"strconv"
	"strings"

	"chesslab/stats/internal/sheet"
)

// Notation is what a whole table shows of how its rounds are written. The zero value suits US Chess.
type Notation struct {
	// opponentFirst is for cells like "12w1", beside which "-1" is a full-point bye and no loss to number 1.
	opponentFirst bool
	Colours       sheet.Colours
}

var (
	opponentFirst = regexp.MustCompile(`^(\d{1,6})(\pL)([10½=+-]?)(K?)$`)
	signFirst     = regexp.MustCompile(`^([+=<>-])(\pL?)(\d{1,6})(\pL?)$`)
	wholeNumber   = regexp.MustCompile(`\b([01])[.,]0+\b`)
	letterFirst   = regexp.MustCompile(`^-?([A-Z])-*(\d{0,6})(?:[(/]?([WB])\)?)?$`)
)

// letters are the result codes of US Chess and of the programs that report to it.
var letters = map[string]Entry{
	"W": {Kind: Played, Score: 1},
	"D": {Kind: Played, Score: 0.5},
	"L": {Kind: Played},
	"N": {Kind: Played, Score: 1, Lopsided: true},
	"R": {Kind: Played, Score: 0.5, Lopsided: true},
	"S": {Kind: Played, Lopsided: true},
	"X": {Kind: Forfeit, Score: 1},
	"Z": {Kind: Forfeit, Score: 0.5},
	"F": {Kind: Forfeit},
	"B": {Kind: Bye, Score: 1},
	"H": {Kind: Bye, Score: 0.5},
	"U": {Kind: Bye},
	"A": {Kind: Pending},
}

// byes are the whole cells that stand for a round without an opponent.
var byes = map[string]float64{"=BYE": 0.5, "½BYE": 0.5, "-BYE": 0, "0BYE": 0, "-½": 0.5, "-0": 0, "-N-": 0, "½": 0.5, "0": 0, ">": 1, "<": 0}

var scores = map[string]float64{"1": 1, "+": 1, ">": 1, "½": 0.5, "=": 0.5}

// SettleNotation finds how a table writes its rounds from some of its cells.
func SettleNotation(header sheet.Header, cells []string) Notation {
	var notation Notation
	var colours []string
	for _, cell := range cells {
		code := sheet.Code(cell)
		if m := opponentFirst.FindStringSubmatch(code); m != nil {
			notation.opponentFirst, colours = true, append(colours, m[2])
		} else if m := signFirst.FindStringSubmatch(code); m != nil {
			colours = append(colours, m[2]+m[4])
		}
	}
	notation.Colours = header.SettleColours(colours)
	return notation
}

// ParseCell reads one round of one player, leaving Round unset.
func ParseCell(cell string, notation Notation) (Entry, bool) {
	s := sheet.Code(cell)
	if score, ok := byes[s]; ok || strings.Trim(s, "-.") == "" {
		return Entry{Kind: Bye, Score: score}, true
	}
	if s == "-1" && notation.opponentFirst {
		return Entry{Kind: Bye, Score: 1}, true
	}
	if m := opponentFirst.FindStringSubmatch(s); m != nil {
		entry := Entry{Kind: Played, Score: scores[m[3]], Opponent: digits(m[1]), Colour: notation.Colours.Parse(m[2])}
		switch {
		case m[3] == "":
			entry.Kind = Pending
		case m[3] == "+" || m[3] == "-" || m[4] != "":
			entry.Kind = Forfeit
		}
		return entry, entry.Colour != sheet.NoColour
	}
	if m := signFirst.FindStringSubmatch(s); m != nil {
		entry := Entry{Kind: Played, Score: scores[m[1]], Opponent: digits(m[3]), Colour: notation.Colours.Parse(m[2] + m[4])}
		if m[2]+m[4] == "F" || m[1] == "<" || m[1] == ">" {
			entry.Kind = Forfeit
		}
		return entry, entry.Colour != sheet.NoColour || m[2]+m[4] == "" || entry.Kind == Forfeit
	}
	if m := letterFirst.FindStringSubmatch(s); m != nil {
		entry, known := letters[m[1]]
		entry.Opponent, entry.Colour = digits(m[2]), sheet.Colours{}.Parse(m[3])
		return entry, known && (entry.Kind != Bye || entry.Opponent == 0)
	}
	if sheet.Means(strings.TrimPrefix(s, "1"), sheet.Bye) {
		return Entry{Kind: Bye, Score: 1}, true
	}
	return Entry{Kind: Bye}, sheet.Means(s, sheet.Unpaired)
}

// Cell reads one round of one player. A cell that cannot be read draws a warning
// and gives a disputed entry.
func (e *Event) Cell(line, round int, cell string, notation Notation) Entry {
	entry, ok := ParseCell(cell, notation)
	if !ok {
		e.Warnf(line, "round %d: %q is not a result", round, sheet.Excerpt(cell))
		entry = Entry{Kind: Disputed}
	}
	entry.Round = round
	return entry
}

// ParseMatrixCell reads the results against one opponent in an all-play-all
// table, such as "1" or "½ 0". Round counts the meetings, from 1.
func ParseMatrixCell(cell string) ([]Entry, bool) {
	var entries []Entry
	for _, r := range sheet.Code(wholeNumber.ReplaceAllString(cell, "$1")) {
		entry := Entry{Round: len(entries) + 1, Kind: Played, Score: scores[string(r)]}
		switch r {
		case '1', '0', '½', '=':
		case '+', '-':
			entry.Kind = Forfeit
		case '*', '.':
			continue
		default:
			return nil, false
		}
		entries = append(entries, entry)
	}
	return entries, len(entries) <= MaxRounds
}

// digits converts a short run of digits, or none, which is 0.
func digits(s string) int {
	n, _ := strconv.Atoi(s)
	return n
}
