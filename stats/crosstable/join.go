package crosstable

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"hash/maphash"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"sync"

	"golang.org/x/sync/errgroup"

	"chesslab/engine/files"
	"chesslab/engine/plain"
	"chesslab/stats/crosstable/internal/names"
)

// extensions are those of the files that are taken from a folder.
var extensions = []string{".trf", ".trfx", ".trf16", ".trf26", ".fid", ".pgn", ".csv", ".tsv", ".txt", ".xlsx", ".html", ".htm", ".json"}

const (
	maxSeasonFiles   = 1000
	maxSeasonEntries = 500_000 // players, counted once for each event
)

// OpenAll reads a tournament from files, folders, URLs or standard input, packed or not. Several files
// make a season, in which one that is no tournament is a [Problem]. Progress may be nil.
func OpenAll(ctx context.Context, opener files.Opener, paths []string, progress func(Progress)) (*Tournament, error) {
	inputs, err := opener.Expand(paths, extensions...)
	switch {
	case err != nil:
		return nil, err
	case len(inputs) == 1:
		return openFile(ctx, opener, inputs[0].Name, progress)
	case len(inputs) > maxSeasonFiles:
		return nil, fmt.Errorf("%d files are over the limit of %d for a season", len(inputs), maxSeasonFiles)
	}
	sources := make([]source, len(inputs))
	tell, done := reporter(progress, ReadingFiles), 0
	var mu sync.Mutex
	inParallel(len(inputs), 0, func(i int) {
		s, err := openSource(ctx, opener, inputs[i].Name, nil)
		if sources[i] = s; err != nil {
			sources[i] = source{name: files.DisplayName(inputs[i].Name), err: err}
		}
		mu.Lock()
		defer mu.Unlock()
		done++
		tell(done, len(inputs))
	})
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	folder := ""
	if info, err := os.Stat(paths[0]); err == nil && info.Mode().Type() == fs.ModeDir && len(paths) == 1 {
		folder, _ = filepath.Abs(paths[0])
		folder = filepath.Base(folder)
	}
	return buildTournament(sources, folder, Reading{})
}

// Join returns the season of two tournaments, under the first one's reading.
func Join(t, other *Tournament) (*Tournament, error) {
	return buildTournament(slices.Concat(t.sources, other.sources), t.folder, t.Reading)
}

// Files returns how many files the tournament comes from.
func (t *Tournament) Files() int { return len(t.sources) }

// inParallel calls do for 0 to n-1 on some threads, or on one a core if that is 0.
func inParallel(n, threads int, do func(i int)) {
	var workers errgroup.Group
	workers.SetLimit(cmp.Or(max(threads, 0), runtime.GOMAXPROCS(0)))
	for i := range n {
		workers.Go(func() error {
			do(i)
			return nil
		})
	}
	_ = workers.Wait() // none fails
}

// buildTournament reads each source, and makes one tournament or a season of them.
func buildTournament(sources []source, folder string, reading Reading) (*Tournament, error) {
	parts, errs := make([]*Tournament, len(sources)), make([]error, len(sources))
	inParallel(len(sources), 0, func(i int) { parts[i], errs[i] = sources[i].tournament(reading) })
	t, err := parts[0], errs[0]
	if len(sources) > 1 {
		t, err = joinParts(sources, parts, errs)
	}
	if err != nil {
		return nil, err
	}
	t.sources, t.folder, t.Reading = sources, folder, reading
	if folder != "" {
		t.Name, t.Source = plain.Line(folder), plain.Line(folder)
	}
	if t.Season {
		t.sortEvents()
		t.matchMembers()
	}
	return t, nil
}

func joinParts(sources []source, parts []*Tournament, errs []error) (*Tournament, error) {
	season := &Tournament{Name: "Season", Source: fmt.Sprint(len(parts), " files"), Format: "season", Season: true}
	seen, entries := map[uint64][]eventCopy{}, 0
	for i, part := range parts {
		if errs[i] != nil {
			season.Problems = append(season.Problems, Problem{Message: plain.Line("left out: " + errs[i].Error())})
			continue
		}
		if sources[i].ownReport {
			season.Problems = append(season.Problems, Problem{File: part.Source, Message: "left out: it is a report that chesslab wrote"})
			continue
		}
		for _, problem := range part.Problems {
			problem.File = part.Source
			season.Problems = append(season.Problems, problem)
		}
		season.addChoices(part)
		for _, s := range part.Sections {
			if entries += len(s.Players); entries > maxSeasonEntries {
				return nil, fmt.Errorf("%s: too many players: the limit for a season is %d, counted once for each event", part.Source, maxSeasonEntries)
			}
			season.addEvent(eventCopy{part, s}, seen)
		}
	}
	if len(season.Sections) == 0 {
		return nil, cmp.Or(cmp.Or(errs...), errors.New("these files are all reports that chesslab wrote"))
	}
	return season, nil
}

func (t *Tournament) addChoices(part *Tournament) {
	t.Ratings, t.tookRatings = cmp.Or(t.Ratings, part.Ratings), t.tookRatings || part.tookRatings
	c := &t.Choices
	c.Dates, c.Moveless, c.Doubts = c.Dates || part.Choices.Dates, c.Moveless || part.Choices.Moveless, append(c.Doubts, part.Choices.Doubts...)
	for _, choice := range part.Choices.Ratings {
		if (len(part.Choices.Ratings) > 1 || part.Ratings == "") && !slices.Contains(c.Ratings, choice) {
			c.Ratings = append(c.Ratings, choice)
		}
	}
}

// eventCopy is an event as one file gives it. Another file may hold the same event.
type eventCopy struct {
	file    *Tournament
	section *Section
}

// addEvent adds a section under its event's name, unless another file has given the same event.
func (t *Tournament) addEvent(e eventCopy, seen map[uint64][]eventCopy) {
	key := e.section.fingerprint()
	for _, first := range seen[key] {
		date, firstDate := e.section.Date, first.section.Date
		undated := date.IsZero() || firstDate.IsZero()
		switch tell := func(format string) {
			t.Problems = append(t.Problems, Problem{File: e.file.Source, Message: fmt.Sprintf(format, first.file.Source)})
		}; {
		case first.file == e.file:
		case !undated && date.Equal(firstDate), undated && e.file.Name != "" && e.file.Name == first.file.Name:
			tell("left out: it is the same event as %s")
			return
		case undated && first == seen[key][0]:
			tell("it has the same players and results as %s; both were counted")
		}
	}
	seen[key] = append(seen[key], e)
	named := *e.section
	named.Name = e.file.Title(e.section)
	t.Sections = append(t.Sections, &named)
}

var fingerprintSeed = maphash.MakeSeed()

// fingerprint is the same for sections with the same games, whatever their order and their numbers.
func (s *Section) fingerprint() uint64 {
	keys := make([]uint64, len(s.Players))
	for i := range keys {
		keys[i] = maphash.String(fingerprintSeed, names.Key(s.Players[i].Name))
	}
	var sum uint64
	for i := range s.Players {
		sum += keys[i]
		for _, g := range s.Players[i].Games {
			if g.Kind == Played {
				sum += maphash.Comparable(fingerprintSeed, [3]uint64{keys[i], keys[g.Opponent], uint64(2 * g.Score)})
			}
		}
	}
	return sum
}

// sortEvents puts a season's sections in the order of their dates, with those that have none last.
func (t *Tournament) sortEvents() {
	slices.SortStableFunc(t.Sections, func(a, b *Section) int {
		return cmp.Or(cmp.Compare(oneIf(a.Start.IsZero()), oneIf(b.Start.IsZero())), a.Start.Compare(b.Start))
	})
}
