package tiles

import (
	"iter"
	"math/bits"
	"slices"
	"sync"

	"life/engine/cells"
	"life/engine/internal/kernel"
)

// Cells returns the pattern. With two states it only copies the tiles, and leaves
// cutting them into rows of words until the set is read.
func (p *Plane) Cells() (cells.Set, error) {
	summary := p.Summary()
	s := p.snapshot()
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
	words  []uint64 // the planes of each tile in turn
}

// A placedTile says where a tile of a snapshot lies on the plane.
type placedTile struct {
	corner        cells.Point
	rows, columns uint32 // a bit for each row and column that has a cell
}

// snapshot copies the tiles that have cells. It finds them by the tallies, so
// [Plane.Summary] must have been called since the last step.
func (p *Plane) snapshot() *snapshot {
	buffer := p.bufferNumber(p.current)
	count := 0
	for _, c := range p.chunkList {
		count += bits.OnesCount64(c.tallies[buffer].occupied)
	}
	s := &snapshot{
		planes: p.bufferWords / kernel.TileWords,
		tiles:  make([]placedTile, 0, count),
		words:  make([]uint64, 0, count*p.bufferWords),
	}
	for rest := p.sortedChunks(); len(rest) > 0; {
		n := 1
		for n < len(rest) && rest[n].at.Y == rest[0].at.Y {
			n++
		}
		p.copyChunkRow(s, rest[:n], buffer)
		rest = rest[n:]
	}
	return s
}

// copyChunkRow adds the tiles of one row of chunks to a snapshot. To keep them in
// reading order, it goes across all the chunks once for each row of tiles.
func (p *Plane) copyChunkRow(s *snapshot, chunks []*chunk, buffer int) {
	var remaining uint64
	for _, c := range chunks {
		remaining |= c.tallies[buffer].occupied
	}
	tiles, words := s.tiles, s.words // Appending to locals avoids write barriers.
	for remaining != 0 {
		row := rowEntries(bits.TrailingZeros64(remaining) / directorySide)
		remaining &^= row
		for _, c := range chunks {
			for entry := range entries(c.tallies[buffer].occupied & row) {
				m := &p.measures[(uint(c.Directory[entry])+uint(p.current))/kernel.TileWords]
				corner := cells.Point{X: c.left(entry), Y: c.top(entry)}
				tiles = append(tiles, placedTile{corner: corner, rows: m.Rows, columns: m.Columns})
				words = append(words, p.currentBuffer(c, entry)...)
			}
		}
	}
	s.tiles, s.words = tiles, words
}

// A strip is one row of tiles, cut again into columns that are 64 cells wide, as
// the words of a [cells.Set] are. Columns with no cells may be left out.
type strip struct {
	top      int64
	rows     uint32          // a bit for each row that has cells
	lefts    []int64         // the x at which each column starts
	canvases []kernel.Canvas // the planes of each column in turn
	words    []cells.Word    // the buffer that batch returns
}

// reset empties the strip, and makes room for a row of tiles. Growing bit by bit
// would leave several times as much memory to the garbage collector.
func (s *strip) reset(row []placedTile, planes int) {
	width := row[len(row)-1].corner.X + tileSide - row[0].corner.X
	columns := int(min(width/64+2, 2*int64(len(row))))
	s.top = row[0].corner.Y
	s.rows = 0
	s.lefts = slices.Grow(s.lefts[:0], columns)
	s.canvases = slices.Grow(s.canvases[:0], columns*planes)
}

var stripPool = sync.Pool{New: func() any { return new(strip) }}

// strips yields the strips from top to bottom. Each is valid only until the next.
func (s *snapshot) strips() iter.Seq[*strip] {
	return func(yield func(*strip) bool) {
		strip := stripPool.Get().(*strip)
		defer stripPool.Put(strip)
		for first := 0; first < len(s.tiles); {
			end := first + 1
			for end < len(s.tiles) && s.tiles[end].corner.Y == s.tiles[first].corner.Y {
				end++
			}
			strip.reset(s.tiles[first:end], s.planes)
			for i := first; i < end; i++ {
				strip.add(&s.tiles[i], s.words[i*s.planes*kernel.TileWords:], s.planes)
			}
			if !yield(strip) {
				return
			}
			first = end
		}
	}
}

// add puts a tile to the right of the others.
func (s *strip) add(t *placedTile, words []uint64, planes int) {
	s.rows |= t.rows
	first := t.corner.X + int64(bits.TrailingZeros32(t.columns))
	end := t.corner.X + int64(bits.Len32(t.columns))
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

// batches yields the words of a snapshot with one plane, a strip at a time. A very
// wide strip goes a row at a time, since its words would take twice the room of its canvases.
func (s *snapshot) batches(yield func([]cells.Word) bool) {
	const wide = 1 << 12 // columns
	for strip := range s.strips() {
		if len(strip.lefts) < wide {
			if !yield(strip.batch(strip.rows)) {
				return
			}
			continue
		}
		for y := range entries(uint64(strip.rows)) {
			if !yield(strip.batch(1 << y)) {
				return
			}
		}
	}
}

// batch returns the words of some rows that have cells, in reading order. The strip must have one plane.
func (s *strip) batch(rows uint32) []cells.Word {
	s.words = slices.Grow(s.words[:0], len(s.lefts)*bits.OnesCount32(rows))
	words := s.words[:cap(s.words)]
	canvases := s.canvases[:len(s.lefts)]
	n := 0
	for y := range entries(uint64(rows)) {
		top := s.top + int64(y)
		row := kernel.CanvasRow(y) % uint(len(kernel.Canvas{})) // The remainder saves a bounds check.
		for i, left := range s.lefts {
			word := canvases[i][row]
			words[n] = cells.Word{Start: cells.Point{X: left, Y: top}, Cells: word}
			// This adds 1 unless the word is empty. A branch would often be mispredicted.
			n += int((word | -word) >> 63)
		}
	}
	return words[:n]
}

// addStatesTo adds the cells of a strip with several planes to b.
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
