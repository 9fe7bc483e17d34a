package find

import (
	"context"
	"fmt"
	"slices"

	"life/engine"
	"life/engine/cells"
	"life/engine/rule"
	"life/internal/forms"
	"life/internal/geometry"
	"life/pipe/transform"
)

// A grid whose edges join is searched as a part of the plane. It is first unfolded:
// surrounded by copies of itself, each as it is seen across those edges. An occurrence
// that reaches into a copy is then folded back onto the grid.

// maxCrossings limits the occurrences that cross an edge, since each is held in memory.
const maxCrossings = 1 << 20

// A crossing is an occurrence that crosses a joined edge.
type crossing struct {
	form   int
	corner cells.Point // of the form, before it was folded
	cells  cells.Set   // on the grid
}

func hasJoins(g rule.Grid) bool { return !g.IsPlane() && g.Topology != rule.DeadEdges }

// unfold adds to set what is seen within a margin beyond the grid's edges. It goes no
// further than one copy of the grid.
func unfold(set cells.Set, g rule.Grid, margin int64) cells.Set {
	if !hasJoins(g) {
		return set
	}
	if g.Sideways {
		upright := rule.Grid{Topology: g.Topology, Cols: g.Rows, Rows: g.Cols, Shift: g.Shift}
		return unfold(set.Orient(cells.Transpose), upright, margin).Orient(cells.Transpose)
	}
	// A shift slides a row of copies sideways, so that row needs one more at each end.
	laps := cells.Box(-2, -1, 5, 3)
	view := engine.Area(g).Grow(margin)
	var around cells.Set
	for lap := range geometry.Points(laps) {
		isGridItself := lap == cells.Point{}
		isAlongUnboundedAxis := (g.Cols == 0 && lap.X != 0) || (g.Rows == 0 && lap.Y != 0)
		if !isGridItself && !isAlongUnboundedAxis {
			around = around.Union(copyAt(set, g, lap).Clip(view))
		}
	}
	return set.Union(around)
}

// copyAt returns the copy of a grid's cells that lies so many laps right of it and below it.
func copyAt(set cells.Set, g rule.Grid, lap cells.Point) cells.Set {
	corner := cells.Point{X: lap.X * g.Cols, Y: lap.Y * g.Rows}
	switch {
	case g.Shift != 0 && g.Topology == rule.Torus:
		corner.X -= lap.Y * (g.Shift % g.Cols)
	case g.Shift != 0 && lap.Y != 0:
		corner.X -= g.Shift % g.Cols
	}
	return geometry.TurnWithin(set, g, geometry.TurnOfCopy(g.Topology, lap)).Translate(corner)
}

// foldAtEdges leaves in m.corners only the occurrences that lie wholly on the grid.
// It moves those that lie partly on it to m.crossings.
func (m *Matches) foldAtEdges(ctx context.Context) error {
	if !hasJoins(m.frame.Rule.Grid()) {
		return nil
	}
	area := engine.Area(m.frame.Rule.Grid())
	outside := make([]cells.Set, len(m.corners))
	for i, corners := range m.corners {
		lastCell := m.needle.forms[i].cells.Bounds().Max.Sub(cells.Point{X: 1, Y: 1})
		wholly := cells.Rect{Min: area.Min, Max: area.Max.Sub(lastCell)}
		partly := cells.Rect{Min: area.Min.Sub(lastCell), Max: area.Max}
		m.corners[i] = corners.Clip(wholly)
		outside[i] = corners.Clip(partly).Minus(m.corners[i])
	}

	// A crossing is found from both sides of its edge, so the cells tell which are new.
	seen := map[string]bool{}
	for i, corners := range outside {
		for corner := range points(corners) {
			folded, ok := m.fold(m.needle.forms[i].cells.Translate(corner))
			if key := forms.Key(folded); ok && !seen[key] && !m.hasWholly(folded) {
				seen[key] = true
				m.crossings = append(m.crossings, crossing{i, corner, folded})
			}
			if len(m.crossings) > maxCrossings {
				return fmt.Errorf("the occurrences that cross an edge are past the limit of %d", maxCrossings)
			}
			if err := ctx.Err(); err != nil {
				return err
			}
		}
	}
	slices.SortStableFunc(m.crossings, func(a, b crossing) int { return geometry.CornerOrder(a.cells, b.cells) })
	return nil
}

// fold lays an occurrence back on the grid. It reports false if the occurrence lies only
// in the copies, or if two of its cells land on each other, as they can at a sphere's corner.
func (m *Matches) fold(occurrence cells.Set) (cells.Set, bool) {
	folded, err := new(transform.Editor).Fit(m.frame, occurrence)
	touchesGrid := !occurrence.Clip(engine.Area(m.frame.Rule.Grid())).Empty()
	return folded.Cells, err == nil && touchesGrid && folded.Cells.Count() == occurrence.Count()
}

// hasWholly reports whether the cells are also an occurrence that crosses no edge. A row
// of three cells on a torus of three columns is one, and yet it can start in any column.
func (m *Matches) hasWholly(set cells.Set) bool {
	i, isForm := m.needle.byShape[forms.Shape(set)]
	return isForm && m.corners[i].At(set.Bounds().Min) != cells.Dead
}
