package tiles

import (
	"math"
	"math/bits"

	"life/engine/cells"
	"life/engine/internal/kernel"
)

// A tally sums up one buffer of a chunk.
type tally struct {
	changed  uint64 // entries, since the rest was brought up to date
	occupied uint64 // entries that have cells
	cells.Summary
}

// Summary sums up the pattern. It reads only the tiles that have changed since
// it last summed up their buffer.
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
			s.Population, s.Hash = s.Population+t.Population, s.Hash+t.Hash
			left, right = min(left, t.Bounds.Min.X), max(right, t.Bounds.Max.X)
			top, bottom = min(top, t.Bounds.Min.Y), max(bottom, t.Bounds.Max.Y)
		}
	}
	if s.Population > 0 {
		s.Bounds = cells.Rect{Min: cells.Point{X: left, Y: top}, Max: cells.Point{X: right, Y: bottom}}
	}
	return s
}

// update measures the tiles of c that have changed, and adds up all that have cells.
func (p *Plane) update(c *chunk, t *tally) {
	measures := p.measures[p.current/kernel.TileWords:]
	if changed := t.changed & c.held; changed != 0 {
		kernel.MeasureTiles(measures, p.words.Items[p.current:], p.bufferWords/kernel.TileWords, &c.Directory, changed)
	}
	var (
		population     uint32
		occupied, hash uint64
		rows, columns  [pitch]uint32 // that have cells, for each row and column of entries
	)
	for entry := range entries((t.occupied | t.changed) & c.held) {
		m := &measures[c.Directory[entry]/kernel.TileWords]
		isOccupied := uint64(-m.Population >> 31)
		population, hash = population+m.Population, hash+uint64(m.Hash)*hashFactors[entry]&-isOccupied
		occupied |= isOccupied << (entry & 63)
		rows[uint(entry)/pitch%pitch] |= m.Rows
		columns[uint(entry)%pitch] |= m.Columns
	}
	t.changed, t.occupied = 0, occupied
	if occupied == 0 {
		return
	}
	used := occupied | occupied>>32
	used |= used >> 16
	used = (used | used>>8) & 0xff // the columns of entries
	west, east := bits.TrailingZeros64(used), bits.Len64(used)-1
	first, last := bits.TrailingZeros64(occupied), bits.Len64(occupied)-1
	t.Population, t.Hash = int64(population), kernel.Mix(hash, uint64(c.at.X<<32+c.at.Y))
	t.Bounds = cells.Rect{
		Min: cells.Point{X: c.left(west) + int64(bits.TrailingZeros32(columns[west])), Y: c.top(first) + int64(bits.TrailingZeros32(rows[first/pitch]))},
		Max: cells.Point{X: c.left(east) + int64(bits.Len32(columns[east])), Y: c.top(last) + int64(bits.Len32(rows[last/pitch]))},
	}
}

// hashFactors make a tile's hash depend on its entry.
var hashFactors = func() (factors [pitch * pitch]uint64) {
	for entry := range factors {
		factors[entry] = kernel.Mix(uint64(entry), 0) | 1
	}
	return factors
}()
