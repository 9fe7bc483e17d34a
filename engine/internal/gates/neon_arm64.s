//go:build !purego

#include "go_asm.h"
#include "textflag.h"

// OPERAND loads one of the gate's operands into eight registers.
#define OPERAND(field, a, b, c, d, e, f, g, h) \
	MOVHU  field(R3), R4                        \
	MADD   R5, R0, R4, R4                       \
	VLD1.P 64(R4), [a.B16, b.B16, c.B16, d.B16] \
	VLD1   (R4), [e.B16, f.B16, g.B16, h.B16]

#define AND(a, b)     VAND a.B16, b.B16, b.B16
#define NOT_AND(a, b) VBIT a.B16, V31.B16, b.B16
#define OR(a, b)      VORR a.B16, b.B16, b.B16
#define XOR(a, b)     VEOR a.B16, b.B16, b.B16

// APPLY stores the gate's value at R1, and goes on to the next gate.
#define APPLY(OP) \
	OP(V0, V8)                                          \
	OP(V1, V9)                                          \
	OP(V2, V10)                                         \
	OP(V3, V11)                                         \
	OP(V4, V12)                                         \
	OP(V5, V13)                                         \
	OP(V6, V14)                                         \
	OP(V7, V15)                                         \
	VST1.P [V8.B16, V9.B16, V10.B16, V11.B16], 64(R1)   \
	VST1.P [V12.B16, V13.B16, V14.B16, V15.B16], 64(R1) \
	SUB    $1, R2                                       \
	CBNZ   R2, next                                     \
	RET

TEXT ·interpret(SB), NOSPLIT, $0-48
	MOVD  values_base+0(FP), R0
	MOVD  gates_base+24(FP), R3
	MOVD  gates_len+32(FP), R2
	MOVD  $(8*const_valueWords), R5
	ADD   $(8*const_valueWords*const_firstGate), R0, R1
	VMOVI $0, V31.B16

next:
	OPERAND(gate_a, V0, V1, V2, V3, V4, V5, V6, V7)
	OPERAND(gate_b, V8, V9, V10, V11, V12, V13, V14, V15)
	MOVBU gate_op(R3), R4
	ADD   $gate__size, R3

	// The ops are tested in the order of their constants.
	CMP $const_notAnd, R4
	BLT and
	BEQ notAnd
	CMP $const_or, R4
	BEQ or
	APPLY(XOR)

and:
	APPLY(AND)

notAnd:
	APPLY(NOT_AND)

or:
	APPLY(OR)
