package kernel

import (
	"context"

	"chesslab/engine/board"
	"chesslab/engine/endgame/internal/rows"
	"chesslab/engine/endgame/internal/slice"
)

// Solve finds the positions of a slice that White wins.
func (w *Worker) Solve(ctx context.Context, job Job) (*Table, error) {
	w.start(job)
	w.sweep((*Worker).seedLegal)
	if w.Slice.Hopeless() {
		return w.finish(), nil
	}
	if w.Slice.Moves(board.Black) {
		w.sweep((*Worker).seedBlack)
	}
	if w.Slice.Moves(board.White) {
		w.sweep((*Worker).seedWhite)
	}
	if w.Slice.Span != slice.Whole {
		copy(w.table.Stuck[board.Black], w.undecided)
		return w.finish(), nil
	}

	// A pass reads one side's plane and writes the other's, so each takes the
	// wins one ply further, whatever the order of the rows.
	for plies := Plies(2); ; plies += 2 {
		if err := ctx.Err(); err != nil {
			w.finish()
			return nil, err
		}
		w.table.Longest = max(w.table.Longest, w.carried+plies)
		if w.sweep((*Worker).defend); !w.spreadNews(board.White) {
			break
		}
		if w.sweep((*Worker).attack); !w.spreadNews(board.Black) {
			break
		}
	}
	return w.finish(), nil
}

// defend finds the positions in which Black has just run out of good moves.
func (w *Worker) defend(sc *scratch, from, to int) {
	changed := w.changed[board.Black]
	for _, row := range w.order[board.Black][from:to] {
		in := w.touched(board.Black, int(row))
		if in != 0 {
			in = w.strikeBlackMoves(sc, &sc.work, &w.undecided[row], w.table.Stuck[board.White], int(row), in)
		}
		if changed[row] = in; in != 0 {
			rows.Transfer(&w.table.Stuck[board.Black][row], &w.undecided[row], &sc.work, in)
		}
	}
}

// attack finds the positions in which White has just gained a winning move.
func (w *Worker) attack(sc *scratch, from, to int) {
	for _, row := range w.order[board.White][from:to] {
		w.changed[board.White][row] = w.strikeWhiteMoves(sc, int(row))
	}
}
