package pieces

import (
	"encoding/csv"
	"errors"
	"io"
	"slices"
	"strings"
)

// maxRowSize is several times the longest row that a game can give.
const maxRowSize = 64 << 10

var (
	errLongRow   = errors.New("a row is longer than 64 KiB, or has a quote that is not closed")
	errOpenQuote = errors.New("a quote is not closed")
)

// A rowReader splits what follows a feature file's header into rows and fields.
type rowReader struct {
	header featureHeader
	csv    *csv.Reader
	limit  rowLimiter
	began  int // the last row's first line
}

func newRowReader(text io.Reader, header featureHeader) *rowReader {
	r := &rowReader{header: header, limit: rowLimiter{from: text, bareCR: header.bareCR}, began: header.line}
	r.csv = csv.NewReader(&r.limit)
	r.csv.Comma, r.csv.FieldsPerRecord, r.csv.ReuseRecord, r.csv.LazyQuotes = header.separator, -1, true, true
	return r
}

func (r *rowReader) line() int { return r.began }

func (r *rowReader) next() ([]string, error) {
	r.limit.length = 0
	fields, err := r.csv.Read()
	if r.began++; err != nil {
		return nil, err
	}
	line, _ := r.csv.FieldPos(0)
	r.began = r.header.line + line
	if slices.ContainsFunc(fields, r.holdsRows) {
		return nil, errOpenQuote
	}
	return fields, nil
}

// holdsRows tells a field that has swallowed other rows from one with a line break of its own.
func (r *rowReader) holdsRows(field string) bool {
	_, after, _ := strings.Cut(field, "\n")
	return after != "" && strings.Count(after, string(r.header.separator)) >= len(r.header.names)/2
}

// A rowLimiter fails on an endless row, which encoding/csv would keep in memory.
// It also mends the line ends that encoding/csv does not know.
type rowLimiter struct {
	from   io.Reader
	bareCR bool
	length int // read for the current row
}

func (l *rowLimiter) Read(p []byte) (int, error) {
	if l.length > maxRowSize {
		return 0, errLongRow
	}
	n, err := l.from.Read(p)
	for i := 0; l.bareCR && i < n; i++ {
		if p[i] == '\r' {
			p[i] = '\n'
		}
	}
	l.length += n
	return n, err
}
