package crosstable

import (
	"cmp"
	"fmt"
	"math"
	"path/filepath"
	"slices"
	"strconv"
	"time"

	"chesslab/stats/crosstable/internal/draft"
	"chesslab/stats/crosstable/internal/joint"
	"chesslab/stats/elo"
	"chesslab/stats/internal/sheet"
)

// Tournament is what one file holds, or a season of several. Its text is free of terminal escapes.
type Tournament struct {
	Name     string
	Source   string // the file or URL, as a message should show it
	Format   string // for people, such as "FIDE TRF"
	Sections []*Section
	Problems []Problem // in order of line
	Season   bool      // the sections are events that share players
	Members  []Member  // of a season

	Ratings string  // which of the file's sets of ratings was read, if it names them
	Reading Reading // how it was read
	Choices Choices // and how else it could be

	sources     []source
	folder      string // that they are all of, if any
	tookRatings bool   // those that the reading names
}

// Problem is something in a file that could not be read or does not add up.
type Problem struct {
	File    string // in a season of several files; otherwise ""
	Line    int    // 0 if it concerns the whole file
	Message string
}

func (p Problem) String() string {
	text := p.Message
	if p.Line > 0 {
		text = fmt.Sprintf("line %d: %s", p.Line, text)
	}
	if p.File != "" {
		text = p.File + ": " + text
	}
	return text
}

// RatingSystem is the body whose rules turn results into new ratings.
type RatingSystem string

// The rating systems.
const (
	FIDE    RatingSystem = "fide"
	USChess RatingSystem = "uschess"
)

// Section is a group of players who are paired with each other.
type Section struct {
	Name        string
	Start, Date time.Time    // of the first day and the last; zero if unknown
	system      RatingSystem // as the file's format suggests
	Scoring     Scoring
	Rounds      int // 0 if the file does not give the order of the games
	RoundRobin  bool
	dualRated   bool // by US Chess, as regular and quick
	Players     []Player

	Ranked        bool       // the file gives everyone's final place
	TieBreaks     []TieBreak // the event's own, as far as they are known; nil if the file has none
	OtherTieBreak string     // the first of them that is not known
}

// Scoring is the points that an event awards for each result.
type Scoring struct{ Win, Draw, Loss float64 }

var standardScoring = Scoring(draft.Standard)

// Standard reports whether it is 1, ½ and 0.
func (s Scoring) Standard() bool { return s == standardScoring }

// Player is one entrant of a section.
type Player struct {
	Number                  int // the pair number or starting rank
	Name, ID, Title, Region string
	Club, Category          string
	Sex                     string // "f", "m" or ""
	Born, age               int    // the year of birth, or else the age; 0 if unknown
	StatedRank              int    // the file's final place; 0 if it has none
	line                    int    // where the file first gives the player

	Rating, PostRating           elo.Rating // 0 if none is published
	QuickRating, QuickPostRating elo.Rating // the second pair of a dual-rated event
	Provisional                  bool
	ProvisionalOn                int // games behind a provisional Rating; 0 if that is not known

	Points     float64 // in the event's scoring, with byes, forfeits and Adjustment
	Adjustment float64 // a penalty or a bonus
	// Games is in order of rounds. It has none for a round that the file leaves
	// out, and several for a round of more than one game.
	Games []Game
}

// Rated reports whether the player had a rating before the event.
func (p *Player) Rated() bool { return p.Rating > 0 }

// Label returns the name, or the number where the file gives no name.
func (p *Player) Label() string {
	if p.Name == "" {
		return "No. " + strconv.Itoa(p.Number)
	}
	return p.Name
}

func (p *Player) disputed() bool {
	return slices.ContainsFunc(p.Games, func(g Game) bool { return g.Kind == Disputed })
}

// Game is one round of one player, whether or not any chess was played in it.
type Game struct {
	Round    int     // 0 if the section has no Rounds
	Opponent int     // an index into the section's Players, or NoOpponent
	Score    float64 // 1, ½ or 0
	Points   float64 // in the event's scoring
	Kind     Kind
	Colour   Colour
	Unrated  bool // it ended before each side had moved, and says nothing of strength
	Unknown  bool // it was played, but the file has no result; it is unrated, and scored as a draw
}

// NoOpponent is the Opponent of a bye, or of a result whose opponent is not known.
const NoOpponent = -1

// Kind says what happened in a round.
type Kind uint8

// The kinds of round. Only Played counts as a game.
const (
	Bye      = Kind(draft.Bye)      // not paired, for a point, half a point or none
	Played   = Kind(draft.Played)   // the opponent's row has the same game
	Forfeit  = Kind(draft.Forfeit)  // paired, and decided without play
	Pending  = Kind(draft.Pending)  // paired, with no result yet
	Disputed = Kind(draft.Disputed) // unreadable, or at odds with the opponent's row; its points stand
)

func (k Kind) String() string {
	return [...]string{Bye: "bye", Played: "played", Forfeit: "forfeit", Pending: "pending", Disputed: "disputed"}[k]
}

// Colour is the side that a player had.
type Colour int8

// The colours.
const (
	NoColour = Colour(sheet.NoColour)
	White    = Colour(sheet.White)
	Black    = Colour(sheet.Black)
)

// String returns "white", "black" or "".
func (c Colour) String() string { return [...]string{"black", "", "white"}[c-Black] }

// counts reports whether the game is evidence of the players' strength.
func (g Game) counts() bool { return g.Kind == Played && !g.Unrated }

// unreadable reports whether nothing at all is known of the round.
func (g Game) unreadable() bool {
	return g.Kind == Disputed && g.Opponent == NoOpponent && g.Score == 0
}

// Notation writes a game as a crosstable does: W39, D12 or L4 for a game, X, Z or
// F for a forfeit won, drawn or lost, and B, H or U for a bye of a point, half a
// point or none. A pairing with no result is v7, and a disputed result ends in "?".
func (s *Section) Notation(g Game) string {
	letters := [...]string{Bye: "UHB", Played: "LDW", Forfeit: "FZX", Pending: "vvv", Disputed: "LDW"}[g.Kind]
	text := string(letters[int(2*g.Score)])
	if g.Unknown {
		text = "v"
	}
	if g.Opponent != NoOpponent {
		text += strconv.Itoa(s.Players[g.Opponent].Number)
	} else if g.unreadable() {
		text = ""
	}
	if g.Kind == Disputed {
		text += "?"
	}
	return text
}

// record is a player's games against rated opponents.
type record struct {
	opponents []elo.Rating // one a game
	score     float64
}

// record returns the games of the player at an index. Byes and forfeits are not games.
func (s *Section) record(player int) record {
	games := s.Players[player].Games
	r := record{opponents: make([]elo.Rating, 0, len(games))}
	for _, g := range games {
		if g.counts() && s.Players[g.Opponent].Rated() {
			r.opponents = append(r.opponents, s.Players[g.Opponent].Rating)
			r.score += g.Score
		}
	}
	return r
}

// Expected returns the player's expected score in one of their games, or NaN
// unless it was played between two rated players.
func (s *Section) Expected(player int, g Game) float64 {
	if !g.counts() || !s.Players[player].Rated() || !s.Players[g.Opponent].Rated() {
		return none
	}
	return elo.Expected(s.Players[player].Rating, s.Players[g.Opponent].Rating)
}

// tallyDraws adds the games between rated players, and returns how many games were played in all.
func (s *Section) tallyDraws(draws *joint.DrawTally) (games int) {
	for player, g := range s.playedGames {
		games++
		if expected := s.Expected(player, g); !math.IsNaN(expected) {
			draws.Add(expected, 1, oneIf(g.Score == 0.5))
		}
	}
	return games
}

// playedGames yields each game that counts once, from the side of the earlier row.
func (s *Section) playedGames(yield func(player int, g Game) bool) {
	for i := range s.Players {
		for _, g := range s.Players[i].Games {
			if g.counts() && i < g.Opponent && !yield(i, g) {
				return
			}
		}
	}
}

// SectionName returns a section's name, or its position if the file gives none.
func (t *Tournament) SectionName(s *Section) string {
	if s.Name != "" {
		return s.Name
	}
	return fmt.Sprint("Section ", slices.Index(t.Sections, s)+1)
}

// Title names the event, or failing that its file, and one of its sections.
func (t *Tournament) Title(s *Section) string {
	if t.Season {
		return t.SectionName(s)
	}
	title := cmp.Or(t.Name, filepath.Base(t.Source))
	if s.Name != "" || len(t.Sections) > 1 {
		title += ": " + t.SectionName(s)
	}
	return title
}
