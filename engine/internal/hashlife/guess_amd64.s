//go:build !purego && !race

#include "go_asm.h"
#include "textflag.h"

// AHEAD is how many hashes lie between prefetching a bucket and reading it.
#define AHEAD 16

// BUCKET_OF sets AX to the first slot of the bucket of hash i.
#define BUCKET_OF(i) \
	MOVQ (SI)(i*8), AX          \
	SHRQ CX, AX                 \
	ANDQ $-const_bucketSlots, AX

// MATCH takes a slot's id if its hash is the one in DX. The hash is read first,
// so a slot that is filled meanwhile gives no wrong id.
#define MATCH(offset) \
	CMPL    (offset+4)(R8)(AX*8), DX \
	CMOVLEQ offset(R8)(AX*8), BX

TEXT ·guessIDs(SB), NOSPLIT, $0-96
	MOVQ ids_base+0(FP), DI
	MOVQ hashes_base+24(FP), SI
	MOVQ hashes_len+32(FP), R9
	MOVQ slots_base+48(FP), R8
	MOVQ shift+72(FP), CX
	MOVQ base+80(FP), R10
	MOVQ itemSize+88(FP), R11
	LEAQ -1(R10)(R11*1), R15
	XORL R12, R12            // the next hash to prefetch for
	XORL R13, R13            // the next hash to read for

prefetch:
	BUCKET_OF(R12)
	PREFETCHT0 (R8)(AX*8)
	INCQ       R12
	CMPQ       R12, R9
	JEQ        read
	CMPQ       R12, $AHEAD
	JLT        prefetch

read:
	BUCKET_OF(R13)
	MOVL 4(SI)(R13*8), DX
	XORL BX, BX
	MATCH(0)
	MATCH(8)
	MATCH(16)
	MATCH(24)
	MOVL BX, (DI)(R13*4)

	// An item may lie across two cache lines.
	IMULQ      R11, BX
	PREFETCHT0 (R10)(BX*1)
	PREFETCHT0 (R15)(BX*1)
	INCQ       R13
	CMPQ       R12, R9
	JLT        prefetch
	CMPQ       R13, R9
	JLT        read
	RET
