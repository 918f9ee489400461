package pieces

import (
	"cmp"
	"fmt"
	"maps"
	"runtime"
	"slices"
	"sync"

	"chesslab/engine/board"
	"chesslab/stats/report"
)

// Games is the games of one variant that a [Reader] had at some moment. It never
// changes, and may be used from several goroutines.
type Games struct {
	shelf
	variant   board.Variant
	seed      uint64
	snapshots []Snapshot
	threads   int
	players   int
	sample    []sampled

	read     int
	counts   tally // with all the games that were skipped in reading
	variants map[string]int
	problems []Problem
	warnings []string

	once sync.Once
	// order lists the games by time, which makes every sum independent of the order of reading.
	order []uint32
	// earlier is, for each game, the number of games that its newer player had behind them.
	earlier          []uint16
	repeats, undated int
}

// Games returns the games of one variant that have been read so far. Variants
// are never pooled: games of all others count as skipped.
func (r *Reader) Games(variant board.Variant) *Games {
	r.mu.Lock()
	defer r.mu.Unlock()
	s := &r.stores[variant]
	g := &Games{
		shelf: s.shelf, variant: variant, seed: r.seed, snapshots: r.snapshots, threads: r.threads, players: len(s.numbers),
		sample: slices.Clone(s.sample.games),
		read:   r.gamesRead(), counts: s.tally, variants: maps.Clone(r.others),
		problems: slices.Clone(r.problems), warnings: slices.Clone(r.warnings),
	}
	g.counts.add(&r.unsorted)
	g.counts.skipped[otherVariant] = g.read - g.counts.games
	for v := range r.stores {
		if n := r.stores[v].games; n > 0 {
			g.variants[board.Variant(v).String()] = n
		}
	}
	return g
}

// Snapshots lists the snapshots that can be analysed.
func (g *Games) Snapshots() []Snapshot { return slices.Clone(g.snapshots) }

// prepare does the work that all analyses of these games share.
func (g *Games) prepare() {
	g.once.Do(func() {
		slices.SortFunc(g.sample, func(a, b sampled) int { return cmp.Compare(a.draw, b.draw) })
		g.sortByTime()
		g.countExperience()
	})
}

// manyGames is the size from which temporary arrays matter beside the store.
const manyGames = 1 << 20

// makeRoom frees the garbage beside a store of so many games. Left to itself, the
// collector would wait until the heap was twice the store. It takes
// milliseconds, since the pages hold no pointers.
func makeRoom(games int) {
	if games >= manyGames {
		runtime.GC()
	}
}

// sortByTime orders the games by their start, and those that started together by identity.
func (g *Games) sortByTime() {
	makeRoom(g.count)
	type key struct {
		start    moment
		id, game uint32
	}
	keys := make([]key, g.count)
	for i := range uint32(g.count) {
		keys[i] = key{g.game(i).start, uint32(g.game(i).id >> 32), i}
	}
	slices.SortFunc(keys, func(a, b key) int {
		if byKey := cmp.Compare(uint64(a.start)<<32|uint64(a.id), uint64(b.start)<<32|uint64(b.id)); byKey != 0 {
			return byKey
		}
		return cmp.Compare(g.game(a.game).id, g.game(b.game).id)
	})
	g.order = make([]uint32, g.count)
	for i, k := range keys {
		g.order[i] = k.game
	}
}

func (g *Games) countExperience() {
	g.earlier = make([]uint16, g.count)
	played := make([]uint16, g.players)
	var previous identity
	for _, i := range g.order {
		game := g.game(i)
		if game.id == previous {
			g.repeats++
		}
		previous = game.id
		if game.earlier != uncounted {
			g.earlier[i] = game.earlier
			continue
		}
		if game.start == 0 {
			g.undated++
		}
		white, black := played[game.players[board.White]], played[game.players[board.Black]]
		g.earlier[i] = min(white, black)
		if game.givesExperience() {
			played[game.players[board.White]] = min(white+1, maxEarlier)
			played[game.players[board.Black]] = min(black+1, maxEarlier)
			played[0] = 0 // unnamed players are not one person
		}
	}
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
	note(g.repeats, "occurred more than once; repeats are kept, and make the errors look too small")
	if filter.MinGames > 0 {
		note(g.undated, "had no date, and came first when earlier games were counted")
	}
	return warnings
}

func countGames(n int) string {
	if n == 1 {
		return "1 game"
	}
	return report.Count(n) + " games"
}
