package plan

import (
	"slices"

	"chesslab/engine/endgame/internal/slice"
)

// Graft adds to p, which must be newly built, the slices that only an older plan has.
func (p *Plan) Graft(old *Plan) {
	p.Revised = true
	g := grafter{Plan: p, old: old, copies: make([]Index, len(old.Nodes))}
	for i := range old.Nodes {
		if s := old.Nodes[i].Slice; s.Span == slice.Whole && old.isLatest(Index(i)) {
			if _, present := p.index[s]; !present {
				g.copy(Index(i))
			}
		}
	}
}

type grafter struct {
	*Plan
	old    *Plan
	copies []Index // by old node, plus one
}

func (g *grafter) copy(i Index) Index {
	if g.copies[i] != 0 {
		return g.copies[i] - 1
	}
	node := g.old.Nodes[i]
	j, present := g.index[node.Slice]
	if !present || g.Nodes[j].Key != node.Key {
		edges := slices.Clone(g.old.Edges(i))
		for k := range edges {
			edges[k].Child = g.copy(edges[k].Child)
		}
		node.firstEdge, node.endEdge = int32(len(g.edges)), int32(len(g.edges)+len(edges))
		j, g.Nodes, g.edges = Index(len(g.Nodes)), append(g.Nodes, node), append(g.edges, edges...)
	}
	if !present && g.old.isLatest(i) {
		g.index[node.Slice] = j
	}
	g.copies[i] = j + 1
	return j
}
