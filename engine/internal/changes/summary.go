package changes

import (
	"hash/maphash"
	"math/bits"

	"life/engine/cells"
)

// A tally sums up the cells that a tile owns.
type tally struct {
	cells.Summary
	fresh bool // whether it is up to date
}

var seed = maphash.MakeSeed()

// hash depends on the tile's cells and on its place.
func (t *tile) hash() uint64 {
	return maphash.Bytes(seed, t.Cells[:]) * (maphash.Comparable(seed, t.at) | 1)
}

func (t *tile) summary() cells.Summary {
	if t.tally.fresh {
		return t.tally.Summary
	}
	t.tally = tally{fresh: true}
	var rows, columns uint32 // a bit for each that has cells
	for i, word := range t.Occupied() {
		word &= t.own[i]
		t.tally.Population += int64(bits.OnesCount64(word))
		upper, lower := uint32(word), uint32(word>>pitch)
		rows |= min(upper, 1) << (2 * i)
		rows |= min(lower, 1) << (2*i + 1)
		columns |= upper | lower
	}
	if rows != 0 {
		t.tally.Hash = t.hash()
		t.tally.Bounds = cells.Rect{
			Min: cells.Point{X: int64(bits.TrailingZeros32(columns)), Y: int64(bits.TrailingZeros32(rows))},
			Max: cells.Point{X: int64(bits.Len32(columns)), Y: int64(bits.Len32(rows))},
		}.Add(t.corner())
	}
	return t.tally.Summary
}

// Summary sums up the pattern. It reads only the tiles that have changed.
func (p *Pattern) Summary() (s cells.Summary) {
	for _, t := range p.list {
		part := t.summary()
		s.Bounds = s.Bounds.Union(part.Bounds)
		s.Population += part.Population
		s.Hash += part.Hash
	}
	return s
}
