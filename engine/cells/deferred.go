package cells

import (
	"iter"
	"sync"
)

// A Summary is what is known of a set without reading its cells.
type Summary struct {
	Bounds     Rect
	Population int64
	// Hash is equal for equal cells, and seldom otherwise. That holds only among the
	// summaries of one source, such as one universe.
	Hash uint64
}

// Deferred returns a set that calls produce, once, when it is first asked for more
// than its bounds and population. Any goroutine may make that call.
//
// Deprecated: Such a set works in secret, where the work cannot be cancelled or fail,
// and [Set.Size] cannot count what it holds. Keep the [Summary] itself, and make the
// cells with a function that takes a context and returns an error.
func Deferred(summary Summary, produce func() Set) Set {
	if summary.Population == 0 {
		return Set{}
	}
	return Set{store: &deferred{box: summary.Bounds, count: summary.Population, produce: produce}}
}

// OfWords returns a set of two states. Its words are given as [Builder.AddBatch] takes
// them, with no word in two batches. They are sorted into rows only if they have to be:
// [Set.Words] passes the batches on as they are, and may change them. The sequence may
// be run many times, and by several goroutines at once.
func OfWords(bounds Rect, population int64, words iter.Seq[[]Word]) Set {
	if population == 0 {
		return Set{}
	}
	build := func() Set {
		b := builders.Get().(*Builder)
		defer builders.Put(b)
		for batch := range words {
			b.AddBatch(batch)
		}
		return b.SetReusing()
	}
	return Set{store: &deferred{box: bounds, count: population, words: words, produce: build}}
}

var builders = sync.Pool{New: func() any { return new(Builder) }}

// A deferred is storage that makes its rows when they are first needed.
type deferred struct {
	box   Rect
	count int64
	words iter.Seq[[]Word] // nil unless it came from [OfWords]

	produce  func() Set
	once     sync.Once
	produced *rows
}

func (d *deferred) rows() *rows {
	d.once.Do(func() {
		d.produced = d.produce().rowsAt(Point{})
		d.produce = nil // Whatever it holds can now be freed.
	})
	return d.produced
}

func (d *deferred) bounds() Rect                        { return d.box }
func (d *deferred) population() uint128                 { return uint128{low: uint64(d.count)} }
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
