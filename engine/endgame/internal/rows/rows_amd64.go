//go:build !purego

package rows

import (
	"golang.org/x/sys/cpu"

	"chesslab/engine/board"
)

var accelerated = cpu.X86.HasAVX2

//go:noescape
func fillAVX2(dst, apart *Row, white, black board.Bitboard)

//go:noescape
func strikeAVX2(dst, src *Row, blocked board.Bitboard, in Bands) (hit, left Bands)

//go:noescape
func strikeFanAVX2(dst, base *Row, fan *Fan, in Bands) (hit, left Bands)

//go:noescape
func strikeWhiteStepsAVX2(dst, src *Row, in Bands) (hit, left Bands)

//go:noescape
func strikeBlackStepsAVX2(dst, base, src *Row, in Bands) (left Bands)

//go:noescape
func strikeBlackCaptureAVX2(dst, src *Row, shift uint64, from board.Bitboard)

//go:noescape
func strikeProductAVX2(dst *Row, white, black board.Bitboard)

//go:noescape
func transferAVX2(to, from, moved *Row, in Bands)

//go:noescape
func withoutAVX2(dst, a, b *Row, in Bands) (left Bands)

//go:noescape
func addAVX2(dst, src *Row, in Bands)

//go:noescape
func restoreAVX2(dst, src *Row, r *recipe, in Bands)
