//go:build !purego

// These pack and unpack the leaves of leaves.go.
// Y0 has the states of the upper four rows,
// and Y1 those of the lower.

#include "go_asm.h"
#include "textflag.h"

// ADD_BITS adds 1 to the states whose bits are set in half of a word.
#define ADD_BITS(from, y) \
	VPBROADCASTD from, Y2    \
	VPSHUFB      Y14, Y2, Y2 \
	VPAND        Y15, Y2, Y2 \
	VPCMPEQB     Y15, Y2, Y2 \
	VPSUBB       Y2, y, y

#define STORE_ROWS(y, x, row) \
	VEXTRACTI128 $1, y, X2                       \
	VMOVQ        x, (row*const_PatchSide)(DI)    \
	VMOVHPS      x, ((row+1)*const_PatchSide)(DI) \
	VMOVQ        X2, ((row+2)*const_PatchSide)(DI) \
	VMOVHPS      X2, ((row+3)*const_PatchSide)(DI)

// A state is the number in the planes above 0, plus 1 if any plane is set.
TEXT ·unpackLeafAVX2(SB), NOSPLIT, $0-48
	MOVQ         to+0(FP), DI
	MOVQ         leaf_base+8(FP), SI
	MOVQ         planes+32(FP), CX
	VMOVDQU      ·eighths(SB), Y14
	MOVQ         $0x8040201008040201, AX
	VMOVQ        AX, X15
	VPBROADCASTQ X15, Y15
	VPXOR        Y0, Y0, Y0
	VPXOR        Y1, Y1, Y1
	MOVQ         (SI), AX
	DECQ         CX

plane:
	ORQ    (SI)(CX*8), AX
	VPADDB Y0, Y0, Y0
	VPADDB Y1, Y1, Y1
	ADD_BITS((SI)(CX*8), Y0)
	ADD_BITS(4(SI)(CX*8), Y1)
	DECQ   CX
	JNZ    plane

	MOVQ   AX, ret+40(FP)
	VMOVQ  AX, X3
	ADD_BITS(X3, Y0)
	VPSRLQ $32, X3, X3
	ADD_BITS(X3, Y1)
	STORE_ROWS(Y0, X0, 0)
	STORE_ROWS(Y1, X1, 4)
	VZEROUPPER
	RET

#define LOAD_ROWS(y, x, row) \
	VMOVQ       (row*const_PatchSide)(SI), x          \
	VMOVHPS     ((row+1)*const_PatchSide)(SI), x, x   \
	VMOVQ       ((row+2)*const_PatchSide)(SI), X2     \
	VMOVHPS     ((row+3)*const_PatchSide)(SI), X2, X2 \
	VINSERTI128 $1, X2, y, y

// STORE_PLANE stores the top bits of the bytes of Y2 and Y3.
#define STORE_PLANE \
	VPMOVMSKB Y2, AX    \
	VPMOVMSKB Y3, BX    \
	SHLQ      $32, BX   \
	ORQ       BX, AX    \
	MOVQ      AX, (DI)

TEXT ·packLeafAVX2(SB), NOSPLIT, $0-40
	MOVQ     leaf_base+0(FP), DI
	MOVQ     from+24(FP), SI
	MOVQ     planes+32(FP), CX
	LOAD_ROWS(Y0, X0, 0)
	LOAD_ROWS(Y1, X1, 4)
	VPCMPEQB Y15, Y15, Y15
	VPABSB   Y15, Y15
	VPCMPEQB Y15, Y0, Y2
	VPCMPEQB Y15, Y1, Y3
	STORE_PLANE
	VPSUBUSB Y15, Y0, Y0
	VPSUBUSB Y15, Y1, Y1
	DECQ     CX

plane:
	ADDQ   $8, DI
	VPSLLW $7, Y0, Y2
	VPSLLW $7, Y1, Y3
	STORE_PLANE
	VPSRLW $1, Y0, Y0
	VPSRLW $1, Y1, Y1
	DECQ   CX
	JNZ    plane
	VZEROUPPER
	RET
