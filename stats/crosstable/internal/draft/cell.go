package draft

import (
	"regexp"
	"strconv"
	"strings"
)

// Notation settles the one clash between the ways to write a round: "-1".
type Notation uint8

const (
	// ResultFirst is "W12", "+W9" or "-1", a loss to number 1.
	ResultFirst Notation = iota
	// OpponentFirst is "12w1" or "-1", a full-point bye.
	OpponentFirst
)

var (
	opponentFirst = regexp.MustCompile(`^(\d{1,6})([WBS])([10½=+-]?)(K?)$`)
	signFirst     = regexp.MustCompile(`^([+=-])([WBF]?)(\d{1,6})([WB]?)$`)
	letterFirst   = regexp.MustCompile(`^-?([A-Z])-*(\d{0,6})(?:[(/]?([WB])\)?)?$`)
	halves        = strings.NewReplacer("1/2", "½", "0.5", "½", "0,5", "½", ".5", "½")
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
var byes = map[string]float64{
	"BYE": 1, "+BYE": 1, "=BYE": 0.5, "-BYE": 0, "-½": 0.5, "-0": 0, "-N-": 0, "½": 0.5, "0": 0,
}

var scores = map[string]float64{"1": 1, "+": 1, "½": 0.5, "=": 0.5}

// ParseColour reads "w" or "b" in either case, and German "s" for Black.
func ParseColour(s string) Colour {
	switch strings.ToUpper(strings.TrimSpace(s)) {
	case "W", "WHITE":
		return White
	case "B", "S", "BLACK":
		return Black
	}
	return NoColour
}

// normalCell also drops the apostrophe that keeps "+W9" from being a formula.
func normalCell(s string) string { return halves.Replace(strings.TrimPrefix(squeeze(s), "'")) }

// IsOpponentFirst reports whether a cell is written like "12w1".
func IsOpponentFirst(cell string) bool { return opponentFirst.MatchString(normalCell(cell)) }

// ParseCell reads one round of one player, leaving Round unset.
func ParseCell(cell string, notation Notation) (Entry, bool) {
	s := normalCell(cell)
	if score, ok := byes[s]; ok || strings.Trim(s, "-.") == "" {
		return Entry{Kind: Bye, Score: score}, true
	}
	if s == "-1" && notation == OpponentFirst {
		return Entry{Kind: Bye, Score: 1}, true
	}
	if s[0] == '+' || s[0] == '=' || s[0] == '-' {
		if m := signFirst.FindStringSubmatch(s); m != nil {
			entry := Entry{Kind: Played, Score: scores[m[1]], Opponent: digits(m[3]), Colour: ParseColour(m[2] + m[4])}
			if m[2] == "F" {
				entry.Kind = Forfeit
			}
			return entry, true
		}
	}
	if m := letterFirst.FindStringSubmatch(s); m != nil {
		entry, known := letters[m[1]]
		entry.Opponent, entry.Colour = digits(m[2]), ParseColour(m[3])
		return entry, known && (entry.Kind != Bye || entry.Opponent == 0)
	}
	if m := opponentFirst.FindStringSubmatch(s); m != nil {
		entry := Entry{Kind: Played, Score: scores[m[3]], Opponent: digits(m[1]), Colour: ParseColour(m[2])}
		switch {
		case m[3] == "":
			entry.Kind = Pending
		case m[3] == "+" || m[3] == "-" || m[4] != "":
			entry.Kind = Forfeit
		}
		return entry, true
	}
	return Entry{}, false
}

// Cell reads one round of one player. A cell that cannot be read draws a warning
// and gives a disputed entry.
func (e *Event) Cell(line, round int, cell string, notation Notation) Entry {
	entry, ok := ParseCell(cell, notation)
	if !ok {
		e.Warnf(line, "round %d: %q is not a result", round, Excerpt(cell))
		entry = Entry{Kind: Disputed}
	}
	entry.Round = round
	return entry
}

// ParseMatrixCell reads the results against one opponent in an all-play-all
// table, such as "1" or "½ 0". Round counts the meetings, from 1.
func ParseMatrixCell(cell string) ([]Entry, bool) {
	var entries []Entry
	for _, r := range normalCell(cell) {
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
	if s == "" {
		return 0
	}
	n, _ := strconv.Atoi(s)
	return n
}
