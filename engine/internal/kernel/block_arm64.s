//go:build !purego

// These functions assemble blocks from the tiles of tile.go and the leaves of leaf.go,
// and store the stepped blocks again. Those files have the same functions in Go.
// A vector takes two registers, for its upper and its lower four lanes.

#include "go_asm.h"
#include "textflag.h"

// TILE finds the tile that lies so many entries from the one at R4, in the store at R0.
#define TILE(entries, out) \
	MOVWU (4*(entries))(R4), out \
	ADD   out<<3, R0, out

// STACK loads the next two vectors of the tile at middle, with their first and
// last lanes from north and south.
#define STACK(north, middle, south, a, b, c, d) \
	VLD1.P 64(middle), [a.S4, b.S4, c.S4, d.S4] \
	VLD1.P (north)(R5), a.S[0]                  \
	VLD1.P (south)(R5), b.S[3]                  \
	VLD1.P (north)(R5), c.S[0]                  \
	VLD1.P (south)(R5), d.S[3]

// STACKED finds a tile, the last rows of the one above and the first of the one below.
#define STACKED(dx, north, middle, south) \
	TILE(dx-const_DirectorySide, north) \
	TILE(dx, middle)                    \
	TILE(dx+const_DirectorySide, south) \
	ADD $24, north                      \
	ADD $4, south

#define WIDEN(west, middle, east) \
	VUSRA $const_TileSide, west.S4, middle.S4 \
	VSHL  $const_TileSide, east.S4, east.S4   \
	VORR  east.B16, middle.B16, middle.B16

#define GATHER_TWO_VECTORS \
	STACK(R6, R7, R8, V0, V1, V2, V3)      \
	STACK(R9, R10, R11, V4, V5, V6, V7)    \
	STACK(R12, R13, R14, V8, V9, V10, V11) \
	WIDEN(V0, V4, V8)                      \
	WIDEN(V1, V5, V9)                      \
	WIDEN(V2, V6, V10)                     \
	WIDEN(V3, V7, V11)                     \
	VST1.P [V4.S4, V5.S4, V6.S4, V7.S4], 64(R1)

// ENTRY points R4 at the directory's entry for the visit at R3.
#define ENTRY \
	MOVD  visit_group(R3), R4 \
	MOVWU visit_entry(R3), R6     \
	ADD   R6<<2, R4

TEXT ·gatherTilesNEON(SB), NOSPLIT, $0-72
	MOVD blocks_base+0(FP), R1
	MOVD store_base+24(FP), R0
	MOVD visits_base+48(FP), R3
	MOVD visits_len+56(FP), R2
	MOVD $(8*const_vectorWords), R5

visit:
	ENTRY
	STACKED(-1, R6, R7, R8)
	STACKED(0, R9, R10, R11)
	STACKED(1, R12, R13, R14)
	GATHER_TWO_VECTORS
	GATHER_TWO_VECTORS
	ADD  $visit__size, R3
	SUB  $1, R2
	CBNZ R2, visit
	RET

// COMMIT stores the next vector of the tile at R7, and gives its changes.
#define COMMIT(upper, lower) \
	VLD1.P 32(R1), [V4.B16, V5.B16]     \
	VLD1   (R7), [upper.B16, lower.B16] \
	VAND   V20.B16, V4.B16, V4.B16      \
	VAND   V21.B16, V5.B16, V5.B16      \
	VST1.P [V4.B16, V5.B16], 32(R7)     \
	VEOR   V4.B16, upper.B16, upper.B16 \
	VEOR   V5.B16, lower.B16, lower.B16

#define ADD_CHANGES(upper, lower) \
	VORR upper.B16, V0.B16, V0.B16 \
	VORR lower.B16, V1.B16, V1.B16

// REPORT notes the lanes of V0 and V1 that changed in the given columns.
#define REPORT(columns, field) \
	VCMTST columns.S4, V0.S4, V4.S4      \
	VCMTST columns.S4, V1.S4, V5.S4      \
	VUZP1  V5.H8, V4.H8, V4.H8           \
	VAND   V19.B16, V4.B16, V4.B16       \
	VADDV  V4.H8, V4                     \
	VMOV   V4.H[0], R6                   \
	MOVBU  (visit_changes+field)(R3), R7 \
	ORR    R6, R7                        \
	MOVB   R7, (visit_changes+field)(R3)

#define SPLAT(value, v) \
	MOVD value, R6 \
	VDUP R6, v.D2

TEXT ·commitTilesNEON(SB), NOSPLIT, $0-80
	MOVD  store_base+0(FP), R0
	MOVD  blocks_base+24(FP), R1
	MOVD  visits_base+48(FP), R3
	MOVD  visits_len+56(FP), R2
	MOVD  r+72(FP), R5
	SPLAT(reach_west(R5), V16)
	SPLAT($const_tileColumns, V17)
	SPLAT(reach_east(R5), V18)
	MOVBU reach_oneRow(R5), R5
	VMOVQ $0x0008000400020001, $0x0080004000200010, V19 // a bit for each lane
	VMOV  V17.B16, V20.B16
	VMOV  V17.B16, V21.B16
	VMOV  ZR, V20.S[0]
	VMOV  ZR, V21.S[3]

visit:
	ENTRY
	TILE(0, R7)
	COMMIT(V2, V3)
	COMMIT(V0, V1)
	ADD_CHANGES(V2, V3)
	COMMIT(V6, V7)
	ADD_CHANGES(V6, V7)
	COMMIT(V6, V7)
	ADD_CHANGES(V6, V7)

	// The first and last lanes are the rim. As in changes.add, they take the changes that
	// are seen from above and below: those of one row, or else those of a whole lane.
	CBNZ R5, report
	VMOV V0.B16, V2.B16
	VMOV V1.B16, V7.B16

report:
	VMOV V2.S[1], V0.S[0]
	VMOV V7.S[2], V1.S[3]
	REPORT(V16, changes_west)
	REPORT(V17, changes_anywhere)
	REPORT(V18, changes_east)
	ADD  $visit__size, R3
	SUB  $1, R2
	CBNZ R2, visit
	RET

// LEAF loads the leaf whose index is next at R3.
#define LEAF(first, second) \
	MOVWU.P 4(R3), R4     \
	ADD     R4<<5, R0, R4 \
	VLD1    (R4), [first.H8, second.H8]

// JOIN interleaves the rows of west and east, for two vectors.
#define JOIN(nw, ne, sw, se) \
	VZIP1  ne.H8, nw.H8, V8.H8  \
	VZIP1  se.H8, sw.H8, V9.H8  \
	VZIP2  ne.H8, nw.H8, V10.H8 \
	VZIP2  se.H8, sw.H8, V11.H8 \
	VST1.P [V8.H8, V9.H8, V10.H8, V11.H8], 64(R1)

TEXT ·joinLeavesNEON(SB), NOSPLIT, $0-72
	MOVD blocks_base+0(FP), R1
	MOVD store_base+24(FP), R0
	MOVD squares_base+48(FP), R3
	MOVD squares_len+56(FP), R2

square:
	LEAF(V0, V1)
	LEAF(V2, V3)
	LEAF(V4, V5)
	LEAF(V6, V7)
	JOIN(V0, V2, V4, V6)
	JOIN(V1, V3, V5, V7)
	SUB  $1, R2
	CBNZ R2, square
	RET

// MIDDLE packs the middle lanes of two vectors. Loading them a byte late puts
// their middle 16 bits first.
#define MIDDLE(offset, out) \
	FMOVQ (offset+9)(R0), F2  \
	FMOVQ (offset+41)(R0), F3 \
	VUZP1 V3.H8, V2.H8, out.H8

TEXT ·middleLeavesNEON(SB), NOSPLIT, $0-56
	MOVD out_base+0(FP), R1
	MOVD blocks_base+24(FP), R0
	MOVD blocks_len+32(FP), R2
	MOVD stride+48(FP), R3
	LSL  $5, R3

block:
	MIDDLE(0, V0)
	MIDDLE(64, V1)
	VST1.P [V0.H8, V1.H8], (R1)(R3)
	ADD    $(8*const_blockWords), R0
	SUB    $const_blockWords, R2
	CBNZ   R2, block
	RET
