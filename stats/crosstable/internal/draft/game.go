package draft

import "strings"

// Side is a player as one game names them.
type Side struct {
	Name, ID, Title string
	Rating          Rating
}

// Game is one line of a list of games.
type Game struct {
	Line         int
	Group        string // the event or section
	Round        int    // 0 if unknown
	White, Black Side
	Result       Result
	NoColours    bool // White is merely the player named first

	oddRound bool // something is written for the round, but no number
}

// Result is how a game ended.
type Result struct {
	Kind         Kind
	White, Black float64
}

var results = map[string]Result{
	"1-0": {Played, 1, 0}, "1": {Played, 1, 0}, "WHITE": {Played, 1, 0},
	"0-1": {Played, 0, 1}, "0": {Played, 0, 1}, "BLACK": {Played, 0, 1},
	"½-½": {Played, 0.5, 0.5}, "½": {Played, 0.5, 0.5}, "=": {Played, 0.5, 0.5},
	"=-=": {Played, 0.5, 0.5}, "DRAW": {Played, 0.5, 0.5},
	"½-0": {Played, 0.5, 0}, "0-½": {Played, 0, 0.5},
	"+--": {Forfeit, 1, 0}, "+-": {Forfeit, 1, 0}, "1F-0F": {Forfeit, 1, 0}, "1-0F": {Forfeit, 1, 0},
	"--+": {Forfeit, 0, 1}, "-+": {Forfeit, 0, 1}, "0F-1F": {Forfeit, 0, 1}, "0-1F": {Forfeit, 0, 1},
	"0-0": {Forfeit, 0, 0}, "---": {Forfeit, 0, 0}, "0F-0F": {Forfeit, 0, 0},
	"*": {Kind: Pending}, "": {Kind: Pending}, "?": {Kind: Pending}, "-": {Kind: Pending},
}

var resultSpellings = strings.NewReplacer(":", "-", "/", "-", "½0", "½", ".00", "", ",00", "", ".0", "", ",0", "")

// ParseResult reads a result such as "1-0", "½-½", "+/-" or White's score alone.
func ParseResult(s string) (Result, bool) {
	if result, ok := results[s]; ok {
		return result, true
	}
	result, ok := results[resultSpellings.Replace(normalCell(s))]
	return result, ok
}

// SetRound reads "3", "3.14" (a board follows) or "Round 3". Anything else leaves the round unknown.
func (g *Game) SetRound(s string) {
	number, _, _ := strings.Cut(strings.TrimLeft(s, "RrOoUuNnDd. "), ".")
	g.Round, _ = ParseNumber(number)
	g.oddRound = g.Round == 0 && strings.Trim(s, "?-0. ") != ""
}
