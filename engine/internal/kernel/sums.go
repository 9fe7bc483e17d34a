package kernel

import (
	"context"
	"math"
	"math/bits"
	"slices"

	"life/engine/rule"
)

// A rowCounter applies a rule whose range is above 1.
type rowCounter interface {
	rows(ctx context.Context, next, current []uint64, l Layout, n int)
}

// A count is wide enough for a neighbourhood. Running totals may overflow it,
// since only their differences are used.
type count interface{ uint8 | uint16 | uint32 }

// sums counts neighbourhoods without visiting their cells.
//
// It keeps running totals of the cells along each row, so that any stretch of a
// row is the difference of two totals, and likewise along columns and diagonals
// if the shape has use for them. A circle is one such difference for each of its
// rows. A square needs only two: it is the square of the cell above, plus its new
// bottom row, minus the old top row. Each shape has such a [formula].
//
// The differences are the same for every cell of a row, so each is a vector
// operation. The totals of the last few rows are kept in rings.
type sums[T count] struct {
	rule.Counting
	formula
	ops    countOps[T]
	rings  []direction     // that are kept, starting with alongRow
	place  [directions]int // of each of them in the buffer
	height int             // of each ring

	buffer []T // a row of zeros, the counts, then the rings
	pitch  int
	taps   []tap
}

// A tap is a term as offsets in the buffer.
type tap struct{ plus, minus int }

// countOps are the inner loops, which work on multiples of 64 cells. The
// assembly of addTaps may run on for 64 more.
type countOps[T count] struct {
	// accumulate writes the running total of the bits of row.
	accumulate func(totals []T, row []uint64)
	// addTaps sets out to base plus the taps' differences.
	addTaps func(out, base, buffer []T, taps []tap)
	// within marks the cells, among alive^flip, whose counts are from least to least+span.
	within func(marks, alive []uint64, flip uint64, counts []T, least, span T)
}

func (b *backEnd) newRowCounter(c rule.Counting) rowCounter {
	switch size := c.Size(); {
	case size < math.MaxUint8:
		return newSums(c, b.counts8)
	case size < math.MaxUint16:
		return newSums(c, b.counts16)
	}
	return newSums(c, b.counts32)
}

func newSums[T count](c rule.Counting, ops countOps[T]) *sums[T] {
	s := &sums[T]{Counting: c, formula: formulaFor(c.Neighbourhood), ops: ops, height: ringHeight(c.Range)}
	for d := range directions {
		if d == alongRow || slices.ContainsFunc(s.terms, func(t term) bool { return t.plus.ring == d }) {
			s.place[d] = len(s.rings)
			s.rings = append(s.rings, d)
		}
	}
	return s
}

// ringHeight is a power of two, so that finding a row takes no division.
func ringHeight(reach int) int { return 1 << bits.Len(uint(2*reach+2)) }

// ScratchSize returns the bytes that a stepper needs to step rows so laid out.
func (l Layout) ScratchSize() int64 {
	if l.Reach == 1 {
		return 0
	}
	// The most is three rings of four-byte counts: a star has four rings, but few cells.
	return int64(l.Pitch) * 64 * int64(ringHeight(l.Reach)) * 3 * 4
}

// slack keeps a zero before each row of totals, and leaves room after it.
const slack = 128

// at returns where a total is in the buffer, for the first cell of row y's margin.
func (s *sums[T]) at(t total, y int) int {
	return slack + (2+s.place[t.ring]*s.height+(y+t.dy)&(s.height-1))*s.pitch + t.dx
}

func (s *sums[T]) rows(ctx context.Context, next, current []uint64, l Layout, n int) {
	r, words := s.Range, l.Words+2*l.Margin
	s.pitch = words*64 + slack
	s.buffer = zeroed(s.buffer, slack+(2+len(s.rings)*s.height)*s.pitch)
	counts := s.buffer[slack+s.pitch:][:l.Words*64]
	base := counts
	if !s.slides {
		base = s.buffer[:len(counts)]
	}

	// Row y's neighbourhood ends at row y+r. Rows above the first count as empty.
	for y := -r; y < r+n && (y%8 != 0 || ctx.Err() == nil); y++ {
		s.addRow(current[(y+r)*l.Pitch:][:words], y+r)
		if y < r && !s.slides {
			continue
		}
		s.taps = s.taps[:0]
		for _, t := range s.terms {
			s.taps = append(s.taps, tap{s.at(t.plus, y) + l.Margin*64, s.at(t.minus, y) + l.Margin*64})
		}
		s.ops.addTaps(counts, base, s.buffer, s.taps)
		if y >= r {
			at := y*l.Pitch + l.Margin
			s.apply(next[at:][:l.Words], current[at:][:l.Words], counts)
		}
	}
}

func zeroed[T any](buffer []T, n int) []T {
	buffer = slices.Grow(buffer[:0], n)[:n]
	clear(buffer)
	return buffer
}

// addRow enters row y in the rings.
func (s *sums[T]) addRow(row []uint64, y int) {
	ring := func(t total) []T { return s.buffer[s.at(t, y):][:len(row)*64] }
	s.ops.accumulate(ring(total{ring: alongRow}), row)
	s.taps = append(s.taps[:0], tap{s.at(total{alongRow, 0, 0}, y), s.at(total{alongRow, -1, 0}, y)})
	for _, d := range s.rings[1:] {
		dx, dy := d.step()
		s.ops.addTaps(ring(total{ring: d}), ring(total{d, -dx, -dy}), s.buffer, s.taps)
	}
}

// apply tests counts, which include each cell itself as often as the formula does.
func (s *sums[T]) apply(next, current []uint64, counts []T) {
	clear(next)
	for _, i := range s.Birth {
		s.ops.within(next, current, ^uint64(0), counts, T(i.Min), T(i.Max-i.Min))
	}
	for _, i := range s.Survival {
		s.ops.within(next, current, 0, counts, T(i.Min+s.self), T(i.Max-i.Min))
	}
}

func accumulateGo[T count](totals []T, row []uint64) {
	var running T
	for j, word := range row {
		for i := range (*[64]T)(totals[j*64:]) {
			running += T(word & 1)
			totals[j*64+i] = running
			word >>= 1
		}
	}
}

func addTapsGo[T count](out, base, buffer []T, taps []tap) {
	for _, t := range taps {
		from, plus, minus := base[:len(out)], buffer[t.plus:][:len(out)], buffer[t.minus:][:len(out)]
		for i := range out {
			out[i] = from[i] + plus[i] - minus[i]
		}
		base = out
	}
}

func withinGo[T count](marks, alive []uint64, flip uint64, counts []T, least, span T) {
	for j := range marks {
		var outside uint64
		for _, n := range (*[64]T)(counts[j*64:]) {
			outside = outside>>1 | (uint64(span)-uint64(n-least))&(1<<63)
		}
		marks[j] |= (alive[j] ^ flip) &^ outside
	}
}
