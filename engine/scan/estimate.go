package scan

import (
	"context"
	"slices"
	"time"

	"chesslab/engine/answer"
	"chesslab/engine/board"
	"chesslab/engine/review"
	"chesslab/engine/search"
)

// An effort is how deeply the engine has searched a position.
type effort uint8

const (
	notSearched effort = iota
	quickSearch
	deepSearch
)

// searchNodes are counted and not timed, so that a busy machine finds the same.
var searchNodes = [...]search.Nodes{quickSearch: 8_000, deepSearch: 120_000}

// estimate gives every position a quick search, and a deep one to those before and after each move that
// the engine doubts. It goes backwards, so that a search finds the later positions in the engine's hash table.
func (g *scannedGame) estimate(ctx context.Context, sources *answer.Sources, limit time.Duration) error {
	positions := g.positions()
	searchAt := func(i int, to effort) error {
		n := &g.notes[i]
		if n.Effort >= to || n.Result.Decided() && n.Effort > notSearched {
			return nil
		}
		a, err := sources.Ask(ctx, positions[i:i+1], answer.Request{NoNewTables: true, Effort: answer.Effort{Nodes: searchNodes[to], Time: limit}})
		if err != nil || ctx.Err() != nil {
			return err
		}
		n.learn(a)
		if n.Effort = to; a.Opinion != nil {
			n.Score, n.Choice = a.Opinion.Score, a.Opinion.Line[0]
		}
		return nil
	}
	for i := range slices.Backward(positions) {
		if err := searchAt(i, quickSearch); err != nil || ctx.Err() != nil {
			return err
		}
	}
	// A deep search may shift the doubt to the move before or after.
	for i := g.needsDeepSearch(positions); i >= 0 && ctx.Err() == nil; i = g.needsDeepSearch(positions) {
		if err := searchAt(i, deepSearch); err != nil {
			return err
		}
	}
	return nil
}

// clearLead is a score whose outlook a deep search seldom changes.
const clearLead search.Score = 200

// needsDeepSearch returns the last undecided position that has had only a quick search, and lies just before or
// after a move that may have changed the outlook. It is -1 if there is none.
func (g *scannedGame) needsDeepSearch(positions []board.Position) int {
	for i := range slices.Backward(g.moves) {
		p := g.ply(positions, i)
		turn, mover := p.turn(), p.position.Turn()
		nearly := turn.Doubt >= review.Mistake && p.before.Score.For(mover) > -clearLead && p.after.Score.For(mover) < clearLead
		if !p.mayDrop() || turn.Doubt == review.NoDoubt || turn.Cost() <= 0 && !nearly {
			continue
		}
		for _, end := range [...]int{i + 1, i} {
			if n := g.notes[end]; n.Effort < deepSearch && !n.Result.Decided() {
				return end
			}
		}
	}
	return -1
}
