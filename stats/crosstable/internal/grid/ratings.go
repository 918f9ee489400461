package grid

import (
	"slices"
	"strings"

	"chesslab/stats/internal/sheet"
)

// ratingSet is a column of ratings, or in a list of games White's and Black's.
type ratingSet []int

// chooseRatings returns the set that the user names, or else the first that has any
// ratings. If another holds other ratings, it says which was taken.
func (r *reader) chooseRatings(t sheet.Table, sets []ratingSet, width int) ratingSet {
	sets = slices.DeleteFunc(sets, func(set ratingSet) bool { return !holdsRatings(t, set[0]) && len(sets) > 1 })
	var labels []string
	for _, set := range sets {
		labels = append(labels, t.Label(set[0]))
		if !slices.Contains(r.event.RatingChoices, t.Label(set[0])) {
			r.event.RatingChoices = append(r.event.RatingChoices, t.Label(set[0]))
		}
	}
	if named := t.Titled(r.reading.Ratings); len(named) > 0 {
		if at := slices.IndexFunc(sets, func(set ratingSet) bool { return slices.Contains(set, named[0]) }); at >= 0 {
			named = sets[at]
		}
		if len(named) >= width {
			r.event.Ratings, r.event.TookRatings = t.Label(named[0]), true
			return named[:width]
		}
	}
	if len(sets) == 0 {
		return slices.Repeat(ratingSet{sheet.None}, width)
	}
	differs := func(set ratingSet) bool { return !slices.Equal(t.Column(set[0]), t.Column(sets[0][0])) }
	if r.event.Ratings != labels[0] && slices.ContainsFunc(sets, differs) {
		r.event.Warnf(t.Line, "the ratings are those under %s, and not %s; --ratings %q takes those instead",
			labels[0], strings.Join(labels[1:], " or "), labels[1])
	}
	r.event.Ratings = labels[0]
	return sets[0]
}

func holdsRatings(t sheet.Table, column int) bool {
	return slices.ContainsFunc(t.Rows, func(row sheet.Row) bool {
		rating, _ := sheet.ParseRating(row.Cell(column))
		return rating.Value > 0 && rating.Value <= sheet.MaxRating
	})
}

// unreadColumn finds the first column with no known title whose cells mostly look right.
// The caller names it, since to read it would be to guess.
func unreadColumn(t sheet.Table, looksRight func(cell string) bool, read ...int) int {
	for column := range t.Cells {
		if slices.Contains(read, column) || t.Known(column) || t.Numbered(column, sheet.Round)+t.Numbered(column, sheet.TieBreak) > 0 {
			continue
		}
		cells := t.Column(column)
		if all := len(cells); 2*len(slices.DeleteFunc(cells, looksRight)) < all {
			return column
		}
	}
	return sheet.None
}

func looksLikeRating(cell string) bool {
	const least = 400 // above any score or board number
	r, ok := sheet.ParseRating(cell)
	return ok && r.Value >= least
}
