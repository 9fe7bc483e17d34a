package gates

import (
	"encoding/binary"
	"slices"
)

// Code returns x86-64 machine code that evaluates n for a vector of 256 cells,
// with one AVX2 instruction a gate, and then returns.
//
// Its caller points BX at the inputs, as nine vectors in a row, and DX at
// what [Network.NewValues] returns. The result is in Y0, and the other
// vector registers are overwritten.
func (n *Network) Code() []byte {
	a := assembler{uses: make([][]int, int(firstGate)+len(n.gates))}
	a.spilled = make([]bool, len(a.uses))
	for i, g := range n.gates {
		a.uses[g.a] = append(a.uses[g.a], i)
		a.uses[g.b] = append(a.uses[g.b], i)
	}
	a.uses[n.result] = append(a.uses[n.result], len(n.gates))
	for r := range a.holds {
		a.holds[r] = noValue
	}
	for i, g := range n.gates {
		a.gate(g, firstGate+value(i))
	}
	a.instruction(load, 0, 0, n.result)
	const ret = 0xc3
	return append(a.code, ret)
}

// An assembler keeps values in registers. When it runs out of them, it spills the
// value whose next use is furthest away to memory, where instructions can still read it.
type assembler struct {
	code    []byte
	holds   [16]value // for each register, the value in it
	uses    [][]int   // for each value, the gates that have yet to read it
	spilled []bool    // for each value, whether it has been written to memory
}

// noValue marks a register that has not been used yet.
const noValue = ^value(0)

// These are the opcodes of VMOVDQU, from memory and to memory.
const load, store = 0x6f, 0x7f

// opcodes gives the opcode of each op: VPAND, VPANDN, VPOR and VPXOR.
var opcodes = [...]byte{and: 0xdb, notAnd: 0xdf, or: 0xeb, xor: 0xef}

// registerOf returns the register that holds v, or -1 if none does.
func (a *assembler) registerOf(v value) int { return slices.Index(a.holds[:], v) }

func (a *assembler) inRegister(v value) bool { return a.registerOf(v) >= 0 }

// gate emits the instructions that leave the output of g in a register.
func (a *assembler) gate(g gate, out value) {
	// Only the second operand may be in memory.
	commutes := g.op != notAnd
	if commutes && !a.inRegister(g.a) && a.inRegister(g.b) {
		g.a, g.b = g.b, g.a
	}
	if !a.inRegister(g.a) {
		r := a.freeRegister()
		a.instruction(load, r, 0, g.a)
		a.holds[r] = g.a
	}
	a.uses[g.a] = a.uses[g.a][1:]
	a.uses[g.b] = a.uses[g.b][1:]
	r := a.freeRegister()
	a.instruction(opcodes[g.op], r, a.registerOf(g.a), g.b)
	a.holds[r] = out
}

// freeRegister returns a register that may be overwritten.
func (a *assembler) freeRegister() int {
	latest := 0
	for r, v := range a.holds {
		if v == noValue || len(a.uses[v]) == 0 {
			return r
		}
		if a.uses[v][0] > a.uses[a.holds[latest]][0] {
			latest = r
		}
	}
	// Inputs and constants are in memory from the start.
	if v := a.holds[latest]; v >= firstGate && !a.spilled[v] {
		a.spilled[v] = true
		a.instruction(store, latest, 0, v)
	}
	return latest
}

// These are the fields of an instruction with a three-byte VEX prefix.
const (
	vexPrefix = 0xc4
	map0F     = 0x01 // selects the opcodes that start with 0F
	wide      = 0x04 // selects vectors of 256 bits
	prefix66  = 0x01
	prefixF3  = 0x02

	modeRegister = 0xc0 // The last operand is a vector register.
	modeMemory   = 0x80 // The last operand is at a base register plus a 32-bit offset.

	registerDX = 2
	registerBX = 3
)

// An operand is a vector register, or a place in memory.
type operand struct {
	mode     byte
	register int
	offset   uint32
}

// inMemory returns the place of v in memory.
func inMemory(v value) operand {
	const vectorBytes = 32
	if v < Inputs {
		return operand{mode: modeMemory, register: registerBX, offset: uint32(v) * vectorBytes}
	}
	return operand{mode: modeMemory, register: registerDX, offset: uint32(v) * valueWords * 8}
}

// instruction emits one instruction. Its operands are two registers, target and first,
// and the value v wherever that is now. A store instead copies target to the place of v in memory.
func (a *assembler) instruction(opcode byte, target, first int, v value) {
	prefix := byte(prefix66)
	if opcode == load || opcode == store {
		prefix = prefixF3
	}
	last := inMemory(v)
	if opcode != store && a.inRegister(v) {
		last = operand{mode: modeRegister, register: a.registerOf(v)}
	}

	// The prefix holds the top bits of target and last, and all of first, each inverted.
	topBits := ^byte((target>>3)<<7|(last.register>>3)<<5) & 0xe0
	firstBits := (^byte(first) & 15) << 3
	modRM := last.mode | byte((target&7)<<3|last.register&7)
	a.code = append(a.code, vexPrefix, topBits|map0F, firstBits|wide|prefix, opcode, modRM)
	if last.mode == modeMemory {
		a.code = binary.LittleEndian.AppendUint32(a.code, last.offset)
	}
}
