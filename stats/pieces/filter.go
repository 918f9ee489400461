package pieces

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"chesslab/engine/board"
)

// A Filter says which games are used. Games without a result or without both
// ratings never are.
type Filter struct {
	MinElo int // of both players
	// MinGames is how many earlier games both players must have in the data.
	MinGames int
	MinPlies int
	// DropDraws leaves draws out. Otherwise they count as half a win.
	DropDraws bool
	// Quiet leaves out a snapshot if either of the next two plies is a capture.
	Quiet bool
	// Speeds lists the time controls to use. Empty means all.
	Speeds []Speed
	// Terminations lists the endings to use. Empty means Normal and TimeForfeit.
	Terminations []Termination
}

// PublishedFilter returns the filter of the original study.
func PublishedFilter() Filter { return Filter{MinElo: 1500, MinGames: 50, MinPlies: 10} }

// Validate reports a value that is out of range or unknown.
func (f Filter) Validate() error {
	within := func(what string, value, limit int) error {
		if value < 0 || value > limit {
			return fmt.Errorf("the minimum %s must be from 0 to %d, not %d", what, limit, value)
		}
		return nil
	}
	return cmp.Or(
		within("rating", f.MinElo, maxRating),
		within("number of earlier games", f.MinGames, maxEarlier),
		within("number of plies", f.MinPlies, MaxPlies),
		allAmong("time control", f.Speeds, speeds[:]),
		allAmong("termination", f.Terminations, terminations[:]),
	)
}

func allAmong[Name ~string](what string, chosen, known []Name) error {
	for _, name := range chosen {
		if !slices.Contains(known, name) {
			return fmt.Errorf("unknown %s %q: choose from %s", what, name, joinNames(known, ", "))
		}
	}
	return nil
}

func joinNames[Name ~string](names []Name, separator string) string {
	words := make([]string, len(names))
	for i, name := range names {
		words[i] = string(name)
	}
	return strings.Join(words, separator)
}

// String describes the filter in a few words.
func (f Filter) String() string {
	parts := []string{fmt.Sprintf("rated %d+, %d+ earlier games, %d+ plies", f.MinElo, f.MinGames, f.MinPlies)}
	if f.DropDraws {
		parts = append(parts, "no draws")
	}
	if f.Quiet {
		parts = append(parts, "quiet only")
	}
	parts = append(parts, joinNames(f.Speeds, "/"), joinNames(f.Terminations, "/"))
	return strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), ", ")
}

// A sieve is a Filter made ready for millions of games.
type sieve struct {
	Filter
	games         *Games
	speedOK       [len(speeds)]bool
	terminationOK [len(terminations)]bool
}

func (g *Games) sieve(f Filter) *sieve {
	s := &sieve{Filter: f, games: g}
	for i, speed := range speeds {
		s.speedOK[i] = len(f.Speeds) == 0 || slices.Contains(f.Speeds, speed)
	}
	endings := f.Terminations
	if len(endings) == 0 {
		endings = []Termination{Normal, TimeForfeit}
	}
	for i, termination := range terminations {
		s.terminationOK[i] = slices.Contains(endings, termination)
	}
	return s
}

// verdict returns the first reason not to use game i, or used.
func (s *sieve) verdict(i uint32) reason {
	g := s.games.game(i)
	switch lower := int(min(g.ratings[0], g.ratings[1])); {
	case g.result == undecided:
		return noResult
	case !s.terminationOK[g.termination]:
		return wrongTermination
	case !s.speedOK[g.speed]:
		return wrongSpeed
	case lower == 0:
		return noRating
	case int(g.plies) < s.MinPlies:
		return tooShort
	case lower < s.MinElo:
		return ratingTooLow
	case int(s.games.earlier[i]) < s.MinGames:
		return tooFewEarlier
	case s.DropDraws && g.result == drawn:
		return wasDrawn
	}
	return used
}

// A Skip counts the games that were left out for one reason. A game counts under
// the first reason that applies.
type Skip struct {
	Reason string
	Games  int
	// Flag is the command's flag that would let these games in, if there is one.
	Flag string
}

var loosenedBy = [used]string{
	wrongTermination: "--termination", wrongSpeed: "--time-control", tooShort: "--min-plies",
	ratingTooLow: "--min-elo", tooFewEarlier: "--min-games", wasDrawn: "--draws",
}

// count returns the number of games that pass, and the reasons for the rest, commonest first.
func (s *sieve) count() (passed int, skips []Skip) {
	var verdicts [used + 1]int
	copy(verdicts[:], s.games.counts.skipped[:])
	for i := range uint32(s.games.count) {
		verdicts[s.verdict(i)]++
	}
	for why, games := range verdicts[:used] {
		if games > 0 {
			skips = append(skips, Skip{reasonNames[why], games, loosenedBy[why]})
		}
	}
	if other := board.Standard + board.Atomic - s.games.variant; verdicts[otherVariant] > 0 && s.games.variants[other.String()] > 0 {
		skips[0].Flag = "--variant" // it is the first reason
	}
	slices.SortStableFunc(skips, func(a, b Skip) int { return b.Games - a.Games })
	return verdicts[used], skips
}
