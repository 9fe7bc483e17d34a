package transform

import (
	"fmt"

	"life/engine"
	"life/engine/cells"
	"life/engine/rule"
)

// gridHas reports whether some grid is g in another orientation. Only the
// sphere's joins, top to left and bottom to right, have no mirror image.
func gridHas(g rule.Grid, o cells.Orientation) bool {
	return g.Topology != rule.Sphere || (o&cells.FlipX == 0) == (o&cells.FlipY == 0)
}

// turnWithin turns set so that a bounded side maps onto itself, and an unbounded
// one turns about 0.
func turnWithin(set cells.Set, g rule.Grid, o cells.Orientation) cells.Set {
	first, last := o.Apply(cells.Point{}), o.Apply(cells.Point{X: max(g.Cols-1, 0), Y: max(g.Rows-1, 0)})
	return set.Orient(o).Translate(cells.Point{X: -min(first.X, last.X), Y: -min(first.Y, last.Y)})
}

func turnOnGrid(set cells.Set, g rule.Grid, o cells.Orientation) (cells.Set, rule.Grid) {
	flipped := o &^ cells.Transpose
	if g.Topology == rule.KleinBottle && g.Shift != 0 {
		// The shift puts the mirror of the twisted join half a cell off centre.
		// A flip along that join must use the same mirror.
		along, by := cells.FlipX, cells.Point{X: 1}
		if g.Sideways {
			along, by = cells.FlipY, cells.Point{Y: 1}
		}
		if flipped&along != 0 {
			set, _ = wrap(set.Translate(by), g) // one lap is within any limit
		}
	}
	set = turnWithin(set, g, o)
	if g.Topology == rule.Torus && (flipped == cells.FlipX || flipped == cells.FlipY) {
		g.Shift = -g.Shift
	}
	if o&cells.Transpose != 0 {
		g.Cols, g.Rows = g.Rows, g.Cols
		g.Sideways = !g.Sideways && (g.Shift != 0 || g.Topology == rule.KleinBottle)
	}
	return set, g
}

// maxLaps limits how many copies of a grid one pattern may lie across.
const maxLaps = 1 << 16

// wrap brings cells from anywhere onto a grid whose edges join. The plane is
// paved with copies of the grid, some of them turned, and each is laid back on it.
func wrap(set cells.Set, g rule.Grid) (cells.Set, error) {
	box, area := set.Bounds(), engine.Area(g)
	if box.In(area) {
		return set, nil
	}
	if g.Sideways {
		upright := rule.Grid{Topology: g.Topology, Cols: g.Rows, Rows: g.Cols, Shift: g.Shift}
		set, err := wrap(set.Orient(cells.Transpose), upright)
		return set.Orient(cells.Transpose), err
	}
	laps := cells.Rect{
		Min: cells.Point{X: lapOf(box.Min.X, g.Cols), Y: lapOf(box.Min.Y, g.Rows)},
		Max: cells.Point{X: lapOf(box.Max.X-1, g.Cols) + 1, Y: lapOf(box.Max.Y-1, g.Rows) + 1},
	}
	if laps.Exceeds(maxLaps) {
		return set, fmt.Errorf("the pattern would wrap round the grid %s past the limit of %d times", g, maxLaps)
	}
	if g.Topology == rule.Torus && g.Shift == 0 && g.Finite() && box.Cols() <= g.Cols && box.Rows() <= g.Rows &&
		!set.IsTree() && !area.Exceeds(32*set.Size()) {
		return roll(set.Translate(cells.Point{X: -laps.Min.X * g.Cols, Y: -laps.Min.Y * g.Rows}), area), nil
	}
	var wrapped cells.Set
	for y := laps.Min.Y; y < laps.Max.Y; y++ {
		for x := laps.Min.X; x < laps.Max.X; x++ {
			piece := set.Translate(cells.Point{X: -x * g.Cols, Y: -y * g.Rows})
			// An unbounded axis is not cut: what is too far along it is an error later.
			within := piece.Bounds()
			if g.Cols > 0 {
				within.Min.X, within.Max.X = 0, g.Cols
			}
			if g.Rows > 0 {
				within.Min.Y, within.Max.Y = 0, g.Rows
			}
			wrapped = wrapped.Union(layBack(piece.Clip(within), g, cells.Point{X: x, Y: y}))
		}
	}
	return wrapped, nil
}

// roll is wrap in one pass, for the usual case: a well-filled torus, whose cells
// have moved less than a lap down and to the right.
func roll(set cells.Set, area cells.Rect) cells.Set {
	cols, words := area.Cols(), int(area.Cols()+63)/64
	row := cells.Span{Planes: make([][]uint64, set.Planes())}
	for p := range row.Planes {
		row.Planes[p] = make([]uint64, words)
	}
	var b cells.Builder
	b.Reserve(int(area.Rows()), words*int(area.Rows()))
	flush := func() {
		for _, plane := range row.Planes {
			plane[words-1] &= ^uint64(0) >> (-cols & 63)
		}
		b.AddSpan(row)
		for _, plane := range row.Planes {
			clear(plane)
		}
	}
	for _, top := range []int64{area.Rows(), 0} {
		for span := range set.Spans(cells.Box(0, top, 2*cols, area.Rows())) {
			if y := span.Start.Y - top; y != row.Start.Y {
				flush()
				row.Start.Y = y
			}
			for p, plane := range row.Planes {
				span.Paint(plane, 0, p)
				span.Paint(plane, cols, p)
			}
		}
	}
	flush()
	return b.Set()
}

// lapOf returns which copy of a side a coordinate is in.
func lapOf(n, side int64) int64 {
	if side == 0 {
		return 0
	}
	return (n - (n%side+side)%side) / side
}

// layBack turns and shifts what lay in one copy of the grid.
func layBack(piece cells.Set, g rule.Grid, lap cells.Point) cells.Set {
	// These are by whether the lap is odd across, down, or both.
	var turns [4]cells.Orientation
	var shift int64
	switch g.Topology {
	case rule.Torus:
		shift = lap.Y % max(g.Cols, 1) * g.Shift
	case rule.KleinBottle:
		turns, shift = [4]cells.Orientation{2: cells.FlipX, 3: cells.FlipX}, -(lap.Y & 1 * g.Shift)
	case rule.CrossSurface:
		turns = [4]cells.Orientation{1: cells.FlipY, 2: cells.FlipX, 3: Half}
	case rule.Sphere:
		turns = [4]cells.Orientation{1: ThreeQuarters, 2: Quarter, 3: Half}
	}
	piece = turnWithin(piece, g, turns[lap.X&1+lap.Y&1*2])
	if shift != 0 {
		piece, _ = wrap(piece.Translate(cells.Point{X: shift}), g) // two laps at most
	}
	return piece
}
