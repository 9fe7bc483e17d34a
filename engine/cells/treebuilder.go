package cells

import "math/bits"

// A TreeBuilder makes a [Tree] from the leaves up. The zero TreeBuilder is
// ready to use.
type TreeBuilder struct {
	tree     Tree
	branches map[Quadrants]Node
	plain    map[uint64]Node // two-state leaves, whose short key hashes faster
	decaying map[Leaf]Node
}

func (b *TreeBuilder) add(n node) Node {
	if b.tree.nodes == nil {
		b.tree.nodes = make([]node, 1, 64)
		b.branches, b.plain, b.decaying = map[Quadrants]Node{}, map[uint64]Node{}, map[Leaf]Node{}
	}
	if len(b.tree.nodes) == cap(b.tree.nodes) {
		// Doubling copies less than append would for a large tree.
		b.tree.nodes = append(make([]node, 0, 2*len(b.tree.nodes)), b.tree.nodes...)
	}
	b.tree.nodes = append(b.tree.nodes, n)
	return Node(len(b.tree.nodes) - 1)
}

// Size returns about how many bytes b holds, for callers that enforce a limit.
func (b *TreeBuilder) Size() int64 {
	const mapEntryBytes = 48
	return int64(cap(b.tree.nodes))*nodeBytes + int64(len(b.tree.nodes))*mapEntryBytes + int64(cap(b.tree.words))*8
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
	var n Node
	switch planes {
	case 0:
		return 0
	case 1:
		n = b.plain[l[0]]
	default:
		n = b.decaying[l]
	}
	if n != 0 {
		return n
	}
	n = b.add(node{
		children: Quadrants{Node(len(b.tree.words)), Node(planes)},
		box:      leafBounds(occupied),
		count:    uint128{low: uint64(bits.OnesCount64(occupied))},
		leaves:   1,
		level:    LeafLevel,
		highest:  highestIn(l[:planes]),
	})
	b.tree.words = append(b.tree.words, l[:planes]...)
	if planes == 1 {
		b.plain[l[0]] = n
	} else {
		b.decaying[l] = n
	}
	return n
}

func leafBounds(occupied uint64) Rect {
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
	if n, ok := b.branches[children]; ok {
		return n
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
	n := b.add(parent)
	b.branches[children] = n
	return n
}

// Set returns the cells of root, centred on (0, 0), and leaves b empty.
func (b *TreeBuilder) Set(root Node) Set {
	if root == 0 {
		*b = TreeBuilder{}
		return Set{}
	}
	var origin Point
	if b.tree.nodes[root].level == LeafLevel {
		root, origin = b.Branch(Quadrants{3: root}), Point{-4, -4}
	}
	for b.tree.nodes[root].level > LeafLevel+1 {
		side := int64(1) << b.tree.nodes[root].level
		if !b.tree.nodes[root].box.In(Box(side/4, side/4, side/2, side/2)) {
			break
		}
		var inner Quadrants
		for q, child := range b.tree.Children(root) {
			inner[q] = b.tree.Children(child)[3-q]
		}
		root = b.Branch(inner)
	}
	tree := b.tree
	tree.root, tree.planes = root, PlanesFor(int(tree.nodes[root].highest)+1)
	*b = TreeBuilder{}
	return Set{&tree, origin}
}
