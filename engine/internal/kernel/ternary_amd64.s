//go:build !purego

// The circuits of counts in AVX-512, where one instruction computes any function
// of three vectors.

#include "go_asm.h"
#include "textflag.h"
#include "choices_amd64.h"
#include "tile_amd64.h"

// GATE sets a to a formula of A, B and C, which are the truth tables of its operands.
#define A 0xf0
#define B 0xcc
#define C 0xaa
#define GATE(a, b, c, formula) VPTERNLOGQ $((formula)&0xff), c, b, a

// ADD adds three vectors, leaving the ones in a and the twos in b.
#define ADD(a, b, c) \
	GATE(a, b, c, A^B^C) \
	GATE(b, a, c, (A&C) | ((A^C)&~B))

// ADD_KEEPING leaves the twos in carry, and b as it was.
#define ADD_KEEPING(a, b, c, carry) \
	VMOVDQA64 b, carry \
	ADD(a, carry, c)

// A rule steps two rows, the upper and then the lower. Each macro takes the sums of
// three cells in the rows above, at and below its own, and leaves the next cells in
// out. It may overwrite self and the sums above. The last three operands are its own.

// Conway's rule takes 11 gates for the two rows, which share the first three. Their
// twos are dealt out to low and twos2 so that a partial sum, of 2×low and the ones of
// all three rows, is 0 only where both are empty and 5 only where both are full. It
// reaches 3 where low is set, unless both rows' ones differ from low: then the outer
// row's ones decide.
#define CONWAY_UPPER(ones1, twos1, ones2, twos2, self, ones3, twos3, out, low, undecided) \
	VMOVDQA64 twos2, low                              \
	GATE(low, twos3, ones2, (A&B) | ((A^B)&~C))       \
	GATE(twos2, twos3, low, A^B^C)                    \
	VMOVDQA64 ones2, undecided                        \
	GATE(undecided, ones3, low, (A&B&~C) | (~A&~B&C)) \
	CONWAY_ROW(ones1, twos1, twos2, ones1, ones2, ones3, self, out, low, undecided)

#define CONWAY_LOWER(ones1, twos1, ones2, twos2, self, ones3, twos3, out, low, undecided) \
	CONWAY_ROW(ones3, twos3, twos1, ones1, ones2, ones3, self, out, low, undecided)

// The whole sum is 3 or 4 where just one holds: the partial sum reaches 3, or either
// of the other twos is set. Then an odd sum gives a live cell, and an even one self.
#define CONWAY_ROW(outerOnes, outerTwos, high, ones1, ones2, ones3, self, out, low, undecided) \
	VMOVDQA64 low, out                              \
	GATE(out, outerOnes, undecided, (A&~C) | (B&C)) \
	GATE(ones1, ones2, ones3, A^B^C)                \
	GATE(out, high, outerTwos, (A^B^C) & ~(A&B&C))  \
	GATE(out, ones1, self, A & (B|C))

// TERM adds a product to a polynomial.
#define TERM(sum, a, b) GATE(sum, a, b, A^(B&C))

#define PAIR(sum, ones, k0, k1) \
	VMOVDQU64 (k0), sum \
	TERM(sum, ones, (k1))

// COUNTS serves both rows. It adds the nine cells as ones + 2×carry + 2×twos + 4×fours,
// and then in binary as ones, twos, fours and spare.
#define COUNTS(ones, twos, ones2, twos2, self, ones3, twos3, carry, fours, spare) \
	ADD_KEEPING(ones, ones2, ones3, carry) \
	ADD_KEEPING(twos, twos2, twos3, fours) \
	VMOVDQU64 self, WHERE_ALIVE            \
	GATE(self, self, self, ~A)             \
	VMOVDQU64 self, WHERE_DEAD             \
	VMOVDQA64 fours, spare                 \
	GATE(spare, carry, twos, A&B&C)        \
	TERM(fours, carry, twos)               \
	VPXORQ    carry, twos, twos            \
	PAIR(carry, ones, AX, BX)              \
	TERM(carry, spare, (R12))              \
	PAIR(spare, ones, CX, DX)              \
	TERM(carry, spare, twos)               \
	PAIR(spare, ones, R8, R9)              \
	PAIR(self, ones, R10, R11)             \
	TERM(spare, self, twos)                \
	TERM(carry, spare, fours)

// BESIDE finds each cell's neighbour on one side. It takes the end bit of the
// word at that side in place of the word's own, and rotates it into place.
#define BESIDE(words, end, ROTATE, self, out) \
	VMOVDQU64 words, out                 \
	GATE(out, self, end, (A&C) | (B&~C)) \
	ROTATE    $1, out, out

// NEXT_ROW loads and adds the row that lies R15 past SI.
#define NEXT_ROW(ones, twos, self) \
	VMOVDQU64 8(SI)(R15*8), self                   \
	BESIDE((SI)(R15*8), Z14, VPROLQ, self, ones)   \
	BESIDE(16(SI)(R15*8), Z15, VPRORQ, self, twos) \
	ADD(ones, twos, self)

// STEP_ROW steps row 2, between rows 1 and 3, and moves down by the pitch in R13.
#define STEP_ROW(RULE, ones1, twos1, ones2, twos2, self2, ones3, twos3, self3) \
	NEXT_ROW(ones3, twos3, self3)                                        \
	RULE(ones1, twos1, ones2, twos2, self2, ones3, twos3, Z10, Z11, Z12) \
	VMOVDQU64 Z10, (DI)(R15*8)                                           \
	ADDQ      R13, R15

// COLUMNS steps n rows of so many words from SI to DI, a strip at a time. Those
// point at a strip's end, and R15 is an offset that rises to zero. Rows take turns
// in four sets of registers. It overwrites n and words, which may be in memory.
#define COLUMNS(UPPER, LOWER, n, words) \
	GATE(Z15, Z15, Z15, A|~A)                       \
	VPSLLQ $63, Z15, Z14                            \
	VPSRLQ $63, Z15, Z15                            \
	MOVQ   n, R15                                   \
	IMULQ  R13, R15                                 \
	LEAQ   (SI)(R15*8), SI                          \
	LEAQ   (DI)(R15*8), DI                          \
	NEGQ   R15                                      \
	MOVQ   R15, n                                   \
strip:                                              \
	MOVQ   n, R15                                   \
	NEXT_ROW(Z0, Z1, Z8)                            \
	LEAQ   (SI)(R13*8), SI                          \
	NEXT_ROW(Z2, Z3, Z9)                            \
	LEAQ   (SI)(R13*8), SI                          \
rows:                                               \
	STEP_ROW(UPPER, Z0, Z1, Z2, Z3, Z9, Z4, Z5, Z8) \
	JZ     done                                     \
	STEP_ROW(LOWER, Z2, Z3, Z4, Z5, Z8, Z6, Z7, Z9) \
	JZ     done                                     \
	STEP_ROW(UPPER, Z4, Z5, Z6, Z7, Z9, Z0, Z1, Z8) \
	JZ     done                                     \
	STEP_ROW(LOWER, Z6, Z7, Z0, Z1, Z8, Z2, Z3, Z9) \
	JNZ    rows                                     \
done:                                               \
	IMUL3Q $-16, R13, R15                           \
	LEAQ   64(SI)(R15*1), SI                        \
	ADDQ   $64, DI                                  \
	SUBQ   $8, words                                \
	JGT    strip                                    \
	VZEROUPPER

TEXT ·conwayColumnsAVX512(SB), NOSPLIT, $0-88
	MOVQ next_base+16(FP), DI
	MOVQ current_base+40(FP), SI
	MOVQ pitch+64(FP), R13
	MOVQ n+72(FP), AX
	MOVQ words+80(FP), BX
	COLUMNS(CONWAY_UPPER, CONWAY_LOWER, AX, BX)
	RET

TEXT ·countsColumnsAVX512(SB), NOSPLIT, $0-88
	MOVQ c+0(FP), SI
	MOVQ s+8(FP), R14
	CHOOSE_ALL
	MOVQ next_base+16(FP), DI
	MOVQ current_base+40(FP), SI
	MOVQ pitch+64(FP), R13
	COLUMNS(COUNTS, COUNTS, n+72(FP), words+80(FP))
	RET

#define SUM_ROWS(self, ones, twos) \
	VPADDD self, self, ones \
	VPSRLD $1, self, twos   \
	ADD(ones, twos, self)

// A block is stepped in two registers. Z8 has its even rows, which are its vectors 0
// and 2, and Z9 has its odd rows. PACK_BLOCK puts the vectors in Y8 and Y9 there,
// with the other two.
#define PACK_BLOCK(vector2, vector3) \
	VINSERTI64X4 $1, vector2, Z8, Z8 \
	VINSERTI64X4 $1, vector3, Z9, Z9

#define UNPACK_BLOCK(vector2, vector3) \
	VEXTRACTI64X4 $1, Z8, vector2 \
	VEXTRACTI64X4 $1, Z9, vector3

#define LOAD_LANE_ORDERS \
	VMOVDQU32 ·lanesAbove(SB), Z22 \
	VMOVDQU32 ·lanesBelow(SB), Z23

// STEP_BLOCK steps the block in Z8 and Z9. The sums above the even rows go in Z16 and
// Z17, and those below the odd rows in Z18 and Z19.
#define STEP_BLOCK(UPPER, LOWER) \
	SUM_ROWS(Z8, Z0, Z1)                               \
	SUM_ROWS(Z9, Z2, Z3)                               \
	VPERMD    Z2, Z22, Z16                             \
	VPERMD    Z3, Z22, Z17                             \
	VPERMD    Z0, Z23, Z18                             \
	VPERMD    Z1, Z23, Z19                             \
	UPPER(Z16, Z17, Z0, Z1, Z8, Z2, Z3, Z12, Z13, Z14) \
	VMOVDQA64 Z12, Z8                                  \
	LOWER(Z0, Z1, Z2, Z3, Z9, Z18, Z19, Z12, Z13, Z14) \
	VMOVDQA64 Z12, Z9

// BLOCKS steps R15 words of blocks from SI to DI.
#define BLOCKS(UPPER, LOWER) \
	LOAD_LANE_ORDERS             \
block:                           \
	VMOVDQU (SI), Y8             \
	VMOVDQU 32(SI), Y9           \
	PACK_BLOCK(64(SI), 96(SI))   \
	STEP_BLOCK(UPPER, LOWER)     \
	VMOVDQU Y8, (DI)             \
	VMOVDQU Y9, 32(DI)           \
	UNPACK_BLOCK(64(DI), 96(DI)) \
	ADDQ    $128, SI             \
	ADDQ    $128, DI             \
	SUBQ    $16, R15             \
	JNZ     block                \
	VZEROUPPER

TEXT ·conwayBlocksAVX512(SB), NOSPLIT, $0-64
	MOVQ next_base+16(FP), DI
	MOVQ current_base+40(FP), SI
	MOVQ current_len+48(FP), R15
	BLOCKS(CONWAY_UPPER, CONWAY_LOWER)
	RET

TEXT ·countsBlocksAVX512(SB), NOSPLIT, $0-64
	MOVQ c+0(FP), SI
	MOVQ s+8(FP), R14
	CHOOSE_ALL
	MOVQ next_base+16(FP), DI
	MOVQ current_base+40(FP), SI
	MOVQ current_len+48(FP), R15
	BLOCKS(COUNTS, COUNTS)
	RET

// STACK shifts a vector of the tile at middle, with its first and last lanes, which
// K1 and K2 select, from the tiles at north and south. Each is an offset from SI.
#define STACK(SHIFT, SHIFT_LANE, offset, north, middle, south, out) \
	SHIFT      $const_TileSide, offset(SI)(middle*8), out         \
	SHIFT_LANE $const_TileSide, (offset+24)(SI)(north*8), K1, out \
	SHIFT_LANE $const_TileSide, (offset+4)(SI)(south*8), K2, out

#define GATHER(offset, out) \
	STACK(VPSRLD, VPSRLD.BCST, offset, AX, DX, R10, out) \
	STACK(VPSLLD, VPSLLD.BCST, offset, CX, R9, R12, Y0)  \
	GATE(out, Y0, offset(SI)(R8*8), A|B|C)               \
	VPORD.BCST (offset+24)(SI)(BX*8), out, K1, out       \
	VPORD.BCST (offset+4)(SI)(R11*8), out, K2, out

// COMMIT stores a vector of the tile at R8, and leaves its changes in its place.
#define COMMIT(offset, y) \
	VPANDD  Y15, y, Y0              \
	VPXOR   offset(DI)(R8*8), Y0, y \
	VMOVDQU Y0, offset(DI)(R8*8)

// WOKEN finds the column of entries that can see the changes, in Y0, in some columns.
#define WOKEN(columns, out) \
	VPTESTMD columns, Y0, K3 \
	KMOVW    K3, out         \
	MOVL     (R9)(out*4), out

// This does all of Tiles for Conway's rule, with each block in registers from first
// to last. R13 is the group, and R15 its entries that are yet to be stepped.
TEXT ·conwayTilesAVX512(SB), NOSPLIT, $0-88
	MOVQ           next_base+0(FP), DI
	MOVQ           current_base+24(FP), SI
	MOVQ           r+80(FP), R14
	VPBROADCASTD   reach_west(R14), Y20
	VPBROADCASTD   reach_east(R14), Y21
	MOVL           $1, AX
	KMOVW          AX, K1
	KSHIFTLW       $7, K1, K2
	KXNORW         K1, K2, K3
	MOVL           $(const_tileRowMask<<const_TileRim), AX
	VPBROADCASTD.Z AX, K3, Y15
	LOAD_LANE_ORDERS

group:
	MOVQ groups_base+48(FP), AX
	MOVQ (AX), R13
	MOVQ Group_Woken(R13), R15
	MOVQ $0, Group_Woken(R13)
	MOVQ $0, Group_Changed(R13)

tile:
	BSFQ R15, AX
	LOOK_UP_TILES(R13)
	GATHER(0, Y8)
	GATHER(32, Y9)
	GATHER(64, Y10)
	GATHER(96, Y11)
	PACK_BLOCK(Y10, Y11)
	MOVQ n+72(FP), CX

generation:
	STEP_BLOCK(CONWAY_UPPER, CONWAY_LOWER)
	DECQ CX
	JNZ  generation

	UNPACK_BLOCK(Y10, Y11)
	COMMIT(0, Y8)
	COMMIT(32, Y9)
	COMMIT(64, Y10)
	COMMIT(96, Y11)
	VPOR     Y8, Y9, Y0
	GATE(Y0, Y10, Y11, A|B|C)
	VPBLENDD $0xf0, Y11, Y8, Y3
	FILL_RIM_LANES(R14)
	LEAQ     ·columnWoken(SB), R9
	WOKEN(Y20, AX)
	WOKEN(Y0, BX)
	WOKEN(Y21, DX)
	LEAQ     (AX)(BX*2), AX
	LEAQ     (AX)(DX*4), AX
	MOVL     AX, BX
	ANDL     $(1<<const_toCorner), BX
	BSFQ     R15, CX
	SUBL     $const_toCorner, CX
	SHLQ     CX, AX
	SHLQ     CX, BX
	ORQ      AX, Group_Woken(R13)
	ORQ      BX, Group_Changed(R13)
	LEAQ     -1(R15), AX
	ANDQ     AX, R15
	JNZ      tile

	ADDQ $8, groups_base+48(FP)
	DECQ groups_len+56(FP)
	JNZ  group
	VZEROUPPER
	RET
