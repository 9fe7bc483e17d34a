//go:build !amd64 || purego || race

package hashlife

import (
	"sync/atomic"
	"unsafe"
)

// guessIDs looks for each hash in its first bucket, and sets ids to the offsets that it
// finds there, or else to 0. A guess may be wrong, so the caller must check it.
//
// It has no branch that depends on the slots, so their cache misses overlap.
func guessIDs(ids []id, hashes, slots []uint64, shift uint, _ unsafe.Pointer, _ uintptr) {
	for i, hash := range hashes {
		bucket := (*[bucketSlots]uint64)(slots[bucketOf(hash, shift):])
		// An equal hash cancels out, which makes its slot the least.
		least := min(
			atomic.LoadUint64(&bucket[0])^hash,
			atomic.LoadUint64(&bucket[1])^hash,
			atomic.LoadUint64(&bucket[2])^hash,
			atomic.LoadUint64(&bucket[3])^hash,
		)
		onesIfEqual := id((least>>32 - 1) >> 32)
		ids[i] = id(least) & onesIfEqual
	}
}
