package sheet

import (
	"regexp"
	"strconv"
	"strings"
	"unicode"
)

// MaxRating is above any engine's rating and below any member number.
const MaxRating = 5000

// squeeze drops white space, raises the case and unifies dashes and widths.
func squeeze(s string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case r >= '0' && r <= '9':
			return r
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
	s = plainNumber(squeeze(s))
	if at := strings.IndexAny(s, ".,"); at >= 0 && len(s)-at <= 3 && strings.Trim(s[at+1:], "0") == "" {
		s = s[:at]
	}
	if s == "" || s[0] < '0' || s[0] > '9' {
		return 0, false
	}
	n, err := strconv.ParseUint(s, 10, 31)
	if err != nil {
		return 0, false
	}
	return int(n), n > 0
}

var (
	decimalPoints = strings.NewReplacer("1/2", ".5", "½", ".5", ",", ".")
	scientific    = regexp.MustCompile(`^\d(?:[.,]\d+)?E[-+]?\d{1,2}$`)
)

// plainNumber rewrites 1.85E+03, as a spreadsheet may save it.
func plainNumber(s string) string {
	if !strings.Contains(s, "E") || !scientific.MatchString(s) {
		return s
	}
	value, _ := strconv.ParseFloat(strings.Replace(s, ",", ".", 1), 64)
	return strconv.FormatFloat(value, 'f', -1, 64)
}

// ParsePoints reads a total such as "4.5", "4,5", "4½" or "4 1/2".
func ParsePoints(s string) (float64, bool) {
	const most = 1e7
	s = decimalPoints.Replace(plainNumber(squeeze(s)))
	if strings.Trim(s, "0123456789.") != "" {
		return 0, false
	}
	points, err := strconv.ParseFloat(s, 64)
	return points, err == nil && points <= most
}

// Rating is a published rating; the zero value is none.
type Rating struct {
	Value       float64
	Provisional bool
	Games       int // behind a provisional rating; 0 if that is not known
}

var (
	thousands = regexp.MustCompile(`^(\d)[,.'’](\d{3})(\D|$)`)
	// After the number may come a count of games, or a letter for the rating's kind: FIDE, national, estimated.
	rating = regexp.MustCompile(`^(\d+(?:[.,]\d+)?)(?:[*FNERK]|([P?])|[P/](\d{1,3})|\(P?(\d{1,3})\))?$`)
)

// ParseRating reads a rating such as "1641", "1641P17", "1433/10" or "2083 F". The many
// ways to write "unrated" give the zero Rating.
func ParseRating(s string) (Rating, bool) {
	s = squeeze(s)
	if n, ok := ParseNumber(s); ok && n <= MaxRating {
		return Rating{Value: float64(n)}, true
	}
	switch strings.Trim(s, ".-*?()") {
	case "", "UNR", "UNRATED", "UR", "NNNN", "NEW", "NONE", "NA", "N/A", "NAN", "NULL":
		return Rating{}, true
	}
	parts := rating.FindStringSubmatch(plainNumber(thousands.ReplaceAllString(s, "$1$2$3")))
	if parts == nil {
		return Rating{}, false
	}
	value, err := strconv.ParseFloat(strings.Replace(parts[1], ",", ".", 1), 64)
	if err != nil || value > MaxRating || value > 0 && value < 1 {
		return Rating{}, false
	}
	if value == 0 {
		return Rating{}, true
	}
	games, _ := ParseNumber(parts[3] + parts[4])
	return Rating{Value: value, Provisional: games > 0 || parts[2] != "", Games: games}, true
}
