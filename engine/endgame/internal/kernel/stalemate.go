package kernel

import (
	"slices"

	"chesslab/engine/board"
	"chesslab/engine/endgame/internal/rows"
	"chesslab/engine/endgame/internal/slice"
)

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
	if in == 0 {
		return
	}
	if !confined {
		w.strikePawnSteps(&sc.work, at)
	}
	certain := w.immobile(at)
	for lane := range in.Lanes().Squares() {
		suspects := sc.work[lane]
		if !confined {
			suspects &= legal[row][lane] // not in check
		}
		undecided[lane] &^= suspects & certain
		for suspects &^= certain; suspects != 0; suspects &= suspects - 1 {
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

// immobile is where Black, with only blocked pawns, is sure to have nothing to take.
func (w *Worker) immobile(at slice.Placement) board.Bitboard {
	s := &w.Slice
	occupied, _ := w.occupied(at)
	pawns := s.Pawns[board.Black]
	prey := occupied &^ pawns
	if s.PieceWorth(board.Black) > 0 || s.Span == slice.Passing || *w.Limits != (slice.Limits{}) ||
		slice.Ahead(board.Black, pawns)&^occupied != 0 || s.PawnAttacks(board.Black)&prey != 0 {
		return 0
	}
	squares := rows.All
	for man := range prey.Squares() {
		squares &^= board.KingAttacks(man)
	}
	return squares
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
