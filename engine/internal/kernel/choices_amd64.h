// CHOOSE_ALL points nine registers at the choices of the circuit at SI, among
// those of the scratch at R14.

#define WHERE_DEAD  (1*8*const_widestVector)(R14)
#define WHERE_ALIVE (2*8*const_widestVector)(R14)
#define ALWAYS      (3*8*const_widestVector)(R14)

#define CHOOSE(i, register) \
	MOVBQZX (circuit_coefficients+i)(SI), register \
	IMULQ   $(8*const_widestVector), register      \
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
