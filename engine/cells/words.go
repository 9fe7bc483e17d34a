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
//
// Deprecated: It only tunes this module's readers, and does not check those
// conditions. Use [Builder.AddWords].
func (b *Builder) AddBatch(words []Word) {
	if len(words) == 0 {
		return
	}
	// The first word goes in the usual way, so that there is a last stretch to continue.
	b.needPlanes(1)
	previous := words[0].Start
	b.addWord(previous.Y, previous.X>>6, words[0].Cells)
	words = words[1:]

	from := len(b.planes[0])
	for p, plane := range b.planes {
		b.planes[p] = append(withRoom(plane, len(words)), make([]uint64, len(words))...)
	}
	stored := b.planes[0][from:]
	last := len(b.stretches) - 1
	stretches := withRoom(b.stretches, len(words)+1)[:last+len(words)+2]
	length := stretches[last].length

	// A word either continues the last stretch or starts a new one. A branch on that would
	// be mispredicted half the time. So a new stretch is always written, and a mask
	// decides whether it is kept.
	for i, w := range words {
		stored[i] = w.Cells
		stretches[last+1] = stretch{y: w.Start.Y, word: w.Start.X >> 6, from: int32(from + i), length: 1}
		gap := (w.Start.Y ^ previous.Y) | (w.Start.X ^ (previous.X + 64))
		startsNew := (gap | -gap) >> 63 // -1, which is all ones, if there is a gap; otherwise 0
		last -= int(startsNew)
		length &^= int32(startsNew)
		length++
		stretches[last].length = length
		previous = w.Start
	}
	b.stretches = stretches[:last+1]
}

// withRoom makes room for n more items. If it has to grow the slice, it at least doubles
// it, which copies less than append would for a large one.
func withRoom[T any](items []T, n int) []T {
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
			yieldMoved(d.words, s.origin, yield)
			return
		}
		batch := batches.Get().(*[batchWords]Word)
		defer batches.Put(batch)
		if r, ok := s.resolved().store.(*rows); ok && len(r.planes) == 1 {
			r.words(s.origin, batch, yield)
			return
		}
		s.wordsOfSpans(batch, yield)
	}
}

// yieldMoved moves each batch by an offset, in place, and yields it.
func yieldMoved(source iter.Seq[[]Word], by Point, yield func([]Word) bool) {
	for batch := range source {
		if by != (Point{}) {
			for i := range batch {
				batch[i].Start = batch[i].Start.Add(by)
			}
		}
		if !yield(batch) {
			return
		}
	}
}

// wordsOfSpans is the slower way to yield the words, which suits any kind of storage.
func (s Set) wordsOfSpans(batch *[batchWords]Word, yield func([]Word) bool) {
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

const batchWords = 256

var batches = sync.Pool{New: func() any { return new([batchWords]Word) }}

// words yields the words of a two-state set, using batch as its buffer.
func (r *rows) words(origin Point, batch *[batchWords]Word, yield func([]Word) bool) {
	stretches := r.stretches
	at := 0          // the index of the current stretch
	var offset int32 // of the current word in that stretch
	for some := range slices.Chunk(r.planes[0], batchWords) {
		words := batch[:len(some)]
		for i, cells := range some {
			s := &stretches[at]
			x := (s.word + int64(offset)) << 6
			words[i] = Word{Point{origin.X + x, origin.Y + s.y}, cells}

			// As in AddBatch, a mask takes the place of a branch that is hard to predict.
			offset++
			continues := (offset - s.length) >> 31 // -1 if the stretch has more words; otherwise 0
			at += 1 + int(continues)
			offset &= continues
		}
		if !yield(words) {
			return
		}
	}
}
