package pieces

import (
	"bufio"
	"io"
	"strconv"
	"strings"
	"time"
)

// A csvSheet makes each row in one buffer, where encoding/csv would need a string for every number.
type csvSheet struct {
	out *bufio.Writer
	row []byte
}

func newCSVSheet(w io.Writer, columns []column) *csvSheet {
	s := &csvSheet{out: bufio.NewWriterSize(w, 1<<16)}
	for _, c := range columns {
		s.text(c.name)
	}
	_ = s.endRow() // the writer keeps its error
	return s
}

func (s *csvSheet) missing()      { s.row = append(s.row, ',') }
func (s *csvSheet) whole(n int)   { s.row = append(strconv.AppendInt(s.row, int64(n), 10), ',') }
func (s *csvSheet) seed(n uint64) { s.row = append(strconv.AppendUint(s.row, n, 10), ',') }
func (s *csvSheet) decimal(v float64) {
	s.row = append(strconv.AppendFloat(s.row, v, 'f', -1, 64), ',')
}
func (s *csvSheet) time(t time.Time) { s.row = append(t.AppendFormat(s.row, time.RFC3339), ',') }
func (s *csvSheet) date(t time.Time) { s.row = append(t.AppendFormat(s.row, time.DateOnly), ',') }
func (s *csvSheet) close() error     { return s.out.Flush() }

// formulaStarts are the characters that make a spreadsheet run a cell.
const formulaStarts = "=+-@"

func isFormula(text string) bool {
	return len(text) > 1 && strings.ContainsAny(text[:1], formulaStarts)
}

// text keeps a spreadsheet from running a name by putting an apostrophe before it. Semicolons
// are quoted too, since some spreadsheets divide at those.
func (s *csvSheet) text(text string) {
	if isFormula(text) {
		text = "'" + text
	}
	if strings.ContainsAny(text, `,;"`) {
		text = `"` + strings.ReplaceAll(text, `"`, `""`) + `"`
	}
	s.row = append(append(s.row, text...), ',')
}

func (s *csvSheet) endRow() error {
	s.row[len(s.row)-1] = '\n'
	_, err := s.out.Write(s.row)
	s.row = s.row[:0]
	return err
}
