package kernel

import (
	"chesslab/engine/board"
	"chesslab/engine/endgame/internal/rows"
	"chesslab/engine/endgame/internal/slice"
)

// A mover is a piece with its quiet moves, those that stay in the slice. They
// keep to a fibre: the rows that differ only in where this piece stands.
type mover struct {
	piece   int
	reaches []reach // by row
	news    []news  // by fibre
}

type reach struct {
	targets board.Bitboard // kings aside
	fibre   int32
	base    int32 // the fibre's first row
}

// news holds, for each band, the squares of a fibre on which it has just changed.
type news [4]board.Bitboard

// bandsOn is the set of bands with news on any of the squares.
func (n *news) bandsOn(squares board.Bitboard) rows.Bands {
	return isAny(n[0]&squares) | isAny(n[1]&squares)<<1 | isAny(n[2]&squares)<<2 | isAny(n[3]&squares)<<3
}

func isAny(squares board.Bitboard) rows.Bands { return rows.Bands((squares | -squares) >> 63) }

func (w *Worker) startMovers() {
	n := w.layout.Rows
	for side := range w.movers {
		w.movers[side], w.order[side] = w.movers[side][:0], resized(w.order[side], n)
		for row := range w.order[side] {
			w.order[side][row] = int32(row)
		}
	}
	if w.Slice.Span == slice.Hurried || n == 0 {
		return
	}
	for i := w.layout.Pieces - 1; i >= 0; i-- {
		side := w.Slice.Pieces[i].Color()
		w.startMover(&w.pieces[i], i, len(w.movers[side]) == 0)
		w.movers[side] = append(w.movers[side], &w.pieces[i])
	}
}

// startMover lists a piece's moves. If it leads, its side's rows are visited a
// fibre at a time, so that the rows which they read stay in the processor's cache.
func (w *Worker) startMover(m *mover, i int, leads bool) {
	man, squares, stride := w.Slice.Pieces[i].Man(), w.layout.Squares[i], w.layout.Strides[i]
	offset := 0
	for square := range squares.Squares() {
		w.offsets[i][square] = int32(offset)
		offset += stride
	}
	if i == 0 && w.layout.Symmetric {
		squares = rows.All
	}
	span, n := offset, w.layout.Rows
	m.piece, m.reaches, m.news = i, resized(m.reaches, n), zeroed(m.news, n/span*stride)
	var fibre, visited int32
	for block := 0; block < n; block += span {
		for base := block; base < block+stride; base, fibre = base+1, fibre+1 {
			for row := base; row < block+span; row += stride {
				at := w.places[row]
				occupied := w.fixed | at.Occupied(w.layout.Pieces)
				m.reaches[row] = reach{board.Attacks(man, at[i], occupied) &^ occupied & squares, fibre, int32(base)}
				if leads {
					w.order[man.Color][visited] = int32(row)
					visited++
				}
			}
		}
	}
}

// turnedFibre is the first piece's fibre for a placement turned by a symmetry.
func (w *Worker) turnedFibre(at slice.Placement, turn rows.Symmetry) (fibre int32) {
	for i := 1; i < w.layout.Pieces; i++ {
		fibre += w.offsets[i][turn.Apply(at[i])&63]
	}
	return fibre
}

// spreadNews tells a side's pieces what has just changed for the other side, and
// reports whether anything has.
func (w *Worker) spreadNews(side board.Color) (changes bool) {
	for _, m := range w.movers[side] {
		clear(m.news)
	}
	for row, bands := range w.changed[side.Other()] {
		if bands == 0 {
			continue
		}
		changes = true
		at := w.places[row]
		for _, m := range w.movers[side] {
			square, n := at[m.piece].Bitboard(), &m.news[m.reaches[row].fibre]
			for band := range n {
				n[band] |= square & -board.Bitboard(bands>>band&1)
			}
			for turn := rows.Identity + 1; turn < rows.Symmetries && m.piece == 0 && w.layout.Symmetric; turn++ {
				square, n = turn.Apply(at[0]).Bitboard(), &m.news[w.turnedFibre(at, turn)]
				for band := range n {
					n[band] |= square & -board.Bitboard(turn.ApplyToBands(bands)>>band&1)
				}
			}
		}
	}
	return changes
}
