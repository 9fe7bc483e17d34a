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
	manyLeaves = 1 << 50
)

type uint128 struct{ high, low uint64 }

func (a uint128) add(b uint128) uint128 {
	low, carry := bits.Add64(a.low, b.low, 0)
	return uint128{a.high + b.high + carry, low}
}

// Root returns the square that holds the whole set, and its level.
func (t *Tree) Root() (Node, int) { return t.root, max(int(t.nodes[t.root].level), LeafLevel+1) }

// Len returns a bound on the tree's nodes: each is below it.
func (t *Tree) Len() int { return len(t.nodes) }

// Children returns the quadrants of a square above [LeafLevel].
func (t *Tree) Children(n Node) Quadrants { return t.nodes[n].children }

// Leaf returns the cells of a square at [LeafLevel].
func (t *Tree) Leaf(n Node) (l Leaf) {
	copy(l[:], t.leafWords(n))
	return l
}

func (t *Tree) leafWords(n Node) []uint64 {
	at := t.nodes[n].children
	return t.words[at[0] : at[0]+at[1]]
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

func (t *Tree) bounds() Rect        { return t.nodes[t.root].box.Add(t.corner()) }
func (t *Tree) planeCount() int     { return t.planes }
func (t *Tree) highestState() State { return t.nodes[t.root].highest }
func (t *Tree) population() uint128 { return t.nodes[t.root].count }

// flatSize assumes that each of a leaf's rows needs a word of its own.
func (t *Tree) flatSize() int64 { return t.nodes[t.root].leaves * 64 * int64(t.planes) }

// A placed square is one of a strip of squares that share their rows.
type placed struct {
	x    int64
	node Node
}

// spans halves the root into ever thinner strips, keeping only the squares
// with cells in the area, until the strips are a leaf high.
func (t *Tree) spans(area Rect, yield func(Span) bool) {
	_, rootLevel := t.Root()
	strips := make([][]placed, rootLevel+1)
	row := make([][]uint64, t.planes)
	var descend func(level int, y int64) bool
	descend = func(level int, y int64) bool {
		if level == LeafLevel {
			for dy := max(area.Min.Y-y, 0); dy < min(area.Max.Y-y, 8); dy++ {
				if !t.rowSpans(strips[level], y, dy, row, yield) {
					return false
				}
			}
			return true
		}
		for half := range 2 {
			top := y + int64(half)<<(level-1)
			strip := strips[level-1][:0]
			for _, square := range strips[level] {
				for side, child := range t.nodes[square.node].children[2*half:][:2] {
					x := square.x + int64(side)<<(level-1)
					if child != 0 && !t.nodes[child].box.Add(Point{x, top}).Intersect(area).Empty() {
						strip = append(strip, placed{x, child})
					}
				}
			}
			strips[level-1] = strip
			if len(strip) > 0 && !descend(level-1, top) {
				return false
			}
		}
		return true
	}
	strips[rootLevel] = []placed{{t.corner().X, t.root}}
	descend(rootLevel, t.corner().Y)
}

// rowSpans yields row dy of a strip of leaves, using row as its buffer.
func (t *Tree) rowSpans(leaves []placed, y, dy int64, row [][]uint64, yield func(Span) bool) bool {
	for len(leaves) > 0 {
		start := leaves[0].x &^ 63
		for p := range row {
			row[p] = row[p][:0]
		}
		for len(leaves) > 0 && (leaves[0].x-start)>>6 <= int64(len(row[0])) {
			j := (leaves[0].x - start) >> 6
			if j == int64(len(row[0])) {
				for p := range row {
					row[p] = append(row[p], 0)
				}
			}
			for p, word := range t.leafWords(leaves[0].node) {
				row[p][j] |= word >> (8 * dy) & 0xff << (leaves[0].x & 63)
			}
			leaves = leaves[1:]
		}
		if span := (Span{Point{start, y + dy}, row}); !span.isEmpty() && !yield(span) {
			return false
		}
	}
	return true
}

// equal relies on each distinct square being one node in each tree.
func (t *Tree) equal(other *Tree) bool {
	twins := make([]Node, len(t.nodes))
	var same func(a, b Node) bool
	same = func(a, b Node) bool {
		switch {
		case a == 0 || b == 0 || twins[a] != 0:
			return twins[a] == b && (a == 0) == (b == 0)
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
