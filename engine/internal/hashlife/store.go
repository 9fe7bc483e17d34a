package hashlife

import (
	"slices"
	"unsafe"

	"life/engine/internal/kernel"
	"life/engine/internal/memory"
)

// An id names a node or, with leafBit set, a leaf. 0 is an empty square of any level.
type id = uint32

const leafBit id = 1 << 31

// A quad is a square's four children: NW, NE, SW and SE.
type quad = [4]id

type node struct {
	children quad
	result   id
	stamp    uint32 // of the step that result is for; 0 if there is none
}

// A store holds one copy of each square. Children come before their parents.
type store struct {
	limit  memory.Limit
	planes int

	nodes     memory.Array[node]
	leaves    memory.Array[kernel.Leaf] // the planes of each in turn
	nodeIndex index
	leafIndex index
	hashes    []uint64 // scratch

	// full is set once a square could not be stored. Until the next collection
	// the squares that are returned mean nothing.
	full          bool
	justCollected bool // no step has been completed since
}

func (s *store) init(limit memory.Limit, planes int) {
	s.limit, s.planes = limit, planes
	s.nodes.Items = make([]node, 1, capacity(firstSlots)+1)
	s.leaves.Items = make([]kernel.Leaf, planes, (capacity(firstSlots)+1)*planes)
	s.nodeIndex.resize(firstSlots, 0)
	s.leafIndex.resize(firstSlots, 0)
}

func (s *store) free() {
	s.nodes.Free()
	s.leaves.Free()
	s.nodeIndex.slots.Free()
	s.leafIndex.slots.Free()
}

// size returns the bytes that the store takes when indexes of these sizes are full.
func (s *store) size(nodeSlots, leafSlots int) int64 {
	return s.nodes.Size(capacity(nodeSlots)) + s.leaves.Size(capacity(leafSlots)*s.planes) + int64(nodeSlots+leafSlots)*8
}

// canGrow reports whether an index can double, within the limit and 31 bits.
func (s *store) canGrow(x *index) bool {
	nodeSlots, leafSlots := len(s.nodeIndex.slots.Items), len(s.leafIndex.slots.Items)
	if x == &s.nodeIndex {
		nodeSlots *= 2
	} else {
		leafSlots *= 2
	}
	return int64(max(nodeSlots, leafSlots*s.planes)) <= 1<<31 && s.limit.Allows(s.size(nodeSlots, leafSlots))
}

// grow doubles a full index and the array behind it, or marks the store full.
func (s *store) grow(x *index) bool {
	slots := 2 * len(x.slots.Items)
	s.full = s.full || !s.canGrow(x) ||
		x == &s.nodeIndex && !s.nodes.Reserve(capacity(slots)+1) ||
		x == &s.leafIndex && !s.leaves.Reserve((capacity(slots)+1)*s.planes) ||
		!x.resize(slots, capacity(slots/2))
	return !s.full
}

// fills reports whether more than one part in n of what can be stored is in use.
func (s *store) fills(n int) bool {
	return slices.ContainsFunc([]*index{&s.nodeIndex, &s.leafIndex}, func(x *index) bool {
		most := capacity(len(x.slots.Items))
		return most-x.room > most/n && !s.canGrow(x)
	})
}

// join returns the square with the given children.
func (s *store) join(children quad) id { return s.findNode(&children, hashQuad(&children)) }

// joinAll appends the square of each quad to joined.
func (s *store) joinAll(joined []id, quads []quad) []id {
	s.hashes = resized(s.hashes, len(quads))
	for i := range quads {
		s.hashes[i] = hashQuad(&quads[i])
	}
	joined = slices.Grow(joined, len(quads))[:len(joined)+len(quads)]
	ids := joined[len(joined)-len(quads):]
	s.nodeIndex.guess(ids, s.hashes, unsafe.Pointer(&s.nodes.Items[0]), unsafe.Sizeof(node{}))
	for i, n := range ids {
		if s.nodes.Items[n].children != quads[i] {
			ids[i] = s.findNode(&quads[i], s.hashes[i])
		}
	}
	return joined
}

func resized[T any](buffer []T, n int) []T { return slices.Grow(buffer[:0], n)[:n] }

func (s *store) findNode(children *quad, hash uint64) id {
	if children[0]|children[1]|children[2]|children[3] == 0 {
		return 0
	}
	x := &s.nodeIndex
	slots := x.slots.Items
	i := x.home(hash)
	for ; slots[i] != 0; i = (i + 1) & (len(slots) - 1) {
		if n := slots[i] ^ hash; n&hashBits == 0 && s.nodes.Items[n].children == *children {
			return id(n)
		}
	}
	if x.room == 0 {
		if !s.grow(x) {
			return 0
		}
		return s.findNode(children, hash)
	}
	n := len(s.nodes.Items)
	s.nodes.Items = s.nodes.Items[:n+1]
	s.nodes.Items[n] = node{children: *children}
	slots[i] = hash | uint64(n)
	x.room--
	return id(n)
}

// leafAll returns the id of each leaf, whose planes follow one another, reusing buffer.
func (s *store) leafAll(buffer []id, planes []kernel.Leaf) []id {
	s.hashes = resized(s.hashes, len(planes)/s.planes)
	for i := range s.hashes {
		s.hashes[i] = hashLeaf(planes[i*s.planes:][:s.planes])
	}
	ids := resized(buffer, len(s.hashes))
	s.leafIndex.guess(ids, s.hashes, unsafe.Pointer(&s.leaves.Items[0]), unsafe.Sizeof(kernel.Leaf{}))
	for i, at := range ids {
		if leaf := planes[i*s.planes:][:s.planes]; !s.leafIs(int(at), leaf) {
			ids[i] = s.findLeaf(leaf, s.hashes[i])
		} else if at != 0 {
			ids[i] |= leafBit
		}
	}
	return ids
}

func (s *store) findLeaf(planes []kernel.Leaf, hash uint64) id {
	if s.leafIs(0, planes) {
		return 0
	}
	x := &s.leafIndex
	slots := x.slots.Items
	i := x.home(hash)
	for ; slots[i] != 0; i = (i + 1) & (len(slots) - 1) {
		if at := slots[i] ^ hash; at&hashBits == 0 && s.leafIs(int(at), planes) {
			return id(at) | leafBit
		}
	}
	if x.room == 0 {
		if !s.grow(x) {
			return 0
		}
		return s.findLeaf(planes, hash)
	}
	at := len(s.leaves.Items)
	s.leaves.Items = s.leaves.Items[:at+len(planes)]
	for p := range planes {
		s.leaves.Items[at+p] = planes[p]
	}
	slots[i] = hash | uint64(at)
	x.room--
	return id(at) | leafBit
}

func (s *store) leafIs(at int, planes []kernel.Leaf) bool {
	var differences uint64
	for p := range planes {
		a, b := &s.leaves.Items[at+p], &planes[p]
		differences |= (a[0] ^ b[0]) | (a[1] ^ b[1]) | (a[2] ^ b[2]) | (a[3] ^ b[3])
	}
	return differences == 0
}
