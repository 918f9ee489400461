package scout

import (
	"math/rand/v2"

	"chesslab/engine/endgame/internal/slice"
)

// A gate is a slice that a walk leaves into, with a few of the posts that it arrives at.
type gate struct {
	slice   slice.Slice
	weight  float64
	entries []post // the weightiest first
}

// admit counts an arrival, and keeps it if there is room, if it is the weightiest, or by chance.
func (g *gate) admit(p *post, room int, random *rand.Rand) {
	switch g.weight += p.weight; {
	case len(g.entries) < room:
		if g.entries = append(g.entries, *p); p.weight > g.entries[0].weight {
			g.entries[0], g.entries[len(g.entries)-1] = *p, g.entries[0]
		}
	case p.weight > g.entries[0].weight:
		g.entries[0] = *p
	case random.IntN(3) == 0:
		g.entries[1+random.IntN(len(g.entries)-1)] = *p
	}
}

// promotedTo is the entries of a wild gate with a real piece: the queen, or one of the others, which weigh less.
func (g *gate) promotedTo(role int) (entries []post) {
	want := g.entries[0].promotions[role].whole()
	for _, entry := range g.entries {
		if role < len(entry.promotions) && entry.promotions[role].whole() == want {
			promoted := entry.promotions[role]
			if promoted.weight = entry.weight; role > 0 {
				promoted.weight /= 4
			}
			entries = append(entries, promoted)
		}
	}
	return entries
}
