package movetree

import (
	"errors"
	"io"
	"strings"
	"sync"

	"chesslab/engine/files"
)

// An origin says which game of a file a game was read from.
type origin struct {
	number int
	whole  bool // nothing was left out in reading

	mu   sync.Mutex
	text string // as it stands in the file
}

// A Snapshot is a game's PGN at one moment. Any goroutine may save it.
type Snapshot struct {
	text   string
	origin *origin
}

// Snapshot returns the game as it is now.
func (g *Game) Snapshot() Snapshot { return Snapshot{g.PGN(), g.origin} }

// Save writes the game as [files.Write] does. In the file that it was read from
// it takes its own place, and the rest of that file stays as it is.
func (s Snapshot) Save(path string, overwrite bool) error {
	if overwrite && s.origin != nil && files.IsInput(path) {
		return s.putBack(path)
	}
	return files.Write(path, overwrite, func(w io.Writer) error {
		_, err := io.WriteString(w, s.text)
		return err
	})
}

func (s Snapshot) putBack(path string) error {
	s.origin.mu.Lock()
	defer s.origin.mu.Unlock()
	game := strings.TrimSpace(s.text)
	err := files.UpdateText(path, func(text string) (string, error) {
		entries, _ := Index(text) // none, if it is no longer PGN
		if s.origin.number >= len(entries) || entries[s.origin.number].text != s.origin.text {
			return "", errors.New("the file is also an input, and does not hold this game as it was read; choose another name")
		}
		if !s.origin.whole {
			return "", errors.New("what was left out in reading the game would be lost; choose another name")
		}
		old := entries[s.origin.number]
		before, after := text[:old.start], text[old.start+len(old.text):]
		// Blank lines keep the game apart from its neighbours, and their comments from its own.
		if before != "" && !strings.HasSuffix(before, "\n\n") {
			before = strings.TrimSuffix(before, "\n") + "\n\n"
		}
		if after != "\n" && !strings.HasPrefix(after, "\n\n") {
			after = "\n\n" + strings.TrimPrefix(after, "\n")
		}
		return before + game + after, nil
	})
	if err == nil {
		s.origin.text = game
	}
	return err
}
