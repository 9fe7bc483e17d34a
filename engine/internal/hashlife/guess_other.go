//go:build !amd64 || purego || race

package hashlife

import (
	"sync/atomic"
	"unsafe"
)

// guess sets each of ids to the likely square of its hash, or else to 0. Looking
// at whole buckets needs no branch, so the cache misses of the hashes overlap.
func guess(ids []id, hashes, slots []uint64, shift uint, _ unsafe.Pointer, _ uintptr) {
	for i, hash := range hashes {
		b := (*[bucketSlots]uint64)(slots[home(hash, shift):])
		nearest := min(atomic.LoadUint64(&b[0])^hash, atomic.LoadUint64(&b[1])^hash,
			atomic.LoadUint64(&b[2])^hash, atomic.LoadUint64(&b[3])^hash)
		ids[i] = id(nearest) & id((nearest>>32-1)>>32)
	}
}
