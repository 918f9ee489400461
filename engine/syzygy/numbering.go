package syzygy

import "chesslab/engine/board"

const (
	diagonal  board.Bitboard = 0x8040201008040201 // a1 to h8
	lowerHalf board.Bitboard = 0x0080c0e0f0f8fcfe // below it
)

// triangle is the squares of the first man without pawns, in the order of their numbers.
var triangle = []board.Square{board.B1, board.C1, board.D1, board.C2, board.D2, board.D3, board.A1, board.B2, board.C3, board.D4}

// choose[k][n] is the number of ways to pick k of n.
var choose = func() (c [maxMen][65]index) {
	for n := range c[0] {
		c[0][n] = 1
		for k := 1; k < maxMen && n > 0; k++ {
			c[k][n] = c[k-1][n-1] + c[k][n-1]
		}
	}
	return c
}()

// pawnNumbers runs from 47 for a2 through h2, a3 and b2 to 0 for e7.
var pawnNumbers = func() (numbers [64]uint8) {
	for s := board.A2; s <= board.H7; s++ {
		numbers[s] = uint8(pawnSquares - 1 - 12*columnOf(s) - 2*(s.Rank()-1) - s.File()/4)
	}
	return numbers
}()

// leaderStarts[k][s] counts the placings of k leading pawns whose leader is below s on its file.
var leaderStarts = func() (starts [maxMen][64]index) {
	for k := 1; k < maxMen; k++ {
		for s := board.A2; s <= board.H7; s++ {
			starts[k][s+8] = starts[k][s] + choose[k-1][pawnNumbers[s]]
		}
	}
	return starts
}()

// kingPairs numbers the kings' placings, by the first one's place in the triangle and the
// other's square. Those with both on the diagonal come last.
var kingPairs = func() (pairs [10][64]uint16) {
	var next uint16
	for _, last := range [...]bool{false, true} {
		for i, a := range triangle {
			free := ^(board.KingAttacks(a) | a.Bitboard())
			if diagonal.Has(a) {
				free &= lowerHalf | diagonal
			}
			for b := range free.Squares() {
				if last == (diagonal.Has(a) && diagonal.Has(b)) {
					pairs[i][b] = next
					next++
				}
			}
		}
	}
	return pairs
}()
