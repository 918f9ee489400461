//go:build !purego

#include "go_asm.h"
#include "textflag.h"
#include "bands_amd64.h"

// fibre_twins.go says what each function computes.

// FOR_SQUARES and NEXT_SQUARE loop over the squares in CX of the fibre in DI. In the body
// BX is the square's bit, AX its place in the fibre, and DX its band of the plane at SI.
#define FOR_SQUARES \
	MOVQ Fibre_offsets(DI), R10; TESTQ CX, CX; JZ done; \
square: \
	BSFQ CX, AX; MOVL (R10)(AX*4), DX; SHLQ $9, DX; ADDQ SI, DX; SHLQ $7, AX; ADDQ DI, AX; \
	MOVQ CX, BX; NEGQ BX; ANDQ CX, BX

#define NEXT_SQUARE \
	XORQ BX, CX; JNZ square; \
done: \
	VZEROUPPER

#define START_PLANE MOVQ f+0(FP), DI; MOVQ first+8(FP), SI; MOVQ squares+16(FP), CX; XORL R9, R9

#define SEE(at, y) VMOVDQU at(DX), y; VMOVDQU y, (Fibre_seen+at)(AX)

// func seeAVX2(f *Fibre, first *bandWords, squares board.Bitboard)
TEXT ·seeAVX2(SB), NOSPLIT, $0-24
	START_PLANE
	FOR_SQUARES
	EACH(SEE)
	NEXT_SQUARE
	RET

#define FOUND(at, y) VMOVDQU y, (Fibre_found+at)(AX)

#define BLACK_STEPS(at, y) VMOVDQU (Fibre_seen+at)(AX), Y4; AROUND(y); FOUND(at, y)

// func findBlackStepsAVX2(f *Fibre, squares board.Bitboard)
TEXT ·findBlackStepsAVX2(SB), NOSPLIT, $0-16
	MOVQ f+0(FP), DI
	MOVQ squares+8(FP), CX
	START_AROUND
	FOR_SQUARES
	EACH(BLACK_STEPS)
	NEXT_SQUARE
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

// func findWhiteStepsAVX2(f *Fibre, first *bandWords, squares board.Bitboard)
TEXT ·findWhiteStepsAVX2(SB), NOSPLIT, $0-24
	START_PLANE
	MOVQ Fibre_band(DI), R8
	FOR_SQUARES

	// Each of the band's two ranks starts from the other, and from its outer neighbour.
	VMOVDQU 64(DX), Y0
	VMOVDQU 96(DX), Y1
	VMOVDQU 0(DX), Y2
	VMOVDQU 32(DX), Y3
	TESTQ   R8, R8
	JZ      above
	VPOR    -64(DX), Y0, Y0
	VPOR    -32(DX), Y1, Y1

above:
	CMPQ R8, $3
	JEQ  sideways
	VPOR 128(DX), Y2, Y2
	VPOR 160(DX), Y3, Y3

sideways:
	VPOR 0(DX), Y0, Y4
	VPOR 32(DX), Y1, Y5
	SIDEWAYS(Y0, Y1)
	VPOR 64(DX), Y2, Y4
	VPOR 96(DX), Y3, Y5
	SIDEWAYS(Y2, Y3)
	EACH(FOUND)
	NEXT_SQUARE
	RET

#define CARRY(at, y) VPAND at(DX), y, y; VPOR at(BX), y, y; VPOR at(AX), y, Y4; VMOVDQU Y4, at(AX)

// func takeAVX2(f *Fibre, gates *bandWords, steps []step)
TEXT ·takeAVX2(SB), NOSPLIT, $0-40
	MOVQ  f+0(FP), DI
	MOVQ  gates+8(FP), R8
	MOVQ  steps_base+16(FP), SI
	MOVQ  steps_len+24(FP), CX
	LEAQ  Fibre_seen(DI), R9
	LEAQ  Fibre_found(DI), R10
	TESTQ CX, CX
	JZ    done

step:
	MOVWLZX step_from(SI), BX
	MOVWLZX step_to(SI), AX
	MOVWLZX step_through(SI), DX
	ADDQ    R9, BX
	ADDQ    R10, AX
	ADDQ    R8, DX
	EACH(CARRY)
	ADDQ    $step__size, SI
	DECQ    CX
	JNZ     step

done:
	VZEROUPPER
	RET

#define MEET(at, y) VPXOR at(DX), Y8, Y4; VPXOR (Fibre_found+at)(AX), Y9, y; VPAND Y4, y, y; FOUND(at, y)

// func meetAVX2(f *Fibre, first *bandWords, squares, flipPlane, flipFound board.Bitboard) (left board.Bitboard)
TEXT ·meetAVX2(SB), NOSPLIT, $0-48
	START_PLANE
	BROADCAST(flipPlane+24(FP), X8, Y8)
	BROADCAST(flipFound+32(FP), X9, Y9)
	FOR_SQUARES
	EACH(MEET)
	MARK4(R9)
	NEXT_SQUARE
	MOVQ R9, left+40(FP)
	RET

#define CLEAR_FROM(at, y) VMOVDQU (Fibre_found+at)(AX), y; VPANDN at(DX), y, y; VMOVDQU y, at(DX)

// func clearFromAVX2(f *Fibre, first *bandWords, squares board.Bitboard) (left board.Bitboard)
TEXT ·clearFromAVX2(SB), NOSPLIT, $0-32
	START_PLANE
	FOR_SQUARES
	EACH(CLEAR_FROM)
	MARK4(R9)
	NEXT_SQUARE
	MOVQ R9, left+24(FP)
	RET

#define ADD_TO(at, y) VMOVDQU (Fibre_found+at)(AX), y; VPOR at(DX), y, y; VMOVDQU y, at(DX)

// func addToAVX2(f *Fibre, first *bandWords, squares board.Bitboard)
TEXT ·addToAVX2(SB), NOSPLIT, $0-24
	START_PLANE
	FOR_SQUARES
	EACH(ADD_TO)
	NEXT_SQUARE
	RET
