package kernel

import (
	"chesslab/engine/board"
	"chesslab/engine/endgame/internal/rows"
	"chesslab/engine/endgame/internal/slice"
)

// Quiet moves are those that stay in the slice. Each can be taken back, so the
// rows that a row leads to are also the rows that lead to it.

// maxTargets is the most moves that a piece has.
const maxTargets = 27

// targets is where piece i can go without taking, kings aside.
func (w *Worker) targets(i int, at slice.Placement, occupied board.Bitboard) board.Bitboard {
	free := board.Attacks(w.Slice.Pieces[i].Man(), at[i], occupied) &^ occupied
	if i == 0 && w.layout.Symmetric {
		return free
	}
	return free & w.layout.Squares[i]
}

// neighbour is the row that a move of piece i leads to, if no symmetry is needed.
func (w *Worker) neighbour(row, i int, from, to board.Square) int {
	return row - w.offsets[i][from&63] + w.offsets[i][to&63]
}

// turnedRow is the row of a symmetric layout that holds a placement turned by a symmetry.
func (w *Worker) turnedRow(at slice.Placement, turn rows.Symmetry) (row int) {
	for i := range w.layout.Pieces {
		row += w.offsets[i][turn.Apply(at[i])&63]
	}
	return row
}

// strikePieceMoves clears from dst, a row with a side to move, the positions in
// which a piece can move into src. If only is set, it reads just the rows of
// src that have bands there.
func (w *Worker) strikePieceMoves(sc *scratch, dst *rows.Row, src Plane, only []rows.Bands, side board.Color, row int, in rows.Bands) (hit, left rows.Bands) {
	at := w.places[row]
	occupied := w.fixed | at.Occupied(w.layout.Pieces)
	var buffer [maxTargets]rows.Source
	for _, i := range w.movers[side] {
		from := at[i] & 63
		targets := w.targets(i, at, occupied)
		sources := buffer[:0]
		base, offsets := row-w.offsets[i][from], &w.offsets[i]
		for rest := targets & w.layout.Squares[i]; rest != 0; rest &= rest - 1 {
			to := rest.First() & 63
			if next := base + offsets[to]; only == nil || only[next] != 0 {
				sources = append(sources, rows.Source{Row: &src[next], Open: ^between[from][to]})
			}
		}
		if len(sources) > 0 {
			var h rows.Bands
			h, in = rows.Strike(dst, sources, in)
			hit |= h
		}
		for rest := targets &^ w.layout.Squares[i]; rest != 0 && in != 0; rest &= rest - 1 {
			at[0] = rest.First() & 63
			turn := rows.IntoTriangle(at[0])
			if next := w.turnedRow(at, turn); only == nil || only[next] != 0 {
				rows.Restore(&sc.turned, &src[next], turn, in)
				var h rows.Bands
				h, in = rows.Strike(dst, append(buffer[:0], rows.Source{Row: &sc.turned, Open: ^between[from][at[0]&63]}), in)
				hit |= h
			}
		}
		if in == 0 {
			break
		}
	}
	return hit, in
}

// strikeBlackMoves sets dst to the positions of base in which Black has no quiet move into src.
func (w *Worker) strikeBlackMoves(sc *scratch, dst, base *rows.Row, src Plane, row int, in rows.Bands) rows.Bands {
	in = rows.StrikeBlackSteps(dst, base, &src[row], in)
	if in != 0 && len(w.movers[board.Black]) > 0 {
		_, in = w.strikePieceMoves(sc, dst, src, nil, board.Black, row, in)
	}
	return in
}

// strikeWhiteMoves clears from a row the positions in which White has a quiet
// move to one that Black has just been found to lose.
func (w *Worker) strikeWhiteMoves(sc *scratch, row int, in rows.Bands) (hit rows.Bands) {
	dst, lost, fresh := &w.table.Stuck[board.White][row], w.table.Stuck[board.Black], w.changed[board.Black]
	live := &w.live[board.White][row]
	if near := fresh[row].Widen() & in; near != 0 {
		var left rows.Bands
		hit, left = rows.StrikeWhiteSteps(dst, &lost[row], near)
		*live &^= near &^ left
	}
	if in &= *live; in != 0 && len(w.movers[board.White]) > 0 {
		h, left := w.strikePieceMoves(sc, dst, lost, fresh, board.White, row, in)
		hit |= h
		*live &^= in &^ left
	}
	return hit
}

// wake marks for a look the rows in which a side can move into what has just
// changed for the other. It reports whether anything has.
func (w *Worker) wake(side board.Color) (woken bool) {
	dirty := w.dirty[side]
	for row, bands := range w.changed[side.Other()] {
		if bands == 0 {
			continue
		}
		woken = true
		if side == board.White {
			dirty[row] |= bands.Widen()
		} else {
			dirty[row] |= bands
		}
		at := w.places[row]
		for _, i := range w.movers[side] {
			targets := w.targets(i, at, w.fixed|at.Occupied(w.layout.Pieces))
			if i == 0 && w.layout.Symmetric {
				w.wakeTurned(dirty, at, targets)
				continue
			}
			base, offsets := row-w.offsets[i][at[i]&63], &w.offsets[i]
			for ; targets != 0; targets &= targets - 1 {
				dirty[base+offsets[targets.First()&63]] |= bands
			}
		}
	}
	return woken
}

func (w *Worker) wakeTurned(dirty []rows.Bands, at slice.Placement, targets board.Bitboard) {
	for ; targets != 0; targets &= targets - 1 {
		at[0] = targets.First()
		turn := rows.IntoTriangle(at[0])
		dirty[w.turnedRow(at, turn)] = rows.AllBands
		// A position with the first piece on the long diagonal is kept twice.
		if twin := turn ^ rows.Transpose; rows.Triangle.Has(twin.Apply(at[0])) {
			dirty[w.turnedRow(at, twin)] = rows.AllBands
		}
	}
}
