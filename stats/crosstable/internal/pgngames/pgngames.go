// Package pgngames reads a tournament from the tags of its games in PGN.
package pgngames

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"regexp"
	"strings"

	"chesslab/engine/pgn"
	"chesslab/stats/crosstable/internal/draft"
)

var signature = regexp.MustCompile(`(?i)(?:^|[\r\n\]]|\x{feff})[ \t]*\[\s*(?:Event|White|Black|Result)\s+"`)

// Recognise reports whether the start of a file looks like PGN.
func Recognise(head []byte) bool { return signature.Match(head) }

// Read parses games as a stream, so that files with moves may be of any size.
func Read(r io.Reader) (*draft.Event, error) {
	event := &draft.Event{Format: "PGN"}
	ledger := draft.NewLedger(event)
	group, lastDate := "", ""
	for game, err := range pgn.Games(r) {
		if err != nil {
			return nil, fmt.Errorf("read the games: %w", err)
		}
		if errors.Is(game.Err, pgn.ErrStrayText) {
			if group != "" {
				event.Warnf(game.Line, "text that is not PGN was left out")
			}
			continue
		}
		if game.Err != nil {
			event.Warnf(game.ErrLine, "%v", game.Err)
		}
		if game.Unfinished {
			event.Warnf(game.Line, "the last game has no end, so the file may be cut off")
		}
		record := draft.Game{
			Line: game.Line, Result: result(event, game),
			White: side(event, game, "White"), Black: side(event, game, "Black"),
		}
		record.SetRound(game.Tag("Round"))
		group = cmp.Or(groupOf(game, record), group)
		record.Group = group
		if err := ledger.Add(record); err != nil {
			return nil, err
		}
		if text := cmp.Or(game.Tag("Date"), game.Tag("UTCDate")); text != lastDate {
			if date := draft.ParseDate(text); date.After(event.Date) {
				event.Date = date
			}
			lastDate = text
		}
	}
	return event, ledger.Close()
}

// groupOf returns the event and section of a game, or "" if it names none.
func groupOf(game *pgn.Game, record draft.Game) string {
	name := game.Tag("Event")
	// Lichess studies call each game an event, after its players.
	if name == "?" || strings.Contains(name, record.White.Name+" - "+record.Black.Name) {
		name = game.Tag("BroadcastName")
	}
	return draft.Tidy(name + " " + game.Tag("Section"))
}

func side(event *draft.Event, game *pgn.Game, colour string) draft.Side {
	return draft.Side{
		Name:   game.Tag(colour),
		ID:     game.Tag(colour + "FideId"),
		Title:  strings.Trim(game.Tag(colour+"Title"), "-?"),
		Rating: event.Rating(game.Line, game.Tag(colour+"Elo")),
	}
}

func result(event *draft.Event, game *pgn.Game) draft.Result {
	tag := game.Tag("Result")
	tagged, ok := draft.ParseResult(tag)
	marked, _ := draft.ParseResult(string(game.Marker))
	switch {
	case !ok:
		event.Warnf(game.Line, "%q is not a result", draft.Excerpt(tag))
		tagged = marked
	case tagged.Kind == draft.Pending:
		tagged = marked
	case marked.Kind == draft.Played && tagged.Kind == draft.Played && marked != tagged:
		event.Warnf(game.Line, "the Result tag says %s but the moves end in %s; the tag was used", tag, game.Marker)
	}
	switch strings.ToLower(game.Tag("Termination")) {
	case "forfeit", "unplayed", "default", "walkover":
		if tagged.Kind == draft.Played && len(game.Moves) < 2 {
			tagged.Kind = draft.Forfeit
		}
	}
	return tagged
}
