package solve

import (
	"slices"

	"life/engine"
	"life/engine/cells"
	"life/engine/rule"
	"life/internal/background"
	"life/internal/geometry"
)

// An area is some cells of a grid, in reading order. The order of variables and
// clauses follows it, and so the same question always gets the same answer.
type area []cells.Point

// around returns the cells of a grid that are within a distance of a box, which must lie
// on the grid. The distance is measured across joined edges too.
// It gives up with [ErrTooLarge] as soon as the cells are more than [MaxCells].
func around(box cells.Rect, distance int64, grid rule.Grid) (area, error) {
	if box.Exceeds(MaxCells) {
		return nil, ErrTooLarge
	}
	var found area
	isFound := map[cells.Point]bool{}
	add := func(r cells.Rect) {
		for p := range geometry.Points(r) {
			x, y, ok := grid.Locate(p.X, p.Y)
			cell := cells.Point{X: x, Y: y}
			if ok && !isFound[cell] {
				isFound[cell] = true
				found = append(found, cell)
			}
		}
	}

	add(box)
	newest := found
	for ; distance > 0 && len(newest) > 0; distance-- {
		earlier := len(found)
		for _, cell := range newest {
			add(cells.Box(cell.X, cell.Y, 1, 1).Grow(1))
		}
		if len(found) > MaxCells {
			return nil, ErrTooLarge
		}
		newest = found[earlier:]
	}
	slices.SortFunc(found, geometry.ReadingOrder)
	return found, nil
}

// reach returns where cells can be alive after some generations, if they start within
// a margin of a box.
func reach(box cells.Rect, margin, generations int64, r rule.Rule) (area, error) {
	grid := r.Grid()
	if generations > 0 && background.FillsGrid(r) {
		return around(engine.Area(grid), 0, grid)
	}
	return around(box, margin+generations, grid)
}
