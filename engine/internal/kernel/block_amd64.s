//go:build !purego

// These functions assemble blocks from the tiles of tile.go and the leaves of leaf.go,
// and store the stepped blocks again. Those files have the same functions in Go.

#include "go_asm.h"
#include "textflag.h"
#include "tile_amd64.h"

// STACK loads a vector of the tile at middle, with its first and last lanes
// from the tiles at north and south. Each is an offset in words from SI.
#define STACK(offset, north, middle, south, out) \
	VPBROADCASTD (offset+24)(SI)(north*8), out            \
	VPBROADCASTD (offset+4)(SI)(south*8), Y3              \
	VPBLENDD     $0x7e, offset(SI)(middle*8), out, out    \
	VPBLENDD     $0x80, Y3, out, out

#define GATHER(offset) \
	STACK(offset, AX, DX, R10, Y0)  \
	STACK(offset, BX, R8, R11, Y1)  \
	STACK(offset, CX, R9, R12, Y2)  \
	VPSRLD  $const_TileSide, Y0, Y0 \
	VPSLLD  $const_TileSide, Y2, Y2 \
	VPOR    Y0, Y1, Y1              \
	VPOR    Y2, Y1, Y1              \
	VMOVDQU Y1, offset(DI)

TEXT ·gatherTilesAVX2(SB), NOSPLIT, $0-72
	MOVQ blocks_base+0(FP), DI
	MOVQ store_base+24(FP), SI
	MOVQ visits_base+48(FP), R13
	MOVQ visits_len+56(FP), R15

visit:
	MOVQ visit_group(R13), R12
	MOVL visit_entry(R13), AX
	LOOK_UP_TILES(R12)
	GATHER(0)
	GATHER(32)
	GATHER(64)
	GATHER(96)
	ADDQ $128, DI
	ADDQ $visit__size, R13
	DECQ R15
	JNZ  visit
	VZEROUPPER
	RET

#define SPLAT(value, x, y) \
	MOVQ         value, AX \
	VMOVQ        AX, x     \
	VPBROADCASTQ x, y

// COMMIT stores a vector of the tile at AX, and adds its changes, in Y2, to Y0.
#define COMMIT(offset) \
	VPAND   offset(SI), Y15, Y1      \
	VPXOR   offset(DI)(AX*8), Y1, Y2 \
	VMOVDQU Y1, offset(DI)(AX*8)     \
	VPOR    Y2, Y0, Y0

// REPORT notes the lanes of Y0 that changed in the given columns.
#define REPORT(columns, field) \
	VPAND     columns, Y0, Y1 \
	VPCMPGTD  Y12, Y1, Y1     \
	VMOVMSKPS Y1, AX          \
	ORB       AX, (visit_changes+field)(R13)

TEXT ·commitTilesAVX2(SB), NOSPLIT, $0-80
	MOVQ     store_base+0(FP), DI
	MOVQ     blocks_base+24(FP), SI
	MOVQ     visits_base+48(FP), R13
	MOVQ     visits_len+56(FP), R15
	MOVQ     r+72(FP), DX
	SPLAT(reach_west(DX), X13, Y13)
	SPLAT(reach_east(DX), X14, Y14)
	SPLAT($const_tileColumns, X15, Y15)
	VPXOR    Y12, Y12, Y12
	VPBLENDD $0x81, Y12, Y15, Y15

visit:
	MOVQ  visit_group(R13), BX
	MOVL  visit_entry(R13), AX
	MOVL  (BX)(AX*4), AX
	VPXOR Y0, Y0, Y0
	COMMIT(0)
	VMOVDQA Y0, Y3
	COMMIT(32)
	COMMIT(64)
	COMMIT(96)
	VPBLENDD $0xf0, Y2, Y3, Y3
	FILL_RIM_LANES(DX)
	REPORT(Y13, changes_west)
	REPORT(Y0, changes_anywhere)
	REPORT(Y14, changes_east)
	ADDQ  $128, SI
	ADDQ  $visit__size, R13
	DECQ  R15
	JNZ   visit
	VZEROUPPER
	RET

#define PAINT(offset) \
	VPMOVZXDQ offset(SI), Y0         \
	VPSLLVQ   Y14, Y0, Y0            \
	VPSRLVQ   Y15, Y0, Y0            \
	VPOR      (2*offset)(DI), Y0, Y0 \
	VMOVDQU   Y0, (2*offset)(DI)

TEXT ·paintAVX2(SB), NOSPLIT, $0-32
	MOVQ         c+0(FP), DI
	MOVQ         b+8(FP), SI
	VPBROADCASTQ east+16(FP), Y14
	VPBROADCASTQ west+24(FP), Y15
	PAINT(0)
	PAINT(16)
	PAINT(32)
	PAINT(48)
	PAINT(64)
	PAINT(80)
	PAINT(96)
	PAINT(112)
	VZEROUPPER
	RET

// BESIDE interleaves the rows of two leaves: words 0 and 2 of each go to even,
// and 1 and 3 to odd.
#define BESIDE(offset, even, odd) \
	MOVL       offset(R8), AX          \
	MOVL       (offset+4)(R8), BX      \
	SHLQ       $5, AX                  \
	SHLQ       $5, BX                  \
	VMOVDQU    (SI)(AX*1), odd         \
	VPUNPCKLWD (SI)(BX*1), odd, even   \
	VPUNPCKHWD (SI)(BX*1), odd, odd

#define ABOVE(halves, north, south, offset) \
	VPERM2I128 halves, south, north, Y4 \
	VMOVDQU    Y4, offset(DI)

TEXT ·joinLeavesAVX2(SB), NOSPLIT, $0-72
	MOVQ blocks_base+0(FP), DI
	MOVQ store_base+24(FP), SI
	MOVQ squares_base+48(FP), R8
	MOVQ squares_len+56(FP), CX

square:
	BESIDE(0, Y0, Y1)
	BESIDE(8, Y2, Y3)
	ABOVE($0x20, Y0, Y2, 0)
	ABOVE($0x20, Y1, Y3, 32)
	ABOVE($0x31, Y0, Y2, 64)
	ABOVE($0x31, Y1, Y3, 96)
	ADDQ $16, R8
	ADDQ $128, DI
	DECQ CX
	JNZ  square
	VZEROUPPER
	RET

// MIDDLE loads the middle 16 bits of the middle lanes of two vectors.
#define MIDDLE(offset, x, y) \
	VMOVDQU     (offset+8)(SI), x           \
	VINSERTI128 $1, (offset+72)(SI), y, y   \
	VPSLLD      $8, y, y                    \
	VPSRLD      $16, y, y

TEXT ·middleLeavesAVX2(SB), NOSPLIT, $0-56
	MOVQ out_base+0(FP), DI
	MOVQ blocks_base+24(FP), SI
	MOVQ blocks_len+32(FP), CX
	MOVQ stride+48(FP), AX
	SHLQ $5, AX

block:
	MIDDLE(0, X0, Y0)
	MIDDLE(32, X1, Y1)
	VPACKUSDW Y1, Y0, Y0
	VMOVDQU   Y0, (DI)
	ADDQ      AX, DI
	ADDQ      $128, SI
	SUBQ      $16, CX
	JNZ       block
	VZEROUPPER
	RET

// Entry i is the number of bits that are set in i, for i from 0 to 15.
DATA nibbleBits<>+0(SB)/8, $0x0302020102010100
DATA nibbleBits<>+8(SB)/8, $0x0403030203020201
GLOBL nibbleBits<>(SB), RODATA|NOPTR, $16

// This order of bytes transposes a matrix of 4×4 bytes. Bytes that were grouped by
// vector are then grouped by lane.
DATA byLane<>+0(SB)/8, $0x0d0905010c080400
DATA byLane<>+8(SB)/8, $0x0f0b07030e0a0602
GLOBL byLane<>(SB), RODATA|NOPTR, $16

// MEASURE loads a vector of the tile at AX, and adds it to the counts of bytes in
// Y0 and the hash in Y1.
#define MEASURE(offset, y) \
	VMOVDQU  offset(SI)(AX*8), y \
	VPADDD   offset(R8), y, Y2   \
	VPSRLQ   $32, Y2, Y3         \
	VPMULUDQ Y2, Y3, Y2          \
	VPADDD   Y2, Y1, Y1          \
	VPSRLD   $4, y, Y3           \
	VPAND    Y15, y, Y2          \
	VPAND    Y15, Y3, Y3         \
	VPSHUFB  Y2, Y14, Y2         \
	VPSHUFB  Y3, Y14, Y3         \
	VPADDB   Y2, Y0, Y0          \
	VPADDB   Y3, Y0, Y0

// FOLD combines the four words of y into the first.
#define FOLD(OP, y, x) \
	VEXTRACTI128 $1, y, X3    \
	OP           X3, x, x     \
	VPSHUFD      $0x4e, x, X3 \
	OP           X3, x, x

// A measure has a byte for each word of a tile, so both have the same offset.
TEXT ·measureAVX2(SB), NOSPLIT, $0-64
	MOVQ           measures_base+0(FP), DI
	MOVQ           store_base+24(FP), SI
	MOVQ           d+48(FP), DX
	MOVQ           entries+56(FP), CX
	LEAQ           ·hashKeys(SB), R8
	VBROADCASTI128 byLane<>(SB), Y13
	VBROADCASTI128 nibbleBits<>(SB), Y14
	SPLAT($0x0f0f0f0f0f0f0f0f, X15, Y15)
	VPXOR          Y12, Y12, Y12

tile:
	BSFQ     CX, AX
	MOVL     (DX)(AX*4), AX
	VPXOR    Y0, Y0, Y0
	VPXOR    Y1, Y1, Y1
	MEASURE(0, Y4)
	MEASURE(32, Y5)
	MEASURE(64, Y6)
	MEASURE(96, Y7)
	VPSADBW  Y12, Y0, Y0
	VPBLENDD $0xaa, Y1, Y0, Y0
	FOLD(VPADDD, Y0, X0)
	VMOVQ    X0, Measure_Population(DI)(AX*1)

	VPACKSSDW Y5, Y4, Y0
	VPACKSSDW Y7, Y6, Y1
	VPACKSSWB Y1, Y0, Y0
	VPSHUFB   Y13, Y0, Y0
	VPCMPGTB  Y12, Y0, Y0
	VPMOVMSKB Y0, BX
	SHRL      $const_TileRim, BX
	MOVL      BX, Measure_Rows(DI)(AX*1)

	VPOR   Y5, Y4, Y0
	VPOR   Y7, Y6, Y1
	VPOR   Y1, Y0, Y0
	FOLD(VPOR, Y0, X0)
	VPSRLQ $32, X0, X1
	VPOR   X1, X0, X0
	VPSRLD $const_TileRim, X0, X0
	VMOVD  X0, Measure_Columns(DI)(AX*1)

	LEAQ -1(CX), AX
	ANDQ AX, CX
	JNZ  tile
	VZEROUPPER
	RET
