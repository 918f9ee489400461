package kernel

import (
	"chesslab/engine/board"
	"chesslab/engine/endgame/internal/rows"
)

// seed finds the positions that an exit wins for White, and those that no exit and no stalemate saves for Black.
func (w *Worker) seed(sc *scratch, from, to int) {
	for row := from; row < to; row++ {
		if w.seedRow(sc, row) && w.Slice.Moves(board.White) {
			w.live[board.White][row] = w.strikeExits(sc, &w.table.Stuck[board.White][row], &sc.scenes[board.White], &sc.links)
		}
	}
}

// seedRow does Black's part of seed, and leaves White with all its legal positions. It reports whether the row has any.
func (w *Worker) seedRow(sc *scratch, row int) bool {
	white, black := &sc.scenes[board.White], &sc.scenes[board.Black]
	if !w.set(white, board.White, w.places[row]) {
		w.undecided[row] = rows.Row{}
		return false
	}
	if plane := w.table.Stuck[board.White]; plane != nil {
		w.legal(&plane[row], white)
	}
	if !w.Slice.Moves(board.Black) || w.Slice.Hopeless() {
		return true
	}
	// A new page that is read before it is written faults twice.
	w.table.Stuck[board.Black][row][0] = 0
	w.legalAt(&w.undecided[row], black, board.Black, white.at)
	if w.live[board.Black][row] = w.strikeExits(sc, &w.undecided[row], black, &sc.links); w.live[board.Black][row] != 0 {
		w.strikeStalemates(sc, row)
	}
	return true
}

var emptyRow rows.Row
