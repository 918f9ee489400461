package crosstable

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"chesslab/stats/crosstable/internal/draft"
)

// fold drops case and accents.
func fold(s string) string {
	return strings.Map(func(r rune) rune {
		if unicode.Is(unicode.Mn, r) {
			return -1
		}
		return unicode.ToLower(r)
	}, norm.NFD.String(s))
}

// splitName returns the folded words of a name, in their order.
func splitName(name string) []string {
	return strings.FieldsFunc(fold(name), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
}

// nameWords is the same for "Ada Quill" and "QUILL, Ada".
func nameWords(name string) []string {
	words := splitName(name)
	slices.Sort(words)
	return words
}

// warnOfLookalikes names the players who may be one person; it never joins them.
// Where the file tells players apart by name alone, a typo or an initial is enough
// to split one, so near misses count too if the two never played at the same time.
func warnOfLookalikes(event *draft.Event, s *Section, byName bool) {
	holders := make(map[string]int, len(s.Players)*(2+16*int(b2f(byName)))) // the first player under each key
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
			claim("="+strings.Join(nameWords(p.Name), " "), "they have the same name", true)
		}
		if byName {
			for _, key := range nearKeys(p.Name) {
				claim(key, "their names are alike and they never play in the same round", false)
			}
		}
		if other >= 0 {
			event.Warnf(p.Line, "%q and %q (line %d) may be one person: %s; they were kept apart",
				p.Label(), s.Players[other].Label(), s.Players[other].Line, reason)
		}
	}
}

// nearKeys returns keys that two names share if they differ by one letter, or
// only in how much of the given names they spell out.
func nearKeys(name string) []string {
	const shortest, longest = 6, 60
	words := splitName(name)
	letters := strings.Join(words, "")
	if n := utf8.RuneCountInString(letters); n < shortest || n > longest || strings.ContainsFunc(letters, unicode.IsDigit) {
		return nil
	}
	keys := append(make([]string, 0, len(letters)+2), letters)
	for at, letter := range letters {
		keys = append(keys, letters[:at]+letters[at+utf8.RuneLen(letter):])
	}
	if len(words) > 1 {
		surname, given := words[len(words)-1], words[0]
		if strings.Contains(name, ",") {
			surname, given = words[0], words[1]
		}
		keys = append(keys, surname+","+string([]rune(given)[0]))
	}
	return keys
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
