package kernel

import (
	"chesslab/engine/board"
	"chesslab/engine/endgame/internal/rows"
	"chesslab/engine/endgame/internal/slice"
)

// A mover is a piece with its quiet moves, those that stay in the slice. They
// keep to a fibre: the rows that differ only in where this piece stands.
type mover struct {
	piece int
	// moves is nil for a side without pieces. Its king's steps keep to any fibre, so it borrows the last piece's.
	moves *rows.Moves
	// king is set for the last of a side's movers, which makes the king's steps too.
	king bool
	// squares is where the piece has rows, and turns is set if it gets to the others by a symmetry.
	squares board.Bitboard
	turns   bool
	offsets [64]int32 // what its square adds to a fibre's first row

	fibres  []fibre
	fibreOf []int32 // by row
	// escapes holds, for Black's movers before the last, the positions in which they may still have a good move.
	escapes Plane
}

type fibre struct {
	// By band, the piece's squares on which the other side's plane has just changed, and those on which its own side's still can.
	news, live [4]board.Bitboard
	blocked    board.Bitboard
	base       int32 // the first row
}

// startMovers readies the quiet moves of a slice that has been seeded.
func (w *Worker) startMovers() {
	copy(w.changed[board.White], w.live[board.Black]) // so that the first pass looks at all
	for side := board.White; side <= board.Black; side++ {
		movers := resized(w.movers[side], max(w.Slice.CountOf(side), 1))
		w.movers[side] = movers
		if w.Slice.CountOf(side) == 0 {
			w.startMover(&movers[0], max(w.layout.Pieces-1, 0), false)
		}
		next := 0
		for i, p := range w.Slice.Pieces[:w.layout.Pieces] {
			if p.Color() == side {
				w.startMover(&movers[next], i, true)
				next++
			}
		}
		for i := range movers {
			m := &movers[i]
			if m.king = i == len(movers)-1; !m.king && side == board.Black {
				m.escapes = resized(m.escapes, w.layout.Rows)
				for row := range m.escapes {
					m.escapes[row] = fullRow
				}
			}
			for row, bands := range w.live[side] {
				mark(&m.fibres[m.fibreOf[row]].live, bands, w.places[row][m.piece])
			}
		}
	}
}

func (w *Worker) startMover(m *mover, piece int, moves bool) {
	m.piece, m.squares, m.moves = piece, w.layout.Squares[piece], nil
	stride := w.layout.Strides[piece]
	if w.layout.Pieces == 0 {
		m.squares, stride = board.A1.Bitboard(), 1
	}
	if m.turns = moves && piece == 0 && w.layout.Symmetric; moves {
		m.moves = rows.MovesOf(w.Slice.Pieces[piece].Role(), m.squares)
	}
	span := 0
	for square := range m.squares.Squares() {
		m.offsets[square] = int32(span)
		span += stride
	}
	m.fibres, m.fibreOf = m.fibres[:0], resized(m.fibreOf, w.layout.Rows)
	for block := 0; block < w.layout.Rows; block += span {
		for base := block; base < block+stride; base++ {
			for row := base; row < block+span; row += stride {
				m.fibreOf[row] = int32(len(m.fibres))
			}
			blocked := w.fixed
			for other, square := range w.places[base][:w.layout.Pieces] {
				if other != piece {
					blocked |= square.Bitboard()
				}
			}
			m.fibres = append(m.fibres, fibre{base: int32(base), blocked: blocked})
		}
	}
}

// mark adds a square to the sets of some bands.
func mark(sets *[4]board.Bitboard, bands rows.Bands, square board.Square) {
	bit := square.Bitboard()
	sets[0] |= bit & -board.Bitboard(bands&1)
	sets[1] |= bit & -board.Bitboard(bands>>1&1)
	sets[2] |= bit & -board.Bitboard(bands>>2&1)
	sets[3] |= bit & -board.Bitboard(bands>>3&1)
}

// turnedFibre is the first piece's fibre for a placement turned by a symmetry. That is also its first row.
func (w *Worker) turnedFibre(at slice.Placement, turn rows.Symmetry) (fibre int) {
	for i := 1; i < w.layout.Pieces; i++ {
		fibre += int(turn.Apply(at[i])) * w.layout.Strides[i]
	}
	return fibre
}

// spreadNews tells a mover what has just changed for the other side.
func (w *Worker) spreadNews(m *mover, changed []rows.Bands) {
	for row, bands := range changed {
		if bands == 0 {
			continue
		}
		at := &w.places[row]
		mark(&m.fibres[m.fibreOf[row]].news, bands, at[m.piece])
		for turn := rows.Identity + 1; m.turns && turn < rows.Symmetries; turn++ {
			mark(&m.fibres[w.turnedFibre(*at, turn)].news, turn.ApplyToBands(bands), turn.Apply(at[0]))
		}
	}
}
