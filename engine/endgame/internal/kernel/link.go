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

// kingLinks holds each step of a king, with the squares that it can start from.
var kingLinks = func() (links []link) {
	for to := range board.KingAttacks(board.B2).Squares() {
		l := link{shape: kingSteps, step: int(to) - int(board.B2)}
		for from := range board.NoSquare {
			if to := int(from) + l.step; to >= 0 && to < 64 && board.KingAttacks(from).Has(board.Square(to)) {
				l.open |= from.Bitboard()
			}
		}
		links = append(links, l)
	}
	return links
}()

// appendLinks appends the moves that an open door offers in a scene.
func (d *doors) appendLinks(links []link, way *door, s *scene) []link {
	exit, at := &way.Exit, s.at
	to, shape, open := exit.To, kingsStay, rows.All
	if exit.Victim.IsPiece() {
		to = at[exit.Victim]
	}
	switch exit.Mover {
	case slice.Nobody:
		return d.appendQuietLinks(links, s)
	case slice.King:
		shape = kingTakes
	case slice.Fixed:
		open = ^between[exit.From&63][to&63]
	default:
		if !s.attacks[exit.Mover].Has(to) {
			return links
		}
		open, at[exit.Mover] = ^between[at[exit.Mover]&63][to&63], to
	}
	at = exit.Place(at)
	if row, turn, ok := way.beyond.layout.Row(at); ok {
		links = append(links, link{side: s.side, shape: shape, turn: turn, square: to, open: open, row: row, at: at})
	}
	return links
}

// appendQuietLinks lists the moves from a Passing slice into the whole one, which has the same rows.
func (d *doors) appendQuietLinks(links []link, s *scene) []link {
	row, _, _ := d.layout.Row(s.at)
	for _, l := range kingLinks {
		l.side, l.row, l.at = s.side, row, s.at
		links = append(links, l)
	}
	for i, p := range d.men.Pieces[:d.layout.Pieces] {
		if p.Color() != s.side {
			continue
		}
		for to := range (s.attacks[i] &^ s.occupied & d.layout.Squares[i]).Squares() {
			l := link{side: s.side, open: ^between[s.at[i]][to], at: s.at}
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
		live = rows.Strike(dst, src, l.open, live)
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
