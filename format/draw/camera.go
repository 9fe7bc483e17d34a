package draw

import "life/engine/cells"

// A Scale says how small cells are drawn: 0 is blocks, 1 half blocks, 2 braille,
// and each further step is braille zoomed out by another half.
type Scale int

// MaxScale shows every coordinate in a few characters.
const MaxScale Scale = 61

// Centred returns the view at this scale that fills a canvas of the given size,
// with box in its middle. A style that is not empty is kept, and only zooms.
func (s Scale) Centred(box cells.Rect, cols, rows int, style Style, edges bool) View {
	const brailleScale = 2 // the last scale that has a style of its own
	v := View{Style: style, Zoom: min(int(s), int(MaxScale)-brailleScale), Edges: edges}
	if style == "" {
		v.Style = [...]Style{Blocks, Half, Braille}[min(s, brailleScale)]
		v.Zoom = max(int(s)-brailleScale, 0)
	}
	across, down, characters := v.Style.tile()
	v.Cols = max((cols-2*v.border())/characters, 1) * across
	v.Rows = max(rows-2*v.border(), 1) * down
	size := v.Box()
	v.Corner = box.Min.Sub(cells.Point{X: (size.Cols() - box.Cols()) / 2, Y: (size.Rows() - box.Rows()) / 2})
	return v
}

// Fit returns the closest scale, no closer than s, at which box fits a canvas.
func (s Scale) Fit(box cells.Rect, cols, rows int, style Style, edges bool) Scale {
	for s < MaxScale && !box.In(s.Centred(box, cols, rows, style, edges).Box()) {
		s++
	}
	return s
}

// A Camera chooses the view of a run on a terminal. It holds still, so that
// what moves is seen to move, and follows only when the pattern would leave it.
type Camera struct {
	Style Style      // or "" to choose by size
	Fixed cells.Rect // the part to show, if it is not empty
	// Follow keeps the pattern in the middle, unless its grid is finite.
	Follow bool

	ship       tracker
	view       View
	scale      Scale
	cols, rows int // of the canvas that the view was chosen for
}

// Reset makes the camera choose afresh, for a new run.
func (c *Camera) Reset() {
	c.cols = 0 // No canvas has this size, so the next view is chosen anew.
	c.ship = tracker{}
}

// Approach resets the camera if it has zoomed out too far to make out s.
func (c *Camera) Approach(s Scene) {
	c.ship = tracker{}
	closest := Scale(0).Fit(s.Box(), c.cols, c.rows, c.Style, c.view.Edges)
	if c.scale > closest+1 {
		c.Reset()
	}
}

// View returns the view of a scene on a canvas of at most the given size.
func (c *Camera) View(s Scene, cols, rows int) View {
	grid := s.Rule.Grid()
	edges := !grid.IsPlane()
	if !c.Fixed.Empty() {
		return c.viewOfExactly(c.Fixed, cols, rows, edges)
	}
	if grid.Finite() {
		return c.viewOfExactly(s.Extent(), cols, rows, edges)
	}
	box := s.Cells.Bounds().Union(s.Conway.Bounds())
	if c.Follow {
		box = c.ship.follow(box)
	}
	canvasChanged := cols != c.cols || rows != c.rows || edges != c.view.Edges
	if canvasChanged {
		c.cols, c.rows = cols, rows
		c.scale = 0
	} else if box.In(c.view.Box()) && !c.Follow {
		return c.view
	}
	c.scale = c.scale.Fit(box, cols, rows, c.Style, edges)
	c.view = c.scale.Centred(box, cols, rows, c.Style, edges)
	return c.view
}

// viewOfExactly returns the closest view that shows a box and nothing around it.
func (c *Camera) viewOfExactly(box cells.Rect, cols, rows int, edges bool) View {
	scale := Scale(0).Fit(box, cols, rows, c.Style, edges)
	v := scale.Centred(box, cols, rows, c.Style, edges)
	v.Corner = box.Min
	v.Cols = int(dotsAcross(box.Cols(), v.Zoom))
	v.Rows = int(dotsAcross(box.Rows(), v.Zoom))
	return v
}
