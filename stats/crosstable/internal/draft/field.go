package draft

import (
	"iter"
	"strings"

	"chesslab/stats/internal/sheet"
)

// Lines yields each line of text with its number, from 1.
func Lines(text string) iter.Seq2[int, string] {
	return func(yield func(int, string) bool) {
		number := 0
		for line := range strings.SplitSeq(text, "\n") {
			if number++; !yield(number, line) {
				return
			}
		}
	}
}

// Head returns as much of text as it takes to tell its format.
func Head(text string) string { return text[:min(len(text), 64<<10)] }

// Rating reads a rating, and warns of one that cannot be read.
func (e *Event) Rating(line int, s string) sheet.Rating {
	r, ok := sheet.ParseRating(s)
	if !ok {
		e.Warnf(line, "%q is not a rating; read as unrated", sheet.Excerpt(s))
	}
	return r
}

// SetTotal reads a row's stated total, such as "3.5" or "3.5/5", and warns of one that cannot be read.
func (e *Event) SetTotal(row *Row, s string) {
	if row.Total, row.HasTotal = sheet.ParsePoints(s); !row.HasTotal {
		points, _, _ := strings.Cut(s, "/")
		points, negative := strings.CutPrefix(points, "-")
		if row.Total, row.HasTotal = sheet.ParsePoints(points); negative {
			row.Total = -row.Total
		}
	}
	if !row.HasTotal && strings.TrimSpace(s) != "" {
		e.Warnf(row.Line, "%q is not a total; the results were added up instead", sheet.Excerpt(s))
	}
}

// ParseSex reads a letter or a word for either sex.
func ParseSex(s string) Sex {
	switch {
	case s == "":
	case sheet.Means(s, sheet.Female):
		return "f"
	case sheet.Means(s, sheet.Male):
		return "m"
	}
	return ""
}

// SettleDates returns whether the month comes first in a file's dates, and says so if they do not show it.
func (e *Event) SettleDates(order sheet.DateOrder, reading Reading) (monthFirst bool) {
	e.DoubtfulDates = e.DoubtfulDates || order.Doubtful() != ""
	if order.Doubtful() != "" && !reading.MonthFirst {
		e.Warnf(0, "dates such as %q were read with the day first; --month-first reads them the other way", sheet.Excerpt(order.Doubtful()))
	}
	return order.MonthFirst(reading.MonthFirst)
}
