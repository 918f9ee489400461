package pieces

import (
	"slices"

	"chesslab/stats/elo"
	"chesslab/stats/logit"
)

// A formula is the terms of a regression, of which the first is the rating gap.
// The values of all others follow from a key.
type formula struct {
	terms []string
	fill  func(key features, row *logit.Row)
}

// maxCases bounds the cases of one row, so that the cores can share a common key.
const maxCases = 512

// A grouping gathers observations by their keys. Millions of games have only
// thousands of keys, and what differs within one, the rating gap, costs a fit
// very little. Its memory is reused from one model to the next.
type grouping struct {
	keys    []features
	groupOf []uint32 // by observation, the index of its key
	cases   []logit.Case
}

// assign finds the key of each of n observations.
func (g *grouping) assign(n int, keyOf func(i int) features) {
	g.keys, g.groupOf = g.keys[:0], slices.Grow(g.groupOf[:0], n)[:n]
	groups := map[features]uint32{}
	for i := range n {
		key := keyOf(i)
		group, seen := groups[key]
		if !seen {
			group = uint32(len(g.keys))
			groups[key], g.keys = group, append(g.keys, key)
		}
		g.groupOf[i] = group
	}
}

// design returns the regression on those observations that have a case, and
// their number. It is valid until the next call.
func (g *grouping) design(f formula, caseOf func(i int) (c logit.Case, ok bool)) (logit.Design, int) {
	next := make([]int, len(g.keys)) // first each group's size, then where its next case goes
	for i, group := range g.groupOf {
		if _, ok := caseOf(i); ok {
			next[group]++
		}
	}
	type span struct {
		key      features
		from, to int
	}
	spans := make([]span, 0, len(g.keys)+len(g.groupOf)/maxCases)
	n := 0
	for group, size := range next {
		for from := n; from < n+size; from += maxCases {
			spans = append(spans, span{g.keys[group], from, min(from+maxCases, n+size)})
		}
		next[group], n = n, n+size
	}
	g.cases = slices.Grow(g.cases[:0], n)[:n]
	for i, group := range g.groupOf {
		if c, ok := caseOf(i); ok {
			g.cases[next[group]] = c
			next[group]++
		}
	}
	return logit.Design{Terms: f.terms, Rows: len(spans), Cases: g.cases, CaseUnit: elo.Scale, Fill: func(i int, row *logit.Row) {
		row.From, row.To = spans[i].from, spans[i].to
		f.fill(spans[i].key, row)
	}}, n
}
