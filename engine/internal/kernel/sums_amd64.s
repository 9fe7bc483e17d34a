//go:build !purego

// These are the countOps of sums.go in AVX2, for counts of 8, 16 and 32 bits.

#include "go_asm.h"
#include "textflag.h"

// Entry i keeps bits 0 to i.
DATA upTo<>+0(SB)/8, $0x000f000700030001
DATA upTo<>+8(SB)/8, $0x00ff007f003f001f
DATA upTo<>+16(SB)/8, $0x0fff07ff03ff01ff
DATA upTo<>+24(SB)/8, $0xffff7fff3fff1fff
GLOBL upTo<>(SB), RODATA|NOPTR, $32

// Entry i counts the bits of i.
DATA bitCounts<>+0(SB)/8, $0x0302020102010100
DATA bitCounts<>+8(SB)/8, $0x0403030203020201
GLOBL bitCounts<>(SB), RODATA|NOPTR, $16

// This order of lanes undoes two rounds of packing.
DATA unpack<>+0(SB)/8, $0x0703060205010400
GLOBL unpack<>(SB), RODATA|NOPTR, $8

#define SPLAT(value, x, y) \
	MOVL         value, AX \
	VMOVD        AX, x     \
	VPBROADCASTD x, y

// COUNT_BITS counts the bits of each byte, by the table in Y14 and the mask in Y13.
#define COUNT_BITS(y, scratch) \
	VPSRLW  $4, y, scratch        \
	VPAND   Y13, y, y             \
	VPAND   Y13, scratch, scratch \
	VPSHUFB y, Y14, y             \
	VPSHUFB scratch, Y14, scratch \
	VPADDB  scratch, y, y

// BYTE_TOTALS stores the totals of half the word in Y2: those within each byte,
// plus what came before that byte, from Y3.
#define BYTE_TOTALS(half, offset) \
	VPSHUFB half, Y2, Y0 \
	VPAND   Y15, Y0, Y0  \
	COUNT_BITS(Y0, Y1)   \
	VPSHUFB half, Y3, Y1 \
	VPADDB  Y1, Y0, Y0   \
	VMOVDQU Y0, offset(DI)

TEXT ·accumulate8AVX2(SB), NOSPLIT, $0-48
	MOVQ           totals_base+0(FP), DI
	MOVQ           row_base+24(FP), SI
	MOVQ           row_len+32(FP), CX
	MOVQ           $0xff7f3f1f0f070301, AX
	VMOVQ          AX, X15
	VPBROADCASTQ   X15, Y15
	VBROADCASTI128 bitCounts<>(SB), Y14
	SPLAT($0x0f0f0f0f, X13, Y13)
	VMOVDQU        ·eighths(SB), Y11
	VMOVDQU        ·eighths+32(SB), Y12
	VPXOR          Y10, Y10, Y10
	MOVQ           $0x5555555555555555, R8
	MOVQ           $0x3333333333333333, R9
	MOVQ           $0x0f0f0f0f0f0f0f0f, R10
	MOVQ           $0x0101010101010100, R11
	XORQ           DX, DX

word:
	// The integer units are idle, so they count the bits before each byte.
	MOVQ    (SI), AX
	POPCNTQ AX, R12
	MOVQ    AX, BX
	SHRQ    $1, BX
	ANDQ    R8, BX
	SUBQ    BX, AX
	MOVQ    AX, BX
	SHRQ    $2, BX
	ANDQ    R9, AX
	ANDQ    R9, BX
	ADDQ    BX, AX
	MOVQ    AX, BX
	SHRQ    $4, BX
	ADDQ    BX, AX
	ANDQ    R10, AX
	IMULQ   R11, AX

	VMOVQ        AX, X3
	VPBROADCASTQ X3, Y3
	VPADDB       Y10, Y3, Y3
	VPBROADCASTQ (SI), Y2
	BYTE_TOTALS(Y11, 0)
	BYTE_TOTALS(Y12, 32)
	ADDQ         R12, DX
	VMOVQ        DX, X10
	VPBROADCASTB X10, Y10
	ADDQ         $8, SI
	ADDQ         $64, DI
	DECQ         CX
	JNZ          word
	VZEROUPPER
	RET

#define START_ACCUMULATING \
	VMOVDQU        upTo<>(SB), Y15      \
	VBROADCASTI128 bitCounts<>(SB), Y14 \
	SPLAT($0x0f0f0f0f, X13, Y13)        \
	SPLAT($0x01010101, X12, Y12)        \
	SPLAT($0x07060706, X11, Y11)        \
	VPXOR          Y10, Y10, Y10        \
	SHLQ           $2, CX

// TOTALS sets Y0 to the running totals of the 16 bits at SI, and every
// 16-bit lane of Y1 to the last of them.
#define TOTALS \
	VPBROADCASTW (SI), Y0     \
	VPAND        Y15, Y0, Y0  \
	COUNT_BITS(Y0, Y1)        \
	VPMADDUBSW   Y12, Y0, Y0  \
	VPERMQ       $0xff, Y0, Y1 \
	VPSHUFB      Y11, Y1, Y1  \
	ADDQ         $2, SI

TEXT ·accumulate16AVX2(SB), NOSPLIT, $0-48
	MOVQ totals_base+0(FP), DI
	MOVQ row_base+24(FP), SI
	MOVQ row_len+32(FP), CX
	START_ACCUMULATING

sixteen:
	TOTALS
	VPADDW  Y10, Y0, Y0
	VPADDW  Y1, Y10, Y10
	VMOVDQU Y0, (DI)
	ADDQ    $32, DI
	DECQ    CX
	JNZ     sixteen
	VZEROUPPER
	RET

#define WIDEN(x, y, offset) \
	VPMOVZXWD x, y      \
	VPADDD    Y10, y, y \
	VMOVDQU   y, offset(DI)

TEXT ·accumulate32AVX2(SB), NOSPLIT, $0-48
	MOVQ totals_base+0(FP), DI
	MOVQ row_base+24(FP), SI
	MOVQ row_len+32(FP), CX
	START_ACCUMULATING

sixteen:
	TOTALS
	VEXTRACTI128 $1, Y0, X2
	WIDEN(X0, Y0, 0)
	WIDEN(X2, Y2, 32)
	VPSRLD       $16, Y1, Y1
	VPADDD       Y1, Y10, Y10
	ADDQ         $64, DI
	DECQ         CX
	JNZ          sixteen
	VZEROUPPER
	RET

#define FOUR(OP, index, scale) \
	OP (SI)(index*scale), Y0, Y0   \
	OP 32(SI)(index*scale), Y1, Y1 \
	OP 64(SI)(index*scale), Y2, Y2 \
	OP 96(SI)(index*scale), Y3, Y3

// ADD_TAPS takes four vectors at a time through all R10 taps at R9.
#define ADD_TAPS(ADD, SUB, size) \
vectors:                      \
	VMOVDQU (R8), Y0          \
	VMOVDQU 32(R8), Y1        \
	VMOVDQU 64(R8), Y2        \
	VMOVDQU 96(R8), Y3        \
	MOVQ    R9, R11           \
	MOVQ    R10, R12          \
tap:                          \
	MOVQ    tap_plus(R11), AX \
	MOVQ    tap_minus(R11), BX \
	FOUR(ADD, AX, size)       \
	FOUR(SUB, BX, size)       \
	ADDQ    $tap__size, R11   \
	DECQ    R12               \
	JNZ     tap               \
	VMOVDQU Y0, (DI)          \
	VMOVDQU Y1, 32(DI)        \
	VMOVDQU Y2, 64(DI)        \
	VMOVDQU Y3, 96(DI)        \
	ADDQ    $128, SI          \
	ADDQ    $128, DI          \
	ADDQ    $128, R8          \
	SUBQ    $(128/size), CX   \
	JGT     vectors           \
	VZEROUPPER

TEXT ·addTaps8AVX2(SB), NOSPLIT, $0-96
	MOVQ out_base+0(FP), DI
	MOVQ out_len+8(FP), CX
	MOVQ base_base+24(FP), R8
	MOVQ buffer_base+48(FP), SI
	MOVQ taps_base+72(FP), R9
	MOVQ taps_len+80(FP), R10
	ADD_TAPS(VPADDB, VPSUBB, 1)
	RET

TEXT ·addTaps16AVX2(SB), NOSPLIT, $0-96
	MOVQ out_base+0(FP), DI
	MOVQ out_len+8(FP), CX
	MOVQ base_base+24(FP), R8
	MOVQ buffer_base+48(FP), SI
	MOVQ taps_base+72(FP), R9
	MOVQ taps_len+80(FP), R10
	ADD_TAPS(VPADDW, VPSUBW, 2)
	RET

TEXT ·addTaps32AVX2(SB), NOSPLIT, $0-96
	MOVQ out_base+0(FP), DI
	MOVQ out_len+8(FP), CX
	MOVQ base_base+24(FP), R8
	MOVQ buffer_base+48(FP), SI
	MOVQ taps_base+72(FP), R9
	MOVQ taps_len+80(FP), R10
	ADD_TAPS(VPADDD, VPSUBD, 4)
	RET

// WITHIN sets each lane of y whose count lies from Y14 to Y14 + Y15, and clears the others.
#define WITHIN(SUB, MIN, EQUAL, offset, y) \
	VMOVDQU offset(SI), y \
	SUB     Y14, y, y     \
	MIN     Y15, y, Y4    \
	EQUAL   Y4, y, y

#define WITHIN16(offset, y) WITHIN(VPSUBW, VPMINUW, VPCMPEQW, offset, y)
#define WITHIN32(offset, y) WITHIN(VPSUBD, VPMINUD, VPCMPEQD, offset, y)

// MARK sets the marks at DI for the cells in AX, and moves on by the given number of bytes.
// It marks only the live cells, which are at R8, or only the dead ones if R9 is all ones.
#define MARK(LOAD, OR, bytes) \
	LOAD (R8), BX   \
	XORQ R9, BX     \
	ANDQ BX, AX     \
	OR   AX, (DI)   \
	ADDQ $bytes, R8 \
	ADDQ $bytes, DI

TEXT ·within8AVX2(SB), NOSPLIT, $0-82
	MOVQ         marks_base+0(FP), DI
	MOVQ         marks_len+8(FP), CX
	MOVQ         alive_base+24(FP), R8
	MOVQ         flip+48(FP), R9
	MOVQ         counts_base+56(FP), SI
	VPBROADCASTB least+80(FP), Y14
	VPBROADCASTB span+81(FP), Y15

word:
	WITHIN(VPSUBB, VPMINUB, VPCMPEQB, 0, Y0)
	WITHIN(VPSUBB, VPMINUB, VPCMPEQB, 32, Y1)
	VPMOVMSKB Y0, AX
	VPMOVMSKB Y1, BX
	SHLQ      $32, BX
	ORQ       BX, AX
	MARK(MOVQ, ORQ, 8)
	ADDQ      $64, SI
	DECQ      CX
	JNZ       word
	VZEROUPPER
	RET

TEXT ·within16AVX2(SB), NOSPLIT, $0-84
	MOVQ         marks_base+0(FP), DI
	MOVQ         marks_len+8(FP), CX
	MOVQ         alive_base+24(FP), R8
	MOVQ         flip+48(FP), R9
	MOVQ         counts_base+56(FP), SI
	MOVWLZX      least+80(FP), AX
	MOVWLZX      span+82(FP), BX
	VMOVD        AX, X14
	VMOVD        BX, X15
	VPBROADCASTW X14, Y14
	VPBROADCASTW X15, Y15
	ADDQ         CX, CX

halfWord:
	WITHIN16(0, Y0)
	WITHIN16(32, Y1)
	VPACKSSWB Y1, Y0, Y0
	VPERMQ    $0xd8, Y0, Y0
	VPMOVMSKB Y0, AX
	MARK(MOVL, ORL, 4)
	ADDQ      $64, SI
	DECQ      CX
	JNZ       halfWord
	VZEROUPPER
	RET

TEXT ·within32AVX2(SB), NOSPLIT, $0-88
	MOVQ      marks_base+0(FP), DI
	MOVQ      marks_len+8(FP), CX
	MOVQ      alive_base+24(FP), R8
	MOVQ      flip+48(FP), R9
	MOVQ      counts_base+56(FP), SI
	MOVL      least+80(FP), BX
	MOVL      span+84(FP), DX
	SPLAT(BX, X14, Y14)
	SPLAT(DX, X15, Y15)
	VPMOVZXBD unpack<>(SB), Y13
	ADDQ      CX, CX

halfWord:
	WITHIN32(0, Y0)
	WITHIN32(32, Y1)
	WITHIN32(64, Y2)
	WITHIN32(96, Y3)
	VPACKSSDW Y1, Y0, Y0
	VPACKSSDW Y3, Y2, Y2
	VPACKSSWB Y2, Y0, Y0
	VPERMD    Y0, Y13, Y0
	VPMOVMSKB Y0, AX
	MARK(MOVL, ORL, 4)
	ADDQ      $128, SI
	DECQ      CX
	JNZ       halfWord
	VZEROUPPER
	RET
