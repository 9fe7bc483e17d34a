//go:build !purego

#include "go_asm.h"
#include "textflag.h"

// stepFlat steps a Patch of 32×32 cells with the flat table of flat.go. It has five parts:
//
//  1. Find the woken cells, which are those that changed last time and their neighbours.
//  2. Make the code of each cell's neighbours (codes4 or codes8).
//  3. Look up the next state of each woken cell (look).
//  4. Note which cells changed (compare).
//  5. Note which rows changed beside the west and east edges (sides).
//
// A row of a mask is a 32-bit lane, so a word of a mask covers two rows. A row of cells
// is a vector. Parts 2 to 4 visit only the words that have a woken cell, and R11 has
// a bit for each of those.

// ACROSS spreads the changes in v one cell west and east, unless mask is zero.
#define ACROSS(v, mask) \
	VPSLLD $1, v, Y3; VPSRLD $1, v, Y4; VPOR Y3, Y4, Y3; VPAND mask, Y3, Y3; VPOR Y3, v, v

// WAKE stores the woken cells of eight rows, which are four words. It sets a bit of AX
// for each word that has no woken cell. Y13 is zero unless corners count as neighbours.
#define WAKE(at) \
	VMOVDQU (Patch_Changed+at-4)(DI), Y0; VPOR (Patch_Changed+at+4)(DI), Y0, Y0; ACROSS(Y0, Y13); \
	VMOVDQU (Patch_Changed+at)(DI), Y1; ACROSS(Y1, Y14); \
	VPOR Y0, Y1, Y0; VPAND at(SI), Y0, Y0; VMOVDQU Y0, (flatScratch_woken+at)(R8); \
	VPCMPEQQ Y15, Y0, Y0; VMOVMSKPD Y0, BX; SHLL $(at/8), BX; ORL BX, AX

// EACH starts a turn of a loop over the words in R10: CX is the word, and DX its first cell.
#define EACH TZCNTL R10, CX; MOVL CX, DX; SHLL $6, DX

#define CELLS(at) (Patch_Cells+at)(DI)(DX*1)

// DIGIT shifts a neighbour's state into each byte of v.
#define DIGIT(bits, at, v) VPSLLW $bits, v, v; VPOR CELLS(at), v, v

// KEEP stores a row's codes, whose low bytes are in Y0 and high bytes in Y1, and its states.
#define KEEP(at) \
	VPUNPCKLBW Y1, Y0, Y2; VPUNPCKHBW Y1, Y0, Y3; \
	VMOVDQU X2, (flatScratch_codes+2*at)(R8)(DX*2); VMOVDQU X3, (flatScratch_codes+2*at+16)(R8)(DX*2); \
	VEXTRACTI128 $1, Y2, (flatScratch_codes+2*at+32)(R8)(DX*2); VEXTRACTI128 $1, Y3, (flatScratch_codes+2*at+48)(R8)(DX*2); \
	VMOVDQU CELLS(at), Y0; VMOVDQU Y0, (flatScratch_before+at)(R8)(DX*1)

// CODES4 and CODES8 make the codes of a row, from four neighbours or from eight.
#define CODES4(at) \
	VMOVDQU CELLS(at-32), Y1; DIGIT(4, at-1, Y1); \
	VMOVDQU CELLS(at+1), Y0; DIGIT(4, at+32, Y0); KEEP(at)

#define CODES8(at) \
	VMOVDQU CELLS(at-33), Y1; DIGIT(2, at-32, Y1); DIGIT(2, at-31, Y1); DIGIT(2, at-1, Y1); \
	VMOVDQU CELLS(at+1), Y0; DIGIT(2, at+31, Y0); DIGIT(2, at+32, Y0); DIGIT(2, at+33, Y0); KEEP(at)

// SAME sets a bit of r for each cell of a row that is as it was.
#define SAME(at, r) VMOVDQU CELLS(at), Y0; VPCMPEQB (flatScratch_before+at)(R8)(DX*1), Y0, Y0; VPMOVMSKB Y0, r

// SIDES goes through the changes in eight rows. It sets a bit of AX for each row that
// changed in column 1, and a bit of BX for column 30. Y5 gathers all the changes.
#define SIDES(at) \
	VMOVDQU (Patch_Changed+at)(DI), Y0; VPOR Y0, Y5, Y5; \
	VPSLLD $30, Y0, Y1; VMOVMSKPS Y1, CX; SHLL $(at/4), CX; ORL CX, AX; \
	VPSLLD $1, Y0, Y1; VMOVMSKPS Y1, CX; SHLL $(at/4), CX; ORL CX, BX

TEXT ·stepFlat(SB), NOSPLIT, $0-48
	MOVQ    p+0(FP), DI
	MOVQ    within+8(FP), SI
	MOVQ    table+16(FP), R9
	MOVBLZX corners+24(FP), R12
	MOVQ    s+32(FP), R8
	XORL    R13, R13

	VPXOR        Y15, Y15, Y15
	VPCMPEQD     Y14, Y14, Y14
	NEGL         R12
	VMOVD        R12, X13
	VPBROADCASTD X13, Y13
	XORL         AX, AX
	WAKE(0)
	WAKE(32)
	WAKE(64)
	WAKE(96)
	VMOVDQU      Y15, (Patch_Changed+0)(DI)
	VMOVDQU      Y15, (Patch_Changed+32)(DI)
	VMOVDQU      Y15, (Patch_Changed+64)(DI)
	VMOVDQU      Y15, (Patch_Changed+96)(DI)
	XORL         $0xffff, AX
	JZ           sides
	MOVL         AX, R11
	MOVL         AX, R10
	TESTL        R12, R12
	JNZ          codes8

codes4:
	EACH
	CODES4(0)
	CODES4(32)
	BLSRL R10, R10
	JNZ   codes4
	JMP   look

codes8:
	EACH
	CODES8(0)
	CODES8(32)
	BLSRL R10, R10
	JNZ   codes8

look:
	MOVL R11, R10

word:
	EACH
	MOVQ    flatScratch_woken(R8)(CX*8), AX
	POPCNTQ AX, BX
	ADDQ    BX, R13
	LEAQ    CELLS(0), SI
	LEAQ    flatScratch_codes(R8)(DX*2), R12

cell:
	TZCNTQ  AX, CX
	MOVBLZX (SI)(CX*1), BX
	MOVWLZX (R12)(CX*2), DX
	SHLL    $16, BX
	ADDQ    R9, DX
	MOVBLZX (DX)(BX*1), BX
	MOVB    BX, (SI)(CX*1)
	BLSRQ   AX, AX
	JNZ     cell
	BLSRL   R10, R10
	JNZ     word

	MOVL R11, R10

compare:
	EACH
	SAME(0, AX)
	SAME(32, BX)
	SHLQ  $32, BX
	ORQ   BX, AX
	NOTQ  AX
	MOVQ  AX, Patch_Changed(DI)(CX*8)
	BLSRL R10, R10
	JNZ   compare

sides:
	XORL   AX, AX
	XORL   BX, BX
	VPXOR  Y5, Y5, Y5
	SIDES(0)
	SIDES(32)
	SIDES(64)
	SIDES(96)
	MOVL   AX, Patch_West(DI)
	MOVL   BX, Patch_East(DI)
	VPTEST Y5, Y5
	SETNE  Patch_Awake(DI)
	MOVQ   R13, ret+40(FP)
	VZEROUPPER
	RET
