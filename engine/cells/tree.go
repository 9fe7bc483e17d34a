package cells

import (
	"math/bits"
)

// A square of level k has a side of 2^k cells.
const (
	LeafLevel = 3
	MaxLevel  = 62
)

// A Node is a square in a [Tree]. Node 0 is an empty square of any level.
type Node uint32

// Quadrants are a square's four children: NW, NE, SW and SE.
type Quadrants [4]Node

// A Leaf is an 8×8 square, a word for each plane. The cell (x, y) is bit 8y+x.
type Leaf [MaxPlanes]uint64

// State returns the state of the cell (x, y).
func (l *Leaf) State(x, y int) State {
	var planeBits uint
	for p, word := range l {
		planeBits |= uint(word>>(8*y+x)&1) << p
	}
	return StateOf(planeBits)
}

// Add gives a state to the dead cell (x, y).
func (l *Leaf) Add(x, y int, state State) {
	for rest := state.Bits(); rest != 0; rest &= rest - 1 {
		l[bits.TrailingZeros(rest)] |= 1 << (8*y + x)
	}
}

// A Tree is an immutable quadtree in which equal squares are one node. The
// top-left cell of the root's south-east quadrant is the tree's centre. The
// root is the smallest square that holds every cell, and is never a leaf.
type Tree struct {
	nodes  []node // children before parents
	words  []uint64
	root   Node
	planes int
}

type node struct {
	children Quadrants // for a leaf: its offset in words, and how many it has
	box      Rect      // of its cells, from its top-left corner
	count    uint128
	leaves   int64 // non-empty leaves below it, up to manyLeaves
	level    uint8
	highest  State
}

const (
	nodeBytes  = 80
	manyLeaves = 1 << 50 // The count of leaves stops here, so that sizes cannot overflow.
)

type uint128 struct{ high, low uint64 }

func (a uint128) add(b uint128) uint128 {
	low, carry := bits.Add64(a.low, b.low, 0)
	return uint128{a.high + b.high + carry, low}
}

// Root returns the square that holds the whole set, and its level.
func (t *Tree) Root() (Node, int) { return t.root, max(int(t.nodes[t.root].level), LeafLevel+1) }

// Len returns a number that is higher than any of the tree's nodes, so that a slice of
// that length can hold something for each.
func (t *Tree) Len() int { return len(t.nodes) }

// Children returns the quadrants of a square above [LeafLevel].
func (t *Tree) Children(n Node) Quadrants { return t.nodes[n].children }

// Leaf returns the cells of a square at [LeafLevel].
func (t *Tree) Leaf(n Node) (l Leaf) {
	copy(l[:], t.leafWords(n))
	return l
}

func (t *Tree) leafWords(n Node) []uint64 {
	offset := t.nodes[n].children[0]
	planes := t.nodes[n].children[1]
	return t.words[offset : offset+planes]
}

// corner returns the root's top-left cell.
func (t *Tree) corner() Point {
	_, level := t.Root()
	return Point{-1 << (level - 1), -1 << (level - 1)}
}

// quadrantCorner returns where quadrant q starts within a square of this level.
func quadrantCorner(q, level int) Point {
	return Point{int64(q&1) << (level - 1), int64(q>>1) << (level - 1)}
}

// quadrantAt returns the index of the quadrant at (x, y), where each is 0 or 1.
func quadrantAt(x, y int64) int64 { return 2*y + x }

// oppositeQuadrant returns SE for NW, SW for NE, and so on.
func oppositeQuadrant(q int) int { return 3 - q }

func (t *Tree) bounds() Rect        { return t.nodes[t.root].box.Add(t.corner()) }
func (t *Tree) planeCount() int     { return t.planes }
func (t *Tree) highestState() State { return t.nodes[t.root].highest }
func (t *Tree) population() uint128 { return t.nodes[t.root].count }

// flatSize assumes that each of a leaf's rows needs a word of its own.
func (t *Tree) flatSize() int64 { return t.nodes[t.root].leaves * 64 * int64(t.planes) }

// equal reports whether two trees with one centre hold the same cells. Each distinct
// square is one node in each tree, so a node of t can match only one node of the other.
// Once that twin is known, the square need not be compared again.
func (t *Tree) equal(other *Tree) bool {
	twins := make([]Node, len(t.nodes))
	var same func(a, b Node) bool
	same = func(a, b Node) bool {
		switch {
		case a == 0 || b == 0:
			return a == b
		case twins[a] != 0:
			return twins[a] == b
		case t.nodes[a].level != other.nodes[b].level:
			return false
		}
		twins[a] = b
		if t.nodes[a].level == LeafLevel {
			return t.Leaf(a) == other.Leaf(b)
		}
		for q, child := range t.Children(a) {
			if !same(child, other.Children(b)[q]) {
				return false
			}
		}
		return true
	}
	return same(t.root, other.root)
}
