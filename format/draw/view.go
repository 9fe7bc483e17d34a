package draw

import (
	"cmp"
	"image"
	"slices"

	"life/engine"
	"life/engine/cells"
)

// A Style is a way of fitting dots to characters. Each keeps them square.
type Style string

// The styles, from the largest dots to the smallest.
const (
	Blocks  Style = "blocks"  // two characters a dot
	Half    Style = "half"    // two dots a character
	Braille Style = "braille" // eight dots a character
)

// tile returns how many dots across and down share how many characters.
func (s Style) tile() (across, down, characters int) {
	switch s {
	case Half:
		return 1, 2, 1
	case Braille:
		return 2, 4, 1
	default:
		return 1, 1, 2
	}
}

// A View is the part of the plane that a canvas shows.
type View struct {
	Style      Style
	Zoom       int // a dot is a square of side 2^Zoom
	Corner     cells.Point
	Cols, Rows int  // in dots
	Edges      bool // there is a border of one character, for the grid's edges
}

func (v View) window() window {
	return window{corner: v.Corner, cols: v.Cols, rows: v.Rows, zoom: v.Zoom}
}

// border returns the width of the border, in characters.
func (v View) border() int {
	if v.Edges {
		return 1
	}
	return 0
}

// Box returns the cells in view.
func (v View) Box() cells.Rect { return v.window().box() }

// CellAt returns the top-left cell under a character of the canvas.
func (v View) CellAt(col, row int) cells.Point {
	across, down, characters := v.Style.tile()
	// A tile is added and taken off again, so that the left border rounds down to -1.
	x := (col-v.border()+characters)/characters - 1
	y := row - v.border()
	return v.Corner.Add(cells.Point{X: int64(x*across) << v.Zoom, Y: int64(y*down) << v.Zoom})
}

// GlyphsAt returns the place and width of the characters that show a cell in view.
func (v View) GlyphsAt(p cells.Point) (col, row, width int) {
	across, down, characters := v.Style.tile()
	p = p.Sub(v.Corner)
	col = int(p.X>>v.Zoom)/across*characters + v.border()
	row = int(p.Y>>v.Zoom)/down + v.border()
	return col, row, characters
}

// Paint draws the scene. Without colour, every mark has a character of its own.
func (v View) Paint(s Scene, colour bool) Canvas {
	dots := s.sample(v.window(), window.presence)
	var paper Colour
	if colours := s.stateColours(); colour && len(colours) > 0 {
		paper = tint(dots, colours)
	}
	canvas := v.paintDots(dots, colour)
	if paper != 0 {
		for _, row := range canvas {
			for x, g := range row {
				row[x].Back = cmp.Or(g.Back, paper)
			}
		}
	}
	if v.Edges {
		v.paintEdges(canvas, engine.Area(s.Rule.Grid()), colour)
	}
	return canvas
}

// paintDots returns a canvas that shows the view's dots, within a blank border if it has one.
func (v View) paintDots(dots []dot, colour bool) Canvas {
	across, down, characters := v.Style.tile()
	cols := (v.Cols + across - 1) / across // in tiles
	rows := (v.Rows + down - 1) / down
	canvas := NewCanvas(cols*characters+2*v.border(), rows+2*v.border())

	// Most tiles are empty. So each line starts blank, and only the tiles that
	// have something in them are turned into glyphs.
	blank, _ := v.Style.glyphs(&tile{}, colour)
	blankLine := slices.Repeat([]Glyph{blank}, cols*characters)
	tiles := make([]tile, cols)
	isUsed := make([]bool, cols)
	for row := range rows {
		for y := range min(down, v.Rows-row*down) {
			for x, d := range dots[(row*down+y)*v.Cols:][:v.Cols] {
				if d != (dot{}) {
					tiles[x/across][x%across*down+y] = d
					isUsed[x/across] = true
				}
			}
		}
		line := canvas[row+v.border()][v.border():]
		copy(line, blankLine)
		for col, used := range isUsed {
			if !used {
				continue
			}
			first, last := v.Style.glyphs(&tiles[col], colour)
			line[col*characters] = first
			line[(col+1)*characters-1] = last
			tiles[col] = tile{}
			isUsed[col] = false
		}
	}
	return canvas
}

// paintEdges blanks what lies outside the grid's area, and draws a line round it.
func (v View) paintEdges(canvas Canvas, area cells.Rect, colour bool) {
	first, last := v.edgeCorners(area)
	lines := [3][3]rune{
		{'┌', '─', '┐'},
		{'│', ' ', '│'},
		{'└', '─', '┘'},
	}
	for y, row := range canvas {
		for x := range row {
			isOutside := x < first.X || x > last.X || y < first.Y || y > last.Y
			if isOutside {
				row[x] = Glyph{Rune: ' '}
			} else if r := lines[third(y, first.Y, last.Y)][third(x, first.X, last.X)]; r != ' ' {
				row[x] = Glyph{Rune: r, Fore: grey}.inColour(colour)
			}
		}
	}
}

// edgeCorners returns where on the canvas the line round an area has its top-left
// and bottom-right corners. They may be off the canvas.
func (v View) edgeCorners(area cells.Rect) (first, last image.Point) {
	// A distant edge is brought within this many dots of the view, so that its place
	// cannot overflow. That is still off the canvas, and a whole number of any tiles.
	const margin = 8
	near := area.Intersect(v.Box().Grow(min(margin, int64(cells.MaxCoordinate)>>v.Zoom) << v.Zoom))
	if near.Empty() {
		offCanvas := image.Pt(-2, -2)
		return offCanvas, offCanvas
	}
	across, down, characters := v.Style.tile()
	place := func(p cells.Point) image.Point {
		p = p.Sub(v.Corner)
		// The margin is added and taken off again, so that negative places round down.
		col := int(p.X>>v.Zoom+margin)/across - margin/across
		row := int(p.Y>>v.Zoom+margin)/down - margin/down
		return image.Pt(col*characters+v.border(), row+v.border())
	}
	first = place(near.Min).Sub(image.Pt(1, 1))
	last = place(near.Max.Sub(cells.Point{X: 1, Y: 1})).Add(image.Pt(characters, 1))
	return first, last
}

// third returns 0 for the first place of a range, 2 for the last, and 1 for those between.
func third(n, first, last int) int {
	switch n {
	case first:
		return 0
	case last:
		return 2
	}
	return 1
}
