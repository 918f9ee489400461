package syzygy

import (
	"bytes"
	"encoding/binary"
	"errors"

	"chesslab/engine/board"
)

// A kind is what a file holds.
type kind int

const (
	wdlKind kind = iota
	dtzKind
	kinds
)

var (
	extensions = [kinds]string{"rtbw", "rtbz"}
	magics     = [kinds]string{"\x71\xe8\x23\x5d", "\xd7\x66\x0c\xa5"}
	little     = binary.LittleEndian
)

// A layout is what a file's header says.
type layout struct {
	// men is the material with the file's own colours, which need not be those of its name.
	men material
	// parts holds each column's sides. With pawns there is a column for each file from a to d.
	parts []part
	sides int
}

// A part holds the values for one side to move and one file of the leading pawn.
type part struct {
	encoding
	packed
	flags uint8
	// maps turn a DTZ part's values into distances, for wins, losses, cursed wins and blessed losses.
	maps [4][]byte
}

// The bits of a part's flags. All but the last matter only for DTZ.
const (
	blackToMove = 1
	mapped      = 2
	winsInPlies = 4
	lossInPlies = 8
	wideMaps    = 16
	singleValue = 128
)

// blockAlignment is that of each part's blocks, and of the checksum.
const blockAlignment = 64

var errCutOff = errors.New("it is cut off")

// A cursor reads a file from its start. Past the end it sets err, and gives nothing or zeros.
type cursor struct {
	data []byte
	at   uint64
	err  error
}

func (c *cursor) take(n uint64) []byte {
	if n > uint64(len(c.data))-c.at {
		c.fail(errCutOff)
		return nil
	}
	c.at += n
	return c.data[c.at-n : c.at]
}

func (c *cursor) number(size uint64) (n uint64) {
	for i, b := range c.take(size) {
		n |= uint64(b) << (8 * i)
	}
	return n
}

func (c *cursor) align(to uint64) { c.take(-c.at % to) }

// fail keeps the first error.
func (c *cursor) fail(err error) {
	if c.err == nil {
		c.err = err
	}
}

// readLayout reads the header of a file, and finds its parts.
func readLayout(data []byte, k kind, named material) (*layout, error) {
	c := &cursor{data: data}
	if !bytes.HasPrefix([]byte(magics[k]), c.take(4)) {
		return nil, errors.New("it does not begin as a ." + extensions[k] + " file does")
	}
	c.take(1) // says no more than the name
	l := &layout{sides: 1}
	if k == wdlKind && named != named.swapped() {
		l.sides = 2
	}
	for column := range 1 + 3*min(named.sidesWithPawns(), 1) {
		l.readColumn(c, named, column)
	}
	c.align(2)
	each := func(read func(*part)) {
		for i := 0; i < len(l.parts) && c.err == nil; i++ {
			read(&l.parts[i])
		}
	}
	each(func(p *part) { p.readDescriptor(c, k) })
	if k == dtzKind {
		each(func(p *part) { p.readMaps(c) })
		c.align(2)
	}
	each(func(p *part) { p.sparse = c.take(p.sparseEntries * sparseEntryBytes) })
	each(func(p *part) { p.lengths = c.take(2 * (p.blockCount + p.spareCount)) })
	each(func(p *part) {
		c.align(blockAlignment)
		p.blocks = data[c.at:] // a decoder looks a little past the last
		c.take(p.blockCount << p.blockBits)
	})
	c.align(blockAlignment)
	if c.take(checksumBytes); c.at < uint64(len(data)) {
		c.fail(errors.New("it is longer than its header says"))
	}
	return l, c.err
}

// readColumn reads the order of the men. Each byte has a nibble for either side.
func (l *layout) readColumn(c *cursor, named material, column int) {
	order, list := c.take(uint64(max(named.sidesWithPawns(), 1))), c.take(uint64(named.count()))
	for side := 0; side < l.sides && c.err == nil; side++ {
		var places []int
		for _, b := range order {
			places = append(places, int(b>>(4*side)&15))
		}
		var men []board.Piece
		var all material
		for _, b := range list {
			nibble := b >> (4 * side) & 15
			man := board.Piece{Color: board.Color(nibble >> 3), Role: board.Role((nibble - 1) & 7)}
			men, all = append(men, man), all+one(man)
		}
		if len(l.parts) == 0 {
			l.men = all
		} else if men[0].Role == board.Pawn && men[0] != l.parts[0].men[0] {
			c.fail(errMen)
		}
		if all != l.men || all != named && all != named.swapped() {
			c.fail(errMen)
			return
		}
		e, err := newEncoding(all, men, places, column)
		c.fail(err)
		l.parts = append(l.parts, part{encoding: e})
	}
}

func (p *part) readDescriptor(c *cursor, k kind) {
	if p.flags = uint8(c.number(1)); p.flags&singleValue == 0 {
		p.readCode(c, p.length)
	} else if value := c.number(1); k == wdlKind {
		p.only = int(value)
	}
}

func (p *part) readMaps(c *cursor) {
	if p.flags&mapped == 0 {
		return
	}
	width := p.mapWidth()
	c.align(width)
	for i := range p.maps {
		p.maps[i] = c.take(width * c.number(width))
	}
}

func (p *part) mapWidth() uint64 { return 1 + uint64(p.flags&wideMaps/wideMaps) }

// find turns a position of the file's material to the file's colours, and picks its part.
func (l *layout) find(p *board.Position, men material) (*part, view) {
	v := view{Position: p}
	if men == men.swapped() {
		v.swap = p.Turn()
	} else if men != l.men {
		v.swap = board.Black
	}
	column := 0
	if first := l.parts[0].men[0]; first.Role == board.Pawn {
		column = columnOf(leader(v.squares(first)))
	}
	return &l.parts[column*l.sides+int(v.turn())&(l.sides-1)], v
}

// distance turns a DTZ part's value into that of a position with the given result.
func (p *part) distance(value int, result WDL) (DTZ, error) {
	if p.flags&mapped != 0 {
		c := cursor{data: p.maps[[...]int{Win + 2: 0, Loss + 2: 1, CursedWin + 2: 2, BlessedLoss + 2: 3}[result+2]]}
		c.take(uint64(value) * p.mapWidth())
		if value = int(c.number(p.mapWidth())); c.err != nil {
			return DTZ{}, errValue
		}
	}
	rounded := (result != Win || p.flags&winsInPlies == 0) && (result != Loss || p.flags&lossInPlies == 0)
	if rounded {
		value *= 2
	}
	return DTZ{Plies: result.zeroing().Plies + result.sign()*value, Rounded: rounded}, nil
}
