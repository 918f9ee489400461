package kernel

import (
	"chesslab/engine/board"
	"chesslab/engine/endgame/internal/horizon"
	"chesslab/engine/endgame/internal/rows"
	"chesslab/engine/endgame/internal/slice"
)

// doors is a slice with the ways out of it.
type doors struct {
	geometry
	children []Child
	// beyond holds each child's doors, which are open only if it has no table.
	beyond      []doors
	adjudicates bool
	// longest is the children's greatest [Table.Longest], and carried the most that
	// a win may need after an exit that is no zeroing move.
	longest, carried Plies
}

func (d *doors) open(s *slice.Slice, limits *slice.Limits, children []Child) {
	*d = doors{geometry: geometryOf(s, limits), children: children, beyond: resized(d.beyond, len(children)), adjudicates: horizon.Applies(s)}
	for i := range children {
		child, next := &children[i], &d.beyond[i]
		if child.Table == nil {
			next.open(child.Slice, limits, child.Children)
		} else {
			next.geometry, next.longest = geometryOf(child.Slice, limits), child.Table.Longest
		}
		if child.Exit.Glides {
			d.carried = max(d.carried, next.longest+1)
		}
		d.longest = max(d.longest, d.carried, next.longest)
	}
}

// close lets go of the children's tables.
func (d *doors) close() {
	for i := range d.beyond {
		d.beyond[i].children = nil
	}
	d.children = nil
}

// strikeExits clears from dst the positions in which a side has a good way out of the slice.
func (d *doors) strikeExits(sc *scratch, dst *rows.Row, side board.Color, at slice.Placement, links *[]link) {
	occupied, ok := d.occupied(at)
	if !ok {
		return
	}
	d.strikeHorizon(sc, dst, side, at)
	live := rows.Without(dst, dst, &emptyRow, rows.AllBands)
	for i := 0; i < len(d.children) && live != 0; i++ {
		child := &d.children[i]
		if child.Exit.Side != side {
			continue
		}
		*links = d.appendLinks((*links)[:0], i, at, occupied)
		for j := range *links {
			l := &(*links)[j]
			if child.Table != nil {
				live = l.strike(dst, &child.Table.Stuck[side.Other()][l.row], sc, live)
				continue
			}
			l.turn = rows.Identity
			live = l.strike(dst, d.beyond[i].hurriedRow(sc, l.at), sc, live)
		}
	}
}

// hurriedRow makes a row of a Hurried slice: the positions in which the prover is stuck.
func (d *doors) hurriedRow(sc *scratch, at slice.Placement) *rows.Row {
	prover := d.men.Prover
	if d.men.Hopeless() && prover == board.Black {
		return &emptyRow
	}
	d.legal(&sc.hurried, prover, at)
	d.strikeExits(sc, &sc.hurried, prover, at, &sc.hurriedLinks)
	return &sc.hurried
}

// strikeHorizon is the part of strikeExits that promoted pieces play.
func (d *doors) strikeHorizon(sc *scratch, dst *rows.Row, side board.Color, at slice.Placement) {
	switch {
	case side == d.men.Prover && d.adjudicates:
		horizon.StrikeClear(dst, d.men, at)
	case side != d.men.Prover && d.men.Wild != 0:
		d.strikeWildMoves(dst, &sc.spare, at)
	}
}
