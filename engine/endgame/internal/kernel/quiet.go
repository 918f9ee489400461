package kernel

import (
	"chesslab/engine/board"
	"chesslab/engine/endgame/internal/rows"
)

// A pass takes one mover through its fibres.
type pass struct {
	*mover
	settle settler
	// changed gets, by row, the bands in which positions have been settled.
	changed []rows.Bands
}

// A settler takes what a fibre has found on some squares as decided. It returns those on which nothing is left to decide.
type settler func(w *Worker, f *rows.Fibre, squares board.Bitboard) (finished board.Bitboard)

// defend settles the positions in which Black has just run out of good moves, and lists their bands in changed.
func (w *Worker) defend(settle settler, changed []rows.Bands) {
	clear(changed)
	for i := range w.movers[board.Black] {
		if w.pass = (pass{&w.movers[board.Black][i], settle, changed}); !w.pass.king {
			// A piece that loses its last good move is news to those after it.
			w.pass.settle, w.pass.changed = (*Worker).loseEscapes, w.changed[board.White]
		}
		w.spreadNews(w.pass.mover, w.changed[board.White])
		w.sweepFibres((*Worker).defendFibres)
	}
}

func (w *Worker) loseEscapes(f *rows.Fibre, squares board.Bitboard) board.Bitboard {
	return f.ClearFrom(w.pass.escapes, squares)
}

func (w *Worker) defendFibres(sc *scratch, from, to int) {
	m, f, movers := w.pass.mover, &sc.fibre, w.movers[board.Black]
	for i := from; i < to; i++ {
		fibre := &m.fibres[i]
		for band, news := range fibre.news {
			touched := m.around(news) & fibre.live[band]
			if touched == 0 {
				continue
			}
			f.Select(int(fibre.base), &m.offsets, band, fibre.blocked)
			w.see(sc, fibre, band, w.table.Stuck[board.White], m.around(touched))
			open := m.escapes
			if m.king {
				open = w.undecided
				f.FindBlackSteps(touched)
			} else {
				f.FindNothing(touched)
			}
			if m.moves != nil {
				f.FindMoves(m.moves, touched)
			}
			stuck := f.KeepOthers(open, touched)
			for other := 0; m.king && other < len(movers)-1; other++ {
				stuck = f.Drop(movers[other].escapes, stuck)
			}
			w.report(f, fibre, band, stuck)
		}
		clear(fibre.news[:])
	}
}

// attack settles the positions in which White has just gained a winning move.
func (w *Worker) attack(settle settler) {
	clear(w.changed[board.White])
	for i := range w.movers[board.White] {
		w.pass = pass{&w.movers[board.White][i], settle, w.changed[board.White]}
		w.spreadNews(w.pass.mover, w.changed[board.Black])
		w.sweepFibres((*Worker).attackFibres)
	}
}

func (w *Worker) attackFibres(sc *scratch, from, to int) {
	m, f, lost := w.pass.mover, &sc.fibre, w.table.Stuck[board.Black]
	for i := from; i < to; i++ {
		fibre := &m.fibres[i]
		for band, news := range fibre.news {
			var stepping, moving board.Bitboard
			if m.king {
				stepping = (fibre.news[max(band-1, 0)] | news | fibre.news[min(band+1, 3)]) & fibre.live[band]
			}
			if m.moves != nil {
				moving = m.around(news) & fibre.live[band]
			}
			if stepping|moving == 0 {
				continue
			}
			f.Select(int(fibre.base), &m.offsets, band, fibre.blocked)
			f.FindWhiteSteps(lost, stepping)
			if moving != 0 {
				f.FindNothing(moving &^ stepping)
				w.see(sc, fibre, band, lost, news)
				f.FindMoves(m.moves, moving)
			}
			w.report(f, fibre, band, f.Keep(w.table.Stuck[board.White], stepping|moving))
		}
		clear(fibre.news[:])
	}
}

// around is at least the given squares and those a move away.
func (m *mover) around(squares board.Bitboard) board.Bitboard {
	if m.moves == nil {
		return squares
	}
	return m.moves.Around(squares)
}

// see shows the scratch fibre a plane on some squares.
func (w *Worker) see(sc *scratch, fibre *fibre, band int, plane Plane, squares board.Bitboard) {
	m := w.pass.mover
	sc.fibre.See(plane, squares&m.squares)
	if !m.turns {
		return
	}
	// A piece that leaves the triangle takes the board round with it.
	for rest := squares &^ m.squares; rest != 0; rest &= rest - 1 {
		square := rest.First() & 63
		turn := rows.IntoTriangle(square)
		row := int(m.offsets[turn.Apply(square)&63]) + w.turnedFibre(w.places[fibre.base], turn)
		rows.Restore(&sc.turned, &plane[row], turn, 1<<band)
		sc.fibre.SeeRow(square, &sc.turned)
	}
}

// report settles what a fibre has found on some squares.
func (w *Worker) report(f *rows.Fibre, fibre *fibre, band int, squares board.Bitboard) {
	if squares == 0 {
		return
	}
	fibre.live[band] &^= w.pass.settle(w, f, squares)
	for changed := w.pass.changed; squares != 0; squares &= squares - 1 {
		changed[f.Row(squares.First())] |= 1 << band
	}
}

// hasNews reports whether anything has just changed for a side.
func (w *Worker) hasNews(side board.Color) bool {
	for _, bands := range w.changed[side] {
		if bands != 0 {
			return true
		}
	}
	return false
}
