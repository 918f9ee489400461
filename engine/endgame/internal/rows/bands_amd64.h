// A register holds four lanes, so a band is four registers, or 128 bytes.

#define EACH(op) op(0, Y0); op(32, Y1); op(64, Y2); op(96, Y3)

#define BROADCAST(value, x, y) MOVQ value, R13; VMOVQ R13, x; VPBROADCASTQ x, y

// MARK4 adds the bit in BX to marks unless Y0 to Y3 are empty. It spoils them.
#define MARK4(marks) \
	VPOR Y0, Y1, Y1; VPOR Y2, Y3, Y3; VPOR Y1, Y3, Y3; \
	XORL R13, R13; VPTEST Y3, Y3; CMOVQNE BX, R13; ORQ R13, marks

#define START_AROUND BROADCAST($0x7f7f7f7f7f7f7f7f, X14, Y14)

// AROUND sets y to the squares next to those in Y4. Adding bytes to themselves
// shifts them without a carry into the next rank.
#define AROUND(y) \
	VPADDB Y4, Y4, y; VPSRLQ $1, Y4, Y6; VPAND Y14, Y6, Y6; VPOR y, Y6, y; \
	VPOR   y, Y4, Y4; VPSLLQ $8, Y4, Y6; VPSRLQ $8, Y4, Y4; VPOR Y6, y, y; VPOR Y4, y, y
