package cells

import (
	"cmp"
	"slices"
)

// A square is a node at a position that is counted in squares of its level.
type square struct {
	at   Point
	node Node
}

// parentAt returns the position of the square one level up that holds s.
func (s square) parentAt() Point { return Point{s.at.X >> 1, s.at.Y >> 1} }

// A rowsConverter turns rows of words into a tree, within a limit on its memory.
type rowsConverter struct {
	builder  TreeBuilder
	maxBytes int64
	squares  []square // all of one level, starting with the leaves

	// The words of eight rows are collected, and then cut into a strip of leaves.
	strip int64 // the first of those rows, divided by 8
	words []stripWord
}

// A stripWord is 64 cells of one plane in a strip of leaves.
type stripWord struct {
	x     int64
	cells uint64
	row   uint8 // within the strip
	plane uint8
}

// treeOfRows returns nil if the tree would take more than about maxBytes.
func treeOfRows(s Set, maxBytes int64) *Tree {
	c := rowsConverter{maxBytes: maxBytes}
	if !c.makeLeaves(s) {
		return nil
	}
	// Parents are made level by level, until only the root's quadrants remain.
	for slices.ContainsFunc(c.squares, func(sq square) bool { return !isAtCentre(sq.at) }) {
		if !c.makeParents() {
			return nil
		}
	}
	var children Quadrants
	for _, sq := range c.squares {
		children[quadrantAt(sq.at.X+1, sq.at.Y+1)] = sq.node
	}
	return c.builder.Set(c.builder.Branch(children)).store.(*Tree)
}

// fits reports whether the leaves so far, and the buffers for them, are within the limit.
func (c *rowsConverter) fits() bool {
	// A square and a stripWord take 24 bytes each, and their slices may have as much to spare.
	const itemBytes = 2 * 24
	return c.builder.Size()+int64(len(c.squares)+len(c.words))*itemBytes <= c.maxBytes
}

// makeLeaves cuts s into leaves. It returns false if they pass the limit.
func (c *rowsConverter) makeLeaves(s Set) bool {
	if s.origin.X&63 != 0 {
		// Each word must line up with eight leaves, so the cells are copied into words that do.
		s = s.flatten(s.Bounds())
	}
	for span := range s.Spans(s.Bounds()) {
		if strip := span.Start.Y >> 3; strip != c.strip {
			if !c.finishStrip() {
				return false
			}
			c.strip = strip
		}
		row := uint8(span.Start.Y & 7)
		for p, plane := range span.Planes {
			for j, word := range plane {
				if !c.fits() {
					return false
				}
				x := span.Start.X + int64(j)<<6
				c.words = append(c.words, stripWord{x: x, cells: word, row: row, plane: uint8(p)})
			}
		}
	}
	return c.finishStrip()
}

// finishStrip makes leaves of the collected words. It returns false if they pass the limit.
func (c *rowsConverter) finishStrip() bool {
	slices.SortFunc(c.words, func(a, b stripWord) int { return cmp.Compare(a.x, b.x) })
	for rest := c.words; len(rest) > 0; {
		if !c.fits() {
			return false
		}
		// The words at one x make eight leaves. Each byte of a word is a row of one.
		x := rest[0].x
		var leaves [8]Leaf
		for ; len(rest) > 0 && rest[0].x == x; rest = rest[1:] {
			word := rest[0]
			for j := range leaves {
				eightCells := word.cells >> (8 * j) & 0xff
				leaves[j][word.plane] |= eightCells << (8 * word.row)
			}
		}
		for j := range leaves {
			if n := c.builder.Leaf(leaves[j]); n != 0 {
				c.squares = append(c.squares, square{Point{x>>3 + int64(j), c.strip}, n})
			}
		}
	}
	c.words = c.words[:0]
	return true
}

// makeParents replaces the squares with those one level up. It returns false if they pass
// the limit, as they may, since scattered cells have far more branches than leaves.
func (c *rowsConverter) makeParents() bool {
	// This order brings the children of each parent together.
	slices.SortFunc(c.squares, func(a, b square) int {
		return cmp.Or(cmp.Compare(a.at.Y>>1, b.at.Y>>1), cmp.Compare(a.at.X, b.at.X))
	})
	parents := c.squares[:0]
	for rest := c.squares; len(rest) > 0; {
		at := rest[0].parentAt()
		var children Quadrants
		for ; len(rest) > 0 && rest[0].parentAt() == at; rest = rest[1:] {
			child := rest[0]
			children[quadrantAt(child.at.X&1, child.at.Y&1)] = child.node
		}
		if c.builder.Size() > c.maxBytes {
			return false
		}
		parents = append(parents, square{at, c.builder.Branch(children)})
	}
	c.squares = parents
	return true
}
