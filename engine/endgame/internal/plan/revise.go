package plan

import (
	"context"
	"maps"
	"slices"

	"chesslab/engine/board"
	"chesslab/engine/endgame/internal/slice"
)

// Revise returns a plan with new nodes for the wanted slices, which come children
// first, and lists them. They follow every exit into a slice that is wanted or was
// there before, whatever the rung. Other nodes stay as they are, and sound: what
// they show has been shown, even if a later child now shows more.
//
// The two plans share memory, so p may be revised only once.
func (p *Plan) Revise(ctx context.Context, wanted []slice.Slice, budget Budget) (*Plan, []Index, error) {
	next := *p
	next.index, next.Revised = maps.Clone(p.index), true
	r := &revision{plan: &next, pending: make(map[slice.Slice]bool, len(wanted)), derived: map[slice.Slice]bool{}}
	for _, s := range wanted {
		r.pending[s] = true
	}
	b := builder{ctx: ctx, budget: budget, Plan: &next, revision: r}
	nodes := make([]Index, len(wanted))
	for i, s := range wanted {
		var err error
		if nodes[i], err = b.visit(s); err != nil {
			return nil, nil, err
		}
	}
	return &next, nodes, nil
}

// Under returns a copy of a plan that has other rules, and may be revised by itself. It must have their start.
func (p *Plan) Under(rules Rules) *Plan {
	return &Plan{Rules: rules, Nodes: slices.Clip(p.Nodes), Cost: p.Cost, Revised: p.Revised, edges: slices.Clip(p.edges), index: p.index}
}

// Stale lists, children first, the slices from the start on whose nodes do not lead to the latest ones.
func (p *Plan) Stale() (stale []slice.Slice) {
	const fresh, old = 1, 2
	states := make([]uint8, len(p.Nodes))
	var look func(Index) uint8
	look = func(i Index) uint8 {
		if states[i] != 0 {
			return states[i]
		}
		states[i] = fresh
		for _, edge := range p.Edges(i) {
			latest, ok := p.index[p.Nodes[edge.Child].Slice]
			if !ok || look(latest) == old || latest != edge.Child {
				states[i] = old
			}
		}
		if s := p.Nodes[i].Slice; states[i] == old && (s.Span == slice.Whole || s == p.Start) {
			stale = append(stale, s)
		}
		return states[i]
	}
	look(p.Root())
	return stale
}

// A revision chooses exits by what a plan has, and not by a rung.
type revision struct {
	plan    *Plan
	pending map[slice.Slice]bool
	derived map[slice.Slice]bool
}

// takes reports whether a slice is still to be laid out afresh, and counts it as done.
// Hurried and Passing slices are part of the move that leads to them, so they always are.
func (r *revision) takes(s slice.Slice) (afresh bool) {
	switch {
	case r == nil:
	case s.Span == slice.Whole:
		afresh = r.pending[s]
		delete(r.pending, s)
	default:
		afresh, r.derived[s] = !r.derived[s], true
	}
	return afresh
}

// Whole is the slice with either side to move that has the same men as s.
func Whole(s slice.Slice) slice.Slice {
	s.Span, s.Passed = slice.Whole, 0
	s.Normalize()
	return s
}

func (r *revision) has(s slice.Slice) bool {
	s = Whole(s)
	_, ok := r.plan.index[s]
	return ok || r.pending[s] || s.Hopeless()
}

func (r *revision) choose(c *chooser) {
	next := c.from.After(c.exit, c.Prover)
	switch {
	case c.exit.Mover == slice.Nobody:
		c.add(next)
	case c.exit.Side == c.Prover && c.exit.Promotes:
		r.promoteOwn(c, next)
	case c.exit.Side == c.Prover:
		r.offer(c, next)
	case c.exit.Promotes:
		r.promoteOther(c, next)
	default:
		r.allow(c, next)
	}
}

func (r *revision) promoteOwn(c *chooser, next slice.Successor) {
	for _, role := range promotions {
		if next.Count() < slice.MaxPieces {
			r.offer(c, c.promoted(next, role))
		} else {
			c.partial = true
		}
	}
	if c.mayFreeze(&next) && !c.Strict {
		next.Queen = c.exit.To.Bitboard()
		r.offer(c, next)
	}
}

func (r *revision) promoteOther(c *chooser, next slice.Successor) {
	moves := func(role board.Role) bool {
		promoted := c.promoted(next, role)
		r.thaw(&promoted)
		return r.has(promoted.Slice)
	}
	if next.Count() < slice.MaxPieces && slices.ContainsFunc(promotions[:], moves) {
		for _, role := range promotions {
			r.allow(c, c.promoted(next, role))
		}
		return
	}
	r.allow(c, c.promotedWild(next))
}

// thaw lets the frozen queen move if the plan has the slice for that.
func (r *revision) thaw(next *slice.Successor) {
	if next.Queen == 0 || next.Count() == slice.MaxPieces {
		return
	}
	thawed := *next
	if thawed.Thaw(); r.has(thawed.Slice) {
		*next = thawed
	}
}

func (r *revision) allow(c *chooser, next slice.Successor) {
	if r.thaw(&next); !r.has(next.Slice) {
		next.Span, next.Passed = slice.Hurried, 0
	}
	c.add(next)
}

func (r *revision) offer(c *chooser, next slice.Successor) {
	r.thaw(&next)
	if !c.exit.Glides || next.Queen == 0 {
		if r.has(next.Slice) {
			c.add(next)
		} else {
			c.partial = true
		}
		return
	}
	// The queen could glide back and forth, so it goes only to nodes that are finished.
	if child, ok := r.plan.index[next.Slice]; ok {
		c.add(next)
		c.options[len(c.options)-1].child = child
	}
}
