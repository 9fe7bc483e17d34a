//go:build !purego

// These are the circuits of circuit.go and table.go, in AVX2. As in an instruction,
// the operands that a macro writes come last.

#include "go_asm.h"
#include "textflag.h"
#include "choices_amd64.h"

// Read at offset 0 these lane numbers move each row of a block down one lane,
// and at offset 8 up one.
DATA lanes<>+0(SB)/8, $0x0000000000000007
DATA lanes<>+8(SB)/8, $0x0000000200000001
DATA lanes<>+16(SB)/8, $0x0000000400000003
DATA lanes<>+24(SB)/8, $0x0000000600000005
DATA lanes<>+32(SB)/8, $0x0000000000000007
GLOBL lanes<>(SB), RODATA|NOPTR, $64

// SHIFT_ROW loads the vector 8 bytes past SI into Y13, with its west
// neighbours in Y12 and its east neighbours in Y14.
#define SHIFT_ROW \
	VMOVDQU 8(SI), Y13    \
	VMOVDQU (SI), Y12     \
	VMOVDQU 16(SI), Y14   \
	VPSRLQ  $63, Y12, Y12 \
	VPADDQ  Y13, Y13, Y15 \
	VPOR    Y15, Y12, Y12 \
	VPSLLQ  $63, Y14, Y14 \
	VPSRLQ  $1, Y13, Y15  \
	VPOR    Y15, Y14, Y14

// SHIFT_LANES does the same for Y13 as a vector of a block.
#define SHIFT_LANES \
	VPADDD Y13, Y13, Y12 \
	VPSRLD $1, Y13, Y14

// ADD_ROW adds Y12, Y13 and Y14.
#define ADD_ROW(ones, twos) \
	VPXOR Y12, Y14, ones  \
	VPAND Y12, Y14, twos  \
	VPAND Y13, ones, Y12  \
	VPXOR Y13, ones, ones \
	VPOR  Y12, twos, twos

// ADD_PAIR half-adds two rows' sums into Y8 to Y11. Both rows need that.
#define ADD_PAIR(ones1, twos1, ones2, twos2) \
	VPXOR ones1, ones2, Y8  \
	VPAND ones1, ones2, Y9  \
	VPXOR twos1, twos2, Y10 \
	VPAND twos1, twos2, Y11

// ADD_THIRD completes the sum of nine cells, as Y12 + 2×Y13 + 2×Y14 + 4×Y15.
#define ADD_THIRD(ones, twos) \
	VPAND ones, Y8, Y13  \
	VPXOR ones, Y8, Y12  \
	VPOR  Y9, Y13, Y13   \
	VPAND twos, Y10, Y15 \
	VPXOR twos, Y10, Y14 \
	VPOR  Y11, Y15, Y15

// CONWAY and COUNTS turn that sum into the next cells, in Y15. Both may use Y0 and Y1.
#define CONWAY(self) \
	VPXOR  Y13, Y14, Y0   \
	VPOR   Y13, Y14, Y14  \
	VPXOR  Y14, Y15, Y15  \
	VPXOR  Y12, Y0, Y0    \
	VPOR   self, Y12, Y12 \
	VPANDN Y15, Y0, Y15   \
	VPAND  Y12, Y15, Y15

// COUNTS serves any rule that counts neighbours. The next cells are a polynomial in the
// bits of the sum. Each of its nine coefficients is one of the choices at R14, such as
// WHERE_ALIVE, and has a register that points at it. COUNTS first fills in the two
// choices that depend on the cells themselves.
#define COUNTS(self) \
	VMOVDQU self, Y1         \
	VMOVDQU Y1, WHERE_ALIVE  \
	VPXOR   ALWAYS, Y1, Y1   \
	VMOVDQU Y1, WHERE_DEAD   \
	VPXOR   Y13, Y14, Y0     \
	VPAND   Y13, Y14, Y13    \
	VPXOR   Y13, Y15, Y14    \
	VPAND   Y13, Y15, Y15    \
	VPAND   (R12), Y15, Y15  \
	LOW_TERMS(AX, BX, CX, DX) \
	VPXOR   Y1, Y15, Y15     \
	LOW_TERMS(R8, R9, R10, R11) \
	VPAND   Y14, Y1, Y1      \
	VPXOR   Y1, Y15, Y15

// LOW_TERMS sets Y1 to k0 + k1×bit0 + (k2 + k3×bit0)×bit1.
#define LOW_TERMS(k0, k1, k2, k3) \
	VPAND (k3), Y12, Y1  \
	VPAND (k1), Y12, Y13 \
	VPXOR (k2), Y1, Y1   \
	VPXOR (k0), Y13, Y13 \
	VPAND Y0, Y1, Y1     \
	VPXOR Y13, Y1, Y1

// NEXT_ROW adds the row at SI and moves down, by the pitch in R13.
#define NEXT_ROW(ones, twos) \
	SHIFT_ROW           \
	ADD_ROW(ones, twos) \
	ADDQ R13, SI

// COLUMN steps R15 rows from SI to DI, two at a time. BP is minus the pitch.
#define COLUMN(RULE) \
	SHLQ $3, R13              \
	MOVQ R13, BP              \
	NEGQ BP                   \
	NEXT_ROW(Y4, Y5)          \
	NEXT_ROW(Y6, Y7)          \
pair:                         \
	NEXT_ROW(Y2, Y3)          \
	ADD_PAIR(Y2, Y3, Y6, Y7)  \
	ADD_THIRD(Y4, Y5)         \
	RULE(8(SI)(BP*2))         \
	VMOVDQU Y15, (DI)         \
	DECQ R15                  \
	JZ done                   \
	VMOVDQA Y2, Y4            \
	VMOVDQA Y3, Y5            \
	NEXT_ROW(Y6, Y7)          \
	ADD_THIRD(Y6, Y7)         \
	RULE(8(SI)(BP*2))         \
	VMOVDQU Y15, (DI)(R13*1)  \
	LEAQ (DI)(R13*2), DI      \
	DECQ R15                  \
	JNZ pair                  \
done:                         \
	VZEROUPPER

// The frames below make the assembler save BP.

TEXT ·conwayColumnAVX2(SB), NOSPLIT, $8-80
	MOVQ next_base+16(FP), DI
	MOVQ current_base+40(FP), SI
	MOVQ pitch+64(FP), R13
	MOVQ n+72(FP), R15
	COLUMN(CONWAY)
	RET

TEXT ·countsColumnAVX2(SB), NOSPLIT, $8-80
	MOVQ c+0(FP), SI
	MOVQ s+8(FP), R14
	CHOOSE_ALL
	MOVQ next_base+16(FP), DI
	MOVQ current_base+40(FP), SI
	MOVQ pitch+64(FP), R13
	MOVQ n+72(FP), R15
	COLUMN(COUNTS)
	RET

#define BLOCK_ROW(offset, ones, twos) \
	VMOVDQU offset(SI), Y13 \
	SHIFT_LANES             \
	ADD_ROW(ones, twos)

// BLOCKS steps R15 words of blocks from SI to DI. The sums below the last
// vector wait in its place at DI, and on the stack.
#define BLOCKS(RULE) \
block:                            \
	BLOCK_ROW(0, Y0, Y1)          \
	BLOCK_ROW(96, Y6, Y7)         \
	BLOCK_ROW(32, Y2, Y3)         \
	BLOCK_ROW(64, Y4, Y5)         \
	ADD_PAIR(Y0, Y1, Y2, Y3)      \
	VMOVDQU lanes<>+8(SB)  , Y15  \
	VPERMD  Y0, Y15, Y0           \
	VPERMD  Y1, Y15, Y1           \
	VMOVDQU Y0, 96(DI)            \
	VMOVDQU Y1, (SP)              \
	ADD_THIRD(Y4, Y5)             \
	RULE(32(SI))                  \
	VMOVDQU Y15, 32(DI)           \
	VMOVDQU lanes<>(SB), Y15      \
	VPERMD  Y6, Y15, Y12          \
	VPERMD  Y7, Y15, Y14          \
	ADD_THIRD(Y12, Y14)           \
	RULE((SI))                    \
	VMOVDQU Y15, (DI)             \
	ADD_PAIR(Y4, Y5, Y6, Y7)      \
	ADD_THIRD(Y2, Y3)             \
	RULE(64(SI))                  \
	VMOVDQU Y15, 64(DI)           \
	ADD_THIRD(96(DI), (SP))       \
	RULE(96(SI))                  \
	VMOVDQU Y15, 96(DI)           \
	ADDQ    $128, SI              \
	ADDQ    $128, DI              \
	SUBQ    $16, R15              \
	JNZ     block                 \
	VZEROUPPER

TEXT ·conwayBlocksAVX2(SB), NOSPLIT, $32-64
	MOVQ next_base+16(FP), DI
	MOVQ current_base+40(FP), SI
	MOVQ current_len+48(FP), R15
	BLOCKS(CONWAY)
	RET

TEXT ·countsBlocksAVX2(SB), NOSPLIT, $32-64
	MOVQ c+0(FP), SI
	MOVQ s+8(FP), R14
	CHOOSE_ALL
	MOVQ next_base+16(FP), DI
	MOVQ current_base+40(FP), SI
	MOVQ current_len+48(FP), R15
	BLOCKS(COUNTS)
	RET

// SPREAD_ROW stores Y12, Y13 and Y14 at R8 as the next row of a network's inputs.
// Any three rows in succession are the inputs for the middle one.
#define SPREAD_ROW \
	VMOVDQU Y12, (R8)   \
	VMOVDQU Y13, 32(R8) \
	VMOVDQU Y14, 64(R8) \
	ADDQ    $96, R8

// NETWORK runs the code at R9 on the inputs at BX, and moves down a row.
#define NETWORK(out) \
	CALL    R9      \
	VMOVDQU Y0, out \
	ADDQ    $96, BX

TEXT ·networkColumn(SB), NOSPLIT, $8-104
	MOVQ code+0(FP), R9
	MOVQ values+8(FP), DX
	MOVQ inputs_base+16(FP), BX
	MOVQ next_base+40(FP), DI
	MOVQ current_base+64(FP), SI
	MOVQ pitch+88(FP), AX
	MOVQ n+96(FP), R15
	MOVQ BX, R8
	LEAQ 2(R15), CX

spread:
	SHIFT_ROW
	SPREAD_ROW
	LEAQ (SI)(AX*8), SI
	DECQ CX
	JNZ  spread

row:
	NETWORK((DI))
	LEAQ (DI)(AX*8), DI
	DECQ R15
	JNZ  row
	VZEROUPPER
	RET

#define SPREAD(offset) \
	VMOVDQU offset(SI), Y13 \
	SHIFT_LANES             \
	SPREAD_ROW

#define SPREAD_MOVED(offset, direction) \
	VMOVDQU lanes<>+direction(SB), Y15 \
	VPERMD  offset(SI), Y15, Y13       \
	SHIFT_LANES                        \
	SPREAD_ROW

TEXT ·networkBlocks(SB), NOSPLIT, $8-88
	MOVQ code+0(FP), R9
	MOVQ values+8(FP), DX
	MOVQ inputs_base+16(FP), R10
	MOVQ next_base+40(FP), DI
	MOVQ current_base+64(FP), SI
	MOVQ current_len+72(FP), R15

block:
	MOVQ R10, R8
	MOVQ R10, BX
	SPREAD_MOVED(96, 0)
	SPREAD(0)
	SPREAD(32)
	SPREAD(64)
	SPREAD(96)
	SPREAD_MOVED(0, 8)
	NETWORK((DI))
	NETWORK(32(DI))
	NETWORK(64(DI))
	NETWORK(96(DI))
	ADDQ $128, SI
	ADDQ $128, DI
	SUBQ $16, R15
	JNZ  block
	VZEROUPPER
	RET
