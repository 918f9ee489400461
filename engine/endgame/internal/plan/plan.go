// Package plan chooses the slices that one attempt at a proof will solve.
//
// A plan tries to show one side's claim, and is sound whatever it leaves out:
// it drops only the prover's moves, and follows all of its opponent's.
package plan

import (
	"context"
	"crypto/sha256"
	"errors"
	"slices"

	"chesslab/engine/board"
	"chesslab/engine/endgame/internal/horizon"
	"chesslab/engine/endgame/internal/slice"
)

// A Key names a table by all that its bits depend on: the slice, its exits, and
// their keys in turn. Plans with different rules thus share what they have in
// common, and a stored table cannot be mistaken for another.
type Key [16]byte

// An Index numbers the nodes of a plan. Children come before their parents.
type Index int32

// A Node is a slice with the exits that the plan follows.
type Node struct {
	Slice slice.Slice
	Key   Key
	// Adjudicated is set if this slice or a later one uses the clear-promotion
	// rule, and Partial if one leaves out a move.
	Adjudicated, Partial bool
	firstEdge, endEdge   int32
}

// An Edge is an exit with the node that it leads to.
type Edge struct {
	Exit  slice.Exit
	Child Index
}

// A Plan is a graph of slices: those that some rules reach from a start, and those
// that revisions have added. A slice may have several nodes, of which the latest counts.
type Plan struct {
	Rules
	Nodes []Node
	Cost  Cost
	// Revised is set if the plan may hold more than its rules reach.
	Revised bool
	edges   []Edge
	index   map[slice.Slice]Index
}

// Root is the index of the start's node.
func (p *Plan) Root() Index { return p.index[p.Start] }

// Edges lists a node's exits.
func (p *Plan) Edges(i Index) []Edge { return p.edges[p.Nodes[i].firstEdge:p.Nodes[i].endEdge] }

// Find looks a slice up.
func (p *Plan) Find(s slice.Slice) (Index, bool) {
	i, ok := p.index[s]
	return i, ok
}

// Has reports whether the plan's latest node for a slice is the same as this one.
func (p *Plan) Has(node *Node) bool {
	i, ok := p.index[node.Slice]
	return ok && p.Nodes[i].Key == node.Key
}

func (p *Plan) isLatest(i Index) bool {
	latest, ok := p.index[p.Nodes[i].Slice]
	return ok && latest == i
}

// NodeBytes is roughly the memory that a plan needs for each node.
const NodeBytes = 500

// A Budget is the most that a plan may need.
type Budget struct {
	Cost  Cost
	Nodes int
}

// The reasons why a plan does not fit its budget.
var (
	ErrTooCostly = errors.New("the plan takes too long")
	ErrTooLarge  = errors.New("the plan has too many slices")
)

// Build lays out the plan that the rules give. If it fails, it returns the part
// that it had laid out, without keys.
func Build(ctx context.Context, rules Rules, budget Budget) (*Plan, error) {
	b := builder{ctx: ctx, budget: budget, Plan: &Plan{Rules: rules, index: map[slice.Slice]Index{}}}
	if _, err := b.visit(rules.Start); err != nil {
		return b.Plan, err
	}
	// Many plans turn out too costly, so the hashing waits for the end.
	for i := range b.Nodes {
		b.Nodes[i].Key = b.keyOf(&b.Nodes[i])
	}
	return b.Plan, nil
}

type builder struct {
	*Plan
	ctx    context.Context
	budget Budget
	// The recursion shares these as stacks.
	exits   []slice.Exit
	options []option
	text    []byte
	// revision is nil while the rules choose the exits.
	revision *revision
}

func (b *builder) visit(s slice.Slice) (Index, error) {
	if afresh := b.revision.takes(s); !afresh {
		if i, ok := b.index[s]; ok {
			return i, nil
		}
	}
	if err := b.charge(&s); err != nil {
		return 0, err
	}
	base := len(b.options)
	node := b.listOptions(s)
	end := len(b.options)
	for i := base; i < end; i++ {
		var err error
		if o := b.options[i]; o.child == unvisited {
			if o.child, err = b.visit(o.next); err != nil {
				return 0, err
			}
			b.options[i] = o
		}
	}
	node.firstEdge = int32(len(b.edges))
	for _, o := range b.options[base:] {
		b.edges = append(roomy(b.edges), Edge{o.exit, o.child})
		node.Adjudicated = node.Adjudicated || b.Nodes[o.child].Adjudicated
		node.Partial = node.Partial || b.Nodes[o.child].Partial
	}
	node.endEdge = int32(len(b.edges))
	b.options = b.options[:base]
	return b.keep(node), nil
}

// listOptions pushes the exits to follow from a slice, and returns its node as far as that is known.
func (b *builder) listOptions(s slice.Slice) Node {
	if s.Hopeless() {
		return Node{Slice: s}
	}
	node := Node{Slice: s, Adjudicated: horizon.Applies(&s)}
	node.Partial = node.Adjudicated || s.Queen|s.Wild != 0 || s.Span == slice.Hurried
	for side := board.White; side <= board.Black; side++ {
		if !s.Moves(side) {
			continue
		}
		b.exits = s.AppendExits(b.exits[:0], side, &b.Limits)
		if side == b.Prover {
			b.exits = s.AppendQueenExits(b.exits, b.queenTargets(&s), &b.Limits)
		}
		for _, exit := range b.exits {
			c := chooser{Rules: &b.Rules, from: &s, exit: exit, options: b.options}
			if b.revision != nil {
				b.revision.choose(&c)
			} else {
				c.choose()
			}
			b.options, node.Partial = c.options, node.Partial || c.partial
		}
	}
	return node
}

// queenTargets is where the frozen queen may go. Unasked, it only takes a wild piece or a
// pawn about to promote, and on the high rungs any piece.
func (b *builder) queenTargets(s *slice.Slice) board.Bitboard {
	other := b.Prover.Other()
	runners := s.Pawns[other] & slice.Rank(other, 7)
	switch {
	case b.revision != nil:
		return ^board.Bitboard(0)
	case b.Rung >= TwoPieces:
		return ^s.Pawns[other] | runners
	}
	return s.Wild | runners
}

// keep adds a node, whose edges are the last, unless its slice's latest is the same.
func (b *builder) keep(node Node) Index {
	if b.revision != nil {
		if node.Key = b.keyOf(&node); b.Has(&node) {
			b.edges, b.Cost = b.edges[:node.firstEdge], b.Cost-CostOf(&node.Slice, &b.Limits)
			return b.index[node.Slice]
		}
	}
	b.index[node.Slice] = Index(len(b.Nodes))
	b.Nodes = append(roomy(b.Nodes), node)
	return Index(len(b.Nodes) - 1)
}

// roomy doubles a full list. Append would add only a quarter to a long one, and spend much of a plan's time on copies.
func roomy[T any](list []T) []T {
	if len(list) == cap(list) {
		return slices.Grow(list, len(list))
	}
	return list
}

func (b *builder) charge(s *slice.Slice) error {
	b.Cost += CostOf(s, &b.Limits)
	switch {
	case b.Cost > b.budget.Cost:
		return ErrTooCostly
	case len(b.Nodes) >= b.budget.Nodes:
		return ErrTooLarge
	case len(b.Nodes)%1024 == 0:
		return b.ctx.Err()
	}
	return nil
}

// keyOf hashes a node. The text that it hashes is part of the cache format.
func (b *builder) keyOf(node *Node) Key {
	text := appendSlice(b.text[:0], &node.Slice)
	if horizon.Applies(&node.Slice) {
		text = append(text, 'H', horizon.Version)
	}
	if b.Limits != (slice.Limits{}) {
		text = appendLimits(append(text, 'L', byte(b.Prover)), &b.Limits)
	}
	for _, edge := range b.edges[node.firstEdge:node.endEdge] {
		e := &edge.Exit
		text = append(text, byte(e.Side), byte(e.Mover), byte(e.Victim), byte(e.From), byte(e.To))
		text = append(text, b.Nodes[edge.Child].Key[:]...)
	}
	b.text = text
	sum := sha256.Sum256(text)
	return Key(sum[:len(Key{})])
}
