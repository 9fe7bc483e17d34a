//go:build !purego

// The ageing of decay.go. R8 and R9 point at the planes' slice headers, and DX
// is the offset of one of those.

#include "textflag.h"

#define HEADER 24

TEXT ·ageAVX2(SB), NOSPLIT, $0-72
	MOVQ  next_base+0(FP), R8
	MOVQ  current_base+24(FP), R9
	MOVQ  current_len+32(FP), R10
	MOVQ  from+48(FP), AX
	MOVQ  to+56(FP), CX
	MOVQ  lastAge+64(FP), R11
	IMULQ $HEADER, R10

vector:
	// Y0 gathers the cells that are decaying, and Y1 those at the last age.
	VPXOR    Y0, Y0, Y0
	VPCMPEQQ Y1, Y1, Y1
	MOVQ     R11, BX
	MOVQ     $HEADER, DX

compare:
	MOVQ    (R9)(DX*1), SI
	VMOVDQU (SI)(AX*8), Y2
	VPOR    Y2, Y0, Y0
	SHRQ    $1, BX
	JCS     one
	VPANDN  Y1, Y2, Y1
	JMP     compared

one:
	VPAND Y1, Y2, Y1

compared:
	ADDQ $HEADER, DX
	CMPQ DX, R10
	JLT  compare

	// Y0 becomes the carry into the counter.
	MOVQ    (R8), DI
	MOVQ    (R9), SI
	VPANDN  (DI)(AX*8), Y0, Y2
	VMOVDQU Y2, (DI)(AX*8)
	VPANDN  (SI)(AX*8), Y2, Y2
	VPOR    Y2, Y0, Y0
	MOVQ    $HEADER, DX

count:
	MOVQ    (R8)(DX*1), DI
	MOVQ    (R9)(DX*1), SI
	VPXOR   (SI)(AX*8), Y0, Y2
	VPAND   (SI)(AX*8), Y0, Y0
	VPANDN  Y2, Y1, Y2
	VMOVDQU Y2, (DI)(AX*8)
	ADDQ    $HEADER, DX
	CMPQ    DX, R10
	JLT     count

	ADDQ $4, AX
	CMPQ AX, CX
	JLT  vector
	VZEROUPPER
	RET
