package compare

import (
	"life/engine/cells"
	"life/format"
)

// A Grid is one that the user gave, for both sides to be compared on.
type Grid struct {
	Rows, Cols int64 // These are 0 if the size follows each pattern.
	Centres    bool  // The user asked for both sides to be centred.
	// Put puts a pattern on the grid, as it would be for stepping.
	Put func(format.Pattern) (format.Pattern, error)
}

// place puts two frames on the comparison's grid, if it has one.
func (c *Comparison) place(a, b format.Pattern) (placedA, placedB format.Pattern, err error) {
	if c.Grid == nil {
		return a, b, nil
	}
	placedA, err = c.Grid.Put(c.Grid.withoutMargins(a))
	if err != nil {
		return a, b, err
	}
	placedB, err = c.Grid.Put(c.Grid.withoutMargins(b))
	if err != nil || c.Grid.Centres {
		return placedA, placedB, err
	}

	if !wasCentred(a, placedA) && !wasCentred(b, placedB) {
		return placedA, placedB, nil
	}
	if hasCoordinatesOnPlane(a) && hasCoordinatesOnPlane(b) {
		// Centring would hide a difference in their coordinates, so they stay as they were.
		return a, b, nil
	}
	c.Centred = true
	return placedA, placedB, nil
}

// withoutMargins drops the indent and the blank lines around a drawing, if what
// remains is exactly the grid.
func (g *Grid) withoutMargins(p format.Pattern) format.Pattern {
	isGrid := p.Block.Rows() == g.Rows && p.Block.Cols() == g.Cols
	if isGrid && hasBlankMargins(p) {
		p.Cells = p.Cells.Translate(cells.Point{}.Sub(p.Block.Min))
		p.Drawn = cells.Box(0, 0, g.Cols, g.Rows)
		p.Block = cells.Rect{}
	}
	return p
}

func hasCoordinatesOnPlane(p format.Pattern) bool {
	return p.Format.Keeps()&format.KeepsPosition != 0 && p.Rule.Grid().IsPlane()
}

// wasCentred reports whether a pattern was moved to the middle of the grid, because
// its file does not say where on a grid it belongs.
func wasCentred(p, placed format.Pattern) bool {
	listsCoordinates := hasCoordinatesOnPlane(p) && !p.Format.Traits().Drawing
	return listsCoordinates && !p.Cells.Empty() && placed.Drawn != p.Drawn
}
