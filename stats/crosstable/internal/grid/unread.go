package grid

import (
	"slices"
	"strings"
	"unicode"

	"chesslab/stats/crosstable/internal/draft"
)

// warnOfUnread names a column that seems to hold the names or the ratings of a
// table that has none under a known title. To read it would be to guess.
func (t table) warnOfUnread(event *draft.Event) {
	warn := func(looksRight func(cell string) bool, what, titles string) {
		if column, found := t.unreadColumn(looksRight); found {
			event.Warnf(t.titles.Line, "column %d (%q) was not read; if it holds %s, title it %s",
				column+1, draft.Excerpt(t.titles.cell(column)), what, titles)
		}
	}
	if t.listsGames() {
		if !t.has(whiteRating) || !t.has(blackRating) {
			warn(looksLikeRating, "ratings", "WhiteElo or BlackElo")
		}
		return
	}
	if !t.has(name) {
		warn(func(cell string) bool { return strings.ContainsFunc(cell, unicode.IsLetter) }, "the names", "Name")
	}
	if !t.has(rating) {
		warn(looksLikeRating, "the ratings", "Rating")
	}
}

// unreadColumn finds the first column with no known title whose first cells mostly look right.
func (t table) unreadColumn(looksRight func(cell string) bool) (column int, found bool) {
	sample := t.sample()
	for column := range t.titles.Cells {
		if slices.Contains(t.columns[:], column+1) || slices.Contains(t.rounds, column) ||
			roundTitle.MatchString(key(t.titles.cell(column))) {
			continue
		}
		count := 0
		for _, row := range sample {
			if looksRight(row.cell(column)) {
				count++
			}
		}
		if 2*count > len(sample) {
			return column, true
		}
	}
	return 0, false
}

func looksLikeRating(cell string) bool {
	const least = 400 // above any tie-break or board number
	r, ok := draft.ParseRating(cell)
	return ok && r.Value >= least
}
