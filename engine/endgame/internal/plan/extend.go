package plan

import (
	"context"
	"errors"
	"maps"
	"math"
	"slices"

	"chesslab/engine/board"
	"chesslab/engine/endgame/internal/horizon"
	"chesslab/engine/endgame/internal/rows"
	"chesslab/engine/endgame/internal/slice"
)

// A Policy chooses a plan's slices. No answer of its can make the plan unsound.
type Policy interface {
	// Opens reports whether play goes on after a step into a slice that the plan lacks. If not, the prover
	// does without the move, or has to answer its opponent's by leaving that slice at once.
	Opens(Step) bool
	// Renews reports whether a slice that the plan has is laid out again, to lead to the latest nodes.
	Renews(slice.Slice) bool
	// Bars says where the prover's pieces may not stand in a slice. A slice never loses a square that it has had.
	Bars(slice.Slice) Confinement
}

// A Step is an exit with the slices at both ends.
type Step struct {
	Slice, Next slice.Slice
	slice.Exit
}

// A Confinement holds, by role, the squares that are barred to the prover's pieces.
type Confinement [board.King]board.Bitboard

// Within joins a confinement with a claim's limits.
func (c Confinement) Within(claim *Claim) slice.Limits {
	limits := claim.Limits
	for role := board.Knight; role <= board.Queen; role++ {
		limits[claim.Prover][role] |= c[role]
	}
	return limits
}

// A Budget is the most that an extension may cost, and the most nodes that the plan may then have.
type Budget struct {
	Cost  Cost
	Nodes int
}

// Unlimited is a budget that any plan fits.
var Unlimited = Budget{Cost: math.MaxInt64, Nodes: math.MaxInt32}

// The reasons why a plan does not fit its budget.
var (
	ErrTooCostly = errors.New("the plan takes too long")
	ErrTooLarge  = errors.New("the plan has too many slices")
)

// Extend returns a plan that also has the given slices and all that the policy opens from them. Its new nodes come
// last. The others stay as they are, and sound: what they show has been shown, even if a later child now shows more.
// If it fails, the plan is good only for counting the nodes that were laid out.
//
// The two plans share memory, so only one extension of p may be kept. [Plan.From] allows another.
func (p *Plan) Extend(ctx context.Context, policy Policy, budget Budget, roots ...slice.Slice) (*Plan, error) {
	next := *p
	next.Extended = len(p.Nodes) > 0 || len(roots) != 1 || roots[0] != p.Start
	b := builder{Plan: &next, ctx: ctx, policy: policy, budget: budget, oldCost: p.Cost, visited: map[slice.Slice]Index{}}
	for _, s := range roots {
		b.visit(s)
	}
	if b.err != nil {
		return &next, b.err
	}
	if next.index = b.visited; len(p.index) > 0 {
		next.index = maps.Clone(p.index)
		maps.Copy(next.index, b.visited)
	}
	return &next, nil
}

// Renew returns a plan in which all that the start leads to has one node for each slice.
func (p *Plan) Renew(ctx context.Context, budget Budget) (*Plan, error) {
	return p.RenewOnly(ctx, budget, func(slice.Slice) bool { return true })
}

// RenewOnly is like [Plan.Renew], but leaves as they are the slices that are not chosen.
func (p *Plan) RenewOnly(ctx context.Context, budget Budget, chosen func(slice.Slice) bool) (*Plan, error) {
	return p.From(p.Start).Extend(ctx, renewal(chosen), budget, p.Start)
}

type renewal func(slice.Slice) bool

func (renewal) Opens(Step) bool             { return false }
func (r renewal) Renews(s slice.Slice) bool { return r(s) }

// Bars bars all squares, and so leaves a slice just those that it had.
func (renewal) Bars(slice.Slice) Confinement {
	return Confinement{board.Knight: rows.All, board.Bishop: rows.All, board.Rook: rows.All, board.Queen: rows.All}
}

// A builder makes one extension. Until that is done, its plan's index is the old one.
type builder struct {
	*Plan
	ctx     context.Context
	policy  Policy
	budget  Budget
	oldCost Cost
	visited map[slice.Slice]Index
	err     error
	// The recursion shares these as stacks.
	exits []slice.Exit
	links []Edge
	text  []byte
}

// visit returns a slice's node, which it lays out unless the old one will do.
func (b *builder) visit(s slice.Slice) Index {
	if i, ok := b.visited[s]; ok || b.err != nil {
		return i
	}
	node := Node{Slice: s, limits: b.limitsFor(s)}
	// Hurried and Passing slices are part of the move that leads to them, so they are always renewed.
	old, had := b.index[s]
	if had && s.Span == slice.Whole && b.Nodes[old].limits == node.limits && !b.policy.Renews(s) {
		return old
	}
	base := len(b.links)
	if node.Partial = node.IsConfined(); !s.Hopeless() {
		node.Adjudicated = horizon.Applies(&s)
		complete := b.followExits(s)
		node.Partial = node.Partial || !complete || node.Adjudicated || s.Queen|s.Wild != 0 || s.Span == slice.Hurried
	}
	if b.err != nil {
		return 0
	}
	links := b.links[base:]
	b.links = b.links[:base]
	for _, link := range links {
		node.Adjudicated = node.Adjudicated || b.Nodes[link.Child].Adjudicated
		node.Partial = node.Partial || b.Nodes[link.Child].Partial
	}
	if node.Key = b.keyOf(&node, links); !had || b.Nodes[old].Key != node.Key {
		old = b.keep(node, links)
	}
	b.visited[s], b.err = old, b.overrun()
	return old
}

// limitsFor joins the user's limits with the policy's for a slice.
func (b *builder) limitsFor(s slice.Slice) int32 {
	switch s.Span {
	case slice.Hurried:
		return 0
	case slice.Passing: // its quiet moves lead into the whole slice, row for row
		if whole := b.visit(s.Whole()); b.err == nil {
			return b.Nodes[whole].limits
		}
		return 0
	}
	bars := b.policy.Bars(s)
	if bars == (Confinement{}) {
		return 0
	}
	limits := b.Limits
	old, had := b.index[s]
	for _, p := range s.Pieces[:s.Count()] {
		if barred := bars[p.Role()]; p.Color() == b.Prover {
			if had {
				barred &= b.LimitsOf(old)[b.Prover][p.Role()]
			}
			limits[b.Prover][p.Role()] |= barred
		}
	}
	return b.number(limits)
}

// number finds some limits among the plan's, or adds them.
func (b *builder) number(limits slice.Limits) int32 {
	i := slices.Index(b.limits, limits)
	if i < 0 {
		i, b.limits = len(b.limits), append(b.limits, limits)
	}
	return int32(i)
}

func (b *builder) keep(node Node, links []Edge) Index {
	node.firstEdge, node.endEdge = int32(len(b.edges)), int32(len(b.edges)+len(links))
	b.Nodes, b.edges = append(roomy(b.Nodes, 1), node), append(roomy(b.edges, len(links)), links...)
	b.Cost += CostOf(&node.Slice, &b.limits[node.limits])
	return Index(len(b.Nodes) - 1)
}

// overrun says why the extension cannot go on, or returns nil.
func (b *builder) overrun() error {
	switch {
	case b.Cost-b.oldCost > b.budget.Cost:
		return ErrTooCostly
	case len(b.Nodes) > b.budget.Nodes:
		return ErrTooLarge
	case len(b.visited)%1024 == 0:
		return b.ctx.Err()
	}
	return nil
}

// roomy doubles a list that has no room for n more. Append would add only a quarter to a long one, and spend much of a plan's time on copies.
func roomy[T any](list []T, n int) []T {
	if len(list)+n > cap(list) {
		return slices.Grow(list, len(list)+n)
	}
	return list
}
