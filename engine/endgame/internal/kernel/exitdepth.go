package kernel

import (
	"chesslab/engine/board"
	"chesslab/engine/endgame/internal/rows"
)

// A child stores one more than its depth, which is just the depth through the
// exit that leads to it. So exits need no arithmetic, only comparisons.

var fullRow = func() (row rows.Row) {
	for lane := range row {
		row[lane] = rows.All
	}
	return row
}()

// seedBlackDepths makes each undecided position wait for its longest exit.
func (w *Worker) seedBlackDepths(sc *scratch, from, to int) {
	for row := from; row < to; row++ {
		w.deep.waiting[board.Black][row], w.undecided[row] = w.undecided[row], rows.Row{}
		if w.live[board.Black][row] != 0 {
			w.mergeExits(sc, board.Black, row)
			_, _, w.deep.due[board.Black][row] = w.soonest(sc, board.Black, row)
		}
	}
}

// seedWhiteDepths makes each position with a winning exit wait for its shortest.
func (w *Worker) seedWhiteDepths(sc *scratch, from, to int) {
	for row := from; row < to; row++ {
		legal, waiting := &w.table.Stuck[board.White][row], &w.deep.waiting[board.White][row]
		w.live[board.White][row] = rows.Without(waiting, legal, &emptyRow, rows.AllBands)
		w.strikeExits(sc, waiting, board.White, w.places[row], &sc.links)
		if rows.Without(waiting, legal, waiting, rows.AllBands) == 0 {
			continue
		}
		// Start from the longest depth, and from 0 where the position is clear.
		sc.work = *waiting
		w.strikeHorizon(sc, &sc.work, board.White, w.places[row])
		for _, plane := range w.table.Depth[board.White] {
			plane[row] = sc.work
		}
		w.mergeExits(sc, board.White, row)
		_, _, w.deep.due[board.White][row] = w.soonest(sc, board.White, row)
	}
}

// mergeExits keeps, for each waiting position, the depth of the exit that its side likes best.
func (w *Worker) mergeExits(sc *scratch, side board.Color, row int) {
	at := w.places[row]
	occupied, _ := w.occupied(at)
	for i := range w.Children {
		child := &w.Children[i]
		if child.Exit.Side != side {
			continue
		}
		sc.links = w.appendLinks(sc.links[:0], i, at, occupied)
		for j := range sc.links {
			w.merge(w.depthsThrough(sc, i, &sc.links[j]), side, row)
		}
	}
}

// depthsThrough returns the digits of the depth through a link, each inverted.
// The depth is 0 where the move is illegal or White does not win after it.
func (w *Worker) depthsThrough(sc *scratch, i int, l *link) []rows.Row {
	child, other := &w.Children[i], l.side.Other()
	digits := sc.digits[:1]
	if child.Counted {
		digits = sc.digits[:len(child.Table.Depth[other])]
	}
	for digit := range digits {
		digits[digit] = fullRow
		switch {
		case child.Counted:
			l.strike(&digits[digit], &child.Table.Depth[other][digit][l.row], sc, rows.AllBands)
		case l.side == board.White:
			l.strike(&digits[digit], &child.Table.Stuck[other][l.row], sc, rows.AllBands)
		default:
			// Every legal exit of a waiting position loses.
			w.beyond[i].legal(&sc.spare, other, l.at)
			l.turn = rows.Identity
			l.strike(&digits[digit], &sc.spare, sc, rows.AllBands)
		}
	}
	return digits
}

// merge replaces the depths of a row's waiting positions where the inverted digits offer better.
func (w *Worker) merge(inverted []rows.Row, side board.Color, row int) {
	var kept [maxDigits]*rows.Row
	depth := w.table.Depth[side]
	for digit, plane := range depth {
		kept[digit] = &plane[row]
	}
	for lane, waiting := range &w.deep.waiting[side][row] {
		if waiting == 0 {
			continue
		}
		var offered [maxDigits]board.Bitboard
		var possible board.Bitboard
		for digit := range inverted {
			offered[digit] = ^inverted[digit][lane]
			possible |= offered[digit]
		}
		if possible &= waiting; possible == 0 {
			continue
		}
		// Going up from the lowest digit, the last that differs decides.
		var better board.Bitboard
		for digit := range depth {
			differs := offered[digit] ^ kept[digit][lane]
			better = better&^differs | offered[digit]&differs
		}
		if side == board.White {
			better = ^better
		}
		if better &= possible; better == 0 {
			continue
		}
		for digit := range depth {
			kept[digit][lane] ^= (offered[digit] ^ kept[digit][lane]) & better
		}
	}
}
