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
// vector registers are spoilt.
func (n *Network) Code() []byte {
	a := assembler{uses: make([][]int, int(firstGate)+len(n.gates))}
	a.spilt = make([]bool, len(a.uses))
	for i, g := range n.gates {
		a.uses[g.a], a.uses[g.b] = append(a.uses[g.a], i), append(a.uses[g.b], i)
	}
	a.uses[n.result] = append(a.uses[n.result], len(n.gates))
	for r := range a.holds {
		a.holds[r] = nothing
	}
	for i, g := range n.gates {
		a.gate(g, firstGate+value(i))
	}
	a.instruction(load, 0, 0, n.result)
	const ret = 0xc3
	return append(a.code, ret)
}

// An assembler keeps values in registers. When it runs out, the value that is
// needed last is spilt to memory, where an instruction can still read it.
type assembler struct {
	code  []byte
	holds [16]value // by register
	uses  [][]int   // by value: the gates that have yet to read it
	spilt []bool
}

const nothing = ^value(0)

// Opcodes of VMOVDQU; and of VPAND, VPANDN, VPOR and VPXOR by op.
const load, store = 0x6f, 0x7f

var opcodes = [...]byte{and: 0xdb, notAnd: 0xdf, or: 0xeb, xor: 0xef}

func (a *assembler) registerOf(v value) int { return slices.Index(a.holds[:], v) }

func (a *assembler) gate(g gate, out value) {
	// Only the second operand may be in memory.
	if a.registerOf(g.a) < 0 && a.registerOf(g.b) >= 0 && g.op != notAnd {
		g.a, g.b = g.b, g.a
	}
	if a.registerOf(g.a) < 0 {
		r := a.vacate()
		a.instruction(load, r, 0, g.a)
		a.holds[r] = g.a
	}
	a.uses[g.a] = a.uses[g.a][1:]
	a.uses[g.b] = a.uses[g.b][1:]
	r := a.vacate()
	a.instruction(opcodes[g.op], r, a.registerOf(g.a), g.b)
	a.holds[r] = out
}

// vacate returns a register that may be overwritten.
func (a *assembler) vacate() int {
	latest := 0
	for r, v := range a.holds {
		if v == nothing || len(a.uses[v]) == 0 {
			return r
		}
		if a.uses[v][0] > a.uses[a.holds[latest]][0] {
			latest = r
		}
	}
	if v := a.holds[latest]; v >= firstGate && !a.spilt[v] {
		a.spilt[v] = true
		a.instruction(store, latest, 0, v)
	}
	return latest
}

// instruction encodes one with a three-byte VEX prefix. Its last operand is
// wherever the value v is, or for a store, where v belongs in memory.
func (a *assembler) instruction(opcode byte, register, first int, v value) {
	const (
		vex, map0F, wide     = 0xc4, 0x01, 0x04
		prefix66, prefixF3   = 0x01, 0x02
		offset32, inRegister = 0x80, 0xc0
		dx, bx               = 2, 3
		vectorBytes          = 32
	)
	prefix := byte(prefix66)
	if opcode == load || opcode == store {
		prefix = prefixF3
	}
	mode, last, offset := byte(inRegister), a.registerOf(v), uint32(0)
	switch {
	case last >= 0 && opcode != store:
	case v < Inputs:
		mode, last, offset = offset32, bx, uint32(v)*vectorBytes
	default:
		mode, last, offset = offset32, dx, uint32(v)*valueWords*8
	}
	// The prefix holds register numbers, or their top bits, inverted.
	a.code = append(a.code, vex, ^byte(register>>3<<7|last>>3<<5)&0xe0|map0F, ^byte(first)&15<<3|wide|prefix,
		opcode, mode|byte(register&7<<3|last&7))
	if mode == offset32 {
		a.code = binary.LittleEndian.AppendUint32(a.code, offset)
	}
}
