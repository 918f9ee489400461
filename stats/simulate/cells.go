package simulate

import (
	"errors"
	"fmt"
	"math"
	"regexp"
	"strings"
	"unicode"

	"chesslab/engine/plain"
	"chesslab/stats/elo"
	"chesslab/stats/internal/sheet"
)

// leastRating is the lowest rating that may be written. Anything less is a
// result or a row number.
const leastRating = 100

// oneRating matches a number with a comma or a space in it that is no list: "1,850", "1850,5", "1 850", "2083 F".
var oneRating = regexp.MustCompile(`^(?:\d[,\pZ]\d{3}(?:\.\d+)?|\d{3,4},\d{1,2}|\d{3,4}\pZ+\pL)$`)

// listItems splits a list of ratings at spaces, semicolons and those commas
// that are not part of a number.
func listItems(text string) []string {
	if oneRating.MatchString(text) {
		return []string{text}
	}
	var items []string
	for _, field := range strings.FieldsFunc(text, func(r rune) bool { return unicode.IsSpace(r) || r == ';' }) {
		if field = strings.Trim(field, ","); oneRating.MatchString(field) {
			items = append(items, field)
		} else {
			items = append(items, strings.FieldsFunc(field, func(r rune) bool { return r == ',' })...)
		}
	}
	return items
}

func parseRating(item string) (elo.Rating, error) {
	rating, ok := sheet.ParseRating(item)
	if !ok || rating.Value < leastRating {
		return 0, fmt.Errorf("%s is not a rating from %d to %g", quoted(item), leastRating, MaxRating)
	}
	return elo.Rating(rating.Value), nil
}

// ParseScore reads whole or half points, as in "4", "4.5", "4,5" or "4½".
func ParseScore(text string) (float64, error) {
	score, ok := sheet.ParsePoints(text)
	if !ok || 2*score != math.Trunc(2*score) {
		return 0, fmt.Errorf("%s is not a score in whole or half points", quoted(text))
	}
	return score, nil
}

// ownScores are the words for a player's own result.
var ownScores = map[string]float64{
	"W": 1, "WIN": 1, "WON": 1, "+": 1, "D": 0.5, "DRAW": 0.5, "DRAWN": 0.5, "DREW": 0.5, "=": 0.5, "L": 0, "LOSS": 0, "LOST": 0, "-": 0,
}

// isForfeit knows "+/-" and "1F-0F". A bare "+" is a player's own win.
func isForfeit(cell string) bool {
	result, _ := sheet.ParseResult(cell)
	return result.Forfeit && sheet.Code(cell) != "+"
}

// parseResult reads one game's result, given the entrant's colour if that is known.
func parseResult(cell string, colour sheet.Colour) (float64, error) {
	if score, ok := ownScores[sheet.Code(cell)]; ok {
		return score, nil
	}
	if score, err := ParseScore(cell); err == nil && score <= 1 {
		return score, nil
	}
	switch result, ok := sheet.ParseResult(cell); {
	case !ok || result.Pending:
		return 0, fmt.Errorf("%s is not a result such as 1, 0.5, 0, W, D or L", quoted(cell))
	case colour == sheet.White || result.White == result.Black:
		return result.White, nil
	case colour == sheet.Black:
		return result.Black, nil
	}
	return 0, fmt.Errorf("%s does not say who won: add a colour column, or write 1, 0.5 or 0", quoted(cell))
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
		if result, marked := ownScores[strings.ToUpper(item[:1])]; marked {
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
func quoted(text string) string { return `"` + plain.Line(sheet.Excerpt(text)) + `"` }
