package transform

import (
	"fmt"

	"life/engine"
	"life/engine/cells"
	"life/engine/rule"
	"life/internal/geometry"
	"life/internal/integer"
)

// gridHas reports whether turning or flipping g gives a grid again. That fails only
// for the mirror image of a sphere, which must join top to left and bottom to right.
func gridHas(g rule.Grid, o cells.Orientation) bool {
	flipsOneAxis := (o&cells.FlipX != 0) != (o&cells.FlipY != 0)
	return g.Topology != rule.Sphere || !flipsOneAxis
}

// turnOnGrid turns or flips a grid together with its cells.
func turnOnGrid(set cells.Set, g rule.Grid, o cells.Orientation) (cells.Set, rule.Grid) {
	flipped := o &^ cells.Transpose
	if g.Topology == rule.KleinBottle && g.Shift != 0 {
		// The shift puts the mirror of the twisted join half a cell off centre.
		// A flip along that join must use the same mirror.
		along := cells.FlipX
		by := cells.Point{X: 1}
		if g.Sideways {
			along = cells.FlipY
			by = cells.Point{Y: 1}
		}
		if flipped&along != 0 {
			// Wrapping fails only past maxLaps, which a move of one cell cannot reach.
			set, _ = wrap(set.Translate(by), g)
		}
	}
	set = geometry.TurnWithin(set, g, o)
	if g.Topology == rule.Torus && (flipped == cells.FlipX || flipped == cells.FlipY) {
		g.Shift = -g.Shift
	}
	if o&cells.Transpose != 0 {
		g.Cols, g.Rows = g.Rows, g.Cols
		hasSpecialJoin := g.Shift != 0 || g.Topology == rule.KleinBottle
		g.Sideways = hasSpecialJoin && !g.Sideways
	}
	return set, g
}

// maxLaps limits how many copies of a grid one pattern may lie across. A lap is
// one such copy. Lap (0, 0) is the grid itself, and lap (1, 0) lies to its right.
const maxLaps = 1 << 16

// wrap brings cells from anywhere onto a grid whose edges join. The plane is
// paved with copies of the grid, some of them turned, and each is laid back on it.
func wrap(set cells.Set, g rule.Grid) (cells.Set, error) {
	box := set.Bounds()
	area := engine.Area(g)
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
	if canRoll(set, g) {
		return roll(set.Translate(cells.Point{X: -laps.Min.X * g.Cols, Y: -laps.Min.Y * g.Rows}), area), nil
	}
	var wrapped cells.Set
	for y := laps.Min.Y; y < laps.Max.Y; y++ {
		for x := laps.Min.X; x < laps.Max.X; x++ {
			piece := set.Translate(cells.Point{X: -x * g.Cols, Y: -y * g.Rows})
			// An unbounded axis is not cut. Cells too far along it must stay, for Fit to refuse.
			within := piece.Bounds()
			if g.Cols > 0 {
				within.Min.X = 0
				within.Max.X = g.Cols
			}
			if g.Rows > 0 {
				within.Min.Y = 0
				within.Max.Y = g.Rows
			}
			wrapped = wrapped.Union(layBack(piece.Clip(within), g, cells.Point{X: x, Y: y}))
		}
	}
	return wrapped, nil
}

// canRoll reports whether [roll] can wrap set, and is worth using. It visits every
// word of the grid, so the cells must fill a fair part of that.
func canRoll(set cells.Set, g rule.Grid) bool {
	const mostCellsPerByte = 32 // cells of the grid, for each byte of the set
	box := set.Bounds()
	isPlainTorus := g.Topology == rule.Torus && g.Shift == 0 && g.Finite()
	fits := box.Cols() <= g.Cols && box.Rows() <= g.Rows
	return isPlainTorus && fits && !set.IsTree() && !engine.Area(g).Exceeds(mostCellsPerByte*set.Size())
}

// roll does what [wrap] does, in one pass, for a torus whose cells have moved less
// than a lap down and to the right.
func roll(set cells.Set, area cells.Rect) cells.Set {
	cols := area.Cols()
	words := int(cols+63) / 64
	lastWordMask := ^uint64(0) >> (-cols & 63) // the bits that lie on the grid
	row := cells.Span{Planes: make([][]uint64, set.Planes())}
	for p := range row.Planes {
		row.Planes[p] = make([]uint64, words)
	}
	var b cells.Builder
	b.Reserve(int(area.Rows()), words*int(area.Rows()))
	flush := func() {
		for _, plane := range row.Planes {
			plane[words-1] &= lastWordMask
		}
		b.AddSpan(row)
		for _, plane := range row.Planes {
			clear(plane)
		}
	}
	// The rows that have passed the bottom edge come first, since they land at the top.
	for _, top := range []int64{area.Rows(), 0} {
		for span := range set.Spans(cells.Box(0, top, 2*cols, area.Rows())) {
			if y := span.Start.Y - top; y != row.Start.Y {
				flush()
				row.Start.Y = y
			}
			for p, plane := range row.Planes {
				span.Paint(plane, 0, p)
				span.Paint(plane, cols, p) // the part past the right edge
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
	return integer.Quotient(n, side)
}

// layBack turns and shifts what lay in one copy of the grid.
func layBack(piece cells.Set, g rule.Grid, lap cells.Point) cells.Set {
	piece = geometry.TurnWithin(piece, g, geometry.Inverse(geometry.TurnOfCopy(g.Topology, lap)))
	var shift int64
	switch {
	case g.Topology == rule.Torus:
		shift = lap.Y % max(g.Cols, 1) * g.Shift
	case g.Topology == rule.KleinBottle && lap.Y%2 != 0:
		shift = -g.Shift
	}
	if shift != 0 {
		// Wrapping fails only past maxLaps, and the shifted piece lies across two at most.
		piece, _ = wrap(piece.Translate(cells.Point{X: shift}), g)
	}
	return piece
}
