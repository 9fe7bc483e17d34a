package hashlife

import (
	"math/bits"
	"sync/atomic"

	"life/engine/internal/kernel"
	"life/engine/internal/memory"
	"life/engine/internal/parallel"
)

// An index finds a square in its array. It is a hash table with linear probing.
//
// A slot is 0 if it is empty. Otherwise it has 32 bits of a square's hash in its upper
// half, and the square's offset in its lower half. So a probe seldom reads a wrong
// square, and the index can grow without reading any. The top bits of the hash choose
// the bucket of four slots where a probe starts.
//
// During a round a slot can only be filled, and never changes after that.
type index struct {
	slots memory.Array[uint64]
	shift uint // shifting a hash right by this leaves the number of a slot

	_ cacheLinePadding
	// reserved counts the places in the array that workers have asked for, and the
	// empty square's. Refused requests count too, so it can exceed the capacity.
	reserved atomic.Int64
	_        cacheLinePadding
}

// A cacheLinePadding separates fields that workers write from those that they only
// read. Otherwise each write would evict the latter from the other cores' caches.
type cacheLinePadding [64]byte

const (
	initialSlots = 1 << 10
	bucketSlots  = 4
	hashBits     = ^uint64(1<<32 - 1) // selects the hash in a slot
)

// capacity returns how many squares an index of so many slots may hold. The rest stay
// empty, to keep probes short.
func capacity(slots int) int { return slots / 8 * 5 }

func (x *index) len() int { return len(x.slots.Items) }

// A reservation is a range of places in an array of squares that one worker alone
// fills. It saves the workers from contending for a counter with every new square.
type reservation struct{ next, end int }

const reservationSize = 128

func (r *reservation) isUsedUp() bool { return r.next == r.end }

// reserve sets r to a new range of places, and reports whether any were left.
func (x *index) reserve(r *reservation) bool {
	end := int(x.reserved.Add(reservationSize))
	r.next = end - reservationSize
	r.end = max(min(end, capacity(x.len())), r.next)
	return !r.isUsedUp()
}

// ranOut reports whether a worker has been refused a reservation.
func (x *index) ranOut() bool { return int(x.reserved.Load()) >= capacity(x.len())+reservationSize }

// used returns how many places have been handed out.
func (x *index) used() int { return min(int(x.reserved.Load()), capacity(x.len())) }

// bucketOf returns the first slot of the bucket where the probe for a hash starts.
func bucketOf(hash uint64, shift uint) int { return int(hash>>(shift&63)) &^ (bucketSlots - 1) }

// insert adds a slot. It must not be called during a round.
func (x *index) insert(slot uint64) {
	slots := x.slots.Items
	i := bucketOf(slot, x.shift)
	// A bucket fills in order, so counting its full slots skips them with no branch.
	bucket := (*[bucketSlots]uint64)(slots[i:])
	i += oneIfNonZero(bucket[0]) + oneIfNonZero(bucket[1]) + oneIfNonZero(bucket[2])
	for slots[i] != 0 {
		i = (i + 1) & (len(slots) - 1)
	}
	slots[i] = slot
}

// resize moves the index to a larger number of slots, which must be a power of two.
// It reports false if the system has no more memory.
func (x *index) resize(slots int, pool *parallel.Pool) bool {
	var grown memory.Array[uint64]
	if !grown.Reserve(slots) {
		return false
	}
	grown.Items = grown.Items[:slots]
	old := x.slots
	x.reserved.Store(int64(max(x.used(), 1)))
	x.slots = grown
	x.shift = uint(64 - bits.TrailingZeros(uint(slots)))

	const slotsPerPart = 1 << 17
	parts := (len(old.Items) + slotsPerPart - 1) / slotsPerPart
	pool.Run(parts, func(_, part int) {
		from := nextBoundary(old.Items, part*slotsPerPart)
		to := nextBoundary(old.Items, min((part+1)*slotsPerPart, len(old.Items)))
		x.copyFrom(old.Items, from, to)
	})
	old.Free()
	return true
}

// nextBoundary returns the first bucket, from slot i on, that follows an empty slot.
//
// No probe passes an empty slot, so the hashes before such a bucket all belong before
// it, and the others after it. Parts that are cut there go to separate ranges of a
// larger index, and can be copied at the same time.
func nextBoundary(slots []uint64, i int) int {
	for slots[(i-1)&(len(slots)-1)] != 0 {
		i += bucketSlots
	}
	return i
}

// copyFrom inserts a range of a smaller index's slots. The range may wrap around.
func (x *index) copyFrom(old []uint64, from, to int) {
	// A new page faults twice if it is read before it is written, so write to each first.
	const slotsPerPage = 512
	scale := x.len() / len(old)
	for i := from * scale; i < to*scale; i += slotsPerPage {
		x.slots.Items[i&(x.len()-1)] = 0
	}

	// The processor cannot predict which slots are empty, so the full ones are first
	// gathered with no branch.
	var full [256]uint64
	for ; from < to; from += len(full) {
		n := 0
		for i := from; i < min(from+len(full), to); i++ {
			slot := old[i&(len(old)-1)]
			full[uint8(n)] = slot
			n += oneIfNonZero(slot)
		}
		for _, slot := range full[:n] {
			x.insert(slot)
		}
	}
}

// oneIfNonZero returns 0 for the word 0, and 1 for any other, with no branch.
func oneIfNonZero(word uint64) int { return int((word | -word) >> 63) }

// goldenRatio is 2^64 divided by that ratio. Multiplying by it makes the top bits of a
// hash, which choose the bucket, depend on all the others.
const goldenRatio = 0x9e3779b97f4a7c15

// hashQuad returns the hash of a node, in the upper half of a word.
func hashQuad(q *quad) uint64 {
	top := uint64(q[nw]) | uint64(q[ne])<<32
	bottom := uint64(q[sw]) | uint64(q[se])<<32
	return (kernel.Mix(top, bottom) * goldenRatio) & hashBits
}

// hashLeaf returns the hash of a leaf, in the upper half of a word.
func hashLeaf(leaf []kernel.Leaf) (hash uint64) {
	for i := range leaf {
		words := &leaf[i]
		hash = kernel.Mix(kernel.Mix(words[0]^hash, words[1])^words[2], words[3])
	}
	return (hash * goldenRatio) & hashBits
}
