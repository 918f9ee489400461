package study

import (
	_ "embed"

	"chesslab/engine/board"
)

// Exhibit is a position with a name, and a sentence on what it teaches.
type Exhibit struct {
	Name, Note string
	Position   board.Position
}

//go:embed gallery.json
var gallery []byte

// Gallery returns the built-in positions. The first one solves at once.
func Gallery() []Exhibit {
	exhibits, err := decodeShelf(gallery)
	if err != nil {
		panic("study: the built-in gallery: " + err.Error())
	}
	return exhibits
}
