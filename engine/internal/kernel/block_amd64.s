//go:build !purego

// Blocks to and from the tiles of tile.go and the leaves of leaf.go.

#include "go_asm.h"
#include "textflag.h"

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
	MOVQ Visit_Directory(R13), R12
	MOVL Visit_Entry(R13), AX
	LEAQ (R12)(AX*4), R12
	MOVL -36(R12), AX
	MOVL -32(R12), BX
	MOVL -28(R12), CX
	MOVL -4(R12), DX
	MOVL (R12), R8
	MOVL 4(R12), R9
	MOVL 28(R12), R10
	MOVL 32(R12), R11
	MOVL 36(R12), R12
	GATHER(0)
	GATHER(32)
	GATHER(64)
	GATHER(96)
	ADDQ $128, DI
	ADDQ $Visit__size, R13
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
	ORB       AX, (Visit_Changes+field)(R13)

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
	MOVQ  Visit_Directory(R13), BX
	MOVL  Visit_Entry(R13), AX
	MOVL  (BX)(AX*4), AX
	VPXOR Y0, Y0, Y0
	COMMIT(0)
	VMOVDQA Y0, Y3
	COMMIT(32)
	COMMIT(64)
	COMMIT(96)

	// The rim's lanes get the changes in the first and last rows, or else lanes.
	VPBLENDD $0xf0, Y2, Y3, Y3
	CMPB     reach_oneRow(DX), $0
	JNE      report
	VMOVDQA  Y0, Y3

report:
	VPSHUFD  $0xa5, Y3, Y3
	VPBLENDD $0x81, Y3, Y0, Y0
	REPORT(Y13, Changes_West)
	REPORT(Y0, Changes_Anywhere)
	REPORT(Y14, Changes_East)
	ADDQ  $128, SI
	ADDQ  $Visit__size, R13
	DECQ  R15
	JNZ   visit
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

// The number of bits in each value of four.
DATA nibbleBits<>+0(SB)/8, $0x0302020102010100
DATA nibbleBits<>+8(SB)/8, $0x0403030203020201
GLOBL nibbleBits<>(SB), RODATA|NOPTR, $16

// MEASURE adds a vector of the tile at SI to the counts of bytes in Y0, the hash
// in Y1 and the cells in Y2.
#define MEASURE(offset) \
	VMOVDQU  offset(SI), Y3     \
	VPOR     Y3, Y2, Y2         \
	VPADDD   offset(DI), Y3, Y4 \
	VPSRLQ   $32, Y4, Y5        \
	VPMULUDQ Y4, Y5, Y4         \
	VPADDQ   Y4, Y1, Y1         \
	VPSRLD   $4, Y3, Y4         \
	VPAND    Y15, Y3, Y3        \
	VPAND    Y15, Y4, Y4        \
	VPSHUFB  Y3, Y14, Y3        \
	VPSHUFB  Y4, Y14, Y4        \
	VPADDB   Y3, Y0, Y0         \
	VPADDB   Y4, Y0, Y0

// FOLD combines the four words of y into one.
#define FOLD(OP, y, x, result) \
	VEXTRACTI128 $1, y, X3    \
	OP           X3, x, x     \
	VPSHUFD      $0x4e, x, X3 \
	OP           X3, x, x     \
	VMOVQ        x, result

TEXT ·measureAVX2(SB), NOSPLIT, $0-32
	MOVQ           b+0(FP), SI
	LEAQ           ·hashKeys(SB), DI
	VBROADCASTI128 nibbleBits<>(SB), Y14
	SPLAT($0x0f0f0f0f0f0f0f0f, X15, Y15)
	VPXOR          Y0, Y0, Y0
	VPXOR          Y1, Y1, Y1
	VPXOR          Y2, Y2, Y2
	MEASURE(0)
	MEASURE(32)
	MEASURE(64)
	MEASURE(96)
	VPXOR          Y3, Y3, Y3
	VPSADBW        Y3, Y0, Y0
	FOLD(VPADDQ, Y0, X0, population+8(FP))
	FOLD(VPADDQ, Y1, X1, hash+16(FP))
	FOLD(VPOR, Y2, X2, all+24(FP))
	VZEROUPPER
	RET
