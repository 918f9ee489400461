package kernel

import (
	"chesslab/engine/board"
	"chesslab/engine/endgame/internal/horizon"
	"chesslab/engine/endgame/internal/rows"
	"chesslab/engine/endgame/internal/slice"
)

// seedLegal starts from the legal positions: none won by White, none saved by Black.
func (w *Worker) seedLegal(_ *scratch, from, to int) {
	for row := from; row < to; row++ {
		if plane := w.table.Stuck[board.White]; plane != nil {
			w.legal(&plane[row], board.White, w.places[row])
		}
	}
}

// seedBlack finds the positions that no exit and no stalemate saves. It runs
// while White's plane still holds all legal positions.
func (w *Worker) seedBlack(sc *scratch, from, to int) {
	for row := from; row < to; row++ {
		dst := &w.undecided[row]
		w.legal(dst, board.Black, w.places[row])
		w.strikeExits(sc, dst, board.Black, row)
		w.strikeStalemates(sc, row)
		w.live[board.Black][row] = rows.Without(dst, dst, &emptyRow, rows.AllBands)
		w.changed[board.White][row] = rows.AllBands // so that the first pass looks at all
	}
}

// seedWhite finds the positions that an exit wins.
func (w *Worker) seedWhite(sc *scratch, from, to int) {
	for row := from; row < to; row++ {
		dst := &w.table.Stuck[board.White][row]
		w.strikeExits(sc, dst, board.White, row)
		w.live[board.White][row] = rows.Without(dst, dst, &emptyRow, rows.AllBands)
	}
}

var emptyRow rows.Row

// strikeExits clears from dst the positions in which a side has a good way out of the slice.
func (w *Worker) strikeExits(sc *scratch, dst *rows.Row, side board.Color, row int) {
	at := w.places[row]
	occupied, ok := w.occupied(at)
	if !ok {
		return
	}
	for i := range w.Children {
		if child := &w.Children[i]; child.Exit.Side == side {
			sc.links = w.appendLinks(sc.links[:0], i, at, occupied)
			for j := range sc.links {
				l := &sc.links[j]
				l.strike(dst, &child.Table.Stuck[side.Other()][l.row], sc)
			}
		}
	}
	w.strikeHorizon(sc, dst, side, at)
}

// strikeHorizon is the part of strikeExits that frozen pieces play.
func (w *Worker) strikeHorizon(sc *scratch, dst *rows.Row, side board.Color, at slice.Placement) {
	switch {
	case side == w.Slice.Prover && w.adjudicates:
		horizon.StrikeClear(dst, &w.Slice, at)
	case side != w.Slice.Prover && w.Slice.Wild != 0:
		w.strikeWildMoves(dst, &sc.spare, at)
	}
}
