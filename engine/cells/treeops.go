package cells

import (
	"cmp"
	"math"
	"math/bits"
	"slices"
)

// Tree returns s as a tree with the given centre. That is free if s is stored
// so already, and otherwise follows the size of its storage.
func (s Set) Tree(centre Point) *Tree { return s.TreeWithin(centre, math.MaxInt64) }

// TreeWithin is like [Set.Tree], but returns nil if turning rows into a tree
// would take more than about so many bytes. A soup grows thirtyfold.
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

// A square is a node at a position that is counted in squares of its level.
type square struct {
	at   Point
	node Node
}

func treeOfRows(s Set, bytes int64) *Tree {
	var b TreeBuilder
	squares := leavesOf(s, &b, bytes)
	if squares == nil {
		return nil
	}
	// Parents are gathered level by level until only the root's quadrants remain.
	for slices.ContainsFunc(squares, func(sq square) bool { return !sq.at.In(Box(-1, -1, 2, 2)) }) {
		slices.SortFunc(squares, func(a, b square) int {
			return cmp.Or(cmp.Compare(a.at.Y>>1, b.at.Y>>1), cmp.Compare(a.at.X, b.at.X))
		})
		parents := squares[:0]
		for i := 0; i < len(squares); {
			at := Point{squares[i].at.X >> 1, squares[i].at.Y >> 1}
			var children Quadrants
			for ; i < len(squares) && squares[i].at.X>>1 == at.X && squares[i].at.Y>>1 == at.Y; i++ {
				children[squares[i].at.Y&1*2+squares[i].at.X&1] = squares[i].node
			}
			// Scattered cells have far more branches than leaves.
			if b.Size() > bytes {
				return nil
			}
			parents = append(parents, square{at, b.Branch(children)})
		}
		squares = parents
	}
	var children Quadrants
	for _, sq := range squares {
		children[(sq.at.Y+1)*2+sq.at.X+1] = sq.node
	}
	return b.Set(b.Branch(children)).store.(*Tree)
}

// leavesOf cuts s into leaves, eight rows at a time. It returns nil if they
// take more than so many bytes.
func leavesOf(s Set, b *TreeBuilder, bytes int64) []square {
	type piece struct {
		x     int64
		word  uint64
		row   uint8
		plane uint8
	}
	var (
		squares []square
		pieces  []piece
		strip   int64
	)
	fits := func() bool {
		const squareBytes, pieceBytes = 2 * 24, 2 * 24 // with room to grow
		return b.Size()+int64(len(squares))*squareBytes+int64(len(pieces))*pieceBytes <= bytes
	}
	flush := func() bool {
		slices.SortFunc(pieces, func(a, b piece) int { return cmp.Compare(a.x, b.x) })
		for i := 0; i < len(pieces); {
			if !fits() {
				return false
			}
			x := pieces[i].x
			var leaves [8]Leaf
			for ; i < len(pieces) && pieces[i].x == x; i++ {
				for j := range leaves {
					leaves[j][pieces[i].plane] |= pieces[i].word >> (8 * j) & 0xff << (8 * pieces[i].row)
				}
			}
			for j := range leaves {
				if n := b.Leaf(leaves[j]); n != 0 {
					squares = append(squares, square{Point{x>>3 + int64(j), strip}, n})
				}
			}
		}
		pieces = pieces[:0]
		return true
	}
	if s.origin.X&63 != 0 {
		s = s.flatten(s.Bounds())
	}
	for span := range s.Spans(s.Bounds()) {
		if span.Start.Y>>3 != strip {
			if !flush() {
				return nil
			}
			strip = span.Start.Y >> 3
		}
		for p, plane := range span.Planes {
			for j, word := range plane {
				if !fits() {
					return nil
				}
				pieces = append(pieces, piece{span.Start.X + int64(j)<<6, word, uint8(span.Start.Y & 7), uint8(p)})
			}
		}
	}
	if !flush() {
		return nil
	}
	return squares
}

// shift returns t with its cells moved by the given offset. Each new square
// is a window on four old ones, at an offset that depends only on its level.
func (t *Tree) shift(by Point) *Tree {
	box := t.bounds().Add(by)
	_, rootLevel := t.Root()
	level := max(bits.Len64(uint64(max(-box.Min.X, -box.Min.Y, box.Max.X, box.Max.Y)-1)), rootLevel-1)

	var old TreeBuilder
	quadrants := t.quadrantsIn(&old, level)
	oldAt := func(x, y int64) Node {
		if !(Point{x, y}).In(Box(-1, -1, 2, 2)) {
			return 0
		}
		return quadrants[(y+1)*2+x+1]
	}

	w := windows{from: &old.tree, offset: Point{}.Sub(by), made: map[Quadrants]Node{}}
	var children Quadrants
	for q := range children {
		x, y := int64(q&1)-1+w.offset.X>>level, int64(q>>1)-1+w.offset.Y>>level
		children[q] = w.window(Quadrants{oldAt(x, y), oldAt(x+1, y), oldAt(x, y+1), oldAt(x+1, y+1)}, level)
	}
	return w.into.Set(w.into.Branch(children)).store.(*Tree)
}

// quadrantsIn makes t again in b, and returns the four squares of the given level
// around its centre.
func (t *Tree) quadrantsIn(b *TreeBuilder, level int) Quadrants {
	_, rootLevel := t.Root()
	root := t.rebuild(b, 0, MaxPlanes)
	quadrants := b.tree.Children(root)
	for range level - (rootLevel - 1) {
		for q, n := range quadrants {
			var children Quadrants
			children[3-q] = n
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
			children[(to.Y+1)*2+to.X+1] = made[child]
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
		at := func(x, y int64) Node { return w.from.Children(block[y>>1*2+x>>1])[y&1*2+x&1] }
		var children Quadrants
		for q := range children {
			x, y := int64(q&1)+w.offset.X>>(level-1)&1, int64(q>>1)+w.offset.Y>>(level-1)&1
			children[q] = w.window(Quadrants{at(x, y), at(x+1, y), at(x, y+1), at(x+1, y+1)}, level-1)
		}
		n = w.into.Branch(children)
	}
	w.made[block] = n
	return n
}

func (w *windows) leafWindow(block Quadrants) (l Leaf) {
	dx, dy := w.offset.X&7, w.offset.Y&7
	kept := columnsOfLeaf(0, 8-dx)
	nw, ne, sw, se := w.from.Leaf(block[0]), w.from.Leaf(block[1]), w.from.Leaf(block[2]), w.from.Leaf(block[3])
	for p := range l {
		north := nw[p]>>dx&kept | ne[p]<<(8-dx)&^kept
		south := sw[p]>>dx&kept | se[p]<<(8-dx)&^kept
		l[p] = north>>(8*dy) | south<<(64-8*dy)
	}
	return l
}

// columnsOfLeaf returns the bits of a leaf in columns left up to right.
func columnsOfLeaf(left, right int64) uint64 { return (1<<right - 1<<left) * 0x0101010101010101 }

// clip returns the cells in r, as a tree with the same centre.
func (t *Tree) clip(r Rect) Set {
	type part struct {
		node Node
		kept Rect
	}
	var b TreeBuilder
	made := map[part]Node{}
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
				l[p] &= columnsOfLeaf(r.Min.X, r.Max.X) & (1<<(8*r.Max.Y) - 1<<(8*r.Min.Y))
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
