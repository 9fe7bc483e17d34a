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
	concurrent     bool // whether other finders are using the store now
	reservedNodes  reservation
	reservedLeaves reservation
	hashes         []uint64 // a buffer for the hashes of a batch

	// outOfRoom is set once a square could not be stored. From then on, the ids
	// that the finder returns mean nothing.
	outOfRoom bool
}

// compareAndSwap changes a word unless another worker has, and reports whether it
// did. A worker that is alone uses a plain store, which is much faster.
func (f *finder) compareAndSwap(word *uint64, from, to uint64) bool {
	if f.concurrent {
		return atomic.CompareAndSwapUint64(word, from, to)
	}
	*word = to
	return true
}

// renew replaces a reservation that is used up. It reports false if there is no room.
func (f *finder) renew(r *reservation, x *index) bool {
	if !f.outOfRoom {
		f.outOfRoom = !x.reserve(r)
	}
	return !f.outOfRoom
}

func (f *finder) reserveNodes() bool {
	ok := f.renew(&f.reservedNodes, &f.nodeIndex)
	if ok && f.concurrent {
		f.nodes.Prepare(f.reservedNodes.next, f.reservedNodes.end)
	}
	return ok
}

func (f *finder) reserveLeaves() bool { return f.renew(&f.reservedLeaves, &f.leafIndex) }

// appendNodes appends to list the id of the node that has each quad as its children.
// It does what [finder.findNode] does, but overlaps the cache misses of the look-ups.
func (f *finder) appendNodes(list []id, quads []quad) []id {
	f.hashes = resized(f.hashes, len(quads))
	hashes := f.hashes[:len(quads)]
	for i := range quads {
		hashes[i] = hashQuad(&quads[i])
	}

	start := len(list)
	list = slices.Grow(list, len(quads))[:start+len(quads)]
	ids := list[start:][:len(quads)]
	nodes := f.nodes.Items
	guessIDs(ids, hashes, f.nodeIndex.slots.Items, f.nodeIndex.shift, unsafe.Pointer(&nodes[0]), unsafe.Sizeof(node{}))
	for i, guess := range ids {
		if nodes[guess].children != quads[i] {
			ids[i] = f.findNode(&quads[i], hashes[i])
		}
	}
	return list
}

// findNode returns the id of the node with the given children, and stores it if it is new.
//
// A new node is written before its slot is taken, so other workers never see half of
// one. If another worker takes the slot first, that slot is read again, since it may
// hold the very same node.
func (f *finder) findNode(children *quad, hash uint64) id {
	if isEmpty := children[nw]|children[ne]|children[sw]|children[se] == 0; isEmpty {
		return 0
	}
	nodes := f.nodes.Items
	slots := f.nodeIndex.slots.Items
	for i := bucketOf(hash, f.nodeIndex.shift); ; {
		if slot := atomic.LoadUint64(&slots[i]); slot != 0 {
			// If the hashes are equal they cancel out, and only the id is left.
			if n := slot ^ hash; n&hashBits == 0 && nodes[n].children == *children {
				return id(n)
			}
			i = (i + 1) & (len(slots) - 1)
			continue
		}
		if f.reservedNodes.isUsedUp() && !f.reserveNodes() {
			return 0
		}
		n := f.reservedNodes.next
		nodes[n].children = *children
		nodes[n].result = 0
		if f.compareAndSwap(&slots[i], 0, hash|uint64(n)) {
			f.reservedNodes.next++
			return id(n)
		}
	}
}

// findLeaves is [finder.findLeaf] for a batch of leaves, which follow one another
// in leaves. It reuses buffer for their ids.
func (f *finder) findLeaves(buffer []id, leaves []kernel.Leaf) []id {
	f.hashes = resized(f.hashes, len(leaves)/f.leafLength)
	for i := range f.hashes {
		f.hashes[i] = hashLeaf(leaves[i*f.leafLength:][:f.leafLength])
	}

	ids := resized(buffer, len(f.hashes))
	base := unsafe.Pointer(&f.leaves.Items[0])
	guessIDs(ids, f.hashes, f.leafIndex.slots.Items, f.leafIndex.shift, base, unsafe.Sizeof(kernel.Leaf{}))
	for i, offset := range ids {
		leaf := leaves[i*f.leafLength:][:f.leafLength]
		if !f.leafEquals(int(offset), leaf) {
			ids[i] = f.findLeaf(leaf, f.hashes[i])
		} else if offset != 0 {
			ids[i] |= leafBit
		}
	}
	return ids
}

// findLeaf returns the id of a leaf, and stores it if it is new. It shares the index
// with other workers in the same way as [finder.findNode].
func (f *finder) findLeaf(leaf []kernel.Leaf, hash uint64) id {
	if isEmpty := f.leafEquals(0, leaf); isEmpty {
		return 0
	}
	slots := f.leafIndex.slots.Items
	for i := bucketOf(hash, f.leafIndex.shift); ; {
		if slot := atomic.LoadUint64(&slots[i]); slot != 0 {
			if offset := slot ^ hash; offset&hashBits == 0 && f.leafEquals(int(offset), leaf) {
				return id(offset) | leafBit
			}
			i = (i + 1) & (len(slots) - 1)
			continue
		}
		if f.reservedLeaves.isUsedUp() && !f.reserveLeaves() {
			return 0
		}
		offset := f.reservedLeaves.next * len(leaf)
		for p := range leaf {
			f.leaves.Items[offset+p] = leaf[p]
		}
		if f.compareAndSwap(&slots[i], 0, hash|uint64(offset)) {
			f.reservedLeaves.next++
			return id(offset) | leafBit
		}
	}
}

// resized returns a slice of n items with any values, in buffer's memory if they fit.
func resized[T any](buffer []T, n int) []T { return slices.Grow(buffer[:0], n)[:n] }
