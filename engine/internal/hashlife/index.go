package hashlife

import (
	"math/bits"
	"sync/atomic"

	"life/engine/internal/kernel"
	"life/engine/internal/memory"
	"life/engine/internal/parallel"
)

// An index is a hash table with open addressing. A slot has 32 bits of hash
// above an id, so a probe seldom reads a wrong square, and growing reads none.
// The hash's top bits choose the bucket of slots where the probe starts.
// During a round a slot changes at most once, from empty.
type index struct {
	slots memory.Array[uint64]
	shift uint

	_     cacheLine
	taken atomic.Int64 // places handed out in the array of squares, counting the empty square's
	_     cacheLine
}

// A cacheLine keeps what workers write away from what they only read.
type cacheLine [64]byte

const firstSlots = 1 << 10

// capacity keeps an index sparse enough for short probes.
func capacity(slots int) int { return slots / 8 * 5 }

func (x *index) len() int { return len(x.slots.Items) }

// A lot is places in an array of squares that one worker alone fills.
type lot struct{ next, end int }

const lotSize = 128

// take gives l new places, and reports whether there were any.
func (x *index) take(l *lot) bool {
	l.next = int(x.taken.Add(lotSize)) - lotSize
	l.end = max(min(l.next+lotSize, capacity(x.len())), l.next)
	return l.next < l.end
}

// ranOut reports whether a worker has been refused a place.
func (x *index) ranOut() bool { return int(x.taken.Load()) >= capacity(x.len())+lotSize }

// used returns how many places have been handed out.
func (x *index) used() int { return min(int(x.taken.Load()), capacity(x.len())) }

// resize moves the index to a larger number of slots.
func (x *index) resize(slots int, pool *parallel.Pool) bool {
	var grown memory.Array[uint64]
	if !grown.Reserve(slots) {
		return false
	}
	old, used := x.slots, x.used()
	grown.Items = grown.Items[:slots]
	x.slots, x.shift = grown, uint(64-bits.TrailingZeros(uint(slots)))
	x.taken.Store(int64(max(used, 1)))

	// Slots are in order of hash, and no probe passes an empty one. So parts that
	// are cut after an empty slot go to separate parts of the new index.
	const partSlots = 1 << 17
	cut := func(at int) int {
		for old.Items[(at-1)&(len(old.Items)-1)] != 0 {
			at += bucketSlots
		}
		return at
	}
	pool.Run((len(old.Items)+partSlots-1)/partSlots, func(_, part int) {
		x.copyFrom(old.Items, cut(part*partSlots), cut(min((part+1)*partSlots, len(old.Items))))
	})
	old.Free()
	return true
}

// copyFrom inserts a range of a smaller index's slots, which may wrap around.
func (x *index) copyFrom(old []uint64, from, to int) {
	// A new page that is read before it is written faults twice.
	const pageSlots = 512
	scale := x.len() / len(old)
	for i := from * scale; i < to*scale; i += pageSlots {
		x.slots.Items[i&(x.len()-1)] = 0
	}
	// Whether a slot is empty cannot be predicted, so the full ones are first gathered with no branch.
	var full [256]uint64
	for ; from < to; from += len(full) {
		n := 0
		for i := from; i < min(from+len(full), to); i++ {
			slot := old[i&(len(old)-1)]
			full[uint8(n)] = slot
			n += isSet(slot)
		}
		for _, slot := range full[:n] {
			x.insert(slot)
		}
	}
}

// isSet returns 1 unless word is 0, with no branch.
func isSet(word uint64) int { return int((word | -word) >> 63) }

const bucketSlots = 4

func home(hash uint64, shift uint) int { return int(hash>>(shift&63)) &^ (bucketSlots - 1) }

// insert adds a slot between rounds.
func (x *index) insert(slot uint64) {
	slots := x.slots.Items
	i := home(slot, x.shift)
	b := (*[bucketSlots]uint64)(slots[i:])
	i += isSet(b[0]) + isSet(b[1]) + isSet(b[2]) // a bucket fills in order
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
