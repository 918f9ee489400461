package crosstable

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// FindSection returns the section with a name, or at a position counted from 1.
func (t *Tournament) FindSection(query string) (*Section, error) {
	var names []string
	for i, s := range t.Sections {
		if s.Name != "" && fold(s.Name) == fold(query) {
			return s, nil
		}
		names = append(names, strings.TrimSpace(fmt.Sprint(i+1, " ", s.Name)))
	}
	if n, err := strconv.Atoi(query); err == nil && n >= 1 && n <= len(t.Sections) {
		return t.Sections[n-1], nil
	}
	return nil, fmt.Errorf("%s has no section %q; it has %s", t.Source, query, listSome(names))
}

// FindPlayer returns the one player that a query names, as a section and an index
// into it. The query is a whole name, a number, an ID, or words of a name in any
// order; case and accents do not matter. "Reserve:3" looks in one section only.
func (t *Tournament) FindPlayer(query string) (*Section, int, error) {
	sections, wanted := t.Sections, strings.TrimSpace(query)
	if prefix, rest, found := strings.Cut(wanted, ":"); found {
		if s, err := t.FindSection(prefix); err == nil {
			sections, wanted = []*Section{s}, strings.TrimSpace(rest)
		}
	}
	words := nameWords(wanted)
	for _, matches := range []func(*Player) bool{
		func(p *Player) bool { return p.Name == wanted },
		func(p *Player) bool { return strconv.Itoa(p.Number) == strings.TrimPrefix(wanted, "#") },
		func(p *Player) bool { return p.ID == wanted },
		func(p *Player) bool { return slices.Equal(nameWords(p.Name), words) },
		func(p *Player) bool {
			name := fold(p.Name)
			return !slices.ContainsFunc(words, func(word string) bool { return !strings.Contains(name, word) })
		},
	} {
		var section *Section
		var player int
		var found []string
		for _, s := range sections {
			for i := range s.Players {
				if p := &s.Players[i]; len(words) > 0 && matches(p) {
					section, player, found = s, i, append(found, fmt.Sprintf("%s (%s)", p.Label(), t.address(s, p)))
				}
			}
		}
		if len(found) == 1 {
			return section, player, nil
		} else if len(found) > 1 {
			return nil, 0, fmt.Errorf("%q could be %s", query, listSome(found))
		}
	}
	return nil, 0, fmt.Errorf("%s has no player %q", t.Source, query)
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
	if len(items) > most {
		return fmt.Sprintf("%s and %d more", strings.Join(items[:most], "; "), len(items)-most)
	}
	return strings.Join(items, "; ")
}
