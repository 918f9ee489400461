package match

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"chesslab/engine/files"
)

// PollInterval is how often a followed file is worth a look.
const PollInterval = 500 * time.Millisecond

// A Follower reads a PGN file as a running match writes it. It is for one goroutine at a time.
type Follower struct {
	path string
	seen fs.FileInfo // the file at the last reading

	// Settled games are read once. The last games, of which one may be half
	// written, are read again each time.
	settled *Log
	offset  int64
	lines   int
	edges   []byte // of the settled text, to tell if it is still there
}

// CheckFollow fails for a name that can never be followed. The file need not exist yet.
func CheckFollow(path string) error {
	if info, err := os.Stat(path); path == files.Stdin || files.IsURL(path) || err == nil && !info.Mode().IsRegular() {
		return fmt.Errorf("%s: only a file can be followed", files.DisplayName(path))
	}
	if _, err := os.Stat(filepath.Dir(path)); errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("%s: there is no folder %s", path, filepath.Dir(path))
	}
	return nil
}

// Follow returns a Follower of a file that [CheckFollow] accepts.
func Follow(path string) *Follower { return &Follower{path: path} }

// MayCome reports whether an error of [Analyse] may go away as the file grows.
func MayCome(err error) bool { return errors.Is(err, errNoGames) || errors.Is(err, errNoEngine) }

// Poll returns the file's games, or nil if it is as it was or is missing. A
// file that was cut short or replaced is read from its start.
func (f *Follower) Poll(ctx context.Context, work Work) (*Log, error) {
	info, err := os.Stat(f.path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil, nil
	case err != nil:
		return nil, err
	case !info.Mode().IsRegular():
		return nil, CheckFollow(f.path)
	case os.SameFile(info, f.seen) && info.Size() == f.seen.Size() && info.ModTime().Equal(f.seen.ModTime()):
		return nil, nil
	}
	log, err := f.read(ctx, info, work)
	if f.seen = info; err != nil {
		f.seen = nil // so the next reading starts afresh
	}
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	return log, err
}

func (f *Follower) read(ctx context.Context, info fs.FileInfo, work Work) (*Log, error) {
	file, err := os.Open(f.path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	if !os.SameFile(info, f.seen) || !bytes.Equal(f.edges, edges(file, f.offset)) {
		f.settled, f.offset, f.lines, f.edges = newLog(f.path), 0, 0, nil
	}
	last := settledEnd(file, f.offset, info.Size())
	if last == 0 { // two games at most, or a packed file
		return Open(ctx, files.Opener{}, f.path, work)
	}
	f.edges = edges(file, last)
	var lines lineCounter
	if err := f.settled.read(ctx, io.TeeReader(io.NewSectionReader(file, f.offset, last-f.offset), &lines), f.lines, work); err != nil {
		return nil, err
	}
	f.offset, f.lines = last, f.lines+int(lines)
	log := f.settled.fork()
	return log, log.read(ctx, io.NewSectionReader(file, last, info.Size()-last), f.lines, work)
}

// span returns as much of the file's bytes from start to end as can be read.
func span(file *os.File, start, end int64) []byte {
	data := make([]byte, max(end-start, 0))
	n, _ := file.ReadAt(data, start) // a lasting error comes again when the games are read
	return data[:n]
}

// edges returns the first and last bytes of the file up to end.
func edges(file *os.File, end int64) []byte {
	size := min(end, 16<<10)
	return append(span(file, 0, size), span(file, end-size, end)...)
}

// settledEnd returns the offset of the last game but one, or from if that is not
// found near the end. A whole game before the last shows the parser that games
// here have moves, so that one of tags alone is half written.
func settledEnd(file *os.File, from, size int64) int64 {
	start := max(from, size-1<<20)
	tail := span(file, start, size)
	for range 2 {
		at := max(bytes.LastIndex(tail, []byte("\n\n[Event ")), bytes.LastIndex(tail, []byte("\n\r\n[Event ")))
		if at < 0 {
			return from
		}
		tail = tail[:at+bytes.IndexByte(tail[at:], '[')]
	}
	return start + int64(len(tail))
}

type lineCounter int

func (c *lineCounter) Write(p []byte) (int, error) {
	*c += lineCounter(bytes.Count(p, []byte("\n")))
	return len(p), nil
}
