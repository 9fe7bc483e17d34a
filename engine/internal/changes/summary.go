package changes

import (
	"hash/maphash"
	"math/bits"

	"life/engine/cells"
)

// A tally sums up the cells that a tile owns.
type tally struct {
	cells.Summary
	fresh bool // no cell has changed since
}

var seed = maphash.MakeSeed()

func (t *tile) hash() uint64 {
	return maphash.Bytes(seed, t.Cells[:]) * (maphash.Comparable(seed, t.at) | 1)
}

func (t *tile) summary() cells.Summary {
	if t.tally.fresh {
		return t.tally.Summary
	}
	t.tally = tally{fresh: true}
	var rows, columns uint32
	for i, word := range t.Occupied() {
		word &= t.own[i]
		t.tally.Population += int64(bits.OnesCount64(word))
		rows |= (min(uint32(word), 1) | min(uint32(word>>pitch), 1)<<1) << (2 * i)
		columns |= uint32(word | word>>pitch)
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
		s.Bounds, s.Population, s.Hash = s.Bounds.Union(part.Bounds), s.Population+part.Population, s.Hash+part.Hash
	}
	return s
}
