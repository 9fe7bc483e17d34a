package dense

import (
	"iter"
	"math/bits"
	"slices"

	"life/engine/cells"
)

// Cells returns the grid's contents.
func (g *Grid) Cells() (cells.Set, error) {
	if g.suitsCopying() {
		return g.copied(), nil
	}
	var b cells.Builder
	if all := g.rows * g.layout.Words; all <= largeGridWords {
		b.Reserve(g.rows, all)
	} else {
		// Growing so large a set by copying would take several times its memory.
		stretches, words := g.sizeAsRows()
		if !g.hasRoomForRows(stretches, words) {
			return cells.Set{}, g.limit.Exceeded()
		}
		b.Reserve(stretches, words)
	}
	g.AddTo(&b)
	return b.Set(), nil
}

// largeGridWords is the size above which a grid's contents are measured before they are read.
const largeGridWords = 1 << 20

// hasRoomForRows reports whether the cap holds the grid and two sets of a size. One is
// about to be made, and the caller still has the one before it.
func (g *Grid) hasRoomForRows(stretches, words int) bool {
	const stretchBytes = 24
	set := int64(stretches)*stretchBytes + g.words.Size(words*len(g.current.words))
	return g.limit.Allows(g.words.Size(len(g.words.Items)) + 2*set)
}

// sizeAsRows counts the stretches and the words that the grid's contents have as a set.
func (g *Grid) sizeAsRows() (stretches, words int) {
	row := cells.Span{Planes: make([][]uint64, len(g.current.words))}
	for y := range g.rows {
		for p := range row.Planes {
			row.Planes[p] = g.cellsOf(g.current, p, y)
		}
		inStretch := false
		for i := range row.Len() {
			hasCells := row.Occupied(i) != 0
			if hasCells {
				words++
			}
			if hasCells && !inStretch {
				stretches++
			}
			inStretch = hasCells
		}
	}
	// If the window does not start at a word, each stretch may lie across one word more.
	return stretches, words + stretches
}

// AddTo adds the grid's contents to b.
func (g *Grid) AddTo(b *cells.Builder) {
	span := cells.Span{Planes: make([][]uint64, len(g.current.words))}
	for y := range g.rows {
		span.Start = g.window.Min.Add(cells.Point{Y: int64(y)})
		for p, row := range span.Planes {
			row = append(row[:0], g.cellsOf(g.current, p, y)...)
			row[len(row)-1] &= g.lastWordMask()
			span.Planes[p] = row
		}
		b.AddSpan(span)
	}
}

// suitsCopying reports whether [Grid.copied] can give the cells. That is quicker than
// building rows, but the copy stays in memory even once rows have been made from it, so
// it is only for small grids.
func (g *Grid) suitsCopying() bool {
	const mostWords = 1 << 15
	hasTwoStates := len(g.current.words) == 1
	startsAtAWord := g.window.Min.X%64 == 0
	return hasTwoStates && startsAtAWord && g.rows*g.layout.Words <= mostWords
}

// copied returns the cells as a plain copy of the grid's words, empty ones included.
func (g *Grid) copied() cells.Set {
	width := g.layout.Words
	words := make([]uint64, g.rows*width)
	columns := make([]uint64, width) // the union of all the rows
	population := 0
	top, bottom := g.rows, 0
	for y := range g.rows {
		row := words[y*width:][:width]
		copy(row, g.cellsOf(g.current, 0, y))
		row[width-1] &= g.lastWordMask()
		inRow := 0
		for x, word := range row {
			inRow += bits.OnesCount64(word)
			columns[x] |= word
		}
		if inRow > 0 {
			population += inRow
			top = min(top, y)
			bottom = y + 1
		}
	}

	left, right := 64*width, 0
	for x, word := range columns {
		if word != 0 {
			left = min(left, 64*x+bits.TrailingZeros64(word))
			right = 64*x + bits.Len64(word)
		}
	}
	corner := g.window.Min
	box := cells.Box(int64(left), int64(top), int64(right-left), int64(bottom-top)).Add(corner)
	return cells.OfWords(box, int64(population), batchesOf(words, width, corner))
}

// batchesOf yields the words that are not empty, from rows of the given width whose
// first cell lies at corner.
func batchesOf(words []uint64, width int, corner cells.Point) iter.Seq[[]cells.Word] {
	return func(yield func([]cells.Word) bool) {
		const batchWords = 64
		batch := make([]cells.Word, batchWords+width)
		filled := 0
		y := corner.Y
		for row := range slices.Chunk(words, width) {
			for x, word := range row {
				batch[filled] = cells.Word{Start: cells.Point{X: corner.X + 64*int64(x), Y: y}, Cells: word}
				// This adds 1 unless the word is empty. A branch could not be predicted.
				filled += int((word | -word) >> 63)
			}
			if filled >= batchWords {
				if !yield(batch[:filled]) {
					return
				}
				filled = 0
			}
			y++
		}
		yield(batch[:filled])
	}
}
