package movetree

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"strings"

	"chesslab/engine/pgn"
	"chesslab/engine/plain"
)

// ErrNoGames means that a text holds nothing that looks like a game.
var ErrNoGames = errors.New("no PGN game found")

// Entry is one game of a file, found but not yet replayed.
type Entry struct {
	// Plies is the length of the main line.
	Plies int

	header     Game // only the tags
	line       int
	text       string
	movesStart int // in text
	marker     pgn.Result
	unfinished bool // the file ends in it
	problem    error
}

// Index finds the games in a PGN text. A broken game is listed too, and fails in [Entry.Game].
func Index(text string) ([]Entry, error) {
	var entries []Entry
	for game, err := range pgn.Games(strings.NewReader(text)) {
		if err != nil {
			return nil, err
		}
		if errors.Is(game.Err, pgn.ErrStrayText) {
			continue
		}
		entry := Entry{
			Plies: len(game.Moves), line: game.Line, text: string(game.Text), movesStart: tagsEnd(game),
			marker: game.Marker, unfinished: game.Unfinished,
		}
		for _, tag := range game.Tags {
			entry.header.Tags = append(entry.header.Tags, Tag{string(tag.Name), clean(tag.Value())})
		}
		if game.Err != nil {
			entry.problem = fmt.Errorf("line %d: %w", game.ErrLine, game.Err)
		}
		entries = append(entries, entry)
	}
	if len(entries) == 0 {
		return nil, ErrNoGames
	}
	return entries, nil
}

// tagsEnd returns the offset in the game's text after its last tag.
func tagsEnd(game *pgn.Game) int {
	rest := game.Text
	for _, tag := range game.Tags {
		for _, part := range [][]byte{tag.Name, {'"'}, tag.Raw, {']'}} {
			_, rest, _ = bytes.Cut(rest, part)
		}
	}
	return len(game.Text) - len(rest)
}

// Tag returns the value of a tag, or "" if the game has none of that name.
func (e Entry) Tag(name string) string { return e.header.Tag(name) }

// Title names the game by its players, event and year, as far as they are known.
func (g *Game) Title() string {
	known := func(value string) string {
		if strings.Trim(value, "?-") == "" {
			return ""
		}
		return value
	}
	var parts []string
	if white, black := known(g.Tag("White")), known(g.Tag("Black")); white != "" || black != "" {
		parts = append(parts, cmp.Or(white, "?")+" – "+cmp.Or(black, "?"))
	}
	event := known(g.Tag("Event"))
	if event != "" {
		parts = append(parts, event)
	}
	if year, _, _ := strings.Cut(g.Tag("Date"), "."); known(year) != "" && !strings.Contains(event, year) {
		parts = append(parts, year)
	}
	return strings.Join(parts, ", ")
}

// clean makes text from a file one harmless line with single spaces.
func clean(text string) string { return strings.Join(strings.Fields(plain.Line(text)), " ") }
