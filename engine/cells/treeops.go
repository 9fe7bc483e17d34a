package cells

import (
	"math"
	"math/bits"
)

// Tree returns s as a tree with the given centre. That is free if s is stored
// so already. Otherwise the time is in proportion to the size of its storage.
func (s Set) Tree(centre Point) *Tree { return s.TreeWithin(centre, math.MaxInt64) }

// TreeWithin is like [Set.Tree], but returns nil if turning rows into a tree
// would take more than about so many bytes. Random cells take about thirty times
// as much memory in a tree as in rows.
func (s Set) TreeWithin(centre Point, bytes int64) *Tree {
	s = s.Translate(Point{}.Sub(centre))
	switch store := s.resolved().store.(type) {
	case *rows:
		return treeOfRows(s, bytes)
	case *Tree:
		if s.origin == (Point{}) {
			return store
		}
		return store.shift(s.origin)
	}
	return &Tree{nodes: make([]node, 1), planes: 1}
}

// shift returns t with its cells moved by the given offset. Each new square
// is a window on four old ones, at an offset that depends only on its level.
func (t *Tree) shift(by Point) *Tree {
	// The root's quadrants must be large enough for the cells, both before and after.
	box := t.bounds().Add(by)
	furthest := max(-box.Min.X, -box.Min.Y, box.Max.X, box.Max.Y)
	_, rootLevel := t.Root()
	level := max(bits.Len64(uint64(furthest-1)), rootLevel-1)

	var old TreeBuilder
	quadrants := t.quadrantsIn(&old, level)
	oldAt := func(x, y int64) Node {
		if !isAtCentre(Point{x, y}) {
			return 0
		}
		return quadrants[quadrantAt(x+1, y+1)]
	}

	w := windows{from: &old.tree, offset: Point{}.Sub(by), made: map[Quadrants]Node{}}
	var children Quadrants
	for q := range children {
		// This is the old square in which the new quadrant's top-left cell lies.
		x := int64(q&1) - 1 + w.offset.X>>level
		y := int64(q>>1) - 1 + w.offset.Y>>level
		children[q] = w.window(Quadrants{oldAt(x, y), oldAt(x+1, y), oldAt(x, y+1), oldAt(x+1, y+1)}, level)
	}
	return w.into.Set(w.into.Branch(children)).store.(*Tree)
}

// isAtCentre reports whether a position, counted in squares, is one of the four that
// meet at the tree's centre.
func isAtCentre(at Point) bool { return at.In(Box(-1, -1, 2, 2)) }

// quadrantsIn makes t again in b, and returns the four squares of the given level
// around its centre.
func (t *Tree) quadrantsIn(b *TreeBuilder, level int) Quadrants {
	_, rootLevel := t.Root()
	root := t.rebuild(b, 0, MaxPlanes)
	quadrants := b.tree.Children(root)
	for range level - (rootLevel - 1) {
		for q, n := range quadrants {
			// Each quadrant is put into the corner of a larger one that touches the centre.
			var children Quadrants
			children[oppositeQuadrant(q)] = n
			quadrants[q] = b.Branch(children)
		}
	}
	return quadrants
}

// rebuild makes t's first planes again in b, turned by o, and returns the new root.
func (t *Tree) rebuild(b *TreeBuilder, o Orientation, planes int) Node {
	made := make([]Node, len(t.nodes))
	for n := Node(1); n <= t.root; n++ {
		if t.nodes[n].level == LeafLevel {
			leaf := t.Leaf(n)
			clear(leaf[planes:])
			made[n] = b.Leaf(orientLeaf(leaf, o))
			continue
		}
		var children Quadrants
		for q, child := range t.Children(n) {
			to := o.Apply(Point{int64(q&1) - 1, int64(q>>1) - 1})
			children[quadrantAt(to.X+1, to.Y+1)] = made[child]
		}
		made[n] = b.Branch(children)
	}
	return made[t.root]
}

// windows cuts the squares of one tree out of another's.
type windows struct {
	from   *Tree
	into   TreeBuilder
	offset Point
	made   map[Quadrants]Node
}

// window returns the square of the given level that lies at the offset within a block of
// four squares of that level. Only the offset's low bits, as many as the level, count.
func (w *windows) window(block Quadrants, level int) Node {
	if block == (Quadrants{}) {
		return 0
	}
	if n, ok := w.made[block]; ok {
		return n
	}
	var n Node
	if level == LeafLevel {
		n = w.into.Leaf(w.leafWindow(block))
	} else {
		// The children of the block's squares form a grid of 4×4, in which the window
		// starts at the first or the second column and row.
		at := func(x, y int64) Node {
			parent := block[quadrantAt(x>>1, y>>1)]
			return w.from.Children(parent)[quadrantAt(x&1, y&1)]
		}
		left := w.offset.X >> (level - 1) & 1
		top := w.offset.Y >> (level - 1) & 1
		var children Quadrants
		for q := range children {
			x, y := left+int64(q&1), top+int64(q>>1)
			children[q] = w.window(Quadrants{at(x, y), at(x+1, y), at(x, y+1), at(x+1, y+1)}, level-1)
		}
		n = w.into.Branch(children)
	}
	w.made[block] = n
	return n
}

func (w *windows) leafWindow(block Quadrants) (l Leaf) {
	dx, dy := w.offset.X&7, w.offset.Y&7
	fromWest := columnsOfLeaf(0, 8-dx)
	nw := w.from.Leaf(block[0])
	ne := w.from.Leaf(block[1])
	sw := w.from.Leaf(block[2])
	se := w.from.Leaf(block[3])
	for p := range l {
		north := (nw[p]>>dx)&fromWest | (ne[p]<<(8-dx))&^fromWest
		south := (sw[p]>>dx)&fromWest | (se[p]<<(8-dx))&^fromWest
		l[p] = north>>(8*dy) | south<<(64-8*dy)
	}
	return l
}

// columnsOfLeaf returns the bits of a leaf in columns left up to right.
func columnsOfLeaf(left, right int64) uint64 {
	const everyRow = 0x0101010101010101
	return (1<<right - 1<<left) * everyRow
}

// rowsOfLeaf returns the bits of a leaf in rows top up to bottom.
func rowsOfLeaf(top, bottom int64) uint64 { return 1<<(8*bottom) - 1<<(8*top) }

// clip returns the cells in r, as a tree with the same centre.
func (t *Tree) clip(r Rect) Set {
	type part struct {
		node Node
		kept Rect
	}
	var b TreeBuilder
	made := map[part]Node{}
	// cut returns the part of a square that lies in r, which is measured from the square's corner.
	var cut func(n Node, r Rect) Node
	cut = func(n Node, r Rect) Node {
		r = r.Intersect(t.nodes[n].box)
		if r.Empty() {
			return 0
		}
		result, ok := made[part{n, r}]
		if ok {
			return result
		}
		if level := int(t.nodes[n].level); level == LeafLevel {
			l := t.Leaf(n)
			for p := range l {
				l[p] &= columnsOfLeaf(r.Min.X, r.Max.X) & rowsOfLeaf(r.Min.Y, r.Max.Y)
			}
			result = b.Leaf(l)
		} else {
			var children Quadrants
			for q, child := range t.Children(n) {
				children[q] = cut(child, r.Add(Point{}.Sub(quadrantCorner(q, level))))
			}
			result = b.Branch(children)
		}
		made[part{n, r}] = result
		return result
	}
	return b.Set(cut(t.root, r.Add(Point{}.Sub(t.corner()))))
}
