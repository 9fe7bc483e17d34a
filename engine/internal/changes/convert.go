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

func (p *Pattern) set() cells.Set {
	var b cells.Builder
	slices.SortFunc(p.list, inReadingOrder)
	var strip []*tile
	span := cells.Span{Planes: make([][]uint64, p.kernel.Planes())}
	for i, t := range p.list {
		if t.pack(len(span.Planes)) {
			strip = append(strip, t)
		}
		if len(strip) > 0 && (i+1 == len(p.list) || p.list[i+1].at.Y != t.at.Y) {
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
	t.isPacked, t.packed = true, t.packed[:0]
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
	for i := range t.packed {
		t.packed[i] &= t.own[uint32(i)/uint32(planes)]
	}
	return true
}

// addRow adds row y of the patches of a strip of tiles, using span's planes as a buffer.
func addRow(b *cells.Builder, span cells.Span, strip []*tile, y int) {
	for len(strip) > 0 {
		n := 1
		for n < len(strip) && strip[n].at.X-strip[n-1].at.X <= 4 {
			n++
		}
		first := strip[0].corner()
		span.Start = cells.Point{X: first.X &^ 63, Y: first.Y + int64(y)}
		length := int(strip[n-1].corner().X-span.Start.X)>>6 + 2
		var occupied uint64
		for plane, words := range span.Planes {
			words = slices.Grow(words[:0], length)[:length]
			clear(words)
			for _, t := range strip[:n] {
				piece, at := uint64(uint32(t.packed[y/2*len(span.Planes)+plane]>>(y%2*pitch))), t.corner().X-span.Start.X
				words[at>>6] |= piece << (at & 63)
				words[at>>6+1] |= piece >> (64 - at&63)
				occupied |= piece
			}
			span.Planes[plane] = words
		}
		if occupied != 0 {
			b.AddSpan(span)
		}
		strip = strip[n:]
	}
}
