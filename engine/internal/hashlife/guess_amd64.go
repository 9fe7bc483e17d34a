//go:build !purego && !race

package hashlife

import "unsafe"

// guess does what its namesake in Go does, for at least one hash. It also starts
// to load those items of the array at base, so that all the cache misses overlap.
//
//go:noescape
func guess(ids []id, hashes, slots []uint64, shift uint, base unsafe.Pointer, itemSize uintptr)
