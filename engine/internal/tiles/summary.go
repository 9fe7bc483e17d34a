package tiles

import (
	"math"
	"math/bits"

	"life/engine/cells"
	"life/engine/internal/kernel"
)

// A tally sums up one buffer of a chunk.
type tally struct {
	changed  uint64 // the entries that have changed since the other fields were computed
	occupied uint64 // the entries that have cells
	cells.Summary
}

// Summary sums up the pattern. It reads only the tiles that have changed since
// it last summed up their buffer.
func (p *Plane) Summary() (s cells.Summary) {
	if missing := len(p.words.Items)/kernel.TileWords - len(p.measures); missing > 0 {
		p.measures = append(p.measures, make([]kernel.Measure, missing)...)
	}
	buffer := p.bufferNumber(p.current)
	var (
		left, top     int64 = math.MaxInt64, math.MaxInt64
		right, bottom int64 = math.MinInt64, math.MinInt64
	)
	for _, c := range p.chunkList {
		t := &c.tallies[buffer]
		if t.changed != 0 {
			p.updateTally(c, t)
		}
		if t.occupied != 0 {
			s.Population += t.Population
			s.Hash += t.Hash
			left, top = min(left, t.Bounds.Min.X), min(top, t.Bounds.Min.Y)
			right, bottom = max(right, t.Bounds.Max.X), max(bottom, t.Bounds.Max.Y)
		}
	}
	if s.Population > 0 {
		s.Bounds = cells.Rect{Min: cells.Point{X: left, Y: top}, Max: cells.Point{X: right, Y: bottom}}
	}
	return s
}

// updateTally measures the tiles of c that have changed, and adds up all that have cells.
func (p *Plane) updateTally(c *chunk, t *tally) {
	measures := p.measures[p.current/kernel.TileWords:]
	if changed := t.changed & c.allocated; changed != 0 {
		kernel.MeasureTiles(measures, p.words.Items[p.current:], p.bufferWords/kernel.TileWords, &c.Directory, changed)
	}
	var (
		population     uint32
		occupied, hash uint64
		// For each row or column of tiles, these have a bit for each row or column with a cell.
		rows, columns [directorySide]uint32
	)
	for entry := range entries((t.occupied | t.changed) & c.allocated) {
		m := &measures[c.Directory[entry]/kernel.TileWords]
		// This is 1 or 0. A branch on it would often be mispredicted.
		isOccupied := uint64(-m.Population >> 31)
		population += m.Population
		hash += (uint64(m.Hash) * hashFactors[entry]) & -isOccupied
		occupied |= isOccupied << (entry & 63)
		rows[uint(entry)/directorySide%directorySide] |= m.Rows
		columns[uint(entry)%directorySide] |= m.Columns
	}
	t.changed = 0
	t.occupied = occupied
	if occupied == 0 {
		return
	}
	t.Population = int64(population)
	t.Hash = kernel.Mix(hash, uint64(c.at.X<<32+c.at.Y))

	// The tiles at the four extremes give the bounds.
	tileColumns := occupiedColumns(occupied)
	west, east := bits.TrailingZeros64(tileColumns), bits.Len64(tileColumns)-1
	first, last := bits.TrailingZeros64(occupied), bits.Len64(occupied)-1
	t.Bounds.Min.X = c.left(west) + int64(bits.TrailingZeros32(columns[west]))
	t.Bounds.Max.X = c.left(east) + int64(bits.Len32(columns[east]))
	t.Bounds.Min.Y = c.top(first) + int64(bits.TrailingZeros32(rows[first/directorySide]))
	t.Bounds.Max.Y = c.top(last) + int64(bits.Len32(rows[last/directorySide]))
}

// occupiedColumns returns a bit for each column of a directory that has an entry in set.
func occupiedColumns(set uint64) uint64 {
	set |= set >> 32
	set |= set >> 16
	set |= set >> 8
	return set & 0xff
}

// hashFactors make a tile's hash depend on its entry.
var hashFactors = func() (factors [entryCount]uint64) {
	for entry := range factors {
		factors[entry] = kernel.Mix(uint64(entry), 0) | 1
	}
	return factors
}()
