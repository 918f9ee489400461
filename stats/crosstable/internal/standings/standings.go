// Package standings reads the JSON standings of US Chess's ratings service. It
// follows the service's schema; no real response was at hand to check it against.
package standings

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"chesslab/stats/crosstable/internal/draft"
	"chesslab/stats/internal/sheet"
)

type item struct {
	Ordinal, MemberID, Score      scalar
	FirstName, LastName, StateRep scalar
	Ratings                       []ratingRecord
	RoundOutcomes                 []outcome
}

type ratingRecord struct {
	RatingSystem, PreRating, PostRating, PostProvisionalGameCount scalar
	PreRatingDecimal, PostRatingDecimal                           scalar
}

type outcome struct {
	RoundNumber, Outcome, Color, OpponentOrdinal scalar
}

// scalar is the text of a value, whether or not it is in quotes.
type scalar struct{ text string }

// UnmarshalJSON implements [json.Unmarshaler].
func (s *scalar) UnmarshalJSON(data []byte) error {
	if data[0] == '"' || data[0] == 'n' {
		return json.Unmarshal(data, &s.text)
	}
	s.text = string(data)
	return nil
}

// number returns a positive whole number, or 0.
func (s scalar) number() int {
	n, _ := sheet.ParseNumber(s.text)
	return n
}

// outcomes gives the crosstable letter for each of the service's words.
var outcomes = map[string]string{
	"win": "W", "draw": "D", "loss": "L", "winasym": "N", "drawasym": "R", "lossasym": "S",
	"winforfeit": "X", "drawforfeit": "Z", "forfeit": "F", "byefull": "B", "byehalf": "H", "unpaired": "U",
	"notreported": "A", "reportnoresult": "A",
}

type reader struct {
	text    string
	decoder *json.Decoder
	event   *draft.Event
	section *draft.Section
	counted int // the offset up to which lines have been counted
	line    int
}

// Read parses a page of standings, several pages one after another, or a bare
// list of items. A section starts wherever the ordinals start again.
func Read(text string) (*draft.Event, error) {
	if start := strings.TrimSpace(text); start == "" || start[0] != '{' && start[0] != '[' ||
		!strings.Contains(text, `"roundOutcomes"`) {
		return nil, draft.ErrOtherFormat
	}
	r := reader{
		text: text, decoder: json.NewDecoder(strings.NewReader(text)), line: 1,
		event: &draft.Event{
			Format: "US Chess standings JSON", USChess: true,
			HowToGetRest: "save the other pages too, and join them in order into one file",
		},
	}
	for r.decoder.More() {
		if err := r.readPage(); err != nil {
			if errors.Is(err, io.EOF) {
				err = io.ErrUnexpectedEOF
			}
			if errors.Is(err, draft.ErrTooManyPlayers) || errors.Is(err, draft.ErrTooManyGames) {
				return nil, err
			}
			return nil, fmt.Errorf("line %d: not valid standings JSON: %w", r.nextLine(), err)
		}
	}
	return r.event, nil
}

// nextLine returns the line on which the next value starts.
func (r *reader) nextLine() int {
	at := max(r.counted, int(r.decoder.InputOffset()))
	at = len(r.text) - len(strings.TrimLeft(r.text[at:], ", \t\n"))
	r.line += strings.Count(r.text[r.counted:at], "\n")
	r.counted = at
	return r.line
}

func (r *reader) readPage() error {
	open, err := r.decoder.Token()
	if err != nil {
		return err
	}
	if open == json.Delim('[') {
		return r.readItems()
	}
	goesOn := false
	for r.decoder.More() {
		key, err := r.decoder.Token()
		if err != nil {
			return err
		}
		if key != "items" {
			var value json.RawMessage
			err = r.decoder.Decode(&value)
			goesOn = goesOn || key == "hasNextPage" && string(value) == "true"
		} else if open, err = r.decoder.Token(); open == json.Delim('[') {
			err = r.readItems()
		}
		if err != nil {
			return err
		}
	}
	if r.section != nil {
		r.section.Partial = goesOn // until a later page says otherwise
	}
	_, err = r.decoder.Token()
	return err
}

func (r *reader) readItems() error {
	for r.decoder.More() {
		line := r.nextLine()
		var player item
		var mistyped *json.UnmarshalTypeError
		if err := r.decoder.Decode(&player); errors.As(err, &mistyped) {
			r.event.Warnf(line, "%s is of the wrong type (%s); it was left out", cmp.Or(mistyped.Field, "an item"), mistyped.Value)
		} else if err != nil {
			return err
		}
		if player.Ordinal.number() < 1 {
			r.event.Warnf(line, "an item without an ordinal was left out")
			continue
		}
		if r.section == nil || player.Ordinal.number() == 1 {
			r.section = r.event.NewSection("")
		}
		if err := r.event.Add(r.section, r.row(line, player)); err != nil {
			return err
		}
	}
	_, err := r.decoder.Token()
	return err
}

func (r *reader) row(line int, player item) draft.Row {
	row := draft.Row{
		Line: line, Number: player.Ordinal.number(), Name: sheet.Tidy(player.FirstName.text + " " + player.LastName.text),
		ID: player.MemberID.text, Region: player.StateRep.text,
	}
	r.event.SetTotal(&row, player.Score.text)
	slices.SortStableFunc(player.RoundOutcomes, func(a, b outcome) int { return a.RoundNumber.number() - b.RoundNumber.number() })
	played := 0
	for _, o := range player.RoundOutcomes {
		round := o.RoundNumber.number()
		if round < 1 || round > draft.MaxRounds {
			r.event.Warnf(line, "a result in round %q was left out: rounds run from 1 to %d", sheet.Excerpt(o.RoundNumber.text), draft.MaxRounds)
			continue
		}
		if last := len(row.Entries) - 1; last >= 0 && row.Entries[last].Round == round {
			r.event.Warnf(line, "a second result in round %d was left out", round)
			continue
		}
		entry := r.event.Cell(line, round, cmp.Or(outcomes[strings.ToLower(o.Outcome.text)], o.Outcome.text), draft.Notation{})
		entry.Colour = sheet.Colours{}.Parse(o.Color.text)
		if entry.Kind != draft.Bye {
			entry.Opponent = o.OpponentOrdinal.number()
		}
		if entry.Kind == draft.Played {
			played++
		}
		row.Entries = append(row.Entries, entry)
	}
	main := max(0, slices.IndexFunc(player.Ratings, func(record ratingRecord) bool {
		return strings.HasSuffix(record.RatingSystem.text, "R")
	}))
	for i, record := range player.Ratings {
		if i == main {
			row.Before, row.After = r.ratings(line, record, played)
		} else {
			row.QuickBefore, row.QuickAfter = r.ratings(line, record, played)
			r.section.DualRated = true
		}
	}
	return row
}

// ratings works back from the count of games after the event, the only one given.
func (r *reader) ratings(line int, record ratingRecord, played int) (before, after sheet.Rating) {
	before = cmp.Or(r.event.Rating(line, record.PreRatingDecimal.text), r.event.Rating(line, record.PreRating.text))
	after = cmp.Or(r.event.Rating(line, record.PostRatingDecimal.text), r.event.Rating(line, record.PostRating.text))
	if games := record.PostProvisionalGameCount.number(); games > played && before.Value > 0 {
		before.Provisional, before.Games = true, games-played
	}
	return before, after
}
