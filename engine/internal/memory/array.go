package memory

import "unsafe"

// An Array is a slice of pointer-free items that is freed by hand. The zero Array is empty.
//
// A large array lives outside Go's heap, if the system allows that. There it can grow
// without being copied. It also gets huge pages, which make random access faster.
type Array[T any] struct {
	Items  []T
	mapped []byte // the memory of Items, or nil while they are in Go's heap
}

const (
	hugePage = 2 << 20
	// minMappedBytes is the size from which an array leaves Go's heap.
	minMappedBytes = hugePage / 8
)

// Size returns the bytes that n items take.
func (a *Array[T]) Size(n int) int64 {
	var item T
	return int64(n) * int64(unsafe.Sizeof(item))
}

// Reserve makes the capacity of Items at least n, and may move them. The new
// room is zero. It reports false if the system has no more to give.
func (a *Array[T]) Reserve(n int) bool {
	if n <= cap(a.Items) {
		return true
	}
	if !canMap || a.Size(n) < minMappedBytes {
		a.Items = append(make([]T, 0, n), a.Items...)
		return true
	}
	pages := (a.Size(n) + hugePage - 1) / hugePage
	mapped, err := remap(a.mapped, int(pages*hugePage))
	if err != nil {
		return false
	}
	items := unsafe.Slice((*T)(unsafe.Pointer(&mapped[0])), n)[:len(a.Items)]
	if a.mapped == nil {
		copy(items, a.Items)
	}
	a.Items = items
	a.mapped = mapped
	return true
}

// Prepare is told which items are about to be filled. If they reach a new huge page,
// it has the system supply the page after that one ahead of time. Otherwise several
// workers would reach that page together, and all wait while the system clears it.
func (a *Array[T]) Prepare(from, to int) {
	newPage := (a.Size(from)/hugePage + 1) * hugePage
	pageAfter := newPage + hugePage
	if newPage <= a.Size(to) && pageAfter < int64(len(a.mapped)) {
		populate(a.mapped[pageAfter:][:hugePage])
	}
}

// Free empties the array. Slices of its items must not be used again.
func (a *Array[T]) Free() {
	if a.mapped != nil {
		unmap(a.mapped)
	}
	*a = Array[T]{}
}
