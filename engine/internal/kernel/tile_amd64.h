// LOOK_UP_TILES finds the offsets of the nine tiles around entry AX of a group. In
// reading order they are in AX, BX, CX, DX and R8 to R12.
#define LOOK_UP_TILES(group) \
	LEAQ (group)(AX*4), R12          \
	MOVL -36(R12), AX                \
	MOVL -32(R12), BX                \
	MOVL -28(R12), CX                \
	MOVL -4(R12), DX                 \
	MOVL (R12), R8                   \
	MOVL 4(R12), R9                  \
	MOVL 28(R12), R10                \
	MOVL 32(R12), R11                \
	MOVL 36(R12), R12

// FILL_RIM_LANES gives the first and last lanes of a tile's changes, in Y0, those
// within reach: of its first and last rows, in Y3, or else of the lanes beside.
#define FILL_RIM_LANES(reach) \
	CMPB     reach_oneRow(reach), $0 \
	JNE      fill                    \
	VMOVDQA  Y0, Y3                  \
fill:                                \
	VPSHUFD  $0xa5, Y3, Y3           \
	VPBLENDD $0x81, Y3, Y0, Y0
