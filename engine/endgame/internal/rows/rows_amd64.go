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
func strikeAVX2(dst, src *Row, open board.Bitboard, in Bands) (left Bands)

//go:noescape
func strikeBlackStepsAVX2(dst, base, src *Row, in Bands) (left Bands)

//go:noescape
func strikeBlackCaptureAVX2(dst, src *Row, shift uint64, from board.Bitboard)

//go:noescape
func strikeProductAVX2(dst *Row, white, black board.Bitboard, spared *Row)

//go:noescape
func transferAVX2(to, from, moved *Row, in Bands)

//go:noescape
func withoutAVX2(dst, a, b *Row, in Bands) (left Bands)

//go:noescape
func addAVX2(dst, src *Row, in Bands)

//go:noescape
func restoreAVX2(dst, src *Row, r *recipe, in Bands)

//go:noescape
func seeAVX2(f *Fibre, first *bandWords, squares board.Bitboard)

//go:noescape
func findBlackStepsAVX2(f *Fibre, squares board.Bitboard)

//go:noescape
func findWhiteStepsAVX2(f *Fibre, first *bandWords, squares board.Bitboard)

//go:noescape
func takeAVX2(f *Fibre, gates *bandWords, steps []step)

//go:noescape
func meetAVX2(f *Fibre, first *bandWords, squares, flipPlane, flipFound board.Bitboard) (left board.Bitboard)

//go:noescape
func clearFromAVX2(f *Fibre, first *bandWords, squares board.Bitboard) (left board.Bitboard)

//go:noescape
func addToAVX2(f *Fibre, first *bandWords, squares board.Bitboard)

//go:noescape
func packAVX2(to *[mostPacked]byte, row, apart *Row, squeezes *[256]uint64) (size int)

//go:noescape
func unpackAVX2(row *Row, from *[mostPacked]byte, apart *Row, spreads *[256]uint64) (size int)
