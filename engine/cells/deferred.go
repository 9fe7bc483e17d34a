package cells

import (
	"iter"
	"sync"
)

// A Summary is what is known of a set without reading its cells.
type Summary struct {
	Bounds     Rect
	Population int64
	Hash       uint64 // must be the same in all summaries of the same cells
}

// Deferred returns a set that calls produce, once, when it is first asked for
// more than its summary tells. Any goroutine may make that call.
func Deferred(summary Summary, produce func() Set) Set {
	if summary.Population == 0 {
		return Set{}
	}
	return Set{store: &deferred{Summary: summary, produce: produce}}
}

// OfWords is like [Deferred] for two states, given as [Builder.AddBatch] takes
// them, with no word in two batches. [Set.Words] passes those on with no rows in
// between, and may change them. The sequence may be run many times, and by several
// goroutines at once.
func OfWords(bounds Rect, population int64, words iter.Seq[[]Word]) Set {
	s := Deferred(Summary{Bounds: bounds, Population: population}, func() Set {
		b := builders.Get().(*Builder)
		defer builders.Put(b)
		for batch := range words {
			b.AddBatch(batch)
		}
		return b.SetReusing()
	})
	if d, ok := s.store.(*deferred); ok {
		d.words = words
	}
	return s
}

var builders = sync.Pool{New: func() any { return new(Builder) }}

type deferred struct {
	Summary
	words    iter.Seq[[]Word] // if it was made of them, and so has no hash
	produce  func() Set
	once     sync.Once
	produced *rows
}

func (d *deferred) rows() *rows {
	d.once.Do(func() { d.produced, d.produce = d.produce().rowsAt(Point{}), nil })
	return d.produced
}

func (d *deferred) bounds() Rect                        { return d.Bounds }
func (d *deferred) population() uint128                 { return uint128{low: uint64(d.Population)} }
func (d *deferred) highestState() State                 { return d.rows().highestState() }
func (d *deferred) flatSize() int64                     { return d.rows().flatSize() }
func (d *deferred) spans(r Rect, yield func(Span) bool) { d.rows().spans(r, yield) }

func (d *deferred) planeCount() int {
	if d.words != nil {
		return 1
	}
	return d.rows().planeCount()
}

// resolved returns s stored as rows or as a tree.
func (s Set) resolved() Set {
	if d, ok := s.store.(*deferred); ok {
		s.store = d.rows()
	}
	return s
}

// hashesDiffer reports whether summaries tell s and t apart.
func hashesDiffer(s, t Set) bool {
	a, aDeferred := s.store.(*deferred)
	b, bDeferred := t.store.(*deferred)
	return aDeferred && bDeferred && a.words == nil && b.words == nil && s.origin == t.origin && a.Hash != b.Hash
}
