package simulate

import (
	"errors"
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"
	"unicode"

	"chesslab/engine/plain"
	"chesslab/stats/elo"
)

// leastRating is the lowest rating that may be written. Anything less is a
// result or a row number.
const leastRating = 100

var (
	thousands    = regexp.MustCompile(`^\d[,'’]\d{3}(\.\d+)?$`)
	wholeGrouped = regexp.MustCompile(`^\d[.\pZ]\d{3}$`) // no rating is under 10, so this is no fraction
	decimalComma = regexp.MustCompile(`^\d{3,4},\d{1,2}$`)
	decimal      = regexp.MustCompile(`^(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?$`)
)

// listItems splits a list of ratings at spaces, semicolons and those commas
// that are not part of a number.
func listItems(text string) []string {
	if wholeGrouped.MatchString(text) {
		return []string{text[:1] + text[len(text)-3:]}
	}
	var items []string
	for _, field := range strings.FieldsFunc(text, func(r rune) bool { return unicode.IsSpace(r) || r == ';' }) {
		field = strings.Trim(field, ",")
		switch {
		case thousands.MatchString(field):
			items = append(items, strings.NewReplacer(",", "", "'", "", "’", "").Replace(field))
		case wholeGrouped.MatchString(field):
			items = append(items, strings.Replace(field, ".", "", 1))
		case decimalComma.MatchString(field):
			items = append(items, strings.Replace(field, ",", ".", 1))
		default:
			items = append(items, strings.FieldsFunc(field, func(r rune) bool { return r == ',' })...)
		}
	}
	return items
}

func parseRating(item string) (elo.Rating, error) {
	value, ok := parseDecimal(item)
	if !ok || value < leastRating || value > float64(MaxRating) {
		return 0, fmt.Errorf("%s is not a rating from %d to %g", quoted(item), leastRating, MaxRating)
	}
	return elo.Rating(value), nil
}

func parseDecimal(text string) (float64, bool) {
	value, err := strconv.ParseFloat(text, 64)
	return value, err == nil && decimal.MatchString(text)
}

func isUnrated(cell string) bool {
	switch strings.ToLower(cell) {
	case "", "0", "0.0", "-", "?", "unr", "unr.", "unrated", "n/a", "na", "none", "null":
		return true
	}
	return false
}

// ParseScore reads whole or half points, as in "4", "4.5", "4,5" or "4½".
func ParseScore(text string) (float64, error) {
	number := strings.NewReplacer(",", ".", " ½", ".5", "½", ".5", " 1/2", ".5").Replace(strings.TrimSpace(text))
	score, ok := parseDecimal(number)
	if !ok || 2*score != math.Trunc(2*score) {
		return 0, fmt.Errorf("%s is not a score in whole or half points", quoted(text))
	}
	return score, nil
}

// parseResult reads one game's result, given the entrant's colour if that is known.
func parseResult(cell, colour string) (float64, error) {
	switch word := strings.ToLower(strings.ReplaceAll(cell, " ", "")); word {
	case "w", "win", "won", "+":
		return 1, nil
	case "d", "draw", "drawn", "drew", "=", "1/2", "1/2-1/2", "½-½", "0.5-0.5":
		return 0.5, nil
	case "l", "loss", "lost", "-":
		return 0, nil
	case "1-0", "0-1":
		switch strings.ToLower(colour) {
		case "w", "white":
			return float64(word[0] - '0'), nil
		case "b", "black":
			return float64(word[2] - '0'), nil
		}
		return 0, fmt.Errorf("%s does not say who won: add a colour column, or write 1, 0.5 or 0", quoted(cell))
	}
	if score, err := ParseScore(cell); err == nil && score <= 1 {
		return score, nil
	}
	return 0, fmt.Errorf("%s is not a result such as 1, 0.5, 0, W, D or L", quoted(cell))
}

// ParseOpponents reads a typed list of ratings, one for each game. If every one
// carries its result, as in "+1850 =1920 -2010" or "W1850 D1920 L2010", the
// record has its score and draws. If none does, its score is NaN.
func ParseOpponents(text string) (Record, error) {
	items := listItems(text)
	if len(items) == 0 {
		return Record{}, errors.New("the list of opponents is empty")
	}
	if len(items) > maxGames {
		return Record{}, errTooManyGames
	}
	record := Record{Entrants: make([]Entrant, 1)}
	results := 0
	for _, item := range items {
		if result, err := parseResult(item[:1], ""); err == nil && !unicode.IsDigit(rune(item[0])) {
			item = item[1:]
			results++
			record.Score += result
			record.Draws += fewestDraws(result)
		}
		rating, err := parseRating(item)
		if err != nil {
			return Record{}, err
		}
		record.Entrants[0].Opponents = append(record.Entrants[0].Opponents, rating)
	}
	if results == 0 {
		record.Score = math.NaN()
	} else if results < len(items) {
		return Record{}, fmt.Errorf("only %d of the %d opponents have a result: mark them all with +, = or -, or none", results, len(items))
	}
	return record, nil
}

// quoted returns the start of a user's text, for a message.
func quoted(text string) string {
	if runes := []rune(text); len(runes) > 30 {
		text = string(runes[:30]) + "..."
	}
	return `"` + plain.Line(text) + `"`
}
