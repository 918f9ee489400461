package eval

import "chesslab/engine/board"

// frontFile holds the squares ahead of each square on its file, and frontSpan those on the next files too.
var frontFile, frontSpan = func() (file, span [2][64]board.Bitboard) {
	for side := range board.Color(2) {
		for square := range board.NoSquare {
			for next := ahead(side, square.Bitboard()); next != 0; next = ahead(side, next) {
				file[side][square] |= next
			}
			span[side][square] = file[side][square] | beside(file[side][square])
		}
	}
	return file, span
}()

func ahead(side board.Color, squares board.Bitboard) board.Bitboard {
	if side == board.White {
		return squares << 8
	}
	return squares >> 8
}

func beside(squares board.Bitboard) board.Bitboard {
	return squares&^board.FileA>>1 | squares&^board.FileH<<1
}

func pawnAttacks(side board.Color, pawns board.Bitboard) board.Bitboard {
	return ahead(side, beside(pawns))
}

// rankOf counts from 0 at a side's own end.
func rankOf(side board.Color, square board.Square) int { return square.Rank() ^ 7*int(side) }

func queeningSquare(side board.Color, pawn board.Square) board.Square {
	return board.SquareAt(pawn.File(), 7^7*int(side))
}

// colourOf is all the squares of one square's colour.
func colourOf(square board.Square) board.Bitboard {
	if board.LightSquares.Has(square) {
		return board.LightSquares
	}
	return ^board.LightSquares
}

// steps is how many moves a king needs from one square to another.
func steps(a, b board.Square) int {
	files, ranks := a.File()-b.File(), a.Rank()-b.Rank()
	return max(files, -files, ranks, -ranks)
}

// nearest is the steps from a square to the nearest of some others.
func nearest(from board.Square, targets board.Bitboard) int {
	reached, n := from.Bitboard(), 0
	for ; reached&targets == 0; n++ {
		reached |= beside(reached)
		reached |= reached<<8 | reached>>8
	}
	return n
}
