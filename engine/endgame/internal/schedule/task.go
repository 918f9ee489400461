// Package schedule solves the slices of a plan on all cores, each after those
// that it leads to, and none that the store already has.
package schedule

import (
	"slices"

	"chesslab/engine/board"
	"chesslab/engine/endgame/internal/horizon"
	"chesslab/engine/endgame/internal/kernel"
	"chesslab/engine/endgame/internal/plan"
	"chesslab/engine/endgame/internal/rows"
	"chesslab/engine/endgame/internal/slice"
	"chesslab/engine/endgame/internal/store"
)

// A Kind is what a table holds. Its values are part of the cache format.
type Kind uint8

// Results alone, or with depths in a metric.
const (
	Results Kind = iota
	ToZeroing
	ToZeroingFifty // holds only the wins that the 50-move rule leaves
	ToConversion
	ToMate
	ToPromotion
	kinds
)

// FiftyMoves is the most plies that may pass between zeroing moves.
const FiftyMoves kernel.Plies = 100

// A Task is one table of a plan.
type Task struct {
	Node plan.Index
	Kind Kind
}

// counts reports whether depths of this kind run on through an exit into next.
func (k Kind) counts(exit *slice.Exit, next *slice.Slice) bool {
	switch k {
	case Results:
		return false
	case ToMate:
		return true
	case ToConversion:
		return !exit.Captures() && !exit.Promotes
	case ToPromotion:
		return !exit.Promotes || exit.Side != board.White || !horizon.Leads(next, board.White)
	}
	return !exit.Zeroes()
}

func (t Task) id(p *plan.Plan) store.ID {
	node := &p.Nodes[t.Node]
	id := store.ID{Key: node.Key, Material: node.Slice.Material()}
	id.Key[0] ^= byte(t.Kind)
	return id
}

// isFleeting reports whether the table is not worth storing: a Hurried slice is a single pass.
func (t Task) isFleeting(p *plan.Plan) bool { return p.Nodes[t.Node].Slice.Span == slice.Hurried }

// isInline reports whether the kernel needs no table at all, as it makes the rows when it reads them.
func (t Task) isInline(p *plan.Plan) bool { return t.Kind == Results && t.isFleeting(p) }

const (
	// depthPlanes is about how many a table of depths has.
	depthPlanes = 16
	// packing is how much smaller a table is on disk.
	packing = 6
)

func (t Task) rows(p *plan.Plan) int { return p.Nodes[t.Node].Slice.Layout(p.LimitsOf(t.Node)).Rows }

// size is roughly the table's size in memory.
func (t Task) size(p *plan.Plan) int64 {
	planes := int64(2)
	if t.Kind != Results {
		planes = depthPlanes
	}
	return planes * int64(t.rows(p)) * rows.Size
}

// workingSize is the memory that solving the table takes, with those that it reads.
func (t Task) workingSize(p *plan.Plan, reads []Task) int64 {
	bytes := t.size(p) * 3 / 2
	if t.rows(p) <= 1 {
		return bytes
	}
	// The kernel keeps a plane for each of Black's pieces but one.
	bytes += int64(max(p.Nodes[t.Node].Slice.CountOf(board.Black)-1, 0)*t.rows(p)) * rows.Size
	for i, read := range reads {
		if !slices.Contains(reads[:i], read) {
			bytes += read.size(p)
		}
	}
	return bytes
}

// Space is roughly what a plan's results take on disk.
func Space(p *plan.Plan) (bytes int64) {
	for i := range p.Nodes {
		if task := (Task{Node: plan.Index(i)}); !task.isInline(p) {
			bytes += task.size(p) / packing
		}
	}
	return bytes
}
