package kernel

import (
	"chesslab/engine/board"
	"chesslab/engine/endgame/internal/rows"
)

// touched is the set of bands of a row in which a side can move into what has
// just changed for the other.
func (w *Worker) touched(side board.Color, row int) rows.Bands {
	live := w.live[side][row]
	if live == 0 {
		return 0
	}
	bands := w.changed[side.Other()][row]
	if side == board.White {
		bands = bands.Widen()
	}
	for _, m := range w.movers[side] {
		reach := &m.reaches[row]
		bands |= m.news[reach.fibre].bandsOn(reach.targets)
	}
	return bands & live
}

// strikeBlackMoves sets dst to the positions of base in which Black has no quiet move into src.
func (w *Worker) strikeBlackMoves(sc *scratch, dst, base *rows.Row, src Plane, row int, in rows.Bands) rows.Bands {
	in = rows.StrikeBlackSteps(dst, base, &src[row], in)
	for _, m := range w.movers[board.Black] {
		if in != 0 {
			_, in = w.strikeFan(sc, dst, src, m, row, &everywhere, in)
		}
	}
	return in
}

var everywhere = news{rows.All, rows.All, rows.All, rows.All}

// strikeWhiteMoves clears from a row the positions in which White has a quiet
// move to one that Black has just been found to lose.
func (w *Worker) strikeWhiteMoves(sc *scratch, row int) (hit rows.Bands) {
	live := w.live[board.White][row]
	if live == 0 {
		return 0
	}
	dst, lost := &w.table.Stuck[board.White][row], w.table.Stuck[board.Black]
	if in := w.changed[board.Black][row].Widen() & live; in != 0 {
		var left rows.Bands
		hit, left = rows.StrikeWhiteSteps(dst, &lost[row], in)
		live &^= in &^ left
	}
	for _, m := range w.movers[board.White] {
		reach := &m.reaches[row]
		fresh := &m.news[reach.fibre]
		if in := fresh.bandsOn(reach.targets) & live; in != 0 {
			h, left := w.strikeFan(sc, dst, lost, m, row, fresh, in)
			hit |= h
			live &^= in &^ left
		}
	}
	w.live[board.White][row] = live
	return hit
}

// strikeFan clears from dst the positions in which a piece can move into src on one of the wanted squares.
func (w *Worker) strikeFan(sc *scratch, dst *rows.Row, src Plane, m *mover, row int, wanted *news, in rows.Bands) (hit, left rows.Bands) {
	reach, at := &m.reaches[row], w.places[row]
	from := at[m.piece] & 63
	direct := reach.targets & w.layout.Squares[m.piece]
	fan := rows.Fan{
		Targets: [...]board.Bitboard{direct & wanted[0], direct & wanted[1], direct & wanted[2], direct & wanted[3]},
		Base:    int(reach.base), Offsets: &w.offsets[m.piece], Between: &between[from],
	}
	hit, in = rows.StrikeFan(dst, src, &fan, in)

	// A piece that leaves the triangle takes the board round with it.
	for rest := reach.targets &^ direct; rest != 0 && in != 0; rest &= rest - 1 {
		at[0] = rest.First() & 63
		if bands := wanted.bandsOn(rest&-rest) & in; bands != 0 {
			turn := rows.IntoTriangle(at[0])
			rows.Restore(&sc.turned, &src[w.offsets[0][turn.Apply(at[0])&63]+w.turnedFibre(at, turn)], turn, bands)
			h, left := rows.Strike(dst, &sc.turned, between[from][at[0]&63], bands)
			hit |= h
			in &^= bands &^ left
		}
	}
	return hit, in
}
