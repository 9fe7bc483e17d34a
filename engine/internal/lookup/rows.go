package lookup

import (
	"context"
	"encoding/binary"

	"life/engine/cells"
	"life/engine/internal/kernel"
)

// Rows implements [kernel.Stepper]. Unlike a bitwise kernel, it reads the margins of
// every plane, since a table can tell all the states of a neighbour apart.
func (s *Stepper) Rows(ctx context.Context, next, current [][]uint64, l kernel.Layout, n int, _ int64) {
	var room cells.Leaf
	planes := room[:len(current)]

	// Row y is unpacked once, into buffer y%3, and read for three rows of the result.
	unpackRow := func(y int) {
		row := s.rows[y%3][:0]
		for at := y * l.Pitch; at < (y+1)*l.Pitch; at++ {
			for p, plane := range current {
				planes[p] = plane[at]
			}
			for from := uint(0); from < 64; from += 8 {
				row = binary.LittleEndian.AppendUint64(row, unpack(planes, from))
			}
		}
		s.rows[y%3] = row
	}
	unpackRow(0)
	unpackRow(1)
	for y := 1; y <= n && ctx.Err() == nil; y++ {
		unpackRow(y + 1)
		for at := l.Margin; at < l.Margin+l.Words; at++ {
			s.stepWord(planes, 64*at, y)
			for p, plane := range next {
				plane[y*l.Pitch+at] = planes[p]
			}
		}
	}
}

// stepWord sets one word of each plane to the next states of the 64 cells that start
// at column left of the unpacked row y.
func (s *Stepper) stepWord(planes []uint64, left, y int) {
	above := s.rows[(y-1)%3]
	row := s.rows[y%3]
	below := s.rows[(y+1)%3]
	clear(planes)
	for from := 0; from < 64; from += 8 {
		var states uint64
		for i := range 8 {
			west := left + from + i - 1
			state := s.diagram.Next((*[3]uint8)(above[west:]), (*[3]uint8)(row[west:]), (*[3]uint8)(below[west:]))
			states |= uint64(state) << (8 * i)
		}
		Pack(planes, uint(from), states)
	}
}
