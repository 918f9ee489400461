// Package plan chooses the slices that one attempt at a proof will solve.
//
// A plan tries to show one side's claim, and is sound whatever it leaves out:
// it drops only the prover's moves, and follows all of its opponent's.
package plan

import (
	"context"
	"crypto/sha256"
	"encoding/binary"
	"errors"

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

// A Plan is the graph of slices that some rules reach from a root.
type Plan struct {
	Rules
	Nodes []Node
	Cost  Cost
	edges []Edge
	index map[slice.Slice]Index
}

// Root is the index of the root's node.
func (p *Plan) Root() Index { return Index(len(p.Nodes) - 1) }

// Edges lists a node's exits.
func (p *Plan) Edges(i Index) []Edge { return p.edges[p.Nodes[i].firstEdge:p.Nodes[i].endEdge] }

// Find looks a slice up.
func (p *Plan) Find(s slice.Slice) (Index, bool) {
	i, ok := p.index[s]
	return i, ok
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
// that it had laid out.
func Build(ctx context.Context, rules Rules, budget Budget) (*Plan, error) {
	b := builder{ctx: ctx, budget: budget, Plan: &Plan{Rules: rules, index: map[slice.Slice]Index{}}}
	_, err := b.visit(rules.Start)
	return b.Plan, err
}

type builder struct {
	*Plan
	ctx    context.Context
	budget Budget
	// The recursion shares these as stacks.
	exits   []slice.Exit
	options []option
	text    []byte
}

func (b *builder) visit(s slice.Slice) (Index, error) {
	if i, ok := b.index[s]; ok {
		return i, nil
	}
	if err := b.charge(&s); err != nil {
		return 0, err
	}
	node := Node{Slice: s, Adjudicated: horizon.Applies(&s), Partial: s.Queen|s.Wild != 0 || s.Span == slice.Hurried}
	base := len(b.options)
	for side := board.White; side <= board.Black && !s.Hopeless(); side++ {
		if !s.Moves(side) {
			continue
		}
		b.exits = s.AppendExits(b.exits[:0], side, &b.Limits)
		for _, exit := range b.exits {
			c := chooser{Rules: &b.Rules, from: &s, exit: exit, options: b.options}
			c.choose()
			b.options, node.Partial = c.options, node.Partial || c.partial
		}
	}
	if s.Hopeless() {
		node.Adjudicated, node.Partial = false, false
	}

	end := len(b.options)
	for i := base; i < end; i++ {
		child, err := b.visit(b.options[i].next)
		if err != nil {
			return 0, err
		}
		b.options[i].child = child
	}
	node.firstEdge = int32(len(b.edges))
	for _, o := range b.options[base:] {
		b.edges = append(b.edges, Edge{o.exit, o.child})
		node.Adjudicated = node.Adjudicated || b.Nodes[o.child].Adjudicated
		node.Partial = node.Partial || b.Nodes[o.child].Partial
	}
	node.endEdge = int32(len(b.edges))
	b.options = b.options[:base]
	node.Key = b.keyOf(&node)
	b.index[s] = Index(len(b.Nodes))
	b.Nodes = append(b.Nodes, node)
	return b.Root(), nil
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
	s, text := &node.Slice, b.text[:0]
	for _, squares := range [...]board.Bitboard{s.Pawns[board.White], s.Pawns[board.Black], s.Queen, s.Wild} {
		text = binary.LittleEndian.AppendUint64(text, uint64(squares))
	}
	text = append(text, byte(s.Pieces[0]), byte(s.Pieces[1]), byte(s.Pieces[2]), byte(s.Prover), byte(s.Span), byte(s.Passed))
	if horizon.Applies(s) {
		text = append(text, 'H', horizon.Version)
	}
	if b.Limits != (slice.Limits{}) {
		text = append(text, 'L', byte(b.Prover))
		for _, barred := range b.Limits {
			for _, squares := range barred {
				text = binary.LittleEndian.AppendUint64(text, uint64(squares))
			}
		}
	}
	for _, edge := range b.edges[node.firstEdge:] {
		e := &edge.Exit
		text = append(text, byte(e.Side), byte(e.Mover), byte(e.Victim), byte(e.From), byte(e.To))
		text = append(text, b.Nodes[edge.Child].Key[:]...)
	}
	b.text = text
	sum := sha256.Sum256(text)
	return Key(sum[:len(Key{})])
}
