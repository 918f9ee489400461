//go:build !amd64 || purego

package rows

import "chesslab/engine/board"

const accelerated = false

// The compiler drops every call of these, but needs them declared.
var (
	fillAVX2               func(dst, apart *Row, white, black board.Bitboard)
	strikeAVX2             func(dst, src *Row, blocked board.Bitboard, in Bands) (hit, left Bands)
	strikeFanAVX2          func(dst, base *Row, fan *Fan, in Bands) (hit, left Bands)
	strikeWhiteStepsAVX2   func(dst, src *Row, in Bands) (hit, left Bands)
	strikeBlackStepsAVX2   func(dst, base, src *Row, in Bands) (left Bands)
	strikeBlackCaptureAVX2 func(dst, src *Row, shift uint64, from board.Bitboard)
	strikeProductAVX2      func(dst *Row, white, black board.Bitboard)
	transferAVX2           func(to, from, moved *Row, in Bands)
	withoutAVX2            func(dst, a, b *Row, in Bands) (left Bands)
	addAVX2                func(dst, src *Row, in Bands)
	restoreAVX2            func(dst, src *Row, r *recipe, in Bands)
)
