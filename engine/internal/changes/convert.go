package changes

import (
	"encoding/binary"
	"slices"

	"life/engine/cells"
	"life/engine/internal/lookup"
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

// set returns the pattern. It goes through the tiles a strip at a time, where a strip is
// the tiles of one row that have cells.
func (p *Pattern) set() cells.Set {
	var b cells.Builder
	slices.SortFunc(p.list, inReadingOrder)
	var strip []*tile
	span := cells.Span{Planes: make([][]uint64, p.kernel.Planes())}
	for i, t := range p.list {
		if t.pack(len(span.Planes)) {
			strip = append(strip, t)
		}
		endsRow := i+1 == len(p.list) || p.list[i+1].at.Y != t.at.Y
		if endsRow && len(strip) > 0 {
			for y := 1; y <= side; y++ {
				addRow(&b, span, strip, y)
			}
			strip = strip[:0]
		}
	}
	return b.Set()
}

// pack brings the tile's packed cells up to date, and reports whether there are any.
func (t *tile) pack(planes int) bool {
	if t.isPacked {
		return len(t.packed) > 0
	}
	t.isPacked = true
	t.packed = t.packed[:0]
	if t.summary().Population == 0 {
		return false
	}
	t.packed = slices.Grow(t.packed, len(t.own)*planes)[:len(t.own)*planes]
	clear(t.packed)
	for cell := 0; cell < len(t.Cells); cell += 8 {
		if states := binary.LittleEndian.Uint64(t.Cells[cell:]); states != 0 {
			lookup.Pack(t.packed[cell/64*planes:][:planes], uint(cell), states)
		}
	}
	// The ring of copies at the edge belongs to other tiles.
	for i := range t.packed {
		t.packed[i] &= t.own[uint32(i)/uint32(planes)]
	}
	return true
}

// addRow adds row y of the patches of a strip of tiles, using span's planes as a buffer.
func addRow(b *cells.Builder, span cells.Span, strip []*tile, y int) {
	// Tiles share a span unless they are so far apart that it would be mostly empty.
	const furthestApart = 4
	for len(strip) > 0 {
		n := 1
		for n < len(strip) && strip[n].at.X-strip[n-1].at.X <= furthestApart {
			n++
		}
		addSpan(b, span, strip[:n], y)
		strip = strip[n:]
	}
}

// addSpan adds row y of the patches of some tiles as one span.
func addSpan(b *cells.Builder, span cells.Span, tiles []*tile, y int) {
	first := tiles[0].corner()
	last := tiles[len(tiles)-1].corner()
	span.Start = cells.Point{X: first.X &^ 63, Y: first.Y + int64(y)}
	// The last tile starts in one word, and may reach into the next.
	length := int(last.X-span.Start.X)/64 + 2

	var occupied uint64
	for plane, words := range span.Planes {
		words = slices.Grow(words[:0], length)[:length]
		clear(words)
		for _, t := range tiles {
			twoRows := t.packed[y/2*len(span.Planes)+plane]
			row := uint64(uint32(twoRows >> (y % 2 * pitch)))
			x := t.corner().X - span.Start.X
			words[x>>6] |= row << (x & 63)
			words[x>>6+1] |= row >> (64 - x&63)
			occupied |= row
		}
		span.Planes[plane] = words
	}
	if occupied != 0 {
		b.AddSpan(span)
	}
}
