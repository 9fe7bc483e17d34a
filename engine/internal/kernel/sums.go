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
// operation. Only the totals of the last few rows are needed, so they are kept in a
// ring buffer for each direction.
type sums[T count] struct {
	rule.Counting
	formula
	ops    countOps[T]
	rings  []direction     // the directions that have a ring, starting with alongRow
	place  [directions]int // for each of those directions, its index in rings
	height int             // how many rows a ring holds

	buffer []T // a row of zeros, the counts, then the rings
	pitch  int // from one row of the buffer to the next
	taps   []tap
}

// A tap is a [term] for one row, with its two totals given as offsets in the buffer.
type tap struct{ plus, minus int }

// countOps are the inner loops, which work on multiples of 64 cells. In
// assembly, addTaps may read and write 64 cells past the end.
type countOps[T count] struct {
	// accumulate writes the running total of the bits of row.
	accumulate func(totals []T, row []uint64)
	// addTaps sets out to base plus the taps' differences.
	addTaps func(out, base, buffer []T, taps []tap)
	// within marks the cells whose counts are from least to least+span. It looks only
	// at live cells if flip is 0, and only at dead ones if flip is all ones.
	within func(marks, alive []uint64, flip uint64, counts []T, least, span T)
}

// newRowCounter picks the narrowest counts that can hold the neighbourhood, since a
// vector holds more of those.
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
		isUsed := slices.ContainsFunc(s.terms, func(t term) bool { return t.plus.ring == d })
		// The totals in the other directions are computed from those along the row.
		if isUsed || d == alongRow {
			s.place[d] = len(s.rings)
			s.rings = append(s.rings, d)
		}
	}
	return s
}

// ringHeight returns the number of rows in a ring. It is a power of two, so that finding
// a row takes no division.
func ringHeight(reach int) int { return 1 << bits.Len(uint(2*reach+2)) }

// ScratchSize returns the bytes that a stepper needs for rows with this layout.
func (l Layout) ScratchSize() int64 {
	if l.Reach == 1 {
		return 0
	}
	// The worst case is three rings of four-byte counts. A star has four rings, but it
	// has so few cells that its counts are narrower.
	return int64(l.Pitch) * 64 * int64(ringHeight(l.Reach)) * 3 * 4
}

// rowPadding lies between the rows of the buffer. It gives each row of totals a zero
// before its start, and room for the assembly to run past its end.
const rowPadding = 128

// offsetOf returns where a total is in the buffer, for the first cell of row y's margin.
func (s *sums[T]) offsetOf(t total, y int) int {
	const rowsBeforeRings = 2
	rowInRing := (y + t.dy) & (s.height - 1)
	row := rowsBeforeRings + s.place[t.ring]*s.height + rowInRing
	return rowPadding + row*s.pitch + t.dx
}

func (s *sums[T]) rows(ctx context.Context, next, current []uint64, l Layout, n int) {
	r := s.Range
	words := l.Words + 2*l.Margin
	s.pitch = words*64 + rowPadding
	s.buffer = zeroed(s.buffer, rowPadding+(2+len(s.rings)*s.height)*s.pitch)
	counts := s.buffer[rowPadding+s.pitch:][:l.Words*64]
	// The terms are added to the counts of the row above, or else to the row of zeros.
	base := counts
	if !s.slides {
		base = s.buffer[:len(counts)]
	}

	// Row y's neighbourhood ends at row y+r. Rows above the first count as empty.
	const rowsPerContextCheck = 8
	for y := -r; y < r+n; y++ {
		if y%rowsPerContextCheck == 0 && ctx.Err() != nil {
			return
		}
		s.addRow(current[(y+r)*l.Pitch:][:words], y+r)
		isWanted := y >= r
		if !isWanted && !s.slides {
			continue // Only a sliding formula needs the counts of the rows above.
		}
		s.taps = s.taps[:0]
		for _, t := range s.terms {
			s.taps = append(s.taps, tap{s.offsetOf(t.plus, y) + l.Margin*64, s.offsetOf(t.minus, y) + l.Margin*64})
		}
		s.ops.addTaps(counts, base, s.buffer, s.taps)
		if isWanted {
			start := y*l.Pitch + l.Margin
			s.applyRule(next[start:][:l.Words], current[start:][:l.Words], counts)
		}
	}
}

func zeroed[T any](buffer []T, n int) []T {
	buffer = slices.Grow(buffer[:0], n)[:n]
	clear(buffer)
	return buffer
}

// addRow enters the running totals of row y in each ring.
func (s *sums[T]) addRow(row []uint64, y int) {
	ring := func(t total) []T { return s.buffer[s.offsetOf(t, y):][:len(row)*64] }
	s.ops.accumulate(ring(total{ring: alongRow}), row)

	// In any other direction, a total is the one before it plus the cell itself.
	cell := line(alongRow, 0, 0, 1)
	s.taps = append(s.taps[:0], tap{s.offsetOf(cell.plus, y), s.offsetOf(cell.minus, y)})
	for _, d := range s.rings[1:] {
		dx, dy := d.step()
		s.ops.addTaps(ring(total{ring: d}), ring(total{d, -dx, -dy}), s.buffer, s.taps)
	}
}

// applyRule sets next to the cells that are born or survive. The count of a live cell
// includes that cell s.self times.
func (s *sums[T]) applyRule(next, current []uint64, counts []T) {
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
		from := base[:len(out)]
		plus := buffer[t.plus:][:len(out)]
		minus := buffer[t.minus:][:len(out)]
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
			// The difference is negative, and so has its top bit set, if n is out of range.
			outside = outside>>1 | (uint64(span)-uint64(n-least))&(1<<63)
		}
		marks[j] |= (alive[j] ^ flip) &^ outside
	}
}
