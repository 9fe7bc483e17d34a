package hashlife

import (
	"math"

	"life/engine/internal/kernel"
	"life/engine/internal/memory"
	"life/engine/internal/parallel"
)

// An id names a node or, with leafBit set, a leaf. 0 is an empty square of any level.
type id = uint32

const (
	leafBit id = 1 << 31
	pending id = 1<<32 - 1 // stands for a result that is not yet known
)

// A quad is a square's four children: NW, NE, SW and SE.
type quad = [4]id

type node struct {
	children quad
	// future is a result below the stamp of the step that it is for, in one word so
	// that they change together. With a stamp of 0 there is none.
	future uint64
}

const stampBits = ^uint64(1<<32 - 1)

// A store holds one copy of each square. Its arrays move only between rounds.
type store struct {
	limit  memory.Limit
	pool   *parallel.Pool
	planes int

	nodes     memory.Array[node]
	leaves    memory.Array[kernel.Leaf] // the planes of each in turn
	nodeIndex index
	leafIndex index
}

func (s *store) init(limit memory.Limit, pool *parallel.Pool, planes int) {
	s.limit, s.pool, s.planes = limit, pool, planes
	s.resize(&s.nodeIndex, firstSlots)
	s.resize(&s.leafIndex, firstSlots)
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
	nodeSlots, leafSlots := int64(s.nodeIndex.len()), int64(s.leafIndex.len())
	if x == &s.nodeIndex {
		nodeSlots *= 2
	} else {
		leafSlots *= 2
	}
	return max(nodeSlots, leafSlots*int64(s.planes)) <= min(1<<31, math.MaxInt) && s.limit.Allows(s.size(int(nodeSlots), int(leafSlots)))
}

// grow enlarges each index that has run out, and reports false if one cannot.
func (s *store) grow() bool {
	for _, x := range []*index{&s.nodeIndex, &s.leafIndex} {
		if x.ranOut() && (!s.canGrow(x) || !s.resize(x, s.nextSize(x))) {
			return false
		}
	}
	return true
}

// nextSize doubles an index. If there is room to spare, the nodes skip the last
// sizes that would live in Go's heap, whose small pages take longer to get than to fill.
func (s *store) nextSize(x *index) int {
	const mappedSlots = 1 << 15
	if x == &s.nodeIndex && x.len() == mappedSlots/8 && s.limit.Allows(4*s.size(mappedSlots, s.leafIndex.len())) {
		return mappedSlots
	}
	return 2 * x.len()
}

// resize enlarges an index and the array behind it.
func (s *store) resize(x *index, slots int) bool {
	if x == &s.nodeIndex {
		return lengthen(&s.nodes, capacity(slots)) && x.resize(slots, s.pool)
	}
	return lengthen(&s.leaves, capacity(slots)*s.planes) && x.resize(slots, s.pool)
}

func lengthen[T any](a *memory.Array[T], n int) bool {
	if !a.Reserve(n) {
		return false
	}
	a.Items = a.Items[:n]
	return true
}

// fills reports whether more than one part in n of what can be stored is in use.
func (s *store) fills(n int) bool {
	fills := func(x *index) bool { return x.used() > capacity(x.len())/n && !s.canGrow(x) }
	return fills(&s.nodeIndex) || fills(&s.leafIndex)
}

func (s *store) leafIs(at int, planes []kernel.Leaf) bool {
	var differences uint64
	for p := range planes {
		a, b := &s.leaves.Items[at+p], &planes[p]
		differences |= (a[0] ^ b[0]) | (a[1] ^ b[1]) | (a[2] ^ b[2]) | (a[3] ^ b[3])
	}
	return differences == 0
}
