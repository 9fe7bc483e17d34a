//go:build !purego

#include "textflag.h"

TEXT ·prefetch(SB), NOSPLIT, $0-56
	MOVQ slots_base+0(FP), DI
	MOVQ hashes_base+24(FP), SI
	MOVQ hashes_len+32(FP), BX
	MOVQ shift+48(FP), CX

hash:
	MOVQ       -8(SI)(BX*8), AX
	SHRQ       CX, AX
	PREFETCHT0 (DI)(AX*8)
	DECQ       BX
	JNZ        hash
	RET
