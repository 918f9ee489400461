//go:build !purego

#include "go_asm.h"
#include "textflag.h"

// A register holds four lanes, so a band is four registers, or 128 bytes.
// twins.go says what each function computes.

// Shifting a set of lanes left by these brings each lane's bit to the sign.
DATA laneShifts<>+0(SB)/8, $63
DATA laneShifts<>+8(SB)/8, $62
DATA laneShifts<>+16(SB)/8, $61
DATA laneShifts<>+24(SB)/8, $60
GLOBL laneShifts<>(SB), RODATA|NOPTR, $32

#define BROADCAST(value, x, y) MOVQ value, R13; VMOVQ R13, x; VPBROADCASTQ x, y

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

// MARK adds the bit in BX to bands unless y is empty.
#define MARK(y, bands) XORL R13, R13; VPTEST y, y; CMOVLNE BX, R13; ORL R13, bands

// MARK4 is MARK for Y0 to Y3 together. It spoils them.
#define MARK4(bands) VPOR Y0, Y1, Y1; VPOR Y2, Y3, Y3; VPOR Y1, Y3, Y3; MARK(Y3, bands)

#define EACH(op) op(0, Y0); op(32, Y1); op(64, Y2); op(96, Y3)

// CLEAR clears y from the lanes at DI, gathers what it hit in Y4, and leaves the rest in y.
#define CLEAR(at, y) \
	VMOVDQU at(DI)(AX*1), Y5; VPAND Y5, y, Y6; VPOR Y6, Y4, Y4; \
	VPXOR Y5, Y6, y; VMOVDQU y, at(DI)(AX*1)

// CLEAR_BAND clears Y0 to Y3 from a band, and marks it in R8 if hit and R9 if not empty.
#define CLEAR_BAND VPXOR Y4, Y4, Y4; EACH(CLEAR); MARK(Y4, R8); MARK4(R9)

// func fillAVX2(dst, apart *Row, white, black board.Bitboard)
TEXT ·fillAVX2(SB), NOSPLIT, $0-32
	MOVQ         dst+0(FP), DI
	MOVQ         apart+8(FP), SI
	BROADCAST(white+16(FP), X0, Y0)
	BROADCAST(black+24(FP), X1, Y1)
	VMOVDQU      laneShifts<>(SB), Y2
	XORL         AX, AX

loop:
	VPSLLVQ    Y2, Y0, Y3
	VPMASKMOVQ (SI)(AX*1), Y3, Y3
	VPAND      Y1, Y3, Y3
	VMOVDQU    Y3, (DI)(AX*1)
	VPSRLQ     $4, Y0, Y0
	ADDL       $32, AX
	CMPL       AX, $512
	JNE        loop
	VZEROUPPER
	RET

// LANE_SHIFTS sets Y8 to Y11 to the shifts that bring a band's lanes to the sign.
// Y14 is laneShifts and Y13 is 4.
#define LANE_SHIFTS \
	VMOVQ  AX, X8; VPBROADCASTQ X8, Y8; VPSRLQ $3, Y8, Y8; \
	VPSUBQ Y8, Y14, Y8; VPSUBQ Y13, Y8, Y9; VPSUBQ Y13, Y9, Y10; VPSUBQ Y13, Y10, Y11

// GATHER adds to y four lanes at R12, less the lanes and bits that are not in Y4.
#define GATHER(at, shifts, y) \
	VPSLLVQ shifts, Y4, Y5; VPMASKMOVQ at(R12), Y5, Y5; VPAND Y4, Y5, Y5; VPOR Y5, y, y

#define GATHER_BAND GATHER(0, Y8, Y0); GATHER(32, Y9, Y1); GATHER(64, Y10, Y2); GATHER(96, Y11, Y3)

#define ZERO(at, y) VPXOR y, y, y

#define START_STRIKE \
	XORL    R8, R8; XORL R9, R9; \
	VMOVDQU laneShifts<>(SB), Y14; BROADCAST($4, X13, Y13); VPCMPEQQ Y12, Y12, Y12

// func strikeAVX2(dst, src *Row, blocked board.Bitboard, in Bands) (hit, left Bands)
TEXT ·strikeAVX2(SB), NOSPLIT, $0-34
	MOVQ    dst+0(FP), DI
	MOVQ    src+8(FP), SI
	MOVBLZX in+24(FP), CX
	START_STRIKE
	BROADCAST(blocked+16(FP), X7, Y7)
	FOR_BANDS
	LANE_SHIFTS
	EACH(ZERO)
	LEAQ    (SI)(AX*1), R12
	VPXOR   Y12, Y7, Y4
	GATHER_BAND
	CLEAR_BAND
	NEXT_BAND
	MOVB    R8, hit+32(FP)
	MOVB    R9, left+33(FP)
	RET

// func strikeFanAVX2(dst, base *Row, fan *Fan, in Bands) (hit, left Bands)
TEXT ·strikeFanAVX2(SB), NOSPLIT, $0-34
	MOVQ    dst+0(FP), DI
	MOVQ    fan+16(FP), R11
	MOVQ    Fan_Offsets(R11), R10
	MOVQ    Fan_Between(R11), DX
	MOVBLZX in+24(FP), CX
	START_STRIKE
	FOR_BANDS
	LANE_SHIFTS
	EACH(ZERO)
	MOVQ    base+8(FP), SI
	ADDQ    AX, SI
	MOVQ    fan+16(FP), R11
	MOVQ    AX, R12
	SHRQ    $4, R12
	MOVQ    Fan_Targets(R11)(R12*1), R11
	TESTQ   R11, R11
	JZ      clear

target:
	TZCNTQ       R11, R13
	MOVL         (R10)(R13*4), R12
	SHLQ         $9, R12
	ADDQ         SI, R12
	VPBROADCASTQ (DX)(R13*8), Y4
	VPXOR        Y12, Y4, Y4
	GATHER_BAND
	LEAQ         -1(R11), R13
	ANDQ         R13, R11
	JNZ          target

clear:
	CLEAR_BAND
	NEXT_BAND
	MOVB R8, hit+32(FP)
	MOVB R9, left+33(FP)
	RET

// SIDEWAYS adds to a rank, held in low and high, the neighbours to left and
// right of the columns in Y4 (files a to d) and Y5 (e to h).
#define SIDEWAYS(low, high) \
	VPERM2I128 $0x21, Y5, Y4, Y6; \
	VPERM2I128 $0x08, Y4, Y4, Y7; \
	VPALIGNR   $8, Y7, Y4, Y7; VPOR Y7, low, low; \
	VPALIGNR   $8, Y4, Y6, Y7; VPOR Y7, low, low; \
	VPALIGNR   $8, Y6, Y5, Y7; VPOR Y7, high, high; \
	VPERM2I128 $0x81, Y5, Y5, Y7; \
	VPALIGNR   $8, Y5, Y7, Y7; VPOR Y7, high, high

// func strikeWhiteStepsAVX2(dst, src *Row, in Bands) (hit, left Bands)
TEXT ·strikeWhiteStepsAVX2(SB), NOSPLIT, $0-26
	MOVQ    dst+0(FP), DI
	MOVQ    src+8(FP), SI
	MOVBLZX in+16(FP), CX
	XORL    R8, R8
	XORL    R9, R9
	FOR_BANDS

	// Each of the band's two ranks starts from the other, and from its outer neighbour.
	VMOVDQU 64(SI)(AX*1), Y0
	VMOVDQU 96(SI)(AX*1), Y1
	VMOVDQU 0(SI)(AX*1), Y2
	VMOVDQU 32(SI)(AX*1), Y3
	CMPL    BX, $1
	JEQ     above
	VPOR    -64(SI)(AX*1), Y0, Y0
	VPOR    -32(SI)(AX*1), Y1, Y1

above:
	CMPL BX, $8
	JEQ  sideways
	VPOR 128(SI)(AX*1), Y2, Y2
	VPOR 160(SI)(AX*1), Y3, Y3

sideways:
	VPOR 0(SI)(AX*1), Y0, Y4
	VPOR 32(SI)(AX*1), Y1, Y5
	SIDEWAYS(Y0, Y1)
	VPOR 64(SI)(AX*1), Y2, Y4
	VPOR 96(SI)(AX*1), Y3, Y5
	SIDEWAYS(Y2, Y3)
	CLEAR_BAND
	NEXT_BAND
	MOVB R8, hit+24(FP)
	MOVB R9, left+25(FP)
	RET

// Adding bytes to themselves shifts them without a carry into the next rank.
#define BLACK_STEPS(at, y) \
	VMOVDQU at(SI)(AX*1), Y4; \
	VPADDB  Y4, Y4, Y5; VPSRLQ $1, Y4, Y6; VPAND Y14, Y6, Y6; VPOR Y5, Y6, Y5; \
	VPOR    Y5, Y4, Y4; VPSLLQ $8, Y4, Y6; VPSRLQ $8, Y4, Y4; VPOR Y6, Y5, Y5; VPOR Y4, Y5, Y5; \
	VPANDN  at(DX)(AX*1), Y5, y; VMOVDQU y, at(DI)(AX*1)

// func strikeBlackStepsAVX2(dst, base, src *Row, in Bands) (left Bands)
TEXT ·strikeBlackStepsAVX2(SB), NOSPLIT, $0-33
	MOVQ    dst+0(FP), DI
	MOVQ    base+8(FP), DX
	MOVQ    src+16(FP), SI
	MOVBLZX in+24(FP), CX
	XORL    R9, R9
	BROADCAST($0x7f7f7f7f7f7f7f7f, X14, Y14)
	FOR_BANDS
	EACH(BLACK_STEPS)
	MARK4(R9)
	NEXT_BAND
	MOVB    R9, left+32(FP)
	RET

// CLEAR_SIGNED clears Y1 from the lanes at DI whose sign is set in Y3.
#define CLEAR_SIGNED \
	VPCMPGTQ Y3, Y4, Y3; VPAND Y1, Y3, Y3; VPANDN (DI)(AX*1), Y3, Y3; VMOVDQU Y3, (DI)(AX*1)

// func strikeBlackCaptureAVX2(dst, src *Row, shift uint64, from board.Bitboard)
TEXT ·strikeBlackCaptureAVX2(SB), NOSPLIT, $0-32
	MOVQ  dst+0(FP), DI
	MOVQ  src+8(FP), SI
	BROADCAST(shift+16(FP), X2, Y2)
	BROADCAST(from+24(FP), X1, Y1)
	VPXOR Y4, Y4, Y4
	XORL  AX, AX

loop:
	VMOVDQU (SI)(AX*1), Y0
	VPSLLVQ Y2, Y0, Y3
	CLEAR_SIGNED
	ADDL    $32, AX
	CMPL    AX, $512
	JNE     loop
	VZEROUPPER
	RET

// func strikeProductAVX2(dst *Row, white, black board.Bitboard)
TEXT ·strikeProductAVX2(SB), NOSPLIT, $0-24
	MOVQ    dst+0(FP), DI
	BROADCAST(white+8(FP), X0, Y0)
	BROADCAST(black+16(FP), X1, Y1)
	VMOVDQU laneShifts<>(SB), Y2
	VPXOR   Y4, Y4, Y4
	XORL    AX, AX

loop:
	VPSLLVQ Y2, Y0, Y3
	CLEAR_SIGNED
	VPSRLQ  $4, Y0, Y0
	ADDL    $32, AX
	CMPL    AX, $512
	JNE     loop
	VZEROUPPER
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
