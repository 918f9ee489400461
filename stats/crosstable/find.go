package crosstable

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"chesslab/engine/plain"
	"chesslab/stats/crosstable/internal/names"
)

// FindSection returns the section with a name, or at a position counted from 1.
func (t *Tournament) FindSection(query string) (*Section, error) {
	var known []string
	for i, s := range t.Sections {
		if s.Name != "" && plain.Fold(s.Name) == plain.Fold(query) {
			return s, nil
		}
		known = append(known, strings.TrimSpace(fmt.Sprint(i+1, " ", s.Name)))
	}
	if n, err := strconv.Atoi(query); err == nil && n >= 1 && n <= len(t.Sections) {
		return t.Sections[n-1], nil
	}
	return nil, fmt.Errorf("%s has no section %q; it has %s", t.Source, query, listSome(known))
}

// A Seat is a player's row in one section. A member of a season has one for each event played.
type Seat struct {
	Section *Section
	Player  int // an index into its Players
}

func (s Seat) player() *Player { return &s.Section.Players[s.Player] }

// FindPlayer returns the one person that a query names: one seat, or in a season one for each
// of their events. The query is a whole name, a number, an ID, or words of a name in any
// order; case and accents do not matter. "Reserve:3" looks in one section only.
func (t *Tournament) FindPlayer(query string) ([]Seat, error) {
	sections, wanted := t.Sections, strings.TrimSpace(query)
	if prefix, rest, found := strings.Cut(wanted, ":"); found {
		if s, err := t.FindSection(prefix); err == nil {
			sections, wanted = []*Section{s}, strings.TrimSpace(rest)
		}
	}
	words, key := names.Words(wanted), names.Key(wanted)
	for _, matches := range []func(*Player) bool{
		func(p *Player) bool { return p.Name == wanted },
		func(p *Player) bool { return strconv.Itoa(p.Number) == strings.TrimPrefix(wanted, "#") },
		func(p *Player) bool { return p.ID == wanted },
		func(p *Player) bool { return names.Key(p.Name) == key },
		func(p *Player) bool {
			name := plain.Fold(p.Name)
			return !slices.ContainsFunc(words, func(word string) bool { return !strings.Contains(name, word) })
		},
	} {
		var seats []Seat
		for _, s := range sections {
			for i := range s.Players {
				if len(words) > 0 && matches(&s.Players[i]) {
					seats = append(seats, Seat{s, i})
				}
			}
		}
		if len(seats) > 0 {
			return t.onePerson(query, seats, len(sections) > 1)
		}
	}
	return nil, fmt.Errorf("%s has no player %q", t.Source, query)
}

func (t *Tournament) onePerson(query string, seats []Seat, everywhere bool) ([]Seat, error) {
	if t.Season && everywhere {
		// A member of a season is matched once, by one of their seats.
		members := map[Seat]int{}
		for i, member := range t.Members {
			for _, seat := range member.Seats {
				members[seat] = i
			}
		}
		slices.SortStableFunc(seats, func(a, b Seat) int { return members[a] - members[b] })
		if seats = slices.CompactFunc(seats, func(a, b Seat) bool { return members[a] == members[b] }); len(seats) == 1 {
			return t.Members[members[seats[0]]].Seats, nil
		}
	}
	if len(seats) == 1 {
		return seats, nil
	}
	var found []string
	for _, seat := range seats {
		found = append(found, fmt.Sprintf("%s (%s)", seat.player().Label(), t.address(seat.Section, seat.player())))
	}
	return nil, fmt.Errorf("%q could be %s", query, listSome(found))
}

// address returns the shortest query that finds the player.
func (t *Tournament) address(s *Section, p *Player) string {
	if len(t.Sections) == 1 {
		return strconv.Itoa(p.Number)
	}
	return fmt.Sprintf("%d:%d", slices.Index(t.Sections, s)+1, p.Number)
}

func listSome(items []string) string {
	const most = 6
	if len(items) == 0 {
		return "none"
	}
	if len(items) > most {
		return fmt.Sprintf("%s and %d more", strings.Join(items[:most], "; "), len(items)-most)
	}
	return strings.Join(items, "; ")
}
