package pipe

import (
	"fmt"

	"life/engine"
	"life/engine/cells"
	"life/engine/rule"
	"life/format"
	"life/internal/plural"
)

// DefaultSide is the least side of a finite grid whose size was not given.
const DefaultSide = 16

// keepsPlace reports whether a pattern in a format keeps its distance from a corner of
// the grid. A drawing's margins say where it belongs, and so do rows that count from
// the bottom. Patterns in other formats are centred.
func keepsPlace(f format.Format) bool { return f.Traits().Drawing || countsUpward(f) }

func countsUpward(f format.Format) bool { return f.Traits().Axes == format.FromBottomLeft }

// drawnExtent is f's extent in its file. A header such as RLE's can claim any size,
// so one that does not fit in room is ignored.
func drawnExtent(f Frame, room cells.Rect) cells.Rect {
	fits := f.Drawn.Cols() <= room.Cols() && f.Drawn.Rows() <= room.Rows()
	if !fits && f.Format.Traits().ClaimsSize {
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
	// With AsDrawn, a drawing is its own grid. A list of cells still needs its corner.
	needsCorner := countsUpward(f.Format) || keepsPlace(f.Format) && !s.AsDrawn
	if needsCorner && !s.Center {
		return withOrigin(box)
	}
	return box
}

// grid returns the grid that f is to run on.
func (s Setup) grid(f Frame) rule.Grid {
	grid := f.Rule.Grid()
	box := s.sizedTo(f)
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
	from := f.Rule.Grid()
	switch {
	case s.Center:
		return offsetToCentre(f, grid)
	case s.AsDrawn:
		return cells.Point{}.Sub(s.sizedTo(f).Min)
	case from.Cols == grid.Cols && from.Rows == grid.Rows:
		return cells.Point{}
	case keepsPlace(f.Format):
		return s.offsetFromCorner(f, grid)
	case !from.IsPlane() && f.Format.Traits().Axes != format.FromTopLeft:
		// From one grid to another, it keeps its distance from the middle, as in Golly.
		return cells.Point{X: grid.Cols/2 - from.Cols/2, Y: grid.Rows/2 - from.Rows/2}
	}
	// A side that has no end has no centre, so the pattern stays where it is along it.
	by := offsetToCentre(f, grid)
	if grid.Cols == 0 {
		by.X = 0
	}
	if grid.Rows == 0 {
		by.Y = 0
	}
	return by
}

func offsetToCentre(f Frame, grid rule.Grid) cells.Point {
	drawn := drawnExtent(f, engine.Area(grid))
	margin := cells.Point{X: (grid.Cols - drawn.Cols()) >> 1, Y: (grid.Rows - drawn.Rows()) >> 1}
	return margin.Sub(drawn.Min)
}

// offsetFromCorner is the offset for a pattern that keeps its place.
func (s Setup) offsetFromCorner(f Frame, grid rule.Grid) (by cells.Point) {
	live := f.Cells.Bounds()
	// Rows that count upward are read as lying above y = 0, which stands for the bottom edge.
	if live.Max.Y <= 0 {
		by.Y = grid.Rows
	}
	// A grid that was grown to hold the pattern must hold it on every side.
	if isGrown := s.Rows == 0 && !s.RuleGrid; isGrown {
		by.X = max(by.X, -live.Min.X)
		by.Y = max(by.Y, -live.Min.Y)
	}
	return by
}

// place moves f onto a grid. Cells that fall outside it are an error, unless s clips them.
func (s Setup) place(f Frame, grid rule.Grid) (Frame, error) {
	by := s.offset(f, grid)
	area := engine.Area(grid)
	placed := f.Cells.Translate(by)
	if !placed.Bounds().In(area) && !s.Clip {
		return f, s.misfitError(f, grid, placed.Bounds().Min)
	}
	f.Cells = placed.Clip(area)
	f.Drawn = f.Drawn.Add(by)
	return f, nil
}

// misfitError explains why f, with its top-left corner at a point, is not within a grid.
func (s Setup) misfitError(f Frame, grid rule.Grid, at cells.Point) error {
	area := engine.Area(grid)
	live := f.Cells.Bounds()
	needs := live
	// A drawing's margins are a part of it, but a header's position is only a place.
	if keepsPlace(f.Format) && f.Format.Keeps()&format.KeepsPosition == 0 && !s.Center {
		needs = withOrigin(live)
	}
	problem := fmt.Sprintf("the pattern needs %s, but the grid has %d and %d", plural.Size(needs.Rows(), needs.Cols()), grid.Rows, grid.Cols)
	if needs.Cols() <= area.Cols() && needs.Rows() <= area.Rows() {
		problem = fmt.Sprintf("the pattern needs %s, and lies partly outside the grid at x=%d y=%d",
			plural.Size(live.Rows(), live.Cols()), at.X, at.Y)
	}
	// Centring can help only a pattern that is small enough, and is not centred already.
	kind := ErrOutsideGrid
	if s.Center || live.Cols() > area.Cols() || live.Rows() > area.Rows() {
		kind = ErrLargerThanGrid
	}
	return &format.Error{Problem: problem, Kind: kind}
}
