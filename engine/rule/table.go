package rule

import "math/bits"

// A Table says, for each arrangement of a 3×3 square, whether its middle cell
// is alive next. An arrangement is the square read row by row as a binary
// number, so NW is bit 8 and SE is bit 0.
type Table [arrangements / 64]uint64

const (
	arrangements  = 512
	middleBit     = 0b000_010_000
	neighbourBits = 0b111_101_111
)

// Next reports whether the middle cell of an arrangement is alive next.
func (t Table) Next(arrangement uint) bool { return t[arrangement/64]>>(arrangement%64)&1 != 0 }

// TableOf returns the table that holds what next says of each arrangement.
func TableOf(next func(arrangement uint) bool) (t Table) {
	for arrangement := range uint(arrangements) {
		if next(arrangement) {
			t[arrangement/64] |= 1 << (arrangement % 64)
		}
	}
	return t
}

// middleOf returns 1 if the middle cell of an arrangement is alive, and otherwise 0.
func middleOf(arrangement uint) uint { return arrangement / middleBit & 1 }

// rowsOf returns the states of an arrangement's cells, which are 0 or 1.
func rowsOf(arrangement uint) (rows [3][3]uint8) {
	for i := range 9 {
		rows[i/3][i%3] = uint8(arrangement >> (8 - i) & 1)
	}
	return rows
}

// table returns the table of a Counting of range 1.
func (c Counting) table() Table {
	var aliveNext [2][9]bool // by the cell's state, and then by its count of neighbours
	for count := range 9 {
		aliveNext[0][count] = c.Birth.Has(count)
		aliveNext[1][count] = c.Survival.Has(count)
	}
	neighbours := c.arrangement()
	return TableOf(func(arrangement uint) bool {
		return aliveNext[middleOf(arrangement)][bits.OnesCount(arrangement&neighbours)]
	})
}

// counting returns the counts that state the same rule as t, or nil if there are none.
func (t Table) counting() *Counting {
	for _, shape := range []Shape{Square, Diamond, Hexagon} {
		if guess := t.guessCounting(shape); guess.table() == t {
			return &guess
		}
	}
	return nil
}

// guessCounting looks up one arrangement of each count. If t depends only on the count of
// neighbours in that shape, then the other arrangements agree and the guess is right.
func (t Table) guessCounting(shape Shape) Counting {
	c := Counting{Neighbourhood: Neighbourhood{Shape: shape, Range: 1}}
	sample := c.arrangement()
	for count := bits.OnesCount(sample); count >= 0; count-- {
		if t.Next(sample) {
			c.Birth = append(c.Birth, Interval{count, count})
		}
		if t.Next(sample | middleBit) {
			c.Survival = append(c.Survival, Interval{count, count})
		}
		sample &= sample - 1 // This clears the lowest bit, so one neighbour fewer is alive.
	}
	return c.canonical()
}
