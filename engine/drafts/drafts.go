// Package drafts keeps a running app's unsaved game on disk, so that the next
// start can offer it back after a closed terminal or a kill.
package drafts

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"time"

	"chesslab/engine/files"
	"chesslab/engine/movetree"
	"chesslab/engine/plain"
)

const (
	version      = 1
	folderPrefix = "run-"
	fileName     = "draft.json"
)

type draftFile struct {
	Version int       `json:"version"`
	Title   string    `json:"title"`
	Kept    time.Time `json:"kept"`
	PGN     string    `json:"pgn"`
}

// DefaultDir is where drafts are kept. It is no cache: they cannot be had again.
func DefaultDir() (string, error) {
	dir, err := files.ConfigDir()
	if err != nil {
		return "", err
	}
	return filepath.Join(dir, "drafts"), nil
}

// A Store holds one run's draft, in a folder that all runs share. It is for one goroutine.
type Store struct {
	// Dir is made with the first draft. If it is empty, nothing is kept.
	Dir string

	own *files.RunFolder // nil without a draft
}

// Keep makes game this run's draft, in place of any earlier one.
func (s *Store) Keep(title string, game *movetree.Game) error {
	if s.Dir == "" {
		return nil
	}
	if err := s.keep(draftFile{version, title, time.Now(), game.PGN()}); err != nil {
		return fmt.Errorf("keep a draft: %w", err)
	}
	return nil
}

func (s *Store) keep(draft draftFile) error {
	if s.own == nil {
		err := os.MkdirAll(s.Dir, 0o777)
		if err == nil {
			s.own, err = files.NewRunFolder(s.Dir, folderPrefix)
		}
		if err != nil {
			return err
		}
	}
	return files.Write(filepath.Join(s.own.Path, fileName), true, func(w io.Writer) error {
		return json.NewEncoder(w).Encode(draft)
	})
}

// Drop deletes this run's draft, once the work is saved or given up.
func (s *Store) Drop() error { return s.letGo((*files.RunFolder).Remove) }

// Close leaves this run's draft, if it has one, for the next start.
func (s *Store) Close() error { return s.letGo((*files.RunFolder).Release) }

func (s *Store) letGo(how func(*files.RunFolder) error) error {
	own := s.own
	if s.own = nil; own == nil {
		return nil
	}
	return how(own)
}

// A Draft is the work that an ended run left. Unless it is restored or discarded, it stays for
// a later start.
type Draft struct {
	Title string
	Kept  time.Time
	Game  *movetree.Game

	folder *files.RunFolder
}

// Abandoned returns the drafts of ended runs, the latest first. No other run is offered them
// meanwhile. The error names those that cannot be read, which stay where they are.
func (s *Store) Abandoned() ([]Draft, error) {
	var drafts []Draft
	var failures error
	for _, folder := range files.AbandonedFolders(s.Dir, folderPrefix) {
		path := filepath.Join(folder.Path, fileName)
		data, err := os.ReadFile(path)
		if errors.Is(err, fs.ErrNotExist) { // killed before its first draft
			failures = errors.Join(failures, folder.Remove())
			continue
		}
		var draft Draft
		if err == nil {
			draft, err = decode(data)
		}
		if err != nil {
			failures = errors.Join(failures, fmt.Errorf("the draft %s: %w", path, err), folder.Release())
			continue
		}
		draft.folder = folder
		drafts = append(drafts, draft)
	}
	slices.SortFunc(drafts, func(a, b Draft) int { return b.Kept.Compare(a.Kept) })
	return drafts, failures
}

func decode(data []byte) (Draft, error) {
	var file draftFile
	switch err := json.Unmarshal(data, &file); {
	case file.Version > version:
		return Draft{}, fmt.Errorf("format %d needs a newer chesslab", file.Version)
	case err != nil:
		return Draft{}, err
	}
	entries, err := movetree.Index(file.PGN)
	if err != nil {
		return Draft{}, err
	}
	game, err := entries[0].Game()
	return Draft{Title: plain.Line(file.Title), Kept: file.Kept, Game: game}, err
}

// Restore makes an abandoned draft this run's own, in place of any earlier one.
func (s *Store) Restore(draft Draft) error {
	err := s.Drop()
	s.own = draft.folder
	return err
}

// Discard deletes the draft.
func (d Draft) Discard() error { return d.folder.Remove() }

// Leave hands the draft back, for another run to be offered.
func (d Draft) Leave() error { return d.folder.Release() }
