package format

import (
	"math"
	"math/bits"
	"slices"
	"sync"

	"life/engine/cells"
)

// A piece is up to 64 cells of a row, of which the first is alive.
type piece struct {
	start cursor
	cells uint64
}

// pieces are live cells in reading order, as RLE and plain rows are first decoded.
// A frame that is only counted needs no more than those.
type pieces []piece

// spillTo moves the pieces to a builder if there are too many to keep, as in a large
// or a dense frame. After that it moves them a few at a time.
func (p *pieces) spillTo(b *cells.Builder) {
	const mostKept = 1 << 14
	if len(*p) >= mostKept || len(*p) >= piecesAtOnce && b.Size() > 0 {
		p.storeIn(b)
	}
}

// room returns the free end of p, which is enough for a short text.
func (p *pieces) room() *[shortText]piece {
	if cap(*p)-len(*p) < shortText {
		*p = slices.Grow(*p, max(len(*p), shortText))
	}
	return (*[shortText]piece)((*p)[len(*p):cap(*p)])
}

// storeIn moves the pieces to a builder.
func (p *pieces) storeIn(b *cells.Builder) {
	if len(*p) > 0 {
		for batch := range p.batches {
			b.AddBatch(batch)
		}
		*p = (*p)[:0]
	}
}

// finish returns the pieces together with what the builder has, and empties both.
func (p *pieces) finish(b *cells.Builder) cells.Set {
	if len(*p) == 0 || b.Size() > 0 {
		p.storeIn(b)
		return b.SetReusing()
	}
	kept := slices.Clone(*p)
	*p = (*p)[:0]
	left, right, population := uint32(math.MaxUint32), uint32(0), 0
	for _, piece := range kept {
		population, left = population+bits.OnesCount64(piece.cells), min(left, uint32(piece.start))
		if uint32(piece.start)+64 > right {
			right = max(right, uint32(piece.start)+uint32(bits.Len64(piece.cells)))
		}
	}
	top, bottom := pointAt(kept[0].start).Y, pointAt(kept[len(kept)-1].start).Y
	bounds := cells.Rect{Min: cells.Point{X: int64(left), Y: top}, Max: cells.Point{X: int64(right), Y: bottom + 1}}
	return cells.OfWords(bounds, int64(population), kept.batches)
}

// piecesAtOnce make a batch. Each begins two words at most.
const piecesAtOnce = 256

type wordBatch [2*piecesAtOnce + 1]cells.Word

var wordBatches = sync.Pool{New: func() any { return new(wordBatch) }}

// batches joins the pieces into words.
func (p pieces) batches(yield func([]cells.Word) bool) {
	words := wordBatches.Get().(*wordBatch)
	defer wordBatches.Put(words)
	last, at, word := 0, p[0].start&^63, uint64(0)
	for some := range slices.Chunk(p, piecesAtOnce) {
		// The last word may go on in these.
		if last > 0 && !yield(words[:last]) {
			return
		}
		last, at, word = words.join(some, at, word)
	}
	yield(words[:last+1])
}

// join starts with the word that is open at a cursor. It returns the index of the
// one that it leaves open, and that word.
func (w *wordBatch) join(some pieces, at cursor, word uint64) (int, cursor, uint64) {
	last := 0
	w[0] = cells.Word{Start: pointAt(at), Cells: word}
	for _, piece := range some {
		apart := int64(at-piece.start&^63) >> 63 // all ones or none
		last, at, word = last-int(apart), piece.start&^63, word&^uint64(apart)|piece.cells<<(piece.start&63)
		w[last] = cells.Word{Start: pointAt(at), Cells: word}
		if rest := piece.cells >> 1 >> (^piece.start & 63); rest != 0 {
			last, at, word = last+1, at+64, rest
			w[last] = cells.Word{Start: pointAt(at), Cells: word}
		}
	}
	return last, at, word
}
