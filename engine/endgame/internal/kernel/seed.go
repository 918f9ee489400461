package kernel

import (
	"chesslab/engine/board"
	"chesslab/engine/endgame/internal/rows"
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
		// A new page that is read before it is written faults twice.
		w.table.Stuck[board.Black][row][0] = 0
		dst := &w.undecided[row]
		w.legal(dst, board.Black, w.places[row])
		w.strikeExits(sc, dst, board.Black, w.places[row], &sc.links)
		w.strikeStalemates(sc, row)
		w.live[board.Black][row] = rows.Without(dst, dst, &emptyRow, rows.AllBands)
		w.changed[board.White][row] = rows.AllBands // so that the first pass looks at all
	}
}

// seedWhite finds the positions that an exit wins.
func (w *Worker) seedWhite(sc *scratch, from, to int) {
	for row := from; row < to; row++ {
		dst := &w.table.Stuck[board.White][row]
		w.strikeExits(sc, dst, board.White, w.places[row], &sc.links)
		w.live[board.White][row] = rows.Without(dst, dst, &emptyRow, rows.AllBands)
	}
}

var emptyRow rows.Row
