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

// func packAVX2(to *[mostPacked]byte, row, apart *Row, squeezes *[256]uint64) (size int)
TEXT ·packAVX2(SB), 0, $1056-40
	MOVQ  to+0(FP), DI
	MOVQ  row+8(FP), SI
	MOVQ  apart+16(FP), R8
	MOVQ  squeezes+24(FP), R11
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

DATA laneBits<>+0(SB)/8, $1
DATA laneBits<>+8(SB)/8, $2
DATA laneBits<>+16(SB)/8, $4
DATA laneBits<>+24(SB)/8, $8
GLOBL laneBits<>(SB), RODATA|NOPTR, $32

// func unpackAVX2(row *Row, from *[mostPacked]byte, apart *Row, spreads *[256]uint64) (size int)
TEXT ·unpackAVX2(SB), NOSPLIT, $0-40
	MOVQ         row+0(FP), DI
	MOVQ         from+8(FP), SI
	MOVQ         apart+16(FP), R8
	MOVQ         spreads+24(FP), R11
	VPBROADCASTQ (SI), Y5
	MOVQ         8(SI), R9
	ADDQ         $16, SI
	TESTQ        R9, R9
	JZ           done

spread:
	BSFQ    R9, CX
	MOVBLZX (SI), AX
	VMOVQ   1(SI), X0
	VMOVQ   (R11)(AX*8), X1
	VPSHUFB X1, X0, X0
	VMOVQ   X0, (DI)(CX*8)
	POPCNTL AX, AX
	LEAQ    1(SI)(AX*1), SI
	LEAQ    -1(R9), AX
	ANDQ    AX, R9
	JNZ     spread

	// Y4 is the XOR of the differences before these four lanes, and Y5 has the filled lanes from here on.
	VPXOR   Y4, Y4, Y4
	VMOVDQU laneBits<>(SB), Y6
	XORL    CX, CX

guess:
	VMOVDQU     (DI)(CX*1), Y0
	VPSLLDQ     $8, Y0, Y1
	VPXOR       Y0, Y1, Y2
	VPERM2I128  $0x08, Y2, Y2, Y3
	VPUNPCKHQDQ Y3, Y3, Y3
	VPXOR       Y3, Y1, Y1            // the XOR of the lanes before each, among the four
	VPXOR       Y3, Y2, Y2
	VPERMQ      $0xff, Y2, Y2         // that of all four
	VPXOR       Y4, Y1, Y1
	VPXOR       Y2, Y4, Y4
	VPAND       Y5, Y6, Y3
	VPCMPEQQ    Y3, Y6, Y3
	VPSRLQ      $4, Y5, Y5
	VPAND       (R8)(CX*1), Y3, Y3
	VPAND       Y3, Y1, Y1
	VPXOR       Y1, Y0, Y0
	VMOVDQU     Y0, (DI)(CX*1)
	ADDL        $32, CX
	CMPL        CX, $512
	JNE         guess

done:
	VZEROUPPER
	SUBQ from+8(FP), SI
	MOVQ SI, size+32(FP)
	RET
