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

	cols, rows int // of the canvas
	moved      bool
}

// Show chooses the view of a scene, on a canvas of so many characters.
func (v *Viewport) Show(s draw.Scene, cols, rows int) {
	edges := !s.Rule.Grid().IsPlane()
	resized := cols != v.cols || rows != v.rows || edges != v.Edges
	v.cols, v.rows = cols, rows
	switch {
	case !v.moved:
		v.View = v.Camera.View(s, cols, rows)
		if v.Centred && s.Rule.Grid().Finite() {
			v.View = v.Scale().Centred(s.Extent(), cols, rows, v.Camera.Style, edges)
		}
	case resized:
		v.Edges = edges
		v.LookAt(v.Middle(), v.Scale())
	}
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
	v.moved = false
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
	box := v.Box()
	return box.Min.Add(cells.Point{X: box.Cols() / 2, Y: box.Rows() / 2})
}

// LookAt centres the view on a cell, at a scale.
func (v *Viewport) LookAt(p cells.Point, scale draw.Scale) {
	inside := func(n int64) int64 { return min(max(n, -cells.MaxCoordinate), cells.MaxCoordinate) }
	v.View = scale.Centred(cells.Box(inside(p.X), inside(p.Y), 0, 0), v.cols, v.rows, v.Camera.Style, v.Edges)
	v.moved = true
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
	v.LookAt(v.Middle(), min(max(v.Scale()+draw.Scale(steps), 0), farthest))
}
