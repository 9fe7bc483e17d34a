package traits

import (
	"life/engine"
	"life/engine/cells"
	"life/engine/rule"
)

// arrangementsIn reports which arrangements are found around the cells of a grid, dead
// cells included. An arrangement may come out turned by half a circle.
func arrangementsIn(set cells.Set, grid rule.Grid) [arrangements]bool {
	set = withCellsBeyondEdges(set, grid)
	s := scanner{
		tree: set.Tree(set.Centre()),
		// A window is placed by its top-left cell, which is up and left of its middle.
		windows: engine.Area(grid).Add(cells.Point{X: -1, Y: -1}).Add(cells.Point{}.Sub(set.Centre())),
		scanned: map[cells.Quadrants]bool{},
	}
	if !engine.Area(grid).In(set.Bounds().Grow(1)) {
		s.found[allDead] = true
	}

	// A window that overlaps the root may also start in the empty squares above it or left of it.
	root, level := s.tree.Root()
	side := int64(1) << level
	for q := range 4 {
		var block cells.Quadrants
		block[q] = root
		corner := cells.Point{X: -side/2 - int64(q%2)*side, Y: -side/2 - int64(q/2)*side}
		s.scan(block, level, corner)
	}
	return s.found
}

// withCellsBeyondEdges adds the cells that are seen just beyond a grid's joined edges.
func withCellsBeyondEdges(set cells.Set, grid rule.Grid) cells.Set {
	if grid.Topology == rule.DeadEdges {
		return set
	}
	if !grid.Finite() {
		// This is a tube, so one of its sizes is 0.
		lap := cells.Point{X: grid.Cols, Y: grid.Rows}
		return set.Union(set.Translate(lap)).Union(set.Translate(cells.Point{}.Sub(lap)))
	}
	var beyond cells.Builder
	look := func(x, y int64) {
		seenX, seenY, _ := grid.Locate(x, y)
		if set.At(cells.Point{X: seenX, Y: seenY}) == cells.Alive {
			beyond.Add(cells.Point{X: x, Y: y}, cells.Alive)
		}
	}
	for x := int64(-1); x <= grid.Cols; x++ {
		look(x, -1)
		look(x, grid.Rows)
	}
	for y := range grid.Rows {
		look(-1, y)
		look(grid.Cols, y)
	}
	return set.Union(beyond.Set())
}

// A scanner looks at a tree through a window of 3×3 cells, in every place. It looks only
// once at a block of squares that recurs, so a tree is never expanded.
type scanner struct {
	tree    *cells.Tree
	windows cells.Rect // where a window's top-left cell may be, measured from the tree's centre
	scanned map[cells.Quadrants]bool
	found   [arrangements]bool
}

// scan looks through the windows that start in the first of a block of four squares.
// The other three supply the cells that those windows see further right and down.
func (s *scanner) scan(block cells.Quadrants, level int, corner cells.Point) {
	side := int64(1) << level
	square := cells.Box(corner.X, corner.Y, side, side)
	if square.Intersect(s.windows).Empty() || s.scanned[block] {
		return
	}
	if block == (cells.Quadrants{}) {
		s.found[allDead] = true
		return
	}
	if square.In(s.windows) {
		s.scanned[block] = true
	}
	if level == cells.LeafLevel {
		s.scanLeaves(block, corner)
		return
	}
	// The children of the block's squares form a grid of 4×4.
	child := func(x, y int) cells.Node { return s.tree.Children(block[y/2*2+x/2])[y%2*2+x%2] }
	for y := range 2 {
		for x := range 2 {
			part := cells.Quadrants{child(x, y), child(x+1, y), child(x, y+1), child(x+1, y+1)}
			s.scan(part, level-1, corner.Add(cells.Point{X: int64(x) * side / 2, Y: int64(y) * side / 2}))
		}
	}
}

// scanLeaves is [scanner.scan] for squares of 8×8 cells.
func (s *scanner) scanLeaves(block cells.Quadrants, corner cells.Point) {
	var rows [16]uint // bit x of each is the cell in column x
	for q, n := range block {
		living := s.tree.Leaf(n)[0]
		for y := range 8 {
			eightCells := uint(living >> (8 * y) & 0xff)
			rows[q/2*8+y] |= eightCells << (q % 2 * 8)
		}
	}
	for y := range int64(8) {
		for x := range int64(8) {
			if !corner.Add(cells.Point{X: x, Y: y}).In(s.windows) {
				continue
			}
			top := rows[y] >> x & 0b111
			middle := rows[y+1] >> x & 0b111
			bottom := rows[y+2] >> x & 0b111
			s.found[top|middle<<3|bottom<<6] = true
		}
	}
}
