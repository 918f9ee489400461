package pieces

import (
	"encoding/binary"
	"slices"
	"strings"

	"chesslab/engine/board"
	"chesslab/engine/plain"
)

// The texts that are kept of a game.
const (
	whiteText = iota
	blackText
	idText
	clockText

	textCount
)

// maxText is the length in bytes at which they are cut.
const maxText = 255

// details is what is kept of a game in no fixed size. Stored, it is each text after its length,
// and then each change of the history as a ply and the differences of the variant's material.
type details struct {
	texts   [textCount][]byte
	history history
}

// A location is the offset and the length of a game's stored details.
type location uint64

func place(offset, length int) location { return location(offset)<<16 | location(length) }

func (d *details) appendTo(data []byte, s *scheme) []byte {
	for _, text := range d.texts {
		text = text[:min(len(text), maxText)]
		data = append(append(data, byte(len(text))), text...)
	}
	for _, change := range d.history {
		data = binary.LittleEndian.AppendUint16(data, uint16(change.ply()))
		for _, c := range s.material {
			data = append(data, byte(change.difference(c.slot)))
		}
	}
	return data
}

// A detailReader reads details into memory that it reuses.
type detailReader struct {
	details
	games *Games
	data  []byte
}

func (r *detailReader) read(at location) error {
	length := int(at & (1<<16 - 1))
	r.data = slices.Grow(r.data[:0], length)[:length]
	if err := r.games.details.Read(r.data, int(at>>16)); err != nil || length == 0 {
		return err
	}
	rest, material := r.data, r.games.scheme().material
	for i := range r.texts {
		end := 1 + int(rest[0])
		r.texts[i], rest = rest[1:end], rest[end:]
	}
	for r.history = r.history[:0]; len(rest) > 0; rest = rest[2+len(material):] {
		change := features{}.at(int(binary.LittleEndian.Uint16(rest)))
		for i, c := range material {
			change.set(c.slot, int(rest[2+i]))
		}
		r.history = append(r.history, change)
	}
	return nil
}

// text returns one of the texts, safe to show.
func (d *details) text(which int) string {
	return plain.Line(strings.ToValidUTF8(string(d.texts[which]), ""))
}

// A history is a game's material differences at the start, and at each later
// even ply at which they have changed. The final position is left out.
type history []features

func (s *scheme) appendHistory(changes history, line []board.Position) history {
	var last features
	for ply := 0; ply == 0 || ply < len(line)-1; ply += 2 {
		if now, before := &line[ply], &line[max(ply-2, 0)]; ply > 0 && !s.hasOwn() && now.Occupied().Count() == before.Occupied().Count() &&
			now.ByRole(board.Pawn).Count() == before.ByRole(board.Pawn).Count() {
			continue
		}
		if f, _ := s.measureMaterial(&line[ply]); ply == 0 || f != last {
			changes, last = append(changes, f.at(ply)), f
		}
	}
	return changes
}
