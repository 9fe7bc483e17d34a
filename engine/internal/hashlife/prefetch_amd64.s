//go:build !purego

#include "textflag.h"

TEXT ·prefetch(SB), NOSPLIT, $0-72
	MOVQ slots_base+0(FP), DI
	MOVQ hashes_base+24(FP), SI
	MOVQ hashes_len+32(FP), R8
	MOVQ shift+48(FP), CX
	MOVQ items+56(FP), R9
	MOVQ itemSize+64(FP), R10
	XORQ BX, BX

slot:
	MOVQ       (SI)(BX*8), AX
	SHRQ       CX, AX
	PREFETCHT0 (DI)(AX*8)
	INCQ       BX
	CMPQ       BX, R8
	JLT        slot
	XORQ       BX, BX

item:
	MOVQ (SI)(BX*8), DX
	MOVQ DX, AX
	SHRQ CX, AX

	// Of the slot and the next, take the one whose hash matches, if either does.
	LEAQ    1(AX), R11
	CMPQ    R11, slots_len+8(FP)
	CMOVQEQ AX, R11
	MOVQ    (DI)(AX*8), AX
	MOVQ    (DI)(R11*8), R11
	XORQ    DX, AX
	XORQ    DX, R11
	CMPQ    R11, AX
	CMOVQCS R11, AX
	MOVL    AX, DX
	CMPQ    DX, AX
	CMOVQNE R10, AX // any small number will do
	IMULQ   R10, AX
	PREFETCHT0 (R9)(AX*1)
	PREFETCHT0 20(R9)(AX*1)
	INCQ BX
	CMPQ BX, R8
	JLT  item
	RET
