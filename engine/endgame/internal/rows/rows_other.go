//go:build !amd64 || purego

package rows

import "chesslab/engine/board"

const accelerated = false

// The compiler drops every call of these, but needs them declared.
var (
	fillAVX2               func(dst, apart *Row, white, black board.Bitboard)
	strikeAVX2             func(dst, src *Row, open board.Bitboard, in Bands) (left Bands)
	strikeBlackStepsAVX2   func(dst, base, src *Row, in Bands) (left Bands)
	strikeBlackCaptureAVX2 func(dst, src *Row, shift uint64, from board.Bitboard)
	strikeProductAVX2      func(dst *Row, white, black board.Bitboard, spared *Row)
	transferAVX2           func(to, from, moved *Row, in Bands)
	withoutAVX2            func(dst, a, b *Row, in Bands) (left Bands)
	addAVX2                func(dst, src *Row, in Bands)
	restoreAVX2            func(dst, src *Row, r *recipe, in Bands)

	seeAVX2            func(f *Fibre, first *bandWords, squares board.Bitboard)
	findBlackStepsAVX2 func(f *Fibre, squares board.Bitboard)
	findWhiteStepsAVX2 func(f *Fibre, first *bandWords, squares board.Bitboard)
	takeAVX2           func(f *Fibre, gates *bandWords, steps []step)
	meetAVX2           func(f *Fibre, first *bandWords, squares, flipPlane, flipFound board.Bitboard) (left board.Bitboard)
	clearFromAVX2      func(f *Fibre, first *bandWords, squares board.Bitboard) (left board.Bitboard)
	addToAVX2          func(f *Fibre, first *bandWords, squares board.Bitboard)

	packAVX2   func(to *[mostPacked]byte, row, apart *Row, squeezes *[256]uint64) (size int)
	unpackAVX2 func(row *Row, from *[mostPacked]byte, apart *Row, spreads *[256]uint64) (size int)
)
