package kernel

import (
	"math/bits"

	"life/engine/internal/gates"
	"life/engine/internal/memory"
	"life/engine/rule"
)

// A circuit applies a table of range 1 in one of three ways, fastest first.
//
// The first two add up the 3×3 square with bitwise adders: each row's three
// cells once, and then three rows' sums for each cell. Conway's rule needs seven
// operations more. Any other rule of counts is a polynomial in the sum's bits,
// whose coefficients depend on the cell itself. Every other table is a network
// of gates.
type circuit struct {
	kind circuitKind
	// coefficients[i] multiplies the product of the sum's bits that are set in
	// i. Each is a choice: its bit 0 applies to dead cells, bit 1 to live ones.
	coefficients [9]uint8
	network      *gates.Network
	program      *memory.Program // the network as machine code, where that can run
}

type circuitKind uint8

const (
	conway circuitKind = iota
	anyCounts
	anyTable
	circuitKinds
)

// A scratch is what one goroutine needs to apply one circuit.
type scratch struct {
	// choices holds, for a vector of cells, the value of each choice: never, where
	// dead, where alive, and always. Assembly expects it first.
	choices [4][widestVector]uint64
	values  gates.Values
	inputs  []uint64 // for machine code: three vectors for each row of a column
}

func (b *backEnd) newScratch(c *circuit) *scratch {
	if c.kind == anyTable {
		return &scratch{values: c.network.NewValues(), inputs: make([]uint64, (columnHeight+2)*3*b.vectorWords)}
	}
	s := new(scratch)
	for i := range widestVector {
		s.choices[3][i] = ^uint64(0)
	}
	return s
}

func (b *backEnd) compile(t rule.Table) *circuit {
	if t == (rule.Rule{}).Table() {
		return &circuit{kind: conway}
	}
	// bySum holds the choice for each sum of the nine cells.
	var bySum [10]uint8
	const middle = 4
	for a := range uint(512) {
		if t.Next(a) {
			bySum[bits.OnesCount(a)] |= 1 << (a >> middle & 1)
		}
	}
	if t != rule.TableOf(func(a uint) bool { return bySum[bits.OnesCount(a)]>>(a>>middle&1)&1 != 0 }) {
		network := gates.For(t)
		return &circuit{kind: anyTable, network: network, program: b.assemble(network)}
	}
	c := &circuit{kind: anyCounts}
	copy(c.coefficients[:], bySum[:8])
	// The sums 8 and 9 look like 0 and 1 but for their top bit, whose coefficient
	// corrects them. A live cell's sum is never 0, so that entry is free to use.
	const dead, alive = 1, 2
	c.coefficients[8] = (bySum[8]^bySum[0])&dead | (bySum[9]^bySum[1])&alive
	c.coefficients[0] |= (bySum[8] ^ c.coefficients[8]) & alive
	for bit := 1; bit < 8; bit <<= 1 {
		for i := range 8 {
			if i&bit != 0 {
				c.coefficients[i] ^= c.coefficients[i^bit]
			}
		}
	}
	return c
}

// A sum holds the two bits of a count from 0 to 3, for 64 cells.
type sum struct{ ones, twos uint64 }

func add(a, b, c uint64) sum { return sum{a ^ b ^ c, a&b | (a^b)&c} }

// next applies a circuit of counts, given the sums of three rows.
func (c *circuit) next(above, level, below sum, self uint64) uint64 {
	low, high := add(above.ones, level.ones, below.ones), add(above.twos, level.twos, below.twos)
	bit0, bit1 := low.ones, low.twos^high.ones
	if c.kind == conway {
		twoToFive := (low.twos | high.ones) ^ high.twos
		return twoToFive &^ (bit0 ^ bit1) & (bit0 | self)
	}
	carry := low.twos & high.ones
	bit2, bit3 := high.twos^carry, high.twos&carry
	choice, k := [4]uint64{0, ^self, self, ^uint64(0)}, &c.coefficients
	pair := func(i int) uint64 { return choice[k[i]&3] ^ bit0&choice[k[i+1]&3] }
	return pair(0) ^ bit1&pair(2) ^ bit2&(pair(4)^bit1&pair(6)) ^ bit3&choice[k[8]&3]
}

// shifted returns the second of three words with its cells' west and east neighbours.
func shifted(words []uint64) (west, self, east uint64) {
	return words[1]<<1 | words[0]>>63, words[1], words[1]>>1 | words[2]<<63
}

func countColumnGo(c *circuit, _ *scratch, next, current []uint64, pitch, n int) {
	above, level := add(shifted(current)), add(shifted(current[pitch:]))
	for at := 0; at < n*pitch; at += pitch {
		below := add(shifted(current[at+2*pitch:]))
		next[at] = c.next(above, level, below, current[at+pitch+1])
		above, level = level, below
	}
}
