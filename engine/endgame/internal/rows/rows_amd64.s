//go:build !purego

#include "go_asm.h"
#include "textflag.h"
#include "bands_amd64.h"

// twins.go says what each function computes.

// Shifting a set of lanes left by these brings each lane's bit to the sign.
DATA laneShifts<>+0(SB)/8, $63
DATA laneShifts<>+8(SB)/8, $62
DATA laneShifts<>+16(SB)/8, $61
DATA laneShifts<>+24(SB)/8, $60
GLOBL laneShifts<>(SB), RODATA|NOPTR, $32

// FOR_BANDS and NEXT_BAND loop over the bands in CX. In the body, AX is the
// band's offset and BX its bit.
#define FOR_BANDS \
	TESTL CX, CX; JZ done; \
band: \
	BSFL CX, AX; XORL BX, BX; BTSL AX, BX; SHLL $7, AX

#define NEXT_BAND \
	XORL BX, CX; JNZ band; \
done: \
	VZEROUPPER

// WHOLE_ROW does op for each four lanes of a row, given their offset.
#define BAND(op, at) op(at); op(at+32); op(at+64); op(at+96)
#define WHOLE_ROW(op) BAND(op, 0); BAND(op, 128); BAND(op, 256); BAND(op, 384); VZEROUPPER

// NEXT_LANES sets the signs of Y3 from the next four lanes of the set in Y0.
#define NEXT_LANES VPSLLVQ Y2, Y0, Y3; VPSRLQ $4, Y0, Y0

#define FILL(at) NEXT_LANES; VPMASKMOVQ (at)(SI), Y3, Y3; VPAND Y1, Y3, Y3; VMOVDQU Y3, (at)(DI)

// func fillAVX2(dst, apart *Row, white, black board.Bitboard)
TEXT ·fillAVX2(SB), NOSPLIT, $0-32
	MOVQ    dst+0(FP), DI
	MOVQ    apart+8(FP), SI
	BROADCAST(white+16(FP), X0, Y0)
	BROADCAST(black+24(FP), X1, Y1)
	VMOVDQU laneShifts<>(SB), Y2
	WHOLE_ROW(FILL)
	RET

// Exits mostly read a table's rows in order, and it is seldom in the processor's cache.
#define AHEAD 1024

// STRIKE clears four lanes at SI from those at DI, but for the lanes and bits that are not in Y4.
// Y7 is Y4 with this band's lanes first.
#define STRIKE(at, y) \
	VPSLLVQ Y14, Y7, Y5; VPSRLQ $4, Y7, Y7; VPMASKMOVQ at(SI)(AX*1), Y5, Y5; VPAND Y4, Y5, Y5; \
	VPANDN  at(DI)(AX*1), Y5, y; VMOVDQU y, at(DI)(AX*1)

// func strikeAVX2(dst, src *Row, open board.Bitboard, in Bands) (left Bands)
TEXT ·strikeAVX2(SB), NOSPLIT, $0-33
	MOVQ    dst+0(FP), DI
	MOVQ    src+8(FP), SI
	MOVBLZX in+24(FP), CX
	XORL    R9, R9
	VMOVDQU laneShifts<>(SB), Y14
	BROADCAST(open+16(FP), X4, Y4)
	FOR_BANDS
	MOVL    AX, R12
	SHRL    $3, R12
	VMOVQ   R12, X7
	VPSRLQ  X7, Y4, Y7
	PREFETCHT0 AHEAD(SI)(AX*1)
	PREFETCHT0 (AHEAD+64)(SI)(AX*1)
	EACH(STRIKE)
	MARK4(R9)
	NEXT_BAND
	MOVB    R9, left+32(FP)
	RET

#define BLACK_STEPS(at, y) VMOVDQU at(SI)(AX*1), Y4; AROUND(y); VPANDN at(DX)(AX*1), y, y; VMOVDQU y, at(DI)(AX*1)

// func strikeBlackStepsAVX2(dst, base, src *Row, in Bands) (left Bands)
TEXT ·strikeBlackStepsAVX2(SB), NOSPLIT, $0-33
	MOVQ    dst+0(FP), DI
	MOVQ    base+8(FP), DX
	MOVQ    src+16(FP), SI
	MOVBLZX in+24(FP), CX
	XORL    R9, R9
	START_AROUND
	FOR_BANDS
	EACH(BLACK_STEPS)
	MARK4(R9)
	NEXT_BAND
	MOVB    R9, left+32(FP)
	RET

// CLEAR_SIGNED clears y from the lanes at DI whose sign is set in Y3. Y4 is zero.
#define CLEAR_SIGNED(at, y) VPCMPGTQ Y3, Y4, Y3; VPAND y, Y3, Y3; VPANDN (at)(DI), Y3, Y3; VMOVDQU Y3, (at)(DI)

#define BLACK_CAPTURE(at) PREFETCHT0 (AHEAD+at)(SI); VMOVDQU (at)(SI), Y0; VPSLLVQ Y2, Y0, Y3; CLEAR_SIGNED(at, Y1)

// func strikeBlackCaptureAVX2(dst, src *Row, shift uint64, from board.Bitboard)
TEXT ·strikeBlackCaptureAVX2(SB), NOSPLIT, $0-32
	MOVQ  dst+0(FP), DI
	MOVQ  src+8(FP), SI
	BROADCAST(shift+16(FP), X2, Y2)
	BROADCAST(from+24(FP), X1, Y1)
	VPXOR Y4, Y4, Y4
	WHOLE_ROW(BLACK_CAPTURE)
	RET

#define PRODUCT(at) NEXT_LANES; VMOVDQU (at)(SI), Y5; VPANDN Y1, Y5, Y5; CLEAR_SIGNED(at, Y5)

// func strikeProductAVX2(dst *Row, white, black board.Bitboard, spared *Row)
TEXT ·strikeProductAVX2(SB), NOSPLIT, $0-32
	MOVQ    dst+0(FP), DI
	MOVQ    spared+24(FP), SI
	BROADCAST(white+8(FP), X0, Y0)
	BROADCAST(black+16(FP), X1, Y1)
	VMOVDQU laneShifts<>(SB), Y2
	VPXOR   Y4, Y4, Y4
	WHOLE_ROW(PRODUCT)
	RET

#define ADD(at, y) VMOVDQU at(SI)(AX*1), y; VPOR at(DI)(AX*1), y, Y4; VMOVDQU Y4, at(DI)(AX*1)

#define TRANSFER(at, y) ADD(at, y); VPANDN at(DX)(AX*1), y, y; VMOVDQU y, at(DX)(AX*1)

// func transferAVX2(to, from, moved *Row, in Bands)
TEXT ·transferAVX2(SB), NOSPLIT, $0-25
	MOVQ    to+0(FP), DI
	MOVQ    from+8(FP), DX
	MOVQ    moved+16(FP), SI
	MOVBLZX in+24(FP), CX
	FOR_BANDS
	EACH(TRANSFER)
	NEXT_BAND
	RET

// func addAVX2(dst, src *Row, in Bands)
TEXT ·addAVX2(SB), NOSPLIT, $0-17
	MOVQ    dst+0(FP), DI
	MOVQ    src+8(FP), SI
	MOVBLZX in+16(FP), CX
	FOR_BANDS
	EACH(ADD)
	NEXT_BAND
	RET

#define WITHOUT(at, y) VMOVDQU at(SI)(AX*1), y; VPANDN at(DX)(AX*1), y, y; VMOVDQU y, at(DI)(AX*1)

// func withoutAVX2(dst, a, b *Row, in Bands) (left Bands)
TEXT ·withoutAVX2(SB), NOSPLIT, $0-33
	MOVQ    dst+0(FP), DI
	MOVQ    a+8(FP), DX
	MOVQ    b+16(FP), SI
	MOVBLZX in+24(FP), CX
	XORL    R9, R9
	FOR_BANDS
	EACH(WITHOUT)
	MARK4(R9)
	NEXT_BAND
	MOVB    R9, left+32(FP)
	RET

// FETCH loads into x the two words that the recipe names at n and n+1.
#define FETCH(n, x) \
	MOVBLZX (n)(R10), R11; VMOVQ (SI)(R11*8), x; \
	MOVBLZX (n+1)(R10), R11; VPINSRQ $1, (SI)(R11*8), x, x

#define SWAP(shift, mask, y) \
	VPSLLQ $shift, y, Y4; VPXOR y, Y4, Y4; VPAND mask, Y4, Y4; \
	VPXOR  Y4, y, y; VPSRLQ $shift, Y4, Y4; VPXOR Y4, y, y

#define RESTORE(at, y) \
	FETCH(at/8, X5); FETCH(at/8+2, X6); VINSERTI128 $1, X6, Y5, y; \
	SWAP(28, Y8, y); SWAP(14, Y9, y); SWAP(7, Y10, y); \
	VPSHUFB Y11, y, y; \
	VPSRLQ  $4, y, Y4; VPAND Y14, Y4, Y4; VPAND Y14, y, y; \
	VPSHUFB y, Y12, y; VPSHUFB Y4, Y13, Y4; VPOR Y4, y, y; \
	VMOVDQU y, at(DI)(AX*1)

// func restoreAVX2(dst, src *Row, r *recipe, in Bands)
TEXT ·restoreAVX2(SB), NOSPLIT, $0-25
	MOVQ           dst+0(FP), DI
	MOVQ           src+8(FP), SI
	MOVQ           r+16(FP), DX
	MOVBLZX        in+24(FP), CX
	VPBROADCASTQ   recipe_swaps(DX), Y8
	VPBROADCASTQ   (recipe_swaps+8)(DX), Y9
	VPBROADCASTQ   (recipe_swaps+16)(DX), Y10
	VBROADCASTI128 recipe_byteOrder(DX), Y11
	VBROADCASTI128 recipe_lowNibble(DX), Y12
	VBROADCASTI128 recipe_highNibble(DX), Y13
	BROADCAST($0x0f0f0f0f0f0f0f0f, X14, Y14)
	FOR_BANDS
	MOVQ           AX, R10
	SHRQ           $3, R10
	LEAQ           recipe_lanes(DX)(R10*1), R10
	EACH(RESTORE)
	NEXT_BAND
	RET
