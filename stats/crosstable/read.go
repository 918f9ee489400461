package crosstable

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"regexp"
	"strings"

	"chesslab/engine/files"
	"chesslab/stats/crosstable/internal/draft"
	"chesslab/stats/crosstable/internal/grid"
	"chesslab/stats/crosstable/internal/msa"
	"chesslab/stats/crosstable/internal/pgngames"
	"chesslab/stats/crosstable/internal/ratingreport"
	"chesslab/stats/crosstable/internal/standings"
	"chesslab/stats/crosstable/internal/trf"
	"chesslab/stats/crosstable/internal/webpage"
	"chesslab/stats/crosstable/internal/wintd"
	"chesslab/stats/report"
)

const (
	maxTableBytes = 64 << 20 // PGN is streamed, and bounded by its number of games
	sniffBytes    = 64 << 10
)

// ErrUnknownFormat means that a file is text, but no tournament.
var ErrUnknownFormat = errors.New("no crosstable found; the formats are US Chess crosstable, rating report " +
	"and standings JSON, FIDE TRF, PGN, chess-results.com, WinTD, and CSV or TSV with " +
	"the columns White, Black and Result, or Name, R1, R2 and so on")

// textReaders are tried in order, from the most distinctive format to the least.
var textReaders = []func(text string) (*draft.Event, error){
	standings.Read, trf.Read, msa.Read, wintd.Read, ratingreport.Read, grid.Read,
}

// Open reads a tournament from a file, a URL, or standard input if name is "-".
// The input may be packed, and in any common encoding. Progress may be nil.
func Open(ctx context.Context, opener files.Opener, name string, progress func(report.Progress)) (*Tournament, error) {
	stream, err := opener.Open(ctx, name)
	if err != nil {
		return nil, err
	}
	defer stream.Close()
	tell := reporter(progress, "reading", "bytes")
	return Read(&watchedReader{Reader: stream, after: func() {
		read, total := stream.Progress()
		tell(int(read), int(total))
	}}, files.DisplayName(name))
}

// Read reads a tournament in any of the formats; name is for messages. What it
// cannot use becomes a [Problem], and it fails only if nothing is left or a limit
// is passed: 50,000 players, a million games, 200 rounds, or 64 MiB of anything
// but PGN.
func Read(r io.Reader, name string) (*Tournament, error) {
	watched := &watchedReader{Reader: r}
	event, err := readDraft(watched)
	switch {
	case watched.err != nil:
		return nil, watched.err
	case err != nil:
		return nil, fmt.Errorf("%s: %w", name, err)
	case event.Empty() && len(event.Problems) > 0:
		first := event.Problems[0]
		return nil, fmt.Errorf("%s: no players could be read from this %s; %s", name, event.Format, newProblem(first))
	case event.Empty():
		return nil, fmt.Errorf("%s: this %s has no players", name, event.Format)
	}
	return check(event, name), nil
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

func readDraft(r io.Reader) (*draft.Event, error) {
	buffered := bufio.NewReaderSize(r, sniffBytes)
	head, _ := buffered.Peek(sniffBytes) // an error comes again below
	if pgngames.Recognise(head) {
		return pgngames.Read(buffered)
	}
	if _, err := files.DecodeText(head); errors.Is(err, files.ErrNotText) {
		return nil, err
	}
	data, err := io.ReadAll(io.LimitReader(buffered, maxTableBytes+1))
	if err != nil {
		return nil, err
	}
	if len(data) > maxTableBytes {
		return nil, fmt.Errorf("%w: the limit for a table is %d MiB", files.ErrTooLarge, maxTableBytes>>20)
	}
	text, err := files.DecodeText(data)
	if err != nil {
		return nil, err
	}
	if pgngames.Recognise([]byte(draft.Head(text))) { // now that it is decoded
		return pgngames.Read(strings.NewReader(text))
	}
	return readText(text)
}

// colourCode is left in text that was captured from a terminal. It would shift
// fixed columns and spoil a header's titles.
var colourCode = regexp.MustCompile(`\x1b\[[\d;]*m`)

func readText(text string) (*draft.Event, error) {
	text = colourCode.ReplaceAllString(text, "")
	if webpage.Recognise(text) {
		page := webpage.Parse(text)
		if event, err := page.Read(); !errors.Is(err, draft.ErrOtherFormat) {
			return event, err
		}
		text = page.Text
	}
	text = strings.ReplaceAll(text, "\u00a0", " ") // as copied from a web page
	for _, read := range textReaders {
		if event, err := read(text); !errors.Is(err, draft.ErrOtherFormat) {
			return event, err
		}
	}
	return nil, ErrUnknownFormat
}
