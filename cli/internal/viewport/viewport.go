// Package viewport chooses the part of the plane that render, watch and play
// show. It knows nothing of terminals.
package viewport

import (
	"slices"

	"life/engine/cells"
	"life/format/draw"
)

// A Viewport follows a pattern with its camera until it is panned or zoomed,
// and then stays where it was put.
type Viewport struct {
	draw.View // as last chosen
	Camera    draw.Camera
	// Centred puts a finite grid in the middle of the canvas, instead of cutting the canvas to it.
	Centred bool
	Axes    bool

	cols, rows int // of the canvas, without the axes
	left, top  int // what the axes take
	moved      bool
	middle     cells.Point // where it was moved to
}

// Show chooses the view of a scene, on a canvas of so many characters.
func (v *Viewport) Show(s draw.Scene, cols, rows int) {
	if !v.Axes {
		v.left, v.top = 0, 0
		v.choose(s, cols, rows)
		return
	}
	// The margin only grows, since the picture moves when it does.
	const usualMargin = len("-10 ")
	v.left, v.top = max(v.left, usualMargin), v.AxesAbove(s)
	v.choose(s, cols-v.left, rows-1)
	for v.AxisWidth(s) > v.left {
		v.left = v.AxisWidth(s)
		v.choose(s, cols-v.left, rows-1)
	}
}

func (v *Viewport) choose(s draw.Scene, cols, rows int) {
	v.cols, v.rows = cols, rows
	edges := !s.Rule.Grid().IsPlane()
	if v.moved {
		v.Edges = edges
		v.LookAt(v.middle, v.Scale())
	} else {
		v.View = v.Camera.View(s, cols, rows)
		if v.Centred && s.Rule.Grid().Finite() {
			v.View = v.Scale().Centred(s.Extent(), cols, rows, v.Camera.Style, edges)
		}
	}
	// A tree of any size is drawn at once if the dots line up with its squares.
	if s.Cells.IsTree() {
		aligned, offset := v.View, v.Corner.Sub(s.Cells.Centre())
		aligned.Corner = v.Corner.Sub(cells.Point{X: offset.X & (1<<v.Zoom - 1), Y: offset.Y & (1<<v.Zoom - 1)})
		if v.moved || v.Camera.Fixed.Empty() && s.Extent().In(aligned.Box()) {
			v.View = aligned
		}
	}
}

// Paint draws the scene that was last given to [Viewport.Show].
func (v *Viewport) Paint(s draw.Scene, colour bool) draw.Canvas {
	canvas := v.View.Paint(s, colour)
	if v.Axes {
		return v.AddAxes(canvas, s, v.left, colour)
	}
	return canvas
}

// CellAt returns the top-left cell under a character, and whether that is clear of the axes' margin.
func (v *Viewport) CellAt(col, row int) (cells.Point, bool) {
	return v.View.CellAt(col-v.left, row-v.top), col >= v.left && v.top <= row && row < v.top+v.rows
}

// GlyphsAt returns the place and width of the characters that show a cell in view.
func (v *Viewport) GlyphsAt(p cells.Point) (col, row, width int) {
	col, row, width = v.View.GlyphsAt(p)
	return col + v.left, row + v.top, width
}

// StartRun prepares for the first scene of a run. The view is kept across the
// saves of a watched file, so that an edit is seen in its place.
func (v *Viewport) StartRun(s draw.Scene) {
	if s.Revision == 0 {
		v.Camera.Reset()
	} else {
		v.Camera.Approach(s)
	}
}

// Fit shows the next scene as large as it can be, and follows it again.
func (v *Viewport) Fit() {
	v.Camera.Reset()
	v.moved, v.left = false, 0
}

// Scale returns how small the cells are drawn.
func (v *Viewport) Scale() draw.Scale {
	if v.Camera.Style != "" {
		return draw.Scale(v.Zoom)
	}
	return draw.Scale(slices.Index([]draw.Style{draw.Blocks, draw.Half, draw.Braille}, v.Style) + v.Zoom)
}

// Middle returns the cell in the middle of the view.
func (v *Viewport) Middle() cells.Point {
	if v.moved {
		return v.middle
	}
	box := v.Box()
	return box.Min.Add(cells.Point{X: box.Cols() / 2, Y: box.Rows() / 2})
}

// LookAt centres the view on a cell, at a scale.
func (v *Viewport) LookAt(p cells.Point, scale draw.Scale) {
	inside := func(n int64) int64 { return min(max(n, -cells.MaxCoordinate), cells.MaxCoordinate) }
	v.middle, v.moved = cells.Point{X: inside(p.X), Y: inside(p.Y)}, true
	v.View = scale.Centred(cells.Rect{Min: v.middle, Max: v.middle}, v.cols, v.rows, v.Camera.Style, v.Edges)
}

// Move shifts the view by so many cells.
func (v *Viewport) Move(by cells.Point) { v.LookAt(v.Middle().Add(by), v.Scale()) }

// Pan shifts the view by eighths of its size.
func (v *Viewport) Pan(across, down int64) {
	box := v.Box()
	v.Move(cells.Point{X: across * max(box.Cols()/8, 1), Y: down * max(box.Rows()/8, 1)})
}

// ZoomOut makes the cells smaller by so many steps, or larger if that is negative.
func (v *Viewport) ZoomOut(steps int) {
	const farthest = draw.MaxScale - 10 // a wide canvas must not overflow the coordinates
	if scale := min(max(v.Scale()+draw.Scale(steps), 0), farthest); scale != v.Scale() {
		v.LookAt(v.Middle(), scale)
	}
}
