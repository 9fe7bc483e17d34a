package cells

import (
	"iter"
	"slices"
	"sync"
)

// In a sparse pattern most spans are a word or two long, and handling each
// costs more than its cells. Batches of words are the quick way in and out.

// A Word is 64 cells of a row: bit i is the cell i to the right of Start.
type Word struct {
	Start Point
	Cells uint64
}

// AddBatch adds live cells, given as words that are not empty, start at
// multiples of 64 and come in reading order.
// It takes no branch on whether they are adjacent,
// which would be mispredicted half the time.
func (b *Builder) AddBatch(words []Word) {
	if len(words) == 0 {
		return
	}
	b.needPlanes(1)
	b.addWord(words[0].Start.Y, words[0].Start.X>>6, words[0].Cells)
	previous, words := words[0].Start, words[1:]
	for p, plane := range b.planes {
		b.planes[p] = append(doubled(plane, len(words)), make([]uint64, len(words))...)
	}
	last, from := len(b.stretches)-1, len(b.planes[0])-len(words)
	stretches, stored := doubled(b.stretches, len(words)+1)[:last+len(words)+2], b.planes[0][from:]
	length := stretches[last].length
	for i, w := range words {
		stored[i], stretches[last+1] = w.Cells, stretch{w.Start.Y, w.Start.X >> 6, int32(from + i), 1}
		gap := (w.Start.Y ^ previous.Y) | (w.Start.X ^ (previous.X + 64))
		apart := (gap | -gap) >> 63 // all ones or none
		last, length, previous = last-int(apart), length&^int32(apart)+1, w.Start
		stretches[last].length = length
	}
	b.stretches = stretches[:last+1]
}

// doubled makes room for n more items. It copies less than append would for a large slice.
func doubled[T any](items []T, n int) []T {
	if cap(items)-len(items) >= n {
		return items
	}
	return slices.Grow(items, max(n, len(items)))
}

// Words yields the live cells as words that are not empty, in reading order. They
// come in batches, each valid until the next.
func (s Set) Words() iter.Seq[[]Word] {
	return func(yield func([]Word) bool) {
		if d, ok := s.store.(*deferred); ok && d.words != nil {
			for batch := range d.words {
				for i := 0; i < len(batch) && s.origin != (Point{}); i++ {
					batch[i].Start = batch[i].Start.Add(s.origin)
				}
				if !yield(batch) {
					break
				}
			}
			return
		}
		batch := batches.Get().(*[batchWords]Word)
		defer batches.Put(batch)
		if r, ok := s.resolved().store.(*rows); ok && len(r.planes) == 1 {
			r.words(s.origin, batch, yield)
			return
		}
		words := batch[:0]
		for span := range s.Spans(s.Bounds()) {
			for j, cells := range span.Planes[0] {
				if cells != 0 {
					words = append(words, Word{span.Start.Add(Point{X: int64(j) << 6}), cells})
				}
				if len(words) == batchWords {
					if !yield(words) {
						return
					}
					words = words[:0]
				}
			}
		}
		yield(words)
	}
}

const batchWords = 256

var batches = sync.Pool{New: func() any { return new([batchWords]Word) }}

func (r *rows) words(origin Point, batch *[batchWords]Word, yield func([]Word) bool) {
	stretches, at, offset := r.stretches, 0, int32(0)
	for some := range slices.Chunk(r.planes[0], batchWords) {
		words := batch[:len(some)]
		for i, cells := range some {
			s := &stretches[at]
			words[i] = Word{Point{origin.X + (s.word+int64(offset))<<6, origin.Y + s.y}, cells}
			more := (offset + 1 - s.length) >> 31 // all ones or none
			at, offset = at+1+int(more), (offset+1)&more
		}
		if !yield(words) {
			return
		}
	}
}
