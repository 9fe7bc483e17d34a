//go:build !purego

// These are the circuits of circuit.go and table.go, in NEON. As in an instruction, the
// operands that a macro writes come last. A vector of a block takes two registers, for
// its upper and its lower four lanes.
//
// R0 points at the cells to add up, R1 at the results, and R4 at the cells that
// those replace. Each moves on by R3 bytes. R2 counts down, and V31 is zero.

#include "go_asm.h"
#include "textflag.h"

#define AND(a, b, out) VAND a.B16, b.B16, out.B16
#define OR(a, b, out)  VORR a.B16, b.B16, out.B16
#define XOR(a, b, out) VEOR a.B16, b.B16, out.B16

// SELECT replaces each bit of mask with that of ifSet or of ifClear.
#define SELECT(ifSet, ifClear, mask) VBSL ifClear.B16, ifSet.B16, mask.B16
#define REMOVE(bits, from)           VBIT bits.B16, V31.B16, from.B16

#define ADD3(a, b, c, ones, twos) \
	XOR(a, b, twos)    \
	XOR(c, twos, ones) \
	SELECT(c, a, twos)

// SHIFT_ROW loads the vector 8 bytes past R0 into V21, with its west neighbours
// in V20 and its east neighbours in V22, and moves down.
#define SHIFT_ROW \
	FLDPQ (R0), (F20, F22)    \
	FMOVQ 8(R0), F21          \
	ADD   R3, R0              \
	VUSHR $63, V20.D2, V20.D2 \
	VSLI  $1, V21.D2, V20.D2  \
	VSHL  $63, V22.D2, V22.D2 \
	VSRI  $1, V21.D2, V22.D2

// SHIFT_LANES finds the same neighbours for half a vector of a block.
#define SHIFT_LANES(self) \
	VSHL  $1, self.S4, V20.S4 \
	VUSHR $1, self.S4, V22.S4

// CONWAY and COUNTS take a sum of nine cells as V20 + 2×V21 + 2×V22 + 4×V23, and
// the middle ones in V24. They leave the next cells in V25.
#define CONWAY \
	XOR(V21, V22, V25)    \
	OR(V21, V22, V22)     \
	XOR(V22, V23, V23)    \
	REMOVE(V20, V24)      \
	SELECT(V20, V24, V25) \
	AND(V23, V25, V25)

// TERM adds a product to a polynomial, and overwrites a.
#define TERM(a, b, sum) \
	AND(a, b, a) \
	XOR(a, sum, sum)

#define PAIR(k0, k1, sum) \
	VLD1 (k0), [sum.B16] \
	VLD1 (k1), [V24.B16] \
	TERM(V24, V20, sum)

// COUNTS fills in the choices at R5, and puts the sum's bits in V20 to V23.
#define COUNTS \
	FMOVQ F24, (2*8*const_widestVector)(R5) \
	XOR(V30, V24, V24)                      \
	FMOVQ F24, (1*8*const_widestVector)(R5) \
	AND(V21, V22, V26)                      \
	XOR(V21, V22, V21)                      \
	XOR(V26, V23, V22)                      \
	AND(V26, V23, V23)                      \
	PAIR(R6, R7, V25)                       \
	PAIR(R8, R9, V26)                       \
	TERM(V26, V21, V25)                     \
	PAIR(R10, R11, V26)                     \
	PAIR(R12, R13, V27)                     \
	TERM(V27, V21, V26)                     \
	TERM(V26, V22, V25)                     \
	VLD1  (R14), [V26.B16]                  \
	TERM(V26, V23, V25)

#define CHOOSE(i, register) \
	MOVBU (circuit_coefficients+i)(R0), register \
	MADD  R1, R5, register, register

// CHOOSE_ALL points nine registers at the choices of the circuit at R0, and fills V30.
#define CHOOSE_ALL \
	MOVD  $(8*const_widestVector), R1 \
	VMOVI $255, V30.B16 \
	CHOOSE(0, R6)       \
	CHOOSE(1, R7)       \
	CHOOSE(2, R8)       \
	CHOOSE(3, R9)       \
	CHOOSE(4, R10)      \
	CHOOSE(5, R11)      \
	CHOOSE(6, R12)      \
	CHOOSE(7, R13)      \
	CHOOSE(8, R14)

// STEP stores the next cells of a row, given its sums and those above and below.
#define STEP(RULE, ones1, twos1, ones2, twos2, ones3, twos3) \
	VLD1.P (R4)(R3), [V24.B16]          \
	ADD3(ones1, ones2, ones3, V20, V21) \
	ADD3(twos1, twos2, twos3, V22, V23) \
	RULE                                \
	VST1.P [V25.B16], (R1)(R3)

#define NEXT_ROW(ones, twos) \
	SHIFT_ROW \
	ADD3(V20, V22, V21, ones, twos)

#define STEP_ROW(RULE, ones1, twos1, ones2, twos2, ones3, twos3) \
	NEXT_ROW(ones3, twos3)                               \
	STEP(RULE, ones1, twos1, ones2, twos2, ones3, twos3) \
	SUB $1, R2

// COLUMN steps R2 rows, which lie R3 words apart, and take turns in three pairs of registers.
#define COLUMN(RULE) \
	VMOVI $0, V31.B16                      \
	LSL   $3, R3                           \
	NEXT_ROW(V0, V1)                       \
	ADD   $8, R0, R4                       \
	NEXT_ROW(V2, V3)                       \
rows:                                      \
	STEP_ROW(RULE, V0, V1, V2, V3, V4, V5) \
	CBZ   R2, done                         \
	STEP_ROW(RULE, V2, V3, V4, V5, V0, V1) \
	CBZ   R2, done                         \
	STEP_ROW(RULE, V4, V5, V0, V1, V2, V3) \
	CBNZ  R2, rows                         \
done:

TEXT ·conwayColumnNEON(SB), NOSPLIT, $0-80
	MOVD next_base+16(FP), R1
	MOVD current_base+40(FP), R0
	MOVD pitch+64(FP), R3
	MOVD n+72(FP), R2
	COLUMN(CONWAY)
	RET

TEXT ·countsColumnNEON(SB), NOSPLIT, $0-80
	MOVD c+0(FP), R0
	MOVD s+8(FP), R5
	CHOOSE_ALL
	MOVD next_base+16(FP), R1
	MOVD current_base+40(FP), R0
	MOVD pitch+64(FP), R3
	MOVD n+72(FP), R2
	COLUMN(COUNTS)
	RET

// ABOVE and BELOW give the rows beside those in half a vector, whose other half is given.
#define ABOVE(half, other, out) VEXT $12, half.B16, other.B16, out.B16
#define BELOW(half, other, out) VEXT $4, other.B16, half.B16, out.B16

#define ADD_LANES(self, ones, twos) \
	SHIFT_LANES(self) \
	ADD3(V20, V22, self, ones, twos)

#define ADD_TWO_VECTORS(a, b, c, d, e, f, g, h) \
	VLD1.P 64(R0), [V16.B16, V17.B16, V18.B16, V19.B16] \
	ADD_LANES(V16, a, b) \
	ADD_LANES(V17, c, d) \
	ADD_LANES(V18, e, f) \
	ADD_LANES(V19, g, h)

// BLOCKS steps R2 words of blocks. The sums of vector v are in the four registers from 4v on.
#define BLOCKS(RULE) \
	VMOVI $0, V31.B16                                     \
	MOVD  $16, R3                                         \
	MOVD  R0, R4                                          \
block:                                                    \
	ADD_TWO_VECTORS(V0, V1, V2, V3, V4, V5, V6, V7)       \
	ADD_TWO_VECTORS(V8, V9, V10, V11, V12, V13, V14, V15) \
	ABOVE(V12, V14, V16)                                  \
	ABOVE(V13, V15, V17)                                  \
	ABOVE(V14, V12, V18)                                  \
	ABOVE(V15, V13, V19)                                  \
	STEP(RULE, V16, V17, V0, V1, V4, V5)                  \
	STEP(RULE, V18, V19, V2, V3, V6, V7)                  \
	STEP(RULE, V0, V1, V4, V5, V8, V9)                    \
	STEP(RULE, V2, V3, V6, V7, V10, V11)                  \
	STEP(RULE, V4, V5, V8, V9, V12, V13)                  \
	STEP(RULE, V6, V7, V10, V11, V14, V15)                \
	BELOW(V0, V2, V16)                                    \
	BELOW(V1, V3, V17)                                    \
	BELOW(V2, V0, V18)                                    \
	BELOW(V3, V1, V19)                                    \
	STEP(RULE, V8, V9, V12, V13, V16, V17)                \
	STEP(RULE, V10, V11, V14, V15, V18, V19)              \
	SUB   $const_blockWords, R2                           \
	CBNZ  R2, block

TEXT ·conwayBlocksNEON(SB), NOSPLIT, $0-64
	MOVD next_base+16(FP), R1
	MOVD current_base+40(FP), R0
	MOVD current_len+48(FP), R2
	BLOCKS(CONWAY)
	RET

TEXT ·countsBlocksNEON(SB), NOSPLIT, $0-64
	MOVD c+0(FP), R0
	MOVD s+8(FP), R5
	CHOOSE_ALL
	MOVD next_base+16(FP), R1
	MOVD current_base+40(FP), R0
	MOVD current_len+48(FP), R2
	BLOCKS(COUNTS)
	RET

// The bytes in one of a network's values.
#define VALUE (8*const_blockWords)

// SPREAD stores self at R1 as an input, between V20 and V22 as the inputs beside it.
#define SPREAD(self) \
	FMOVQ  F20, -VALUE(R1) \
	FMOVQ  F22, VALUE(R1)  \
	VST1.P [self.B16], 16(R1)

TEXT ·spreadColumnNEON(SB), NOSPLIT, $0-48
	MOVD values+0(FP), R5
	MOVD current_base+8(FP), R4
	MOVD pitch+32(FP), R3
	LSL  $3, R3
	MOVD $3, R6

threeInputs:
	MOVD R4, R0
	ADD  $VALUE, R5, R1
	MOVD n+40(FP), R2

row:
	SHIFT_ROW
	SPREAD(V21)
	SUB  $1, R2
	CBNZ R2, row
	ADD  R3, R4
	ADD  $(3*VALUE), R5
	SUB  $1, R6
	CBNZ R6, threeInputs
	RET

#define SPREAD_VECTOR(upper, lower) \
	SHIFT_LANES(upper) \
	SPREAD(upper)      \
	SHIFT_LANES(lower) \
	SPREAD(lower)

#define THREE_INPUTS(a, b, c, d, e, f, g, h) \
	SPREAD_VECTOR(a, b) \
	SPREAD_VECTOR(c, d) \
	SPREAD_VECTOR(e, f) \
	SPREAD_VECTOR(g, h) \
	ADD $(2*VALUE), R1

TEXT ·spreadBlockNEON(SB), NOSPLIT, $0-16
	MOVD   values+0(FP), R1
	MOVD   b+8(FP), R0
	ADD    $VALUE, R1
	VLD1.P 64(R0), [V0.B16, V1.B16, V2.B16, V3.B16]
	VLD1   (R0), [V4.B16, V5.B16, V6.B16, V7.B16]
	ABOVE(V6, V7, V8)
	ABOVE(V7, V6, V9)
	BELOW(V0, V1, V10)
	BELOW(V1, V0, V11)
	THREE_INPUTS(V8, V9, V0, V1, V2, V3, V4, V5)
	THREE_INPUTS(V0, V1, V2, V3, V4, V5, V6, V7)
	THREE_INPUTS(V2, V3, V4, V5, V6, V7, V10, V11)
	RET
