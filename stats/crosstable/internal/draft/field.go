package draft

import (
	"iter"
	"regexp"
	"strconv"
	"strings"
	"time"
	"unicode"
)

// maxRating is above any engine's rating and below any member number.
const maxRating = 5000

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

// Tidy trims s and turns each run of white space into one space.
func Tidy(s string) string { return strings.Join(strings.Fields(s), " ") }

// Excerpt returns the start of s, for a message.
func Excerpt(s string) string {
	const most = 40
	runes := []rune(Tidy(s[:min(len(s), 8*most)]))
	if len(runes) > most {
		return string(runes[:most]) + "..."
	}
	return string(runes)
}

// squeeze drops white space, raises the case and unifies dashes and widths.
func squeeze(s string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case unicode.IsSpace(r):
			return -1
		case r == '−' || unicode.Is(unicode.Pd, r):
			return '-'
		case r >= '！' && r <= '～':
			r += '!' - '！' // the full-width forms
		}
		return unicode.ToUpper(r)
	}, s)
}

// ParseNumber reads a positive whole number such as "12", "12." or "12.0".
func ParseNumber(s string) (int, bool) {
	s = squeeze(s)
	if at := strings.IndexAny(s, ".,"); at >= 0 && len(s)-at <= 3 && strings.Trim(s[at+1:], "0") == "" {
		s = s[:at]
	}
	n, err := strconv.ParseUint(s, 10, 31)
	if err != nil {
		return 0, false
	}
	return int(n), n > 0
}

var decimalPoints = strings.NewReplacer("1/2", ".5", "½", ".5", ",", ".")

// ParsePoints reads a total such as "4.5", "4,5", "4½" or "4 1/2".
func ParsePoints(s string) (float64, bool) {
	s = decimalPoints.Replace(squeeze(s))
	if strings.Trim(s, "0123456789.") != "" {
		return 0, false
	}
	points, err := strconv.ParseFloat(s, 64)
	return points, err == nil && points <= 10*MaxGames
}

var (
	thousands = regexp.MustCompile(`^(\d)[,.'’](\d{3})(\D|$)`)
	rating    = regexp.MustCompile(`^(\d+(?:[.,]\d+)?)(?:\*|[P/](\d{1,3})|\(P?(\d{1,3})\))?$`)
)

// ParseRating reads a rating such as "1641", "1641P17" or "1433/10". The many
// ways to write "unrated" give the zero Rating.
func ParseRating(s string) (Rating, bool) {
	s = squeeze(s)
	if n, ok := ParseNumber(s); ok && n <= maxRating {
		return Rating{Value: float64(n)}, true
	}
	switch strings.Trim(s, ".-*?()") {
	case "", "UNR", "UNRATED", "UR", "NNNN", "NEW", "NONE", "NA", "N/A", "NULL":
		return Rating{}, true
	}
	if len(s) > 4 {
		s = thousands.ReplaceAllString(s, "$1$2$3")
	}
	parts := rating.FindStringSubmatch(s)
	if parts == nil {
		return Rating{}, false
	}
	value, err := strconv.ParseFloat(strings.Replace(parts[1], ",", ".", 1), 64)
	if err != nil || value > maxRating || value > 0 && value < 1 {
		return Rating{}, false
	}
	if value == 0 {
		return Rating{}, true
	}
	games, _ := ParseNumber(parts[2] + parts[3])
	return Rating{Value: value, Games: games}, true
}

// Rating reads a rating, and warns of one that cannot be read.
func (e *Event) Rating(line int, s string) Rating {
	r, ok := ParseRating(s)
	if !ok {
		e.Warnf(line, "%q is not a rating; read as unrated", Excerpt(s))
	}
	return r
}

// SetTotal reads a row's stated total, and warns of one that cannot be read.
func (e *Event) SetTotal(row *Row, s string) {
	if row.Total, row.HasTotal = ParsePoints(s); !row.HasTotal && strings.TrimSpace(s) != "" {
		e.Warnf(row.Line, "%q is not a total; the results were added up instead", Excerpt(s))
	}
}

// ParseDate reads the dates that tournament software writes, or returns the zero
// time. A date that ends in its year is read day first, as in FIDE's reports.
func ParseDate(s string) time.Time {
	s = Tidy(s)
	if date, err := time.Parse("Jan 2, 2006", s); err == nil {
		return date
	}
	s = strings.NewReplacer(" ", "", "/", "-", ".", "-").Replace(s)
	for _, layout := range []string{"2006-1-2", "2-1-2006"} {
		if date, err := time.Parse(layout, s); err == nil {
			return date
		}
	}
	return time.Time{}
}
