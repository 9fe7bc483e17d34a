package compare

import (
	"life/engine/cells"
	"life/format"
)

// offsetBetween returns what takes a cell of a to the same place in the coordinates of b.
// It reports false unless both sides say where their cells are.
func offsetBetween(a, b format.Pattern) (cells.Point, bool) {
	bothKeepPosition := a.Format.Keeps()&b.Format.Keeps()&format.KeepsPosition != 0
	if bothKeepPosition || countsFromBottom(a) && countsFromBottom(b) {
		return cells.Point{}, true
	}
	cornerInA, okA := cornerOfGrid(a, b)
	cornerInB, okB := cornerOfGrid(b, a)
	return cornerInB.Sub(cornerInA), okA && okB
}

// cornerOfGrid returns where, in the coordinates of p, the grid that it shares with
// another pattern has its top-left cell. It reports false if they share none.
func cornerOfGrid(p, other format.Pattern) (cells.Point, bool) {
	own, hasOwn := gridOf(p)
	others, otherHasOne := gridOf(other)
	switch {
	case hasOwn && otherHasOne:
		return own.Min, own.Cols() == others.Cols() && own.Rows() == others.Rows()
	case hasOwn:
		return own.Min, true
	case countsFromBottom(p) && other.Rule.Grid().Finite():
		// Its rows are read as lying above y = 0, which stands for the bottom edge.
		return cells.Point{Y: -others.Rows()}, true
	}
	return cells.Point{}, false
}

// gridOf returns a pattern's finite grid. A bare drawing has one too: all that it shows.
func gridOf(p format.Pattern) (cells.Rect, bool) {
	if p.Rule.Grid().Finite() {
		return p.Extent(), true
	}
	isBareDrawing := p.Format.Traits().Drawing && p.Format.Keeps()&format.KeepsPosition == 0
	return p.Drawn, isBareDrawing
}

// countsFromBottom reports whether a pattern still has the coordinates of a .seed file.
func countsFromBottom(p format.Pattern) bool {
	return p.Format.Traits().Axes == format.FromBottomLeft && p.Rule.Grid().IsPlane()
}
