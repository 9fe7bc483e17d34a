// Package cells holds sets of cells on the plane.
//
// A [Set] is stored in one of two ways. Rows of 64-cell words, with the empty
// words left out, cost about a bit a cell where a pattern is dense and nothing
// where it is empty. A [Tree] stores each distinct square once, so it can hold
// a regular pattern far larger than memory. Both are read the same way: as
// spans of words, or runs of cells, within a rectangle.
package cells

import (
	"iter"
	"math"
	"math/big"
)

// A Set is an immutable set of cells, safe to keep and to share between
// goroutines. The zero Set is empty.
type Set struct {
	store  storage // nil when empty
	origin Point   // where the storage's (0, 0) lies
}

// storage is a non-empty set in coordinates of its own.
type storage interface {
	bounds() Rect
	population() uint128
	planeCount() int
	highestState() State
	flatSize() int64
	// spans yields, in reading order, spans that cover the cells in r. They may
	// reach beyond r to the left and right.
	spans(r Rect, yield func(Span) bool)
}

// Empty reports whether every cell is dead.
func (s Set) Empty() bool { return s.store == nil }

// Bounds returns the smallest rectangle around the cells, or the zero Rect.
func (s Set) Bounds() Rect {
	if s.Empty() {
		return Rect{}
	}
	return s.store.bounds().Add(s.origin)
}

// Population counts the cells that are not dead.
func (s Set) Population() *big.Int {
	if s.Empty() {
		return new(big.Int)
	}
	count := s.store.population()
	n := new(big.Int).SetUint64(count.high)
	return n.Lsh(n, 64).Add(n, new(big.Int).SetUint64(count.low))
}

// Count is like [Set.Population], but allocates nothing, and stops at [math.MaxInt64].
func (s Set) Count() int64 {
	if s.Empty() {
		return 0
	}
	if count := s.store.population(); count.high == 0 {
		return int64(min(count.low, math.MaxInt64))
	}
	return math.MaxInt64
}

// Planes returns how many planes its spans have: 1 unless a cell has a state above Alive.
func (s Set) Planes() int {
	if s.Empty() {
		return 1
	}
	return s.store.planeCount()
}

// HighestState returns the highest state of any cell.
func (s Set) HighestState() State {
	switch {
	case s.Empty():
		return Dead
	case s.Planes() == 1:
		return Alive
	}
	return s.store.highestState()
}

// IsTree reports whether s is stored as a tree, which [Set.Tree] may then reuse.
func (s Set) IsTree() bool {
	_, ok := s.store.(*Tree)
	return ok
}

// Centre returns the centre for which [Set.Tree] is cheapest. For a set that is
// not a tree yet it is (0, 1), where Golly's trees have theirs.
func (s Set) Centre() Point {
	if s.IsTree() {
		return s.origin
	}
	return Point{0, 1}
}

// Size estimates the bytes that s takes as it is stored. It cannot see what a set from
// [Deferred] holds, and returns 0 for one.
func (s Set) Size() int64 {
	switch store := s.store.(type) {
	case *Tree:
		return int64(len(store.nodes))*nodeBytes + int64(len(store.words))*8
	case *deferred:
		if store.words == nil {
			return 0
		}
		return 2 * s.FlatSize() // It holds both its rows and the words that they came from.
	}
	return s.FlatSize()
}

// FlatSize estimates the bytes that s takes as rows of words. A tree can be
// far too large to walk; this tells, at no cost.
func (s Set) FlatSize() int64 {
	if s.Empty() {
		return 0
	}
	return s.store.flatSize()
}

// Spans yields the cells within r in reading order. No span is empty. One can
// start up to 63 cells left of r and end as far right of it, but those cells read
// as dead. Its words must not be changed, and are valid until the next span.
func (s Set) Spans(r Rect) iter.Seq[Span] {
	return func(yield func(Span) bool) {
		bounds := s.Bounds()
		part := r.Intersect(bounds)
		if part.Empty() {
			return
		}
		needsClipping := part.Cols() < bounds.Cols()
		var c clipper
		s.store.spans(part.Add(Point{}.Sub(s.origin)), func(span Span) bool {
			span.Start = span.Start.Add(s.origin)
			if !needsClipping {
				return yield(span)
			}
			span, ok := c.clip(span, part.Min.X, part.Max.X)
			if !ok || span.isEmpty() {
				return true
			}
			return yield(span)
		})
	}
}

// Runs yields the longest runs of equal cells within r in reading order,
// leaving out the dead.
func (s Set) Runs(r Rect) iter.Seq[Run] {
	return func(yield func(Run) bool) {
		for span := range s.Spans(r) {
			if !span.runs(yield) {
				return
			}
		}
	}
}

// All yields every cell that is not dead, in reading order. It suits small
// sets; use [Set.Spans] or [Set.Runs] for the rest.
func (s Set) All() iter.Seq2[Point, State] {
	return func(yield func(Point, State) bool) {
		for run := range s.Runs(s.Bounds()) {
			for i := range run.Len {
				if !yield(Point{run.Start.X + i, run.Start.Y}, run.State) {
					return
				}
			}
		}
	}
}

// At returns the state of one cell.
func (s Set) At(p Point) State {
	for run := range s.Runs(Box(p.X, p.Y, 1, 1)) {
		return run.State
	}
	return Dead
}

// Translate returns s moved by the given offset, in constant time.
func (s Set) Translate(by Point) Set {
	if !s.Empty() {
		s.origin = s.origin.Add(by)
	}
	return s
}

// PlacedAt returns s with the top-left corner of its bounds at the given point.
func (s Set) PlacedAt(corner Point) Set { return s.Translate(corner.Sub(s.Bounds().Min)) }

// Clip returns the cells of s that lie in r.
func (s Set) Clip(r Rect) Set {
	if s.Bounds().In(r) {
		return s
	}
	area := r.Intersect(s.Bounds()).Add(Point{}.Sub(s.origin))
	if s.IsTree() {
		return s.Tree(s.origin).clip(area).Translate(s.origin)
	}
	return s.rowsAt(s.origin).clip(area).Translate(s.origin)
}

// flatten copies the cells in r into rows whose words start at multiples of 64.
func (s Set) flatten(r Rect) Set {
	var b Builder
	if from, ok := s.store.(*rows); ok && s.Bounds().In(r) {
		// Each stretch may come to lie across one word more.
		b.Reserve(len(from.stretches), len(from.planes[0])+len(from.stretches))
	}
	b.AddSet(s, r)
	return b.Set()
}

// rowsAt returns a set that is not empty as rows, whose (0, 0) is the given point.
func (s Set) rowsAt(origin Point) *rows {
	if r, ok := s.resolved().store.(*rows); ok && s.origin == origin {
		return r
	}
	s = s.Translate(Point{}.Sub(origin))
	return s.flatten(s.Bounds()).store.(*rows)
}

// Equal reports whether s and t hold the same states in the same places.
func (s Set) Equal(t Set) bool {
	if s.Empty() || t.Empty() {
		return s.Empty() == t.Empty()
	}
	if s.store.population() != t.store.population() || s.Bounds() != t.Bounds() || s.Planes() != t.Planes() {
		return false
	}
	// A tree may be too large to flatten, so if either set is one, both are compared as trees.
	switch {
	case s.IsTree():
		return s.Tree(s.origin).equal(t.resolved().Tree(s.origin))
	case t.IsTree():
		return t.Equal(s)
	}
	return s.rowsAt(s.origin).equal(t.rowsAt(s.origin))
}

// Living returns the cells of s that are in the state Alive.
func (s Set) Living() Set {
	if s.Planes() == 1 {
		return s
	}
	if s.IsTree() {
		var b TreeBuilder
		root := s.Tree(s.origin).rebuild(&b, 0, 1)
		return b.Set(root).Translate(s.origin)
	}
	var b Builder
	for span := range s.Spans(s.Bounds()) {
		b.AddWords(span.Start, span.Planes[0])
	}
	return b.Set()
}
