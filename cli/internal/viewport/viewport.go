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
	draw.View // the view that was last chosen
	Camera    draw.Camera
	// Centred puts a finite grid in the middle of the canvas, instead of cutting the canvas to it.
	Centred bool
	Axes    bool

	cols, rows int         // the size of the canvas, without the axes
	left, top  int         // the margins that the axes take
	moved      bool        // the user has panned or zoomed
	middle     cells.Point // the cell that the user has put in the middle
}

// Show chooses the view of a scene, on a canvas of cols by rows characters.
func (v *Viewport) Show(scene draw.Scene, cols, rows int) {
	if !v.Axes {
		v.left, v.top = 0, 0
		v.choose(scene, cols, rows)
		return
	}
	// The left margin never shrinks, because the picture jumps whenever the margin changes.
	const usualMargin = len("-10 ")
	v.left = max(v.left, usualMargin)
	v.top = v.AxesAbove(scene)
	v.choose(scene, cols-v.left, rows-1)
	// A wider margin changes the view, whose row numbers may then be longer still.
	for v.AxisWidth(scene) > v.left {
		v.left = v.AxisWidth(scene)
		v.choose(scene, cols-v.left, rows-1)
	}
}

func (v *Viewport) choose(scene draw.Scene, cols, rows int) {
	v.cols, v.rows = cols, rows
	grid := scene.Rule.Grid()
	hasEdges := !grid.IsPlane()
	if v.moved {
		v.Edges = hasEdges
		v.LookAt(v.middle, v.Scale())
	} else {
		v.View = v.Camera.View(scene, cols, rows)
		if v.Centred && grid.Finite() {
			v.View = v.Scale().Centred(scene.Extent(), cols, rows, v.Camera.Style, hasEdges)
		}
	}
	if scene.Cells.IsTree() {
		v.alignWithTree(scene)
	}
}

// alignWithTree shifts the view by less than a dot, so that each dot is one square
// of the scene's quadtree. A tree of any size can then be drawn without opening its squares.
func (v *Viewport) alignWithTree(scene draw.Scene) {
	offset := v.Corner.Sub(scene.Cells.Centre())
	withinDot := int64(1)<<v.Zoom - 1
	aligned := v.View
	aligned.Corner = v.Corner.Sub(cells.Point{X: offset.X & withinDot, Y: offset.Y & withinDot})
	stillShowsAll := v.Camera.Fixed.Empty() && scene.Extent().In(aligned.Box())
	if v.moved || stillShowsAll {
		v.View = aligned
	}
}

// Paint draws the scene that was last given to [Viewport.Show].
func (v *Viewport) Paint(scene draw.Scene, colour bool) draw.Canvas {
	canvas := v.View.Paint(scene, colour)
	if v.Axes {
		return v.AddAxes(canvas, scene, v.left, colour)
	}
	return canvas
}

// CellAt returns the top-left cell under a character, and whether that is clear of the axes' margin.
func (v *Viewport) CellAt(col, row int) (cells.Point, bool) {
	inPicture := col >= v.left && v.top <= row && row < v.top+v.rows
	return v.View.CellAt(col-v.left, row-v.top), inPicture
}

// GlyphsAt returns the place and width of the characters that show a cell in view.
func (v *Viewport) GlyphsAt(p cells.Point) (col, row, width int) {
	col, row, width = v.View.GlyphsAt(p)
	return col + v.left, row + v.top, width
}

// StartRun prepares for the first scene of a run. The view is kept across the
// saves of a watched file, so that an edit is seen in its place.
func (v *Viewport) StartRun(scene draw.Scene) {
	if scene.Revision == 0 {
		v.Camera.Reset()
	} else {
		v.Camera.Approach(scene)
	}
}

// Fit shows the next scene as large as it can be, and follows it again.
func (v *Viewport) Fit() {
	v.Camera.Reset()
	v.moved = false
	v.left = 0
}

// Scale returns how small the cells are drawn.
func (v *Viewport) Scale() draw.Scale {
	if v.Camera.Style != "" {
		return draw.Scale(v.Zoom)
	}
	// Without a fixed style, the first steps out change the style, and only later ones zoom.
	largestFirst := []draw.Style{draw.Blocks, draw.Half, draw.Braille}
	return draw.Scale(slices.Index(largestFirst, v.Style) + v.Zoom)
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
	clamped := func(n int64) int64 { return min(max(n, -cells.MaxCoordinate), cells.MaxCoordinate) }
	v.middle = cells.Point{X: clamped(p.X), Y: clamped(p.Y)}
	v.moved = true
	v.View = scale.Centred(cells.Rect{Min: v.middle, Max: v.middle}, v.cols, v.rows, v.Camera.Style, v.Edges)
}

// Move shifts the view by a number of cells.
func (v *Viewport) Move(by cells.Point) { v.LookAt(v.Middle().Add(by), v.Scale()) }

// Pan shifts the view by eighths of its size.
func (v *Viewport) Pan(across, down int64) {
	box := v.Box()
	v.Move(cells.Point{X: across * max(box.Cols()/8, 1), Y: down * max(box.Rows()/8, 1)})
}

// ZoomOut makes the cells smaller by a number of steps, or larger if that is negative.
func (v *Viewport) ZoomOut(steps int) {
	const farthest = draw.MaxScale - 10 // Any farther, and a wide canvas would overflow the coordinates.
	if scale := min(max(v.Scale()+draw.Scale(steps), 0), farthest); scale != v.Scale() {
		v.LookAt(v.Middle(), scale)
	}
}
