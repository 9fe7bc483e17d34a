package pipe

import (
	"fmt"
	"slices"

	"life/engine"
	"life/engine/cells"
	"life/engine/rule"
	"life/format"
)

// DefaultSide is the least side of a finite grid whose size was not given.
const DefaultSide = 16

// keepsPlace reports whether a format's coordinates count from a grid's corner.
// Patterns in other formats are centred.
func keepsPlace(f format.Format) bool {
	return slices.Contains([]format.Format{format.Grid, format.XO, format.Cells, format.Seed, format.Seed1, format.Matrix, format.PBM, format.PNG}, f)
}

// drawnExtent is f's extent in its file. An RLE header can claim any size, so
// one that does not fit in room is ignored.
func drawnExtent(f Frame, room cells.Rect) cells.Rect {
	if f.Format == format.RLE && (f.Drawn.Cols() > room.Cols() || f.Drawn.Rows() > room.Rows()) {
		return f.Cells.Bounds()
	}
	return f.Drawn
}

// withOrigin stretches box to the grid corner that its coordinates count from.
func withOrigin(box cells.Rect) cells.Rect {
	if box.Empty() {
		return box
	}
	return cells.Rect{
		Min: cells.Point{X: min(box.Min.X, 0), Y: min(box.Min.Y, 0)},
		Max: cells.Point{X: max(box.Max.X, 0), Y: max(box.Max.Y, 0)},
	}
}

// sizedTo returns the part of the plane that a grid made for f must hold.
func (s Setup) sizedTo(f Frame) cells.Rect {
	const plausibleSide = 1 << 15
	box := drawnExtent(f, cells.Box(0, 0, plausibleSide, plausibleSide))
	isSeed := f.Format == format.Seed || f.Format == format.Seed1
	if !s.Center && (isSeed || keepsPlace(f.Format) && !s.AsDrawn) {
		return withOrigin(box)
	}
	return box
}

func (s Setup) grid(f Frame) rule.Grid {
	grid, box := f.Rule.Grid(), s.sizedTo(f)
	switch {
	case s.RuleGrid:
		grid = s.Rule.Grid()
	case s.Rows > 0:
		grid = rule.Grid{Cols: s.Cols, Rows: s.Rows}
	case s.AsDrawn:
		grid = rule.Grid{Cols: box.Cols(), Rows: box.Rows()}
	case grid.IsPlane() && (s.Finite || s.Periodic):
		grid = rule.Grid{Cols: max(box.Cols(), DefaultSide), Rows: max(box.Rows(), DefaultSide)}
	}
	if s.Periodic && grid.Topology == rule.DeadEdges && !grid.IsPlane() {
		grid.Topology = rule.Torus
	}
	return grid
}

// offset returns how far f moves to take its place on a grid.
func (s Setup) offset(f Frame, grid rule.Grid) cells.Point {
	from, live := f.Rule.Grid(), f.Cells.Bounds()
	drawn := drawnExtent(f, engine.Area(grid))
	centred := cells.Point{X: (grid.Cols - drawn.Cols()) >> 1, Y: (grid.Rows - drawn.Rows()) >> 1}.Sub(drawn.Min)
	var by cells.Point
	switch {
	case s.Center:
		return centred
	case s.AsDrawn:
		return by.Sub(s.sizedTo(f).Min)
	case from.Cols == grid.Cols && from.Rows == grid.Rows:
	case keepsPlace(f.Format):
		if live.Max.Y <= 0 {
			by.Y = grid.Rows
		}
		// A grid that was grown to hold the pattern must hold it on every side.
		if s.Rows == 0 && !s.RuleGrid {
			by = by.Add(cells.Point{X: max(-live.Min.X, 0), Y: max(-live.Min.Y-by.Y, 0)})
		}
	case !from.IsPlane() && f.Format != format.JSON: // it keeps Golly's coordinates
		by = cells.Point{X: grid.Cols/2 - from.Cols/2, Y: grid.Rows/2 - from.Rows/2}
	default:
		if grid.Cols > 0 {
			by.X = centred.X
		}
		if grid.Rows > 0 {
			by.Y = centred.Y
		}
	}
	return by
}

func (s Setup) place(f Frame, grid rule.Grid) (Frame, error) {
	by, area := s.offset(f, grid), engine.Area(grid)
	placed := f.Cells.Translate(by)
	if !placed.Bounds().In(area) && !s.Clip {
		live := f.Cells.Bounds()
		needs := live
		if keepsPlace(f.Format) && !s.Center {
			needs = withOrigin(live)
		}
		problem := fmt.Sprintf("the pattern needs %d rows and %d columns, but the grid has %d and %d", needs.Rows(), needs.Cols(), grid.Rows, grid.Cols)
		if needs.Cols() <= area.Cols() && needs.Rows() <= area.Rows() {
			problem = fmt.Sprintf("the pattern needs %d rows and %d columns, and lies partly outside the grid at x=%d y=%d",
				live.Rows(), live.Cols(), placed.Bounds().Min.X, placed.Bounds().Min.Y)
		}
		kind := ErrOutsideGrid
		if s.Center {
			kind = ErrLargerThanGrid
		}
		return f, &format.Error{Problem: problem, Kind: kind}
	}
	f.Cells, f.Drawn = placed.Clip(area), f.Drawn.Add(by)
	return f, nil
}
