package pieces

import (
	"cmp"
	"slices"

	"chesslab/stats/elo"
	"chesslab/stats/logit"
	"chesslab/stats/pieces/internal/spill"
)

// blockSize is the number of cases in a block.
const (
	blockBits = 15
	blockSize = 1 << blockBits
)

// A grouping is the cases of a regression, in blocks. A block has far fewer keys than cases, and
// what differs within one key, the rating gap, costs a fit very little.
type grouping struct {
	keys    spill.Table[features]
	keyEnds []int // of each block's
	cases   spill.Table[logit.Case]
	pairs   spill.Table[logit.Pair]
	maxGap  int
	seen    features // the bits that any key has
}

func (g *grouping) free() {
	g.keys.Free()
	g.cases.Free()
	g.pairs.Free()
}

// A grouper makes groupings, one after another in the same memory.
type grouper struct {
	*grouping
	err error

	// The block in the making.
	newKeys  []features
	newCases []logit.Case
	newPairs []logit.Pair
	// rows is a hash table of each key's index plus 1, several times as fast as a map.
	rows [2 * blockSize]uint16
}

func (g *grouper) begin(space *spill.Space) {
	g.err, g.grouping = nil, &grouping{
		keys: spill.NewTable[features](space), cases: spill.NewTable[logit.Case](space), pairs: spill.NewTable[logit.Pair](space),
	}
}

func (g *grouper) add(key features, c logit.Case, pair logit.Pair) {
	at := uint16((key.low*0x9e3779b97f4a7c15 + key.high) * 0xbf58476d1ce4e5b9 >> (63 - blockBits))
	for g.rows[at] != 0 && g.newKeys[g.rows[at]-1] != key {
		at++
	}
	if g.rows[at] == 0 {
		g.newKeys, g.seen = append(g.newKeys, key), g.seen.or(key)
		g.rows[at] = uint16(len(g.newKeys))
	}
	c.Row, g.maxGap = g.rows[at]-1, max(g.maxGap, int(c.X), -int(c.X))
	if g.newCases, g.newPairs = append(g.newCases, c), append(g.newPairs, pair); len(g.newCases) == blockSize {
		g.endBlock()
	}
}

func (g *grouper) endBlock() {
	if g.err == nil {
		g.err = cmp.Or(g.keys.Append(g.newKeys), g.cases.Append(g.newCases), g.pairs.Append(g.newPairs))
	}
	g.keyEnds = append(g.keyEnds, g.keys.Len())
	g.newKeys, g.newCases, g.newPairs = g.newKeys[:0], g.newCases[:0], g.newPairs[:0]
	clear(g.rows[:])
}

// end returns the grouping, which must be freed even if there is an error.
func (g *grouper) end() (*grouping, error) {
	if len(g.newCases) > 0 {
		g.endBlock()
	}
	return g.grouping, g.err
}

// A formula is the terms of a regression, of which the first is the rating gap.
// The values of all others follow from a key.
type formula struct {
	terms []string
	// pawn returns the column of the pawn by which a column is measured, or -1 for none.
	pawn func(column int) int
	fill func(key features, b *logit.Block)
}

// design returns the regression of these cases on a formula.
func (g *grouping) design(f formula, threads int) logit.Design {
	load := func(i int, b *logit.Block, withPairs bool) (err error) {
		from, keys := 0, g.keys.Cursor(&err)
		if i > 0 {
			from = g.keyEnds[i-1]
		}
		for k := from; k < g.keyEnds[i]; k++ {
			f.fill(*keys.At(k), b)
			b.EndRow()
		}
		n := min(blockSize, g.cases.Len()-i*blockSize)
		if b.Cases = slices.Grow(b.Cases, n)[:n]; withPairs {
			b.Pairs = slices.Grow(b.Pairs, n)[:n]
		}
		return cmp.Or(err, g.cases.Read(b.Cases, i*blockSize), g.pairs.Read(b.Pairs, i*blockSize))
	}
	return logit.Design{Terms: f.terms, Blocks: len(g.keyEnds), Load: load, Unit: elo.Scale, MaxX: g.maxGap, Threads: threads}
}
