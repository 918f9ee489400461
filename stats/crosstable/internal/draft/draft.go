// Package draft holds a tournament as its file states it, before any check, and
// the small grammars that the readers of several formats share.
package draft

import (
	"errors"
	"fmt"
	"time"
)

// The limits of one file.
const (
	MaxPlayers = 50_000
	MaxGames   = 1_000_000
	MaxRounds  = 200 // of a table; a list of games with more is read without its rounds
)

// ErrOtherFormat is a reader's answer to a file that is not in its format.
var ErrOtherFormat = errors.New("another format")

// The errors for a file past a limit.
var (
	ErrTooManyPlayers = fmt.Errorf("too many players: the limit is %d", MaxPlayers)
	ErrTooManyGames   = fmt.Errorf("too many games: the limit is %d", MaxGames)
	ErrTooManyRounds  = fmt.Errorf("too many rounds: the limit is %d", MaxRounds)
)

// maxMatrixRow bounds the results in one row of an all-play-all table, which has no rounds to count.
const maxMatrixRow = 4 * MaxRounds

// maxProblems bounds the list that a hopeless file can produce.
const maxProblems = 1000

// Event is all that one file says.
type Event struct {
	Name     string
	Format   string
	Date     time.Time
	USChess  bool // the ratings are those of US Chess
	Sections []*Section
	Problems []Problem
	Unlisted int // problems past maxProblems

	players, entries int
}

// Problem is something wrong on one line, or in the whole file if Line is 0.
type Problem struct {
	Line int
	Text string
}

// Warnf records a problem.
func (e *Event) Warnf(line int, format string, args ...any) {
	if len(e.Problems) >= maxProblems {
		e.Unlisted++
		return
	}
	e.Problems = append(e.Problems, Problem{line, fmt.Sprintf(format, args...)})
}

// NewSection starts a section and returns it.
func (e *Event) NewSection(name string) *Section {
	section := &Section{Name: name}
	e.Sections = append(e.Sections, section)
	return section
}

// Add appends a row to one of the event's sections, unless that passes a limit.
func (e *Event) Add(section *Section, row Row) error {
	e.players++
	e.entries += len(row.Entries)
	var err error
	switch last := len(row.Entries) - 1; {
	case e.players > MaxPlayers:
		err = ErrTooManyPlayers
	case e.entries > 2*MaxGames:
		err = ErrTooManyGames
	case last >= 0 && row.Entries[last].Round > MaxRounds, last >= maxMatrixRow && !section.FromGames:
		err = ErrTooManyRounds
	default:
		section.Rows = append(section.Rows, row)
		return nil
	}
	return fmt.Errorf("line %d: %w", row.Line, err)
}

// Empty reports whether no player has been added.
func (e *Event) Empty() bool { return e.players == 0 }

// Section is a group of players who are paired with each other.
type Section struct {
	Name       string
	Rows       []Row
	Scoring    Scoring // zero unless the file declares it
	RoundRobin bool    // the file says so
	Swiss      bool    // the file says so
	DualRated  bool
	Unordered  bool // an entry's Round is not a round of play
	FromGames  bool // made from a list of games, so the rows mirror and only names identify players
}

// Scoring is the points for each result.
type Scoring struct{ Win, Draw, Loss float64 }

// Standard is the usual scoring.
var Standard = Scoring{Win: 1, Draw: 0.5}

// Points returns what the scoring awards for an entry.
func (s Scoring) Points(e Entry) float64 {
	switch {
	case e.Score == 1:
		return s.Win
	case e.Score == 0.5:
		return s.Draw
	case e.Kind == Played:
		return s.Loss
	}
	return 0
}

// Row is one player.
type Row struct {
	Line                    int
	Number                  int
	Name, ID, Title, Region string
	Before, After           Rating
	QuickBefore, QuickAfter Rating
	Total                   float64
	HasTotal                bool
	Entries                 []Entry // in order of Round
}

// Rating is a published rating; the zero value is none.
type Rating struct {
	Value float64
	Games int // behind a provisional rating; 0 if established
}

// Entry is one cell of a row.
type Entry struct {
	Round    int
	Opponent int     // a Row's Number, or 0
	Score    float64 // 1, ½ or 0
	Points   float64 // set by the reader only if the section declares its scoring
	Kind     Kind
	Colour   Colour
	Unrated  bool // a game that changes no rating
	Lopsided bool // the two results need not add up to one
}

// Kind says what happened in a round.
type Kind uint8

// The kinds; package crosstable describes them.
const (
	Bye Kind = iota
	Played
	Forfeit
	Pending
	Disputed
)

// Colour is the side that a player had.
type Colour int8

// The colours. Negating one gives the opponent's.
const (
	NoColour Colour = 0
	White    Colour = 1
	Black    Colour = -1
)
