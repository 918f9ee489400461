package kernel

import (
	"slices"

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

// strikeStalemates saves the positions in which Black is stalemated. The rows
// show the few where it has no quiet move, and the board, which knows every
// legal move, has the last word.
func (w *Worker) strikeStalemates(sc *scratch, row int) {
	// Whether a wild piece leaves a move depends on what it is. Without
	// stalemates, both kinds of slice err only against the prover.
	if w.Slice.Span == slice.Hurried || w.Slice.Wild != 0 {
		return
	}
	at, undecided, legal := w.places[row], &w.undecided[row], w.table.Stuck[board.White]
	confined := w.Prover == board.White && w.Limits.Bind(board.Black)
	in := w.strikeBlackMoves(sc, &sc.work, undecided, legal, row, rows.AllBands)
	if in != 0 && !confined {
		w.strikePawnSteps(&sc.work, at)
	}
	for lane := range in.Lanes().Squares() {
		suspects := sc.work[lane]
		if !confined {
			suspects &= legal[row][lane] // not in check
		}
		for ; suspects != 0; suspects &= suspects - 1 {
			spot := slice.Spot{Slice: w.Slice, At: at, Kings: [2]board.Square{lane, suspects.First()}, Turn: board.Black}
			if w.escapes(sc, &spot, confined) {
				undecided[lane] &^= suspects & -suspects
			}
		}
	}
}

// strikePawnSteps clears from dst the placings in which, checks aside, a black
// pawn is sure to be free to advance.
func (w *Worker) strikePawnSteps(dst *rows.Row, at slice.Placement) {
	occupied, _ := w.occupied(at)
	var buffer [4]ray
	_, rays := w.attacks(buffer[:0], board.White, at, occupied)
	for pawn := range w.Slice.Pawns[board.Black].Squares() {
		front := slice.Ahead(board.Black, pawn.Bitboard())
		if front&occupied != 0 {
			continue
		}
		pinning := front
		for _, r := range rays {
			pinning |= beyond[r.from][pawn]
		}
		rows.StrikeProduct(dst, ^front, ^pinning)
	}
}

// escapes reports whether Black is stalemated or, if confined, has legal moves
// but none within the limits. Limits never make a mate.
func (w *Worker) escapes(sc *scratch, spot *slice.Spot, confined bool) bool {
	setup := spot.Setup()
	pos, err := setup.Validate()
	if err != nil {
		return false // a man stands where the passing pawn came from, so no game gets here
	}
	sc.moves = pos.AppendMoves(sc.moves[:0])
	if len(sc.moves) == 0 {
		return !pos.InCheck()
	}
	return confined && !slices.ContainsFunc(sc.moves, func(m board.Move) bool { return w.Limits.Allow(&pos, m) })
}
