package cells

import (
	"hash/maphash"
	"math/bits"
	"slices"
)

// A TreeBuilder makes a [Tree] from the leaves up. The zero TreeBuilder is
// ready to use.
type TreeBuilder struct {
	tree Tree
	// slots is a hash table of the nodes. A slot holds a node's hash in its high half and
	// the node in its low half, or is 0 if it is free. A map would hold every key
	// again, and take most of the time of reading a large tree.
	slots []uint64
}

var nodeSeed = maphash.MakeSeed()

// slotFor returns the slot of the node that matches, or else an empty one, which
// [TreeBuilder.add] may fill.
func (b *TreeBuilder) slotFor(hash uint32, matches func(Node) bool) *uint64 {
	if len(b.tree.nodes) == cap(b.tree.nodes) {
		b.grow()
	}
	for i := hash; ; i++ {
		slot := &b.slots[i&uint32(len(b.slots)-1)]
		if *slot == 0 {
			return slot
		}
		if uint32(*slot>>32) == hash && matches(Node(*slot)) {
			return slot
		}
	}
}

func (b *TreeBuilder) add(n node, slot *uint64, hash uint32) Node {
	*slot = uint64(hash)<<32 | uint64(len(b.tree.nodes))
	b.tree.nodes = append(b.tree.nodes, n)
	return Node(*slot)
}

// grow doubles the room for nodes, which copies less than append would for a large tree.
func (b *TreeBuilder) grow() {
	nodes := b.tree.nodes
	slots := b.slots
	// Node 0 is the empty square, so even a new tree has a length of 1.
	b.tree.nodes = make([]node, max(len(nodes), 1), max(2*len(nodes), 64))
	copy(b.tree.nodes, nodes)
	b.slots = make([]uint64, 2*cap(b.tree.nodes))
	for _, slot := range slots {
		if slot != 0 {
			// The nodes are all different, so none needs comparing.
			free := b.slotFor(uint32(slot>>32), func(Node) bool { return false })
			*free = slot
		}
	}
}

// Size returns about how many bytes b holds, for callers that enforce a limit.
func (b *TreeBuilder) Size() int64 {
	return int64(cap(b.tree.nodes))*nodeBytes + int64(len(b.slots)+cap(b.tree.words))*8
}

// Leaf returns the node for an 8×8 square.
func (b *TreeBuilder) Leaf(l Leaf) Node {
	var occupied uint64
	planes := 0
	for p, word := range l {
		if word != 0 {
			occupied |= word
			planes = p + 1
		}
	}
	if planes == 0 {
		return 0
	}
	var folded uint64
	for _, word := range l[:planes] {
		folded = maphash.Comparable(nodeSeed, folded^word)
	}
	hash := uint32(folded)
	slot := b.slotFor(hash, func(n Node) bool {
		return b.tree.nodes[n].level == LeafLevel && slices.Equal(b.tree.leafWords(n), l[:planes])
	})
	if *slot != 0 {
		return Node(*slot)
	}
	n := b.add(node{
		children: Quadrants{Node(len(b.tree.words)), Node(planes)},
		box:      leafBounds(occupied),
		count:    uint128{low: uint64(bits.OnesCount64(occupied))},
		leaves:   1,
		level:    LeafLevel,
		highest:  highestIn(l[:planes]),
	}, slot, hash)
	b.tree.words = append(b.tree.words, l[:planes]...)
	return n
}

func leafBounds(occupied uint64) Rect {
	// Folding the eight rows onto one shows which columns have cells.
	folded := occupied | occupied>>32
	folded |= folded >> 16
	columns := uint8(folded | folded>>8)
	return Rect{
		Point{int64(bits.TrailingZeros8(columns)), int64(bits.TrailingZeros64(occupied) / 8)},
		Point{int64(bits.Len8(columns)), int64((bits.Len64(occupied) + 7) / 8)},
	}
}

// Branch returns the square made of four squares. Those that are not empty
// must share a level, below [MaxLevel].
func (b *TreeBuilder) Branch(children Quadrants) Node {
	if children == (Quadrants{}) {
		return 0
	}
	hash := uint32(maphash.Comparable(nodeSeed, children))
	slot := b.slotFor(hash, func(n Node) bool {
		// A leaf uses its children for other numbers, which could be equal by chance.
		return b.tree.nodes[n].children == children && b.tree.nodes[n].level > LeafLevel
	})
	if *slot != 0 {
		return Node(*slot)
	}
	parent := node{children: children}
	for q, id := range children {
		if id == 0 {
			continue
		}
		child := &b.tree.nodes[id]
		parent.level = child.level + 1
		parent.box = parent.box.Union(child.box.Add(quadrantCorner(q, int(parent.level))))
		parent.count = parent.count.add(child.count)
		parent.leaves = min(parent.leaves+child.leaves, manyLeaves)
		parent.highest = max(parent.highest, child.highest)
	}
	return b.add(parent, slot, hash)
}

// Set returns the cells of root, centred on (0, 0), and leaves b empty.
func (b *TreeBuilder) Set(root Node) Set {
	if root == 0 {
		*b = TreeBuilder{}
		return Set{}
	}
	var origin Point
	if b.tree.nodes[root].level == LeafLevel {
		// A root is never a leaf. The leaf becomes the south-east quadrant of a larger
		// square, which is moved so that the leaf is still centred.
		root = b.Branch(Quadrants{3: root})
		origin = Point{-4, -4}
	}
	root = b.shrink(root)
	tree := b.tree
	tree.root = root
	tree.planes = PlanesFor(int(tree.nodes[root].highest) + 1)
	*b = TreeBuilder{}
	return Set{&tree, origin}
}

// shrink returns the smallest branch that has the same centre and cells as root.
func (b *TreeBuilder) shrink(root Node) Node {
	for b.tree.nodes[root].level > LeafLevel+1 {
		side := int64(1) << b.tree.nodes[root].level
		middle := Box(side/4, side/4, side/2, side/2)
		if !b.tree.nodes[root].box.In(middle) {
			break
		}
		var inner Quadrants
		for q, child := range b.tree.Children(root) {
			inner[q] = b.tree.Children(child)[oppositeQuadrant(q)]
		}
		root = b.Branch(inner)
	}
	return root
}
