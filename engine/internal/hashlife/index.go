package hashlife

import (
	"math/bits"
	"unsafe"

	"life/engine/internal/kernel"
	"life/engine/internal/memory"
)

// An index is a hash table with open addressing. A slot has 32 bits of hash
// above an id, so a probe seldom reads a wrong square, and growing reads none.
// The hash's top bits choose the bucket of slots where the probe starts.
type index struct {
	slots memory.Array[uint64]
	shift uint
	room  int // how many more squares fit
}

const firstSlots = 1 << 10

// capacity keeps an index sparse enough for short probes.
func capacity(slots int) int { return slots / 8 * 5 }

func (x *index) resize(slots, held int) bool {
	var grown memory.Array[uint64]
	if !grown.Reserve(slots) {
		return false
	}
	old := x.slots
	grown.Items = grown.Items[:slots]
	*x = index{grown, uint(64 - bits.TrailingZeros(uint(slots))), capacity(slots) - held}
	for _, slot := range old.Items {
		if slot != 0 {
			x.insert(slot)
		}
	}
	old.Free()
	return true
}

const bucketSlots = 4

func (x *index) home(hash uint64) int { return int(hash>>(x.shift&63)) &^ (bucketSlots - 1) }

// guess sets each of ids to the likely square of its hash, or else to 0, and starts
// to load those items. Looking at whole buckets needs no branch, so the cache
// misses of all the hashes overlap.
func (x *index) guess(ids []id, hashes []uint64, items unsafe.Pointer, itemSize uintptr) {
	slots, ids := x.slots.Items, ids[:len(hashes)]
	for i, hash := range hashes {
		ids[i] = id(x.home(hash))
	}
	// The processor drops prefetches that it has no room for, so they go in waves.
	const wave = 24
	prefetch(unsafe.Pointer(&slots[0]), 8, ids[:min(2*wave, len(ids))])
	for len(ids) > 0 {
		n := min(wave, len(ids))
		for i, hash := range hashes[:n] {
			b := (*[bucketSlots]uint64)(slots[ids[i]:])
			nearest := min(b[0]^hash, b[1]^hash, b[2]^hash, b[3]^hash)
			ids[i] = id(nearest) & id((nearest>>32-1)>>32)
		}
		if len(ids) > 2*wave {
			prefetch(unsafe.Pointer(&slots[0]), 8, ids[2*wave:min(3*wave, len(ids))])
		}
		prefetch(items, itemSize, ids[:n])
		ids, hashes = ids[n:], hashes[n:]
	}
}

func (x *index) insert(slot uint64) {
	slots := x.slots.Items
	i := x.home(slot)
	for slots[i] != 0 {
		i = (i + 1) & (len(slots) - 1)
	}
	slots[i] = slot
}

const hashBits = ^uint64(1<<32 - 1)

func hashQuad(q *quad) uint64 {
	return kernel.Mix(uint64(q[0])|uint64(q[1])<<32, uint64(q[2])|uint64(q[3])<<32) * 0x9e3779b97f4a7c15 & hashBits
}

func hashLeaf(planes []kernel.Leaf) (hash uint64) {
	for i := range planes {
		l := &planes[i]
		hash = kernel.Mix(kernel.Mix(l[0]^hash, l[1])^l[2], l[3])
	}
	return hash * 0x9e3779b97f4a7c15 & hashBits
}
