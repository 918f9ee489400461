package crosstable

import (
	"slices"

	"chesslab/stats/crosstable/internal/draft"
	"chesslab/stats/crosstable/internal/names"
)

// warnOfLookalikes names the players who may be one person; it never joins them.
// Where the file tells players apart by name alone, a typo or an initial is enough
// to split one, so near misses count too if the two never played at the same time.
func (c *checker) warnOfLookalikes(s *Section) {
	byName := c.stated.FromGames
	holders := make(map[string]int, len(s.Players)*(2+24*int(oneIf(byName)))) // the first player under each key
	for i := range s.Players {
		p := &s.Players[i]
		other, reason := -1, ""
		claim := func(key, why string, sure bool) {
			first, taken := holders[key]
			if !taken {
				holders[key] = i
			} else if other < 0 && first != i && (sure || s.mayBeOne(first, i)) {
				other, reason = first, why
			}
		}
		if p.ID != "" {
			claim("#"+p.ID, "they have the same ID", true)
		}
		if p.Name != "" {
			claim("="+names.Key(p.Name), "they have the same name", true)
		}
		if byName {
			for _, key := range names.NearKeys(p.Name) {
				claim(key, "their names are alike and they never play in the same round", false)
			}
		}
		if other >= 0 && !listsPair(c.tournament.Reading.Apart, p.Name, s.Players[other].Name) {
			c.warnOfPair(p, &s.Players[other], reason)
		}
	}
}

func (c *checker) warnOfPair(p, other *Player, reason string) {
	const warning = "%q and %q (line %d) may be one person: %s; they were kept apart"
	if !c.stated.FromGames {
		c.event.Listf(p.line, warning, p.Label(), other.Label(), other.line, reason)
		return
	}
	pair := Pair{First: p.Name, Second: other.Name}
	if len(p.Games) > len(other.Games) { // the commoner spelling is likelier to be right
		pair = Pair{First: other.Name, Second: p.Name}
	}
	c.event.Listf(p.line, warning+", and --merge %q joins them", p.Label(), other.Label(), other.line, reason, pair.First+"="+pair.Second)
	c.tournament.Choices.Doubts = append(c.tournament.Choices.Doubts, Doubt{Pair: pair, Reason: reason})
}

// mayBeOne reports whether nothing in the file shows two players to be different people.
func (s *Section) mayBeOne(a, b int) bool {
	first, second := &s.Players[a], &s.Players[b]
	if first.ID != "" && second.ID != "" && first.ID != second.ID {
		return false
	}
	var busy [draft.MaxRounds + 1]bool
	for _, g := range first.Games[:min(len(first.Games), 4*draft.MaxRounds)] {
		busy[g.Round] = g.Round > 0
	}
	return !slices.ContainsFunc(second.Games, func(g Game) bool { return g.Opponent == a || busy[g.Round] })
}
