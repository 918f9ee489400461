// Package kernel solves one slice from the tables of the slices that it leads
// to. It works on whole rows, 4,096 positions at a time.
package kernel

import (
	"iter"

	"chesslab/engine/board"
	"chesslab/engine/endgame/internal/rows"
	"chesslab/engine/endgame/internal/slice"
)

// Plies counts half-moves.
type Plies int

// A Plane has one bit for each position of a slice with a given side to move.
type Plane []rows.Row

// A Table is a solved slice.
type Table struct {
	// Stuck holds, by side to move, the legal positions without a good move:
	// those that White does not win, and those that Black loses. So a move is
	// good exactly when it leaves the other side stuck.
	Stuck [2]Plane
	// Depth holds, by side to move, one more than the depth of White's win, a
	// binary digit to a plane and the lowest first. It is zero where White does
	// not win, and absent from tables of results alone.
	Depth [2][]Plane
	// Longest is an upper limit on the plies between zeroing moves that any win
	// needs, in this slice or a later one.
	Longest Plies
}

// Size is the table's size in bytes.
func (t *Table) Size() (bytes int64) {
	for side, plane := range t.Stuck {
		bytes += int64(len(plane)) * int64(1+len(t.Depth[side])) * rows.Size
	}
	return bytes
}

// A Cell is where a table keeps one position.
type Cell struct {
	Row          int
	White, Black board.Square
	Turn         board.Color
}

// CellOf finds a spot in its slice's tables. It fails if the spot breaks the limits.
func CellOf(spot *slice.Spot, limits *slice.Limits) (Cell, bool) {
	layout := spot.Slice.Layout(limits)
	return CellIn(&layout, spot, limits)
}

// CellIn is [CellOf] for a caller that has the slice's layout at hand.
func CellIn(layout *slice.Layout, spot *slice.Spot, limits *slice.Limits) (Cell, bool) {
	row, turn, ok := layout.Row(spot.At)
	cell := Cell{row, turn.Apply(spot.Kings[board.White]), turn.Apply(spot.Kings[board.Black]), spot.Turn}
	return cell, ok && spot.Within(limits) && spot.Slice.Moves(spot.Turn)
}

// Wins reports whether White wins a legal position.
func (t *Table) Wins(c Cell) bool {
	return t.Stuck[c.Turn][c.Row].Has(c.White, c.Black) == (c.Turn == board.Black)
}

// DepthOf is the depth of White's win, if it has one.
func (t *Table) DepthOf(c Cell) (Plies, bool) {
	var stored Plies
	for digit, plane := range t.Depth[c.Turn] {
		if plane[c.Row].Has(c.White, c.Black) {
			stored |= 1 << digit
		}
	}
	return stored - 1, stored != 0
}

// DeepestFirst yields the won positions with a side to move, and their depths.
func (t *Table) DeepestFirst(turn board.Color) iter.Seq2[Cell, Plies] {
	return func(yield func(Cell, Plies) bool) {
		digits := t.Depth[turn]
		for stored := Plies(1)<<len(digits) - 1; stored > 0; stored-- {
			for row := range t.Stuck[turn] {
				found, in := fullRow, rows.AllBands
				for digit := len(digits) - 1; digit >= 0 && in != 0; digit-- {
					unwanted := digits[digit][row]
					if stored>>digit&1 != 0 {
						rows.Without(&unwanted, &fullRow, &unwanted, in)
					}
					in = rows.Without(&found, &found, &unwanted, in)
				}
				for lane := range in.Lanes().Squares() {
					for black := range found[lane].Squares() {
						if !yield(Cell{row, lane, black, turn}, stored-1) {
							return
						}
					}
				}
			}
		}
	}
}
