package kernel

import (
	"chesslab/engine/board"
	"chesslab/engine/endgame/internal/rows"
	"chesslab/engine/endgame/internal/slice"
)

// shape is what a move does to the kings.
type shape uint8

const (
	kingsStay shape = iota
	kingTakes
	kingSteps
)

// A link is one move out of a row, into a row of a child. It gives each
// position one successor at most.
type link struct {
	side   board.Color
	shape  shape
	turn   rows.Symmetry
	square board.Square   // where a king takes
	step   int            // what a king's step adds to its square
	open   board.Bitboard // where the kings may stand
	row    int
	at     slice.Placement // the child's, not yet turned
}

// kingDirections holds each step of a king with the squares that it can start from.
var kingDirections = func() map[int]board.Bitboard {
	starts := map[int]board.Bitboard{}
	for from := range board.NoSquare {
		for to := range board.KingAttacks(from).Squares() {
			starts[int(to)-int(from)] |= from.Bitboard()
		}
	}
	return starts
}()

// appendLinks appends the moves that a child's exit offers in a row.
func (d *doors) appendLinks(links []link, child int, at slice.Placement, occupied board.Bitboard) []link {
	exit := &d.children[child].Exit
	l := link{side: exit.Side, open: rows.All}
	to := exit.To
	if exit.Victim.IsPiece() {
		if to != board.NoSquare && to != at[exit.Victim] {
			return links
		}
		to = at[exit.Victim]
	}
	switch exit.Mover {
	case slice.Nobody:
		return d.appendQuietLinks(links, exit.Side, at, occupied)
	case slice.King:
		l.shape, l.square = kingTakes, to
	case slice.Fixed:
		l.open = ^between[exit.From][to]
		inTheWay := ^l.open
		if !exit.Victim.IsPiece() {
			inTheWay |= to.Bitboard() &^ d.fixed
		}
		if occupied&inTheWay != 0 {
			return links
		}
	default:
		if !board.Attacks(d.men.Pieces[exit.Mover].Man(), at[exit.Mover], occupied).Has(to) {
			return links
		}
		l.open = ^between[at[exit.Mover]][to]
		at[exit.Mover] = to
	}
	l.at = exit.Place(at)
	var ok bool
	if l.row, l.turn, ok = d.beyond[child].layout.Row(l.at); ok {
		links = append(links, l)
	}
	return links
}

// appendQuietLinks lists the moves from a Passing slice into the whole one, which has the same rows.
func (d *doors) appendQuietLinks(links []link, side board.Color, at slice.Placement, occupied board.Bitboard) []link {
	row, _, _ := d.layout.Row(at)
	for step, from := range kingDirections {
		links = append(links, link{side: side, shape: kingSteps, step: step, open: from, row: row, at: at})
	}
	for i, p := range d.men.Pieces[:d.layout.Pieces] {
		if p.Color() != side {
			continue
		}
		for to := range (board.Attacks(p.Man(), at[i], occupied) &^ occupied & d.layout.Squares[i]).Squares() {
			l := link{side: side, open: ^between[at[i]][to], at: at}
			l.at[i] = to
			l.row, _, _ = d.layout.Row(l.at)
			links = append(links, l)
		}
	}
	return links
}

// strike clears from dst the positions that the link takes into src, a row of the child.
// It may skip what is outside the given bands, and returns those of them that may not be empty.
func (l *link) strike(dst, src *rows.Row, sc *scratch, live rows.Bands) rows.Bands {
	if l.turn != rows.Identity {
		in := rows.AllBands
		if l.shape == kingTakes && l.side == board.White {
			in = 1 << (l.square / 16)
		}
		rows.Restore(&sc.turned, src, l.turn, in)
		src = &sc.turned
	}
	switch {
	case l.shape == kingsStay:
		_, live = rows.Strike(dst, src, ^l.open, live)
	case l.shape == kingTakes && l.side == board.White:
		rows.StrikeWhiteCapture(dst, src, l.square)
	case l.shape == kingTakes:
		rows.StrikeBlackCapture(dst, src, l.square)
	case l.side == board.White:
		for lane := range l.open.Squares() {
			dst[lane] &^= src[int(lane)+l.step]
		}
	default:
		for lane, word := range src {
			dst[lane] &^= word << max(-l.step, 0) >> max(l.step, 0) & l.open
		}
	}
	return live
}
