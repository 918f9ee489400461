package match

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/dustin/go-humanize"

	"chesslab/engine/files"
	"chesslab/engine/pgn"
)

// maxGames bounds the memory that a log takes, at about 300 bytes a game.
const maxGames = 5_000_000

// Log is the games of a PGN file. It is not changed once it is made.
type Log struct {
	Name     string    // the file's, without its folder
	Problems []Problem // the games that could not be read, and are left out
	CutOff   bool      // the file ends inside a game

	games []game
}

// Problem is why the game at a line could not be read.
type Problem struct {
	Line  int
	Cause error
}

// Open reads a PGN file, URL or standard input, packed or not.
func Open(ctx context.Context, opener files.Opener, name string, work Work) (*Log, error) {
	stream, err := opener.Open(ctx, name)
	if err != nil {
		return nil, err
	}
	defer stream.Close()
	return Read(ctx, stream, name, work)
}

// Read reads the games of PGN text.
func Read(ctx context.Context, r io.Reader, name string, work Work) (*Log, error) {
	log := newLog(name)
	err := log.read(ctx, r, 0, work)
	if errors.Is(err, files.ErrTruncated) && len(log.games) > 0 {
		log.CutOff, err = true, nil
	}
	return log, err
}

func newLog(name string) *Log { return &Log{Name: filepath.Base(files.DisplayName(name))} }

// fork returns a copy that can be added to.
func (l Log) fork() *Log {
	l.games, l.Problems = slices.Clip(l.games), slices.Clip(l.Problems)
	return &l
}

// read adds the games of r, which starts after so many lines of the file.
func (l *Log) read(ctx context.Context, r io.Reader, linesBefore int, work Work) error {
	var parts []*Log
	var parsers sync.WaitGroup
	idle := make(chan *pgn.Chunk, work.threads()+1)
	for range cap(idle) {
		idle <- new(pgn.Chunk)
	}
	var games atomic.Int64
	games.Store(int64(len(l.games)))
	var err error
	for splitter := pgn.NewSplitter(r); err == nil; {
		chunk, part := <-idle, new(Log)
		if err = cmp.Or(ctx.Err(), splitter.Next(chunk)); err != nil {
			break
		}
		parts = append(parts, part)
		parsers.Go(func() {
			part.parse(chunk, linesBefore)
			work.report(Progress{Games: games.Add(int64(len(part.games) + len(part.Problems)))})
			idle <- chunk
		})
		if games.Load() > maxGames {
			err = fmt.Errorf("%s: more than %s games, which is the limit", l.Name, humanize.Comma(maxGames))
		}
	}
	parsers.Wait()
	l.games = slices.Grow(l.games, int(games.Load())-len(l.games))
	for _, part := range parts {
		l.games, l.Problems, l.CutOff = append(l.games, part.games...), append(l.Problems, part.Problems...), part.CutOff
	}
	switch {
	case errors.Is(err, io.EOF):
		return nil
	case errors.Is(err, pgn.ErrTooLong):
		return fmt.Errorf("%s: %w", l.Name, err)
	}
	return err
}

func (l *Log) parse(chunk *pgn.Chunk, linesBefore int) {
	for source := range chunk.Games() {
		if errors.Is(source.Err, pgn.ErrStrayText) {
			continue
		}
		g, err := newGame(source)
		g.line += linesBefore
		l.CutOff = source.Unfinished
		switch {
		case err == nil:
			l.games = append(l.games, g)
		case !source.Unfinished:
			l.Problems = append(l.Problems, Problem{g.line, err})
		}
	}
}
