//go:build !purego

// ageAVX2 does what ageGo in decay.go does, four words at a time. R8 and R9 point at
// the slices of the next and the current planes. DX is the offset of one plane's slice
// header, and AX is the index of a word in that plane.

#include "textflag.h"

// HEADER is the size of a slice header, in bytes.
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

	// Decaying cells cannot be alive. Y0 becomes the cells whose age goes up by 1.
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
