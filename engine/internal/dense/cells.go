package dense

import (
	"math/bits"
	"slices"

	"life/engine/cells"
	"life/engine/rule"
)

// Cells returns the grid's contents.
func (g *Grid) Cells() (cells.Set, error) {
	const mostCopied = 1 << 15 // words, since the copy outlives the rows made from it
	if len(g.current.words) == 1 && g.rows*g.layout.Words <= mostCopied && g.window.Min.X&63 == 0 {
		return g.copied(), nil
	}
	var b cells.Builder
	b.Reserve(g.rows, min(g.rows*g.layout.Words, rule.MaxGridSide))
	g.AddTo(&b)
	return b.Set(), nil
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

// copied returns the cells of one plane without sorting out the empty words.
func (g *Grid) copied() cells.Set {
	width, mask, corner := g.layout.Words, g.lastWordMask(), g.window.Min
	words, columns := make([]uint64, g.rows*width), make([]uint64, width)
	population, top, bottom := 0, g.rows, 0
	for y := range g.rows {
		row, before := words[y*width:][:width], population
		copy(row, g.cellsOf(g.current, 0, y))
		row[width-1] &= mask
		for x, word := range row {
			population, columns[x] = population+bits.OnesCount64(word), columns[x]|word
		}
		if population > before {
			top, bottom = min(top, y), y+1
		}
	}
	left, right := 64*width, 0
	for x, word := range columns {
		if word != 0 {
			left, right = min(left, 64*x+bits.TrailingZeros64(word)), 64*x+bits.Len64(word)
		}
	}
	box := cells.Box(int64(left), int64(top), int64(right-left), int64(bottom-top)).Add(corner)
	return cells.OfWords(box, int64(population), func(yield func([]cells.Word) bool) {
		const batchWords = 64
		batch, n, y := make([]cells.Word, batchWords+width), 0, corner.Y
		for row := range slices.Chunk(words, width) {
			for x, word := range row {
				batch[n] = cells.Word{Start: cells.Point{X: corner.X + int64(x)<<6, Y: y}, Cells: word}
				n += int((word | -word) >> 63) // 1 unless it is empty, with no branch
			}
			if n >= batchWords {
				if !yield(batch[:n]) {
					return
				}
				n = 0
			}
			y++
		}
		yield(batch[:n])
	})
}
