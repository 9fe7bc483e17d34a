//go:build !purego

#include "textflag.h"

TEXT ·prefetch(SB), NOSPLIT, $0-40
	MOVQ base+0(FP), DI
	MOVQ itemSize+8(FP), DX
	MOVQ indexes_base+16(FP), SI
	MOVQ indexes_len+24(FP), CX
	LEAQ -1(DI)(DX*1), BX

item:
	// An item may lie across two cache lines.
	MOVL       (SI), AX
	IMULQ      DX, AX
	PREFETCHT0 (DI)(AX*1)
	PREFETCHT0 (BX)(AX*1)
	ADDQ       $4, SI
	DECQ       CX
	JNZ        item
	RET
