package pieces

import (
	"fmt"
	"maps"
	"slices"
	"sync"

	"github.com/dustin/go-humanize"
	"github.com/dustin/go-humanize/english"

	"chesslab/engine/board"
)

// Games is the games of one variant that a [Reader] had at some moment. It never
// changes, and may be used from several goroutines.
type Games struct {
	gameTables
	budget
	variant   board.Variant
	seed      uint64
	snapshots []Snapshot
	// survivalThreshold is the highest random number of any game in the survival sample.
	survivalThreshold float64

	read     int
	counts   tally // with all the games that were skipped in reading
	variants map[string]int
	problems []Problem
	warnings []string

	preparing sync.Mutex
	players   *playerIndex // nil until the games are prepared
}

// Games returns the games of one variant that have been read so far. Variants
// are never pooled: games of all others count as skipped.
func (r *Reader) Games(variant board.Variant) *Games {
	r.mu.Lock()
	defer r.mu.Unlock()
	s := &r.stores[variant]
	g := &Games{
		gameTables: s.frozen(), budget: r.budget, variant: variant, seed: r.seed, snapshots: r.snapshots, survivalThreshold: s.sample.threshold(),
		read: r.gamesRead(), counts: s.tally, variants: maps.Clone(r.others),
		problems: slices.Clone(r.problems), warnings: slices.Clone(r.warnings),
	}
	g.counts.add(&r.unsorted)
	g.counts.skipped[otherVariant] = g.read - g.counts.read
	for v := range r.stores {
		if n := r.stores[v].read; n > 0 {
			g.variants[board.Variant(v).String()] = n
		}
	}
	return g
}

// Snapshots lists the snapshots that can be analysed.
func (g *Games) Snapshots() []Snapshot { return slices.Clone(g.snapshots) }

// GamesOf counts the games of any variant that had been read.
func (g *Games) GamesOf(v board.Variant) int { return g.variants[v.String()] }

func (g *Games) scheme() *scheme { return &schemes[g.variant] }

// sampled reports whether a game is in the survival sample.
func (g *Games) sampled(game *game) bool {
	return game.hasHistory && game.id.draw(g.seed, forSurvival) <= g.survivalThreshold
}

// cautions returns the warnings of reading, and those that the games as a whole call for.
func (g *Games) cautions(filter Filter) []string {
	warnings := append([]string{}, g.warnings...)
	note := func(games int, consequence string) {
		if games > 0 {
			warnings = append(warnings, fmt.Sprintf("%s %s", countGames(games), consequence))
		}
	}
	note(g.counts.overrun, "had moves after the end, which were ignored")
	note(g.counts.staleRights, "had castling rights without the king or rook for them, which were ignored")
	note(g.counts.garbled, "had a name with characters that are not UTF-8, which show as \ufffd; save the file as UTF-8")
	note(g.players.repeats, "occurred more than once; repeats are kept, and make the plain errors look too small")
	if filter.MinGames > 0 {
		note(g.players.undated, "had no date, and came first when earlier games were counted")
	}
	return warnings
}

func withCommas(n int) string { return humanize.Comma(int64(n)) }

func countGames(n int) string { return english.Plural(n, "game", "") }
