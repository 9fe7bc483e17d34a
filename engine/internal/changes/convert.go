package changes

import (
	"encoding/binary"
	"maps"
	"slices"

	"life/engine/cells"
	"life/engine/internal/kernel"
)

func (s *store) load(set cells.Set) error {
	var t *tile
	for p, state := range set.All() {
		at, cell := locate(p)
		if t == nil || t.at != at {
			t = s.tileAt(at)
			if !s.fits() {
				return s.limit.Exceeded()
			}
		}
		s.put(t, cell, uint8(state))
	}
	s.share()
	return nil
}

func (p *Pattern) set() cells.Set {
	var b cells.Builder
	tiles := slices.SortedFunc(maps.Values(p.tiles), inReadingOrder)
	span := cells.Span{Planes: make([][]uint64, p.kernel.Planes())}
	var room cells.Leaf
	words := room[:len(span.Planes)]
	for i := range words {
		span.Planes[i] = words[i : i+1]
	}
	for len(tiles) > 0 {
		n := 1
		for n < len(tiles) && tiles[n].at.Y == tiles[0].at.Y {
			n++
		}
		for y := 1; y <= side; y++ {
			for _, t := range tiles[:n] {
				if t.packRow(words, y) {
					span.Start = t.corner().Add(cells.Point{Y: int64(y)})
					b.AddSpan(span)
				}
			}
		}
		tiles = tiles[n:]
	}
	return b.Set()
}

// packRow sets a word of each plane to the tile's own cells in a row of its patch,
// or reports false if the row is empty.
func (t *tile) packRow(planes []uint64, y int) bool {
	row := (*[pitch]uint8)(t.Cells[y*pitch:])
	if *row == [pitch]uint8{} {
		return false
	}
	clear(planes)
	for x := uint(0); x < pitch; x += 8 {
		kernel.Pack(planes, x, binary.LittleEndian.Uint64(row[x:]))
	}
	for p := range planes {
		planes[p] &= t.own[y/2] >> (y % 2 * pitch)
	}
	return true
}
