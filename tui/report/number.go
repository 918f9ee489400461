package report

import (
	"fmt"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/dustin/go-humanize"
)

// Count formats n with thousands separators: 1,234,567.
func Count[N ~int | ~int64](n N) string { return humanize.Comma(int64(n)) }

// Compact formats a non-negative number to three figures at most: 1.23M.
func Compact(v float64) string {
	for _, suffix := range []string{"", "k", "M", "G"} {
		if v < 999.5 {
			return fmt.Sprintf("%.3g%s", v, suffix)
		}
		v /= 1000
	}
	return fmt.Sprintf("%.3gT", v)
}

// Counted puts a count before a noun whose plural ends in s: "1 game", "1,200 games",
// "2.5 points". A fraction is given to eight figures.
func Counted[N int | float64](n N, noun string) string {
	if n != 1 {
		noun += "s"
	}
	if whole := int64(n); N(whole) == n {
		return Count(whole) + " " + noun
	}
	return strconv.FormatFloat(float64(n), 'g', 8, 64) + " " + noun
}

// Level formats a confidence level as a percentage with no needless digits: "90%", "2.5%".
func Level(level float64) string { return strconv.FormatFloat(100*level, 'g', 6, 64) + "%" }

// Ordinal formats a place: "1st", "12th", "23rd".
func Ordinal(n int) string { return humanize.Ordinal(n) }

// Sentence gives a clause its capital and its full stop.
func Sentence(clause string) string {
	if clause == "" {
		return ""
	}
	_, size := utf8.DecodeRuneInString(clause)
	return strings.ToUpper(clause[:size]) + strings.TrimSuffix(clause[size:], ".") + "."
}
