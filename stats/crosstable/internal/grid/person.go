package grid

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"chesslab/stats/internal/sheet"
)

// person is what a name's cell holds.
type person struct {
	name, title string
	number      int
	rating      sheet.Rating
}

var ratingAfterName = regexp.MustCompile(`^(.*\pL.*?)\s*\((\d{3,4})\)$`)

// readPerson takes apart a cell that stacks a name with a number, a title or a rating, or has
// the rating in brackets. A title may also stand in an untitled column before the name.
func readPerson(t sheet.Table, row sheet.Row, column int) person {
	p := person{name: sheet.Tidy(row.Cell(column))}
	if before := row.Cell(column - 1); t.Key(column-1) == "" && isTitle(before) {
		p.title = before
	}
	if parts := row.Stack(column); parts != nil {
		p.unstack(parts)
	}
	if !strings.HasSuffix(p.name, ")") {
		return p
	}
	if m := ratingAfterName.FindStringSubmatch(p.name); m != nil && !t.Has(sheet.OwnRating) && !strings.ContainsAny(m[1], "0123456789") {
		p.name = m[1]
		p.rating, _ = sheet.ParseRating(m[2])
	}
	return p
}

func (p *person) unstack(parts []sheet.Part) {
	classed := func(part sheet.Part, words ...string) bool {
		return slices.ContainsFunc(words, func(word string) bool { return strings.Contains(strings.ToLower(part.Class), word) })
	}
	nameIsMarked := slices.ContainsFunc(parts, func(part sheet.Part) bool { return classed(part, "name") })
	var words []string
	for _, part := range parts {
		number, numeric := sheet.ParseNumber(part.Text)
		switch {
		case isTitle(part.Text):
			p.title = part.Text
		case classed(part, "rating", "rtg", "elo"), looksLikeRating(part.Text) && !classed(part, "num"):
			p.rating, _ = sheet.ParseRating(part.Text)
		case numeric:
			p.number = number
		case strings.ContainsFunc(part.Text, unicode.IsLetter) && (classed(part, "name") || !nameIsMarked):
			words = append(words, part.Text)
		}
	}
	p.name = strings.Join(words, " ")
}
