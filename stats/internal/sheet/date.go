package sheet

import (
	"regexp"
	"strconv"
	"strings"
	"time"
)

var (
	numericDate = regexp.MustCompile(`^(\d{1,4})\s*([-./])\s*(\d{1,2})\s*[-./]\s*(\d{1,4})\.?(?:$|[ T,]+(?:(\d{1,2}):(\d\d)(?::(\d\d))?\s*([AaPp][Mm])?)?)`)
	ordinal     = regexp.MustCompile(`(\d)(?:st|nd|rd|th)\b`)
	wordLayouts = []string{"Jan 2 2006", "January 2 2006", "2 Jan 2006", "2 January 2006", "2 Jan 06", "20060102"}
	wordGaps    = strings.NewReplacer(",", " ", "-", " ", ".", " ", "/", " ")
)

// ParseDate reads a date, with its time if it has one, or returns the zero time. Where day
// and month could be either way round, the day is first unless monthFirst is set.
func ParseDate(cell string, monthFirst bool) time.Time {
	cell = Tidy(cell)
	if m := numericDate.FindStringSubmatch(cell); m != nil {
		return numericTime(m, monthFirst)
	}
	// A workbook counts days from the end of 1899. These are 1941 to 2091, clear of any bare year.
	if days, err := strconv.ParseFloat(cell, 64); err == nil && days >= 15_000 && days < 70_000 {
		return time.Date(1899, time.December, 30, 0, 0, int(days*24*60*60+0.5), 0, time.UTC)
	}
	cell = Tidy(wordGaps.Replace(ordinal.ReplaceAllString(cell, "$1")))
	for _, layout := range wordLayouts {
		if date, err := time.Parse(layout, cell); err == nil {
			return date
		}
	}
	return time.Time{}
}

func numericTime(m []string, monthFirst bool) time.Time {
	number := func(text string) int {
		n, _ := ParseNumber(text)
		return n
	}
	year, month, day := number(m[1]), number(m[3]), number(m[4])
	if len(m[1]) < 4 {
		year, day = day, year
		if month > 12 || monthFirst && day <= 12 {
			month, day = day, month
		}
		if len(m[4]) == 2 {
			year += 1900 + 100*((169-year)/100) // 1970 to 2069
		}
	}
	hour := number(m[5])
	if m[8] != "" {
		if hour %= 12; strings.EqualFold(m[8], "pm") {
			hour += 12
		}
	}
	date := time.Date(year, time.Month(month), day, hour, number(m[6]), number(m[7]), 0, time.UTC)
	if year < 1000 || date.Day() != day || int(date.Month()) != month {
		return time.Time{}
	}
	return date
}

// DateOrder is what a file's dates show of the order of day and month.
type DateOrder struct {
	settled, monthFirst bool
	doubtful            string
}

// Add looks at one of the file's dates.
func (o *DateOrder) Add(cell string) {
	m := numericDate.FindStringSubmatch(Tidy(cell))
	if m == nil || len(m[1]) == 4 || o.settled {
		return
	}
	first, _ := ParseNumber(m[1])
	second, _ := ParseNumber(m[3])
	switch {
	case first > 12 || second > 12:
		o.settled, o.monthFirst, o.doubtful = true, second > 12, ""
	case first != second && m[2] != "." && o.doubtful == "": // with dots the day is always first
		o.doubtful = cell
	}
}

// MonthFirst returns the order that the dates show, or the one assumed if they show none.
func (o DateOrder) MonthFirst(assumed bool) bool { return o.monthFirst || !o.settled && assumed }

// Doubtful returns a date that could be read both ways, unless another settles the order.
func (o DateOrder) Doubtful() string { return o.doubtful }

// ParseYear reads the year of a date, of which the rest may be missing or zero. It returns 0 for none.
func ParseYear(cell string) int {
	const earliest, latest = 1850, 2100
	for _, field := range strings.FieldsFunc(cell, func(r rune) bool { return r < '0' || r > '9' }) {
		if year, _ := ParseNumber(field); year >= earliest && year <= latest {
			return year
		}
	}
	if date := ParseDate(cell, false); !date.IsZero() {
		return date.Year()
	}
	return 0
}
