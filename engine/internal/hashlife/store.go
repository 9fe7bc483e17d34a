package hashlife

import (
	"math"
	"sync/atomic"

	"life/engine/internal/kernel"
	"life/engine/internal/memory"
	"life/engine/internal/parallel"
)

// An id names a square. It is an offset in the array of nodes or, if leafBit is set,
// in the array of leaves. The id 0 is the empty square of every level.
type id = uint32

const (
	leafBit id = 1 << 31
	pending id = 1<<32 - 1 // stands for a result that a worker has yet to find
)

func isLeaf(n id) bool { return n&leafBit != 0 }

// A quad is a square's four children.
type quad = [4]id

// These index a quad.
const (
	nw = iota
	ne
	sw
	se
)

// opposite returns the quadrant diagonally across from q. The child in quadrant q
// touches its parent's centre with its own quadrant opposite(q).
func opposite(q int) int { return se - q }

// A node is a square that is larger than a leaf.
type node struct {
	children quad
	// result has the id of the node's result in its lower half. The upper half is a tag
	// that says which step the result is for, or 0 if there is no result; see [round.tag].
	// They share a word so that one atomic operation changes both.
	result uint64
}

// tagBits selects the tag in [node.result].
const tagBits = ^uint64(1<<32 - 1)

func isPending(result *uint64) bool { return id(atomic.LoadUint64(result)) == pending }

// A store holds one copy of each square. Its arrays move only between rounds.
type store struct {
	limit memory.Limit
	pool  *parallel.Pool
	// leafLength is how many items of the array one leaf takes. That is one for each
	// bit plane, or fewer if the leaves are small.
	leafLength int

	nodes     memory.Array[node]
	leaves    memory.Array[kernel.Leaf]
	nodeIndex index
	leafIndex index

	// isLayered is set for StreamLife. Only then do the two arrays below have an item for
	// each node, which is 0 until it is asked for; see motion.go and lanes.go.
	isLayered  bool
	directions memory.Array[uint32]
	lanes      memory.Array[uint64]
}

func (s *store) init(limit memory.Limit, pool *parallel.Pool, leafLength int) {
	s.limit = limit
	s.pool = pool
	s.leafLength = leafLength
	s.resize(&s.nodeIndex, initialSlots)
	s.resize(&s.leafIndex, initialSlots)
}

func (s *store) free() {
	s.nodes.Free()
	s.leaves.Free()
	s.nodeIndex.slots.Free()
	s.leafIndex.slots.Free()
	s.directions.Free()
	s.lanes.Free()
}

// leafCells returns the cells of a leaf. They are valid until the store grows or is collected.
func (s *store) leafCells(n id) []kernel.Leaf { return s.leaves.Items[n&^leafBit:][:s.leafLength] }

// leafEquals reports whether the stored leaf at an offset has the same cells as leaf.
func (s *store) leafEquals(offset int, leaf []kernel.Leaf) bool {
	var differences uint64
	for p := range leaf {
		a, b := &s.leaves.Items[offset+p], &leaf[p]
		differences |= (a[0] ^ b[0]) | (a[1] ^ b[1]) | (a[2] ^ b[2]) | (a[3] ^ b[3])
	}
	return differences == 0
}

// size returns the bytes that the store takes when indexes of these sizes are full.
func (s *store) size(nodeSlots, leafSlots int) int64 {
	const slotBytes = 8
	nodeBytes := s.nodes.Size(capacity(nodeSlots))
	if s.isLayered {
		nodeBytes += s.directions.Size(capacity(nodeSlots)) + s.lanes.Size(capacity(nodeSlots))
	}
	leafBytes := s.leaves.Size(capacity(leafSlots) * s.leafLength)
	return nodeBytes + leafBytes + int64(nodeSlots+leafSlots)*slotBytes
}

// mustGrow reports whether a worker has been refused room for a square.
func (s *store) mustGrow() bool { return s.nodeIndex.ranOut() || s.leafIndex.ranOut() }

// canGrow reports whether an index can double in size.
func (s *store) canGrow(x *index) bool {
	nodeSlots, leafSlots := int64(s.nodeIndex.len()), int64(s.leafIndex.len())
	if x == &s.nodeIndex {
		nodeSlots *= 2
	} else {
		leafSlots *= 2
	}
	const maxItems = min(1<<31, math.MaxInt) // An id has 31 bits for an offset.
	idsSuffice := max(nodeSlots, leafSlots*int64(s.leafLength)) <= maxItems
	return idsSuffice && s.limit.Allows(s.size(int(nodeSlots), int(leafSlots)))
}

// grow enlarges each index that has run out. It reports false if one cannot grow.
func (s *store) grow() bool {
	for _, x := range []*index{&s.nodeIndex, &s.leafIndex} {
		if !x.ranOut() {
			continue
		}
		if !s.canGrow(x) || !s.resize(x, s.nextSize(x)) {
			return false
		}
	}
	return true
}

// nextSize returns the number of slots that an index grows to, which is usually double.
//
// If memory is plentiful, the node index skips the last sizes that would live in Go's
// heap. Getting their many small pages from the system takes longer than filling them.
func (s *store) nextSize(x *index) int {
	const firstMappedSlots = 1 << 15
	if x == &s.nodeIndex && x.len() == firstMappedSlots/8 {
		isPlentiful := s.limit.Allows(4 * s.size(firstMappedSlots, s.leafIndex.len()))
		if isPlentiful {
			return firstMappedSlots
		}
	}
	return 2 * x.len()
}

// resize enlarges an index and its array of squares. It reports false if the system
// has no more memory.
func (s *store) resize(x *index, slots int) bool {
	if x == &s.nodeIndex {
		return s.lengthenNodes(capacity(slots)) && x.resize(slots, s.pool)
	}
	return lengthen(&s.leaves, capacity(slots)*s.leafLength) && x.resize(slots, s.pool)
}

// lengthenNodes lengthens every array that has an item for each node.
func (s *store) lengthenNodes(n int) bool {
	if s.isLayered && (!lengthen(&s.directions, n) || !lengthen(&s.lanes, n)) {
		return false
	}
	return lengthen(&s.nodes, n)
}

func lengthen[T any](a *memory.Array[T], n int) bool {
	if !a.Reserve(n) {
		return false
	}
	a.Items = a.Items[:n]
	return true
}

// isFullerThan reports whether an index that cannot grow any more has over the given
// percentage of its capacity in use.
func (s *store) isFullerThan(percent int64) bool {
	isFuller := func(x *index) bool {
		return 100*int64(x.used()) > percent*int64(capacity(x.len())) && !s.canGrow(x)
	}
	return isFuller(&s.nodeIndex) || isFuller(&s.leafIndex)
}
