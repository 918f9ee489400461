package grid

import (
	"cmp"
	"regexp"
	"strings"
	"unicode"

	"chesslab/stats/crosstable/internal/draft"
)

// field is what a column holds.
type field uint8

const (
	number field = iota
	name
	firstName
	title
	id
	region
	rating
	postRating
	total
	firstTieBreak
	section
	round
	result
	white
	black
	whiteRating
	blackRating
	whiteID
	blackID
	fieldCount
)

// titles lists each field's column titles, best first, in lower case and without punctuation.
var titles = [fieldCount][]string{
	number: {
		"no", "#", "nr", "num", "number", "pair", "pairnum", "pairno", "pairnumber", "pairingnumber", "playerid",
		"rk", "rg", "rank", "place", "pos", "sno", "startno", "startingrank", "seed",
	},
	name:          {"name", "player", "playername", "fullname", "nameteam", "nombre", "nom", "lastname", "surname", "engine"},
	firstName:     {"firstname"},
	title:         {"title"},
	id:            {"id", "fideid", "uscfid", "memberid"},
	region:        {"fed", "federation", "state", "st", "region", "country", "land"},
	rating:        {"rating", "rtg", "rtng", "elo", "prerating", "pre", "rate", "rtgi", "eloi", "fiderating", "uscfrating", "rtgn", "elon"},
	postRating:    {"postrating", "post", "newrating"},
	total:         {"points", "pts", "total", "tot", "totalpoints", "score", "pkt", "punkte"},
	firstTieBreak: {"tb1", "wtg1"},
	section:       {"section", "event", "tournament"},
	round:         {"round", "rd", "rnd", "roundnumber"},
	result:        {"result", "res", "outcome", "whitescore", "score", "winner"},
	white:         {"white", "whiteplayer", "whitename", "playerwhite", "player1", "playera"},
	black:         {"black", "blackplayer", "blackname", "playerblack", "player2", "playerb"},
	whiteRating:   {"whiteelo", "whiterating", "whitertg", "elowhite", "ratingwhite", "rating1", "elo1"},
	blackRating:   {"blackelo", "blackrating", "blackrtg", "eloblack", "ratingblack", "rating2", "elo2"},
	whiteID:       {"whitefideid", "whiteid"},
	blackID:       {"blackfideid", "blackid"},
}

var roundTitle = regexp.MustCompile(`^(?:r|rd|rnd|round|runde|ronda|ronde)?(\d+)(?:rd|rnd|round)?$`)

// header says which column holds what.
type header struct {
	columns   [fieldCount]int // counted from 1; 0 if there is none
	rounds    []int           // the columns titled 1, 2, 3 and so on, counted from 0
	strays    int             // columns titled as rounds that repeat one or follow a gap
	noColours bool            // the players of a game are merely first and second
}

func key(title string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) || r == '#' {
			return unicode.ToLower(r)
		}
		return -1
	}, title)
}

// anchors are the titles of which every header has one.
var anchors = func() map[string]bool {
	set := map[string]bool{}
	for _, f := range []field{number, name, white} {
		for _, title := range titles[f] {
			set[title] = true
		}
	}
	return set
}()

// parseHeader reports whether the cells are the titles of a table of games or of players.
func parseHeader(cells []string) (header, bool) {
	keys := make([]string, len(cells))
	anchored := false
	for i, cell := range cells {
		keys[i] = key(cell)
		anchored = anchored || anchors[keys[i]]
	}
	var h header
	if !anchored {
		return h, false
	}
	position, byRound := map[string]int{}, map[int]int{} // columns, counted from 1
	for i, key := range keys {
		if m := roundTitle.FindStringSubmatch(key); m != nil {
			if n, ok := draft.ParseNumber(m[1]); ok && n <= len(keys) {
				byRound[n] = cmp.Or(byRound[n], i+1)
				h.strays++
			}
		} else if position[key] == 0 {
			position[key] = i + 1
		}
	}
	for byRound[len(h.rounds)+1] > 0 {
		h.rounds = append(h.rounds, byRound[len(h.rounds)+1]-1)
		h.strays--
	}
	for f, candidates := range titles {
		for _, candidate := range candidates {
			if h.columns[f] = position[candidate]; h.columns[f] > 0 {
				break
			}
		}
	}
	if h.listsGames() {
		h.noColours = !strings.Contains(keys[h.columns[white]-1], "white")
		return h, true
	}
	// A player called "Player" in row 1 is no header: there the "1" comes first.
	return h, len(h.rounds) > 0 && keys[0] != "1" && (h.has(number) || h.has(name))
}

func (h header) has(f field) bool { return h.columns[f] > 0 }

func (h header) listsGames() bool { return h.has(white) && h.has(black) && h.has(result) }

// get returns a row's cell for a field, or "".
func (h header) get(row Row, f field) string { return row.cell(h.columns[f] - 1) }
