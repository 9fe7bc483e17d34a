package draw

import (
	"cmp"
	"slices"
	"strconv"
	"unicode/utf8"

	"life/engine"
	"life/engine/cells"
)

// A Colour is one of a terminal's 256, or 0 for its own text or background colour.
type Colour uint8

// Live cells keep the terminal's own colour, so that they suit any theme.
const (
	grey  Colour = 243
	green Colour = 34
)

var (
	ghostColours = [MaxGhosts]Colour{68, 67, 60}
	decayColours = [...]Colour{214, 208, 202, 166, 131, 95, 59, 239}
	shadeRunes   = [MaxGhosts]rune{'▓', '▒', '░'}
)

// A Glyph is one character on a terminal.
type Glyph struct {
	Rune       rune
	Fore, Back Colour
	Reverse    bool
	Bold       bool
}

// A Canvas is rows of glyphs.
type Canvas [][]Glyph

// NewCanvas returns a canvas of spaces.
func NewCanvas(cols, rows int) Canvas {
	canvas, glyphs := make(Canvas, rows), make([]Glyph, cols*rows)
	for i := range glyphs {
		glyphs[i].Rune = ' '
	}
	for y := range canvas {
		canvas[y] = glyphs[y*cols:][:cols]
	}
	return canvas
}

// AppendRow appends row y as text, with escape codes for any colours.
func (c Canvas) AppendRow(text []byte, y int) []byte {
	var (
		pen  Glyph // the latest, which most often comes again
		code [utf8.UTFMax]byte
		size = 1
	)
	for _, g := range c[y] {
		if g != pen {
			text, size = appendColours(text, pen, g), utf8.EncodeRune(code[:], g.Rune)
			pen = g
		}
		end := len(text) + size
		text = append(text, code[0], code[1], code[2], code[3])[:end]
	}
	return appendColours(text, pen, Glyph{})
}

// appendColours appends the escape code that goes from one glyph's colours to another's.
func appendColours(text []byte, from, to Glyph) []byte {
	from.Rune = to.Rune
	if from == to {
		return text
	}
	text = append(text, "\x1b[0"...)
	if to.Fore != 0 {
		text = strconv.AppendInt(append(text, ";38;5;"...), int64(to.Fore), 10)
	}
	if to.Back != 0 {
		text = strconv.AppendInt(append(text, ";48;5;"...), int64(to.Back), 10)
	}
	if to.Reverse {
		text = append(text, ";7"...)
	}
	if to.Bold {
		text = append(text, ";1"...)
	}
	return append(text, 'm')
}

// A Style is a way of fitting dots to characters. Each keeps them square.
type Style string

// The styles, from the largest dots to the smallest.
const (
	Blocks  Style = "blocks"  // two characters a dot
	Half    Style = "half"    // two dots a character
	Braille Style = "braille" // eight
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

func (v View) window() window { return window{v.Corner, v.Cols, v.Rows, v.Zoom} }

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
	x, y := (col-v.border()+characters)/characters-1, row-v.border()
	return v.Corner.Add(cells.Point{X: int64(x*across) << v.Zoom, Y: int64(y*down) << v.Zoom})
}

// GlyphsAt returns the place and width of the characters that show a cell in view.
func (v View) GlyphsAt(p cells.Point) (col, row, width int) {
	across, down, characters := v.Style.tile()
	p = p.Sub(v.Corner)
	return int(p.X>>v.Zoom)/across*characters + v.border(), int(p.Y>>v.Zoom)/down + v.border(), characters
}

// Paint draws the scene. Without colour, every mark has a character of its own.
func (v View) Paint(s Scene, colour bool) Canvas {
	across, down, characters := v.Style.tile()
	cols, rows := (v.Cols+across-1)/across, (v.Rows+down-1)/down
	canvas := NewCanvas(cols*characters+2*v.border(), rows+2*v.border())
	dots := s.sample(v.window(), window.presence)
	var paper Colour
	if colours := s.stateColours(); colour && len(colours) > 0 {
		paper = tint(dots, colours)
	}
	// Most tiles are empty, so the dots are dealt out only to the others.
	blank, _ := v.Style.glyphs(&tile{}, colour)
	blanks, tiles, isUsed := slices.Repeat([]Glyph{blank}, cols*characters), make([]tile, cols), make([]bool, cols)
	for row := range rows {
		for y := range min(down, v.Rows-row*down) {
			for x, d := range dots[(row*down+y)*v.Cols:][:v.Cols] {
				if d != (dot{}) {
					tiles[x/across][x%across*down+y], isUsed[x/across] = d, true
				}
			}
		}
		line := canvas[row+v.border()][v.border():]
		copy(line, blanks)
		for col, used := range isUsed {
			if used {
				line[col*characters], line[(col+1)*characters-1] = v.Style.glyphs(&tiles[col], colour)
				tiles[col], isUsed[col] = tile{}, false
			}
		}
	}
	for y := 0; y < len(canvas) && paper != 0; y++ {
		for x, g := range canvas[y] {
			canvas[y][x].Back = cmp.Or(g.Back, paper)
		}
	}
	if v.Edges {
		v.paintEdges(canvas, engine.Area(s.Rule.Grid()), colour)
	}
	return canvas
}

// A tile is the dots that share characters, column by column.
type tile [8]dot

// glyphs returns the first and the last character of a tile, which may be one.
func (s Style) glyphs(t *tile, colour bool) (first, last Glyph) {
	switch s {
	case Half:
		first = halfGlyph(t[0], t[1], colour)
		last = first
	case Braille:
		first = brailleGlyph(t, colour)
		last = first
	default:
		first, last = blockGlyphs(t[0], colour)
	}
	return first.inColour(colour), last.inColour(colour)
}

func (g Glyph) inColour(colour bool) Glyph {
	if colour {
		return g
	}
	return Glyph{Rune: g.Rune}
}

// colour returns the dot's colour, and whether it has anything to show.
func (d dot) colour() (Colour, bool) {
	switch {
	case d.density > 0:
		return d.tint, true
	case d.conway:
		return green, true
	case d.decay > 0:
		return cmp.Or(d.tint, decayColours[int(d.decay-1)*len(decayColours)/shades]), true
	case d.ghost > 0:
		return ghostColours[d.ghost-1], true
	}
	return grey, false
}

func blockGlyphs(d dot, colour bool) (left, right Glyph) {
	if d.conway && (colour || d.density == 0) {
		left = Glyph{Rune: '[', Fore: green}
		if d.density > 0 {
			left = Glyph{Rune: '[', Fore: d.tint, Back: green, Reverse: true}
		}
		right = left
		right.Rune = ']'
		return left, right
	}
	left.Fore, _ = d.colour()
	switch {
	case d.density > 0, d.decay > 0 && colour:
		left.Rune = '█'
	case d.decay > 0:
		left.Rune = shadeRunes[int(d.decay-1)*len(shadeRunes)/shades]
	case d.ghost > 0:
		left.Rune = shadeRunes[d.ghost-1]
	default:
		left.Rune = '·'
	}
	return left, left
}

func halfGlyph(top, bottom dot, colour bool) Glyph {
	upper, showsUpper := top.colour()
	lower, showsLower := bottom.colour()
	if !colour {
		showsUpper, showsLower, upper, lower = top.occupied(), bottom.occupied(), 0, 0
	}
	switch {
	case !showsUpper && !showsLower:
		return faintGlyph(top, bottom)
	case !showsLower:
		return Glyph{Rune: '▀', Fore: upper}
	case !showsUpper:
		return Glyph{Rune: '▄', Fore: lower}
	case upper == lower:
		return Glyph{Rune: '█', Fore: upper}
	case lower == 0:
		return Glyph{Rune: '▄', Back: upper}
	}
	return Glyph{Rune: '▀', Fore: upper, Back: lower}
}

// faintGlyph marks small dots that have no cells, where there is no colour.
func faintGlyph(dots ...dot) Glyph {
	g := Glyph{Rune: ' '}
	for _, d := range dots {
		if d.conway {
			return Glyph{Rune: '+'}
		} else if d.ghost > 0 {
			g.Rune = '░'
		}
	}
	return g
}

// brailleBits are Unicode's bits for a character's dots, column by column.
var brailleBits = [8]rune{0x01, 0x02, 0x04, 0x40, 0x08, 0x10, 0x20, 0x80}

const brailleBlank = '⠀'

// brailleGlyph has only one colour, so cells hide the marks beside them.
func brailleGlyph(t *tile, colour bool) Glyph {
	var occupied, marked Glyph
	var alive dot
	for i, d := range t {
		c, shows := d.colour()
		if d.occupied() {
			occupied = Glyph{Rune: occupied.Rune | brailleBlank | brailleBits[i], Fore: c}
			if d.density > 0 {
				alive = d
			}
		} else if shows {
			marked = Glyph{Rune: marked.Rune | brailleBlank | brailleBits[i], Fore: c}
		}
	}
	switch {
	case alive.occupied():
		return Glyph{Rune: occupied.Rune, Fore: alive.tint}
	case occupied.Rune != 0:
		return occupied
	case marked.Rune != 0 && colour:
		return marked
	}
	return faintGlyph(t[:]...)
}

// paintEdges blanks what lies outside the grid's area, and draws a line round it.
func (v View) paintEdges(canvas Canvas, area cells.Rect, colour bool) {
	// An edge beyond the view is moved just far enough to stay off the canvas.
	near := area.Intersect(v.Box().Grow(min(8, int64(cells.MaxCoordinate)>>v.Zoom) << v.Zoom))
	across, down, characters := v.Style.tile()
	place := func(p cells.Point) (int, int) {
		p = p.Sub(v.Corner)
		return (int(p.X>>v.Zoom+8)/across-8/across)*characters + 1, int(p.Y>>v.Zoom+8)/down - 8/down + 1
	}
	left, top, right, bottom := -2, -2, -2, -2
	if !near.Empty() {
		left, top = place(near.Min)
		right, bottom = place(near.Max.Sub(cells.Point{X: 1, Y: 1}))
		left, top, right, bottom = left-1, top-1, right+characters, bottom+1
	}
	third := func(n, first, last int) int { return min(n-first, 1) + max(n-last+1, 0) }
	lines := []rune("┌─┐│ │└─┘")
	for y, row := range canvas {
		for x := range row {
			if x < left || x > right || y < top || y > bottom {
				row[x] = Glyph{Rune: ' '}
			} else if r := lines[3*third(y, top, bottom)+third(x, left, right)]; r != ' ' {
				row[x] = Glyph{Rune: r, Fore: grey}.inColour(colour)
			}
		}
	}
}
