package syzygy

import (
	"cmp"
	"slices"

	"chesslab/engine/board"
)

// This file writes the format, so that the tests need no third-party files.

// A draft is a file to be written.
type draft struct {
	kind kind
	// men lists the men as FEN letters. All parts have them in this order.
	men   string
	parts []draftPart
}

type draftPart struct {
	flags uint8
	maps  [4][]int
	code  *code
	// lengths holds each block's number of values.
	lengths             []int
	blocks              [][]byte
	blockBits, spanBits int
}

func piecesOf(letters string) (men []board.Piece, all material) {
	for _, letter := range []byte(letters) {
		man, _ := board.ParsePiece(letter)
		men, all = append(men, man), all+one(man)
	}
	return men, all
}

// encodingOf has the groups' digits in the order of the men.
func encodingOf(letters string, column int) encoding {
	men, all := piecesOf(letters)
	e, err := newEncoding(all, men, []int{0, 1}[:max(all.sidesWithPawns(), 1)], column)
	if err != nil {
		panic(err)
	}
	return e
}

// A run is a symbol: a value, repeated a power of two times.
type run struct{ value, count int }

const longestRun = 256

func runsOf(values []int) (runs []run) {
	for len(values) > 0 {
		same := 1
		for same < min(len(values), longestRun) && values[same] == values[0] {
			same++
		}
		for same&(same-1) != 0 {
			same &= same - 1
		}
		runs, values = append(runs, run{values[0], same}), values[same:]
	}
	return runs
}

// A code is a canonical Huffman code, with the longest words first.
type code struct {
	symbols     []run
	bits, words map[run]int
}

func newCode(text []run) *code {
	c, uses := &code{bits: map[run]int{}, words: map[run]int{}}, map[run]int{}
	for _, r := range text {
		uses[r]++
		for ; r.count > 0 && uses[r] < 2; r.count /= 2 {
			if !slices.Contains(c.symbols, r) {
				c.symbols = append(c.symbols, r)
			}
		}
	}
	type tree struct {
		weight  int
		symbols []run
	}
	var forest []tree
	for _, r := range c.symbols {
		forest = append(forest, tree{uses[r], []run{r}})
	}
	for len(forest) > 1 {
		slices.SortStableFunc(forest, func(a, b tree) int { return cmp.Compare(a.weight, b.weight) })
		joined := tree{forest[0].weight + forest[1].weight, slices.Concat(forest[0].symbols, forest[1].symbols)}
		for _, r := range joined.symbols {
			c.bits[r]++
		}
		forest = append(forest[2:], joined)
	}
	slices.SortStableFunc(c.symbols, func(a, b run) int { return cmp.Compare(c.bits[b], c.bits[a]) })
	for i, r := range c.symbols[1:] {
		before := c.symbols[i]
		c.words[r] = (c.words[before] + 1) >> (c.bits[before] - c.bits[r])
	}
	return c
}

// fill codes as many runs as fit in a block, and returns the rest.
func (c *code) fill(text []run, blockBits int) (block []byte, length int, rest []run) {
	block = make([]byte, 1<<blockBits)
	for at := 0; len(text) > 0 && at+c.bits[text[0]] <= 8*len(block) && length+text[0].count <= 1<<15; text = text[1:] {
		for bit := c.bits[text[0]] - 1; bit >= 0; bit, at = bit-1, at+1 {
			block[at/8] |= byte(c.words[text[0]]>>bit&1) << (7 - at%8)
		}
		length += text[0].count
	}
	return block, length, text
}

func (c *code) appendTo(data []byte) []byte {
	longest, shortest := c.bits[c.symbols[0]], c.bits[c.symbols[len(c.symbols)-1]]
	data = append(data, byte(longest), byte(shortest))
	for bits := shortest; bits <= longest; bits++ {
		data = little.AppendUint16(data, uint16(slices.IndexFunc(c.symbols, func(r run) bool { return c.bits[r] <= bits })))
	}
	data = little.AppendUint16(data, uint16(len(c.symbols)))
	for _, r := range c.symbols {
		pair := r.value | leaf<<12
		if r.count > 1 {
			pair = slices.Index(c.symbols, run{r.value, r.count / 2}) * (1 + 1<<12)
		}
		data = append(data, byte(pair), byte(pair>>8), byte(pair>>16))
	}
	return append(data, make([]byte, len(c.symbols)%2)...)
}

func pack(values []int) draftPart {
	text := runsOf(values)
	p := draftPart{code: newCode(text), blockBits: 6, spanBits: 9}
	for len(text) > 0 {
		block, length, rest := p.code.fill(text, p.blockBits)
		p.blocks, p.lengths, text = append(p.blocks, block), append(p.lengths, length), rest
	}
	return p
}

func (p *draftPart) appendMaps(data []byte) []byte {
	wide := p.flags&wideMaps != 0
	if wide {
		data = aligned(data, 2)
	}
	for _, entries := range p.maps {
		for _, n := range append([]int{len(entries)}, entries...) {
			if data = append(data, byte(n)); wide {
				data = append(data, byte(n>>8))
			}
		}
	}
	return data
}

func (p *draftPart) appendSparse(data []byte) []byte {
	span, start, middle := 1<<p.spanBits, 0, 1<<p.spanBits/2
	for block, length := range p.lengths {
		end := start + length
		if block == len(p.lengths)-1 {
			end += span / 2 // the last middle may lie past the last value
		}
		for ; middle < end; middle += span {
			data = little.AppendUint16(little.AppendUint32(data, uint32(block)), uint16(middle-start))
		}
		start += length
	}
	return data
}

func aligned(data []byte, to int) []byte { return append(data, make([]byte, -len(data)&(to-1))...) }

// header is all that comes before the blocks.
func (d *draft) header() []byte {
	men, all := piecesOf(d.men)
	pawns := all.sidesWithPawns()
	data := append([]byte(magics[d.kind]), byte(len(men)<<4|min(pawns, 1)<<1))
	if all != all.swapped() {
		data[4] |= 1
	}
	for range 1 + 3*min(pawns, 1) {
		data = append(data, []byte{0x00, 0x11}[:max(pawns, 1)]...)
		for _, man := range men {
			data = append(data, (byte(man.Role)+1+8*byte(man.Color))*0x11)
		}
	}
	data = aligned(data, 2)
	for _, p := range d.parts {
		data = append(data, p.flags, byte(p.blockBits), byte(p.spanBits), 0)
		data = p.code.appendTo(little.AppendUint32(data, uint32(len(p.lengths))))
	}
	for _, p := range d.parts {
		if p.flags&mapped != 0 {
			data = p.appendMaps(data)
		}
	}
	data = aligned(data, 2)
	for _, p := range d.parts {
		data = p.appendSparse(data)
	}
	for _, p := range d.parts {
		for _, length := range p.lengths {
			data = little.AppendUint16(data, uint16(length-1))
		}
	}
	return aligned(data, blockAlignment)
}

func (d *draft) bytes() []byte {
	data := d.header()
	for _, p := range d.parts {
		data = append(data, slices.Concat(p.blocks...)...)
	}
	return append(data, checksum(data)...)
}
