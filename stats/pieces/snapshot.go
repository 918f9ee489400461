package pieces

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// A Snapshot is a rule for picking one position from a game.
type Snapshot string

// The published snapshots. Each picks a ply at random, from the second to the
// last but one: anywhere, or within one third of the game.
const (
	Random      Snapshot = "random"
	FirstThird  Snapshot = "first"
	SecondThird Snapshot = "second"
	LastThird   Snapshot = "last"
)

const endPrefix = "end-"

// BeforeEnd returns the snapshot that lies so many plies before the final position.
func BeforeEnd(plies int) Snapshot { return Snapshot(endPrefix + strconv.Itoa(plies)) }

// PublishedSnapshots returns the four random snapshots.
func PublishedSnapshots() []Snapshot { return []Snapshot{Random, FirstThird, SecondThird, LastThird} }

// usualSnapshots are those that a Reader keeps unasked.
func usualSnapshots() []Snapshot {
	return append(PublishedSnapshots(), BeforeEnd(8), BeforeEnd(4), BeforeEnd(2), BeforeEnd(1))
}

func (s Snapshot) isUsual() bool { return slices.Contains(usualSnapshots(), s) }

// ParseSnapshot reads "random", "first", "second", "last" or "end-N".
func ParseSnapshot(text string) (Snapshot, error) {
	snapshot := Snapshot(strings.ToLower(strings.TrimSpace(text)))
	rule, ok := snapshot.rule()
	switch {
	case !ok:
		return "", fmt.Errorf("unknown snapshot %q: choose from random, first, second, last and end-N, with N from 0 to %d",
			text, MaxPlies)
	case rule.to == 0:
		return BeforeEnd(rule.beforeEnd), nil
	}
	return snapshot, nil
}

// check refuses all but the one spelling of a snapshot that [ParseSnapshot] returns.
func (s Snapshot) check() error {
	parsed, err := ParseSnapshot(string(s))
	if err == nil && parsed != s {
		return fmt.Errorf("write the snapshot %q as %q", s, parsed)
	}
	return err
}

// Title describes the snapshot in words.
func (s Snapshot) Title() string {
	switch rule, ok := s.rule(); {
	case !ok || s == Random:
		return string(s)
	case rule.to > 0:
		return string(s) + " third"
	case rule.beforeEnd == 1:
		return "1 ply before the end"
	default:
		return fmt.Sprintf("%d plies before the end", rule.beforeEnd)
	}
}

// A plyRule is a Snapshot made ready for use.
type plyRule struct {
	from, to  int // in thirds of the game; both 0 for a fixed distance
	beforeEnd int
}

func (s Snapshot) rule() (plyRule, bool) {
	switch s {
	case Random:
		return plyRule{from: 0, to: 3}, true
	case FirstThird:
		return plyRule{from: 0, to: 1}, true
	case SecondThird:
		return plyRule{from: 1, to: 2}, true
	case LastThird:
		return plyRule{from: 2, to: 3}, true
	}
	digits, ok := strings.CutPrefix(string(s), endPrefix)
	plies, err := strconv.Atoi(digits)
	return plyRule{beforeEnd: plies}, ok && err == nil && plies >= 0 && plies <= MaxPlies
}

// pick returns the number of plies played before the snapshot, and false if the
// game is too short to have one.
func (r plyRule) pick(id identity, seed uint64, plies int) (ply int, ok bool) {
	if r.to == 0 {
		return plies - r.beforeEnd, plies >= r.beforeEnd
	}
	// Nothing can have been taken before the third ply.
	low := max(float64(plies*r.from)/3, 2)
	high := max(float64(plies*r.to)/3, low)
	// The conversion keeps the product from being fused with the sum on some processors.
	ply = int(low + float64(id.draw(seed, forSnapshots+purpose(4*r.from+r.to))*(high-low)))
	return ply, ply < plies
}
