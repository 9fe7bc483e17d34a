package solve

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"life/engine/analysis"
	"life/engine/cells"
	"life/engine/rule"
)

// A shape is the same for two sets exactly if they differ only in place or orientation.
type shape struct {
	area  int64 // of its bounding box
	cells string
}

// shapes holds the objects found so far, each as a list of the shapes of all its phases.
// One phase would not do: against a dead edge, a shape can become another than it does elsewhere.
type shapes map[string]bool

// add adds an object, and reports whether it was new.
func (known shapes) add(phases []cells.Set, r rule.Rule) (bool, error) {
	var all []string
	for _, phase := range phases {
		s, err := shapeOf(phase, r)
		if err != nil {
			return false, err
		}
		all = append(all, s.cells)
	}
	slices.Sort(all)
	key := strings.Join(all, ";")
	isNew := !known[key]
	known[key] = true
	return isNew, nil
}

// shapeOf returns the least of all the ways to write a set down. The smallest box goes
// first, so that an object on a torus is written in one piece.
func shapeOf(set cells.Set, r rule.Rule) (least shape, err error) {
	for _, cut := range cuts(set, r.Grid()) {
		images, err := analysis.Images(cut, r)
		if err != nil {
			return shape{}, err
		}
		for _, image := range images {
			s := writeDown(image)
			if least == (shape{}) || cmp.Or(cmp.Compare(s.area, least.area), cmp.Compare(s.cells, least.cells)) < 0 {
				least = s
			}
		}
	}
	return least, nil
}

func writeDown(set cells.Set) shape {
	var text []byte
	for cell := range set.All() {
		text = fmt.Appendf(text, "%d,%d ", cell.X, cell.Y)
	}
	return shape{area: set.Bounds().Cols() * set.Bounds().Rows(), cells: string(text)}
}

// cuts returns a set with its top-left corner at (0, 0). A torus has no such corner
// until it is cut open, so there it returns one for each row and column to cut at.
func cuts(set cells.Set, grid rule.Grid) []cells.Set {
	if grid.Topology != rule.Torus || set.Empty() {
		return []cells.Set{set.PlacedAt(cells.Point{})}
	}
	// Crossing the shifted pair of edges moves a cell along the other axis, so that pair is cut first.
	first := func(cell cells.Point) cells.Point { return cells.Point{Y: -cell.Y} }
	second := func(cell cells.Point) cells.Point { return cells.Point{X: -cell.X} }
	if grid.Sideways {
		first, second = second, first
	}
	var all []cells.Set
	for _, half := range cutsAlong(set, grid, first) {
		for _, whole := range cutsAlong(half, grid, second) {
			all = append(all, whole.PlacedAt(cells.Point{}))
		}
	}
	return all
}

// cutsAlong returns a set moved by each different offset that toEdge gives for its cells.
func cutsAlong(set cells.Set, grid rule.Grid, toEdge func(cells.Point) cells.Point) (all []cells.Set) {
	tried := map[cells.Point]bool{}
	for cell := range set.All() {
		if offset := toEdge(cell); !tried[offset] {
			tried[offset] = true
			all = append(all, movedSet(set, offset, grid))
		}
	}
	return all
}

// moved returns where a move takes a cell. The grid must be uniform in that direction.
func moved(cell, by cells.Point, grid rule.Grid) cells.Point {
	x, y, _ := grid.Locate(cell.X+by.X, cell.Y+by.Y)
	return cells.Point{X: x, Y: y}
}

func movedSet(set cells.Set, by cells.Point, grid rule.Grid) cells.Set {
	var b cells.Builder
	for cell, state := range set.All() {
		b.Add(moved(cell, by, grid), state)
	}
	return b.Set()
}
