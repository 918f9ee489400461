package kernel

import (
	"context"
	"math"
	"math/bits"

	"chesslab/engine/board"
	"chesslab/engine/endgame/internal/rows"
	"chesslab/engine/endgame/internal/slice"
)

const (
	maxDigits = 13
	// Unlimited is the most plies that a table can count, far beyond any ending's.
	Unlimited Plies = 1<<maxDigits - 2

	never Plies = math.MaxInt
)

// deepBuffers is what Deepen needs beyond Solve.
type deepBuffers struct {
	ply Plies
	// waiting holds, by side to move, the positions whose exits are not yet due.
	// Until a position is decided, its digits in Table.Depth say when they are:
	// White's soonest win, or Black's latest loss.
	waiting [2]Plane
	due     [2][]Plies // by row, no later than the first waiting position
	// fresh is what Black loses in this ply, in the given bands.
	fresh      Plane
	freshBands []rows.Bands
}

// Deepen finds the positions that White wins within limit plies, and their
// depths. A mate or a clear position has depth 0, and an exit that is not
// counted has depth 1. White must be the prover.
func (w *Worker) Deepen(ctx context.Context, job Job, limit Plies) (*Table, error) {
	w.start(job)
	if w.Slice.Hopeless() {
		w.sweep((*Worker).seed)
		return w.finish(), nil
	}
	if w.startDepths(); w.Slice.Span == slice.Whole {
		w.startMovers()
	}

	var deepest Plies
	for w.deep.ply = 0; w.deep.ply <= limit; w.deep.ply++ {
		if err := ctx.Err(); err != nil {
			w.finish()
			return nil, err
		}
		w.growDepth(bits.Len(uint(w.deep.ply + 1)))
		// Both sides look at the ply before, so Black's news is held back until White has looked.
		w.sweep((*Worker).releaseBlack)
		if w.Slice.Span == slice.Whole {
			w.defend((*Worker).holdBack, w.deep.freshBands)
			w.attack((*Worker).winNow)
		} else {
			clear(w.changed[board.White])
		}
		if w.sweep((*Worker).endPly); w.hasNews(board.White) || w.hasNews(board.Black) {
			deepest = w.deep.ply
		} else {
			w.deep.ply = w.nextDue() - 1
		}
	}
	w.sweep((*Worker).eraseUndecided)
	for side, digits := range w.table.Depth {
		w.table.Depth[side] = digits[:min(len(digits), bits.Len(uint(deepest+1)))]
	}
	return w.finish(), nil
}

func (w *Worker) startDepths() {
	d, n := &w.deep, w.layout.Rows
	digits := 1
	for _, child := range w.Children {
		if child.Counted {
			digits = max(digits, len(child.Table.Depth[child.Exit.Side.Other()]))
		}
	}
	w.growDepth(digits)
	d.fresh, d.freshBands = resized(d.fresh, n), zeroed(d.freshBands, n)
	for side := range d.waiting {
		d.waiting[side], d.due[side] = resized(d.waiting[side], n), resized(d.due[side], n)
		for row := range n {
			d.due[side][row] = never
		}
	}
	w.sweep((*Worker).seedDepths)
}

func (w *Worker) growDepth(digits int) {
	for side := board.White; side <= board.Black; side++ {
		for w.Slice.Moves(side) && len(w.table.Depth[side]) < digits {
			w.table.Depth[side] = append(w.table.Depth[side], NewPlane(w.layout.Rows))
		}
	}
}

func (w *Worker) nextDue() Plies {
	next := never
	for _, dues := range w.deep.due {
		for _, due := range dues {
			next = min(next, due)
		}
	}
	return next
}

// release returns the waiting positions of a row that are due now, and stops waiting for them.
func (w *Worker) release(sc *scratch, side board.Color, row int) (*rows.Row, rows.Bands) {
	due, waiting := &w.deep.due[side][row], &w.deep.waiting[side][row]
	first, in, when := w.soonest(sc, side, row)
	if *due = when; when != w.deep.ply {
		return nil, 0
	}
	rows.Without(waiting, waiting, first, in)
	sc.work = *first
	_, _, *due = w.soonest(sc, side, row)
	return &sc.work, in
}

// soonest finds the waiting positions of a row that are due first, a digit at a time.
func (w *Worker) soonest(sc *scratch, side board.Color, row int) (first *rows.Row, in rows.Bands, when Plies) {
	first, next := &sc.digits[0], &sc.digits[1]
	if in = rows.Without(first, &w.deep.waiting[side][row], &emptyRow, rows.AllBands); in == 0 {
		return nil, 0, never
	}
	digits := w.table.Depth[side]
	for digit := len(digits) - 1; digit >= 0; digit-- {
		if left := rows.Without(next, first, &digits[digit][row], in); left != 0 {
			first, next, in = next, first, left
		} else {
			when |= 1 << digit
		}
	}
	return first, in, when
}

// hasDigit reports whether a digit is set in the stored depth of the present ply.
func (d *deepBuffers) hasDigit(digit int) bool { return (d.ply+1)>>digit&1 != 0 }

// record gives positions the depth of the present ply.
func (w *Worker) record(side board.Color, row int, positions *rows.Row, in rows.Bands) {
	for digit, plane := range w.table.Depth[side] {
		if w.deep.hasDigit(digit) {
			rows.Add(&plane[row], positions, in)
		} else {
			rows.Without(&plane[row], &plane[row], positions, in)
		}
	}
}

// releaseBlack lets the positions whose last exit is due be lost.
func (w *Worker) releaseBlack(sc *scratch, from, to int) {
	for row := from; row < to; row++ {
		if w.deep.due[board.Black][row] != w.deep.ply {
			continue
		}
		due, in := w.release(sc, board.Black, row)
		if in == 0 {
			continue
		}
		if rows.Add(&w.undecided[row], due, in); w.Slice.Span == slice.Whole {
			w.changed[board.White][row] |= in // so that they are looked at
		} else {
			w.deep.fresh[row], w.deep.freshBands[row] = *due, in
		}
	}
}

func (w *Worker) holdBack(f *rows.Fibre, squares board.Bitboard) (finished board.Bitboard) {
	f.CopyTo(w.deep.fresh, squares)
	return 0
}

func (w *Worker) winNow(f *rows.Fibre, squares board.Bitboard) (finished board.Bitboard) {
	f.ClearFrom(w.deep.waiting[board.White], squares)
	for digit, plane := range w.table.Depth[board.White] {
		if w.deep.hasDigit(digit) {
			f.AddTo(plane, squares)
		} else {
			f.ClearFrom(plane, squares)
		}
	}
	return w.win(f, squares)
}

// endPly adds the wins by exits that are due, and the losses that have been held back.
func (w *Worker) endPly(sc *scratch, from, to int) {
	for row := from; row < to; row++ {
		if w.deep.due[board.White][row] == w.deep.ply {
			w.releaseWhite(sc, row)
		}
		in := w.deep.freshBands[row]
		if w.changed[board.Black][row], w.deep.freshBands[row] = in, 0; in != 0 {
			rows.Transfer(&w.table.Stuck[board.Black][row], &w.undecided[row], &w.deep.fresh[row], in)
			w.record(board.Black, row, &w.deep.fresh[row], in)
		}
	}
}

func (w *Worker) releaseWhite(sc *scratch, row int) {
	if due, in := w.release(sc, board.White, row); in != 0 {
		stuck := &w.table.Stuck[board.White][row]
		rows.Without(stuck, stuck, due, in)
		w.record(board.White, row, due, in)
		w.changed[board.White][row] |= in
	}
}

// eraseUndecided clears the digits of the exits that decided nothing.
func (w *Worker) eraseUndecided(_ *scratch, from, to int) {
	for row := from; row < to; row++ {
		for side, digits := range w.table.Depth {
			for _, plane := range digits {
				rows.Without(&plane[row], &plane[row], &w.deep.waiting[side][row], rows.AllBands)
				if board.Color(side) == board.Black {
					rows.Without(&plane[row], &plane[row], &w.undecided[row], rows.AllBands)
				}
			}
		}
	}
}
