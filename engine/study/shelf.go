package study

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"chesslab/engine/board"
	"chesslab/engine/files"
	"chesslab/engine/plain"
)

// Shelf is the path of a JSON file that holds a user's own positions. Every change reads the
// file afresh and replaces it whole, and a file that cannot be read is never replaced.
type Shelf string

// DefaultShelf is chesslab/positions.json in the user's configuration folder.
func DefaultShelf() (Shelf, error) {
	folder, err := files.ConfigDir()
	return Shelf(filepath.Join(folder, "positions.json")), err
}

const (
	shelfVersion = 1
	maxShelfSize = 16 << 20
)

type shelfFile struct {
	Version   int          `json:"version"`
	Positions []shelfEntry `json:"positions"`
}

type shelfEntry struct {
	Name string `json:"name"`
	FEN  string `json:"fen"`
	Note string `json:"note,omitempty"`
}

// Read returns the saved positions. A file that does not exist holds none.
func (s Shelf) Read() ([]Exhibit, error) {
	info, err := os.Stat(string(s))
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil, nil
	case err != nil:
		return nil, err
	case info.Size() > maxShelfSize:
		return nil, fmt.Errorf("%s: over %d MiB is too large for saved positions", s, maxShelfSize>>20)
	}
	data, err := os.ReadFile(string(s))
	if err != nil {
		return nil, err
	}
	exhibits, err := decodeShelf(data)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", s, err)
	}
	return exhibits, nil
}

func decodeShelf(data []byte) ([]Exhibit, error) {
	text, err := files.DecodeText(data)
	if err != nil {
		return nil, err
	}
	var file shelfFile
	err = json.Unmarshal([]byte(text), &file)
	switch {
	case file.Version > shelfVersion:
		return nil, fmt.Errorf("format %d needs a newer chesslab", file.Version)
	case err != nil:
		return nil, fmt.Errorf("not a file of saved positions: %w", err)
	case file.Version != shelfVersion:
		return nil, errors.New("not a file of saved positions: it has no version")
	}
	exhibits := make([]Exhibit, len(file.Positions))
	for i, entry := range file.Positions {
		position, err := board.ParseFEN(entry.FEN)
		if err != nil {
			return nil, fmt.Errorf("position %d: %w", i+1, err)
		}
		exhibits[i] = Exhibit{plain.Line(entry.Name), plain.Line(entry.Note), position}
	}
	return exhibits, nil
}

// Add saves a position. Its name must be new.
func (s Shelf) Add(exhibit Exhibit) error {
	exhibits, err := s.Read()
	if err != nil {
		return err
	}
	if slices.ContainsFunc(exhibits, func(e Exhibit) bool { return e.Name == exhibit.Name }) {
		return fmt.Errorf("a position named %q is saved already", exhibit.Name)
	}
	return s.write(append(exhibits, exhibit))
}

// Remove deletes a saved position.
func (s Shelf) Remove(exhibit Exhibit) error {
	exhibits, err := s.Read()
	if err != nil {
		return err
	}
	return s.write(slices.DeleteFunc(exhibits, func(e Exhibit) bool { return e == exhibit }))
}

func (s Shelf) write(exhibits []Exhibit) error {
	file := shelfFile{Version: shelfVersion, Positions: make([]shelfEntry, len(exhibits))}
	for i, e := range exhibits {
		file.Positions[i] = shelfEntry{e.Name, e.Position.FEN(), e.Note}
	}
	if err := os.MkdirAll(filepath.Dir(string(s)), 0o755); err != nil {
		return err
	}
	return files.Write(string(s), true, func(w io.Writer) error {
		encoder := json.NewEncoder(w)
		encoder.SetIndent("", "  ")
		return encoder.Encode(file)
	})
}
