//go:build !purego

#include "textflag.h"

// The frame holds the guess before each lane and after the last, and then the differences.
#define DIFFERENCES 544

// GUESS carries the guess in AX past a lane, which leaves it alone if it is empty.
#define GUESS(at) \
	MOVQ (at)(R8)(CX*1), BX; NOTQ BX; ANDQ AX, BX; MOVQ (at)(SI)(CX*1), DX; XORQ DX, BX; \
	TESTQ DX, DX; CMOVQNE BX, AX; MOVQ AX, (at+8)(SP)(CX*1)

// EMPTY_LANES shifts into lanes which of the four in y are empty.
#define EMPTY_LANES(y, lanes) VPCMPEQQ y, Y4, y; VMOVMSKPD y, DX; ORQ DX, lanes; RORQ $4, lanes

// func packAVX2(to *[mostPacked]byte, row, apart *Row, shuffles *[256]uint64) (size int)
TEXT ·packAVX2(SB), 0, $1056-40
	MOVQ  to+0(FP), DI
	MOVQ  row+8(FP), SI
	MOVQ  apart+16(FP), R8
	MOVQ  shuffles+24(FP), R11
	VPXOR Y4, Y4, Y4
	XORL  R9, R9
	XORL  CX, CX

filled:
	VMOVDQU    (SI)(CX*1), Y0
	PREFETCHT0 1024(SI)(CX*1)
	EMPTY_LANES(Y0, R9)
	ADDL       $32, CX
	CMPL       CX, $512
	JNE        filled
	XORQ       $-1, R9
	MOVQ       R9, (DI)
	LEAQ       8(DI), DI
	JZ         done

	XORL AX, AX
	MOVQ AX, (SP)
	XORL CX, CX

guess:
	GUESS(0)
	GUESS(8)
	GUESS(16)
	GUESS(24)
	ADDL $32, CX
	CMPL CX, $512
	JNE  guess

	XORL R9, R9
	XORL CX, CX

differ:
	VMOVDQU (SP)(CX*1), Y0
	VPXOR   8(SP)(CX*1), Y0, Y0
	VMOVDQU Y0, DIFFERENCES(SP)(CX*1)
	EMPTY_LANES(Y0, R9)
	ADDL    $32, CX
	CMPL    CX, $512
	JNE     differ
	NOTQ    R9
	MOVQ    R9, (DI)
	ADDQ    $8, DI

	// The first lane that is filled always differs.
squeeze:
	BSFQ      R9, AX
	VMOVQ     DIFFERENCES(SP)(AX*8), X0
	VPCMPEQB  X0, X4, X1
	VPMOVMSKB X1, AX
	XORL      $0xffff, AX
	MOVB      AX, (DI)
	VMOVQ     (R11)(AX*8), X1
	VPSHUFB   X1, X0, X0
	VMOVQ     X0, 1(DI)
	POPCNTL   AX, AX
	LEAQ      1(DI)(AX*1), DI
	LEAQ      -1(R9), AX
	ANDQ      AX, R9
	JNZ       squeeze

done:
	VZEROUPPER
	SUBQ to+0(FP), DI
	MOVQ DI, size+32(FP)
	RET
