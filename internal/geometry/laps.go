package geometry

import (
	"life/engine/cells"
	"life/engine/rule"
)

// The plane can be paved with copies of a grid whose edges join, each as it is seen across
// those edges. A lap says which copy: (0, 0) is the grid itself, and (1, 0) lies to its right.

// TurnWithin turns set so that a bounded side of a grid maps onto itself, and an
// unbounded one turns about 0.
func TurnWithin(set cells.Set, g rule.Grid, o cells.Orientation) cells.Set {
	first := o.Apply(cells.Point{})
	last := o.Apply(cells.Point{X: max(g.Cols-1, 0), Y: max(g.Rows-1, 0)})
	return set.Orient(o).Translate(cells.Point{X: -min(first.X, last.X), Y: -min(first.Y, last.Y)})
}

const (
	halfTurn      = cells.FlipX | cells.FlipY
	clockwise     = cells.FlipY | cells.Transpose
	anticlockwise = cells.FlipX | cells.Transpose
)

// TurnOfCopy returns how the copy at a lap is turned or mirrored.
func TurnOfCopy(topology rule.Topology, lap cells.Point) cells.Orientation {
	var oddAcross, oddDown, oddBoth cells.Orientation
	switch topology {
	case rule.KleinBottle:
		oddDown = cells.FlipX
		oddBoth = cells.FlipX
	case rule.CrossSurface:
		oddAcross = cells.FlipY
		oddDown = cells.FlipX
		oddBoth = halfTurn
	case rule.Sphere:
		oddAcross = clockwise
		oddDown = anticlockwise
		oddBoth = halfTurn
	}
	switch {
	case lap.X%2 != 0 && lap.Y%2 != 0:
		return oddBoth
	case lap.X%2 != 0:
		return oddAcross
	case lap.Y%2 != 0:
		return oddDown
	}
	return 0
}

// Inverse returns the orientation that undoes o. All but the two quarter turns undo themselves.
func Inverse(o cells.Orientation) cells.Orientation {
	switch o {
	case clockwise:
		return anticlockwise
	case anticlockwise:
		return clockwise
	}
	return o
}
