package kernel

import (
	"math/bits"

	"life/engine/internal/gates"
	"life/engine/internal/memory"
	"life/engine/rule"
)

// A circuit applies a table of range 1 in one of three ways, fastest first.
//
// The first two serve rules that depend only on counts. They add up the 3×3 square with
// bitwise adders: first each cell with those to its west and east, and then three such
// sums from adjacent rows. From there Conway's rule needs only seven more operations.
//
// Any other rule of counts is written as a polynomial in the four bits of the sum, with
// AND to multiply and XOR to add. Its coefficients depend on the cell's own state.
//
// Every other table becomes a network of gates; see package gates.
type circuit struct {
	kind circuitKind
	// coefficients[i] multiplies the product of the sum's bits that are set in i. For
	// example, coefficients[5] multiplies bit 0 and bit 2. Each is a choice.
	coefficients [9]uint8
	network      *gates.Network
	program      *memory.Program // the network as machine code, where that can run
}

// A choice is a set of these bits. It stands for a value that is 1 for no cell, for
// dead cells, for live cells or for all.
const (
	whereDead  = 1
	whereAlive = 2
)

type circuitKind uint8

const (
	conway circuitKind = iota
	anyCounts
	anyTable
	circuitKinds // how many there are
)

// A scratch is what one goroutine needs to apply one circuit.
type scratch struct {
	// choices holds, for a vector of cells, the value of each choice: never, where
	// dead, where alive, and always. The assembly expects this field to come first.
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
		s.choices[whereDead|whereAlive][i] = ^uint64(0)
	}
	return s
}

// compile returns the fastest circuit that applies t.
func (b *backEnd) compile(t rule.Table) *circuit {
	if conwayTable := (rule.Rule{}).Table(); t == conwayTable {
		return &circuit{kind: conway}
	}
	if bySum, ok := choicesBySum(t); ok {
		return &circuit{kind: anyCounts, coefficients: polynomial(bySum)}
	}
	network := gates.For(t)
	return &circuit{kind: anyTable, network: network, program: b.assemble(network)}
}

// choicesBySum returns, for each sum of the nine cells, the choice of cells that are
// alive next. It reports false if t depends on more than that sum and the middle cell.
func choicesBySum(t rule.Table) (bySum [10]uint8, ok bool) {
	const middleBit = 4
	choiceOf := func(arrangement uint) uint8 { return 1 << (arrangement >> middleBit & 1) }
	for arrangement := range uint(512) {
		if t.Next(arrangement) {
			bySum[bits.OnesCount(arrangement)] |= choiceOf(arrangement)
		}
	}
	rebuilt := rule.TableOf(func(arrangement uint) bool {
		return bySum[bits.OnesCount(arrangement)]&choiceOf(arrangement) != 0
	})
	return bySum, rebuilt == t
}

// polynomial returns the coefficients of the polynomial whose value for each sum is bySum.
func polynomial(bySum [10]uint8) (coefficients [9]uint8) {
	copy(coefficients[:], bySum[:8])

	// The sums 8 and 9 differ from 0 and 1 only in bit 3, so that bit's coefficient
	// corrects them. A dead cell can have the sum 8, and a live one 8 or 9.
	coefficients[8] = (bySum[8]^bySum[0])&whereDead | (bySum[9]^bySum[1])&whereAlive
	// A live cell never has the sum 0, so that value can be chosen to make 8 come out right.
	coefficients[0] |= (bySum[8] ^ coefficients[8]) & whereAlive

	// The Möbius transform turns the values for the sums 0 to 7 into coefficients.
	for bit := 1; bit < 8; bit <<= 1 {
		for i := range 8 {
			if i&bit != 0 {
				coefficients[i] ^= coefficients[i^bit]
			}
		}
	}
	return coefficients
}

// A sum holds the two bits of a count from 0 to 3, for 64 cells.
type sum struct{ ones, twos uint64 }

// add is a full adder for each of 64 cells.
func add(a, b, c uint64) sum { return sum{a ^ b ^ c, a&b | (a^b)&c} }

// next applies a circuit of counts to the 64 cells of self. It is given the sums of
// three cells in the row above them, in their own row, and in the row below.
func (c *circuit) next(above, level, below sum, self uint64) uint64 {
	low := add(above.ones, level.ones, below.ones)
	high := add(above.twos, level.twos, below.twos)
	bit0 := low.ones
	bit1 := low.twos ^ high.ones
	if c.kind == conway {
		// The sum includes the cell itself. It lives on with a sum of 3, or of 4 if it is
		// alive now. Of the sums from 2 to 5, only those two have equal bits 0 and 1.
		twoToFive := (low.twos | high.ones) ^ high.twos
		return twoToFive &^ (bit0 ^ bit1) & (bit0 | self)
	}
	carry := low.twos & high.ones
	bit2 := high.twos ^ carry
	bit3 := high.twos & carry
	choice := [4]uint64{0, ^self, self, ^uint64(0)}
	k := &c.coefficients
	pair := func(i int) uint64 { return choice[k[i]&3] ^ bit0&choice[k[i+1]&3] }
	return pair(0) ^ bit1&pair(2) ^ bit2&(pair(4)^bit1&pair(6)) ^ bit3&choice[k[8]&3]
}

// shifted returns the second of three words as self. In west and east, each of its
// cells is replaced by its neighbour on that side.
func shifted(words []uint64) (west, self, east uint64) {
	return words[1]<<1 | words[0]>>63, words[1], words[1]>>1 | words[2]<<63
}

// countColumnGo steps a column that is one word wide by a circuit of counts.
func countColumnGo(c *circuit, _ *scratch, next, current []uint64, pitch, n int) {
	above := add(shifted(current))
	level := add(shifted(current[pitch:]))
	for at := 0; at < n*pitch; at += pitch {
		below := add(shifted(current[at+2*pitch:]))
		next[at] = c.next(above, level, below, current[at+pitch+1])
		above = level
		level = below
	}
}
