//go:build !purego

// The circuits of circuit.go and diagram.go. Destinations come last.

#include "go_asm.h"
#include "textflag.h"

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

// COUNTS fills in the choices at R14. Nine registers point at one each.
#define COUNTS(self) \
	VMOVDQU self, Y1         \
	VMOVDQU Y1, 64(R14)      \
	VPXOR   96(R14), Y1, Y1  \
	VMOVDQU Y1, 32(R14)      \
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

#define CHOOSE(i, register) \
	MOVBQZX (circuit_coefficients+i)(SI), register \
	SHLQ    $5, register                           \
	ADDQ    R14, register

#define CHOOSE_ALL \
	CHOOSE(0, AX)  \
	CHOOSE(1, BX)  \
	CHOOSE(2, CX)  \
	CHOOSE(3, DX)  \
	CHOOSE(4, R8)  \
	CHOOSE(5, R9)  \
	CHOOSE(6, R10) \
	CHOOSE(7, R11) \
	CHOOSE(8, R12)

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
	MOVQ scratch+8(FP), R14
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
	MOVQ scratch+8(FP), R14
	CHOOSE_ALL
	MOVQ next_base+16(FP), DI
	MOVQ current_base+40(FP), SI
	MOVQ current_len+48(FP), R15
	BLOCKS(COUNTS)
	RET

// STORE_INPUTS stores Y12, Y13 and Y14 as the next row of a diagram's inputs.
#define STORE_INPUTS \
	VMOVDQU Y12, (DI)                     \
	VMOVDQU Y13, (8*const_inputWords)(DI)  \
	VMOVDQU Y14, (16*const_inputWords)(DI) \
	ADDQ    $32, DI

TEXT ·spreadColumnAVX2(SB), NOSPLIT, $0-56
	MOVQ slots_base+0(FP), DI
	MOVQ current_base+24(FP), SI
	MOVQ pitch+48(FP), AX
	MOVQ $const_inputRows, CX

row:
	SHIFT_ROW
	STORE_INPUTS
	LEAQ (SI)(AX*8), SI
	DECQ CX
	JNZ  row
	VZEROUPPER
	RET

#define SPREAD(offset) \
	VMOVDQU offset(SI), Y13 \
	SHIFT_LANES             \
	STORE_INPUTS

#define SPREAD_MOVED(offset, direction) \
	VMOVDQU lanes<>+direction(SB), Y15 \
	VPERMD  offset(SI), Y15, Y13       \
	SHIFT_LANES                        \
	STORE_INPUTS

TEXT ·spreadBlockAVX2(SB), NOSPLIT, $0-32
	MOVQ slots_base+0(FP), DI
	MOVQ b+24(FP), SI
	SPREAD_MOVED(96, 0)
	SPREAD(0)
	SPREAD(32)
	SPREAD(64)
	SPREAD(96)
	SPREAD_MOVED(0, 8)
	VZEROUPPER
	RET

#define SWITCH(offset, neighbour) \
	VPANDN  offset(SI)(AX*8), neighbour, Y4 \
	VPAND   offset(SI)(BX*8), neighbour, Y5 \
	VPOR    Y4, Y5, Y4                      \
	VMOVDQU Y4, offset(DI)

TEXT ·switchAllAVX2(SB), NOSPLIT, $0-72
	MOVQ slots_base+0(FP), SI
	MOVQ stages_base+24(FP), R8
	MOVQ stages_len+32(FP), R9
	MOVQ muxes_base+48(FP), R10
	LEAQ (8*const_firstMuxSlot)(SI), DI
	JMP  more

stage:
	MOVL    stage_neighbour(R8), AX
	MOVL    stage_muxes(R8), CX
	VMOVDQU (SI)(AX*8), Y0
	VMOVDQU 32(SI)(AX*8), Y1
	VMOVDQU 64(SI)(AX*8), Y2
	VMOVDQU 96(SI)(AX*8), Y3
	ADDQ    $stage__size, R8

mux:
	MOVL mux_ifDead(R10), AX
	MOVL mux_ifAlive(R10), BX
	SWITCH(0, Y0)
	SWITCH(32, Y1)
	SWITCH(64, Y2)
	SWITCH(96, Y3)
	ADDQ $mux__size, R10
	ADDQ $128, DI
	DECL CX
	JNZ  mux

more:
	DECQ R9
	JGE  stage
	VZEROUPPER
	RET
