package draw

import (
	"strconv"

	"life/engine/cells"
	"life/format"
)

// countsUpward reports whether the scene's format has its row 0 at the bottom.
func (s Scene) countsUpward() bool { return s.Format.Traits().Axes == format.FromBottomLeft }

// Coordinates returns a cell's column and row as the scene's format counts them.
func (s Scene) Coordinates(p cells.Point) cells.Point {
	grid := s.Rule.Grid()
	switch s.Format.Traits().Axes {
	case format.FromBottomLeft:
		p.Y = grid.Rows - 1 - p.Y
	case format.FromMiddle:
		p = p.Sub(cells.Point{X: grid.Cols / 2, Y: grid.Rows / 2})
	}
	return p
}

// A tick is a round coordinate, and the dot of a window that has it.
type tick struct {
	dot  int
	text string
}

// An axis is the coordinates along one side of a window.
type axis struct {
	first, last int64 // it runs backward if the last is less
	zoom        int   // a dot is 2^zoom cells
	size        int64 // of the grid, or 0 where that has no end
	origin      int64 // the grid's lowest coordinate
}

func (s Scene) axes(w window) (across, down axis) {
	box := w.box()
	grid := s.Rule.Grid()
	first := s.Coordinates(box.Min)
	last := s.Coordinates(box.Max.Sub(cells.Point{X: 1, Y: 1}))
	origin := s.Coordinates(cells.Point{})
	if s.countsUpward() {
		origin.Y = 0
	}
	across = axis{first: first.X, last: last.X, zoom: w.zoom, size: grid.Cols, origin: origin.X}
	down = axis{first: first.Y, last: last.Y, zoom: w.zoom, size: grid.Rows, origin: origin.Y}
	return across, down
}

// width returns the most characters that a coordinate takes.
func (a axis) width() int {
	return max(len(strconv.FormatInt(a.first, 10)), len(strconv.FormatInt(a.last, 10)))
}

// ticks returns the multiples of a round number, at least so many dots apart.
func (a axis) ticks(apart int) (ticks []tick) {
	const largest = 1e18
	step := int64(min(roundStep(6*float64(apart)*float64(int64(1)<<a.zoom)), largest))
	low, high := min(a.first, a.last), max(a.first, a.last)
	if a.size > 0 {
		low = max(low, a.origin)
		high = min(high, a.origin+a.size-1)
	}
	for n := low / step * step; n <= high; n += step {
		if n >= low {
			distance := max(n-a.first, a.first-n)
			ticks = append(ticks, tick{dot: int(distance >> a.zoom), text: strconv.FormatInt(n, 10)})
		}
	}
	return ticks
}

// AxisWidth returns how many characters the numbers of the rows need, with their gap.
func (v View) AxisWidth(s Scene) int {
	_, down := s.axes(v.window())
	return down.width() + 1
}

// AddAxes returns the view's canvas with the numbers of its rows in a margin of
// the given width, and those of its columns on a line at the edge where row 0 is.
// An empty canvas is returned as it is.
func (v View) AddAxes(canvas Canvas, s Scene, margin int, colour bool) Canvas {
	if len(canvas) == 0 {
		return canvas
	}
	top := v.AxesAbove(s)
	ruler := 0 // the line for the numbers of the columns
	if top == 0 {
		ruler = len(canvas)
	}
	framed := NewCanvas(margin+len(canvas[0]), len(canvas)+1)
	for y, row := range canvas {
		copy(framed[top+y][margin:], row)
	}
	write := func(x, y int, text string) {
		if x < 0 || x+len(text) > len(framed[y]) {
			return // Part of a number would mislead.
		}
		for i := range len(text) {
			framed[y][x+i].Rune = rune(text[i])
			if colour {
				framed[y][x+i].Fore = grey
			}
		}
	}
	dotsAcross, dotsDown, characters := v.Style.tile()
	across, down := s.axes(v.window())
	tilesPerNumber := across.width()/characters + 1
	for _, t := range across.ticks(tilesPerNumber * dotsAcross) {
		write(margin+v.border()+t.dot/dotsAcross*characters, ruler, t.text)
	}
	apart := dotsDown
	if v.Style == Braille || v.Zoom > 0 { // Otherwise round numbers would fall on some lines and skip others.
		apart *= 2
	}
	for _, t := range down.ticks(apart) {
		write(margin-1-len(t.text), top+v.border()+t.dot/dotsDown, t.text)
	}
	return framed
}

// AxesAbove returns how many lines [View.AddAxes] puts above a canvas.
func (View) AxesAbove(s Scene) int {
	if s.countsUpward() {
		return 0
	}
	return 1
}
