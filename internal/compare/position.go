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
	for _, gridA := range gridsOf(a, b) {
		for _, gridB := range gridsOf(b, a) {
			if gridA.Rows() == gridB.Rows() && gridA.Cols() == gridB.Cols() {
				return gridB.Min.Sub(gridA.Min), true
			}
		}
	}
	return cells.Point{}, false
}

// gridsOf returns the boxes that may be a pattern's grid, in its own coordinates.
func gridsOf(p, other format.Pattern) []cells.Rect {
	switch {
	case p.Rule.Grid().Finite():
		return []cells.Rect{p.Extent()}
	case hasBlankMargins(p):
		// An indent, or a blank line above or below the rows, may be dead cells or only a gap.
		return []cells.Rect{p.Drawn, p.Block}
	case p.Format.IsBareDrawing():
		return []cells.Rect{p.Drawn}
	case countsFromBottom(p) && other.Rule.Grid().Finite():
		// Its rows are read as lying above y = 0, which stands for the bottom edge.
		grid := other.Extent()
		return []cells.Rect{grid.Add(cells.Point{Y: -grid.Rows()})}
	}
	return nil
}

// hasBlankMargins reports whether p is a drawing of one block of rows, with blanks around it.
func hasBlankMargins(p format.Pattern) bool {
	return p.Format.IsBareDrawing() && !p.Block.Empty() && p.Cells.Bounds().In(p.Block)
}

// countsFromBottom reports whether a pattern still has the coordinates of a .seed file.
func countsFromBottom(p format.Pattern) bool {
	return p.Format.Traits().Axes == format.FromBottomLeft && p.Rule.Grid().IsPlane()
}
