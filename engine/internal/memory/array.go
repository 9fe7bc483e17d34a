package memory

import "unsafe"

// An Array is a slice of pointer-free items that is freed by hand. Once it is
// large it lives outside Go's heap, where the system allows that: there it
// grows without a copy, and uses huge pages, which spare random access most of
// its address translation. The zero Array is empty.
type Array[T any] struct {
	Items  []T
	mapped []byte
}

const hugePage = 2 << 20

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
	if !canMap || a.Size(n) < hugePage/8 {
		a.Items = append(make([]T, 0, n), a.Items...)
		return true
	}
	mapped, err := remap(a.mapped, int((a.Size(n)+hugePage-1)&^(hugePage-1)))
	if err != nil {
		return false
	}
	items := unsafe.Slice((*T)(unsafe.Pointer(&mapped[0])), n)[:len(a.Items)]
	if a.mapped == nil {
		copy(items, a.Items)
	}
	a.Items, a.mapped = items, mapped
	return true
}

// Prepare has the system supply the page after the one that starts among the given
// items, if one does. Workers that all reach a new page would each wait for it.
func (a *Array[T]) Prepare(from, to int) {
	page := (a.Size(from)/hugePage + 1) * hugePage
	if page <= a.Size(to) && page+hugePage < int64(len(a.mapped)) {
		populate(a.mapped[page+hugePage:][:hugePage])
	}
}

// Free empties the array. Slices of its items must not be used again.
func (a *Array[T]) Free() {
	if a.mapped != nil {
		unmap(a.mapped)
	}
	*a = Array[T]{}
}
