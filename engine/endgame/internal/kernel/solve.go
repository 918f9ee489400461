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
	if w.sweep((*Worker).seed); w.Slice.Hopeless() {
		return w.finish(), nil
	}
	if w.Slice.Span != slice.Whole {
		copy(w.table.Stuck[board.Black], w.undecided)
		return w.finish(), nil
	}

	w.startMovers()
	// A pass reads one side's plane and writes the other's, so each takes the
	// wins one ply further, whatever the order of the rows.
	for plies := Plies(2); ; plies += 2 {
		if err := ctx.Err(); err != nil {
			w.finish()
			return nil, err
		}
		w.table.Longest = max(w.table.Longest, w.carried+plies)
		if w.defend((*Worker).lose, w.changed[board.Black]); !w.hasNews(board.Black) {
			break
		}
		if w.attack((*Worker).win); !w.hasNews(board.White) {
			break
		}
	}
	return w.finish(), nil
}

func (w *Worker) lose(f *rows.Fibre, squares board.Bitboard) (finished board.Bitboard) {
	f.AddTo(w.table.Stuck[board.Black], squares)
	return f.ClearFrom(w.undecided, squares)
}

func (w *Worker) win(f *rows.Fibre, squares board.Bitboard) (finished board.Bitboard) {
	return f.ClearFrom(w.table.Stuck[board.White], squares)
}
