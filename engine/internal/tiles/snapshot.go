package tiles

import (
	"iter"
	"math/bits"
	"slices"
	"sync"

	"life/engine/cells"
	"life/engine/internal/kernel"
)

// Cells returns the pattern. With two states that only copies the tiles, and they
// are cut into words as those are read.
func (p *Plane) Cells() (cells.Set, error) {
	summary, s := p.Summary(), p.snapshot()
	if s.planes == 1 {
		return cells.OfWords(summary.Bounds, summary.Population, s.batches), nil
	}
	var b cells.Builder
	for strip := range s.strips() {
		strip.addStatesTo(&b, s.planes)
	}
	return b.Set(), nil
}

// A snapshot is a copy of the tiles that have cells, in reading order.
type snapshot struct {
	planes int
	tiles  []placedTile
	words  []uint64
}

type placedTile struct {
	corner        cells.Point
	rows, columns uint32 // as in its measure
}

// snapshot needs the tallies to be up to date.
func (p *Plane) snapshot() *snapshot {
	buffer, count := p.bufferAt(p.current), 0
	for _, c := range p.list {
		count += bits.OnesCount64(c.tallies[buffer].occupied)
	}
	tiles, words := make([]placedTile, 0, count), make([]uint64, 0, count*p.bufferWords)
	for rest := p.inOrder(); len(rest) > 0; {
		n, occupied := 0, uint64(0)
		for ; n < len(rest) && rest[n].at.Y == rest[0].at.Y; n++ {
			occupied |= rest[n].tallies[buffer].occupied
		}
		for occupied != 0 {
			row := rowEntries(bits.TrailingZeros64(occupied) / pitch)
			occupied &^= row
			for _, c := range rest[:n] {
				for entry := range entries(c.tallies[buffer].occupied & row) {
					m := &p.measures[(uint(c.Directory[entry])+uint(p.current))/kernel.TileWords]
					tiles = append(tiles, placedTile{cells.Point{X: c.left(entry), Y: c.top(entry)}, m.Rows, m.Columns})
					words = append(words, p.buffer(c, entry)...)
				}
			}
		}
		rest = rest[n:]
	}
	return &snapshot{p.bufferWords / kernel.TileWords, tiles, words}
}

// A strip is a row of tiles, cut anew into columns a word wide.
type strip struct {
	top      int64
	rows     uint32          // a bit for each that has cells
	lefts    []int64         // of the columns
	canvases []kernel.Canvas // for each column, its planes
	words    []cells.Word    // scratch
}

var spareStrips = sync.Pool{New: func() any { return new(strip) }}

// strips yields each, valid until the next.
func (s *snapshot) strips() iter.Seq[*strip] {
	return func(yield func(*strip) bool) {
		strip := spareStrips.Get().(*strip)
		defer spareStrips.Put(strip)
		for i := 0; i < len(s.tiles); {
			strip.top, strip.rows, strip.lefts, strip.canvases = s.tiles[i].corner.Y, 0, strip.lefts[:0], strip.canvases[:0]
			for ; i < len(s.tiles) && s.tiles[i].corner.Y == strip.top; i++ {
				strip.add(&s.tiles[i], s.words[i*s.planes*kernel.TileWords:], s.planes)
			}
			if !yield(strip) {
				return
			}
		}
	}
}

// add puts a tile to the right of the others.
func (s *strip) add(t *placedTile, words []uint64, planes int) {
	s.rows |= t.rows
	first, end := t.corner.X+int64(bits.TrailingZeros32(t.columns)), t.corner.X+int64(bits.Len32(t.columns))
	for left := first &^ 63; left < end; left += 64 {
		if n := len(s.lefts); n == 0 || s.lefts[n-1] != left {
			s.lefts = append(s.lefts, left)
			for range planes {
				s.canvases = append(s.canvases, kernel.Canvas{})
			}
		}
		for p := range planes {
			s.canvases[len(s.canvases)-planes+p].Paint(words[p*kernel.TileWords:], int(t.corner.X-left))
		}
	}
}

func (s *snapshot) batches(yield func([]cells.Word) bool) {
	for strip := range s.strips() {
		if !yield(strip.batch()) {
			return
		}
	}
}

// batch returns the words of a strip of one plane.
func (s *strip) batch() []cells.Word {
	s.words = slices.Grow(s.words[:0], len(s.lefts)*tileSide)
	words, canvases, n := s.words[:cap(s.words)], s.canvases[:len(s.lefts)], 0
	for y := range entries(uint64(s.rows)) {
		top, row := s.top+int64(y), kernel.CanvasRow(y)%uint(len(kernel.Canvas{}))
		for i, left := range s.lefts {
			word := canvases[i][row]
			words[n] = cells.Word{Start: cells.Point{X: left, Y: top}, Cells: word}
			n += int((word | -word) >> 63) // 1 unless it is empty, with no branch
		}
	}
	return words[:n]
}

func (s *strip) addStatesTo(b *cells.Builder, planes int) {
	span := cells.Span{Planes: make([][]uint64, planes)}
	for y := range entries(uint64(s.rows)) {
		for i, left := range s.lefts {
			span.Start = cells.Point{X: left, Y: s.top + int64(y)}
			for p := range span.Planes {
				span.Planes[p] = s.canvases[i*planes+p][kernel.CanvasRow(y):][:1]
			}
			b.AddSpan(span)
		}
	}
}
