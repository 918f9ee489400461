package pieces

import (
	"fmt"
	"strings"

	"chesslab/engine/board"
	"chesslab/engine/plain"
)

// variants is the number of variants that can be replayed.
const variants = int(board.Atomic) + 1

// A reason is why a game is not used. Filters are tried in this order.
type reason uint8

const (
	otherVariant reason = iota
	cutOff
	malformed
	badSetUp
	illegalMove
	tooLong
	conflictingResults

	noResult
	wrongTermination
	wrongSpeed
	noRating
	tooShort
	ratingTooLow
	tooFewEarlier
	wasDrawn

	used // no reason, and the number of reasons
)

var reasonNames = [used]string{
	otherVariant: "other variant", cutOff: "cut off", malformed: "malformed", badSetUp: "bad set-up position",
	illegalMove: "illegal move", tooLong: "too long", conflictingResults: "conflicting results",
	noResult: "no result", wrongTermination: "termination", wrongSpeed: "time control", noRating: "no rating",
	tooShort: "too short", ratingTooLow: "rating too low", tooFewEarlier: "too few earlier games", wasDrawn: "drawn",
}

// A tally counts the games of one variant, kept or not.
type tally struct {
	games, plies int
	overrun      int // games that had moves after their end
	skipped      [used]int
}

func (t *tally) add(other *tally) {
	t.games += other.games
	t.plies += other.plies
	t.overrun += other.overrun
	for why, n := range other.skipped {
		t.skipped[why] += n
	}
}

// A Problem locates a game, or other text, that could not be used.
type Problem struct {
	Input  string `json:"input"`
	Line   int    `json:"line"`
	Reason string `json:"reason"`
	Detail string `json:"detail"`
}

func (p Problem) String() string {
	return strings.TrimSuffix(fmt.Sprintf("%s:%d: %s: %s", p.Input, p.Line, p.Reason, p.Detail), ": ")
}

const (
	// maxProblems is how many are located. The rest are only counted.
	maxProblems = 10
	// maxVariantNames bounds the memory that junk in Variant tags can take.
	maxVariantNames = 20
)

// An entry is a game on its way to the store.
type entry struct {
	game
	variant board.Variant
	names   [2]identity
	history history // nil unless it may join the survival sample
}

// A batch is what came of a run of games from one input.
type batch struct {
	entries   []entry
	snapshots []features // each entry's in turn
	tallies   [variants]tally
	unsorted  tally          // games too broken to have a variant
	others    map[string]int // games by unsupported variant
	problems  []Problem
	cutOff    bool
}

func (b *batch) reset() {
	*b = batch{entries: b.entries[:0], snapshots: b.snapshots[:0]}
}

func (b *batch) add(e entry) {
	b.entries = append(b.entries, e)
	b.tallies[e.variant].games++
	b.tallies[e.variant].plies += int(e.plies)
}

func (b *batch) skip(t *tally, why reason, line int, detail string) {
	t.games++
	t.skipped[why]++
	b.locate(line, reasonNames[why], detail)
}

func (b *batch) locate(line int, what, detail string) {
	if len(b.problems) < maxProblems {
		b.problems = append(b.problems, Problem{Line: line, Reason: what, Detail: plain.Line(detail)})
	}
}

func (b *batch) countOther(variant string) {
	if b.others == nil {
		b.others = map[string]int{}
	}
	b.others[plain.Line(fmt.Sprintf("%.30s", strings.ToLower(variant)))]++
}
