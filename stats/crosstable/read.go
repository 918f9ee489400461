package crosstable

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"strings"

	"chesslab/engine/files"
	"chesslab/stats/crosstable/internal/draft"
	"chesslab/stats/crosstable/internal/grid"
	"chesslab/stats/crosstable/internal/msa"
	"chesslab/stats/crosstable/internal/pgngames"
	"chesslab/stats/crosstable/internal/ratingreport"
	"chesslab/stats/crosstable/internal/standings"
	"chesslab/stats/crosstable/internal/trf"
	"chesslab/stats/crosstable/internal/wintd"
	"chesslab/stats/internal/sheet"
)

const sniffBytes = 64 << 10

// ErrUnknownFormat means that a file can be read, but is no tournament.
var ErrUnknownFormat = errors.New("no crosstable found; the formats are US Chess crosstable, rating report " +
	"and standings JSON, FIDE TRF, PGN, WinTD, and a CSV, TSV, xlsx or HTML table with " +
	"the columns White, Black and Result, or Name, R1, R2 and so on")

// ownCredit ends the reports and workbooks that chesslab writes.
const ownCredit = "Made with chesslab."

// source is one loaded file, which can be parsed again under another [Reading].
type source struct {
	name      string
	parse     draft.Source
	ownReport bool  // chesslab wrote it
	err       error // why it could not be loaded
}

// openFile reads a tournament from a file, a URL, or standard input if name is "-". The input may be
// packed. Progress may be nil.
func openFile(ctx context.Context, opener files.Opener, name string, progress func(Progress)) (*Tournament, error) {
	s, err := openSource(ctx, opener, name, progress)
	if err != nil {
		return nil, err
	}
	return buildTournament([]source{s}, "", Reading{})
}

// Read reads a tournament in any of the formats; name is for messages. What it
// cannot use becomes a [Problem], and it fails only if nothing is left or a limit
// is passed: 50,000 players, a million games, 200 rounds, or 64 MiB of anything
// but PGN.
func Read(r io.Reader, name string) (*Tournament, error) {
	s, err := readSource(r, name)
	if err != nil {
		return nil, err
	}
	return buildTournament([]source{s}, "", Reading{})
}

func openSource(ctx context.Context, opener files.Opener, name string, progress func(Progress)) (source, error) {
	stream, err := opener.Open(ctx, name)
	if err != nil {
		return source{}, err
	}
	defer stream.Close()
	tell := reporter(progress, ReadingFile)
	return readSource(&watchedReader{Reader: stream, after: func() {
		read, total := stream.Progress()
		tell(int(read), int(total))
	}}, files.DisplayName(name))
}

func readSource(r io.Reader, name string) (source, error) {
	watched := &watchedReader{Reader: r}
	s := source{name: name}
	err := s.load(watched)
	switch {
	case watched.err != nil:
		return source{}, watched.err
	case err != nil:
		return source{}, fmt.Errorf("%s: %w", name, err)
	}
	return s, nil
}

// tournament parses and checks the file.
func (s source) tournament(reading Reading) (*Tournament, error) {
	if s.err != nil {
		return nil, s.err
	}
	event, err := s.parse(reading)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", s.name, err)
	}
	if event.Empty() {
		if problems := event.Problems(); len(problems) > 0 {
			return nil, fmt.Errorf("%s: no players could be read from this %s; %s", s.name, event.Format, newProblem(problems[0]))
		}
		return nil, fmt.Errorf("%s: this %s has no players", s.name, event.Format)
	}
	return check(event, s.name, reading), nil
}

// watchedReader keeps a reader's own error, which already names its input.
type watchedReader struct {
	io.Reader
	err   error
	after func() // if set, is called after each read
}

func (w *watchedReader) Read(p []byte) (int, error) {
	n, err := w.Reader.Read(p)
	if err != nil && !errors.Is(err, io.EOF) {
		w.err = err
	}
	if w.after != nil {
		w.after()
	}
	return n, err
}

// load streams PGN, which is bounded by its number of games, and reads anything else whole.
func (s *source) load(r io.Reader) (err error) {
	buffered := bufio.NewReaderSize(r, sniffBytes)
	head, _ := buffered.Peek(sniffBytes) // an error comes again below
	if !files.IsWorkbook(head) {
		if mayBePGN(string(head)) {
			s.parse, err = pgngames.Read(buffered)
			return err
		}
		if _, err := files.DecodeText(head); errors.Is(err, files.ErrNotText) {
			return err
		}
	}
	data, err := io.ReadAll(io.LimitReader(buffered, sheet.MaxBytes+1))
	if err != nil {
		return err
	}
	book, err := sheet.Read(data)
	if err != nil {
		return err
	}
	if book.Kind == sheet.Text && mayBePGN(draft.Head(book.Text)) { // now that it is decoded
		s.parse, err = pgngames.Read(strings.NewReader(book.Text))
		return err
	}
	s.parse = func(reading Reading) (*draft.Event, error) { return readBook(book, reading) }
	s.ownReport = book.Kind != sheet.Text && strings.HasSuffix(strings.TrimSpace(book.Text), ownCredit)
	return nil
}

func mayBePGN(head string) bool {
	return strings.Contains(head, "[") && pgngames.Recognise([]byte(head))
}

// readBook tries the formats in order, from the most distinctive to the least.
func readBook(book *sheet.Book, reading Reading) (*draft.Event, error) {
	table := func(string) (*draft.Event, error) { return grid.Read(book, reading) }
	readers := []func(text string) (*draft.Event, error){
		standings.Read, func(text string) (*draft.Event, error) { return trf.Read(text, reading) },
		msa.Read, wintd.Read, ratingreport.Read, table,
	}
	if book.HasTables() {
		readers = append([]func(string) (*draft.Event, error){table}, readers...)
	}
	for _, read := range readers {
		if event, err := read(book.Text); !errors.Is(err, draft.ErrOtherFormat) {
			return event, err
		}
	}
	return nil, ErrUnknownFormat
}
