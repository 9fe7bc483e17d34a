package hashlife

import (
	"slices"
	"sync/atomic"
	"unsafe"

	"life/engine/internal/kernel"
)

// A finder looks squares up for one worker, and stores those that are new.
type finder struct {
	*store
	shared           bool // other finders are at work
	nodeLot, leafLot lot
	hashes           []uint64 // scratch

	// starved is set once a square could not be stored. From then on the squares
	// that are returned mean nothing.
	starved bool
}

// swap changes a word unless another worker has, and reports whether it did.
func (f *finder) swap(word *uint64, from, to uint64) bool {
	if f.shared {
		return atomic.CompareAndSwapUint64(word, from, to)
	}
	*word = to
	return true
}

// refill reports whether a lot that is used up could get new places.
func (f *finder) refill(l *lot, x *index) bool {
	f.starved = f.starved || !x.take(l)
	return !f.starved
}

func (f *finder) takeNodes() bool {
	taken := f.refill(&f.nodeLot, &f.nodeIndex)
	if taken && f.shared {
		f.nodes.Prepare(f.nodeLot.next, f.nodeLot.end)
	}
	return taken
}

// joinAll appends the square of each quad to joined.
func (f *finder) joinAll(joined []id, quads []quad) []id {
	f.hashes = resized(f.hashes, len(quads))
	nodes, hashes := f.nodes.Items, f.hashes[:len(quads)]
	for i := range quads {
		hashes[i] = hashQuad(&quads[i])
	}
	joined = slices.Grow(joined, len(quads))[:len(joined)+len(quads)]
	ids := joined[len(joined)-len(quads):][:len(quads)]
	guess(ids, hashes, f.nodeIndex.slots.Items, f.nodeIndex.shift, unsafe.Pointer(&nodes[0]), unsafe.Sizeof(node{}))
	for i, n := range ids {
		if nodes[n].children != quads[i] {
			ids[i] = f.findNode(&quads[i], hashes[i])
		}
	}
	return joined
}

func resized[T any](buffer []T, n int) []T { return slices.Grow(buffer[:0], n)[:n] }

// findNode writes a new square before it takes a slot for it. If another worker
// takes the slot first, the probe goes on from there, so equal squares still meet.
func (f *finder) findNode(children *quad, hash uint64) id {
	if children[0]|children[1]|children[2]|children[3] == 0 {
		return 0
	}
	nodes, slots := f.nodes.Items, f.nodeIndex.slots.Items
	for i := home(hash, f.nodeIndex.shift); ; {
		if slot := atomic.LoadUint64(&slots[i]); slot != 0 {
			if n := slot ^ hash; n&hashBits == 0 && nodes[n].children == *children {
				return id(n)
			}
			i = (i + 1) & (len(slots) - 1)
			continue
		}
		if f.nodeLot.next == f.nodeLot.end && !f.takeNodes() {
			return 0
		}
		n := f.nodeLot.next
		nodes[n].children, nodes[n].future = *children, 0
		if f.swap(&slots[i], 0, hash|uint64(n)) {
			f.nodeLot.next++
			return id(n)
		}
	}
}

// leafAll returns the id of each leaf, whose planes follow one another, reusing buffer.
func (f *finder) leafAll(buffer []id, planes []kernel.Leaf) []id {
	f.hashes = resized(f.hashes, len(planes)/f.planes)
	for i := range f.hashes {
		f.hashes[i] = hashLeaf(planes[i*f.planes:][:f.planes])
	}
	ids := resized(buffer, len(f.hashes))
	guess(ids, f.hashes, f.leafIndex.slots.Items, f.leafIndex.shift, unsafe.Pointer(&f.leaves.Items[0]), unsafe.Sizeof(kernel.Leaf{}))
	for i, at := range ids {
		if leaf := planes[i*f.planes:][:f.planes]; !f.leafIs(int(at), leaf) {
			ids[i] = f.findLeaf(leaf, f.hashes[i])
		} else if at != 0 {
			ids[i] |= leafBit
		}
	}
	return ids
}

func (f *finder) findLeaf(planes []kernel.Leaf, hash uint64) id {
	if f.leafIs(0, planes) {
		return 0
	}
	slots := f.leafIndex.slots.Items
	for i := home(hash, f.leafIndex.shift); ; {
		if slot := atomic.LoadUint64(&slots[i]); slot != 0 {
			if at := slot ^ hash; at&hashBits == 0 && f.leafIs(int(at), planes) {
				return id(at) | leafBit
			}
			i = (i + 1) & (len(slots) - 1)
			continue
		}
		if f.leafLot.next == f.leafLot.end && !f.refill(&f.leafLot, &f.leafIndex) {
			return 0
		}
		at := f.leafLot.next * len(planes)
		for p := range planes {
			f.leaves.Items[at+p] = planes[p]
		}
		if f.swap(&slots[i], 0, hash|uint64(at)) {
			f.leafLot.next++
			return id(at) | leafBit
		}
	}
}
