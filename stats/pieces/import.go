package pieces

import (
	"bufio"
	"bytes"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode"
)

const (
	// headSize is how far into an input a feature file's header may reach.
	headSize = 32 << 10
	// maxRowSize is several times the longest row that a game can give.
	maxRowSize = 64 << 10
)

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
				words := strings.FieldsFunc(name, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
				header.names[i] = strings.ToLower(strings.Join(words, "_"))
			}
			if slices.Contains(header.names, "earlier_games") && slices.Contains(header.names, "white_elo") {
				return header, true
			}
		}
	}
	return header, false
}

// readFeatures reads the rows of a feature file. A bad row is skipped like a bad game.
func (r *Reader) readFeatures(name string, text *bufio.Reader, header featureHeader) error {
	parser, err := newRowParser(header.names, r.snapshots)
	if err != nil {
		return fmt.Errorf("%s:%d: %w", name, header.line, err)
	}
	if _, err := text.Discard(header.end); err != nil {
		return err
	}
	rows := csv.NewReader(&lineLimiter{from: text, bareCR: header.bareCR})
	rows.Comma, rows.FieldsPerRecord, rows.ReuseRecord, rows.LazyQuotes = header.separator, -1, true, true

	before := r.GamesRead()
	var b batch
	for err == nil {
		err = parser.readBatch(&b, rows, header.line)
		r.commit(name, &b)
	}
	switch {
	case errors.Is(err, errVersion), errors.Is(err, errLongRow):
		return fmt.Errorf("%s: %w", name, err)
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
func (p *rowParser) readBatch(b *batch, rows *csv.Reader, headerLine int) error {
	b.reset()
	for range pageSize {
		fields, err := rows.Read()
		if err != nil {
			return err
		}
		if !slices.ContainsFunc(fields, func(field string) bool { return strings.TrimSpace(field) != "" }) {
			continue
		}
		if err := p.parse(b, fields); errors.Is(err, errVersion) {
			return err
		} else if err != nil {
			line, _ := rows.FieldPos(0)
			b.skip(&b.unsorted, malformed, headerLine+line, err.Error())
		}
	}
	return nil
}

var errLongRow = errors.New("a row is longer than 64 KiB")

// A lineLimiter fails on an endless line, which encoding/csv would keep in memory.
// It also mends the line ends that encoding/csv does not know.
type lineLimiter struct {
	from   io.Reader
	bareCR bool
	length int
}

func (l *lineLimiter) Read(p []byte) (int, error) {
	if l.length > maxRowSize {
		return 0, errLongRow
	}
	n, err := l.from.Read(p)
	for i := 0; l.bareCR && i < n; i++ {
		if p[i] == '\r' {
			p[i] = '\n'
		}
	}
	if l.length += n; bytes.IndexByte(p[:n], '\n') >= 0 {
		l.length = n - bytes.LastIndexByte(p[:n], '\n')
	}
	return n, err
}
