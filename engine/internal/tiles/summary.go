package tiles

import (
	"cmp"
	"math"
	"math/bits"

	"life/engine/cells"
	"life/engine/internal/kernel"
)

// A tally sums up one buffer of a chunk.
type tally struct {
	changed  uint64 // entries, since the rest was brought up to date
	occupied uint64 // entries that have cells

	population  int64
	hash        uint64
	left, right int64 // the columns of its cells
	top, bottom int64 // the first rows of its highest and lowest tiles that have any
}

// Summary sums up the pattern. It reads only the tiles that have changed since
// it last summed up their buffer, and those along the top and the bottom.
func (p *Plane) Summary() (s cells.Summary) {
	if missing := len(p.words.Items)/kernel.TileWords - len(p.measures); missing > 0 {
		p.measures = append(p.measures, make([]kernel.Measure, missing)...)
	}
	buffer := p.bufferAt(p.current)
	var (
		left, top     int64 = math.MaxInt64, math.MaxInt64
		right, bottom int64 = math.MinInt64, math.MinInt64
	)
	for _, c := range p.list {
		t := &c.tallies[buffer]
		if t.changed != 0 {
			p.update(c, t)
		}
		if t.occupied != 0 {
			s.Population, s.Hash = s.Population+t.population, s.Hash+t.hash
			left, right = min(left, t.left), max(right, t.right)
			top, bottom = min(top, t.top), max(bottom, t.bottom)
		}
	}
	if s.Population == 0 {
		return s
	}
	var topRows, bottomRows uint32
	for _, c := range p.list {
		t := &c.tallies[buffer]
		if t.occupied != 0 && t.top == top {
			topRows |= p.occupiedRows(c, t, top)
		}
		if t.occupied != 0 && t.bottom == bottom && bottom != top {
			bottomRows |= p.occupiedRows(c, t, bottom)
		}
	}
	s.Bounds.Min = cells.Point{X: left, Y: top + int64(bits.TrailingZeros32(topRows))}
	s.Bounds.Max = cells.Point{X: right, Y: bottom + int64(bits.Len32(cmp.Or(bottomRows, topRows)))}
	return s
}

// update measures the tiles of c that have changed, and adds up all that have cells.
func (p *Plane) update(c *chunk, t *tally) {
	measures := p.measures[p.current/kernel.TileWords:]
	occupied := t.occupied &^ t.changed
	for entry := range entries(t.changed) {
		m := kernel.MeasureTile(p.buffer(c, entry), c.left(entry), c.top(entry))
		measures[c.directory[entry]/kernel.TileWords] = m
		occupied |= uint64(-m.Population>>31) << (entry & 63) // 1 unless it is empty
	}
	var (
		population uint32
		hash       uint64
		columns    [pitch]uint32 // that have cells, for each column of entries
	)
	for entry := range entries(occupied) {
		m := &measures[c.directory[entry]/kernel.TileWords]
		population, hash = population+m.Population, hash+m.Hash
		columns[uint(entry)%pitch] |= m.Columns
	}
	t.changed, t.occupied, t.population, t.hash = 0, occupied, int64(population), hash
	if occupied != 0 {
		used := occupied | occupied>>32
		used |= used >> 16
		used = (used | used>>8) & 0xff // the columns of entries
		first, last := bits.TrailingZeros64(used), bits.Len64(used)-1
		t.left = c.left(first) + int64(bits.TrailingZeros32(columns[first]))
		t.right = c.left(last) + int64(bits.Len32(columns[last]))
		t.top, t.bottom = c.top(bits.TrailingZeros64(occupied)), c.top(bits.Len64(occupied)-1)
	}
}

// occupiedRows returns a bit for each row that has a cell, in the tiles of c whose top is given.
func (p *Plane) occupiedRows(c *chunk, t *tally, top int64) (rows uint32) {
	for entry := range entries(t.occupied & rowEntries(int(uint64(top-c.top(0))/tileSide))) {
		rows |= kernel.OccupiedRows(p.buffer(c, entry))
	}
	return rows
}
