package draw

import (
	"slices"
	"strconv"

	"life/engine/cells"
	"life/format"
)

// countsUpward reports whether the scene's format has its row 0 at the bottom.
func (s Scene) countsUpward() bool { return s.Format == format.Seed || s.Format == format.Seed1 }

// Coordinates returns a cell's column and row as the scene's format counts them.
func (s Scene) Coordinates(p cells.Point) cells.Point {
	switch grid := s.Rule.Grid(); {
	case s.countsUpward():
		p.Y = grid.Rows - 1 - p.Y
	case slices.Contains([]format.Format{format.RLE, format.Macrocell, format.Life105, format.Life106}, s.Format): // from the middle of a grid
		return p.Sub(cells.Point{X: grid.Cols / 2, Y: grid.Rows / 2})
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
	zoom        int
	size        int64 // of the grid, or 0 where that has no end
	origin      int64 // the grid's lowest coordinate
}

func (s Scene) axes(w window) (across, down axis) {
	box, grid := w.box(), s.Rule.Grid()
	first, last := s.Coordinates(box.Min), s.Coordinates(box.Max.Sub(cells.Point{X: 1, Y: 1}))
	origin := s.Coordinates(cells.Point{})
	if s.countsUpward() {
		origin.Y = 0
	}
	return axis{first.X, last.X, w.zoom, grid.Cols, origin.X}, axis{first.Y, last.Y, w.zoom, grid.Rows, origin.Y}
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
		low, high = max(low, a.origin), min(high, a.origin+a.size-1)
	}
	for n := low / step * step; n <= high; n += step {
		if n >= low {
			ticks = append(ticks, tick{int(max(n-a.first, a.first-n) >> a.zoom), strconv.FormatInt(n, 10)})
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
// the given width, and those of its columns on a line beside row 0's end.
func (v View) AddAxes(canvas Canvas, s Scene, margin int, colour bool) Canvas {
	top, ruler := v.AxesAbove(s), 0
	if top == 0 {
		ruler = len(canvas)
	}
	framed := NewCanvas(margin+len(canvas[0]), len(canvas)+1)
	for y, row := range canvas {
		copy(framed[top+y][margin:], row)
	}
	write := func(x, y int, text string) {
		for i := 0; i < len(text) && x >= 0 && x+len(text) <= len(framed[y]); i++ {
			framed[y][x+i].Rune = rune(text[i])
			if colour {
				framed[y][x+i].Fore = grey
			}
		}
	}
	dotsAcross, dotsDown, characters := v.Style.tile()
	across, down := s.axes(v.window())
	for _, t := range across.ticks((across.width() + characters) / characters * dotsAcross) {
		write(margin+v.border()+t.dot/dotsAcross*characters, ruler, t.text)
	}
	apart := dotsDown
	if v.Style == Braille || v.Zoom > 0 { // round numbers would fall on some lines and skip others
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
