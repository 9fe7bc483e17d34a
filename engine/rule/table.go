package rule

import "math/bits"

// A Table says, for each arrangement of a 3×3 square, whether its middle cell
// is alive next. An arrangement is the square read row by row as a binary
// number, so NW is bit 8 and SE is bit 0.
type Table [arrangements / 64]uint64

const (
	arrangements = 512
	self         = 1 << 4
	around       = arrangements - 1 - self
)

// Next reports whether the middle cell of an arrangement is alive next.
func (t Table) Next(arrangement uint) bool { return t[arrangement>>6]>>(arrangement&63)&1 != 0 }

// TableOf tabulates next.
func TableOf(next func(arrangement uint) bool) (t Table) {
	for a := range uint(arrangements) {
		if next(a) {
			t[a>>6] |= 1 << (a & 63)
		}
	}
	return t
}

func (c Counting) table() Table {
	var lives [2][9]bool
	for n := range lives[0] {
		lives[0][n], lives[1][n] = c.Birth.Has(n), c.Survival.Has(n)
	}
	mask := c.arrangement()
	return TableOf(func(a uint) bool { return lives[a/self&1][bits.OnesCount(a&mask)] })
}

// counting returns the counts that state t, or nil if there are none.
func (t Table) counting() *Counting {
	for _, shape := range []Shape{Square, Diamond, Hexagon} {
		c := Counting{Neighbourhood: Neighbourhood{Shape: shape, Range: 1}}
		// Any one arrangement of each count shows what the counts would be.
		for sample := c.arrangement(); ; sample &= sample - 1 {
			n := bits.OnesCount(sample)
			if t.Next(sample) {
				c.Birth = append(c.Birth, Interval{n, n})
			}
			if t.Next(sample | self) {
				c.Survival = append(c.Survival, Interval{n, n})
			}
			if sample == 0 {
				break
			}
		}
		c = c.canonical()
		if c.table() == t {
			return &c
		}
	}
	return nil
}
