package draw

import (
	"strconv"
	"unicode/utf8"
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
	canvas := make(Canvas, rows)
	glyphs := make([]Glyph, cols*rows)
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
	// A glyph most often repeats the one before, so that one is kept with its UTF-8.
	var (
		previous Glyph
		code     [utf8.UTFMax]byte
		size     = 1
	)
	for _, g := range c[y] {
		if g != previous {
			text = appendColours(text, previous, g)
			size = utf8.EncodeRune(code[:], g.Rune)
			previous = g
		}
		// Appending four bytes and cutting back is quicker than copying one to four.
		end := len(text) + size
		text = append(text, code[0], code[1], code[2], code[3])[:end]
	}
	return appendColours(text, previous, Glyph{})
}

// appendColours appends the escape code that goes from one glyph's colours to another's.
func appendColours(text []byte, from, to Glyph) []byte {
	from.Rune = to.Rune // Only the colours and attributes are compared.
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
