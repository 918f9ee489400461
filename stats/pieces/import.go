package pieces

import (
	"bufio"
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode"
)

// headSize is how far into an input a feature file's header may reach.
const headSize = 32 << 10

// A featureHeader is the line of column names in a feature file.
type featureHeader struct {
	line      int // its number
	end       int // the offset after it
	separator rune
	names     []string
	bareCR    bool // lines end in a carriage return alone
}

// findFeatureHeader looks for the header as it was written, or as R, pandas or
// a spreadsheet has saved it again.
func findFeatureHeader(head []byte) (featureHeader, bool) {
	header := featureHeader{bareCR: bytes.IndexByte(head, '\n') < 0}
	if header.bareCR {
		head = bytes.ReplaceAll(head, []byte("\r"), []byte("\n"))
	}
	for line := range bytes.Lines(head) {
		header.line++
		header.end += len(line)
		if !bytes.Contains(bytes.ToLower(line), []byte("earlier")) {
			continue
		}
		for _, header.separator = range ",;\t|" {
			header.names = strings.Split(string(line), string(header.separator))
			for i, name := range header.names {
				header.names[i] = columnName(name)
			}
			if slices.Contains(header.names, "earlier_games") && slices.Contains(header.names, "white_elo") {
				return header, true
			}
		}
	}
	return header, false
}

// columnName undoes what other programs do to a column's name.
func columnName(name string) string {
	words := strings.FieldsFunc(name, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
	return strings.ToLower(strings.Join(words, "_"))
}

// A rowSource gives the rows of a feature file.
type rowSource interface {
	// next returns a row's fields, which are valid until the next call.
	next() ([]string, error)
	// line is where the last row began.
	line() int
}

func (r *Reader) readCSV(name string, text *bufio.Reader, header featureHeader) error {
	if _, err := text.Discard(header.end); err != nil {
		return err
	}
	return r.readRows(name, header.names, newRowReader(text, header))
}

// readRows reads a feature file. A bad row is skipped like a bad game.
func (r *Reader) readRows(name string, columns []string, rows rowSource) error {
	parser, err := newRowParser(columns, r.snapshots)
	if err != nil {
		return fmt.Errorf("%s:%d: %w", name, rows.line(), err)
	}
	before := r.GamesRead()
	var b batch
	for err == nil {
		err = parser.readBatch(&b, rows)
		r.commit(name, &b)
		err = cmp.Or(r.failed(), err)
	}
	switch {
	case errors.Is(err, errVersion), errors.Is(err, errNoColumn), errors.Is(err, errLongRow), errors.Is(err, errOpenQuote):
		return fmt.Errorf("%s:%d: %w; the rest of the file is not read", name, rows.line(), err)
	case !errors.Is(err, io.EOF):
		return err
	case r.GamesRead() == before:
		return fmt.Errorf("%s: the feature file has no rows", name)
	}
	if parser.seed != "" && parser.seed != fmt.Sprint(r.seed) {
		r.warn("%s: its snapshots were drawn with seed %.20s, and another seed cannot change them", name, parser.seed)
	}
	return nil
}

// readBatch fills the batch with the next rows, up to the error that it returns.
func (p *rowParser) readBatch(b *batch, rows rowSource) error {
	b.reset()
	const batchSize = 2048
	for range batchSize {
		fields, err := rows.next()
		if err != nil {
			return err
		}
		if !slices.ContainsFunc(fields, func(field string) bool { return strings.TrimSpace(field) != "" }) {
			continue
		}
		if err := p.parse(b, fields); errors.Is(err, errVersion) || errors.Is(err, errNoColumn) {
			return err
		} else if err != nil {
			b.skip(&b.unsorted, malformed, rows.line(), err.Error())
		}
	}
	return nil
}
